package voxel_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

var stoneVoxel, dirtVoxel, grassVoxel = voxel.Voxel{Block: 1}, voxel.Voxel{Block: 2}, voxel.Voxel{Block: 3}

func endless(t testing.TB) *voxel.Grid {
	grid, err := voxel.NewEndlessGrid(1, mgl64.Vec3{})
	ok(t, err)
	return named(t, grid, "stone", "dirt", "grass")
}

// plain has a floor of stone at y = 0.
func plain(low voxel.Cell, c *voxel.Chunk) error {
	for i := 0; low.Y == 0 && i < 256; i++ {
		c.Set(i/16, 0, i, stoneVoxel)
	}
	return nil
}

// shelf is a store in memory. beforeSave, if set, can hold up a save or make it fail.
type shelf struct {
	chunks     sync.Map
	beforeSave func() error
}

func (s *shelf) Load(at voxel.Cell) ([]byte, bool, error) {
	data, found := s.chunks.Load(at)
	bytes, _ := data.([]byte)
	return bytes, found, nil
}

func (s *shelf) Save(at voxel.Cell, data []byte) error {
	if s.beforeSave != nil {
		if err := s.beforeSave(); err != nil {
			return err
		}
	}
	s.chunks.Store(at, data)
	return nil
}

// walker streams a grid round one point, which starts in the middle of the chunk at the origin.
type walker struct {
	*voxel.Streamer
	t    testing.TB
	grid *voxel.Grid
	at   [1]mgl64.Vec3
}

func newWalker(t testing.TB, settings voxel.StreamSettings) *walker {
	w := &walker{t: t, grid: endless(t), at: [1]mgl64.Vec3{{8, 8, 8}}}
	settings.Around = func() []mgl64.Vec3 { return w.at[:] }
	if settings.Radius == 0 {
		settings.Radius = 10
	}
	if settings.Generate == nil {
		settings.Generate = plain
	}
	var err error
	w.Streamer, err = voxel.Stream(w.grid, settings)
	ok(t, err)
	t.Cleanup(func() { ok(t, w.Close()) })
	return w
}

func (w *walker) goTo(x float64) *walker {
	w.t.Helper()
	w.at[0][0] = x
	ok(w.t, w.Wait())
	return w
}

func (w *walker) want(at voxel.Cell, v voxel.Voxel) {
	w.t.Helper()
	if got := w.grid.At(at); got != v || !w.grid.Loaded(at) {
		w.t.Fatalf("cell %v holds %v (loaded: %v), want %v", at, got, w.grid.Loaded(at), v)
	}
}

var spot = voxel.Cell{X: 3, Y: 1, Z: 4}

func TestAllWithinTheRadiusOfEachPointIsLoaded(t *testing.T) {
	grid, points := endless(t), []mgl64.Vec3{{15.9, 0, 0.1}, {-1e6, 500, 33}}
	s, err := voxel.Stream(grid, voxel.StreamSettings{Around: func() []mgl64.Vec3 { return points }, Radius: 40, Height: 20, Workers: 3})
	ok(t, errors.Join(err, s.Wait()))
	for _, p := range points {
		for i := range 64 {
			sin, cos := math.Sincos(float64(i))
			way := mgl64.Vec3{40 * sin, float64(i%2*40 - 20), 40 * cos}
			if !grid.Loaded(grid.CellAt(p.Add(way.Mul(0.999)))) || grid.Loaded(grid.CellAt(p.Add(way.Mul(3)))) {
				t.Fatalf("the wrong chunks are loaded along %v from %v", way, p)
			}
		}
	}
	points = points[:1]
	if ok(t, errors.Join(s.Wait(), s.Close(), s.Close())); grid.Loaded(voxel.Cell{X: -1e6, Y: 500, Z: 33}) || !grid.Loaded(voxel.Cell{}) {
		t.Error("the chunks of a point that has gone are kept, or the other's are not")
	}
	wantError(t, s.Update(), "closed")
}

