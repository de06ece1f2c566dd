package sim

import "slices"

// neighbours remembers the bodies whose leaves in the space touch a body's own, so that
// most ticks walk no tree. It changes no result: those that count are picked by their swept bounds.
type neighbours struct {
	bodies []*Body // by ID
	fresh  bool
}

// renewed follows a collider's getting or giving up a leaf.
func (w *World) renewed(c *Collider) {
	for _, other := range w.workers.main().Around(&c.Collider) {
		colliderOf(other).Body.near.fresh = false
	}
}

func (s *Scratch) neighboursOf(b *Body) []*Body {
	if n := &b.near; !n.fresh {
		clear(n.bodies)
		n.bodies, n.fresh = n.bodies[:0], true
		for _, c := range b.colliders {
			for _, other := range s.Around(&c.Collider) {
				if other := colliderOf(other).Body; other != b {
					n.bodies = append(n.bodies, other)
				}
			}
		}
		slices.SortFunc(n.bodies, byID)
		n.bodies = slices.Compact(n.bodies)
	}
	return b.near.bodies
}

// mayTouch reports whether two colliders of bodies can meet in this tick.
func mayTouch(a, b *Collider) bool {
	return a.Swept().Touches(b.Swept()) && a.Zone == 0 && b.Zone == 0 && a.Layers.Meets(b.Layers)
}

// mayTouch reports whether any parts of two bodies can.
func (b *Body) mayTouch(other *Body) bool {
	for _, own := range b.colliders {
		for _, c := range other.colliders {
			if mayTouch(own, c) {
				return other.Present && !b.joinedTo(c)
			}
		}
	}
	return false
}

// keeps reports whether b keeps the contacts between it and another. The smaller of two dynamic bodies does, so that a raft's list is short.
func (b *Body) keeps(other *Body) bool {
	return b.gives() && (!other.gives() || b.radius < other.radius || b.radius == other.radius && b.ID > other.ID)
}
