// Package geom is the float64 geometry under the simulation: vectors, convex
// pieces, and the casts and distances between them. It knows no world.
//
// Vec is a struct, not mathgl's array, because Go keeps structs in registers.
package geom

import "math"

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

// UnitY is up under the usual gravity.
func UnitY() Vec { return Vec{Y: 1} }

// Splat returns the vector with s along each axis.
func Splat(s float64) Vec { return Vec{s, s, s} }

// FromArray converts one of mathgl's vectors.
func FromArray(a [3]float64) Vec { return Vec{a[0], a[1], a[2]} }

func (a Vec) Array() [3]float64   { return [3]float64{a.X, a.Y, a.Z} }
func (a Vec) Add(b Vec) Vec       { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a Vec) Sub(b Vec) Vec       { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a Vec) Mul(b Vec) Vec       { return Vec{a.X * b.X, a.Y * b.Y, a.Z * b.Z} }
func (a Vec) Scale(s float64) Vec { return Vec{a.X * s, a.Y * s, a.Z * s} }
func (a Vec) Neg() Vec            { return Vec{-a.X, -a.Y, -a.Z} }
func (a Vec) Dot(b Vec) float64   { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a Vec) Len2() float64       { return a.Dot(a) }
func (a Vec) Len() float64        { return math.Sqrt(a.Dot(a)) }
func (a Vec) IsZero() bool        { return a.X == 0 && a.Y == 0 && a.Z == 0 }
func (a Vec) Abs() Vec            { return Vec{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }
func (a Vec) Min(b Vec) Vec       { return Vec{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }
func (a Vec) Max(b Vec) Vec       { return Vec{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }
func (a Vec) Largest() float64    { return max(a.X, a.Y, a.Z) }
func (a Vec) Smallest() float64   { return min(a.X, a.Y, a.Z) }

// Step returns a + b·s.
func (a Vec) Step(b Vec, s float64) Vec { return Vec{a.X + b.X*s, a.Y + b.Y*s, a.Z + b.Z*s} }

// Lerp returns the point at share t of the way to b.
func (a Vec) Lerp(b Vec, t float64) Vec { return a.Step(b.Sub(a), t) }

func (a Vec) Cross(b Vec) Vec {
	return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Unit returns a at length 1, or zero when it is too short to have a direction.
func (a Vec) Unit() Vec {
	length := a.Len()
	if length < 1e-100 {
		return Vec{}
	}
	return Vec{a.X / length, a.Y / length, a.Z / length}
}

// Without returns a less its part along the unit vector n.
func (a Vec) Without(n Vec) Vec { return a.Step(n, -a.Dot(n)) }

// Clip returns a less any part that points against the unit vector n.
func (a Vec) Clip(n Vec) Vec { return a.Step(n, -min(a.Dot(n), 0)) }

// Capped returns a, shortened to length limit if it is longer.
func (a Vec) Capped(limit float64) Vec {
	if squared := a.Len2(); squared > limit*limit {
		return a.Scale(limit / math.Sqrt(squared))
	}
	return a
}

// Axis returns X, Y or Z for 0, 1 or 2.
func (a Vec) Axis(i int) float64 {
	switch i {
	case 0:
		return a.X
	case 1:
		return a.Y
	}
	return a.Z
}

// AlongAxis returns the vector of length s along X, Y or Z.
func AlongAxis(i int, s float64) Vec {
	switch i {
	case 0:
		return Vec{X: s}
	case 1:
		return Vec{Y: s}
	}
	return Vec{Z: s}
}

// Within reports whether each coordinate is a number within ±limit.
func (a Vec) Within(limit float64) bool {
	return math.Abs(a.X) <= limit && math.Abs(a.Y) <= limit && math.Abs(a.Z) <= limit
}

// Tangents returns two unit vectors at right angles to each other and to the unit vector a.
func (a Vec) Tangents() (u, v Vec) {
	u = Vec{X: 1}
	if math.Abs(a.X) > 0.7 {
		u = Vec{Z: 1}
	}
	u = u.Without(a).Unit()
	return u, u.Cross(a)
}
