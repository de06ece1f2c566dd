package controllers_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func threads(n int) func(*plugin.Settings) { return func(s *plugin.Settings) { s.Threads = n } }

// fair is a crowd of both types on blocks and a mesh, among crates, platforms and zones.
type fair struct {
	*rig
	crowd []hero
}

func newFair(t testing.TB, count int, tune ...func(*plugin.Settings)) fair {
	f, dice := fair{rig: newRig(t, "", tune...)}, rand.New(rand.NewPCG(5, 5))
	_, fill := f.voxels(1)
	for range 300 {
		at := [3]int{dice.IntN(70) - 35, 0, dice.IntN(70) - 35}
		fill([]voxel.Block{stone, slab, wedge, stairs, pool}[dice.IntN(5)], 0, at, at)
	}
	for _, side := range []float64{-39, 38} {
		f.block(vec{side, 0, -39}, vec{side + 1, 30, 39})
		f.block(vec{-39, 0, side}, vec{39, 30, side + 1})
	}
	f.sheet(20, 20, func(i, j int) vec {
		return vec{float64(i), math.Sin(float64(i)/6) * math.Sin(float64(j)/6), float64(j)}
	})
	f.ok(f.solid(plugin.Kinematic, vec{-14, 0, -14}, vec{-6, 0.3, -6}).SetSpin(v32(vec{0, 50, 0})))
	for i := range 12 {
		f.crate(15, vec{float64(2*i - 20), 2, 5}, vec{float64(2*i - 19), 3, 6})
	}
	for i := range count {
		f.crowd = append(f.crowd, f.heroOf([]string{"box", "capsule"}[i%2], vec{float64(i%24*3 - 35), 2, float64(i/24*3 - 35)}))
	}
	f.world.OnTick(f.steer)
	return f
}

// steer depends on the tick alone, so that a rollback repeats it.
func (f fair) steer(float64) {
	for i, h := range f.crowd {
		if tick := int(f.world.Tick()) + 7*i; tick%45 == 0 {
			sin, cos := math.Sincos(float64(tick * i))
			if h.walk(vec{cos, 0, sin}.Mul(float64(min(tick/45%4, 1)))); tick%4 == 0 {
				h.Jump()
			}
		}
	}
}

func (f fair) hashes(seconds float64) (hashes []uint64) {
	f.run(seconds, func() { hashes = append(hashes, f.world.Hash()) })
	return hashes
}

func sameRun(t *testing.T, what string, got, want []uint64) {
	t.Helper()
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("%s: tick %d differs", what, i+1)
			return
		}
	}
}

func TestAnyNumberOfThreadsGivesTheSameBits(t *testing.T) {
	runs := make([][]uint64, 3)
	var worlds sync.WaitGroup
	for i := range runs {
		f := newFair(t, 550, threads(1+i*i))
		worlds.Go(func() { runs[i] = f.hashes(3) })
	}
	worlds.Wait()
	sameRun(t, "2 threads", runs[1], runs[0])
	sameRun(t, "5 threads", runs[2], runs[0])
	if runs[0][0] == runs[0][1] {
		t.Error("the hash does not change")
	}
}

func TestRecordingCastsForTheOverlayChangesNoBit(t *testing.T) {
	watched := newFair(t, 400)
	for _, h := range watched.crowd {
		link.RecordProbes(h.Character, true)
	}
	sameRun(t, "watched", watched.hashes(4), newFair(t, 400).hashes(4))
}

