package mesh

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// MaxTriangles is the most triangles that one mesh or model may have.
const MaxTriangles = 8_000_000

// maxCoordinate is the largest coordinate of a vertex, in metres.
const maxCoordinate = 1e9

// Mesh is a list of triangles. It is solid from both sides and has no inside.
type Mesh struct {
	// Vertices are in metres.
	Vertices []mgl64.Vec3
	// Triangles index Vertices, counter-clockwise as seen from outside.
	Triangles [][3]uint32
}

// Validate reports why the mesh cannot be collided with: it is empty or past
// [MaxTriangles], a vertex is not finite, or an index is past the vertices.
func (m *Mesh) Validate() error {
	if m == nil || len(m.Triangles) == 0 {
		return errors.New("the mesh is empty: it needs at least one triangle")
	}
	if len(m.Triangles) > MaxTriangles {
		return fmt.Errorf("the mesh has %d triangles, past the limit of %d", len(m.Triangles), MaxTriangles)
	}
	for i, v := range m.Vertices {
		if !(math.Abs(v[0]) <= maxCoordinate && math.Abs(v[1]) <= maxCoordinate && math.Abs(v[2]) <= maxCoordinate) {
			return fmt.Errorf("vertex %d is %v: each coordinate must be a number within ±%g m", i, v, maxCoordinate)
		}
	}
	for i, t := range m.Triangles {
		if last := max(t[0], t[1], t[2]); int64(last) >= int64(len(m.Vertices)) {
			return fmt.Errorf("triangle %d uses vertex %d, but there are only %d vertices", i, last, len(m.Vertices))
		}
	}
	return nil
}

// Bounds returns the corners of the box around the triangles of a valid mesh.
func (m *Mesh) Bounds() (low, high mgl64.Vec3) {
	low = mgl64.Vec3{math.Inf(1), math.Inf(1), math.Inf(1)}
	high = low.Mul(-1)
	for _, t := range m.Triangles {
		for _, index := range t {
			for axis, x := range m.Vertices[index] {
				low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
			}
		}
	}
	return low, high
}
