package controllers_test

import (
	"math"
	"testing"

	"github.com/surefoot-go/surefoot/plugin"
)

// neverPops returns a check that a tick moves the character no further than limit.
func (h hero) neverPops(limit float64) func() {
	last := h.at()
	return func() {
		h.rig.Helper()
		h.rig.within("a tick's move", h.at().Sub(last).Len(), 0, limit)
		last = h.at()
	}
}

func TestARammedCrateCrushesItWhereItIs(t *testing.T) {
	for _, mass := range []float64{20, 2000} {
		both(t, func(r *rig) {
			r.floor()
			r.block(vec{0.3, 0, -1}, vec{0.4, 3, 1})
			r.block(vec{-9, 0, 0.6}, vec{1, 3, 1})
			r.block(vec{-9, 0, -1}, vec{1, 3, -0.6})
			r.crate(mass, vec{-1.5, 0, -0.55}, vec{-1.2, 2, 0.55})
			ram, h := r.solid(plugin.Kinematic, vec{-3, 0.02, -0.55}, vec{-1.5, 2, 0.55}), r.hero(vec{})
			r.listen()
			r.ok(ram.SetVelocity(v32(east)))
			r.run(1.4, h.neverPops(4*r.dt+1e-6), func() { r.within("x", h.at()[0], -0.3, 1e-3) })
			r.once(plugin.OnCrush)
		})
	}
}

func TestASqueezeFiresNoOne(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{0.5, 0, -9}, vec{0.7, 5, 9})
		r.crate(2000, vec{-1.9, 0, -2}, vec{-1.5, 2, 2})
		ram, h := r.solid(plugin.Kinematic, vec{-3, 0.02, -4}, vec{-2, 3, 4}), r.hero(vec{0, 0, 0.3})
		r.ok(ram.SetVelocity(v32(east)))
		r.run(1.95, func() { r.within("speed", h.speed().Len(), 0, 6) })
	})
}

func TestABlockOnItsHeadUndergroundLeavesItThere(t *testing.T) {
	both(t, func(r *rig) {
		_, fill := r.voxels(1)
		fill(stone, 0, [3]int{-9, 0, -9}, [3]int{9, 9, 9})
		fill(air, 0, [3]int{0, 0, 0}, [3]int{0, 1, 0})
		h := r.hero(vec{0.5, 0, 0.5})
		r.run(0.1)
		r.listen()
		fill(stone, 0, [3]int{0, 1, 0}, [3]int{0, 1, 0})
		h.walk(east)
		r.staysStill(1, h, 1e-9)
		r.once(plugin.OnCrush)
		fill(air, 0, [3]int{0, 0, 0}, [3]int{3, 1, 0})
		r.run(1.5)
		r.near("x once it is dug out", h.at()[0], 3.7, 1e-3)
	})
}

func TestGrowingInAClosetKeepsItIn(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		for _, side := range []float64{-0.6, 0.5} {
			r.block(vec{side, 0, -0.6}, vec{side + 0.1, 3, 0.6})
			r.block(vec{-0.6, 0, side}, vec{0.6, 3, side + 0.1})
		}
		h := r.hero(vec{})
		r.run(0.1)
		s := h.Settings()
		s.Width = 1.3
		r.ok(h.SetSettings(s))
		h.walk(east)
		r.staysStill(1, h, 1e-6)
	})
}

func TestItDoesNotStandUpInASlotThatIsTooNarrow(t *testing.T) {
	r := newRig(t, "capsule")
	r.floor()
	r.block(vec{1, 0, 0.2}, vec{9, 3, 2})
	r.block(vec{1, 0, -2}, vec{9, 3, -0.2})
	h := r.hero(vec{}, func(s *settings) { s.CrouchHeight = 0.6 }) // which makes its body 0.2 m wide
	h.Crouch(true)
	h.walk(east)
	r.run(1.5)
	h.Crouch(false)
	r.run(0.5, h.staysGrounded)
	r.within("x", h.at()[0], 4, 5)
	r.near("height", h.Height(), 0.6, 0)
}

func TestATeleportIntoACrawlwayCrouches(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{7, 1.3, -3}, vec{13, 4, 3})
		h := r.hero(vec{})
		r.ok(h.Teleport(v32(vec{10, 0, 0})))
		r.run(0.5)
		r.near("distance from its target", h.at().Sub(vec{10, 0, 0}).Len(), 0, 1e-9)
		r.near("height", h.Height(), 1.2, 0)
	})
}

func TestATeleportIntoRockFindsTheNearestFreePlace(t *testing.T) {
	both(t, func(r *rig) {
		_, fill := r.voxels(1)
		fill(stone, 0, [3]int{-4, 0, -20}, [3]int{20, 30, 20})
		h := r.hero(vec{0.5, 0, 0.5})
		r.run(r.dt)
		r.near("distance from the rock's face", h.at().Sub(vec{-4.3, 0, 0.5}).Len(), 0, 0.01)
	})
}

func TestACrowdOnOneSpotSpreadsAtThePushOutSpeed(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		var crowd []hero
		var checks []func()
		for range 12 {
			crowd = append(crowd, r.hero(vec{}))
			checks = append(checks, crowd[len(crowd)-1].neverPops(3*r.dt+1e-6))
		}
		r.run(3, checks...)
		for i, a := range crowd {
			for _, b := range crowd[:i] {
				r.within("the gap", gapBetween(a, b), -0.002, math.Inf(1))
			}
		}
	})
}
