package controllers_test

import (
	"math"
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

// A climber's jump lifts its feet 1.2 m, so it reaches 3.2 m.
func mantles(s *settings) { s.MantleHeight = 2 }
func hangs(s *settings)   { s.MantleHeight, s.Hang = 2, true }

// wall adds a floor, and a block whose face is at x = 1 and whose top is at a height.
func (r *rig) wall(kind plugin.BodyType, top float64) *plugin.Body {
	r.floor()
	return r.solid(kind, vec{1, 0.01, -3}, vec{9, top, 3})
}

// leap walks east and jumps, until it is in a mode, and then lets go of the input.
func (h hero) leap(mode controllers.Mode) {
	h.rig.Helper()
	h.walk(east)
	h.rig.run(0.4)
	h.Jump()
	for ticks := 0.0; h.Mode() != mode; ticks++ {
		if h.rig.run(h.rig.dt); ticks*h.rig.dt > 2 {
			h.rig.Fatalf("it is %v at %.3f, and was never %v", h.Mode(), h.at(), mode)
		}
	}
	h.walk(vec{})
}

func (h hero) is(mode controllers.Mode, height float64) {
	h.rig.Helper()
	if h.Mode() != mode || math.Abs(h.at()[1]-height) > 0.01 {
		h.rig.Errorf("it is %v at %.3f, want %v at a height of %v", h.Mode(), h.at(), mode, height)
	}
}

func TestAMantleEndsAtRestJustOverTheEdge(t *testing.T) {
	for _, depth := range []float64{0.1, 8} {
		anyHeading(t, func(r *rig) {
			r.floor()
			wall, h := r.block(vec{1, 0, -3}, vec{1 + depth, 3, 3}), r.hero(vec{}, mantles)
			r.run(r.dt)
			r.listen()
			r.world.Subscribe(plugin.OnMantle, func(name string, e any) { r.events[name] = append(r.events[name], *e.(*plugin.Event)) })
			h.leap(controllers.Mantling)
			r.run(2, func() {
				if h.Mode() == controllers.Walking {
					h.staysGrounded()
				}
			})
			h.is(controllers.Walking, 3)
			r.within("x", h.at()[0], 1, 1.2)
			if r.once(plugin.OnMantle).Other != wall.Parent() {
				r.Error("the event names another ledge")
			}
		})
	}
}

func TestAJumpThatClearsALedgeStaysAJump(t *testing.T) {
	both(t, func(r *rig) {
		r.wall(plugin.Static, 1)
		h := r.hero(vec{}, mantles)
		h.walk(east)
		r.run(0.5)
		h.Jump()
		_, high := r.span(1, h)
		r.near("the top of the jump", high[1], 1.2, 0.01)
	})
}

func TestItMantlesOverASteepBevel(t *testing.T) {
	both(t, func(r *rig) {
		r.ground([2]float64{-5, 0}, [2]float64{1, 0}, [2]float64{1, 2.8}, [2]float64{1.1, 3}, [2]float64{9, 3})
		h := r.hero(vec{}, mantles)
		h.leap(controllers.Mantling)
		r.run(2)
		h.is(controllers.Walking, 3)
	})
}

func TestItHangsShimmiesToTheEndAndClimbs(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.wall(plugin.Static, 3)
		h := r.hero(vec{}, hangs)
		h.leap(controllers.Hanging)
		r.run(1)
		h.is(controllers.Hanging, 1)
		r.staysStill(1, h, 1e-3)
		from := h.at()
		h.walk(vec{0, 0, 1})
		r.run(1)
		r.near("the way along, at half of ClimbSpeed", h.at()[2]-from[2], 1.5, 0.01)
		r.run(3)
		h.is(controllers.Hanging, 1)
		r.within("z at the ledge's end", h.at()[2], 2.7, 3)
		h.walk(vec{})
		h.Jump()
		r.run(2)
		h.is(controllers.Walking, 3)
	})
}

