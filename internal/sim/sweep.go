package sim

import (
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// What each body may pass through in a tick. Threads work that out, and the world alone then edits the space's tree.

// sweepBodies works out where each awake body is going. One in voxels that are not loaded waits.
func (w *World) sweepBodies() {
	w.fall, w.look = w.Gravity.Len()*w.Dt*w.Dt, min(furthestLook, furthestCells*w.finest)
	if slices.ContainsFunc(w.Grids(), func(c *space.Collider) bool { return c.Voxels.HasUnloaded() }) {
		s := w.workers.main()
		for _, b := range w.awake.all() {
			bounds := b.Collider.Bounds()
			b.waiting = !b.Kinematic && s.Unloaded(bounds.Grown(-min(unloadedDepth, bounds.Half().Smallest()/2)))
			if b.asleep = b.waiting; b.asleep {
				s.lulled = append(s.lulled, b)
			}
		}
		w.lull()
	}
	w.workers.run((*Scratch).sweepBodies, len(w.awake.all()), 4*bodyPortion)
	w.kinematic = emptied(w.kinematic)
	for _, s := range w.workers.scratch {
		for _, b := range s.outgrew {
			b.renew()
		}
		w.kinematic = append(w.kinematic, s.kinematic...)
		s.outgrew, s.kinematic = emptied(s.outgrew), emptied(s.kinematic)
	}
}

func (s *Scratch) sweepBodies(from, to int) {
	w := s.World
	list := w.awake.all()
	for i, b := range list[from:to] {
		if w.prefetchBodies(list, from+i); b.Kinematic {
			b.aim(w.Dt)
			s.kinematic = append(s.kinematic, b)
		}
		if !b.sweep() {
			s.outgrew = append(s.outgrew, b)
		}
	}
}

// coverBodies tells the space of the bodies that have moved beyond their sweeps.
func (w *World) coverBodies() {
	for _, s := range w.workers.scratch {
		for _, b := range s.outgrew {
			b.cover()
		}
		s.outgrew = emptied(s.outgrew)
	}
}

// sweep works out what the body may pass through in this tick. Different bodies may be swept at once, and those that do not fit are then renewed.
func (b *Body) sweep() (fits bool) {
	w := b.world
	b.stride, b.swing, b.heft = b.freeVelocity().Scale(w.Dt), b.lever*min(b.freeSpin().Len()*w.Dt, 1), b.Mass
	stride := b.stride
	b.lift, b.swirl = geom.Vec{}, geom.Vec{}
	if !b.Kinematic {
		stride = stride.Step(w.Gravity, w.Dt*w.Dt)
	}
	return b.claim(stride, b.swing) && !b.aloof
}

// rest is sweep, and renew, for a body that does not move.
func (b *Body) rest() {
	if b.stride, b.swing = (geom.Vec{}), 0; !b.claim(geom.Vec{}, 0) {
		b.renew()
	}
}

func (b *Body) claim(stride geom.Vec, swing float64) (fits bool) {
	travel, fits := stride.Len()+2*swing, true
	for i, c := range b.colliders {
		if fits = c.Sweep(stride, b.margin+swing, travel) && fits; i == 0 {
			b.swept.Min, b.swept.Max = c.Swept().Min, c.Swept().Max
		} else {
			b.swept = b.swept.Union(*c.Swept())
		}
	}
	return fits
}

// renew gives new leaves to the colliders that need them, and has its neighbours found anew if need be.
func (b *Body) renew() {
	if b.aloof && !b.waiting {
		b.world.unpaired.add(b)
	}
	for _, c := range b.colliders {
		if b.world.Space.Renew(&c.Collider, b.stride) {
			b.world.unpaired.add(b)
		}
	}
}

// cover is for a body that has been placed beyond its sweep.
func (b *Body) cover() {
	for _, c := range b.colliders {
		c.Cover()
	}
	b.renew()
}
