package sim

import "slices"

// Each body lists, by ID, those whose leaves in the space touch its own, so that only one with a new
// leaf walks the tree. That changes no result: those that count are picked by their swept bounds.

// pairBodies brings the lists up to date, unless it finds too many bodies in one spot.
func (w *World) pairBodies(refuse bool) error {
	s := w.workers.main()
	for _, b := range w.unpaired.all() {
		s.near, b.aloof = s.near[:0], false
		for _, c := range b.colliders {
			for _, other := range s.Around(&c.Collider) {
				switch other := colliderOf(other).Body; {
				case other == b:
				case b.waiting && other.waiting: // no limit holds for a heap of those
					b.aloof, other.aloof = true, true
				default:
					s.near = append(s.near, named{other.ID, other})
				}
			}
		}
		slices.SortFunc(s.near, byID)
		b.setNear(slices.Compact(s.near))
		if clear(s.near); refuse {
			if err := b.checkHeap(); err != nil { // at once, since a heap's lists grow with its square
				return err
			}
		}
	}
	w.unpaired.empty()
	return nil
}

// setNear replaces a body's list, and tells those that it has gained or lost.
func (b *Body) setNear(wanted []named) {
	old, fresh := b.near, wanted
	for len(old)+len(fresh) > 0 {
		switch {
		case len(fresh) == 0 || len(old) > 0 && old[0].id < fresh[0].id:
			other := old[0].body
			i, _ := findID(other.near, b.ID)
			other.near, old = slices.Delete(other.near, i, i+1), old[1:]
		case len(old) == 0 || fresh[0].id < old[0].id:
			other := fresh[0].body
			i, _ := findID(other.near, b.ID)
			other.near, fresh = slices.Insert(other.near, i, named{b.ID, b}), fresh[1:]
			b.world.heaped = b.world.heaped || len(other.near) > MostInOneSpot
		default:
			old, fresh = old[1:], fresh[1:]
		}
	}
	b.near, b.world.heaped = append(emptied(b.near), wanted...), b.world.heaped || len(wanted) > MostInOneSpot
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
