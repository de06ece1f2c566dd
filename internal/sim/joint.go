package sim

import (
	"errors"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// JointType says how a joint lets its body move.
type JointType uint8

// The types of joint, as in package plugin.
const (
	Point JointType = iota
	Hinge
	Slider
)

// Joint ties a dynamic body to another collider, or to the world.
type Joint struct {
	Membership
	A *Body
	// To does not collide with A. It is nil for the world.
	To   *Collider
	Type JointType
	// Min and Max are the stops, in radians or metres. If they are equal, there are none.
	Min, Max float64
	// Motor is the one that it enters the world with.
	Motor Motor

	inA, inB geom.Pose // its frame, in each body's
	left     geom.Pose // A's, when the joint left the world
}

// b returns the moving body at the far end, if there is one.
func (j *Joint) b() *Body {
	if j.To == nil {
		return nil
	}
	return j.To.Body
}

// Anchor fixes the joint to its bodies as they stand. A hinge turns about the frame's Z, and a slider goes along it.
func (j *Joint) Anchor(frame geom.Pose) {
	seenFrom := func(b *Body) geom.Pose {
		if b == nil {
			return frame
		}
		return b.Pose.Inverse().Mul(frame)
	}
	j.inA, j.inB = seenFrom(j.A), seenFrom(j.b())
}

// Returning returns a copy of a joint that has left the world. If its far end
// is fixed, that end has moved as its body has since.
func (j *Joint) Returning() *Joint {
	moved := *j
	if j.b() == nil && j.A.Pose != j.left {
		moved.inB, moved.left = j.A.Pose.Mul(j.left.Inverse()).Mul(j.inB), j.A.Pose
	}
	return &moved
}

func (j *Joint) enter(w *World) error {
	if !j.A.Present || j.b() != nil && !j.b().Present {
		return errors.New("a body of the joint is not in the world")
	}
	w.motors.Set(j.ID, j.Motor)
	for _, b := range [...]*Body{j.A, j.b()} {
		if b != nil {
			b.joints = append(b.joints, j)
			slices.SortFunc(b.joints, func(x, y *Joint) int { return int(x.ID) - int(y.ID) })
			b.contacts.expire()
			b.Wake()
		}
	}
	return nil
}

func (j *Joint) leave(w *World) {
	j.left, j.Motor = j.A.Pose, j.motor()
	w.motors.Delete(j.ID)
	for _, b := range [...]*Body{j.A, j.b()} {
		if b != nil {
			b.joints = slices.DeleteFunc(b.joints, func(other *Joint) bool { return other == j })
			b.contacts.expire()
			b.Wake()
		}
	}
}

// joinedTo reports whether a joint ties b to a collider, so that they pass through each other.
func (b *Body) joinedTo(c *Collider) bool {
	for _, j := range b.joints {
		if j.To != nil && j.To.Owner == c.Owner || c.Body != nil && (j.A == c.Body || j.b() == c.Body) {
			return true
		}
	}
	return false
}

// across returns the moving body at the other end from b, if there is one.
func (j *Joint) across(b *Body) *Body {
	if j.A == b {
		return j.b()
	}
	return j.A
}

// keeper returns the body that puts the joint into the solve.
func (j *Joint) keeper() *Body {
	if j.A.gives() {
		return j.A
	}
	return j.b()
}

// end is one side of a joint in this tick.
type end struct {
	body  *Body
	frame geom.Pose
	arm   geom.Vec // from its centre of mass to the pivot
}

func endOf(b *Body, frame geom.Pose) end {
	if b == nil {
		return end{frame: frame}
	}
	frame = b.Pose.Mul(frame)
	return end{b, frame, frame.Pos.Sub(b.position)}
}

// motion returns its index in the island, or else -1 and the velocity and spin that nothing changes.
func (e *end) motion(dt float64) (index int32, velocity, spin geom.Vec) {
	switch {
	case e.body == nil || e.body.waiting:
		return -1, geom.Vec{}, geom.Vec{}
	case e.body.Kinematic:
		return -1, e.body.VelocityAt(e.frame.Pos, dt), e.body.Spin
	}
	return e.body.index, geom.Vec{}, geom.Vec{}
}

// rowMaker appends the rows of one joint, whose speeds are a's over b's.
type rowMaker struct {
	rows           []bindings.Row
	a, b           end
	other          int32    // b's index
	velocity, spin geom.Vec // of b, if nothing changes them
}

// add appends a row for a move along an axis, or a turn about it, with bounds on its impulse.
func (m *rowMaker) add(axis geom.Vec, turns bool, speed, low, high float64) {
	row := bindings.Row{A: m.a.body.index, B: m.other, Low: low, High: high}
	if turns {
		row.AngularA, row.AngularB, row.Speed = bindings.Vec(axis), bindings.Vec(axis), speed+m.spin.Dot(axis)
	} else {
		row.AngularA, row.AngularB = bindings.Vec(m.a.arm.Cross(axis)), bindings.Vec(m.b.arm.Cross(axis))
		row.Linear, row.Speed = bindings.Vec(axis), speed+m.velocity.Dot(axis)
	}
	m.rows = append(m.rows, row)
}

// hold appends rows that nothing overcomes, which close an error at a rate.
func (m *rowMaker) hold(turns bool, rate geom.Vec, axes ...geom.Vec) {
	for _, axis := range axes {
		m.add(axis, turns, rate.Dot(axis), math.Inf(-1), math.Inf(1))
	}
}

// appendRows appends the motor's row, those that hold the joint together, and its stops. The last have the last word.
func (j *Joint) appendRows(dst []bindings.Row, dt float64) []bindings.Row {
	m := rowMaker{rows: dst, a: endOf(j.A, j.inA), b: endOf(j.b(), j.inB)}
	var axes geom.Basis
	axes.Set(m.b.frame.Rot)
	free, turns, pivot := axes[2], j.Type == Hinge, m.a.frame.Pos
	apart := m.b.frame.Pos.Sub(pivot)
	if j.Type == Slider { // both ends act where the body has slid to
		m.b.frame.Pos, m.b.arm, apart = pivot, m.b.arm.Sub(apart), apart.Without(free)
	}
	if j.keeper() != j.A {
		m.a, m.b, free, apart = m.b, m.a, free.Neg(), apart.Neg()
	}
	m.other, m.velocity, m.spin = m.b.motion(dt)

	position := j.Position()
	if motor := j.motor(); motor.Force > 0 {
		m.add(free, turns, j.pace(motor, position, dt), -motor.Force*dt, motor.Force*dt)
	}
	closing := apart.Scale(jointRecovery / dt).Capped(geom.MaxSpeed)
	if j.Type == Slider {
		m.hold(false, closing, axes[:2]...)
		m.hold(true, m.b.frame.Rot.Mul(m.a.frame.Rot.Inverse()).Vector().Scale(jointRecovery/dt), axes[:]...)
	} else {
		// With one axis along the arm, the three rows hardly disturb each other.
		along := m.a.arm.Unit()
		if along.IsZero() {
			along = geom.UnitY()
		}
		u, v := along.Tangents()
		m.hold(false, closing, along, u, v)
	}
	if z := (geom.Vec{Z: 1}); j.Type == Hinge {
		m.hold(true, m.a.frame.Rot.Rotate(z).Cross(m.b.frame.Rot.Rotate(z)).Scale(jointRecovery/dt), axes[:2]...)
	}
	if j.Min != j.Max {
		// The stops look a tick ahead. One that acted only once it was passed would throw a door back.
		under, over := position-j.Min, j.Max-position
		m.add(free, turns, -max(under, under*stopRecovery)/dt, 0, math.Inf(1))
		m.add(free.Neg(), turns, -max(over, over*stopRecovery)/dt, 0, math.Inf(1))
	}
	return m.rows
}
