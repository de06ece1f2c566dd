package sim

import "github.com/surefoot-go/surefoot/bindings"

// standIns are upright bodies that actors without one of their own borrow for
// a tick. A body in Bullet takes more memory than all the rest of a box.
type standIns struct {
	shape  bindings.Shape
	byMass map[float64]*standInPool
}

type standInPool struct {
	bodies []bindings.Body
	lent   int
}

// Borrow returns a body of the given mass for this tick's batch. Only actors that are not alone may call it.
func (w *World) Borrow(mass float64) bindings.Body {
	s := &w.crowd.standIns
	if s.byMass == nil {
		s.byMass = make(map[float64]*standInPool)
		s.shape, _ = w.Native.NewShape(bindings.ShapeSettings{Type: bindings.Sphere, Half: bindings.Vec{X: 1}})
	}
	pool := s.byMass[mass]
	if pool == nil {
		pool = new(standInPool)
		s.byMass[mass] = pool
	}
	if pool.lent == len(pool.bodies) {
		// If this fails, the step reports the stale handle.
		body, _ := w.Native.NewBody(bindings.BodySettings{Type: bindings.Upright, Shape: s.shape, Mass: mass})
		pool.bodies = append(pool.bodies, body)
	}
	pool.lent++
	return pool.bodies[pool.lent-1]
}

// collect takes all back, and frees the idle ones once masses have kept changing.
func (s *standIns) collect(native *bindings.World) {
	const mostMasses = 64
	for mass, pool := range s.byMass {
		if pool.lent == 0 && len(s.byMass) > mostMasses {
			for _, body := range pool.bodies {
				_ = native.FreeBody(body) // nothing else holds it
			}
			delete(s.byMass, mass)
		}
		pool.lent = 0
	}
}
