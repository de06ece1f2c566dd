package plugin

import "github.com/g3n/engine/math32"

// Empty is a shape that nothing meets. It is for a kinematic body that only carries a grid, zones or parts.
type Empty struct{}

// BoundingBox returns the node's origin.
func (Empty) BoundingBox() math32.Box3 { return math32.Box3{} }

// BoundingSphere returns the node's origin.
func (Empty) BoundingSphere() math32.Sphere { return math32.Sphere{} }

// Area returns 0.
func (Empty) Area() float32 { return 0 }

// Volume returns 0.
func (Empty) Volume() float32 { return 0 }

// RotationalInertia returns zeros.
func (Empty) RotationalInertia(float32) math32.Matrix3 { return math32.Matrix3{} }

// ProjectOntoAxis returns zeros.
func (Empty) ProjectOntoAxis(*math32.Vector3) (float32, float32) { return 0, 0 }
