package controllers_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func TestLedgesUpToStepHeightAreWalkedOnto(t *testing.T) {
	for _, height := range []float64{0.02, 0.25, 0.4, 0.42, 0.5, 0.65, 0.75} {
		for _, move := range []vec{east, {0.06, 0, 0}, {0.15, 0, 0.98}} {
			t.Run(fmt.Sprint(height, move), func(t *testing.T) {
				anyHeading(t, func(r *rig) {
					r.floor()
					r.block(vec{0.6, 0, -50}, vec{50, height, 50})
					h := r.hero(vec{})
					h.walk(move)
					r.run(3, h.staysGrounded)
					if height > 0.4 {
						height := 0.0
						r.near("height", h.at()[1], height, 1e-3)
						r.within("x", h.at()[0], 0.1, 0.6)
						return
					}
					r.near("height", h.at()[1], height, 1e-3)
				})
			})
		}
	}
}

func TestDropsUpToStepHeightAreFollowed(t *testing.T) {
	for depth, follows := range map[float64]bool{0.39: true, 0.45: false} {
		anyHeading(t, func(r *rig) {
			r.floor()
			r.block(vec{-9, 0, -9}, vec{2, depth, 9})
			h := r.hero(vec{0, depth, 0})
			h.walk(east)
			stayed := true
			r.run(1.5, func() { stayed = stayed && h.grounded() })
			if r.near("height", h.at()[1], 0, 1e-6); stayed != follows {
				r.Errorf("down %v m, stayed on the ground: %v", depth, stayed)
			}
		})
	}
}

func TestRunsUpAndDownStairs(t *testing.T) {
	for _, c := range []struct{ rise, run, width, step, speed float64 }{
		{0.18, 0.28, 0.6, 0.4, 5}, {0.18, 0.28, 0.6, 0.2, 5}, {0.25, 0.25, 1, 0.4, 3}, {0.35, 0.25, 0.6, 0.4, 2}, {0.18, 0.28, 0.6, 0.4, 20}, {0.1, 0.15, 0.3, 0.15, 0.7},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			anyHeading(t, func(r *rig) {
				r.floor()
				for i := range 10 {
					r.block(vec{1 + c.run*float64(i), c.rise * float64(i), -9}, vec{80, c.rise * float64(i+1), 9})
				}
				h := r.hero(vec{}, func(s *settings) {
					s.Width, s.StepHeight, s.MaxSpeed, s.Acceleration = c.width, c.step, c.speed, 40*c.speed
				})
				seconds := (2 + 10*c.run) / c.speed
				h.walk(east)
				r.run(1.15*seconds, h.staysGrounded)
				r.near("height at the top", h.at()[1], 10*c.rise, 1e-3)
				h.walk(west)
				r.run(1.6*seconds, h.staysGrounded)
				r.near("height at the foot", h.at()[1], 0, 1e-3)
			})
		})
	}
}

func TestSlopesAreClimbedUpToMaxSlope(t *testing.T) {
	for _, step := range []float64{0, 0.1, 0.4, 0.9} {
		for _, degrees := range []float64{10, 35, 49.5, 50.5, 62, 85} {
			for _, ramp := range []string{"mesh", "box"} {
				t.Run(fmt.Sprint(step, degrees, ramp), func(t *testing.T) {
					anyHeading(t, func(r *rig) {
						top := 1 + 3/math.Tan(mgl64.DegToRad(degrees))
						if ramp == "mesh" {
							r.ground([2]float64{-60, 0}, [2]float64{1, 0}, [2]float64{top, 3}, [2]float64{80, 3})
						} else {
							r.floor()
							r.body(plugin.Static, plugin.Hull{Vertices: []vec{{1, 0, -9}, {1, 0, 9}, {top, 3, -9}, {top, 3, 9}, {80, 3, -9}, {80, 3, 9}, {80, 0, -9}, {80, 0, 9}}}, vec{}, mgl64.QuatIdent())
						}
						h := r.hero(vec{-1, 0, 0.3}, stepHeight(step))
						h.walk(east)
						if degrees > 50 {
							_, high := r.span(2, h)
							r.within("highest point", high[1], 0, 0.01)
							r.staysStill(0.5, h, 0.002)
							return
						}
						r.run(top/5+1, h.staysGrounded)
						r.near("height at the top", h.at()[1], 3, 1e-3)
						r.near("sideways drift", h.at()[2], 0.3, 1e-3)
						h.walk(west)
						r.run(top/5+1.5, h.staysGrounded)
						r.near("height at the foot", h.at()[1], 0, 1e-3)
					})
				})
			}
		}
	}
}

