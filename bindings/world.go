package bindings

/*
#cgo CXXFLAGS: -std=c++17 -O3 -Wall -Wextra
#include "bullet.h"
*/
import "C"

import "fmt"

// World owns native shapes, bodies and solvers. Close it when done: there is no finalizer.
type World struct {
	native *C.sf_world
	shapes table[int] // how many bodies use each
	bodies table[Shape]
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

// Body is the handle of a rigid body that never turns, and keeps its velocity from step to step.
type Body struct{ handle }

// BodySettings describe a body.
type BodySettings struct {
	// Shape lies around the centre of mass.
	Shape Shape
	// Mass is from 1e-6 to 1e12 kg.
	Mass float64
}

// NewBody makes a body at rest.
func (w *World) NewBody(s BodySettings) (Body, error) {
	switch {
	case !w.open():
		return Body{}, ErrClosed
	case w.shapes.get(s.Shape.handle) == nil:
		return Body{}, fmt.Errorf("the body's shape: %w", ErrStale)
	case !(s.Mass >= lightest && s.Mass <= heaviest):
		return Body{}, fmt.Errorf("the mass is %v: it must be from %g to %g kg", s.Mass, lightest, heaviest)
	}
	*w.shapes.get(s.Shape.handle)++
	h := w.bodies.add(s.Shape)
	C.sf_body_new(w.native, C.uint32_t(h.index), C.uint32_t(s.Shape.index), C.double(s.Mass))
	return Body{h}, nil
}

// FreeBody frees a body.
func (w *World) FreeBody(b Body) error {
	if !w.open() {
		return ErrClosed
	}
	shape := w.bodies.get(b.handle)
	if shape == nil {
		return fmt.Errorf("the body: %w", ErrStale)
	}
	*w.shapes.get(shape.handle)--
	w.bodies.remove(b.handle)
	C.sf_body_free(w.native, C.uint32_t(b.index))
	return nil
}
