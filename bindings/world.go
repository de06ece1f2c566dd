package bindings

/*
#cgo CXXFLAGS: -std=c++17 -Wall -Wextra
#include "bullet.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"math"
)

// World owns native shapes, bodies and joints. Close it when done: there is no finalizer.
type World struct {
	native *C.sf_world
	shapes table[int] // how many bodies use each
	bodies table[bodyEntry]
	joints table[[2]Body]
	steps  uint64
}

type bodyEntry struct {
	shape     Shape
	joints    int
	kinematic bool
	lastStep  uint64
}

// NewWorld returns an empty world.
func NewWorld() *World { return &World{native: C.sf_world_new()} }

// Close frees the world and all that is in it. It can be repeated.
func (w *World) Close() {
	if w.open() {
		C.sf_world_free(w.native)
		*w = World{}
	}
}

func (w *World) open() bool { return w != nil && w.native != nil }

// Body is the handle of a rigid body.
type Body struct{ handle }

// BodyType says how a body moves.
type BodyType uint8

// The types of body.
const (
	Dynamic   BodyType = iota // moved and turned by impulses
	Upright                   // moved by impulses, never turned
	Kinematic                 // keeps its velocity, whatever it meets
)

// BodySettings describe a body. A kinematic one needs only its Type.
type BodySettings struct {
	// Type says how it moves.
	Type BodyType
	// Shape lies around the centre of mass.
	Shape Shape
	// Mass is from 1e-6 to 1e12 kg.
	Mass float64
	// Inertia is about the shape's axes, in kg·m². Zero takes Bullet's estimate.
	Inertia Vec
}

// NewBody makes a body at rest.
func (w *World) NewBody(s BodySettings) (Body, error) {
	switch {
	case !w.open():
		return Body{}, ErrClosed
	case s.Type > Kinematic:
		return Body{}, fmt.Errorf("body type %d is unknown", s.Type)
	case s.Type == Kinematic:
		s = BodySettings{Type: Kinematic}
	case w.shapes.get(s.Shape.handle) == nil:
		return Body{}, fmt.Errorf("the body's shape: %w", ErrStale)
	case !(s.Mass >= lightest && s.Mass <= heaviest):
		return Body{}, fmt.Errorf("the mass is %v: it must be from %g to %g kg", s.Mass, lightest, heaviest)
	case s.Inertia != Vec{} && !(s.Inertia.within(heaviest*largest*largest) && min(s.Inertia.X, s.Inertia.Y, s.Inertia.Z) > 1e-18):
		return Body{}, fmt.Errorf("the inertia is %v: it must be positive and finite", s.Inertia)
	default:
		*w.shapes.get(s.Shape.handle)++
	}
	h := w.bodies.add(bodyEntry{shape: s.Shape, kinematic: s.Type == Kinematic})
	C.sf_body_new(w.native, C.uint32_t(h.index), C.int(s.Type), C.uint32_t(s.Shape.index), C.double(s.Mass), s.Inertia.native())
	return Body{h}, nil
}

// FreeBody frees a body. Its joints must be freed first.
func (w *World) FreeBody(b Body) error {
	if !w.open() {
		return ErrClosed
	}
	entry := w.bodies.get(b.handle)
	if entry == nil {
		return fmt.Errorf("the body: %w", ErrStale)
	}
	if entry.joints > 0 {
		return errors.New("the body still has a joint: free that first")
	}
	if users := w.shapes.get(entry.shape.handle); users != nil {
		*users--
	}
	w.bodies.remove(b.handle)
	C.sf_body_free(w.native, C.uint32_t(b.index))
	return nil
}

// Joint is the handle of a joint.
type Joint struct{ handle }

// JointSettings describe a joint.
type JointSettings struct {
	// A and B are the bodies. A must not be kinematic; a zero B is the fixed world.
	A, B Body
	// InA and InB are the joint's frame as seen from each body's centre of mass.
	InA, InB Pose
	// Hinge lets A turn about the frame's Z only. Otherwise it turns freely about the frame's origin.
	Hinge bool
	// MinAngle and MaxAngle, within ±π, bound how far A turns on a hinge. Equal ones leave it free.
	MinAngle, MaxAngle float64
}

// NewJoint joins two bodies. It acts in the steps that list it.
func (w *World) NewJoint(s JointSettings) (Joint, error) {
	if !w.open() {
		return Joint{}, ErrClosed
	}
	a, b := w.bodies.get(s.A.handle), w.bodies.get(s.B.handle)
	switch {
	case a == nil || b == nil && s.B != Body{}:
		return Joint{}, fmt.Errorf("the joint's body: %w", ErrStale)
	case a == b || a.kinematic:
		return Joint{}, errors.New("a joint needs a body that impulses move, and a different one or none")
	case !s.InA.valid() || !s.InB.valid():
		return Joint{}, errors.New("the joint's frames must be finite, with rotations of length 1")
	case !(-math.Pi <= s.MinAngle && s.MinAngle <= s.MaxAngle && s.MaxAngle <= math.Pi):
		return Joint{}, fmt.Errorf("the joint's angles %v and %v must be in order, within ±π", s.MinAngle, s.MaxAngle)
	}
	other, hinge := C.int32_t(-1), C.int(0)
	if a.joints++; b != nil {
		b.joints++
		other = C.int32_t(s.B.index)
	}
	if s.Hinge {
		hinge = 1
	}
	h := w.joints.add([2]Body{s.A, s.B})
	C.sf_joint_new(w.native, C.uint32_t(h.index), hinge, C.uint32_t(s.A.index), other, s.InA.native(), s.InB.native(), C.double(s.MinAngle), C.double(s.MaxAngle))
	return Joint{h}, nil
}

// FreeJoint frees a joint.
func (w *World) FreeJoint(j Joint) error {
	if !w.open() {
		return ErrClosed
	}
	bodies := w.joints.get(j.handle)
	if bodies == nil {
		return fmt.Errorf("the joint: %w", ErrStale)
	}
	for _, b := range bodies {
		if entry := w.bodies.get(b.handle); entry != nil {
			entry.joints--
		}
	}
	w.joints.remove(j.handle)
	C.sf_joint_free(w.native, C.uint32_t(j.index))
	return nil
}
