package geom

import "math"

// Quat is a rotation, as a unit quaternion.
type Quat struct{ X, Y, Z, W float64 }

// NoTurn returns the rotation that changes nothing.
func NoTurn() Quat { return Quat{W: 1} }

// Turn returns the rotation about v by its length in radians.
func Turn(v Vec) Quat {
	angle := v.Len()
	if angle == 0 {
		return NoTurn()
	}
	sin, cos := math.Sincos(angle / 2)
	v = v.Scale(sin / angle)
	return Quat{v.X, v.Y, v.Z, cos}
}

// TurnBetween returns the shortest rotation from one unit vector to another.
func TurnBetween(from, to Vec) Quat {
	axis, w := from.Cross(to), 1+from.Dot(to)
	if w < 1e-12 {
		axis, _ = from.Tangents()
		w = 0
	}
	return Quat{axis.X, axis.Y, axis.Z, w}.Unit()
}

// Vector is the reverse of [Turn], by the shorter way round.
func (q Quat) Vector() Vec {
	v := Vec{q.X, q.Y, q.Z}
	if q.W < 0 {
		v = v.Neg()
	}
	return v.Unit().Scale(2 * math.Atan2(v.Len(), math.Abs(q.W)))
}

// Mul returns the rotation that does r, then q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		q.W*r.X + q.X*r.W + q.Y*r.Z - q.Z*r.Y,
		q.W*r.Y - q.X*r.Z + q.Y*r.W + q.Z*r.X,
		q.W*r.Z + q.X*r.Y - q.Y*r.X + q.Z*r.W,
		q.W*r.W - q.X*r.X - q.Y*r.Y - q.Z*r.Z,
	}
}

func (q Quat) Inverse() Quat      { return Quat{-q.X, -q.Y, -q.Z, q.W} }
func (q Quat) Dot(r Quat) float64 { return q.X*r.X + q.Y*r.Y + q.Z*r.Z + q.W*r.W }

// Unit returns q at length 1.
func (q Quat) Unit() Quat {
	length := math.Sqrt(q.Dot(q))
	return Quat{q.X / length, q.Y / length, q.Z / length, q.W / length}
}

// Rotate turns v.
func (q Quat) Rotate(v Vec) Vec {
	axis := Vec{q.X, q.Y, q.Z}
	twice := axis.Cross(v).Scale(2)
	return v.Step(twice, q.W).Add(axis.Cross(twice))
}

// Blend returns a rotation at about share t of the way to r.
func (q Quat) Blend(r Quat, t float64) Quat {
	if q == r {
		return q
	}
	s := 1 - t
	if q.Dot(r) < 0 {
		t = -t
	}
	return Quat{q.X*s + r.X*t, q.Y*s + r.Y*t, q.Z*s + r.Z*t, q.W*s + r.W*t}.Unit()
}

// Pose is a rotation followed by a translation.
type Pose struct {
	Pos Vec
	Rot Quat
}

// At returns the unrotated pose at p.
func At(p Vec) Pose { return Pose{p, NoTurn()} }

// Apply takes a local point to the world.
func (p Pose) Apply(v Vec) Vec { return p.Rot.Rotate(v).Add(p.Pos) }

// Local takes a world point into the pose's frame.
func (p Pose) Local(v Vec) Vec { return p.Rot.Inverse().Rotate(v.Sub(p.Pos)) }

// Mul returns the world pose of a child whose local pose is c.
func (p Pose) Mul(c Pose) Pose { return Pose{p.Apply(c.Pos), p.Rot.Mul(c.Rot)} }

// Inverse returns the pose that undoes p.
func (p Pose) Inverse() Pose { return Pose{p.Local(Vec{}), p.Rot.Inverse()} }

// Blend returns the pose at share t of the way to q.
func (p Pose) Blend(q Pose, t float64) Pose { return Pose{p.Pos.Lerp(q.Pos, t), p.Rot.Blend(q.Rot, t)} }

// Extent returns the half size of the axis-aligned box around a rotated one.
func (q Quat) Extent(half Vec) Vec {
	return q.Rotate(Vec{X: half.X}).Abs().Add(q.Rotate(Vec{Y: half.Y}).Abs()).Add(q.Rotate(Vec{Z: half.Z}).Abs())
}
