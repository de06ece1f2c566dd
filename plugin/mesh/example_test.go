package mesh_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// A ramp of two triangles. To collide with it, give plugin.Mesh{Mesh: ramp} as a body's shape.
func ExampleMesh() {
	ramp := &mesh.Mesh{
		Vertices:  []mgl64.Vec3{{0, 0, 0}, {0, 0, 2}, {4, 1, 2}, {4, 1, 0}},
		Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}},
	}
	fmt.Println(ramp.Validate())
	fmt.Println(ramp.Bounds())
	// Output:
	// <nil>
	// [0 0 0] [4 1 2]
}