func TestSlidesDownSteepGroundWhateverItsInput(t *testing.T) {
	for _, move := range []vec{{}, east, {1, 0, 0.3}} {
		anyHeading(t, func(r *rig) {
			r.ground([2]float64{-60, 0}, [2]float64{0, 0}, [2]float64{10 / math.Sqrt(3), 10})
			h := r.hero(vec{4, 7.8, 0})
			h.walk(move)
			r.run(0.8)
			if h.Ground() != controllers.Steep {
				r.Errorf("it is %v at %v", h.Ground(), h.at())
			}
			r.run(1.4)
			r.near("height", h.at()[1], 0, 1e-3)
		})
	}
}

func TestJumpingDoesNotClimbSteepGround(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.ground([2]float64{-60, 0}, [2]float64{1, 0}, [2]float64{1 + 20/math.Tan(mgl64.DegToRad(54)), 20})
		h := r.hero(vec{-3, 0, 0})
		h.walk(east)
		r.world.OnTick(func(float64) { h.Jump() })
		_, high := r.span(6, h)
		r.within("highest point", high[1], 1, 1.6)
	})
}

func TestAJumpReachesNoLedgeAboveJumpPlusStep(t *testing.T) {
	for height, reached := range map[float64]bool{1.1: true, 1.63: false, 1.75: false} {
		anyHeading(t, func(r *rig) {
			r.floor()
			r.block(vec{2, 0, -9}, vec{60, height, 9})
			h := r.hero(vec{})
			h.walk(east)
			r.world.OnTick(func(float64) { h.Jump() })
			if r.run(5); h.at()[0] > 3 != reached {
				r.Errorf("before a ledge of %v m, it ends at %v", height, h.at())
			}
		})
	}
}

func TestABevelledKerbIsAStep(t *testing.T) {
	for _, speed := range []float64{0.1, 1} {
		anyHeading(t, func(r *rig) {
			r.ground([2]float64{-30, 0}, [2]float64{1, 0}, [2]float64{1.17, 0.3}, [2]float64{30, 0.3})
			h := r.hero(vec{})
			h.walk(vec{speed, 0, 0})
			r.run(4, h.staysGrounded)
			r.near("height above", h.at()[1], 0.3, 1e-3)
			h.walk(vec{-speed, 0, 0})
			r.run(4.5, h.staysGrounded)
			r.near("height below", h.at()[1], 0, 1e-3)
			h.walk(vec{0.02, 0, 0.3})
			r.ok(h.Teleport(v32(r.turn.Rotate(vec{0.9 - r.reach(), 0, -15}).Add(r.origin))))
			r.run(0.1)
			r.run(8, h.staysGrounded)
		})
	}
}

func TestCracksAreStoodOver(t *testing.T) {
	for _, depth := range []float64{0.2, 3} {
		for _, width := range []float64{0.002, 0.29} {
			anyHeading(t, func(r *rig) {
				r.block(vec{-9, -4, -9}, vec{9, -depth, 9})
				r.block(vec{-9, -depth, -9}, vec{0, 0, 9})
				r.block(vec{width, -depth, -9}, vec{9, 0, 9})
				walker, stander := r.hero(vec{-1, 0, 0}), r.hero(vec{width / 3, 0, 3})
				walker.walk(vec{0.1, 0, 0})
				r.run(4, walker.staysGrounded, func() { r.within("height", min(walker.at()[1], stander.at()[1]), -1e-3, 1e-3) })
				r.within("x", walker.at()[0], 0.9, 1.1)
			})
		}
	}
}

func TestStandsOnAThinRail(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.block(vec{-9, -0.02, 0.1}, vec{9, 0, 0.12})
		h := r.hero(vec{0, 1, 0})
		r.run(1)
		h.walk(east)
		r.run(1, h.staysGrounded)
		r.near("height", h.at()[1], 0, 1e-3)
	})
}

