package plugin

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/space"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

func TestCopiesOfAShapeAreBakedOnce(t *testing.T) {
	world := space.New()
	corners := &mesh.Mesh{Vertices: []mgl64.Vec3{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}}}
	for _, shape := range []Shape{Hull{corners.Vertices}, Mesh{corners}} {
		baked := func(turn, scale float64) space.Shape {
			at := link.Identity()
			at.Rot = geom.Turn(geom.Vec{X: turn, Y: turn})
			at.X, at.Y, at.Z = at.Rot.Rotate(at.X).Scale(scale), at.Rot.Rotate(at.Y), at.Rot.Rotate(at.Z)
			s, err := bake(world, shape, at.Stretch(), false)
			if err != nil {
				t.Fatal(err)
			}
			return *s
		}
		first, turned, wider := baked(0, 1), baked(0.7, 1), baked(0, 2)
		corners.Vertices[1][0]++
		if edited := baked(0, 1); turned != first || wider == first || edited == first {
			t.Errorf("a %T is shared when turned: %v, stretched: %v, edited: %v", shape, turned == first, wider == first, edited == first)
		}
	}
}
