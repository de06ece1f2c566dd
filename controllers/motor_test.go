package controllers_test

import (
	"math"
	"testing"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

func TestSpeedFollowsTheDragCurve(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{}, func(s *settings) { s.Acceleration = 12 })
		h.walk(east)
		r.run(2, func() {
			r.near("speed", h.speed()[0], 5*math.Tanh(12*float64(r.world.Tick())*r.dt/5), 1e-3)
		})
	})
}

func TestInputScalesTopSpeed(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		for _, c := range []struct {
			move           vec
			sprint, crouch bool
			want           float64
		}{{vec{3, 0, 4}, false, false, 5}, {vec{0, 0, -0.1}, false, false, 0.5}, {vec{1, 9, 0}, false, false, 5}, {east, true, false, 8}, {west, true, true, 2.5}} {
			h.walk(c.move)
			h.Sprint(c.sprint)
			h.Crouch(c.crouch)
			r.run(2)
			r.near("speed", h.speed().Len(), c.want, 1e-3)
		}
	})
}

func TestBrakingIsAlikeAtEveryTickRateAndScalesWithGrip(t *testing.T) {
	for _, grip := range []float64{1, 0.25} {
		anyHeading(t, func(r *rig) {
			r.floor(func(s *plugin.BodySettings) { s.Surface = &plugin.Surface{Grip: grip} })
			h := r.hero(vec{})
			h.kick(vec{800, 0, 0})
			r.run(0.5)
			r.near("speed", h.speed()[0], 10*math.Pow(0.95, 30*grip), 1e-3)
		})
	}
}

func TestJumpsRiseTheirHeight(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		r.listen()
		h := r.hero(vec{}, func(s *settings) { s.Jumps = 2 })
		h.Jump()
		_, high := r.span(0.8, h)
		r.near("first apex", high[1], 1.2, 0.002)
		from := h.at()[1]
		h.Jump()
		_, high = r.span(0.6, h)
		r.near("second apex", high[1], from+1.2, 0.002)
		h.Jump()
		r.run(2)
		r.near("jumps", float64(len(r.events[plugin.OnJump])), 2, 0)
		r.near("landing speed", r.once(plugin.OnLand).Speed, math.Sqrt(2*g*(from+1.2)), g*r.dt)
	})
}

func TestLettingGoHalvesTheRise(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		h.Jump()
		r.run(0.1)
		h.ReleaseJump()
		from, rise := h.at()[1], (math.Sqrt(2*g*1.2)-g*0.1)/2
		_, high := r.span(1, h)
		r.near("apex", high[1], from+rise*rise/(2*g), 0.002)
	})
}

func TestCoyoteTimeAndJumpBuffer(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		for late, want := range map[float64]int{0: 1, 0.08: 1, 0.15: 0} {
			r := newRig(t, kind)
			r.block(vec{-9, -9, -9}, vec{1, 0, 9})
			h := r.hero(vec{})
			h.walk(east)
			for r.run(0.1); h.grounded(); {
				r.run(r.dt)
			}
			r.listen()
			r.run(late)
			h.Jump()
			r.run(0.5)
			r.near("late jumps", float64(len(r.events[plugin.OnJump])), float64(want), 0)
		}
		for early, want := range map[float64]int{0.07: 1, 0.15: 0} {
			r := newRig(t, kind)
			r.floor()
			r.listen()
			h := r.hero(vec{0, g / 2, 0})
			r.run(1 - early)
			h.Jump()
			r.run(0.5)
			r.near("early jumps", float64(len(r.events[plugin.OnJump])), float64(want), 0)
		}
	})
}

func TestFlightIsBallisticAndSteeredByAirControl(t *testing.T) {
	anyHeading(t, func(r *rig) {
		free, steered := r.hero(vec{}), r.hero(vec{0, 0, 9})
		free.kick(vec{240, 400, 0})
		r.ok(free.SetForce(r.way(vec{0, 80, 0})))
		steered.walk(east)
		r.run(1)
		r.near("x", free.at()[0], 3, 1e-5)
		r.near("y", free.at()[1], 5-(g-1)/2, 1e-5)
		r.near("steered speed", steered.speed()[0], 5*math.Tanh(20.0/5), 1e-3)
	})
}

func TestTurnsTowardWhereItWalks(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h, fixed := r.hero(vec{}, func(s *settings) { s.TurnSpeed = 90 }), r.hero(vec{0, 0, 5}, func(s *settings) { s.TurnSpeed = 0 })
		fixed.Parent().GetNode().SetRotationY(1)
		h.walk(west)
		fixed.walk(west)
		r.run(0.5)
		r.near("yaw after 0.5 s", float64(h.Parent().Rotation().Y), -math.Pi/4, 1e-4)
		r.run(1)
		r.near("facing", float64(h.Facing().X), -1, 1e-6)
		r.near("the game's yaw", float64(fixed.Parent().Rotation().Y), 1, 1e-6)
	})
}

func TestFliesAndStillCollides(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		r.block(vec{-9, 6, -9}, vec{9, 6.1, 9})
		h := r.hero(vec{})
		h.Fly(true)
		h.walk(vec{0, 1, 0})
		r.run(2)
		r.near("height", h.at()[1], 6-1.8, 1e-3)
		h.walk(vec{})
		r.staysStill(1, h, 1e-6)
		if h.Mode() != controllers.Flying {
			r.Errorf("mode is %v", h.Mode())
		}
		h.Fly(false)
		r.run(1.5)
		r.near("height after", h.at()[1], 0, 1e-6)
	})
}

func TestSetInputPressesJumpOnceAndImpulsesShowAtOnce(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.listen()
		h, input := r.hero(vec{}), controllers.Input{Move: v32(east), Jump: true, Sprint: true}
		h.SetInput(input)
		pending := h.JumpPending()
		r.run(3, func() { h.SetInput(input) })
		if r.once(plugin.OnJump); !pending || h.JumpPending() || h.Input() != input {
			r.Errorf("pending %v, then %v, with %+v", pending, h.JumpPending(), h.Input())
		}
		h.kick(vec{0, 0, 160})
		r.near("the velocity's error", h.speed().Sub(vec{8, 0, 2}).Len(), 0, 1e-6)
	})
}