func TestWedgedBetweenSteepFacesItIsGrounded(t *testing.T) {
	for _, sides := range [][2]float64{{-3, 3}, {-0.001, 3}, {-1, 1}} {
		anyHeading(t, func(r *rig) {
			r.ground([2]float64{sides[0], 5.2}, [2]float64{0, 0}, [2]float64{sides[1], 5.2})
			h := r.hero(vec{sides[1] / 2, 5, 0.3})
			r.run(2.5)
			h.staysGrounded()
			r.staysStill(0.5, h, 0.002)
			h.walk(vec{0, 0, 1})
			r.run(1, h.staysGrounded)
			r.within("travel along the gully", h.at()[2], 4, 5.5)
			from := h.at()[1]
			h.Jump()
			_, high := r.span(1, h)
			r.near("rise", high[1]-from, 1.2, 0.01)
		})
	}
}

func TestWalksOverRoundThings(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.body(plugin.Static, plugin.Sphere{Radius: 10}, vec{8, -8.5, 0}, mgl64.QuatIdent())
		r.body(plugin.Static, plugin.Cylinder{Radius: 0.15, Height: 6}, vec{16, 0.15, 0}, mgl64.QuatRotate(math.Pi/2, east))
		h := r.hero(vec{})
		h.walk(vec{0.5, 0, 0})
		_, high := r.span(8, h)
		r.near("the dome's top", high[1], 1.5, 0.003)
		r.within("x", h.at()[0], 19, 20)
	})
}

func TestClimbsStairBlocksAndSlopeBlocksOfAnySize(t *testing.T) {
	ways := map[voxel.Facing]vec{voxel.PlusX: east, voxel.MinusX: west, voxel.PlusZ: {0, 0, 1}, voxel.MinusZ: {0, 0, -1}}
	bothTypes(t, func(t *testing.T, kind string) {
		for _, size := range []float64{0.25, 1} {
			for _, block := range []voxel.Block{stairs, wedge} {
				for facing, way := range ways {
					r := newRig(t, kind)
					_, fill := r.voxels(size)
					at := func(along, y, side int) [3]int {
						return [3]int{int(way[0])*along + int(way[2])*side, y, int(way[2])*along + int(way[0])*side}
					}
					for i := range 5 {
						fill(block, facing, at(4+i, i, -4), at(4+i, i, 4))
						fill(stone, 0, at(5+i, i, -4), at(int(30/size), i, 4))
					}
					h := r.hero(vec{0.1, 0, 0.1}, stepHeight(0.55))
					h.walk(way)
					r.run(3, h.staysGrounded)
					r.near("height", h.at()[1], 5*size, 1e-6)
					h.walk(way.Mul(-1))
					r.run(3.5, h.staysGrounded)
					r.near("height back down", h.at()[1], 0, 1e-6)
				}
			}
		}
	})
}

func TestEdgeGuardFollowsTheEdge(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.block(vec{-9, -9, -9}, vec{1, 0, 9})
		h := r.hero(vec{}, func(s *settings) { s.EdgeGuard = true })
		h.Crouch(true)
		h.walk(east)
		r.run(1, h.staysGrounded)
		r.staysStill(1, h, 0.01)
		r.near("x at the edge", h.at()[0], 1+r.reach(), 0.05)
		h.walk(vec{1, 0, 1})
		r.run(2, h.staysGrounded)
		r.within("travel along the edge", h.at()[2], 3, 5)
		r.run(5, h.staysGrounded)
		r.within("z in the corner", h.at()[2], 8.9, 9.5)
	})
}

func TestCrouchesUnderARoofAndStandsBeyond(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		r.block(vec{2, 1.25, -9}, vec{5, 3, 9})
		h := r.hero(vec{})
		h.walk(east)
		r.run(1)
		r.near("x standing", h.at()[0], 2-r.reach(), 0.002)
		h.Crouch(true)
		r.run(0.7)
		h.Crouch(false)
		r.run(0.3)
		if r.near("height under the roof", h.Height(), 1.2, 0); !h.Crouching() {
			r.Error("it does not count as crouching")
		}
		r.run(2, h.staysGrounded)
		r.near("height beyond", h.Height(), 1.8, 0)
	})
}

