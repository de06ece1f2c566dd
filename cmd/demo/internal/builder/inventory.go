package builder

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// Inventory is what the player can build with and what is in hand.
type Inventory struct {
	Materials       []voxel.Block // their shapes do not count, unless they are bespoke
	Shapes          []NamedShape
	Material, Shape int
	Turns           int // quarter turns to the right, from rising away from the player
}

// NamedShape is a block shape with the word for it.
type NamedShape struct {
	Name string
	voxel.Shape
}

func newInventory() Inventory {
	white := color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	var inv Inventory
	for _, name := range []string{"brick", "planks", "stone", "cobble", "grass", "sand", "metal"} {
		inv.Materials = append(inv.Materials, voxel.Block{Name: name, Texture: name, Color: white})
	}
	inv.Materials = append(inv.Materials,
		voxel.Block{Name: "ice", Texture: "ice", Color: white, Surface: &voxel.Surface{Grip: 0.1}},
		voxel.Block{Name: "ladder", Texture: "ladder", Color: white, Zone: voxel.Ladder},
		voxel.Block{Name: "water", Texture: "water", Color: color.NRGBA{R: 255, G: 255, B: 255, A: 153}, Zone: voxel.Water},
	)
	inv.Shapes = []NamedShape{
		{"cube", voxel.Cube()}, {"slab", voxel.Slab()}, {"slope", voxel.Slope()}, {"stairs", voxel.Stairs()}, {"corner", corner()},
	}
	return inv
}

// corner is a custom shape: the hip where two slopes meet.
func corner() voxel.Shape {
	shape, _ := voxel.Custom(&mesh.Mesh{ // cannot fail: the mesh is valid
		Vertices:  []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {1, 1, 1}},
		Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}, {0, 4, 1}, {1, 4, 2}, {2, 4, 3}, {3, 4, 0}},
	})
	return shape
}

// Held returns the chosen material in the chosen shape.
func (inv *Inventory) Held() voxel.Block {
	b := inv.Materials[inv.Material]
	if session.Bespoke(b) {
		return b
	}
	if b.Shape = voxel.Cube(); inv.Shape > 0 && b.Zone == voxel.NoZone {
		b.Shape = inv.Shapes[inv.Shape].Shape
		b.Name += " " + inv.Shapes[inv.Shape].Name
	}
	return b
}

// take puts a block of the scene in hand. A material that the bar lacks
// takes the chosen slot, and a custom shape takes the last one.
func (inv *Inventory) take(b voxel.Block) {
	if !session.Bespoke(b) {
		inv.Shape = slices.IndexFunc(inv.Shapes, func(s NamedShape) bool { return session.SameShape(s.Shape, b.Shape) })
		if inv.Shape < 0 {
			inv.Shape = len(inv.Shapes) - 1
			inv.Shapes[inv.Shape] = NamedShape{"custom", b.Shape}
		}
		b.Shape = voxel.Cube()
	}
	if i := slices.IndexFunc(inv.Materials, func(m voxel.Block) bool { return session.Alike(m, b) }); i >= 0 {
		inv.Material = i
	} else {
		inv.Materials[inv.Material] = b
	}
}
