package controllers_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// roam is input that turns, jumps and crouches, and stays within about a metre of where it began.
func roam(tick int) controllers.Input {
	sin, cos := math.Sincos(float64(tick) / 8)
	return controllers.Input{Move: v32(vec{cos, 0, sin}), Jump: tick%70 > 60, Crouch: tick%100 > 90}
}

// predict plays for four seconds. After each tick it replays the last nine, and returns the furthest that this moved the character.
func predict(h hero, input func(tick int) controllers.Input) (worst float64, largest int) {
	const lag = 9
	var states [][]byte
	for tick := range 240 {
		states = append(states, h.Save(nil))
		largest = max(largest, len(states[tick]))
		h.SetInput(input(tick))
		h.rig.ok(h.rig.world.Step())
		if first := tick + 1 - lag; first >= 0 {
			wanted, _ := h.State()
			now := h.Save(nil)
			h.rig.ok(h.Replay(states[first], lag, func(i int) { h.SetInput(input(first + i)) }))
			got, _ := h.State()
			worst = max(worst, got.Sub(wanted).Len())
			h.rig.ok(h.Load(now))
		}
	}
	return worst, largest
}

func TestAReplayEndsWhereTheTicksDid(t *testing.T) {
	deck := func(r *rig) *plugin.Body { return r.solid(plugin.Kinematic, vec{-6, -1, -6}, vec{6, 0, 6}) }
	for name, c := range map[string]struct {
		build  func(r *rig)
		within float64 // m
	}{
		"steps and a wall": {func(r *rig) {
			r.floor()
			r.block(vec{0.5, 0, -5}, vec{5, 0.3, 5})
			r.block(vec{-5, 0, 0.6}, vec{5, 3, 2})
		}, 0},
		"a slope": {func(r *rig) { r.ground([2]float64{-10, -3}, [2]float64{10, 3}) }, 0},
		"a lift that turns corners": {func(r *rig) {
			r.ok(deck(r).FollowPath(plugin.Path{Points: points(vec{0, -0.5, 0}, vec{2, -0.5, 0}, vec{2, 1, 1}), Speed: 3, Pause: 0.1}))
		}, 1e-9},
		"a turntable": {func(r *rig) { r.ok(deck(r).SetSpin(math32.Vector3{Y: 60})) }, 1e-6},
		"a train":     {func(r *rig) { r.ok(deck(r).SetVelocity(math32.Vector3{X: 80})) }, 1e-9},
		"a ferry with a passenger": {func(r *rig) {
			r.ok(deck(r).SetVelocity(math32.Vector3{X: 5}))
			r.hero(vec{0.7, 0, 0.6})
		}, 0.01}, // the passenger gives way a little in the ticks, and not in a replay
		"a heavy raft": {func(r *rig) {
			r.block(vec{-50, -2, -50}, vec{50, -1, 50})
			r.crate(5000, vec{-6, -1, -6}, vec{6, 0, 6})
		}, 1e-3},
	} {
		t.Run(name, func(t *testing.T) {
			bothTypes(t, func(t *testing.T, kind string) {
				r := newRig(t, kind)
				c.build(r)
				h := r.hero(vec{})
				r.run(0.5)
				worst, largest := predict(h, roam)
				r.within("the largest correction", worst, 0, c.within)
				r.within("the bytes of the largest state", float64(largest), 50, 199)
			})
		})
	}
}

func TestARiderKeepsItsSpotOnADeckThatTheGameMoves(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		r := newRig(t, kind)
		node := r.solid(plugin.Kinematic, vec{-6, -1, -6}, vec{6, 0, 6}).Parent().GetNode()
		r.world.OnTick(func(dt float64) { node.SetPositionX(float32(1 - math.Cos(3*dt*float64(r.world.Tick())))) })
		h := r.hero(vec{})
		r.run(0.5)
		worst, _ := predict(h, func(int) controllers.Input { return controllers.Input{} })
		r.within("the largest correction", worst, 0, 1e-4)
	})
}

func TestAReplayHangsOnToAFastLedge(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		r := newRig(t, kind)
		wall := r.solid(plugin.Kinematic, vec{0.31, -5, -3}, vec{3, 1.9, 3})
		h := r.hero(vec{}, func(s *settings) { s.MantleHeight, s.Hang = 2.4, true })
		h.walk(east)
		r.run(0.5)
		speed := float32(0)
		r.world.OnTick(func(float64) {
			speed += 0.2
			r.ok(wall.SetVelocity(math32.Vector3{Z: speed}))
		})
		worst, _ := predict(h, func(int) controllers.Input { return controllers.Input{} })
		if r.within("the largest correction", worst, 0, 1e-4); h.Mode() != controllers.Hanging {
			t.Errorf("it is %v", h.Mode())
		}
	})
}

func TestAReplayChangesNothingElse(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		play := func(replays bool) (hashes []uint64) {
			r := newRig(t, kind)
			r.floor()
			r.crate(5, vec{1, 0, -0.3}, vec{1.6, 0.6, 0.3})
			r.ok(r.solid(plugin.Kinematic, vec{-2, 0, -2}, vec{-1, 2, 2}).SetVelocity(math32.Vector3{X: 0.3}))
			r.hero(vec{0, 0, 1.2}).walk(vec{0, 0, -0.1})
			h, events := r.hero(vec{}), 0
			r.world.Subscribe(plugin.OnJump, func(string, any) { events++ })
			for tick := range 120 {
				if state := h.Save(nil); replays && tick > 9 {
					before := events
					r.ok(h.Replay(state, 9, func(i int) { h.SetInput(roam(58 + i)) }))
					r.ok(h.Load(state))
					r.near("events in a replay", float64(events-before), 0, 0)
				}
				h.SetInput(roam(tick))
				r.ok(r.world.Step())
				hashes = append(hashes, r.world.Hash())
			}
			return hashes
		}
		with := play(true)
		for tick, wanted := range play(false) {
			if with[tick] != wanted {
				t.Fatalf("the worlds part in tick %d", tick)
			}
		}
	})
}

