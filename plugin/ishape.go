package plugin

import (
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// This file gives each shape the methods of g3n's shape.IShape.

type reacher interface{ reach(geom.Vec) float64 }

func project(s reacher, axis geom.Vec) (low, high float32) {
	return float32(-s.reach(axis.Neg())), float32(s.reach(axis))
}

func boundingBox(s reacher) (b math32.Box3) {
	b.Min.X, b.Max.X = project(s, geom.Vec{X: 1})
	b.Min.Y, b.Max.Y = project(s, geom.Vec{Y: 1})
	b.Min.Z, b.Max.Z = project(s, geom.Vec{Z: 1})
	return b
}

func boundingSphere(s reacher) math32.Sphere {
	b := boundingBox(s)
	box := geom.Box{Min: geom.From32(b.Min), Max: geom.From32(b.Max)}
	radius := box.Half().Len()
	switch s.(type) {
	case Sphere, Capsule:
		radius = box.Half().Y
	}
	return math32.Sphere{Center: box.Center().Narrow(), Radius: float32(radius)}
}

func (m measures) tensor(mass float32) (tensor math32.Matrix3) {
	for i := range tensor {
		tensor[i] = mass * float32(m.inertia[i/3].Axis(i%3))
	}
	return tensor
}

// BoundingBox implements [Shape].
func (b Box) BoundingBox() math32.Box3 { return boundingBox(b) }

// BoundingSphere implements [Shape].
func (b Box) BoundingSphere() math32.Sphere { return boundingSphere(b) }

// Area implements [Shape].
func (b Box) Area() float32 { return float32(b.measure().area) }

// Volume implements [Shape].
func (b Box) Volume() float32 { return float32(b.measure().volume) }

// RotationalInertia implements [Shape].
func (b Box) RotationalInertia(mass float32) math32.Matrix3 { return b.measure().tensor(mass) }

// ProjectOntoAxis implements [Shape].
func (b Box) ProjectOntoAxis(axis *math32.Vector3) (float32, float32) {
	return project(b, geom.From32(*axis))
}

// BoundingBox implements [Shape].
func (s Sphere) BoundingBox() math32.Box3 { return boundingBox(s) }

// BoundingSphere implements [Shape].
func (s Sphere) BoundingSphere() math32.Sphere { return boundingSphere(s) }

// Area implements [Shape].
func (s Sphere) Area() float32 { return float32(s.measure().area) }

// Volume implements [Shape].
func (s Sphere) Volume() float32 { return float32(s.measure().volume) }

// RotationalInertia implements [Shape].
func (s Sphere) RotationalInertia(mass float32) math32.Matrix3 { return s.measure().tensor(mass) }

// ProjectOntoAxis implements [Shape].
func (s Sphere) ProjectOntoAxis(axis *math32.Vector3) (float32, float32) {
	return project(s, geom.From32(*axis))
}

// BoundingBox implements [Shape].
func (c Capsule) BoundingBox() math32.Box3 { return boundingBox(c) }

// BoundingSphere implements [Shape].
func (c Capsule) BoundingSphere() math32.Sphere { return boundingSphere(c) }

// Area implements [Shape].
func (c Capsule) Area() float32 { return float32(c.measure().area) }

// Volume implements [Shape].
func (c Capsule) Volume() float32 { return float32(c.measure().volume) }

// RotationalInertia implements [Shape].
func (c Capsule) RotationalInertia(mass float32) math32.Matrix3 { return c.measure().tensor(mass) }

// ProjectOntoAxis implements [Shape].
func (c Capsule) ProjectOntoAxis(axis *math32.Vector3) (float32, float32) {
	return project(c, geom.From32(*axis))
}

// BoundingBox implements [Shape].
func (c Cylinder) BoundingBox() math32.Box3 { return boundingBox(c) }

// BoundingSphere implements [Shape].
func (c Cylinder) BoundingSphere() math32.Sphere { return boundingSphere(c) }

// Area implements [Shape].
func (c Cylinder) Area() float32 { return float32(c.measure().area) }

// Volume implements [Shape].
func (c Cylinder) Volume() float32 { return float32(c.measure().volume) }

// RotationalInertia implements [Shape].
func (c Cylinder) RotationalInertia(mass float32) math32.Matrix3 { return c.measure().tensor(mass) }

// ProjectOntoAxis implements [Shape].
func (c Cylinder) ProjectOntoAxis(axis *math32.Vector3) (float32, float32) {
	return project(c, geom.From32(*axis))
}

// BoundingBox implements [Shape].
func (h Hull) BoundingBox() math32.Box3 { return boundingBox(h) }

// BoundingSphere implements [Shape].
func (h Hull) BoundingSphere() math32.Sphere { return boundingSphere(h) }

// Area implements [Shape].
func (h Hull) Area() float32 { return float32(h.measure().area) }

// Volume implements [Shape].
func (h Hull) Volume() float32 { return float32(h.measure().volume) }

// RotationalInertia implements [Shape].
func (h Hull) RotationalInertia(mass float32) math32.Matrix3 { return h.measure().tensor(mass) }

// ProjectOntoAxis implements [Shape].
func (h Hull) ProjectOntoAxis(axis *math32.Vector3) (float32, float32) {
	return project(h, geom.From32(*axis))
}

// BoundingBox implements [Shape].
func (m Mesh) BoundingBox() math32.Box3 { return boundingBox(m) }

// BoundingSphere implements [Shape].
func (m Mesh) BoundingSphere() math32.Sphere { return boundingSphere(m) }

// Area implements [Shape].
func (m Mesh) Area() float32 { return float32(m.measure().area) }

// Volume implements [Shape].
func (m Mesh) Volume() float32 { return float32(m.measure().volume) }

// RotationalInertia implements [Shape].
func (m Mesh) RotationalInertia(mass float32) math32.Matrix3 { return m.measure().tensor(mass) }

// ProjectOntoAxis implements [Shape].
func (m Mesh) ProjectOntoAxis(axis *math32.Vector3) (float32, float32) {
	return project(m, geom.From32(*axis))
}