func TestItShimmiesRoundATower(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.body(plugin.Static, plugin.Cylinder{Radius: 2, Height: 3}, vec{3, 1.5, 0}, mgl64.QuatIdent())
		h := r.hero(vec{}, hangs)
		h.leap(controllers.Hanging)
		r.run(5, func() { h.walk(h.at().Sub(vec{3, 0, 0}).Cross(vec{0, 1, 0}).Normalize()) })
		h.is(controllers.Hanging, 1)
		r.within("x after half a round", h.at()[0], 5, 5.5)
	})
}

func TestWhatEndsAHang(t *testing.T) {
	for name, end := range map[string]func(h hero, wall *plugin.Body){
		"a crouch":          func(h hero, _ *plugin.Body) { h.Crouch(true) },
		"a move away":       func(h hero, _ *plugin.Body) { h.walk(west) },
		"a blow":            func(h hero, _ *plugin.Body) { h.kick(vec{-200, 0, 0}) },
		"a drive":           func(h hero, _ *plugin.Body) { h.dash(vec{-3, 0, 0}, 0.1) },
		"a teleport":        func(h hero, _ *plugin.Body) { h.rig.ok(h.Teleport(v32(vec{-5, 1, 0}))) },
		"a ledge that goes": func(_ hero, wall *plugin.Body) { wall.Dispose() },
	} {
		t.Run(name, func(t *testing.T) {
			both(t, func(r *rig) {
				wall, h := r.wall(plugin.Static, 3), r.hero(vec{}, hangs)
				h.leap(controllers.Hanging)
				r.run(0.5)
				end(h, wall)
				r.run(0.6) // a fall of 1 m takes 0.45 s
				h.is(controllers.Walking, 0)
			})
		})
	}
}

func TestALedgeThatGoesInMidClimbDropsIt(t *testing.T) {
	both(t, func(r *rig) {
		wall, h := r.wall(plugin.Static, 3), r.hero(vec{}, mantles)
		h.leap(controllers.Mantling)
		r.run(0.2)
		wall.Dispose()
		from := h.at()
		_, high := r.span(1, h)
		r.near("the rise since", high[1], from[1], 1e-3)
		h.is(controllers.Walking, 0)
	})
}

func TestItClimbsALedgeTooLowToHangFrom(t *testing.T) {
	both(t, func(r *rig) {
		r.wall(plugin.Static, 1.9)
		h := r.hero(vec{}, hangs, func(s *settings) { s.JumpHeight = 0.3 })
		h.leap(controllers.Mantling)
		r.run(2)
		h.is(controllers.Walking, 1.9)
	})
}

func TestItKeepsToALedgeThatMovesAndTurns(t *testing.T) {
	for name, c := range map[string]struct{ velocity, spin math32.Vector3 }{
		"away": {velocity: math32.Vector3{X: 6}}, "toward": {velocity: math32.Vector3{X: -6}}, "along": {velocity: math32.Vector3{Z: 20}},
		"up": {velocity: math32.Vector3{Y: 4}}, "round": {spin: math32.Vector3{Y: 45}},
	} {
		t.Run(name, func(t *testing.T) {
			both(t, func(r *rig) {
				wall, h := r.wall(plugin.Kinematic, 3), r.hero(vec{}, hangs)
				h.leap(controllers.Hanging)
				r.ok(wall.SetVelocity(c.velocity))
				r.ok(wall.SetSpin(c.spin))
				// The feet in the wall's own frame, from the middle of its top edge.
				place := func(seconds float64) vec {
					back := mgl64.QuatRotate(-mgl64.DegToRad(float64(c.spin.Y))*seconds, vec{0, 1, 0})
					return back.Rotate(h.at().Sub(r.at(wall))).Sub(vec{-4, 1.495, 0})
				}
				r.run(2)
				r.near("the miss of its hold", place(2).Sub(vec{-0.3, -2, 0}).Len(), 0, 0.03)
				h.Jump()
				r.run(2)
				end := place(4)
				r.within("how far in it is", end[0], 0.02, 0.2)
				r.near("its miss in height and along the edge", math.Hypot(end[1], end[2]), 0, 0.03)
				h.staysGrounded()
			})
		})
	}
}

