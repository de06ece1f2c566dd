package plugin

import (
	"errors"
	"fmt"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/space"
)

// caster is the shape of the last query. The world keeps it, so that the same query in every tick allocates nothing.
type caster struct {
	primitive Shape // nil for a shape whose points may have been edited since
	baked     *space.Shape
	form      space.Form
	box       geom.Piece // of a BoxCast
}

// formOf checks the arguments of a query with a shape.
func (w *World) formOf(shape Shape, at math32.Vector3, rotation math32.Quaternion) (form *geom.Piece, bounds geom.Volume, err error) {
	s := w.stage()
	if err := s.Check(); err != nil {
		return nil, bounds, err
	}
	_, placeErr := link.Vector("position", at, geom.MaxCoordinate)
	turn, turnErr := link.Rotation(rotation, geom.NoTurn())
	if err := errors.Join(placeErr, turnErr); err != nil {
		return nil, bounds, err
	}
	c := &w.caster
	if c.primitive == nil || c.primitive != shape {
		baked, err := bake(s.Sim.Space, shape, link.Identity(), true)
		if err != nil {
			return nil, bounds, err
		} else if baked.Mesh != nil {
			return nil, bounds, errors.New("the shape is empty")
		}
		c.primitive, c.baked = nil, baked
		switch shape.(type) {
		case Box, Sphere, Capsule, Cylinder:
			c.primitive = shape
		}
	}
	form, bounds = c.form.Set(c.baked, turn)
	return form, bounds, nil
}

// Sweep moves a convex shape, turned about its origin, and returns the first thing that it touches. A mesh counts as
// its hull, and the zero Quaternion as no rotation. It may brush past by 0.1 mm. What it starts inside, it hits at a
// distance of 0 if it goes deeper, and else not at all. The error is for a shape or a number that cannot be used.
func (w *World) Sweep(shape Shape, from math32.Vector3, rotation math32.Quaternion, move math32.Vector3, f Filter) (Hit, bool, error) {
	form, bounds, err := w.formOf(shape, from, rotation)
	by, moveErr := link.Vector("move", move, geom.MaxCoordinate)
	if err = errors.Join(err, moveErr); err != nil {
		return Hit{}, false, fmt.Errorf("sweeping a shape: %w", err)
	}
	hit, found := w.cast(form, bounds, geom.Widen(from), by, f)
	return hit, found, nil
}

// OverlapShape is [World.Overlap] for a shape that is placed as in [World.Sweep].
func (w *World) OverlapShape(dst []Hit, shape Shape, at math32.Vector3, rotation math32.Quaternion, f Filter) ([]Hit, error) {
	form, bounds, err := w.formOf(shape, at, rotation)
	if err != nil {
		return dst, fmt.Errorf("overlapping a shape: %w", err)
	}
	return w.overlap(dst, form, bounds, geom.Widen(at), f), nil
}
