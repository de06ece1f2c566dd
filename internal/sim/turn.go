package sim

import (
	"cmp"
	"slices"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/prefetch"
)

// The actors' turns in a tick, before and after Bullet's step.

// planActors plans the free actors on all threads, then those near bodies in order.
func (w *World) planActors() {
	w.crowd.standIns.collect(w.Native)
	w.workers.run(planFree, len(w.crowd.actors))
	batch := w.workers.main()
	for _, s := range w.workers.scratch[1:] {
		batch.absorb(s)
	}
	for _, a := range w.crowd.bound {
		a.Slot = -1
		a.Mover.Plan(batch)
	}
}

// planFree takes portions of the free actors until none is left: the groups first, which cost more.
func (s *Scratch) planFree() {
	s.Motions, s.Contacts, s.events, s.pending = s.Motions[:0], s.Contacts[:0], s.events[:0], s.pending[:0]
	c := &s.World.crowd
	// No group is split.
	groupAt := func(i int) int {
		for i < len(c.free) && c.free[i].follows {
			i++
		}
		return min(i, len(c.free))
	}
	groups := (len(c.free) + portion - 1) / portion * portion
	for from := range s.World.workers.portions(groups + len(c.actors)) {
		if from < groups {
			s.plan(c.free[groupAt(from):groupAt(from+portion)])
			continue
		}
		s.lone = c.appendLone(s.lone[:0], from-groups, min(from-groups+portion, len(c.actors)))
		s.plan(s.lone)
	}
}

func (s *Scratch) plan(actors []*Actor) {
	motions, pending := len(s.Motions), len(s.pending)
	large := len(s.World.crowd.actors) > FitsCache
	var terrain *blocks.Store
	if len(s.World.terrains) > 0 {
		terrain = s.World.terrains[0].Voxels
	}
	for i, a := range actors {
		if i+4 < len(actors) && (large || a.nearby.used != 0) { // each stage reads what the one before has loaded
			prefetch.Range(actors[i+4], tickSpan)
			actors[i+3].nearby.prefetchList()
			actors[i+2].nearby.prefetchIndices()
			actors[i+1].nearby.prefetchVertices()
			if next := actors[i+2]; next.WillGather && terrain != nil {
				terrain.Prefetch(&next.Reach)
			}
		}
		if a.Slot = -1; !a.Mover.Plan(s) {
			s.pending = append(s.pending, a)
		} else {
			s.checkRoom(a)
		}
	}
	if len(s.Motions) == motions { // none needs Bullet's step
		s.finish(s.pending[pending:])
		s.pending = s.pending[:pending]
	}
}

// absorb appends another thread's batch. The order changes no result, since a
// free actor's contacts are all with the fixed world.
func (s *Scratch) absorb(other *Scratch) {
	offset := int32(len(s.Motions))
	s.Motions = append(s.Motions, other.Motions...)
	for _, contact := range other.Contacts {
		contact.A += offset
		s.Contacts = append(s.Contacts, contact)
	}
	for _, a := range other.pending {
		if a.Slot >= 0 {
			a.Slot += offset
		}
	}
}

// finish lets the ground carry all the actors before any walks, so that riders do not block each other.
func (s *Scratch) finish(actors []*Actor) {
	grouped := 0 // those that are alone come last
	for ; grouped < len(actors) && !actors[grouped].Alone(); grouped++ {
		actors[grouped].Mover.Carry(s)
	}
	for i, a := range actors {
		if i+2 < len(actors) {
			prefetch.Range(actors[i+2], tickSpan)
		}
		if a.Mover.Finish(s); i >= grouped {
			s.checkRoom(a)
		}
	}
	for _, a := range actors[:grouped] { // a later one may have pushed it
		s.checkRoom(a)
	}
}

func (s *Scratch) checkRoom(a *Actor) {
	s.outgrown = s.outgrown || !s.World.crowd.rooms.boxes[a.index].Holds(&a.Reach)
}

func (w *World) finishActors() {
	pending := 0
	for _, s := range w.workers.scratch {
		pending += len(s.pending)
	}
	w.workers.run(finishFree, pending)
	w.workers.main().finish(w.crowd.bound)
	w.Events = w.Events[:0]
	for _, s := range w.workers.scratch {
		w.Events = append(w.Events, s.events...)
		w.crowd.Stale, s.outgrown = w.crowd.Stale || s.outgrown, false
	}
	slices.SortStableFunc(w.Events, func(a, b Event) int { return cmp.Compare(a.Actor.ID, b.Actor.ID) })
}
