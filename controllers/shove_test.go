package controllers_test

import (
	"bytes"
	"math"
	"testing"
)

// mob rings a hero at the origin with twelve small enemies that press in on it.
func (r *rig) mob(h hero) {
	var all []hero
	for i := range 12 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 6)
		all = append(all, r.hero(vec{2 * cos, 0, 2 * sin}, func(s *settings) { s.Height, s.Width, s.Mass, s.MaxSpeed, s.StepHeight = 1, 0.5, 15, 3, 0.2 }))
	}
	r.world.OnTick(func(float64) {
		for _, enemy := range all {
			enemy.walk(h.at().Sub(enemy.at()).Normalize())
		}
	})
}

func TestTwelveSmallEnemiesDoNotPinAHeroWhoShoves(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{}, func(s *settings) { s.Shove = 3000 })
		r.mob(h)
		r.run(2)
		h.Sprint(true)
		h.walk(east)
		r.run(3, h.staysGrounded)
		r.within("the way that it got", h.at()[0], 10, 24)
	})
}

func TestAShoveTakesAQueueAlongALane(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{-9, 0, -1}, vec{60, 3, -0.35})
		r.block(vec{-9, 0, 0.35}, vec{60, 3, 1})
		for _, x := range []float64{1, 2} {
			r.hero(vec{x, 0, 0}, func(s *settings) { s.Mass = 10 })
		}
		h := r.hero(vec{}, func(s *settings) { s.Shove = 4000 })
		h.walk(east)
		r.run(4)
		r.within("the way that it got, of a free 19.6 m", h.at()[0], 12, 19.6)
	})
}

func TestAShoveIsAForce(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{}, func(s *settings) { s.Shove = 400 })
		giant := r.hero(vec{0.81, 0, 0}, func(s *settings) { s.Width, s.Mass, s.Braking = 1, 2000, 0 })
		h.walk(east)
		r.run(1)
		r.near("the giant's speed", giant.speed().Len(), 400.0/2000, 0.02)
	})
}

func TestADriveShovesToo(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{}, func(s *settings) { s.Shove = 5000 })
		r.hero(vec{1, 0, 0}, func(s *settings) { s.Mass = 15 })
		h.dash(vec{8, 0, 0}, 0.5)
		r.run(0.5)
		r.within("the way that it got", h.at()[0], 3, 4.001)
	})
}

func TestAReplayShovesNoOne(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h, other := r.hero(vec{}, func(s *settings) { s.Shove = 3000 }), r.hero(vec{0.7, 0, 0})
		r.run(0.5)
		before := other.Save(nil)
		r.ok(h.Replay(h.Save(nil), 20, func(int) { h.walk(east) }))
		if !bytes.Equal(before, other.Save(nil)) {
			r.Error("the other has changed")
		}
	})
}

func TestNoOneStaysOnAnUnstandableHead(t *testing.T) {
	for _, below := range []string{"capsule", "box"} {
		for _, height := range []float64{0.3, 1.8} {
			anyHeading(t, func(r *rig) {
				r.floor()
				r.heroOf(below, vec{}, func(s *settings) { s.Height, s.StepHeight, s.Unstandable = height, 0.1, true })
				h := r.hero(vec{0, 2.5, 0})
				r.run(2, func() {
					if h.grounded() && h.at()[1] > 0.01 {
						r.Fatalf("it stands on a %s of %v m", below, height)
					}
				})
				r.near("the height", h.at()[1], 0, 0.01)
			})
		}
	}
}
