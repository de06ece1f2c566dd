package controllers_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
)

func TestAWallPushesItAndTheCrateBeyondIt(t *testing.T) {
	for _, mass := range []float64{0.5, 50, 500} {
		t.Run(fmt.Sprint(mass), func(t *testing.T) {
			both(t, func(r *rig) {
				r.floor()
				r.ok(r.solid(plugin.Kinematic, vec{-1.5, 0, -3}, vec{-0.5, 3, 3}).SetVelocity(v32(east)))
				crate, h := r.crate(mass, vec{1, 0, -0.5}, vec{2, 1, 0.5}), r.hero(vec{})
				r.listen()
				r.run(4)
				r.near("its x", h.at()[0], 3.8, 0.003)
				r.near("the crate's", r.at(crate)[0], 4.6, 0.005)
				r.near("crushes", float64(len(r.events[plugin.OnCrush])), 0, 0)
			})
		})
	}
}

func TestJumpsInsideAFastCabin(t *testing.T) {
	for _, velocity := range []vec{{60, 0, 0}, {-60, 0, 20}, {0, -40, 0}, {15, 40, 0}} {
		t.Run(fmt.Sprint(velocity), func(t *testing.T) {
			bothTypes(t, func(t *testing.T, kind string) {
				r := newRig(t, kind, tickRate(30))
				cabin := r.solid(plugin.Kinematic, vec{-2, -0.4, -2}, vec{2, 0, 2})
				r.ok(cabin.SetVelocity(v32(velocity)))
				for _, sides := range [][2]vec{{{-0.4, 0, -2}, {-0.3, 2.5, 2}}, {{0.5, 0, -2}, {0.6, 2.5, 2}}, {{-2, 2.4, -2}, {2, 2.5, 2}}} {
					r.ok(r.solid(plugin.Kinematic, sides[0], sides[1]).SetVelocity(v32(velocity)))
				}
				h := r.hero(vec{})
				r.run(1)
				h.Jump()
				highest := 0.0
				r.run(1, func() { highest = max(highest, h.at()[1]-r.at(cabin)[1]-0.2) })
				r.near("the height under the roof", highest, 0.6, 0.02)
				r.near("the way from its place", h.at().Sub(velocity.Mul(2)).Len(), 0, 0.01)
				h.staysGrounded()
			})
		})
	}
}

func TestAFastWallStillPushesItPastTheFloorsEdge(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		for _, braking := range []float64{0.05, 0} {
			r := newRig(t, kind, tickRate(30))
			r.block(vec{-9, -1, -9}, vec{5, 0, 9})
			r.ok(r.solid(plugin.Kinematic, vec{-2, -30, -3}, vec{-1.5, 3, 3}).SetVelocity(v32(east.Mul(40))))
			h := r.hero(vec{}, func(s *settings) { s.Braking = braking })
			r.run(0.5)
			r.near("x", h.at()[0], -1.5+20+0.3, 0.01)
		}
	})
}

func TestSharesItsMomentumWithACrateAtAnySpeed(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		for speed := 10.0; speed < 40; speed += 2 {
			r := newRig(t, kind, tickRate(30))
			r.floor()
			crate := r.solid(plugin.Dynamic, vec{2, 0, -1}, vec{3, 2, 1}, func(s *plugin.BodySettings) { s.Mass, s.Friction = 5, 0 })
			h := r.hero(vec{}, noBraking)
			r.run(0.2)
			h.kick(east.Mul(80 * speed))
			r.run(0.8)
			r.near("its speed", h.speed()[0], speed*80/85, 0.02*speed)
			r.near("the crate's", r.velocity(crate)[0], speed*80/85, 0.02*speed)
		}
	})
}

func TestAThinPressDoesNotTakeItAlongWhenItRises(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		press, h := r.solid(plugin.Kinematic, vec{-3, 2.5, -3}, vec{3, 2.6, 3}), r.hero(vec{})
		r.ok(press.SetVelocity(v32(vec{0, -1, 0})))
		r.run(2.3)
		r.ok(press.SetVelocity(v32(vec{0, 1, 0})))
		r.staysStill(2, h, 1e-6)
	})
}

