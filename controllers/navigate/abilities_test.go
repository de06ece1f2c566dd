package navigate_test

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func noJumps(s *controllers.Settings) { s.Jumps = 0 }

func (r *rig) expectNoPath(c character, goal vec, why error) {
	r.Helper()
	if path, err := r.nav.Find(c, c.Feet(), goal); !errors.Is(err, why) {
		r.Fatalf("to %v it finds %v and %v, not: %v", goal, path, err, why)
	}
}

func (r *rig) expectLegs(path navigate.Path, action navigate.Action, legs int) {
	r.Helper()
	if uses(path, action) != legs {
		r.Fatalf("%v has not %d legs that %v", path, legs, action)
	}
}

func TestOpenGroundIsCrossedInOneLeg(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		c := r.add(at(-20, 0, -7))
		path := r.reach(c, at(20, 0, 23), 50.0/5+1)
		if len(path) != 2 || math.Abs(path.Length()-50) > 0.2 || r.arrivals[c.Parent()] != 1 {
			t.Errorf("%v, with %d arrivals", path, r.arrivals[c.Parent()])
		}
	})
}

func TestTheWayRoundAWallIsTaut(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(5, 6, 0, 4, -6, 6)
		// Past the corners by half a width.
		shortest := 2*math.Hypot(4.7, 6.3) + 1.6
		if length := r.reach(r.add(vec{}), at(11, 0, 0), 5).Length(); length < shortest || length > shortest+0.6 {
			t.Errorf("the path is %.2f m long, and the shortest %.2f", length, shortest)
		}
	})
}

func TestADoorIsFoundFromOneAndAHalfWidths(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.wall(4, 0.85)
		r.reach(r.add(at(0, 0, 3)), at(8, 0, 3), 4)
		r.expectNoPath(r.add(vec{}, func(s *controllers.Settings) { s.Width = 0.9 }), at(8, 0, 0), navigate.ErrCutOff)
	})
}

func TestAWideOneFindsATunnelOfOneBlock(t *testing.T) {
	both(t, func(r *rig) {
		r.fill("stone", -1, 9, -1, 3, -1, 9)
		r.fill("air", 0, 7, 0, 1, 0, 0)
		r.fill("air", 7, 7, 0, 1, 0, 7)
		r.reach(r.add(at(0.5, 0, 0.5), func(s *controllers.Settings) { s.Width = 0.9 }), at(7.5, 0, 7.5), 5)
	})
}

func TestStepsAndSlopesAreTakenUpToItsLimits(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(3, 6, 0, 0.4, -2, 2)
		r.block(3, 6, 0, 0.45, 5, 9)
		for i, degrees := range []float64{48, 53} {
			run, z := 2/math.Tan(degrees*math.Pi/180), float64(15+10*i)
			var corners []mgl64.Vec3
			for _, side := range []float64{z - 2, z + 2} {
				corners = append(corners, mgl64.Vec3{3, 0, side}, mgl64.Vec3{3 + run, 2, side}, mgl64.Vec3{8, 2, side}, mgl64.Vec3{8, 0, side})
			}
			r.solid(r.node(vec{}), plugin.Hull{Vertices: corners})
		}
		c := r.add(vec{}, noJumps)
		r.expectNoPath(c, at(5, 0.45, 7), navigate.ErrCutOff)
		r.expectNoPath(c, at(7, 2, 25), navigate.ErrCutOff)
		r.reach(c, at(5, 0.4, 0), 3)
		r.reach(c, at(7, 2, 15), 8)
	})
}

func TestItJumpsUpAndAcrossAndDropsDown(t *testing.T) {
	both(t, func(r *rig) {
		for _, part := range [][3]int{{-2, 3, -1}, {4, 7, 0}, {8, 13, 1}, {16, 20, 1}, {21, 28, -1}} {
			r.fill("stone", part[0], part[1], -1, part[2], 0, 0)
		}
		goal := at(26.5, 0, 0.5)
		c := r.add(at(0.5, 0, 0.5))
		path := r.reach(c, goal, 9)
		r.expectLegs(path, navigate.Jump, 3)
		r.expectLegs(path, navigate.Drop, 1)
		r.expectNoPath(c, at(0.5, 0, 0.5), navigate.ErrCutOff) // two blocks up

		r.ok(c.Teleport(at(0.5, 0, 0.5)))
		r.prefer(c, func(s *navigate.Settings) { s.MaxDrop = 1.9 })
		r.expectNoPath(c, goal, navigate.ErrCutOff)
		r.expectNoPath(r.add(at(2, 0, 0.5), func(s *controllers.Settings) { s.JumpHeight = 0.9 }), goal, navigate.ErrCutOff)
		r.expectNoPath(r.add(at(9, 2, 0.5), func(s *controllers.Settings) { s.MaxSpeed = 2 }), goal, navigate.ErrCutOff)
	})
}