func TestAReplayMeetsWhatHasArrivedSince(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		r := newRig(t, kind)
		r.floor()
		_, fill := r.voxels(1)
		h := r.hero(vec{0, 0, 0.5})
		h.walk(vec{1, 0, 0})
		state := h.Save(nil)
		fill(voxel.Block{Name: "wall"}, 0, [3]int{2, 0, -3}, [3]int{2, 3, 3})
		joined := r.hero(vec{9, 0, 9})
		r.ok(h.Replay(state, 60, nil))
		r.near("x against the new wall", h.at()[0], 1.7, 0.01)
		if !joined.InWorld() || r.world.Tick() != 0 {
			t.Errorf("the newcomer is in the world: %v; the tick is %d", joined.InWorld(), r.world.Tick())
		}
	})
}

func TestAStateFindsItsGroundInAnotherWorld(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		here, there := newRig(t, kind), newRig(t, kind)
		from := here.hero(vec{})
		here.floor()
		floor := there.floor()
		to := there.hero(vec{5, 3, 5})
		from.walk(vec{1, 0, 0})
		here.run(1)
		there.ok(to.Load(from.Save(nil)))
		here.run(0.5)
		there.run(0.5, to.staysGrounded)
		if there.near("the distance between them", to.at().Sub(from.at()).Len(), 0, 1e-9); to.GroundNode() != floor.Parent() {
			t.Error("it does not stand on the floor")
		}
	})
}

func TestABodysStateCarriesItsPath(t *testing.T) {
	here, there := newRig(t, "box"), newRig(t, "box")
	from, to := here.solid(plugin.Kinematic, vec{}, vec{1, 1, 1}), there.solid(plugin.Kinematic, vec{}, vec{1, 1, 1})
	here.ok(from.FollowPath(plugin.Path{Points: points(vec{0.5, 0.5, 0.5}, vec{4.5, 0.5, 0.5}), Speed: 2}))
	here.run(1)
	there.ok(to.Load(from.Save(nil)))
	there.run(1.5)
	there.near("x after 5 m", there.at(to)[0], 3.5, 1e-9)
	crate := there.crate(1, vec{9, 0, 0}, vec{10, 1, 1})
	if crate.Load(from.Save(nil)) == nil || there.hero(vec{}).Load(from.Save(nil)) == nil || there.floor().Load(there.floor().Save(nil)) == nil {
		t.Error("a state was taken by another kind of thing")
	}
}

func FuzzCharacterState(f *testing.F) {
	yard := func(t testing.TB, kind string) hero {
		r := newRig(t, kind)
		r.floor()
		_, fill := r.voxels(1)
		fill(voxel.Block{Name: "stone"}, 0, [3]int{1, 0, -2}, [3]int{2, 0, 2})
		r.zone(plugin.Water, vec{-3, 0, -3}, vec{0, 1.5, 0})
		r.crate(20, vec{-0.5, 0, -0.5}, vec{0.5, 0.3, 0.5})
		r.hero(vec{0, 0, 1.2})
		return r.hero(vec{0, 0.3, 0})
	}
	h := yard(f, "capsule")
	for tick := range 100 {
		h.SetInput(roam(tick))
		if h.rig.ok(h.rig.world.Step()); tick%10 == 0 {
			f.Add(h.Save(nil), tick%20 == 0)
		}
	}
	f.Add([]byte{}, true)
	f.Fuzz(func(t *testing.T, state []byte, box bool) {
		h := yard(t, map[bool]string{true: "box", false: "capsule"}[box])
		before := h.Save(nil)
		if err := h.Load(state); err != nil {
			if !bytes.Equal(h.Save(nil), before) {
				t.Fatalf("a refused state has changed the character: %v", err)
			}
			return
		}
		h.rig.ok(h.Replay(state, 3, nil))
		h.rig.ok(h.Load(state))
		h.rig.run(0.1)
		h.rig.ok(h.Load(h.Save(nil)))
	})
}

// BenchmarkReplay is nine ticks of one walking character, among 300 mobs and 100 crates.
func BenchmarkReplay(b *testing.B) {
	for _, kind := range []string{"capsule", "box"} {
		for _, ground := range []string{"floor", "lift"} {
			b.Run(kind+"/"+ground, func(b *testing.B) {
				r := newRig(b, kind)
				r.floor()
				for i := range 400 {
					if at := (vec{float64(i%20)*2 + 5, 0, float64(i/20) * 2}); i%4 == 0 {
						r.crate(10, at, at.Add(vec{0.5, 0.5, 0.5}))
					} else {
						r.hero(at).walk(vec{0, 0, 0.1})
					}
				}
				if ground == "lift" {
					r.ok(r.solid(plugin.Kinematic, vec{-4, 0, -4}, vec{4, 0.1, 4}).SetVelocity(math32.Vector3{Y: 1}))
				}
				h := r.hero(vec{0, 0.1, 0})
				h.walk(vec{0.6, 0, 0.8})
				r.run(0.25)
				state := h.Save(nil)
				r.run(0.15)
				for b.Loop() {
					r.ok(h.Replay(state, 9, nil))
				}
				b.ReportMetric(float64(len(state)), "bytes")
			})
		}
	}
}
