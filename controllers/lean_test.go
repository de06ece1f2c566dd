package controllers_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
)

// leaningWall adds a wall along X, through z = 1.2, whose top leans away from the origin.
func (r *rig) leaningWall(degrees float64) {
	r.sheet(26, 2, func(i, j int) vec {
		y := float64(20*j - 10)
		return vec{float64(i - 5), y, 1.2 + math.Tan(mgl64.DegToRad(degrees))*y}
	})
}

// No wall of a modelled level is quite upright, and no floor quite level.
func TestSlidesAlongALeaningWallOnASlope(t *testing.T) {
	for _, slope := range []float64{-20, -3, -0.2, 0.2, 3, 20} {
		for _, lean := range []float64{-15, -2, -0.02, 0.02, 2, 15} {
			t.Run(fmt.Sprint(slope, lean), func(t *testing.T) {
				anyHeading(t, func(r *rig) {
					rise, out := math.Tan(mgl64.DegToRad(slope)), math.Tan(mgl64.DegToRad(lean))
					r.ground([2]float64{-5, -5 * rise}, [2]float64{20, 20 * rise})
					r.leaningWall(lean)
					h := r.hero(vec{0, 0.2, 0})
					r.run(0.3)
					h.walk(vec{1, 0, 1})
					r.run(1)
					// Thrust along the wall balances drag: a·cos(angle) = a·v²/top².
					along := vec{1, 0, out * rise}.Normalize()
					want := 5 * math.Sqrt(along.Dot(vec{1, 0, 1}.Normalize()))
					last, height := h.at(), h.at()[1]-rise*h.at()[0]
					r.run(1.5, h.staysGrounded, func() {
						at := h.at()
						r.near("speed along the wall", at.Sub(last).Dot(along)/r.dt, want, 0.1*want)
						if r.near("height over the ground", at[1]-rise*at[0], height, 0.005); r.Failed() {
							r.FailNow()
						}
						last = at
					})
				})
			})
		}
	}
}

func TestTakesStairsAlongALeaningWall(t *testing.T) {
	for _, riser := range []float64{-0.3, -0.15, 0.15, 0.3} {
		for _, lean := range []float64{-12, -2, -0.05, 0.05, 2, 12} {
			for _, pace := range []float64{0.3, 1} {
				t.Run(fmt.Sprint(riser, lean, pace), func(t *testing.T) {
					anyHeading(t, func(r *rig) {
						r.block(vec{-5, -3, -9}, vec{2, 0, 9})
						for i := 1.0; i <= 4; i++ {
							r.block(vec{1.3 + 0.7*i, -3, -9}, vec{2 + 0.7*i, riser * i, 9})
						}
						r.block(vec{4.8, -3, -9}, vec{20, riser * 4, 9})
						r.leaningWall(lean)
						h := r.hero(vec{})
						h.walk(vec{1, 0, 1}.Normalize().Mul(pace))
						r.run(0.5+1.6/pace, h.staysGrounded)
						r.near("height", h.at()[1], 4*riser, 0.002)
						r.within("distance", h.at()[0], 6, 9)
					})
				})
			}
		}
	}
}

// besideLeaningWalls runs a test on a character that is pressed against each of several walls.
func besideLeaningWalls(t *testing.T, test func(r *rig, lean float64)) {
	for _, lean := range []float64{-8, -1, -0.05, 0.05, 1, 8} {
		t.Run(fmt.Sprint(lean), func(t *testing.T) {
			anyHeading(t, func(r *rig) {
				r.leaningWall(lean)
				test(r, lean)
			})
		})
	}
}

var toWall = vec{0, 0, 1}

func TestJumpsBesideALeaningWall(t *testing.T) {
	besideLeaningWalls(t, func(r *rig, _ float64) {
		r.floor()
		h := r.hero(vec{})
		h.walk(toWall)
		r.run(1)
		h.Jump()
		_, high := r.span(1.1, h) // the flight takes 2·√(2·1.2/g) = 0.99 s
		r.near("apex", high[1], 1.2, 0.06)
		r.near("height after it", h.at()[1], 0, 1e-3)
		h.staysGrounded()
	})
}

func TestStandsUpBesideALeaningWall(t *testing.T) {
	besideLeaningWalls(t, func(r *rig, _ float64) {
		r.floor()
		h := r.hero(vec{})
		h.Crouch(true)
		h.walk(toWall)
		r.run(1)
		h.walk(vec{})
		h.Crouch(false)
		r.run(0.2, h.staysGrounded)
		r.near("height", h.Height(), 1.8, 0)
	})
}

