package sim

import (
	"cmp"
	"slices"

	"github.com/surefoot-go/surefoot/internal/prefetch"
)

// The actors' turns in a tick, before and after Bullet's step.

// planActors plans all actors, and hands their rows to the batch.
func (w *World) planActors() {
	c, s := &w.crowd, w.workers.main()
	c.standIns.collect(w.Native)
	s.Motions, s.Contacts, s.events, s.pending = s.Motions[:0], s.Contacts[:0], s.events[:0], s.pending[:0]
	for _, rest := range [...][]*Actor{c.free, c.bound} {
		for len(rest) > 0 {
			count := 1
			for count < len(rest) && rest[count].follows {
				count++
			}
			s.plan(rest[:count])
			rest = rest[count:]
		}
	}
	s.lone = c.appendLone(s.lone[:0], 0, len(c.actors))
	for i := range s.lone {
		s.plan(s.lone[i : i+1])
	}
	w.writeRows()
}

func (s *Scratch) plan(group []*Actor) {
	first, coupled := len(s.pending), false
	for _, a := range group {
		if a.part.joined, a.part.rows = false, a.part.rows[:0]; a.Mover.Plan(s) {
			s.checkRoom(a)
		} else {
			s.pending = append(s.pending, a)
		}
		coupled = coupled || a.Pushes || a.NearBodies
	}
	for _, a := range group {
		a.Coupled = coupled
	}
	for _, a := range s.pending[first:] {
		a.Mover.Meet(s)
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
	w.Events = w.Events[:0]
	for _, s := range w.workers.scratch {
		w.Events = append(w.Events, s.events...)
		w.crowd.Stale, s.outgrown = w.crowd.Stale || s.outgrown, false
	}
	slices.SortStableFunc(w.Events, func(a, b Event) int { return cmp.Compare(a.Actor.ID, b.Actor.ID) })
}
