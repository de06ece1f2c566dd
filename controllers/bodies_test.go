package controllers_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
)

func (r *rig) deck() *plugin.Body { return r.solid(plugin.Kinematic, vec{-3, -0.4, -3}, vec{3, 0, 3}) }

func TestRidesAPlatformWithoutSlip(t *testing.T) {
	anyHeading(t, func(r *rig) {
		deck := r.deck()
		riders := []hero{r.hero(vec{}), r.hero(vec{0.87, 0, 0})}
		for _, velocity := range []vec{{12, 0, 0}, {-8, 9, 1}, {0, -30, 0}, {0, 30, 0}, {}} {
			r.ok(deck.SetVelocity(r.way(velocity)))
			r.run(0.5, riders[0].staysGrounded, riders[1].staysGrounded, func() {
				for i, h := range riders {
					r.near("slip", h.at().Sub(r.at(deck)).Sub(vec{0.87 * float64(i), 0.2, 0}).Len(), 0, 1e-4)
				}
			})
			r.near("velocity", riders[0].speed().Sub(velocity).Len(), 0, 1e-4)
		}
		if riders[0].GroundNode() != deck.Parent() {
			r.Error("its ground is not the deck's node")
		}
	})
}

func TestTurnsWithATurntable(t *testing.T) {
	anyHeading(t, func(r *rig) {
		deck := r.deck()
		h := r.hero(vec{2, 0, 0})
		r.ok(deck.SetSpin(v32(vec{0, 90, 0})))
		r.run(5)
		r.near("slip", h.at().Sub(vec{0, 0, -2}).Len(), 0, 1e-3)
		facing, want := h.Facing(), r.way(east)
		r.near("facing", float64(facing.Dot(&want)), 1, 1e-5)
	})
}

func TestKeepsAPlatformsVelocityInAJump(t *testing.T) {
	for _, velocity := range []vec{{6, 0, 0}, {0, 5, 0}, {2, -7, 0}} {
		anyHeading(t, func(r *rig) {
			deck := r.deck()
			h := r.hero(vec{})
			r.ok(deck.SetVelocity(r.way(velocity)))
			r.run(0.5)
			r.listen()
			h.Jump()
			apex := 0.0
			r.run(1.5, func() { apex = max(apex, h.at()[1]-r.at(deck)[1]-0.2) })
			r.near("apex above the deck", apex, 1.2, 0.003)
			r.near("slip", h.at().Sub(r.at(deck)).Sub(vec{0, 0.2, 0}).Len(), 0, 1e-3)
			r.near("landing speed", r.once(plugin.OnLand).Speed, math.Sqrt(2*g*1.2), g*r.dt)
		})
	}
}

func TestIsPickedUpByALiftThatRisesOutOfTheFloor(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		lift := r.solid(plugin.Kinematic, vec{-2, -1, -2}, vec{2, -0.5, 2})
		h := r.hero(vec{})
		r.ok(lift.SetVelocity(r.way(vec{0, 2, 0})))
		r.run(1, h.staysGrounded)
		r.near("height", h.at()[1], 1.5, 1e-3)
		r.ok(lift.SetVelocity(r.way(vec{0, -2, 0})))
		r.run(1.5, h.staysGrounded)
		r.near("height once it has sunk", h.at()[1], 0, 1e-3)
	})
}

func TestAMovingWallPushesAQueue(t *testing.T) {
	for _, speed := range []float64{1, 6} {
		anyHeading(t, func(r *rig) {
			r.floor()
			wall := r.solid(plugin.Kinematic, vec{-2, 0.05, -40}, vec{-1.9, 3, 40})
			r.ok(wall.SetVelocity(r.way(vec{speed, 0, 0})))
			r.listen()
			first, second := r.hero(vec{}), r.hero(vec{1, 0, 0})
			r.run(3, func() {
				for _, h := range []hero{first, second} {
					r.within("clearance", h.at()[0]-r.at(wall)[0]-0.05, r.reach()-0.002, 99)
				}
			})
			r.near("speed", first.speed()[0], speed, 0.06*speed)
			r.near("crushes", float64(len(r.events[plugin.OnCrush])), 0, 0)
		})
	}
}

