package sim

import (
	"errors"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Joint ties a dynamic body to another collider, or to the world.
type Joint struct {
	Membership
	A *Body
	// To does not collide with A. It is nil for the world.
	To                 *Collider
	Hinge              bool
	MinAngle, MaxAngle float64 // rad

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

// Anchor fixes the joint to its bodies as they stand. A hinge turns about the frame's Z.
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

func (j *Joint) enter(*World) error {
	if !j.A.Present || j.b() != nil && !j.b().Present {
		return errors.New("a body of the joint is not in the world")
	}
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

func (j *Joint) leave(*World) {
	j.left = j.A.Pose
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

// Jointed reports whether any joint holds the body.
func (b *Body) Jointed() bool { return len(b.joints) > 0 }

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

// appendRows appends three rows that hold the pivot, and for a hinge two that hold its axis and two stops.
func (j *Joint) appendRows(dst []bindings.Row, dt float64) []bindings.Row {
	a, b, low, high := endOf(j.A, j.inA), endOf(j.b(), j.inB), j.MinAngle, j.MaxAngle
	if j.keeper() != j.A {
		a, b, low, high = b, a, -high, -low
	}
	other, velocity, spin := b.motion(dt)
	add := func(linear, angularA, angularB geom.Vec, speed, least float64) {
		dst = append(dst, bindings.Row{
			A: a.body.index, B: other, Linear: bindings.Vec(linear), AngularA: bindings.Vec(angularA), AngularB: bindings.Vec(angularB),
			Speed: speed, Low: least, High: math.Inf(1),
		})
	}
	either := math.Inf(-1)

	// With one axis along the arm, the three rows hardly disturb each other.
	along := a.arm.Unit()
	if along.IsZero() {
		along = geom.UnitY()
	}
	u, v := along.Tangents()
	velocity = velocity.Add(b.frame.Pos.Sub(a.frame.Pos).Scale(jointRecovery / dt).Capped(geom.MaxSpeed))
	for _, axis := range [...]geom.Vec{along, u, v} {
		add(axis, a.arm.Cross(axis), b.arm.Cross(axis), velocity.Dot(axis), either)
	}
	if !j.Hinge {
		return dst
	}

	var own, theirs geom.Basis
	own.Set(a.frame.Rot)
	theirs.Set(b.frame.Rot)
	righting := spin.Step(own[2].Cross(theirs[2]), jointRecovery/dt)
	for _, axis := range theirs[:2] {
		add(geom.Vec{}, axis, axis, righting.Dot(axis), either)
	}
	if low == high {
		return dst
	}
	// The stops look a tick ahead. One that acted only once it was passed would throw a door back.
	angle := math.Remainder(math.Atan2(own[0].Dot(theirs[1]), own[0].Dot(theirs[0]))-(low+high)/2, 2*math.Pi)
	for _, side := range [...]float64{1, -1} {
		axis, gap := theirs[2].Scale(side), (high-low)/2+side*angle
		add(geom.Vec{}, axis, axis, spin.Dot(axis)-max(gap, gap*stopRecovery)/dt, 0)
	}
	return dst
}
