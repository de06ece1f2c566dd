package plugin

import (
	"errors"
	"fmt"
	"math"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// JointType says how a joint lets its body move.
type JointType uint8

// The types of joint.
const (
	Point  JointType = iota // any way about the pivot, as a lamp on a chain
	Hinge                   // about one axis, as a door or a seesaw
	Slider                  // along one axis without turning, as a gate or a piston
)

// Motor drives a hinge or a slider at a speed, as far as its force allows, so it stops at what is in its way.
type Motor struct {
	// Speed is in degrees/s, or for a slider in m/s. At 0 the motor is a brake.
	Speed float64
	// Force is the most that it uses, in N·m, or for a slider in N. At 0 the motor is off.
	Force float64
}

// JointSettings describe a joint, as its bodies stand when it is attached.
type JointSettings struct {
	// Type says how the body may move.
	Type JointType
	// To is the body that it hangs from, which it then passes through. Nil is the world.
	To *Body
	// Pivot is a point of the world. A slider needs none.
	Pivot math32.Vector3
	// Axis is a hinge's or a slider's, in the world.
	Axis math32.Vector3
	// MinAngle and MaxAngle, within ±180°, bound a hinge's turn from where it
	// stands, counter-clockwise as seen from the axis's tip. Both zero leave it free.
	MinAngle, MaxAngle float64
	// MinDistance and MaxDistance do the same for a slider, in metres along the axis.
	MinDistance, MaxDistance float64
	// Motor is the one that it starts with.
	Motor Motor
}

// Joint is the component that hangs a dynamic body from another, or from the
// world. It leaves the world when a moving body at either end does. A pivot on
// the world or a static body comes back with its body, at that body's new place.
type Joint struct{ component }

// AttachJoint gives a dynamic body a joint, as another child of its node.
func AttachJoint(w *World, body *Body, settings JointSettings) (*Joint, error) {
	if body == nil {
		return nil, errors.New("attaching a joint: the body is nil")
	}
	j := &Joint{}
	return attached(j, j.attach(w, body, settings), "a joint", body.link.Owner)
}

func (j *Joint) attach(w *World, body *Body, s JointSettings) error {
	if _, err := j.init(w, j, body.link.Owner); err != nil {
		return err
	}
	if err := s.check(w, body); err != nil {
		return err
	}
	joint := &sim.Joint{A: body.moving, Type: sim.JointType(s.Type), Motor: sim.Motor{Speed: s.Motor.Speed * s.Type.unit(), Force: s.Motor.Force}}
	if s.To != nil {
		joint.To = s.To.collider()
	}
	frame := geom.At(geom.Widen(s.Pivot))
	switch s.Type {
	case Hinge:
		joint.Min, joint.Max = s.MinAngle*radian, s.MaxAngle*radian
	case Slider:
		frame.Pos, joint.Min, joint.Max = body.moving.CenterOfMass(), s.MinDistance, s.MaxDistance
	}
	if s.Type != Point {
		frame.Rot = geom.TurnBetween(geom.Vec{Z: 1}, geom.Widen(s.Axis).Unit())
	}
	joint.Anchor(frame)
	j.link.Return = func(link.Affine) error {
		j.link.Member = j.link.Member.(*sim.Joint).Returning()
		return nil
	}
	return j.link.Attach(joint)
}

func (s *JointSettings) check(w *World, body *Body) error {
	_, pivot := link.Vector("pivot", s.Pivot, geom.MaxCoordinate)
	axis, axisErr := link.Vector("axis", s.Axis, geom.MaxCoordinate)
	switch {
	case body.Type() != Dynamic:
		return errors.New("its body must be dynamic")
	case body.link.Stage != w.stage() || s.To != nil && s.To.link.Stage != w.stage():
		return errors.New("its bodies must be in this world")
	case body.link.Check() != nil || s.To != nil && s.To.link.Check() != nil:
		return errors.New("one of its bodies was removed or disposed")
	case s.To != nil && s.To.collider().Body == body.moving:
		return errors.New("a body cannot hang from itself")
	case s.Type > Slider:
		return errors.New("its type is not Point, Hinge or Slider")
	case s.Type != Point && axisErr == nil && axis.Unit().IsZero():
		return errors.New("a hinge needs an axis, and so does a slider")
	case !(-180 <= s.MinAngle && s.MinAngle <= s.MaxAngle && s.MaxAngle <= 180) || s.MinAngle == s.MaxAngle && s.MinAngle != 0:
		return fmt.Errorf("its angles are %v and %v: the first must be under the second, both within ±180", s.MinAngle, s.MaxAngle)
	case !(-geom.MaxCoordinate <= s.MinDistance && s.MinDistance <= s.MaxDistance && s.MaxDistance <= geom.MaxCoordinate) || s.MinDistance == s.MaxDistance && s.MinDistance != 0:
		return fmt.Errorf("its distances are %v and %v: the first must be under the second, both within ±%g m", s.MinDistance, s.MaxDistance, geom.MaxCoordinate)
	case s.Type == Slider && s.MinAngle != s.MaxAngle || s.Type != Slider && s.MinDistance != s.MaxDistance:
		return errors.New("a slider's stops are distances, and a hinge's are angles")
	}
	return errors.Join(pivot, axisErr, s.Motor.check(s.Type))
}

// unit returns the simulation's units in one of the joint's.
func (t JointType) unit() float64 {
	if t == Hinge {
		return radian
	}
	return 1
}

func (m Motor) check(t JointType) error {
	switch {
	case t == Point && m != Motor{}:
		return errors.New("only a hinge or a slider can have a motor")
	case !(math.Abs(m.Speed*t.unit()) <= geom.MaxSpeed && m.Force >= 0 && m.Force <= link.MaxImpulse):
		return fmt.Errorf("the motor's speed is %v and its force %v: the speed must be within ±%.3g, and the force from 0 to %g", m.Speed, m.Force, geom.MaxSpeed/t.unit(), link.MaxImpulse)
	}
	return nil
}

// SetMotor changes the motor of a hinge or a slider. To set the same one again costs nothing, and wakes nothing.
func (j *Joint) SetMotor(m Motor) error {
	if err := j.link.Check(); err != nil {
		return err
	}
	joint := j.link.Member.(*sim.Joint)
	kind := JointType(joint.Type)
	err := m.check(kind)
	if err == nil {
		joint.SetMotor(sim.Motor{Speed: m.Speed * kind.unit(), Force: m.Force})
	}
	return err
}

// Travel returns how far a hinge has turned since it was attached, in degrees, or a slider has slid, in metres.
// A hinge with no stops counts from -180 to 180.
func (j *Joint) Travel() float64 {
	joint := j.link.Member.(*sim.Joint)
	return joint.Position() / JointType(joint.Type).unit()
}
