// Package sim is the simulation without g3n: colliders, rigid bodies, joints
// and the tick that moves them. Characters take part as actors.
package sim

import (
	"fmt"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// World is one simulation.
type World struct {
	Gravity geom.Vec // m/s²
	Dt      float64  // s
	Native  *bindings.World
	// Events are those of the last tick, by actor and then in the order that they happened.
	Events []Event
	clock

	roster   roster
	bodies   []*Body
	joints   []*Joint
	terrains []*Collider
	solids   fixedIndex
	zones    fixedIndex
	moving   movingIndex
	crowd    crowd
	props    props
	workers  workers
	layers   []string
	rows     []bindings.Row
	byID     map[uint32]*Collider
}

// clock is the part of a snapshot that belongs to no member.
type clock struct {
	Tick   uint64
	lastID uint32
	// changed covers the colliders that came, went or jumped since the last tick.
	changed geom.Box
	// edited says that voxels changed since the last tick.
	edited bool
}

// NewWorld returns an empty world that steps characters on up to the given number of threads.
func NewWorld(gravity geom.Vec, dt float64, threads int) *World {
	w := &World{Gravity: gravity, Dt: dt, Native: bindings.NewWorld(), byID: map[uint32]*Collider{}, layers: []string{"default"}}
	w.changed = geom.NoBox()
	w.workers.start(w, threads)
	return w
}

// Close frees the native memory and ends the threads.
func (w *World) Close() {
	w.workers.stop()
	w.Native.Close()
}

// Step runs one tick.
func (w *World) Step() error {
	w.tidy()
	w.noteEdits()
	w.aimBodies()
	w.refresh()
	w.wakeBodies()
	w.crowd.meet(w)
	w.changed, w.edited = geom.NoBox(), false

	w.planActors()
	if err := w.props.collide(w); err != nil {
		return fmt.Errorf("finding contacts: %w", err)
	}
	if err := w.solve(); err != nil {
		return fmt.Errorf("stepping Bullet: %w", err)
	}
	w.finishActors()
	w.Tick++
	return nil
}

func (w *World) noteEdits() {
	for _, t := range w.terrains {
		w.edited = w.edited || t.revision != t.Voxels.Revision
		t.revision = t.Voxels.Revision
	}
}

// disturb wakes whatever sleeps in a region, at the next tick.
func (w *World) disturb(region geom.Box) { w.changed = w.changed.Union(region.Grown(propMargin)) }

// solve hands the batch to Bullet and takes the bodies' new states from it.
func (w *World) solve() error {
	batch := w.workers.main()
	if len(batch.Motions) > 0 {
		if err := w.Native.Step(w.Dt, batch.Motions, batch.Contacts, w.props.joints, w.rows...); err != nil {
			return err
		}
	}
	w.readRows()
	for _, b := range w.bodies {
		b.advance(batch.Motions, w.Dt)
	}
	w.props.settle(w)
	w.moving.follow(w)
	return nil
}
