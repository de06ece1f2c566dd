package plugin

import (
	"errors"
	"fmt"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// JointType says how a joint lets its body turn.
type JointType uint8

// The types of joint.
const (
	Point JointType = iota // any way about the pivot, as a lamp on a chain
	Hinge                  // about one axis, as a door or a seesaw
)

// JointSettings describe a joint, as its bodies stand when it is attached.
type JointSettings struct {
	// Type says how the body may turn.
	Type JointType
	// To is the body that it hangs from, which it then passes through. Nil is the world.
	To *Body
	// Pivot is a point of the world.
	Pivot math32.Vector3
	// Axis is a hinge's, in the world.
	Axis math32.Vector3
	// MinAngle and MaxAngle, within ±180°, bound a hinge's turn from where it
	// stands, counter-clockwise as seen from the axis's tip. Both zero leave it free.
	MinAngle, MaxAngle float64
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
	joint := &sim.Joint{A: body.moving, Hinge: s.Type == Hinge}
	if s.To != nil {
		joint.To = s.To.collider()
	}
	frame := geom.At(geom.Widen(s.Pivot))
	if joint.Hinge {
		frame.Rot = geom.TurnBetween(geom.Vec{Z: 1}, geom.Widen(s.Axis).Unit())
		joint.MinAngle, joint.MaxAngle = s.MinAngle*radian, s.MaxAngle*radian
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
	case body.kind != Dynamic:
		return errors.New("its body must be dynamic")
	case body.link.Stage != w.stage() || s.To != nil && s.To.link.Stage != w.stage():
		return errors.New("its bodies must be in this world")
	case body.link.Check() != nil || s.To != nil && s.To.link.Check() != nil:
		return errors.New("one of its bodies was removed or disposed")
	case s.To != nil && s.To.collider().Body == body.moving:
		return errors.New("a body cannot hang from itself")
	case s.Type > Hinge:
		return errors.New("its type is not Point or Hinge")
	case s.Type == Hinge && axisErr == nil && axis.Unit().IsZero():
		return errors.New("a hinge needs an axis")
	case !(-180 <= s.MinAngle && s.MinAngle <= s.MaxAngle && s.MaxAngle <= 180) || s.MinAngle == s.MaxAngle && s.MinAngle != 0:
		return fmt.Errorf("its angles are %v and %v: the first must be under the second, both within ±180", s.MinAngle, s.MaxAngle)
	}
	return errors.Join(pivot, axisErr)
}