func TestEditsOutlastLeavingAndARestart(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new world")
	w := newWalker(t, voxel.StreamSettings{Store: voxel.Folder(folder)}).goTo(8)
	ok(t, w.grid.Set(spot, grassVoxel))
	if w.goTo(1000).grid.Loaded(spot) {
		t.Error("the stored chunk is still loaded")
	}
	ok(t, errors.Join(w.grid.Set(voxel.Cell{X: 1000}, voxel.Voxel{}), w.Close()))
	if stored, _ := filepath.Glob(filepath.Join(folder, "*", "*")); len(stored) != 2 {
		t.Errorf("the folder holds %v, want the two edited chunks", stored)
	}
	w = newWalker(t, voxel.StreamSettings{Store: voxel.Folder(folder)})
	w.goTo(8).want(spot, grassVoxel)
	w.goTo(1000).want(voxel.Cell{X: 1000}, voxel.Voxel{})
	w.want(voxel.Cell{X: 1001}, stoneVoxel)
}

func TestWithoutAStoreEditedChunksStay(t *testing.T) {
	w := newWalker(t, voxel.StreamSettings{}).goTo(8)
	ok(t, w.grid.Set(spot, grassVoxel))
	if w.goTo(1000).want(spot, grassVoxel); w.grid.Loaded(voxel.Cell{X: -1}) {
		t.Error("its unedited neighbour stays too")
	}
}

func TestADamagedFileIsNamedAndLeftAlone(t *testing.T) {
	for _, damaged := range []string{"", "SFCK\x01 cut sh"} {
		folder := t.TempDir()
		path := filepath.Join(folder, "0_0", "0_0_0.chunk")
		ok(t, voxel.Folder(folder).Save(voxel.Cell{}, []byte(damaged)))
		w := newWalker(t, voxel.StreamSettings{Store: voxel.Folder(folder)})
		wantError(t, w.Wait(), "the chunk at {0 0 0} is not loaded")
		ok(t, w.Flush())
		if left, err := os.ReadFile(path); err != nil || string(left) != damaged || w.grid.Loaded(spot) {
			t.Errorf("the file holds %q (%v)", left, err)
		}
		ok(t, os.Remove(path))
		w.goTo(8).want(voxel.Cell{}, stoneVoxel)
	}
}

func TestAFailingStoreLosesNothing(t *testing.T) {
	full := errors.New("the disk is full")
	store := &shelf{beforeSave: func() error { return full }}
	w := newWalker(t, voxel.StreamSettings{Store: store}).goTo(8)
	ok(t, w.grid.Set(spot, grassVoxel))
	w.at[0][0] = 1000
	if first, second := w.Wait(), w.Close(); !errors.Is(first, full) || !errors.Is(second, full) {
		t.Errorf("the errors are %v and %v", first, second)
	}
	w.want(spot, grassVoxel)
	store.beforeSave = nil
	ok(t, w.Close())
	newWalker(t, voxel.StreamSettings{Store: store}).goTo(8).want(spot, grassVoxel)
}

func TestAnEditDuringAWriteIsStoredToo(t *testing.T) {
	for _, second := range []voxel.Voxel{dirtVoxel, {}} { // the last is what the generator had
		started, resume := make(chan bool, 8), make(chan bool)
		store := &shelf{beforeSave: func() error { started <- true; <-resume; return nil }}
		w := newWalker(t, voxel.StreamSettings{Store: store, SaveEvery: time.Nanosecond}).goTo(8)
		ok(t, w.grid.Set(spot, grassVoxel))
		for len(started) == 0 { // Windows' clock may stand still for 16 ms
			ok(t, w.Update())
			time.Sleep(time.Millisecond)
		}
		w.at[0][0] = 1000
		ok(t, errors.Join(w.grid.Set(spot, second), w.Update())) // and neither waits for the store
		close(resume)
		w.goTo(1000).goTo(8).want(spot, second)
	}
}