func TestAFastThinWallCannotPassIt(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		wall := r.solid(plugin.Kinematic, vec{-4, 0.05, -9}, vec{-3.95, 3, 9})
		r.ok(wall.SetVelocity(r.way(vec{60, 0, 0})))
		h := r.hero(vec{})
		r.run(1)
		r.near("clearance", h.at()[0]-r.at(wall)[0]-0.025, r.reach(), 0.002)
		r.near("speed", h.speed()[0], 60, 0.1)
	})
}

func TestAThrownCharacterKnocksAnotherOverButAWalkerDoesNot(t *testing.T) {
	both(t, func(r *rig) {
		r.floor(func(s *plugin.BodySettings) { s.Surface = &plugin.Surface{} })
		thrown, hit := r.hero(vec{}), r.hero(vec{2, 0, 0}, func(s *settings) { s.Mass = 40 })
		r.block(vec{-9, 0, 4}, vec{9, 0.1, 6})
		walker, wall := r.hero(vec{0, 0.1, 5}), r.hero(vec{2, 0.1, 5})
		thrown.kick(vec{80 * 15, 0, 0})
		walker.walk(east)
		r.run(0.35) // it lets go at full speed, and slides into the other
		walker.walk(vec{})
		r.run(0.65)
		r.near("x of the walker", walker.at()[0], 1.4, 1e-3)
		r.near("the speed of the one hit", hit.speed()[0], 10, 0.01)
		r.near("the speed of the one thrown", thrown.speed()[0], 10, 0.01)
		r.near("x of the one walked into", wall.at()[0], 2, 1e-9)
	})
}

func TestStepsOntoTheLowEndOfAPlank(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.body(plugin.Dynamic, plugin.Box{Size: vec{6, 0.2, 2}}, vec{4, 0.6, 0}, mgl64.QuatRotate(math.Asin(0.5/3), vec{0, 0, 1}), func(s *plugin.BodySettings) { s.Mass = 300 })
		r.block(vec{6, 0, -1}, vec{6.2, 0.83, 1})
		h := r.hero(vec{})
		h.walk(vec{0.4, 0, 0})
		r.run(2, h.staysGrounded)
		r.near("height at its middle", h.at()[1], 0.7, 0.06)
	})
}

func TestASqueezeKeepsItOnItsFloor(t *testing.T) {
	t.Run("press", func(t *testing.T) {
		anyHeading(t, func(r *rig) {
			r.ground([2]float64{-9, 0}, [2]float64{9, 0})
			press := r.solid(plugin.Kinematic, vec{-3, 2.5, -3}, vec{3, 2.8, 3})
			h := r.hero(vec{})
			r.listen()
			for _, speed := range []float64{-1, 1} {
				r.ok(press.SetVelocity(r.way(vec{0, speed, 0})))
				r.run(2, func() { r.near("distance from its place", h.at().Len(), 0, 1e-3) })
			}
			if r.once(plugin.OnCrush).Other != press.Parent() {
				r.Error("the crush does not name the press")
			}
		})
	})
	t.Run("lift", func(t *testing.T) {
		anyHeading(t, func(r *rig) {
			lift := r.deck()
			r.block(vec{-9, 2.5, -9}, vec{9, 2.7, 9})
			h := r.hero(vec{})
			r.listen()
			for _, speed := range []float64{1, -1} {
				r.ok(lift.SetVelocity(r.way(vec{0, speed, 0})))
				r.run(1.5, func() { // it stays under the ceiling, 0.7 m up, and the lift takes it down again
					r.near("distance from its place", h.at().Sub(vec{0, min(r.at(lift)[1]+0.2, 0.7), 0}).Len(), 0, 2e-3)
				})
			}
			r.once(plugin.OnCrush)
		})
	})
	t.Run("vice", func(t *testing.T) {
		anyHeading(t, func(r *rig) {
			r.floor()
			r.sheet(2, 2, func(i, j int) vec { return vec{1, float64(i) * 5, float64(j)*10 - 5} })
			jaw := r.solid(plugin.Kinematic, vec{-4, 0.05, -4}, vec{-1, 4, 4})
			h := r.hero(vec{})
			r.listen()
			for _, speed := range []float64{1, -1} {
				r.ok(jaw.SetVelocity(r.way(vec{speed, 0, 0})))
				r.run(1.8, func() {
					r.within("x", h.at()[0], -0.01, 1-r.reach()+1e-3)
					r.near("y", h.at()[1], 0, 1e-3)
				})
			}
			r.once(plugin.OnCrush)
		})
	})
}

