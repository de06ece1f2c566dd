package bindings

/*
#cgo noescape sf_solve
#cgo nocallback sf_solve
#include "bullet.h"
*/
import "C"

import (
	"fmt"
	"unsafe"
)

// Tuning says how a solver steps.
type Tuning struct {
	// Dt is the step, from 1e-6 to 10 s.
	Dt float64
	// Slop is the overlap that is left alone, in metres.
	Slop float64
	// Recovery is the share of an overlap that a step undoes, at no more than PushSpeed m/s.
	Recovery, PushSpeed float64
	// PushIterations is the most that overlaps get.
	PushIterations int32
}

// Solver is Bullet's sequential impulse solver, with its working memory. The solvers of
// one world may run at once, each on its own goroutine and its own bodies.
type Solver struct {
	world  *World
	native *C.sf_solver
	tuning Tuning
}

// NewSolver makes a solver, which lasts until the world is closed.
func (w *World) NewSolver(t Tuning) (*Solver, error) {
	switch {
	case !w.open():
		return nil, ErrClosed
	case !(t.Dt >= 1e-6 && t.Dt <= 10):
		return nil, fmt.Errorf("the step is %v s: it must be from 1e-6 to 10", t.Dt)
	case !(min(t.Slop, t.Recovery, t.PushSpeed) >= 0 && t.Slop+t.Recovery+t.PushSpeed <= largest && uint32(t.PushIterations) <= mostIterations):
		return nil, fmt.Errorf("the tuning has a number that is not finite or is out of range: %+v", t)
	}
	return &Solver{w, C.sf_solver_new(w.native), t}, nil
}

const mostIterations = 10000

// Solve applies a batch's impulses, and solves its islands.
func (s *Solver) Solve(b *Batch) error {
	if s == nil || !s.world.open() {
		return ErrClosed
	}
	if b == nil {
		return nil
	}
	if err := s.world.check(b); err != nil {
		return err
	}
	C.sf_solve(s.world.native, s.native, (*C.sf_tuning)(unsafe.Pointer(new(s.tuning))), nativeSlice[C.sf_motion](b.Motions), C.int(len(b.Motions)),
		nativeSlice[C.sf_manifold](b.Manifolds), nativeSlice[C.sf_row](b.Rows), nativeSlice[C.sf_island](b.Islands), C.int(len(b.Islands)))
	return nil
}

func (w *World) check(b *Batch) error {
	for i := range b.Motions {
		switch m := &b.Motions[i]; {
		case m.Body != Body{} && w.bodies.get(m.Body.handle) == nil:
			return fmt.Errorf("motion %d: %w", i, ErrStale)
		case !m.valid():
			return outOfRange("motion", i, *m)
		}
	}
	var manifold, row int
	for i, island := range b.Islands {
		if min(island.First, island.Motions, island.Manifolds, island.Rows) < 0 || uint32(island.Iterations) > mostIterations || !(island.Residual >= 0) ||
			int(island.First)+int(island.Motions) > len(b.Motions) || manifold+int(island.Manifolds) > len(b.Manifolds) || row+int(island.Rows) > len(b.Rows) {
			return outOfRange("island", i, island)
		}
		for end := manifold + int(island.Manifolds); manifold < end; manifold++ {
			if m := &b.Manifolds[manifold]; !island.holds(m.A, m.B) || !m.valid() {
				return outOfRange("manifold", manifold, *m)
			}
		}
		for end := row + int(island.Rows); row < end; row++ {
			if r := &b.Rows[row]; !island.holds(r.A, r.B) || !r.valid() {
				return outOfRange("row", row, *r)
			}
		}
	}
	return nil
}

func outOfRange(what string, index int, value any) error {
	return fmt.Errorf("%s %d has a number that is not finite or is out of range: %+v", what, index, value)
}

func (i *Island) holds(a, b int32) bool { return a >= 0 && b >= -1 && a != b && max(a, b) < i.Motions }

// These compare sums of squares, which is quick, and fails for what is not finite.

func (m *Motion) valid() bool {
	return (m.Body != Body{} || m.Mass >= lightest && m.Mass <= heaviest) && m.Velocity.squared()+m.Spin.squared() <= furthest*furthest &&
		m.Impulse.squared()+m.InverseInertia.Diagonal.squared()+m.InverseInertia.Products.squared() <= hardest*hardest
}

const widest = 10 * furthest

func (m *Manifold) valid() bool {
	if m.Count < 1 || int(m.Count) > len(m.Points) {
		return false
	}
	lengths, impulses := m.Offset.squared()+m.Center.squared()+m.Belt.squared()+m.Swirl*m.Swirl+m.Friction*m.Friction, m.Rub.squared()+m.Twist*m.Twist
	for i := range m.Points[:m.Count] {
		p := &m.Points[i]
		lengths, impulses = lengths+(p.Arm.squared()+p.Speed*p.Speed+p.Gap*p.Gap), impulses+p.Impulse*p.Impulse
	}
	return lengths <= widest*widest && impulses <= hardest*hardest && m.Friction >= 0 && m.Most >= 0 && isOne(m.Normal.squared())
}

func (r *Row) valid() bool {
	return r.Linear.squared()+r.AngularA.squared()+r.AngularB.squared()+r.Speed*r.Speed <= widest*widest && r.Impulse*r.Impulse <= hardest*hardest && r.Low <= 0 && r.High >= 0
}