func TestRollbackRepeatsBitForBit(t *testing.T) {
	plain, f := newFair(t, 200), newFair(t, 200)
	var snapshot plugin.Snapshot
	for round := range 6 {
		want := plain.hashes(0.7)
		f.ok(f.world.Snapshot(&snapshot))
		f.run(0.2)
		f.scene.Remove(f.crowd[round].Parent())
		must(controllers.Swap(f.crowd[10+round].Character))
		f.ok(f.crowd[20].SetSettings(func(s settings) settings { s.Mass, s.Width = 5, 1; return s }(f.crowd[20].Settings())))
		f.block(vec{-30, 0, -30}, vec{0, 1, -20})
		f.ok(f.world.Blast(v32(vec{-10, 0, -15}), 30, 900))
		f.run(0.3)
		f.ok(f.world.Restore(&snapshot))
		sameRun(t, fmt.Sprint("round ", round), f.hashes(0.7), want)
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	f := newFair(t, 300)
	f.camera(f.crowd[0])
	var start plugin.Snapshot
	f.ok(f.world.Snapshot(&start))
	replay := func() {
		_ = f.world.Restore(&start)
		for range 100 {
			_ = f.world.Update(time.Second / 30)
		}
	}
	replay() // grows each buffer to what this run needs
	if allocations := testing.AllocsPerRun(1, replay); allocations > 0 {
		t.Errorf("%v allocations in 200 ticks", allocations)
	}
}

func heapInUse() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestABoxTakesAbout3KB(t *testing.T) {
	const count = 2000
	r := newRig(t, "box")
	r.sheet(121, 121, func(i, j int) vec { return vec{float64(i - 60), 0, float64(j - 60)} }) // a mesh adds the triangles that it remembers
	var nodes []*core.Node
	for i := range count {
		nodes = append(nodes, r.node(vec{float64(i%50*2 - 55), 0, float64(i/50*2 - 50)}, mgl64.QuatIdent()))
	}
	before := heapInUse() + nativeInUse()
	for _, node := range nodes {
		must(controllers.AttachBox(r.world, node, controllers.DefaultSettings())).Move(v32(east))
	}
	r.run(0.5)
	r.within("bytes for each, in Go and in Bullet", float64(heapInUse()+nativeInUse()-before)/count, 500, 3200)
}

// gapBetween returns the level distance between two characters of the default width.
func gapBetween(a, b hero) float64 {
	d := a.at().Sub(b.at())
	x, z := math.Abs(d[0]), math.Abs(d[2])
	_, roundA := a.Character.(*controllers.Capsule)
	_, roundB := b.Character.(*controllers.Capsule)
	switch {
	case roundA && roundB:
		return math.Hypot(x, z) - 0.6
	case roundA || roundB:
		return math.Hypot(max(x-0.3, 0), max(z-0.3, 0)) - 0.3
	}
	return max(x, z) - 0.6
}

func doorway(t testing.TB, kind string, count int) (*rig, []hero) {
	r := newRig(t, kind)
	r.floor()
	r.block(vec{0, 0, -60}, vec{0.5, 3, -1})
	r.block(vec{0, 0, 1}, vec{0.5, 3, 60})
	var crowd []hero
	side := int(math.Sqrt(float64(count)))
	for i := range count {
		if r.kind = kind; kind == "mixed" {
			r.kind = []string{"box", "capsule"}[i%2]
		}
		crowd = append(crowd, r.hero(vec{-1 - 0.8*float64(i/side), 0, 0.8 * float64(i%side-side/2)}))
	}
	r.world.OnTick(func(float64) {
		for _, h := range crowd {
			if feet, _ := h.State(); feet[0] > 0 {
				h.Move(v32(east))
			} else {
				h.Move(v32(vec{1, 0, 0}.Sub(feet)))
			}
		}
	})
	return r, crowd
}

func TestACrowdPressesThroughADoorwayWithoutOverlap(t *testing.T) {
	for _, kind := range []string{"box", "capsule", "mixed"} {
		t.Run(kind, func(t *testing.T) {
			r, crowd := doorway(t, kind, 500)
			through := 0
			for range 5 {
				r.run(1)
				through = 0
				for i, a := range crowd {
					if a.at()[0] > 0.5 {
						through++
					}
					r.within("speed", a.speed().Len(), 0, 5.01)
					r.near("height", a.at()[1], 0, 1e-6)
					for _, b := range crowd[:i] {
						if feet, other := a.Feet(), b.Feet(); feet.DistanceToSquared(&other) < 1 && gapBetween(a, b) < -0.002 {
							t.Fatalf("two overlap by %.4f m at %.3f", -gapBetween(a, b), a.at())
						}
					}
				}
			}
			r.within("characters through the door", float64(through), 5, 500)
		})
	}
}

func BenchmarkDoorway(b *testing.B) {
	for _, kind := range []string{"box", "capsule"} {
		for _, count := range []int{125, 500, 2000} {
			b.Run(fmt.Sprint(kind, count), func(b *testing.B) {
				r, _ := doorway(b, kind, count)
				r.run(3)
				var jam plugin.Snapshot
				r.ok(r.world.Snapshot(&jam))
				for b.Loop() {
					r.ok(r.world.Restore(&jam))
					r.run(10 * r.dt)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*10*count), "ns/character")
			})
		}
	}
}