func TestKicksABallThatIsHigherThanAStep(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		ball := r.body(plugin.Dynamic, plugin.Sphere{Radius: 0.28}, vec{2, 0.28, 0}, mgl64.QuatIdent())
		h := r.hero(vec{})
		h.walk(east)
		_, high := r.span(1, h)
		r.near("its greatest height", high[1], 0, 0.01)
		r.within("the ball's x", r.at(ball)[0], 4, 8)
	})
}

func TestATumblingCrateDoesNotDragItDown(t *testing.T) {
	both(t, func(r *rig) {
		crate := r.crate(64, vec{-0.35, -0.7, -0.35}, vec{0.35, 0, 0.35})
		h := r.hero(vec{0.5, 0, 0})
		r.ok(crate.SetSpin(v32(vec{0, 0, -700})))
		r.run(1.5, func() {
			r.within("upward speed", h.speed()[1], -g*float64(r.world.Tick())*r.dt-6, 6)
		})
	})
}

func TestStandingStillDoesNotDriveASwing(t *testing.T) {
	for _, mass := range []float64{5, 40} {
		both(t, func(r *rig) {
			seat := r.crate(mass, vec{-1, 0.9, -1}, vec{1, 1, 1})
			must(plugin.AttachJoint(r.world, seat, plugin.JointSettings{Type: plugin.Hinge, Pivot: v32(vec{0, 4, 0}), Axis: v32(vec{0, 0, 1})}))
			h := r.hero(vec{0.4, 1, 0})
			r.run(30)
			low, high := r.span(5, h)
			// It swings about where the common centre of mass is under the pivot.
			r.within("the sweep", high[0]-low[0], 0.3, 1.05*2*0.4*80/(80+mass))
		})
	}
}

func TestAWallPushesItOnThroughARowOfCratesAndUpARamp(t *testing.T) {
	for name, c := range map[string]struct {
		speed, slope float64
		crates       int
	}{"fast": {12, 0, 4}, "faster": {20, 0, 2}, "ramp": {2, 0.18, 1}, "steeper": {2, 0.27, 1}} {
		t.Run(name, func(t *testing.T) {
			both(t, func(r *rig) {
				r.ground([2]float64{-9, 0}, [2]float64{3, 0}, [2]float64{103, 100 * c.slope})
				r.ok(r.solid(plugin.Kinematic, vec{-3, 0, -3}, vec{-1, 9, 3}).SetVelocity(v32(east.Mul(c.speed))))
				for i := range c.crates {
					r.crate(20, vec{0.7 + 1.1*float64(i), 0, -0.5}, vec{1.7 + 1.1*float64(i), 1, 0.5})
				}
				h := r.hero(vec{})
				r.run(3)
				r.near("x", h.at()[0], -1+3*c.speed+0.3, 0.01)
			})
		})
	}
}

func TestAWallThatKeepsItsPaceIsHitOnce(t *testing.T) {
	both(t, func(r *rig) {
		r.ok(r.solid(plugin.Kinematic, vec{2.8, 0, -2}, vec{3, 4, 2}).SetVelocity(v32(east.Mul(3))))
		r.ok(r.solid(plugin.Kinematic, vec{-3, -1, -2}, vec{3, 0, 2}).SetVelocity(v32(east.Mul(3))))
		h := r.hero(vec{})
		r.listen()
		h.walk(east)
		r.run(1)
		h.Jump()
		r.run(0.1)
		h.walk(vec{})
		r.run(2)
		r.once(plugin.OnHit)
	})
}

func TestLeavesANewWallEvenWhileACrateIsDeeperInIt(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		r.run(0.1)
		r.block(vec{0.285, 0, -2}, vec{1, 3, 2})
		r.crate(500, vec{-1.18, 0, -0.5}, vec{-0.18, 1.5, 0.5})
		r.run(r.dt)
		r.within("x", h.at()[0], -0.1, -0.014)
	})
}
