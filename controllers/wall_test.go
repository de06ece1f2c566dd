package controllers_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

func TestSlidesAlongWallsWithoutCatching(t *testing.T) {
	walls := map[string]func(r *rig){
		"tiles": func(r *rig) {
			for x := -3.0; x < 30; x++ {
				r.block(vec{x, 0, 1}, vec{x + 1, 1, 2})
				r.block(vec{x + 0.4, 1, 1}, vec{x + 1.4, 4, 2})
			}
		},
		"mesh": func(r *rig) { r.sheet(70, 9, func(i, j int) vec { return vec{float64(i)/2 - 3, float64(j) / 2, 1} }) },
	}
	for name, build := range walls {
		t.Run(name, func(t *testing.T) {
			anyHeading(t, func(r *rig) {
				r.floor()
				build(r)
				r.listen()
				h := r.hero(vec{})
				h.walk(vec{1, 0, 1})
				r.run(1.5)
				last := h.at()
				r.run(2, func() {
					// Thrust along the wall, a/√2, meets drag a·v²/25.
					r.near("speed along the wall", (h.at()[0]-last[0])/r.dt, 5/math.Pow(2, 0.25), 0.02)
					r.near("z", h.at()[2], 1-r.reach(), 3e-4)
					last = h.at()
				})
				h.Jump()
				_, high := r.span(1.2, h)
				r.near("apex beside the wall", high[1], 1.2, 0.002)
			})
		})
	}
}

func TestSettlesInCorners(t *testing.T) {
	for _, degrees := range []float64{10, 30, 45, 70} {
		anyHeading(t, func(r *rig) {
			r.floor()
			for _, side := range []float64{-1, 1} {
				turn := mgl64.QuatRotate(side*mgl64.DegToRad(degrees), vec{0, 1, 0})
				r.body(plugin.Static, plugin.Box{Size: vec{30, 3, 0.1}}, vec{8, 1.5, 0}, turn)
			}
			h := r.hero(vec{0, 0, 0.2})
			h.walk(east)
			r.run(4)
			r.staysStill(1, h, 0.001)
			r.within("speed", h.speed().Len(), 0, 0.05)
			h.walk(west)
			r.run(3)
			r.within("x after backing out", h.at()[0], -20, -3)
		})
	}
}

func TestNeverTunnels(t *testing.T) {
	for _, speed := range []float64{20, 150, 2000} {
		anyHeading(t, func(r *rig) {
			r.ground([2]float64{-9, 0}, [2]float64{9, 0})
			r.sheet(2, 2, func(i, j int) vec { return vec{5, float64(i) * 30, float64(j)*40 - 20} })
			runner, faller := r.hero(vec{}), r.hero(vec{-5, 25, 5})
			runner.kick(vec{80 * speed, 0, 0})
			faller.kick(vec{8 * speed, -80 * speed, 0})
			r.run(2, func() {
				r.within("x", max(runner.at()[0], faller.at()[0]), -9, 5-r.reach()+1e-3)
				r.within("y", min(runner.at()[1], faller.at()[1]), -1e-3, 25)
			})
			r.near("x at the end", runner.at()[0], 5-r.reach(), 1e-3)
		})
	}
}

func TestPassesASillUnderALintelButNoLowGap(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		r.block(vec{2, 0, -9}, vec{2.3, 0.12, 9})
		r.block(vec{2, 1.95, -9}, vec{2.3, 3, 9})
		r.block(vec{6, 0, -9}, vec{12, 0.3, 9})
		r.block(vec{5, 1.95, -9}, vec{12, 3, 9})
		h := r.hero(vec{})
		h.walk(east)
		_, high := r.span(3, h)
		r.within("highest point", high[1], 0.11, 0.16)
		r.within("x", h.at()[0], 5.5, 6.01)
		r.staysStill(1, h, 0.005)
	})
}

func TestASlopingCeilingStopsItOnItsFeet(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		r.ground([2]float64{0, 3}, [2]float64{15, 0})
		h := r.hero(vec{})
		h.walk(east)
		r.run(3, h.staysGrounded, func() { r.near("height", h.at()[1], 0, 1e-6) })
		r.within("x, where the ceiling is about 1.8 m high", h.at()[0], 5.5, 6.05)
		r.staysStill(1, h, 0.001)
	})
}

func TestBisectionStopsWithinAMillimetre(t *testing.T) {
	r := newRig(t, "box")
	r.ground([2]float64{-9, 0}, [2]float64{1, 0}, [2]float64{3, 1}, [2]float64{9, 1})
	r.block(vec{6, 0, -9}, vec{7, 9, 9})
	h := r.hero(vec{0, 0.7, 0}, func(s *settings) { s.Cast = controllers.Bisect })
	h.walk(east)
	r.run(3)
	r.within("gap to the wall", 5.7-h.at()[0], 0, 0.001)
	r.within("gap to the floor", h.at()[1]-1, -1e-8, 0.001)
}

