package wire

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Kind says what a sample is of.
type Kind uint8

// The kinds. Still is for what never moves, and has no samples.
const (
	Still Kind = iota
	Character
	Dynamic
	Kinematic
)

// precision is how many steps make a metre, and a metre a second.
type precision struct{ place, speed float64 }

func (k Kind) precision() precision {
	if k == Character {
		return precision{512, 8}
	}
	return precision{4096, 256} // a predicted character stands on it
}

const (
	turnSteps  = 8192 // in a quaternion's 1
	yawSteps   = 20   // in a radian, which makes one byte
	spinSteps  = 64   // in a rad/s
	furthest   = 8 * geom.MaxCoordinate
	fastest    = 1e6     // m/s and rad/s
	largestRaw = 1 << 24 // bytes
)

// Sample is where a thing is at one tick.
type Sample struct {
	ID   uint32
	Kind Kind
	// State is all that there is of a kinematic body, which clients run ahead exactly.
	State []byte
	Motion
}

// Motion is what clients interpolate.
type Motion struct {
	// Frame names the kinematic body that carries it. If there is one, the rest is as seen from that.
	Frame    uint32
	Pose     geom.Pose
	Velocity geom.Vec // m/s
	Spin     geom.Vec // of a body, rad/s
	// The rest is of a character. Belt is the part of Velocity that its ground gives it.
	Belt      geom.Vec
	Ground    motor.Ground
	Mode      motor.Mode
	Crouching bool
}

// Coarse returns the motion at about the precision that it is sent with, to tell whether it has changed.
func (m Motion) Coarse(k Kind) Motion {
	p, q := k.precision(), &m.Pose.Rot
	axis := rounded(geom.Vec{X: q.X, Y: q.Y, Z: q.Z}, turnSteps)
	*q = geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: math.Round(q.W*turnSteps) / turnSteps}
	m.Pose.Pos, m.Spin = rounded(m.Pose.Pos, p.place), rounded(m.Spin, spinSteps)
	m.Velocity, m.Belt = rounded(m.Velocity, p.speed), rounded(m.Belt, p.speed)
	return m
}

// fields visits a sample. A place in the world is measured from origin, so that near ones are short.
func (s *Sample) fields(v *fields.Visitor, origin geom.Vec) {
	fields.Whole(v, &s.ID, lastID)
	character, kinematic, carried := s.Kind == Character, s.Kind == Kinematic, s.Frame != 0
	if v.Bool(&character); character {
		s.Kind = Character
	} else if v.Bool(&kinematic); kinematic {
		s.Kind = Kinematic
		blob(v, &s.State, largestRaw)
		return
	} else {
		s.Kind = Dynamic
	}
	if v.Bool(&carried); carried {
		fields.Whole(v, &s.Frame, lastID)
		origin = geom.Vec{}
	}
	p, offset := s.Kind.precision(), s.Pose.Pos.Sub(origin)
	if vector(v, &offset, p.place, furthest); v.Reading() {
		s.Pose.Pos = origin.Add(offset)
	}
	optional(v, &s.Velocity, p.speed, fastest)
	rotation(v, &s.Pose.Rot, character)
	if !character {
		optional(v, &s.Spin, spinSteps, fastest)
		return
	}
	optional(v, &s.Belt, p.speed, fastest)
	walks := s.Ground == motor.Grounded && s.Mode == motor.Walking
	if v.Bool(&s.Crouching, &walks); walks {
		s.Ground, s.Mode = motor.Grounded, motor.Walking
	} else {
		fields.Whole(v, &s.Ground, motor.Grounded)
		fields.Whole(v, &s.Mode, motor.Mantling)
	}
}

// rotation visits one that is about Y alone as an angle, if it may be rough.
func rotation(v *fields.Visitor, q *geom.Quat, rough bool) {
	upright := rough && math.Abs(q.X)+math.Abs(q.Z) < 1.0/turnSteps
	if v.Bool(&upright); upright {
		yaw := math.Remainder(2*math.Atan2(q.Y, q.W), 2*math.Pi)
		if fixed(v, &yaw, yawSteps, 3.15); v.Reading() {
			*q = geom.Turn(geom.Vec{Y: yaw})
		}
		return
	}
	for _, x := range [...]*float64{&q.X, &q.Y, &q.Z, &q.W} {
		fixed(v, x, turnSteps, 1)
	}
	if v.Require(q.Dot(*q) > 0.5); v.Reading() && v.Err() == nil {
		*q = q.Unit()
	}
}