func TestPushesWithMassTimesAcceleration(t *testing.T) {
	// Friction holds a crate of over 80·40 / (0.5·9.81) = 652 kg.
	for mass, moves := range map[float64]bool{2: true, 60: true, 500: true, 800: false} {
		anyHeading(t, func(r *rig) {
			r.floor()
			crate := r.crate(mass, vec{1, 0, -2}, vec{3, 1.2, 2})
			h := r.hero(vec{})
			h.walk(east)
			r.run(2, h.staysGrounded, func() {
				r.within("the crate's speed", r.velocity(crate).Len(), 0, 5.5)
				if r.turn == mgl64.QuatIdent() {
					r.within("overlap", float64(sunk(r, h)), 0, 0.002)
				}
			})
			if travel := r.at(crate)[0] - 2; travel > 1 != moves || !moves && travel > 0.25 {
				r.Errorf("%v kg moved %.3f m", mass, travel)
			}
		})
	}
}

func TestDoesNotPushACrateThroughAWall(t *testing.T) {
	for _, mass := range []float64{0.5, 20} {
		both(t, func(r *rig) {
			r.floor()
			r.block(vec{4, 0, -9}, vec{4.1, 3, 9})
			crate := r.crate(mass, vec{1, 0, -0.5}, vec{2, 1, 0.5})
			h := r.hero(vec{})
			h.walk(east)
			r.run(3, func() { r.within("the crate's x", r.at(crate)[0], 1.49, 3.56) })
			r.near("the crate's x at the end", r.at(crate)[0], 3.5, 0.02)
			r.near("x", h.at()[0], 2.7, 0.02)
		})
	}
}

func TestSharesMomentumWithWhatHitsIt(t *testing.T) {
	for _, speed := range []float64{6, 60} {
		both(t, func(r *rig) {
			r.floor(func(s *plugin.BodySettings) { s.Surface = &plugin.Surface{} })
			ball := r.body(plugin.Dynamic, plugin.Sphere{Radius: 0.3}, vec{-1.5, 1.2, 0}, mgl64.QuatIdent(), func(s *plugin.BodySettings) {
				s.Mass, s.Velocity = 40, v32(vec{speed, 0, 0})
			})
			h := r.hero(vec{})
			r.listen()
			r.run(0.25)
			r.near("speed", h.speed()[0], speed/3, 0.02*speed)
			r.near("momentum", 80*h.speed()[0]+40*r.velocity(ball)[0], 40*speed, 0.01)
			r.near("the hit's speed", r.events[plugin.OnHit][0].Speed, speed, 0.1)
		})
	}
}

func TestACrateComesToRestOnItsHead(t *testing.T) {
	r := newRig(t, "box")
	r.floor()
	crate, h := r.crate(30, vec{-0.2, 3, -0.2}, vec{0.2, 3.4, 0.2}), r.hero(vec{})
	r.run(2, h.staysGrounded)
	r.near("the crate's height", r.at(crate)[1], 2, 0.01)
	r.near("distance from its place", h.at().Len(), 0, 1e-3)
}

