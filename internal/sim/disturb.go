package sim

import (
	"cmp"
	"errors"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// mostChanges is how many regions wait for the next tick, and how many edits of a grid are told apart.
const mostChanges = 512

// grid is a collider of voxels, and how far the world has read its edits.
type grid struct {
	*Collider
	revision uint64
	fitted   uint64 // the revision that the bounds of a mounted one are of
	// edits have been read, but have not disturbed anything yet. With lost, they were too many to tell.
	edits []geom.Box
	lost  bool
}

func everywhere() geom.Box { return geom.Around(geom.Vec{}, geom.Splat(1e30)) }

func (w *World) addGrid(c *Collider) error {
	if other, ok := c.Voxels.World.(*World); ok && other != w {
		return errors.New("the grid is in another world, whose restores would undo this one's edits: attach a Clone of it")
	}
	if !c.Mounted() {
		w.Space.Add(&c.Collider, false)
		w.disturb(everywhere())
	} else if err := c.fit(); err != nil {
		return err
	} else if err := c.enterSolid(w); err != nil {
		return err
	}
	w.finest = min(w.finest, c.Voxels.Size)
	at, _ := slices.BinarySearchFunc(w.grids, c.ID, func(g grid, id uint32) int { return cmp.Compare(g.ID, id) })
	c.Voxels.World, w.grids = w, slices.Insert(w.grids, at, grid{Collider: c, revision: c.Voxels.Revision, fitted: c.Voxels.Revision})
	return nil
}

func (w *World) removeGrid(c *Collider) {
	w.edited, w.grids = true, slices.DeleteFunc(w.grids, func(g grid) bool { return g.Collider == c })
	if !slices.ContainsFunc(w.grids, func(g grid) bool { return g.Voxels == c.Voxels }) {
		c.Voxels.World = nil
	}
}

// readEdits catches up with the grid's journal. How often it is called changes no result.
func (g *grid) readEdits() {
	if g.revision == g.Voxels.Revision {
		return
	}
	var complete bool
	g.edits, complete = g.Voxels.AppendEdits(g.edits, g.revision)
	if g.revision = g.Voxels.Revision; g.lost || !complete || len(g.edits) > mostChanges {
		g.edits, g.lost = g.edits[:0], true
	}
}

// disturb notes a region where something has come, gone or jumped, for the next tick.
func (w *World) disturb(region geom.Box) {
	if w.changes = append(w.changes, region); len(w.changes) >= mostChanges && !w.loading {
		w.wakeDisturbed()
	}
}

// noteEdits disturbs where the grids have changed.
func (w *World) noteEdits() {
	for i := range w.grids {
		g := &w.grids[i]
		if g.readEdits(); g.lost {
			w.changes = append(w.changes, everywhere())
		}
		for _, edit := range g.edits {
			w.changes = append(w.changes, g.inWorld(edit))
		}
		g.edits, g.lost = g.edits[:0], false
	}
}

// wakeDisturbed wakes what is in the changed regions, and makes it look at its surroundings anew.
func (w *World) wakeDisturbed() {
	s := w.workers.main()
	for _, region := range w.changes {
		w.wakeBodies(region, true)
		w.Refresh()
		s.ids = w.crowd.appendIn(s.ids[:0], new(region.Grown(space.WidestCell+contactMargin))) // an actor may remember that far
		for _, i := range s.ids {
			a := w.crowd.actors[i]
			a.Asleep, a.Disturbed = false, true
		}
	}
	w.changes = w.changes[:0]
}

// wakeBodies wakes the dynamic bodies in a region. Only their bounds count, since what the last tick swept is no part of the state.
func (w *World) wakeBodies(region geom.Box, changed bool) {
	region = region.Grown(contactMargin)
	for _, c := range w.workers.main().Moving(&region, Layers{}) {
		if b := colliderOf(c).Body; !b.Kinematic && (changed || b.asleep) && c.Bounds().Touches(&region) {
			if changed {
				b.contacts.expire()
			}
			b.Wake()
		}
	}
}

// Disturb wakes the sleeping bodies in a region, as when an actor that bears them has left it.
func (w *World) Disturb(region geom.Box) { w.wakeBodies(region, false) }

// Disturb is World.Disturb within a tick. The bodies wake at its end.
func (s *Scratch) Disturb(region geom.Box) { s.unsettled = append(s.unsettled, region) }