func TestClimbsALadderOnALeaningWall(t *testing.T) {
	besideLeaningWalls(t, func(r *rig, _ float64) {
		r.floor()
		r.zone(plugin.Ladder, vec{-1, 0, -1}, vec{1, 9, 3})
		h := r.hero(vec{})
		h.walk(toWall)
		r.run(1)
		speed := h.Settings().ClimbSpeed / math.Sqrt2
		h.walk(vec{0, 1, 1})
		r.run(2)
		top := h.at()[1]
		r.near("way up", top, 2*speed, 0.3*speed)
		h.walk(vec{0, -1, 1})
		r.run(1)
		r.near("way down", top-h.at()[1], speed, 0.2*speed)
	})
}

func TestRidesALiftAlongALeaningWall(t *testing.T) {
	for _, speed := range []float64{-1.5, 1.5} {
		t.Run(fmt.Sprint(speed), func(t *testing.T) {
			besideLeaningWalls(t, func(r *rig, _ float64) {
				lift := r.solid(plugin.Kinematic, vec{-3, -0.5, -3}, vec{3, 0, 3})
				h := r.hero(vec{})
				h.walk(toWall)
				r.run(1)
				r.listen()
				r.ok(lift.SetVelocity(r.way(vec{0, speed, 0})))
				r.run(2, h.staysGrounded, func() {
					if r.near("height over the lift", h.at()[1]-r.at(lift)[1], 0.25, 0.003); r.Failed() {
						r.FailNow()
					}
				})
				r.near("crushes", float64(len(r.events[plugin.OnCrush])), 0, 0)
			})
		})
	}
}

func TestKeepsItsFootingOnABevelWhateverItsInput(t *testing.T) {
	anyHeading(t, func(r *rig) {
		// From a dais it walks out along a 55° face, less than a step above the floor.
		r.ground([2]float64{-30, 0}, [2]float64{1, 0}, [2]float64{1.7, 1}, [2]float64{30, 1})
		r.block(vec{-3, 0, -9}, vec{1.2, 0.25, 0})
		h := r.hero(vec{0, 0.25, -1})
		h.walk(vec{0.3, 0, 0})
		r.run(0.1)
		for h.at()[0] < 1.17-r.reach() {
			r.run(r.dt)
		}
		r.listen()
		for _, way := range []vec{{0, 0, 0.5}, {0.1, 0, 0.5}, {}} {
			h.walk(way)
			r.run(1.5, h.staysGrounded)
		}
		r.run(1.5, h.staysGrounded)
		r.staysStill(1, h, 1e-6)
		r.near("landings", float64(len(r.events[plugin.OnLand])), 0, 0)
	})
}

func TestJumpsAndStandsUpInALeaningCorner(t *testing.T) {
	for _, degrees := range []float64{60, 90, 140} {
		t.Run(fmt.Sprint(degrees), func(t *testing.T) {
			anyHeading(t, func(r *rig) {
				r.floor()
				sin, cos := math.Sincos(mgl64.DegToRad(degrees / 2))
				r.sheet(3, 2, func(i, j int) vec { // the corner leans over it by 3°
					y := float64(6 * j)
					return vec{4 * sin * float64(i-1), y, 2 - 0.05*y - 4*cos*math.Abs(float64(i-1))}
				})
				h := r.hero(vec{0.1, 0, 0})
				h.Crouch(true)
				h.walk(toWall)
				r.run(1.5)
				h.Crouch(false)
				r.run(0.2)
				r.near("height", h.Height(), 1.8, 0)
				h.Jump()
				_, high := r.span(1.1, h)
				r.near("apex", high[1], 1.2, 0.06)
			})
		})
	}
}

func TestAFastFallThatBrushesAnEdgeEnds(t *testing.T) {
	for drop := 8.0; drop < 9; drop += 0.05 {
		both(t, func(r *rig) {
			r.floor()
			r.block(vec{0.2996, 0, -1}, vec{1, 0.8, 1}) // its edge takes 0.4 mm off a capsule's way
			h := r.hero(vec{0, drop, 0})
			r.run(2)
			h.staysGrounded()
		})
	}
}

func TestAJumpThatJamsBetweenAnEdgeAndACompanionEnds(t *testing.T) {
	r := newRig(t, "capsule")
	r.floor()
	r.block(vec{-3, 1, -3}, vec{-0.283, 2, 3})
	h := r.hero(vec{}, func(s *settings) { s.Height = 1.2 })
	r.hero(vec{0.6002, 0, 0})
	r.run(0.1)
	h.Jump()
	r.run(0.1)
	h.staysGrounded()
}