func TestWeighsOnASeesaw(t *testing.T) {
	// 80 kg at 1.5 m balance 60 kg at 2 m.
	for load, wins := range map[float64]bool{50: true, 70: false} {
		both(t, func(r *rig) {
			r.floor()
			plank := r.crate(20, vec{-3, 0.5, -0.6}, vec{3, 0.6, 0.6})
			must(plugin.AttachJoint(r.world, plank, plugin.JointSettings{Type: plugin.Hinge, Pivot: v32(vec{0, 0.55, 0}), Axis: v32(vec{0, 0, 1})}))
			r.crate(load, vec{-2.25, 0.6, -0.25}, vec{-1.75, 1.1, 0.25})
			h := r.hero(vec{1.5, 0.6, 0})
			if r.run(4, h.staysGrounded); h.at()[1] < 0.5 != wins {
				r.Errorf("against %v kg it ends at %.3f", load, h.at())
			}
			r.staysStill(1, h, 0.005)
		})
	}
}

func TestRidesADynamicRaft(t *testing.T) {
	both(t, func(r *rig) {
		r.floor(func(s *plugin.BodySettings) { s.Friction = 0 })
		raft := r.crate(200, vec{-2, 0, -2}, vec{2, 0.5, 2})
		h := r.hero(vec{0, 0.5, 0})
		r.ok(raft.SetForce(v32(vec{400, 0, 0})))
		r.run(2, h.staysGrounded)
		r.near("the raft's travel", r.at(raft)[0], 400.0/(200+80)*2*2/2, 0.03) // a tick's lead is 0.024 m
		r.near("slip", h.at()[0]-r.at(raft)[0], 0, 0.001)
	})
}

func TestLandsOnACrateWithoutUpsettingIt(t *testing.T) {
	for _, mass := range []float64{1, 4, 30, 500} {
		both(t, func(r *rig) {
			r.floor()
			crate, h := r.crate(mass, vec{-0.5, 0, -0.5}, vec{0.5, 1, 0.5}), r.hero(vec{0.2, 4, 0.1})
			r.run(2)
			r.near("the crate's travel", r.at(crate).Sub(vec{0, 0.5, 0}).Len(), 0, 0.02)
			r.near("distance from the top", h.at().Sub(vec{0.2, 1, 0.1}).Len(), 0, 0.03)
			r.staysStill(1, h, 0.002)
		})
	}
}

func TestWadesThroughLitter(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		var litter []*plugin.Body
		for i := range 24 {
			at := vec{1 + 0.35*float64(i), 0.1, 0.2 * float64(i%3-1)}
			shape := []plugin.Shape{plugin.Sphere{Radius: 0.1}, plugin.Box{Size: vec{0.2, 0.2, 0.2}}, plugin.Cylinder{Radius: 0.05, Height: 0.2}}[i/3%3]
			litter = append(litter, r.body(plugin.Dynamic, shape, at, mgl64.QuatIdent(), func(s *plugin.BodySettings) { s.Mass = 0.2 }))
		}
		h := r.hero(vec{})
		h.walk(east)
		r.run(3, func() {
			r.within("height", h.at()[1], -1e-3, 0.3)
			r.within("speed over its ground", h.speed().Sub(r.turn.Inverse().Rotate(widen(h.GroundVelocity()))).Len(), 0, 5.05) // a ball rolls underfoot
			for _, piece := range litter {
				r.within("the litter's speed", r.velocity(piece).Len(), 0, 8)
			}
		})
		r.within("x", h.at()[0], 13, 15)
	})
}

func TestOpensADoor(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		door := r.crate(25, vec{2, 0.05, -0.7}, vec{2.08, 2.1, 0.5})
		must(plugin.AttachJoint(r.world, door, plugin.JointSettings{Type: plugin.Hinge, Pivot: v32(vec{2.04, 1, -0.7}), Axis: v32(vec{0, 1, 0}), MinAngle: -100, MaxAngle: 100}))
		h := r.hero(vec{})
		h.walk(vec{0.5, 0, 0})
		r.run(3, h.staysGrounded)
		r.within("x", h.at()[0], 6, 7.5)
	})
}

