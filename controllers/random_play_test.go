package controllers_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/nativeheap"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func nativeInUse() int {
	bytes, _ := nativeheap.InUse()
	return bytes
}

// sandbox is a closed yard where things come, go and are built at random.
type sandbox struct {
	*rig
	dice   *rand.Rand
	fill   func(voxel.Block, voxel.Facing, [3]int, [3]int)
	crowd  [8]hero
	crates [4]*plugin.Body
	// builtOn says of each character that a block was set in it, and that it has not got out since.
	builtOn [8]bool
}

func newSandbox(t *testing.T, seed uint64) *sandbox {
	s := &sandbox{rig: newRig(t, ""), dice: rand.New(rand.NewPCG(seed, 3))}
	_, s.fill = s.voxels(1)
	s.fill(stone, 0, [3]int{-14, 0, -14}, [3]int{13, 45, 13})
	s.fill(air, 0, [3]int{-8, 0, -8}, [3]int{7, 39, 7})
	lift := s.solid(plugin.Kinematic, vec{-1, 5, -1}, vec{1, 5.3, 1})
	s.ok(lift.FollowPath(plugin.Path{Points: points(vec{0, 7, 0}, vec{4, 9, 0}), Speed: 2}))
	for i := range s.crowd {
		s.spawn(i)
	}
	return s
}

func (s *sandbox) above() vec { return vec{s.dice.Float64()*14 - 7, 12, s.dice.Float64()*14 - 7} }

func (s *sandbox) spawn(i int) {
	s.crowd[i] = s.heroOf([]string{"box", "capsule"}[s.dice.IntN(2)], s.above(), stepHeight(0.55))
}

func (s *sandbox) act() {
	i := s.dice.IntN(len(s.crowd))
	h := s.crowd[i]
	switch roll := s.dice.IntN(100); {
	case roll < 40:
		sin, cos := math.Sincos(s.dice.Float64() * 7)
		h.walk(vec{cos, sin * cos, sin}.Mul(float64(s.dice.IntN(3))))
		h.Crouch(s.dice.IntN(5) == 0)
	case roll < 60:
		h.Jump()
	case roll < 90:
		at := [3]int{s.dice.IntN(16) - 8, s.dice.IntN(4), s.dice.IntN(16) - 8}
		blocks := []voxel.Block{stone, slab, wedge, stairs, pool, air, air, air, air, air, air, air, air, air, air, air}
		s.fill(blocks[s.dice.IntN(len(blocks))], voxel.Facing(s.dice.IntN(4)), at, at)
		s.noteBuiltOn()
	case roll < 93:
		s.scene.Remove(h.Parent())
		s.spawn(i)
	case roll < 95:
		s.crowd[i].Character = must(controllers.Swap(h.Character))
		s.noteBuiltOn() // the other type has another shape
	case roll < 98:
		if crate := s.crates[i%len(s.crates)]; crate != nil {
			s.scene.Remove(crate.Parent())
		}
		s.crates[i%len(s.crates)] = s.body(plugin.Dynamic, plugin.Box{Size: vec{0.7, 0.7, 0.7}}, s.above(), mgl64.QuatIdent(), func(b *plugin.BodySettings) {
			b.Mass = math.Pow(10, s.dice.Float64()*3-1)
		})
	default:
		s.ok(s.world.Blast(v32(h.at().Add(vec{1, 0, 0})), 5, 700))
	}
}

func (s *sandbox) noteBuiltOn() {
	for i, h := range s.crowd {
		s.builtOn[i] = sunkInBlocks(s.rig, h) > 0
	}
}

func (s *sandbox) check() {
	for i, h := range s.crowd {
		at := h.at()
		if !(at[1] > -0.01 && at[1] < 40 && math.Abs(at[0]) < 8 && math.Abs(at[2]) < 8 && h.speed().Len() < 60) {
			s.Fatalf("tick %d: a %T is at %.3f with velocity %.3f", s.world.Tick(), h.Character, at, h.speed())
		}
		if depth := sunkInBlocks(s.rig, h); depth == 0 {
			s.builtOn[i] = false
		} else if depth > 0.002 && !s.builtOn[i] {
			s.Fatalf("tick %d: a %T at %.3f is %.4f m inside a block", s.world.Tick(), h.Character, at, depth)
		}
	}
}

func TestAnHourOfRandomPlay(t *testing.T) {
	minutes := 60
	if testing.Short() || raceDetector {
		minutes = 4
	}
	s := newSandbox(t, 1)
	play := func(minutes int) {
		for range minutes * 600 {
			s.act()
			s.run(0.1)
			s.check()
		}
	}
	play(minutes / 4)
	goBytes, nativeBytes := heapInUse(), nativeInUse()
	play(minutes * 3 / 4)
	s.near("growth of Go's heap in bytes", float64(heapInUse()-goBytes), 0, 400e3)
	s.near("growth of Bullet's heap in bytes", float64(nativeInUse()-nativeBytes), 0, 400e3)
}