func TestJumpsAreTakenNearlyToTheMotorsLimit(t *testing.T) {
	// From rest the motor carries it 4.1 m on the level, and 1.2 m up.
	for _, c := range []struct {
		gap, rise float64
		made      bool
	}{{3.1, 0, true}, {3.9, 0, false}, {0, 1.1, true}, {0, 1.2, false}, {1.5, 1, true}, {3.5, -2, true}} {
		for _, kind := range []string{"capsule", "box"} {
			for _, edge := range []float64{0.01, 0.08, 0.15, 0.2} {
				r := newRig(t, kind)
				r.block(-5, edge, -9, 0, -2, 2)
				r.block(edge+c.gap, edge+c.gap+1, -9, c.rise, -0.5, 0.5)
				if who, goal := r.add(at(-3, 0, 1)), at(edge+c.gap+0.5, c.rise, 0); c.made {
					r.reach(who, goal, 3.5)
				} else {
					r.expectNoPath(who, goal, navigate.ErrCutOff)
				}
			}
		}
	}
}

func TestOneBlockOrOneNotchAnywhereAlongACliffIsFound(t *testing.T) {
	for _, width := range []float64{0.6, 0.9} {
		for z := range 8 {
			for name, y := range map[string]int{"stone": 0, "air": 1} {
				r := newRig(t, "box")
				r.fill("stone", -4, 9, -1, -1, -2, 9)
				r.fill("stone", 4, 9, 0, 1, -2, 9)
				r.fill(name, 3+y, 3+y, y, y, z, z)
				c := r.add(vec{}, func(s *controllers.Settings) { s.Width = width })
				r.prefer(c, func(s *navigate.Settings) { s.MaxDrop = 1.5 })
				r.reach(c, at(8, 2, 4), 6)
				r.reach(c, vec{}, 6)
			}
		}
	}
}

func TestItJumpsOntoAFloatingPlatformAndOverAFence(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(3, 3.1, 0, 0.9, -40, 40)
		r.block(7, 9, 0.9, 1, -1, 1)
		r.expectLegs(r.reach(r.add(vec{}), at(8, 1, 0), 5), navigate.Jump, 2)
	})
}

func TestItCrouchesOnlyWhereItMust(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(4, 6, 1.3, 5, -40, 40)
		c := r.add(vec{})
		r.world.AfterTick(func() {
			if x := c.Feet().X; c.Crouching() && (x < 2.5 || x > 7) {
				r.Fatalf("it crouches at %v", x)
			}
		})
		r.expectLegs(r.reach(c, at(10, 0, 2), 4), navigate.Crouch, 1)
		r.expectNoPath(r.add(vec{}, func(s *controllers.Settings) { s.CrouchHeight = 1.4 }), at(10, 0, 0), navigate.ErrCutOff)
	})
}

func TestItClimbsLaddersBothWays(t *testing.T) {
	for name, ladder := range map[string]func(*rig){
		"thin":   func(r *rig) { r.zone(plugin.Ladder, "", 3.9, 4, 0, 20, 0.2, 0.7) },
		"thick":  func(r *rig) { r.zone(plugin.Ladder, "", 3.4, 4, 0, 20.5, 0, 1) },
		"blocks": func(r *rig) { r.fill("ladder", 3, 3, 0, 19, 0, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			both(t, func(r *rig) {
				r.floor()
				r.block(4, 8, 0, 20, -3, 3)
				ladder(r)
				c := r.add(at(0, 0, 3))
				r.world.Subscribe(plugin.OnLand, func(_ string, e any) {
					if speed := e.(*plugin.Event).Speed; speed > 5 {
						r.Errorf("it fell, and landed at %.1f m/s", speed)
					}
				})
				r.expectLegs(r.reach(c, at(6, 20, -2), 14), navigate.Climb, 1)
				r.expectLegs(r.reach(c, at(0, 0, -3), 14), navigate.Climb, 1)
			})
		})
	}
}