func TestVoxelLedgesHoldAndTheSeamsOfAWallDoNot(t *testing.T) {
	both(t, func(r *rig) {
		_, fill := r.voxels(1)
		fill(stone, 0, [3]int{1, 0, -3}, [3]int{4, 2, 3})
		for y := range 6 {
			r.block(vec{1, float64(y), 17}, vec{3, float64(y + 1), 23})
		}
		fill(stone, 0, [3]int{1, 0, 27}, [3]int{4, 6, 33})
		for _, z := range []float64{20, 30} {
			h := r.hero(vec{0.5, 0, z}, hangs)
			h.walk(east)
			h.Jump()
			r.run(1.5)
			h.is(controllers.Walking, 0)
		}
		h := r.hero(vec{0, 0, 0.5}, hangs)
		h.leap(controllers.Hanging)
		h.walk(vec{0, 0, 1})
		r.run(1)
		h.is(controllers.Hanging, 1)
		r.near("z, past two seams", h.at()[2], 2, 0.01)
		h.walk(vec{})
		fill(air, 0, [3]int{1, 1, -3}, [3]int{4, 2, 3})
		r.run(1)
		if h.Mode() != controllers.Walking {
			r.Errorf("it is %v from blocks that have gone", h.Mode())
		}
	})
}

func TestMovesGoOnAlikeAfterARollbackALoadAndAReplay(t *testing.T) {
	// The input of a tick: a jump to a moving ledge, a shimmy, the climb, and a dash with lock-on.
	steer := func(h hero, tick int) {
		in := controllers.Input{Move: v32(east), Jump: tick >= 20 && tick < 60 || tick == 100}
		if tick > 70 && tick < 100 {
			in.Move = v32(vec{0, 0, 1})
		}
		if h.SetInput(in); tick == 160 {
			h.dash(vec{4, 0, -2}, 0.41)
			h.TurnToward(v32(west))
		}
	}
	build := func(t *testing.T, kind string) hero {
		r := newRig(t, kind)
		r.ok(r.wall(plugin.Kinematic, 3).SetVelocity(math32.Vector3{Z: 0.5}))
		return r.hero(vec{}, hangs)
	}
	play := func(h hero, from, to int) vec {
		for tick := from; tick < to; tick++ {
			steer(h, tick)
			h.rig.run(h.rig.dt)
		}
		return h.at()
	}
	bothTypes(t, func(t *testing.T, kind string) {
		const end = 200
		for tick, mode := range map[int]controllers.Mode{85: controllers.Hanging, 120: controllers.Mantling, 170: controllers.Walking} {
			h, other := build(t, kind), build(t, kind)
			r := h.rig
			if play(h, 0, tick); h.Mode() != mode || h.Driving() != (tick == 170) {
				t.Fatalf("it is %v in tick %d", h.Mode(), tick)
			}
			var snapshot plugin.Snapshot
			r.ok(r.world.Snapshot(&snapshot))
			saved, state := must(r.world.Save(nil, nil)), h.Save(nil)
			want := play(h, tick, end)
			r.ok(h.Replay(state, end-tick, func(i int) { steer(h, tick+i) }))
			r.near("the miss of a replay", h.at().Sub(want).Len(), 0, 1e-6)
			r.ok(r.world.Restore(&snapshot))
			r.near("the miss of a rollback", play(h, tick, end).Sub(want).Len(), 0, 0)
			must(other.rig.world.Load(saved))
			r.near("the miss of a saved game", play(other, tick, end).Sub(want).Len(), 0, 0)
		}
	})
}