func TestLeavesWhatAppearsAroundIt(t *testing.T) {
	for name, c := range map[string]struct {
		from, to [3]int
		want     vec
	}{
		"one block, by the side": {[3]int{0, 0, 0}, [3]int{0, 2, 0}, vec{1.3, 0, 0.5}},
		"a wide layer, upward":   {[3]int{-5, 0, -5}, [3]int{5, 1, 5}, vec{0.8, 2, 0.5}},
		"a tall mass, no way":    {[3]int{-2, 0, -9}, [3]int{9, 30, 9}, vec{0.8, 0, 0.5}},
		"over its head, no way":  {[3]int{-9, 1, -9}, [3]int{9, 3, 9}, vec{0.8, 0, 0.5}},
	} {
		t.Run(name, func(t *testing.T) {
			both(t, func(r *rig) {
				_, fill := r.voxels(1)
				h := r.hero(vec{0.8, 0, 0.5})
				r.run(1)
				r.listen()
				fill(stone, 0, c.from, c.to)
				last := h.at()
				r.run(1, func() {
					r.within("a tick's level move", math.Hypot(h.at()[0]-last[0], h.at()[2]-last[2]), 0, 3*r.dt+1e-9)
					last = h.at()
				})
				if crushed := len(r.events[plugin.OnCrush]) == 1; crushed != (c.want == vec{0.8, 0, 0.5}) {
					r.Errorf("%d crushes", len(r.events[plugin.OnCrush]))
				}
				r.near("distance from the nearest way out", h.at().Sub(c.want).Len(), 0, 0.01)
				r.near("speed", h.speed().Len(), 0, 1e-9)
			})
		})
	}
}

func TestCharactersSpawnedInOnePlaceComeApart(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		crowd := []hero{r.hero(vec{}), r.hero(vec{}), r.heroOf("box", vec{}), r.heroOf("capsule", vec{0.1, 0, 0})}
		r.run(1)
		for i, a := range crowd {
			r.near("height", a.at()[1], 0, 1e-6)
			for _, b := range crowd[:i] {
				r.within("distance", a.at().Sub(b.at()).Len(), 0.599, 3)
			}
		}
	})
}

// clutter fills a closed yard with solids at random poses.
func clutter(r *rig, dice *rand.Rand) {
	r.sheet(21, 21, func(i, j int) vec { return vec{float64(i) - 10, 0.5 * dice.Float64(), float64(j) - 10} })
	for _, side := range []float64{-10, 9} {
		r.block(vec{side, -1, -10}, vec{side + 1, 30, 10})
		r.block(vec{-10, -1, side}, vec{10, 30, side + 1})
	}
	for range 45 {
		at := vec{dice.Float64()*18 - 9, dice.Float64() * 2.5, dice.Float64()*18 - 9}
		size := vec{0.05 + 2*dice.Float64(), 0.05 + dice.Float64(), 0.05 + 3*dice.Float64()}
		turn := mgl64.AnglesToQuat(dice.Float64()*6, dice.Float64()*6, dice.Float64()*6, mgl64.XYZ)
		shapes := []plugin.Shape{plugin.Box{Size: size}, plugin.Box{Size: size}, plugin.Sphere{Radius: size[1]}, plugin.Cylinder{Radius: size[1], Height: size[2]}, plugin.Capsule{Radius: size[1] / 2, Height: size[1] + size[2]}}
		r.body(plugin.Static, shapes[dice.IntN(len(shapes))], at, turn)
	}
}

// overlaps returns what a box that lies within the character's body reaches into.
func overlaps(r *rig, h hero) []plugin.Hit {
	feet, s := h.at(), h.Settings()
	half, low, high := s.Width/2, 0.0, h.Height()
	if _, round := h.Character.(*controllers.Capsule); round {
		inset := s.Width / 2 * (1 - 1/math.Sqrt(3))
		half, low, high = half-inset, s.StepHeight+inset, high-inset
	}
	box := box32(feet.Add(vec{-half, low, -half}), feet.Add(vec{half, high, half}))
	return r.world.Overlap(nil, box, plugin.Filter{Skip: h.Character})
}

func sunk(r *rig, h hero) (depth float32) {
	for _, hit := range overlaps(r, h) {
		depth = max(depth, hit.Distance)
	}
	return depth
}

func sunkInBlocks(r *rig, h hero) float32 {
	for _, hit := range overlaps(r, h) {
		if hit.Voxel.Block != 0 {
			return hit.Distance
		}
	}
	return 0
}