func TestItSwimsARiverAndGetsOutOnTheBank(t *testing.T) {
	both(t, func(r *rig) {
		r.fill("stone", -3, 12, -5, -1, -3, 3)
		r.fill("water", 2, 8, -4, -1, -3, 3)
		path := r.reach(r.add(at(0, 0, 0.5)), at(11, 0, 0.5), 9)
		r.expectLegs(path, navigate.Swim, 1)
	})
}

func TestCostsBendThePathAndBansCutIt(t *testing.T) {
	both(t, func(r *rig) {
		r.fill("stone", -3, 20, -1, -1, -8, 8)
		r.fill("mud", 4, 12, -1, -1, -8, 2)
		r.zone(plugin.Trigger, "fire", 4, 13, 0, 3, 2.5, 9)
		c, goal := r.add(vec{}, noJumps), at(17, 0, 0)
		widest := func(blocks, layers map[string]float64) (z float32) {
			r.prefer(c, func(s *navigate.Settings) { s.BlockCosts, s.LayerCosts = blocks, layers })
			for _, w := range must(r.nav.Find(c, vec{}, goal)) {
				z = max(z, w.Position.Z)
			}
			return z
		}
		if z := widest(nil, nil); z > 0.2 {
			t.Errorf("with no costs it goes out to %v", z)
		}
		if z := widest(map[string]float64{"mud": 4}, nil); z < 3.3 {
			t.Errorf("it goes out to %v, which is not round the mud", z)
		}
		if z := widest(map[string]float64{"mud": 4}, map[string]float64{"fire": navigate.Banned}); z > 2.2 {
			t.Errorf("it goes out to %v, into the fire", z)
		}
		r.prefer(c, func(s *navigate.Settings) { s.BlockCosts["mud"] = math.Inf(1) })
		r.expectNoPath(c, goal, navigate.ErrCutOff)
	})
}

func TestItPassesThroughLayersThatItIgnores(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(3, 4, 0, 4, -40, 40, func(s *plugin.BodySettings) { s.Layer = "ward" })
		r.expectNoPath(r.add(at(0, 0, 5)), at(8, 0, 0), navigate.ErrCutOff)
		r.reach(r.add(vec{}, func(s *controllers.Settings) { s.Ignores = []string{"ward"} }), at(8, 0, 0), 3)
	})
}

func TestItTakesCornersOnIceWithoutFallingOff(t *testing.T) {
	both(t, func(r *rig) {
		ice := func(s *plugin.BodySettings) { s.Surface = &plugin.Surface{Grip: 0.1} }
		r.block(-1, 12, -1, 0, -0.7, 0.7, ice)
		r.block(10.6, 12, -1, 0, 0, 12, ice)
		r.reach(r.add(vec{}, noJumps), at(11.3, 0, 11), 14)
	})
}

func TestCellsThatAreNotLoadedAreNotEntered(t *testing.T) {
	both(t, func(r *rig) {
		r.fill("stone", -3, 20, -1, -1, -3, 3)
		from, to := voxel.Cell{X: 8, Y: -1, Z: -3}, voxel.Cell{X: 9, Y: 0, Z: 3}
		r.ok(r.grid.SetLoaded(from, to, false))
		c := r.add(vec{})
		r.expectNoPath(c, at(15, 0, 0), navigate.ErrCutOff)
		r.ok(r.grid.SetLoaded(from, to, true))
		r.reach(c, at(15, 0, 0), 4)
	})
}

func TestASearchStopsAtItsLimit(t *testing.T) {
	r := newRig(t, "box")
	r.block(-1e5, 1e5, -1, 0, -1e5, 1e5)
	r.block(9, 1e5, 0, 5, -1e5, 1e5)
	r.block(-5, -3, 0, 5, -1, 1)
	c := r.add(vec{})
	r.expectNoPath(c, at(-4, 5, 0), navigate.ErrCutOff)
	r.expectNoPath(c, at(10, 5, 0), navigate.ErrTooFar)
	r.expectNoPath(c, at(0, 30, 0), navigate.ErrGoal)
	r.ok(r.nav.GoTo(c, at(10, 5, 0)))
	if r.run(0.5, nil); len(r.failures[c.Parent()]) != 1 || r.nav.Status(c) != navigate.NoPath || apart(c.Feet(), vec{}) > 0 {
		t.Errorf("it is %v at %v after %v", r.nav.Status(c), c.Feet(), r.failures)
	}
}
