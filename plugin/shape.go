package plugin

import (
	"math"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// Shape is the form of a body or a zone, around its node's origin, in metres.
// It has the methods of g3n's shape.IShape. It must be a [Box], [Sphere],
// [Capsule], [Cylinder], [Hull] or [Mesh], or one of g3n's: its sphere, plane,
// convex hull or any geometry. Attaching copies it.
type Shape interface {
	// BoundingBox returns the box around the shape.
	BoundingBox() math32.Box3
	// BoundingSphere returns a sphere around the shape.
	BoundingSphere() math32.Sphere
	// Area returns the surface's, in m².
	Area() float32
	// Volume returns the inside's, in m³.
	Volume() float32
	// RotationalInertia returns the tensor about the centre of mass, in kg·m².
	RotationalInertia(mass float32) math32.Matrix3
	// ProjectOntoAxis returns the least and the greatest dot product of a point of the shape with an axis.
	ProjectOntoAxis(axis *math32.Vector3) (float32, float32)
}

// Box is a box.
type Box struct {
	// Size is the full length along each axis.
	Size mgl64.Vec3
}

// Sphere is a ball.
type Sphere struct {
	// Radius is in metres.
	Radius float64
}

// Capsule is a cylinder along Y with round ends.
type Capsule struct {
	// Radius is in metres. Height is from tip to tip, so at least twice that.
	Radius, Height float64
}

// Cylinder stands along Y. Characters and rays meet it as a prism, within 1 mm of it up to a radius of 25 m.
type Cylinder struct {
	// Radius and the full Height are in metres.
	Radius, Height float64
}

// Hull is the smallest convex solid around some points. One of over 512 corners is thinned to that many.
type Hull struct {
	// Vertices must not all lie in one plane.
	Vertices []mgl64.Vec3
}

// Mesh is triangles, solid from both sides and hollow.
type Mesh struct {
	// Mesh holds them.
	Mesh *mesh.Mesh
}

// Mesh returns the hull's surface, to draw. It fails if the hull is flat.
func (h Hull) Mesh() (*mesh.Mesh, error) {
	hull, err := space.HullAround(vecs(h.Vertices))
	if err != nil {
		return nil, err
	}
	surface := &mesh.Mesh{Triangles: hull.Triangles()}
	for _, v := range hull.Vertices {
		surface.Vertices = append(surface.Vertices, v.Array())
	}
	return surface, nil
}

func vecs(points []mgl64.Vec3) []geom.Vec {
	converted := make([]geom.Vec, len(points))
	for i, p := range points {
		converted[i] = geom.FromArray(p)
	}
	return converted
}

// measures are what the methods of [Shape] report.
type measures struct {
	area, volume float64
	inertia      space.Tensor
}

func (b Box) measure() measures {
	s := geom.FromArray(b.Size)
	q := s.Mul(s).Scale(1.0 / 12)
	return measures{2 * (s.X*s.Y + s.Y*s.Z + s.Z*s.X), s.X * s.Y * s.Z, space.Diagonal(geom.Vec{X: q.Y + q.Z, Y: q.X + q.Z, Z: q.X + q.Y})}
}

func (c Cylinder) measure() measures {
	r, h := c.Radius, c.Height
	across := r*r/4 + h*h/12
	return measures{2 * math.Pi * r * (r + h), math.Pi * r * r * h, space.Diagonal(geom.Vec{X: across, Y: r * r / 2, Z: across})}
}

func (c Capsule) measure() measures {
	r, h := c.Radius, c.Height
	return measures{2 * math.Pi * r * h, math.Pi * r * r * (h - 2*r/3), space.Diagonal(space.CapsuleMoments(r, h))}
}

func (s Sphere) measure() measures { return Capsule{s.Radius, 2 * s.Radius}.measure() }

func (h Hull) measure() measures {
	surface, _ := h.Mesh()
	return Mesh{surface}.measure()
}

// measure gives zeros for a mesh that is not valid, and takes any other for closed.
func (m Mesh) measure() (result measures) {
	if m.Mesh.Validate() != nil {
		return result
	}
	vertices := vecs(m.Mesh.Vertices)
	for _, t := range m.Mesh.Triangles {
		result.area += vertices[t[1]].Sub(vertices[t[0]]).Cross(vertices[t[2]].Sub(vertices[t[0]])).Len() / 2
	}
	result.volume, result.inertia = space.TensorOf(vertices, m.Mesh.Triangles)
	return result
}

// reach returns the greatest dot product of a point of the shape with d.
func (b Box) reach(d geom.Vec) float64    { return d.Abs().Dot(geom.FromArray(b.Size)) / 2 }
func (s Sphere) reach(d geom.Vec) float64 { return d.Len() * s.Radius }
func (h Hull) reach(d geom.Vec) float64   { return furthest(h.Vertices, d) }

func (c Capsule) reach(d geom.Vec) float64 {
	return d.Len()*c.Radius + math.Abs(d.Y)*(c.Height/2-c.Radius)
}

func (c Cylinder) reach(d geom.Vec) float64 {
	return math.Sqrt(d.X*d.X+d.Z*d.Z)*c.Radius + math.Abs(d.Y)*c.Height/2
}

func (m Mesh) reach(d geom.Vec) float64 {
	if m.Mesh == nil {
		return 0
	}
	return furthest(m.Mesh.Vertices, d)
}

func furthest(points []mgl64.Vec3, d geom.Vec) (most float64) {
	for i, p := range points {
		if along := geom.FromArray(p).Dot(d); i == 0 || along > most {
			most = along
		}
	}
	return most
}
