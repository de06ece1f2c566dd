package controllers_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// brawl lets characters with every move loose among random pillars for a minute, and returns where they end.
func brawl(t *testing.T, seed uint64, threads int) (ends []vec, seen map[controllers.Mode]int) {
	r, dice := newRig(t, "", func(s *plugin.Settings) { s.Threads = threads }), rand.New(rand.NewPCG(seed, 7))
	_, fill := r.voxels(1)
	fill(stone, 0, [3]int{-9, 0, -9}, [3]int{8, 14, 8})
	fill(air, 0, [3]int{-6, 0, -6}, [3]int{5, 12, 5})
	for range 30 {
		x, z, top := dice.IntN(11)-6, dice.IntN(11)-6, dice.IntN(4)
		fill(stone, 0, [3]int{x, dice.IntN(top + 1), z}, [3]int{x + dice.IntN(2), top, z + dice.IntN(2)})
		fill([]voxel.Block{air, slab, wedge, stairs}[dice.IntN(4)], voxel.Facing(dice.IntN(4)), [3]int{x, top + 1, z}, [3]int{x, top + 1, z})
	}
	var all [8]hero
	var climbing [len(all)]float64 // s
	for i := range all {
		all[i] = r.heroOf([]string{"box", "capsule"}[i%2], vec{float64(i) - 4, 7, 0}, func(s *settings) {
			s.MantleHeight, s.Hang, s.Shove, s.Unstandable = 2, i%4 < 2, 3000, i%3 == 0
		})
	}
	seen = map[controllers.Mode]int{}
	for range 1200 {
		sin, cos := math.Sincos(dice.Float64() * 7)
		switch h, roll := all[dice.IntN(len(all))], dice.IntN(10); {
		case roll < 4:
			h.walk(vec{cos, 0, sin})
			h.Crouch(dice.IntN(8) == 0)
		case roll < 9:
			h.Jump()
		default:
			r.ok(h.Drive(controllers.Drive{Velocity: v32(vec{cos, sin * cos, sin}.Mul(20)), Seconds: dice.Float64() / 3, Weightless: dice.IntN(2) == 0}))
		}
		r.run(0.05)
		for i, h := range all {
			if seen[h.Mode()]++; h.Mode() != controllers.Mantling {
				climbing[i] = 0
			}
			climbing[i] += 0.05
			if depth := sunkInBlocks(r, h); depth > 0.002 || h.speed().Len() > 30 || climbing[i] > 3 {
				t.Fatalf("seed %d, tick %d: a %T is %v at %.3f with velocity %.3f, %.4f m inside a block", seed, r.world.Tick(), h.Character, h.Mode(), h.at(), h.speed(), depth)
			}
		}
	}
	for _, h := range all {
		ends = append(ends, h.at())
	}
	return ends, seen
}

func TestRandomMovesKeepOutOfBlocksOnAnyNumberOfThreads(t *testing.T) {
	for seed := range uint64(3) {
		ends, seen := brawl(t, seed, 1)
		if seen[controllers.Hanging] == 0 || seen[controllers.Mantling] == 0 {
			t.Errorf("seed %d tries too little: %v", seed, seen)
		}
		if seed == 0 {
			if again, _ := brawl(t, seed, 3); [8]vec(again) != [8]vec(ends) {
				t.Errorf("three threads end at %v, and one at %v", again, ends)
			}
		}
	}
}
