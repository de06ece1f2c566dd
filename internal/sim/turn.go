package sim

import (
	"cmp"
	"slices"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/prefetch"
)

// The actors' turns in a tick. A group that no body is near has its whole tick at once, while
// it is in the cache. The others plan and meet, wait for the bodies' solve, and then finish.

func (w *World) planActors() {
	c := &w.crowd
	w.workers.run((*Scratch).planActors, len(c.grouped)+len(c.actors), actorPortion)
	w.waiting, w.groups = emptied(w.waiting), w.groups[:0]
	for _, s := range w.workers.scratch {
		for _, end := range s.groups {
			w.groups = append(w.groups, len(w.waiting)+end)
		}
		w.waiting = append(w.waiting, s.waiting...)
		s.waiting, s.groups = emptied(s.waiting), s.groups[:0]
	}
	w.collectEvents()
}

// planActors takes a run of the grouped actors, which cost more and so come first, and then of all for the lone.
func (s *Scratch) planActors(from, to int) {
	c := &s.World.crowd
	grouped := len(c.grouped)
	for i := from; i < min(to, grouped); i++ {
		if i+3 < grouped {
			prefetch.Range(c.grouped[i+3], tickSpan)
		}
		if !c.grouped[i].follows { // no group is split
			end := i + 1
			for end < grouped && c.grouped[end].follows {
				end++
			}
			s.planGroup(c.grouped[i:end])
		}
	}
	if to > grouped {
		s.lone = c.appendLone(s.lone[:0], max(from-grouped, 0), to-grouped)
		s.planLone(s.lone)
	}
}

func (s *Scratch) planGroup(group []*Actor) {
	nearBodies := false
	for _, a := range group {
		a.NearBodies = s.nearBodies(a)
		nearBodies = nearBodies || a.NearBodies
	}
	coupled, rows, parts := nearBodies, len(s.rows), len(s.parts)
	s.pending, s.onBodies = s.pending[:0], false
	for _, a := range group {
		if !a.Mover.Plan(s) {
			s.pending = append(s.pending, a)
		}
		coupled = coupled || a.Pushes
	}
	for _, a := range group {
		a.Coupled = coupled
	}
	for _, a := range s.pending {
		a.Mover.Meet(s)
	}
	if nearBodies || s.onBodies {
		s.wait(s.pending...)
		s.checkRooms(group)
		return
	}
	s.islands.build(nil, s.pending)
	s.solve(&s.islands, 0, len(s.islands.ends))
	s.finishGroup(s.pending)
	s.checkRooms(group)
	s.rows, s.parts = s.rows[:rows], s.parts[:parts]
}

func (s *Scratch) nearBodies(a *Actor) bool {
	return s.World.HasMoving() && len(s.MovingNear(&a.lookout, &a.Reach, a.Layers)) > 0
}

// wait leaves a group for after the bodies' solve.
func (s *Scratch) wait(group ...*Actor) {
	s.waiting = append(s.waiting, group...)
	s.groups = append(s.groups, len(s.waiting))
}

// planLone steps actors that no other is near, with one call to Bullet for all.
func (s *Scratch) planLone(actors []*Actor) {
	large, rows, parts, waiting := s.World.Crowd() > FitsCache, len(s.rows), len(s.parts), len(s.waiting)
	meshes, moving := s.World.HasMeshes(), s.World.HasMoving()
	var terrain *blocks.Store
	if len(s.World.grids) > 0 && !s.World.grids[0].Voxels.Empty() {
		terrain = s.World.grids[0].Voxels
	}
	s.pending = s.pending[:0]
	s.batch.Reset()
	for i, a := range actors {
		if i+4 < len(actors) && large { // each stage reads what the one before has loaded
			prefetch.Range(actors[i+4], tickSpan)
			if next := actors[i+2]; next.WillGather && terrain != nil {
				terrain.Prefetch(&next.Reach)
			}
		}
		if i+2 < len(actors) && meshes {
			actors[i+2].nearby.Prefetch()
		}
		if a.NearBodies = moving && s.nearBodies(a); a.Mover.Plan(s) {
			s.checkRoom(a)
			continue
		}
		a.Coupled, s.onBodies = a.NearBodies || a.Pushes, false
		if a.Mover.Meet(s); a.NearBodies || s.onBodies {
			s.wait(a)
			continue
		}
		if s.pending = append(s.pending, a); a.Joined() {
			s.addAlone(a)
		}
	}
	solved, rest := s.runBatch(), s.batch
	for _, a := range s.pending {
		if a.Joined() && solved {
			a.read(&rest.Motions[0], rest.Rows[:len(a.part.rows)])
			rest.Motions, rest.Rows = rest.Motions[1:], rest.Rows[len(a.part.rows):]
		}
		a.Mover.Finish(s)
		s.release(a)
	}
	if len(s.waiting) == waiting {
		s.rows, s.parts = s.rows[:rows], s.parts[:parts]
	}
}

// addAlone is addIsland for one actor.
func (s *Scratch) addAlone(a *Actor) {
	if len(a.part.rows) > 0 {
		a.part.slot = 0
		s.batch.Islands = append(s.batch.Islands, bindings.Island{First: int32(len(s.batch.Motions)), Motions: 1, Rows: int32(len(a.part.rows)), Iterations: smallIterations, Residual: leastResidual})
		s.addRows(a, false)
	}
	s.addActor(a)
}

// finishGroups finishes a run of the groups that have waited.
func (s *Scratch) finishGroups(from, to int) {
	w, first := s.World, 0
	if from > 0 {
		first = w.groups[from-1]
	}
	for _, end := range w.groups[from:to] {
		s.finishGroup(w.waiting[first:end])
		first = end
	}
}

// finishGroup lets the ground carry all the actors before any walks, so that riders do not block each other.
func (s *Scratch) finishGroup(group []*Actor) {
	for _, a := range group {
		if !a.Alone() {
			a.Mover.Carry(s)
		}
	}
	for _, a := range group {
		a.Mover.Finish(s)
	}
	for _, a := range group { // a later one may have pushed it
		s.release(a)
	}
}

// release ends an actor's tick.
func (s *Scratch) release(a *Actor) {
	a.part = nil
	s.checkRoom(a)
}

func (s *Scratch) checkRoom(a *Actor) {
	s.outgrown = s.outgrown || !s.World.crowd.rooms.boxes[a.index].Holds(&a.Reach)
}

func (s *Scratch) checkRooms(actors []*Actor) {
	for _, a := range actors {
		s.checkRoom(a)
	}
}

func (w *World) finishActors() {
	w.workers.run((*Scratch).finishGroups, len(w.groups), groupPortion)
	w.collectEvents()
	slices.SortStableFunc(w.Events, func(a, b Event) int { return cmp.Compare(a.Actor.ID, b.Actor.ID) })
	for _, s := range w.workers.scratch {
		w.crowd.Stale, s.outgrown, s.rows, s.parts = w.crowd.Stale || s.outgrown, false, s.rows[:0], s.parts[:0]
	}
}

func (w *World) collectEvents() {
	for _, s := range w.workers.scratch {
		w.Events, s.events = append(w.Events, s.events...), s.events[:0]
	}
}