func TestOddSizesStandWalkAndJump(t *testing.T) {
	for _, c := range []struct{ height, width, step float64 }{{0.2, 0.08, 0.05}, {0.5, 0.9, 0.4}, {12, 4, 2.5}, {1.8, 0.6, 1.79}, {1, 1, 0}} {
		both(t, func(r *rig) {
			r.floor()
			r.block(vec{8, 0, -9}, vec{8.01, 30, 9})
			h := r.hero(vec{0, 1, 0}, func(s *settings) { s.Height, s.Width, s.StepHeight = c.height, c.width, c.step })
			r.run(1)
			h.walk(east)
			h.Crouch(true)
			r.run(4, h.staysGrounded)
			h.Crouch(false)
			h.Jump()
			_, high := r.span(2, h)
			r.near("apex", high[1], 1.2, 0.002)
			r.near("height", h.Height(), c.height, 0)
			r.within("x at the wall", h.at()[0], 8-c.width/2-1e-3, 8)
		})
	}
}

func TestClimbsAStepOnARamp(t *testing.T) {
	anyHeading(t, func(r *rig) {
		rise := math.Tan(mgl64.DegToRad(35))
		r.ground([2]float64{-9, 0}, [2]float64{0, 0}, [2]float64{3, 3 * rise}, [2]float64{3, 3*rise + 0.38}, [2]float64{6, 6*rise + 0.38}, [2]float64{30, 6*rise + 0.38})
		h := r.hero(vec{-1, 0, 0.3})
		h.walk(east)
		last := 0.0
		r.run(2.5, h.staysGrounded, func() {
			r.within("a tick's rise", h.at()[1]-last, -1e-3, 0.4+rise*5/60+1e-3) // a step, and the ramp's share
			last = h.at()[1]
		})
		r.near("height", h.at()[1], 6*rise+0.38, 1e-3)
	})
}

func TestWalksSmoothlyAlongATiltedEdge(t *testing.T) {
	both(t, func(r *rig) {
		r.sheet(2, 2, func(i, j int) vec { return vec{20*float64(i) - 5, 6 * (float64(i) - 0.25), -float64(j)} })
		h := r.hero(vec{0, 0.1, 0.15}, func(s *settings) { s.Acceleration = 1000 })
		h.walk(east)
		r.run(0.5)
		last := h.at()[1]
		r.run(1, h.staysGrounded, func() {
			r.near("a tick's rise", h.at()[1]-last, 0.3*5*r.dt, 0.002)
			last = h.at()[1]
		})
	})
}

func TestClippingACeilingsEdgeEndsTheJumpWhereItIs(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{0.2, 2.2, -9}, vec{9, 3, 9})
		h := r.hero(vec{})
		h.Jump()
		r.run(2)
		r.near("distance from its place", h.at().Len(), 0, 1e-6)
	})
}

func TestStartsCrouchedInACrawlway(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{-2, 1.3, -2}, vec{2, 2, 2})
		h := r.hero(vec{})
		h.Crouch(true)
		r.staysStill(0.5, h, 1e-9)
	})
}

func TestALedgeWithASlopingTopIsNoLowerForIt(t *testing.T) {
	for height, climbs := range map[float64]bool{0.3: true, 0.39: true, 0.45: false, 0.6: false} {
		anyHeading(t, func(r *rig) {
			r.ground([2]float64{-9, 0}, [2]float64{2, 0}, [2]float64{2, height}, [2]float64{4, height + 1.8}, [2]float64{19, height + 1.8})
			h := r.hero(vec{})
			h.walk(east)
			if r.run(2); h.at()[1] > 1 != climbs {
				r.Errorf("at a ledge of %v m it ends at %.3f", height, h.at())
			}
		})
	}
}

func TestDropsIntoAShaftThatIsJustWideEnough(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{-3, 0, -3}, vec{-0.32, 0.6, 3})
		r.block(vec{0.32, 0, -3}, vec{3, 0.6, 3})
		h := r.hero(vec{0, 1, 0})
		r.listen()
		r.run(1)
		r.once(plugin.OnLand)
		r.near("height", h.at()[1], 0, 1e-3)
	})
}