func TestRidesAConveyorOfBlocks(t *testing.T) {
	both(t, func(r *rig) {
		_, fill := r.voxels(1)
		belt := stone
		belt.Surface = &plugin.Surface{Grip: 1, Velocity: v32(vec{2, 0, 0})}
		fill(belt, 0, [3]int{-1, -1, -2}, [3]int{3, -1, 2})
		h := r.hero(vec{})
		r.run(1)
		r.near("x after 1 s", h.at()[0], 2, 1e-6)
		r.run(3)
		r.within("x where the belt ends", h.at()[0], 4, 4.4)
	})
}

func TestABlastThrowsItAway(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{3, 0, 0})
		r.run(1)
		// The middle is 0.9 m up, so the push is along (3, 4) and half of full strength.
		r.ok(r.world.Blast(v32(vec{0, -3.1, 0}), 10, 1600))
		r.run(0.5)
		r.near("x speed", h.speed()[0], 6, 1e-4)
		r.near("y speed", h.speed()[1], 8-g/2, 1e-4)
	})
}

func TestWhatRollsUnderfootDoesNotLaunchIt(t *testing.T) {
	lying := mgl64.QuatRotate(math.Pi/2, east)
	for _, mass := range []float64{4, 50} {
		for _, shape := range []plugin.Shape{plugin.Sphere{Radius: 0.1}, plugin.Sphere{Radius: 0.6}, plugin.Cylinder{Radius: 0.15, Height: 2}, plugin.Box{Size: vec{0.3, 0.3, 0.3}}} {
			both(t, func(r *rig) {
				r.floor()
				radius := float64(shape.BoundingBox().Max.X)
				weigh := func(s *plugin.BodySettings) { s.Mass = mass }
				bodies := []*plugin.Body{r.body(plugin.Dynamic, shape, vec{0, radius, 0}, lying, weigh), r.body(plugin.Dynamic, shape, vec{2, radius, 6}, lying, weigh)}
				stander, walker := r.hero(vec{0.05, 2 * radius, 0}), r.hero(vec{0, 0, 6})
				walker.walk(east)
				r.run(3, func() {
					// Falling 1.2 m gives 4.9 m/s, and walking 5.
					r.within("speed", max(stander.speed().Len(), walker.speed().Len()), 0, 7)
					r.within("a body's speed", max(r.velocity(bodies[0]).Len(), r.velocity(bodies[1]).Len()), 0, 8)
				})
			})
		}
	}
}

func TestAFastThinLiftCatchesItInMidAir(t *testing.T) {
	anyHeading(t, func(r *rig) {
		lift := r.solid(plugin.Kinematic, vec{-2, -0.05, -2}, vec{2, 0, 2})
		r.ok(lift.SetVelocity(r.way(vec{0, 60, 0})))
		h := r.hero(vec{0, 9, 0})
		r.run(0.5, func() { r.within("height above the lift", h.at()[1]-r.at(lift)[1], 0.024, 9) })
		h.staysGrounded()
		r.near("height", h.at()[1], 30, 1e-3)
	})
}

func TestAHeavyCrateCannotRamItIntoAWall(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{1, 0, -9}, vec{2, 3, 9})
		crate, h := r.crate(5000, vec{-4, 0, -1}, vec{-2, 1.5, 1}), r.hero(vec{})
		r.ok(crate.SetVelocity(v32(vec{12, 0, 0})))
		r.run(1, func() { r.within("the crate's front", r.at(crate)[0]+1, -2, 0.42) })
		r.near("x", h.at()[0], 0.7, 1e-3)
	})
}

func TestFeelsTheSurfaceUnderItsMiddle(t *testing.T) {
	both(t, func(r *rig) {
		r.block(vec{-9, -1, -9}, vec{0, 0, 9})
		r.block(vec{0, -1, -9}, vec{9, 0, 9}, func(s *plugin.BodySettings) { s.Surface = &plugin.Surface{Grip: 1, Velocity: v32(vec{0, 0, 2})} })
		on, off := r.hero(vec{0.05, 0, 0}), r.hero(vec{-0.05, 0, -5})
		r.run(1)
		r.near("the speed on the belt", on.speed()[2], 2, 1e-9)
		r.near("the speed beside it", off.speed()[2], 0, 1e-9)
	})
}