func TestWandersThroughClutterWithoutEnteringOrSticking(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		for seed := range uint64(seeds) {
			r, dice := newRig(t, kind), rand.New(rand.NewPCG(seed, 1))
			clutter(r, dice)
			h := r.hero(vec{0, 6, 0}, func(s *settings) { s.StepHeight = []float64{0.4, 0.15, 0.55}[seed%3] })
			airTime, last := 0.0, h.at()
			for range 60 {
				sin, cos := math.Sincos(dice.Float64() * 2 * math.Pi)
				h.walk(vec{cos, 0, sin})
				if h.Crouch(dice.IntN(5) == 0); dice.IntN(3) == 0 {
					h.Jump()
				}
				r.run(0.5, func() {
					if airTime += r.dt; h.grounded() || h.speed()[1] > 1 {
						airTime = 0
					}
					moved := h.at().Sub(last)
					if depth := sunk(r, h); depth > 0.002 || h.at()[1] < -0.2 || airTime > 3 || math.Hypot(moved[0], moved[2]) > 0.2 || math.Abs(moved[1]) > 0.75 {
						r.Fatalf("seed %d, tick %d: at %.4f by %.4f, %v for %.2f s, %.4f m inside", seed, r.world.Tick(), h.at(), moved, h.Ground(), airTime, depth)
					}
					last = h.at()
				})
			}
		}
	})
}

const seeds = 30

func TestSlidesAlongTheLineWhereRampAndCeilingPinch(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.ground([2]float64{-9, 0}, [2]float64{0, 0}, [2]float64{9, 3})
		r.block(vec{-9, 2.5, -30}, vec{9, 3, 30})
		h := r.hero(vec{0, 0.2, -12})
		h.walk(vec{1, 0, 1})
		r.run(3)
		r.near("height", h.at()[1], 0.7, 0.03)
		r.near("speed along the line", h.speed()[2], 5/math.Pow(2, 0.25), 0.3)
	})
}

func TestHeadOnAlongASeamOfSteepGroundItStops(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.ground([2]float64{-9, 0}, [2]float64{2, 0}, [2]float64{5, 4})
		h := r.hero(vec{})
		h.walk(east)
		r.run(2)
		r.near("sideways drift", h.at()[2], 0, 0.01)
	})
}

func TestBisectionSlidesOverSeams(t *testing.T) {
	r := newRig(t, "box", tickRate(240))
	r.floor()
	r.sheet(70, 9, func(i, j int) vec { return vec{float64(i)/2 - 3, float64(j) / 2, 1} })
	h := r.hero(vec{}, func(s *settings) { s.Cast = controllers.Bisect })
	h.walk(vec{1, 0, 1})
	r.run(1)
	r.run(2, func() { r.near("speed along the wall", h.speed()[0], 5/math.Pow(2, 0.25), 0.02) })
}

func TestWhatAppearsInItsHeadDoesNotPushItThroughTheFloor(t *testing.T) {
	for name, appear := range map[string]func(r *rig){
		"a character": func(r *rig) { r.heroOf("box", vec{0, 1.65, 0}) },
		"a shelf":     func(r *rig) { r.block(vec{-0.6, 1.75, -0.6}, vec{0.6, 3, 0.6}) },
		"a leaning wall": func(r *rig) {
			r.body(plugin.Kinematic, plugin.Box{Size: vec{4, 8, 4}}, vec{1.8 * math.Cos(0.4), 1, -1.8 * math.Sin(0.4)}, mgl64.AnglesToQuat(0.4, 0.08, 0, mgl64.YZX))
		},
		"a block": func(r *rig) { r.block(vec{-0.6, 1.6, -0.6}, vec{0.6, 3, 0.6}) },
	} {
		t.Run(name, func(t *testing.T) {
			both(t, func(r *rig) {
				r.floor()
				h := r.hero(vec{})
				if name != "a leaning wall" {
					h.Jump()
				}
				r.run(r.dt) // 8 cm up, if it jumped
				appear(r)
				low, _ := r.span(1, h)
				r.within("the lowest height", low[1], -1e-3, 0.1)
				r.near("overlap at the end", float64(sunk(r, h)), 0, 0.002)
			})
		})
	}
}

func TestACompanionDoesNotWedgeItThroughADistantWall(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		// Pushed toward +X, it can only follow this wall, nearly along +Z, toward the sheet at z = 0.75.
		r.sheet(2, 2, func(i, j int) vec { z := float64(8*i - 4); return vec{0.37 + 0.2*z, float64(3 * j), z} })
		r.sheet(2, 2, func(i, j int) vec { return vec{float64(8*i - 4), float64(3 * j), 0.75} })
		r.hero(vec{-0.25, 0, 0})
		r.run(0.5)
		_, high := r.span(0.5, r.hero(vec{}))
		r.within("the furthest z", high[2], 0, 0.452)
	})
}
