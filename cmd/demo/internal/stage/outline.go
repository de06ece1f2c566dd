package stage

import (
	"image/color"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// Outline draws the edges of one block as thin bars. Lines would be one pixel
// wide, and lost on a dense screen.
type Outline struct {
	node      *core.Node
	paint     color.NRGBA
	thickness float64 // in cells
	shape     voxel.Shape
	facing    voxel.Facing
}

// Hide stops drawing it.
func (o *Outline) Hide() { o.node.SetVisible(false) }

// Show draws it round a piece in a cell.
func (o *Outline) Show(s *session.Session, cell session.Spot, p session.Piece) {
	if len(o.node.Children()) == 0 || o.shape != p.Block.Shape || o.facing != p.Facing {
		o.shape, o.facing = p.Block.Shape, p.Facing
		o.node.DisposeChildren(true)
		frame := bars(creases(o.shape.Mesh(o.facing)), o.thickness)
		o.node.Add(graphic.NewMesh(geometryOf(plugin.Mesh{Mesh: frame}), view.NewMaterial(view.Look{Color: o.paint, Glow: true})))
	}
	size := float32(s.Live().GridOn(cell.On).Size())
	corner, turn := s.Locate(cell)
	o.node.SetQuaternionQuat(&turn)
	o.node.SetPositionVec(new(editor.Narrow(corner.Sub(s.Live().World().Origin()))))
	o.node.SetScale(size, size, size)
	o.node.SetVisible(true)
}

// bars returns a square bar along each edge.
func bars(edges [][2]mgl64.Vec3, thickness float64) *mesh.Mesh {
	cube, all := voxel.Cube().Mesh(voxel.PlusX), &mesh.Mesh{}
	for _, edge := range edges {
		along := edge[1].Sub(edge[0])
		turn := mgl64.QuatBetweenVectors(mgl64.Vec3{1, 0, 0}, along)
		first := uint32(len(all.Vertices))
		for _, v := range cube.Vertices {
			v = v.Sub(mgl64.Vec3{0.5, 0.5, 0.5}).Mul(thickness).Add(mgl64.Vec3{v[0] * along.Len()})
			all.Vertices = append(all.Vertices, edge[0].Add(turn.Rotate(v)))
		}
		for _, t := range cube.Triangles {
			all.Triangles = append(all.Triangles, [3]uint32{first + t[0], first + t[1], first + t[2]})
		}
	}
	return all
}

// creases returns a mesh's edges, less those in the middle of a flat face.
func creases(m *mesh.Mesh) [][2]mgl64.Vec3 {
	var edges [][2]mgl64.Vec3
	normals := map[[2]mgl64.Vec3]mgl64.Vec3{}
	for _, t := range m.Triangles {
		a, b, c := m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
		for _, edge := range [][2]mgl64.Vec3{{a, b}, {b, c}, {c, a}} {
			edges = append(edges, edge)
			normals[edge] = b.Sub(a).Cross(c.Sub(a)).Normalize()
		}
	}
	kept := edges[:0]
	for _, edge := range edges {
		back := [2]mgl64.Vec3{edge[1], edge[0]}
		if normal, unseen := normals[edge]; unseen && normal.Dot(normals[back]) < 0.999 {
			kept = append(kept, edge)
			delete(normals, back)
		}
	}
	return kept
}

// geometryOf draws one of the stage's own shapes, which are all valid.
func geometryOf(shape plugin.Shape) *geometry.Geometry {
	drawn, err := view.ShapeGeometry(shape)
	if err != nil {
		panic(err)
	}
	return drawn
}
