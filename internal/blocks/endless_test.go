package blocks

import (
	"errors"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/surefoot-go/surefoot/internal/geom"
)

func endlessOf(names ...string) *Store {
	s := NewEndlessStore(1, geom.Vec{})
	for _, name := range names {
		s.Define(Type{Name: name})
	}
	return s
}

// marked is a chunk of air with a block in its low cell.
func marked(s *Store, block int) *Chunk {
	cells := new(Cells)
	cells[0][0] = uint16(block << FacingBits)
	return s.Kinds().Build(cells)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhatIsNotLoadedIsSolidAndFree(t *testing.T) {
	s := endlessOf("stone")
	must(t, s.Load(Cell{}, marked(s, 0)))
	var list geom.Pieces
	s.AppendSolid(&list, new(box(14.5, 3.2, 3.2, 17.5, 4.5, 3.8)), 0)
	if len(list) != 1 || list[0].Cell != Unloaded || list[0].Bounds != box(16, 3, 3, 18, 5, 4) {
		t.Errorf("the edge of what is loaded is %+v", list)
	}
	if s.At(Cell{X: 15}) != 0 || s.At(Cell{X: 1 << 21}) != Unloaded || s.Empty() || !s.HasUnloaded() {
		t.Error("loaded air and unloaded cells are confused")
	}
	if err := s.Apply(Edit{To: Cell{X: 16}, Set: 4}); !errors.Is(err, ErrNotLoaded) || s.At(Cell{}) != 0 {
		t.Errorf("an edit that reaches past the loaded chunk gives %v", err)
	}
	for _, region := range []geom.Box{box(-1e9, -1e9, -1e9, 1e9, 1e9, 1e9), box(1e5, 0, 0, 1e6, 1e5, 1e5)} {
		if tiles := len(slices.Collect(s.Tiles(region))); tiles == 0 || tiles > 16 {
			t.Errorf("%v has %d tiles", region, tiles)
		}
	}
	if s.Unload(Cell{}); s.contents.regions != 0 || s.At(Cell{}) != Unloaded {
		t.Error("the unloaded chunk is still held")
	}
}

// The model is the whole world as a map, which a snapshot copies. The store sees only a part of it at a time.
func TestRewindUndoesEditsWhereverTheirChunksAre(t *testing.T) {
	type snapshot struct {
		state State
		world map[Cell]int
	}
	for seed := range uint64(40) {
		dice := rand.New(rand.NewPCG(seed, 1))
		s := endlessOf("a", "b", "c")
		world, disk := map[Cell]int{}, map[Cell]int{}
		var snapshots []snapshot
		store := func(at Cell) {
			if s.Edited(at) {
				disk[at] = int(blockOf(s.At(at.Low())))
				s.SetSaved(at, s.Chunk(at))
			}
		}
		for step := range 300 {
			at := Cell{X: dice.IntN(4)}
			switch action := dice.IntN(10); {
			case action == 0:
				snapshots = append(snapshots, snapshot{s.Save(), maps.Clone(world)})
			case action == 1 && snapshots != nil:
				to, held := snapshots[dice.IntN(len(snapshots))], slices.Collect(s.Held())
				s.Rewind(to.state)
				world = maps.Clone(to.world)
				if slices.ContainsFunc(held, func(at Cell) bool { return !s.Holds(at) }) {
					t.Fatalf("seed %d, step %d: a rewind erased a chunk", seed, step)
				}
			case !s.Holds(at):
				must(t, s.Load(at, marked(s, disk[at])))
			case action < 5:
				world[at] = dice.IntN(4)
				fill(t, s, at.Low(), at.Low(), world[at])
			case action < 6:
				store(at)
			default:
				store(at)
				s.Unload(at)
			}
			for x := range 4 {
				at := Cell{X: x}
				got := disk[at]
				if s.Holds(at) {
					got = int(blockOf(s.At(at.Low())))
				}
				if got != world[at] || s.Edited(at) != (got != disk[at]) {
					t.Fatalf("seed %d, step %d: chunk %d holds %d (edited: %v) over %d, want %d", seed, step, x, got, s.Edited(at), disk[at], world[at])
				}
			}
		}
	}
}

func TestEditsThatHaveLeftAreFreedWithTheLastSnapshot(t *testing.T) {
	s := endlessOf("a")
	saved := s.Save()
	var first weak.Pointer[Chunk]
	for x := range 2 {
		at := Cell{X: x}
		must(t, s.Load(at, marked(s, 0)))
		fill(t, s, at.Low(), at.Low(), 1)
		if s.SetSaved(at, s.Chunk(at)); x == 0 {
			first = weak.Make(s.Chunk(at))
		}
		s.Unload(at)
	}
	if runtime.GC(); first.Value() == nil {
		t.Error("the snapshot no longer knows of the edit")
	}
	runtime.KeepAlive(saved)
	if runtime.GC(); first.Value() != nil {
		t.Error("the edited chunk is still held")
	}
	runtime.KeepAlive(s)
}
