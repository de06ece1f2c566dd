package view

import (
	"math"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// newCapsule makes a capsule along Y, centred on the origin, with positions
// and normals. height is from tip to tip; at twice the radius or less, the
// capsule is a sphere.
func newCapsule(radius, height float64) *geometry.Geometry {
	rings := roundness(radius) / 4
	half := max(height/2-radius, 0)
	var outline []outlinePoint
	for _, end := range []struct{ y, firstAngle float64 }{{-half, -math.Pi / 2}, {half, 0}} {
		for i := range rings + 1 {
			sin, cos := math.Sincos(end.firstAngle + math.Pi/2*float64(i)/float64(rings))
			if cos < 1e-9 {
				cos = 0
			}
			outline = append(outline, outlinePoint{radius * cos, end.y + radius*sin, cos, sin})
		}
	}
	return revolve(outline, roundness(radius))
}

func newCylinder(radius, height float64) *geometry.Geometry {
	half := height / 2
	return revolve([]outlinePoint{
		{0, -half, 0, -1}, {radius, -half, 0, -1},
		{radius, -half, 1, 0}, {radius, half, 1, 0},
		{radius, half, 0, 1}, {0, half, 0, 1},
	}, roundness(radius))
}

// roundness is the number of sides, a multiple of four, that keeps a circle
// within about 5 mm of the true one, so that feet meet a planet's surface.
func roundness(radius float64) int {
	if !(radius > 0) {
		return 24
	}
	return 4 * int(min(max(math.Ceil(8*math.Sqrt(radius)), 6), 32))
}

// outlinePoint is a point and its normal in the half plane that revolve turns.
type outlinePoint struct{ radius, y, normalOut, normalUp float64 }

// revolve turns an outline, given from bottom to top, about Y.
func revolve(outline []outlinePoint, sides int) *geometry.Geometry {
	var s surface
	for _, p := range outline {
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
			s.vertex(mgl64.Vec3{p.radius * sin, p.y, p.radius * cos}, mgl64.Vec3{p.normalOut * sin, p.normalUp, p.normalOut * cos})
		}
	}
	for ring := range len(outline) - 1 {
		low, high := outline[ring], outline[ring+1]
		if low.radius == high.radius && low.y == high.y {
			continue
		}
		for i := range sides {
			a, b := uint32(ring*sides+i), uint32(ring*sides+(i+1)%sides)
			if low.radius != 0 {
				s.indices = append(s.indices, a, b, b+uint32(sides))
			}
			if high.radius != 0 {
				s.indices = append(s.indices, a, b+uint32(sides), a+uint32(sides))
			}
		}
	}
	return s.geometry()
}

func newBox(size mgl64.Vec3) *geometry.Geometry {
	var s surface
	for axis := range 3 {
		u, v := (axis+1)%3, (axis+2)%3
		for _, sign := range []float64{1, -1} {
			first := uint32(len(s.positions) / 3)
			for _, corner := range [4][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
				var p, normal mgl64.Vec3
				p[axis], p[u], p[v] = sign*size[axis]/2, sign*corner[0]*size[u]/2, corner[1]*size[v]/2
				normal[axis] = sign
				s.vertex(p, normal)
			}
			s.indices = append(s.indices, first, first+1, first+2, first, first+2, first+3)
		}
	}
	return s.geometry()
}

// meshGeometry makes a flat-shaded geometry of a mesh, with positions and
// normals. Triangles with no area or a missing vertex are left out.
func meshGeometry(m *mesh.Mesh) *geometry.Geometry {
	count := len(m.Triangles)
	s := surface{make([]float32, 0, 9*count), make([]float32, 0, 9*count), make([]uint32, 0, 3*count)}
	for _, t := range m.Triangles {
		if int(max(t[0], t[1], t[2])) >= len(m.Vertices) {
			continue
		}
		a, b, c := m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
		normal := b.Sub(a).Cross(c.Sub(a))
		if !(normal.Len() > 0) {
			continue
		}
		normal = normal.Normalize()
		for _, p := range [3]mgl64.Vec3{a, b, c} {
			s.indices = append(s.indices, uint32(len(s.indices)))
			s.vertex(p, normal)
		}
	}
	return s.geometry()
}

// surface collects a geometry. Positions get a buffer of their own because
// g3n's ReadFaces, and so its raycaster, misreads interleaved ones.
type surface struct {
	positions, normals []float32
	indices            []uint32
}

func (s *surface) vertex(p, normal mgl64.Vec3) {
	s.positions = append(s.positions, float32(p[0]), float32(p[1]), float32(p[2]))
	s.normals = append(s.normals, float32(normal[0]), float32(normal[1]), float32(normal[2]))
}

func (s *surface) geometry() *geometry.Geometry {
	g := geometry.NewGeometry()
	g.AddVBO(gls.NewVBO(s.positions).AddAttrib(gls.VertexPosition))
	g.AddVBO(gls.NewVBO(s.normals).AddAttrib(gls.VertexNormal))
	g.SetIndices(s.indices)
	return g
}
