// Package sim is the simulation without g3n: colliders, rigid bodies, joints
// and the tick that moves them. Characters take part as actors.
package sim

import (
	"fmt"
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/idmap"
	"github.com/surefoot-go/surefoot/internal/space"
)

// World is one simulation.
type World struct {
	Gravity geom.Vec // m/s²
	Dt      float64  // s
	Native  *bindings.World
	*space.Space
	// Events are those of the last tick, by actor and then in the order that they happened. Those of sensors come last.
	Events []Event
	clock

	roster                            idmap.Map[entry]
	bodies                            idmap.Map[bodyEntry]
	awake, undrawn, unsaved, unpaired bodySet
	motors                            idmap.Map[Motor] // by joint
	sensors                           sensors
	grids                             []grid
	crowd                             crowd
	// changes are where colliders came, went or jumped since the last tick.
	changes []geom.Box
	loading bool
	heaped  bool      // some body has had more neighbours than may be in one spot
	edited  bool      // some grid has changed since the last Refit
	finest  float64   // the smallest cell of any grid, m
	keepers []*keeper // by name
	replay  replay

	// The rest lasts for a tick.
	fall        float64 // how far gravity moves a body in one, m
	look        float64 // how far ahead a body gets contacts with the scenery, m
	wave        []*Body // that the threads are working on
	kinematic   []*Body // those that are awake
	waiting     []*Actor
	groups      []int // the end of each in waiting
	islands     islands
	visit       func([]*Actor)
	shared      []*Body
	visitBodies func([]*Body)
	workers     workers
}

// clock is the part of a snapshot that belongs to no member.
type clock struct {
	Tick   uint64
	lastID uint32
}

// NewWorld returns an empty world that steps on up to the given number of threads.
func NewWorld(gravity geom.Vec, dt float64, threads int) (*World, error) {
	w := &World{Gravity: gravity, Dt: dt, Native: bindings.NewWorld(), Space: space.New(), finest: math.Inf(1)}
	w.awake.bit, w.undrawn.bit, w.unsaved.bit, w.unpaired.bit = awake, undrawn, unsaved, unpaired
	tuning := bindings.Tuning{Dt: dt, Slop: slop, Recovery: recovery, PushSpeed: pushSpeed, PushIterations: pushIterations}
	scratch := make([]*Scratch, threads)
	for i := range scratch {
		s := w.NewScratch()
		var err error
		if s.solver, err = w.Native.NewSolver(tuning); err != nil {
			w.Native.Close()
			return nil, err
		}
		s.bare, s.finder.Native, scratch[i] = w.Space.Query(), w.Native, s
	}
	w.workers.start(scratch)
	return w, nil
}

// Close frees the native memory and ends the threads.
func (w *World) Close() {
	w.workers.stop()
	w.Native.Close()
	for _, g := range w.grids {
		g.Voxels.World = nil
	}
}

// Step runs one tick. If the world is past a limit, it moves nothing and says which.
func (w *World) Step() error {
	w.Events = w.Events[:0]
	w.Refresh()
	w.noteEdits()
	w.wakeDisturbed()
	if err := w.checkSizes(); err != nil {
		return err
	}
	w.sweepBodies()
	if err := w.checkHeaps(); err != nil {
		return err
	}
	w.crowd.meet(w)
	w.placeWorn()

	w.planActors()
	w.eachBodyRow(func(_ *Row, b *Body) { b.rouse() })
	w.collide()
	w.eachBodyRow(func(r *Row, b *Body) { b.heft = max(b.heft, r.LeastMass) })
	w.floatBodies()
	w.islands.build(w.awake.all(), w.waiting)
	w.workers.run((*Scratch).solveIslands, len(w.islands.ends), islandPortion)
	w.workers.run((*Scratch).advanceKinematic, len(w.kinematic), 4*bodyPortion) // after the solve, which reads where they were
	w.coverBodies()
	w.finishActors()
	w.sense()
	w.lull()
	w.Tick++
	return w.endTick()
}

// endTick takes what the threads have left for it.
func (w *World) endTick() (err error) {
	for _, s := range w.workers.scratch {
		for _, region := range s.unsettled {
			w.Disturb(region)
		}
		if s.unsettled = s.unsettled[:0]; s.err != nil {
			err, s.err = fmt.Errorf("solving: %w", s.err), nil
		}
	}
	return err
}