func TestEdgeGuardHoldsOnATurningDeck(t *testing.T) {
	both(t, func(r *rig) {
		r.ok(r.deck().SetSpin(v32(vec{0, 45, 0})))
		h := r.hero(vec{}, func(s *settings) { s.EdgeGuard = true })
		h.Crouch(true)
		h.walk(east)
		r.run(8, h.staysGrounded)
		r.within("distance from the axis", h.at().Len(), 2.9, 4.7)
	})
}

func TestPushesACrateJustAboveStepHeight(t *testing.T) {
	for _, height := range []float64{0.42, 0.5} {
		both(t, func(r *rig) {
			r.floor()
			crate, h := r.crate(10, vec{1, 0, -1}, vec{2, height, 1}), r.hero(vec{})
			h.walk(east)
			r.run(2, h.staysGrounded)
			r.within("the crate's travel", r.at(crate)[0]-1.5, 4, 9)
		})
	}
}

func TestDoesNotHopAgainstAJammedCrate(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{4, 0, -9}, vec{5, 3, 9})
		r.crate(2, vec{1, 0, -0.5}, vec{2, 1, 0.5})
		r.crate(20, vec{2.2, 0, -0.4}, vec{3.2, 1, 0.6})
		h := r.hero(vec{})
		h.walk(east)
		r.run(8, func() { r.near("height", h.at()[1], 0, 0.005) })
	})
}

func TestStaysCrouchedUnderALoad(t *testing.T) {
	r := newRig(t, "box")
	r.floor()
	h := r.hero(vec{})
	h.Crouch(true)
	crate := r.crate(200, vec{-0.2, 2, -0.2}, vec{0.2, 2.4, 0.2})
	r.run(1)
	h.Crouch(false)
	r.run(1)
	r.near("height", h.Height(), 1.2, 0)
	r.near("the crate's height", r.at(crate)[1], 1.4, 0.01)
}

func TestLeavesABodyThatItIsPutIn(t *testing.T) {
	for _, kind := range []plugin.BodyType{plugin.Kinematic, plugin.Dynamic} {
		both(t, func(r *rig) {
			r.floor()
			r.solid(kind, vec{-0.5, 0, -2}, vec{3, 3, 2}, func(s *plugin.BodySettings) { s.Mass = 5000 })
			h := r.hero(vec{})
			r.run(0.5)
			r.near("distance from the nearest way out", h.at().Sub(vec{-0.8, 0, 0}).Len(), 0, 0.01)
		})
	}
}

func TestIsSqueezedOutOfAClosingWedge(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{-20, 0, -2}, vec{20, 3, -0.5})
		jaw := r.body(plugin.Kinematic, plugin.Box{Size: vec{30, 3, 1}}, vec{0, 1.6, 1.5}, mgl64.QuatRotate(mgl64.DegToRad(-20), vec{0, 1, 0}))
		r.ok(jaw.SetVelocity(v32(vec{0, 0, -1})))
		h := r.hero(vec{})
		r.run(3, func() { r.within("overlap", float64(sunk(r, h)), 0, 0.002) })
		r.within("x", h.at()[0], 4, 9)
	})
}

func TestALightBoardThatShootsAwayDoesNotTakeItAlong(t *testing.T) {
	both(t, func(r *rig) {
		r.floor(func(s *plugin.BodySettings) { s.Friction = 0 })
		board, h := r.crate(10, vec{-0.6, 0, -0.6}, vec{0.6, 0.1, 0.6}), r.hero(vec{0, 0.1, 0})
		r.run(0.5)
		r.ok(board.SetVelocity(v32(vec{20, 0, 0})))
		r.run(1, func() { r.within("speed", h.speed().Len(), 0, 5) })
	})
}
