package controllers_test

import (
	"math"
	"testing"

	"github.com/surefoot-go/surefoot/plugin"
)

func noBraking(s *settings) { s.Braking = 0 }

func TestTwoThatMeetHeadOnBothStop(t *testing.T) {
	for _, apart := range []float64{3, 3.05, 3.1, 3.2} {
		both(t, func(r *rig) {
			r.floor()
			a, b := r.hero(vec{}, noBraking), r.hero(vec{apart, 0, 0}, noBraking)
			a.kick(east.Mul(800))
			b.kick(west.Mul(800))
			r.run(0.5)
			r.near("the speed of both", a.speed().Len()+b.speed().Len(), 0, 1e-6)
		})
	}
}

func TestOneThatFallsIsNoGround(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.hero(vec{0, 8, 0})
		top := r.hero(vec{0, 9.8, 0})
		r.listen()
		r.run(1)
		top.Jump()
		r.run(r.dt)
		r.near("upward speed", top.speed()[1], -g, 0.2)
		r.run(1)
		r.near("height at rest", top.at()[1], 1.8, 1e-3)
		r.near("landings", float64(len(r.events[plugin.OnLand])), 2, 0)
		r.near("jumps", float64(len(r.events[plugin.OnJump])), 0, 0)
	})
}

func TestARiseIsSharedWithOneOnItsHead(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		low, top := r.hero(vec{}), r.hero(vec{0, 1.8, 0})
		r.run(0.2)
		low.kick(vec{0, 1600, 0}) // 10 m/s for 160 kg
		r.run(0.5)
		r.near("the lower one's rise", low.speed()[1], 10-g/2, 0.2)
		r.near("the upper one's rise", top.speed()[1], 10-g/2, 0.2)
	})
}

func TestAQueueThatIsSqueezedFansOut(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{2, 0, -9}, vec{2.1, 6, 9})
		wall := r.solid(plugin.Kinematic, vec{-1.5, 0, -9}, vec{-0.5, 6, 9})
		r.ok(wall.SetVelocity(v32(east)))
		queue := []hero{r.hero(vec{}), r.hero(vec{0.7, 0, 0}), r.hero(vec{1.4, 0, 0})}
		r.run(1.8)
		r.ok(wall.SetVelocity(v32(vec{})))
		r.run(0.5)
		for i, h := range queue {
			r.within("x", h.at()[0], 1.599, 1.701)
			r.within("the gap", gapBetween(h, queue[(i+1)%3]), -0.002, math.Inf(1))
		}
	})
}

func TestAHeavyBodySweepsAQueueAlong(t *testing.T) {
	for _, count := range []int{2, 4} {
		both(t, func(r *rig) {
			r.floor()
			ram := r.solid(plugin.Dynamic, vec{-3, 0, -3}, vec{-1, 3, 3}, func(s *plugin.BodySettings) { s.Mass, s.Friction = 5000, 0 })
			r.ok(ram.SetVelocity(v32(east.Mul(4))))
			for i := range count {
				r.hero(vec{0.7 * float64(i), 0, 0}, noBraking)
			}
			r.run(2)
			r.near("its speed", r.velocity(ram)[0], 4*5000/(5000+80*float64(count)), 0.1)
		})
	}
}

func TestLandsOnOneThatALiftRaises(t *testing.T) {
	both(t, func(r *rig) {
		r.ok(r.solid(plugin.Kinematic, vec{-2, -1, -2}, vec{2, 0, 2}).SetVelocity(v32(vec{0, 1, 0})))
		r.hero(vec{})
		top := r.hero(vec{0, 1.8, 0})
		r.run(1)
		for height := 0.5; height < 1.3; height += 0.07 { // where the last tick of the fall begins matters
			s := top.Settings()
			s.JumpHeight = height
			r.ok(top.SetSettings(s))
			r.listen()
			top.Jump()
			r.run(1.2)
			r.near("the speed of its landing", r.once(plugin.OnLand).Speed, math.Sqrt(2*g*height), 0.2)
			top.staysGrounded()
		}
	})
}
