package controllers_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// wilds are random grounds, each about 40 m square from the origin.
var wilds = map[string]func(*rig, *rand.Rand){
	"blocks": func(r *rig, dice *rand.Rand) {
		size := []float64{1, 0.5}[dice.IntN(2)]
		_, fill := r.voxels(size)
		cells := int(40 / size)
		for range cells * cells / 6 {
			from := [3]int{dice.IntN(cells), 0, dice.IntN(cells)}
			fill([]voxel.Block{stone, slab, slab, slab, wedge, stairs}[dice.IntN(6)], voxel.Facing(dice.IntN(4)), from, [3]int{from[0] + dice.IntN(2), 0, from[2] + dice.IntN(2)})
		}
	},
	"boxes": func(r *rig, dice *rand.Rand) {
		r.floor()
		for range 250 {
			low := vec{float64(dice.IntN(80)) / 2, 0, float64(dice.IntN(80)) / 2}
			height := []float64{0.001, 0.02, 0.04, 0.2, 0.2, 0.4, 0.41, 1}[dice.IntN(8)]
			r.block(low, low.Add(vec{0.1 + 3*dice.Float64(), height, float64(1+dice.IntN(5)) / 2}))
		}
	},
	"hills": func(r *rig, dice *rand.Rand) {
		r.floor()
		rough := dice.Float64() * dice.Float64()
		r.sheet(41, 41, func(i, j int) vec {
			return vec{float64(i), max(math.Sin(float64(i)/3)+math.Cos(float64(j)/4)+rough*dice.Float64(), 0.5), float64(j)}
		})
	},
	"decks": func(r *rig, dice *rand.Rand) {
		r.floor()
		for i := range 25 {
			at, tilt := vec{float64(i%5*8 + 4), 0.3, float64(i/5*8 + 4)}, mgl64.QuatRotate(0.2*dice.Float64(), east)
			r.ok(r.body(plugin.Kinematic, plugin.Box{Size: vec{6, 0.3, 6}}, at, tilt).SetSpin(v32(vec{0, 60 * dice.Float64(), 0})))
		}
	},
}

// stray lets characters of random build loose on a ground. Those that are watched record their casts.
func stray(t *testing.T, kind string, ground func(*rig, *rand.Rand), seed uint64, watched bool) fair {
	f, dice := fair{rig: newRig(t, kind)}, rand.New(rand.NewPCG(seed, 12))
	ground(f.rig, dice)
	for i := range 49 {
		h := f.hero(vec{float64(i%7*5 + 5), 3.5, float64(i/7*5 + 5)}, func(s *settings) {
			s.Width, s.MaxSpeed = []float64{0.3, 0.6, 0.6, 1.2}[dice.IntN(4)], []float64{1, 5, 5, 25}[dice.IntN(4)]
			s.StepHeight, s.EdgeGuard = []float64{0, 0.05, 0.4, 0.55, 0.55}[dice.IntN(5)], dice.IntN(2) == 0
		})
		link.RecordProbes(h.Character, watched)
		f.crowd = append(f.crowd, h)
	}
	f.world.OnTick(func(float64) {
		h := f.crowd[dice.IntN(len(f.crowd))]
		sin, cos := math.Sincos([]float64{7 * dice.Float64(), float64(dice.IntN(8)) * math.Pi / 4}[dice.IntN(2)])
		h.walk(vec{cos, 0, sin})
		if h.Crouch(dice.IntN(8) == 0); dice.IntN(6) == 0 {
			h.Jump()
		}
	})
	return f
}

// A restore makes a character forget its clearing and its surroundings.
func TestNeitherForgettingNorTheOverlayChangesABit(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		for name, ground := range wilds {
			for seed := range uint64(3) {
				quick, whole := stray(t, kind, ground, seed, false), stray(t, kind, ground, seed, true)
				var saved plugin.Snapshot
				for tick := 1; tick <= 300 && !t.Failed(); tick++ {
					quick.ok(quick.world.Step())
					whole.ok(whole.world.Snapshot(&saved))
					whole.ok(whole.world.Restore(&saved))
					whole.ok(whole.world.Step())
					for i, h := range quick.crowd {
						if got, want := h.at(), whole.crowd[i].at(); got != want {
							t.Errorf("%s, seed %d, tick %d: character %d is at %v, and when restored and watched at %v: %+v", name, seed, tick, i, got, want, h.Settings())
						}
					}
					if quick.world.Hash() != whole.world.Hash() {
						t.Errorf("%s, seed %d: the states differ after tick %d", name, seed, tick)
					}
				}
			}
		}
	})
}

func TestTheOverlayDoesNotLiftABoxThatBrushesASlope(t *testing.T) {
	var heights [2]float64
	for i := range heights {
		r := newRig(t, "box")
		r.sheet(2, 2, func(x, z int) vec { return vec{float64(20*x - 10), 0.1 * float64(x), float64(20*z - 10)} })
		h := r.hero(vec{0, 0.06, 0}, func(s *settings) { s.StepHeight, s.MaxSpeed = 0, 0.5 }) // a tick's walk rises by 0.04 mm
		link.RecordProbes(h.Character, i == 1)
		h.walk(east)
		r.run(1)
		heights[i] = h.at()[1]
	}
	if heights[0] != heights[1] {
		t.Errorf("it ends at %v m, and with the overlay at %v", heights[0], heights[1])
	}
}

// A triangle among the pieces, even one under the floor, makes a box use its four casts.
func TestAmongBlocksABoxEndsWhereItsFourCastsDo(t *testing.T) {
	for seed := range uint64(4) {
		for _, name := range []string{"blocks", "boxes"} {
			sorted, cast := stray(t, "box", wilds[name], seed, false), stray(t, "box", wilds[name], seed, false)
			cast.sheet(2, 2, func(x, z int) vec { return vec{float64(38*x + 1), -0.001, float64(38*z + 1)} })
			for tick := 1; tick <= 300; tick++ {
				sorted.ok(sorted.world.Step())
				cast.ok(cast.world.Step())
				for i, h := range sorted.crowd {
					if got, want := h.at(), cast.crowd[i].at(); got.Sub(want).Len() > 1e-6 {
						t.Fatalf("%s, seed %d, tick %d: character %d is at %v, and by its casts at %v: %+v", name, seed, tick, i, got, want, h.Settings())
					}
				}
			}
		}
	}
}
