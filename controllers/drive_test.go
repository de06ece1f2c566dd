package controllers_test

import (
	"math"
	"testing"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func (h hero) dash(velocity vec, seconds float64) {
	h.rig.ok(h.Drive(controllers.Drive{Velocity: h.rig.way(velocity), Seconds: seconds}))
}

func (h hero) soar(velocity vec, seconds float64) {
	h.rig.ok(h.Drive(controllers.Drive{Velocity: h.rig.way(velocity), Seconds: seconds, Weightless: true}))
}

func TestADriveCoversSpeedTimesTimeAtAnyTickRate(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		for _, seconds := range []float64{0.004, 0.21, 0.5} {
			r.run(0.5)
			from := h.at()
			h.dash(vec{12, 7, 0}, seconds)
			r.run(1.5, h.staysGrounded)
			r.near("the distance", h.at().Sub(from)[0], 12*seconds, 1e-4)
			if h.Driving() {
				r.Error("it still drives")
			}
		}
	})
}

func TestADriveEndsInTheRunThatIsAskedFor(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		h.walk(east)
		h.dash(vec{15, 0, 0}, 0.2001)
		r.run(0.5, func() { r.within("the speed", h.speed()[0], 4.99, 15.01) })
		r.near("the last speed", h.speed()[0], 5, 0.01)
	})
}

func TestADriveInTheAirFallsUnlessItIsWeightless(t *testing.T) {
	both(t, func(r *rig) {
		heavy, light := r.hero(vec{0, 50, 0}), r.hero(vec{0, 50, 9})
		heavy.dash(vec{6, 0, 0}, 0.5)
		light.soar(vec{6, 0, 0}, 0.5)
		r.run(1)
		r.near("the miss of the heavy one", heavy.at().Sub(vec{3, 50 - g/2, 0}).Len(), 0, 1e-3)
		r.near("the miss of the light one", light.at().Sub(vec{3, 50 - g/8, 9}).Len(), 0, 1e-3)
	})
}

func TestOnlyADriveWithWeightCanJump(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		heavy, light := r.hero(vec{}), r.hero(vec{0, 0, 9})
		r.run(0.1)
		r.listen()
		heavy.dash(vec{6, 0, 0}, 1)
		light.soar(vec{6, 0, 0}, 1)
		heavy.Jump()
		light.Jump()
		_, high := r.span(1, heavy)
		r.near("the top of the jump", high[1], 1.2, 0.01)
		r.once(plugin.OnJump)
	})
}

func TestADriveInWaterKeepsAfloatOrDives(t *testing.T) {
	both(t, func(r *rig) {
		r.zone(plugin.Water, vec{-20, -20, -20}, vec{20, 0, 20})
		h := r.hero(vec{0, -1.3, 0})
		r.run(3)
		from := h.at()
		h.dash(vec{8, 0, 0}, 0.5)
		r.run(1)
		r.near("the miss afloat", h.at().Sub(from.Add(vec{4, 0, 0})).Len(), 0, 0.01)
		h.soar(vec{0, -6, 0}, 0.5)
		r.run(0.5)
		r.near("the dive", from[1]-h.at()[1], 3, 0.01)
	})
}

func TestADriveClimbsNoCliff(t *testing.T) {
	both(t, func(r *rig) {
		r.ground([2]float64{-5, 0}, [2]float64{2, 0}, [2]float64{12, 20})
		h := r.hero(vec{})
		h.dash(vec{20, 0, 0}, 1)
		_, high := r.span(1.5, h)
		r.within("the height", high[1], 0, 0.45)
	})
}

func TestADriveHandsABodyNoMoreThanItsMomentum(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		safe, h := r.crate(3000, vec{1, 0, -1}, vec{3, 2, 1}), r.hero(vec{})
		r.run(0.5)
		h.dash(vec{15, 0, 0}, 0.5)
		r.run(1, func() { r.within("the safe's speed", r.velocity(safe)[0], -0.01, 80*15.0/3080+0.02) })
	})
}

func TestEndingADriveLetsAKnockThrough(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{}, func(s *settings) { s.Braking = 0 })
		h.dash(vec{10, 0, 0}, 5)
		r.run(0.5)
		r.ok(h.Drive(controllers.Drive{}))
		h.kick(vec{-240, 0, 0})
		r.run(1)
		r.near("x", h.at()[0], 5-3, 1e-3)
	})
}

func TestABadDriveIsRefused(t *testing.T) {
	both(t, func(r *rig) {
		h := r.hero(vec{})
		for _, d := range []controllers.Drive{{Seconds: -1}, {Seconds: math.NaN()}, {Seconds: 1e5}, {Seconds: 1, Velocity: math32.Vector3{X: math32.NaN()}}} {
			if h.Drive(d) == nil || h.Driving() {
				r.Errorf("%v was taken", d)
			}
		}
	})
}

func TestLockOnTurnsAtTheTurnSpeedWhereverItWalks(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{}, func(s *settings) { s.TurnSpeed = 90 })
		r.run(1) // asleep
		heading := func() float64 { return math.Atan2(float64(h.Facing().X), float64(h.Facing().Z)) * 180 / math.Pi }
		h.TurnToward(math32.Vector3{X: 3, Y: 5})
		r.run(0.5)
		r.near("the heading, half way", heading(), 45, 0.01)
		h.walk(vec{0, 0, -1})
		r.run(2)
		r.near("the heading while it strafes", heading(), 90, 0.01)
		r.near("its speed", h.speed()[2], -5, 0.01)
		h.TurnToward(math32.Vector3{})
		r.run(0.5)
		r.near("the heading, let go", heading(), 135, 0.01)
	})
}

func TestTakeJumpUsesThePressUp(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		r.run(0.1)
		if h.Jump(); !h.TakeJump() || h.TakeJump() {
			r.Error("the press was not taken exactly once")
		}
		r.staysStill(0.5, h, 1e-6)
	})
}

func TestItSlidesAsGravityPullsItAlongTheSlope(t *testing.T) {
	for _, share := range []float64{0, 0.5, 1} {
		both(t, func(r *rig) {
			_, fill := r.voxels(1)
			slippery := &voxel.Surface{Slide: share}
			for i := range 12 {
				fill(voxel.Block{Shape: voxel.Slope(), Surface: slippery}, voxel.PlusZ, [3]int{-2, i, i}, [3]int{2, i, i})
			}
			h := r.hero(vec{0, 10.5, 10})
			r.run(0.5)
			before := h.speed()[2]
			r.run(1, h.staysGrounded)
			r.near("the level acceleration on 45°", before-h.speed()[2], share*g/2, 0.01)
		})
	}
}
