package bindings

/*
#cgo noescape sf_step
#cgo nocallback sf_step
#cgo noescape sf_closest
#cgo nocallback sf_closest
#include "bullet.h"
*/
import "C"

import (
	"fmt"
	"math"
)

// Motion is one body's part in a step. The step reads it, then writes the result to it.
type Motion struct {
	// Body may stand in a step once.
	Body Body
	// Pose is of the centre of mass, before and then after the step.
	Pose Pose
	// Velocity (m/s) and Spin (rad/s) are results. They are read only with Reset.
	Velocity, Spin Vec
	// Impulse (N·s) and Twist (N·m·s) are applied first. Gravity is the caller's to add.
	Impulse, Twist Vec
	// Heft, unless zero, multiplies its mass for this step.
	Heft float64
	// Reset gives the body Velocity and Spin in place of those that it has.
	Reset bool
}

// Contact keeps two bodies apart at one point for one step.
type Contact struct {
	// A and B index the step's motions. A must not be kinematic; B is -1 for the fixed world.
	A, B int32
	// Point is in the world, and Normal, of length 1, points from B to A.
	Point, Normal Vec
	// Belt is the velocity that friction gives A over B, in m/s.
	Belt Vec
	// Gap is how far they may still close, in metres; negative where they overlap.
	Gap float64
	// Friction is Coulomb's coefficient, and Restitution the share of the closing speed that comes back.
	Friction, Restitution float64
	// Impulse is along the normal, in N·s: a first guess, and then the result.
	Impulse float64
}

// Row bounds the speed of an upright body over another along a direction.
type Row struct {
	// A and B are as in a Contact.
	A, B int32
	// Point and Normal are as in a Contact.
	Point, Normal Vec
	// Speed is the least, reached by an Impulse from Low to High.
	Speed, Low, High, Impulse float64
}

// Step advances the listed bodies by dt seconds, from 1e-6 to 10, under the
// listed contacts and joints. Each body of a joint must be listed too.
func (w *World) Step(dt float64, motions []Motion, contacts []Contact, joints []Joint, rows ...Row) error {
	if !w.open() {
		return ErrClosed
	}
	if !(dt >= 1e-6 && dt <= 10) {
		return fmt.Errorf("the step is %v s: it must be from 1e-6 to 10", dt)
	}
	w.steps++
	if err := w.checkMotions(motions); err != nil {
		return err
	}
	if err := w.checkContacts(contacts, motions); err != nil {
		return err
	}
	if err := w.checkJoints(joints); err != nil {
		return err
	}
	C.sf_step(w.native, C.double(dt), nativeSlice[C.sf_motion](motions), C.int(len(motions)),
		nativeSlice[C.sf_contact](contacts), C.int(len(contacts)), nativeSlice[C.sf_handle](joints), C.int(len(joints)), nativeSlice[C.sf_row](rows), C.int(len(rows)))
	return nil
}

func (w *World) checkMotions(motions []Motion) error {
	for i := range motions {
		m := &motions[i]
		entry := w.bodies.get(m.Body.handle)
		switch {
		case entry == nil:
			return fmt.Errorf("motion %d: %w", i, ErrStale)
		case entry.lastStep == w.steps:
			return fmt.Errorf("motion %d: its body is listed twice", i)
		case !m.Pose.valid() || !m.Impulse.within(hardest) || !m.Twist.within(hardest) || m.Reset && !(m.Velocity.within(furthest) && m.Spin.within(furthest)):
			return fmt.Errorf("motion %d has a number that is not finite or is out of range: %+v", i, *m)
		}
		entry.lastStep = w.steps
	}
	return nil
}

func (w *World) checkContacts(contacts []Contact, motions []Motion) error {
	for i := range contacts {
		c := &contacts[i]
		if c.A < 0 || c.B < -1 || int(max(c.A, c.B)) >= len(motions) || c.A == c.B || w.bodies.get(motions[c.A].Body.handle).kinematic {
			return fmt.Errorf("contact %d joins motions %d and %d: it needs two of the %d listed, the first not kinematic", i, c.A, c.B, len(motions))
		}
		if !c.Point.within(furthest) || !c.Belt.within(furthest) || !isOne(c.Normal.dot(c.Normal)) || !(math.Abs(c.Gap) <= furthest) ||
			!(min(c.Friction, c.Restitution, c.Impulse) >= 0 && c.Friction <= furthest && c.Restitution <= 1 && c.Impulse <= hardest) {
			return fmt.Errorf("contact %d has a number that is not finite or is out of range: %+v", i, *c)
		}
	}
	return nil
}

func (w *World) checkJoints(joints []Joint) error {
	for i, j := range joints {
		bodies := w.joints.get(j.handle)
		if bodies == nil {
			return fmt.Errorf("joint %d: %w", i, ErrStale)
		}
		for _, b := range bodies {
			if entry := w.bodies.get(b.handle); entry != nil && entry.lastStep != w.steps {
				return fmt.Errorf("joint %d has a body that the step does not list", i)
			}
		}
	}
	return nil
}

// Pair asks where a shape is nearest to, or deepest in, the hull of some points.
type Pair struct {
	// Shape stands at Pose.
	Shape Shape
	// Pose is in the world.
	Pose Pose
	// First and Count choose the points, which are in the world too.
	First, Count int32
	// Radius thickens their hull, in metres.
	Radius float64
	// Normal points from the hull to the shape, and Point lies on the hull.
	// They are results; the normal is zero where Bullet finds none.
	Normal, Point Vec
}

// Closest answers each pair.
func (w *World) Closest(pairs []Pair, points []Vec) error {
	if !w.open() {
		return ErrClosed
	}
	for i, p := range points {
		if !p.within(furthest) {
			return fmt.Errorf("point %d is %v: it must be within ±%g m", i, p, furthest)
		}
	}
	for i := range pairs {
		switch p := &pairs[i]; {
		case w.shapes.get(p.Shape.handle) == nil:
			return fmt.Errorf("pair %d: %w", i, ErrStale)
		case p.First < 0 || p.Count < 1 || int64(p.First)+int64(p.Count) > int64(len(points)):
			return fmt.Errorf("pair %d takes %d points from index %d, of %d", i, p.Count, p.First, len(points))
		case !p.Pose.valid() || !(p.Radius >= 0 && p.Radius <= largest):
			return fmt.Errorf("pair %d has a number that is not finite or is out of range: %+v", i, *p)
		}
	}
	C.sf_closest(w.native, nativeSlice[C.sf_pair](pairs), C.int(len(pairs)), nativeSlice[C.sf_vec](points))
	return nil
}