// CopyFrom with a clone is what a world's Restore does to a grid.
func TestRandomWalksEditsAndUndosAgreeWithAMap(t *testing.T) {
	dice := rand.New(rand.NewPCG(9, 10))
	settings := voxel.StreamSettings{Store: &shelf{}, SaveEvery: time.Nanosecond, Workers: 2}
	w := newWalker(t, settings)
	var world, earlierWorld [5]voxel.Voxel
	earlier := w.grid.Clone()
	for range 1500 {
		place := dice.IntN(len(world))
		switch at := (voxel.Cell{X: 48 * place, Y: 1}); dice.IntN(12) {
		case 0:
			earlier, earlierWorld = w.grid.Clone(), world
		case 1:
			w.grid.CopyFrom(earlier)
			world = earlierWorld
		case 2:
			w.goTo(float64(at.X)).want(at, world[place])
		case 3:
			w.at[0][0] = float64(at.X)
		default:
			if v := (voxel.Voxel{Block: voxel.BlockID(dice.IntN(4))}); w.grid.Set(at, v) == nil {
				world[place] = v
			}
		}
		ok(t, w.Update())
	}
	ok(t, w.Close())
	w = newWalker(t, settings)
	for place, v := range world {
		w.goTo(float64(48*place)).want(voxel.Cell{X: 48 * place, Y: 1}, v)
	}
}

// forgetful is a store that holds nothing, so that the heap shows the streamer alone.
type forgetful struct{}

func (forgetful) Load(voxel.Cell) ([]byte, bool, error) { return nil, false, nil }
func (forgetful) Save(voxel.Cell, []byte) error         { return nil }

func heap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestMemoryStaysFlatOver100Km(t *testing.T) {
	w := newWalker(t, voxel.StreamSettings{Store: forgetful{}})
	var early uint64
	for x := 0; x <= 100_000; x += 100 {
		if ok(t, w.goTo(float64(x)).grid.Set(voxel.Cell{X: x}, dirtVoxel)); x == 10_000 {
			early = heap()
		}
	}
	// One chunk kept from each of the 900 stops would be over 2 MB.
	if late := heap(); late > early+30e3 {
		t.Errorf("the heap is %d bytes at 10 km, and %d at 100 km", early, late)
	}
}

func TestBadStreamsAreRefused(t *testing.T) {
	nobody := func() []mgl64.Vec3 { return nil }
	for want, settings := range map[string]voxel.StreamSettings{
		"no Around": {Radius: 1}, "above 0": {Around: nobody, Radius: math.NaN()}, "past the limit": {Around: nobody, Radius: 1e9},
		"workers": {Around: nobody, Radius: 1, Workers: -1}, "negative": {Around: nobody, Radius: 1, SaveEvery: -1},
	} {
		_, err := voxel.Stream(endless(t), settings)
		wantError(t, err, want)
	}
	_, err := voxel.Stream(&voxel.Grid{}, voxel.StreamSettings{})
	wantError(t, err, "not endless")
	w := newWalker(t, voxel.StreamSettings{Generate: func(_ voxel.Cell, c *voxel.Chunk) error { c[0].Block = 9; return nil }})
	wantError(t, w.Wait(), "block 9 is not defined")
	_, err = voxel.Stream(w.grid, voxel.StreamSettings{})
	wantError(t, err, "already has a streamer")
	w.at[0][1] = math.NaN()
	wantError(t, w.Update(), "point is [8 NaN 8]")
}

func BenchmarkStream(b *testing.B) {
	settings := voxel.StreamSettings{Radius: 128, Height: 48, Store: forgetful{}}
	b.Run("standing", func(b *testing.B) {
		w := newWalker(b, settings).goTo(8)
		b.ReportAllocs()
		for b.Loop() {
			ok(b, w.Update())
		}
	})
	// Only the updates are timed, which is what a frame pays.
	b.Run("crossing a border", func(b *testing.B) {
		w := newWalker(b, settings).goTo(8)
		var spent time.Duration
		for b.Loop() {
			w.at[0][0] += voxel.ChunkSize
			for edge := w.grid.CellAt(w.at[0].Add(mgl64.Vec3{128, 48, 48})); !w.grid.Loaded(edge); time.Sleep(time.Millisecond) {
				start := time.Now()
				ok(b, w.Update())
				spent += time.Since(start)
			}
		}
		b.ReportMetric(float64(spent.Nanoseconds())/float64(b.N), "ns/op")
	})
}
