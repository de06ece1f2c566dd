package blocks

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/surefoot-go/surefoot/internal/geom"
)

func storeOfCubes(kinds int) *Store {
	s := NewStore(1, geom.Vec{})
	for range kinds {
		s.Define(Type{})
	}
	return s
}

func fill(t testing.TB, s *Store, from, to Cell, block int) {
	if err := s.Apply(Edit{From: from, To: to, Keep: Unloaded, Set: uint16(block << FacingBits)}); err != nil {
		t.Fatal(err)
	}
}

// plainChunk is the chunk at the origin, by X, Z and Y.
type plainChunk [ChunkSize][ChunkSize][ChunkSize]int

func (want *plainChunk) compare(t *testing.T, s *Store) {
	t.Helper()
	var count int64
	for i := range ChunkSize * ChunkSize * ChunkSize {
		at := cellOfIndex(i, chunkBits)
		block := want[at.X][at.Z][at.Y]
		if got := int(s.At(at) >> FacingBits); got != block {
			t.Fatalf("cell %v holds %d, want %d", at, got, block)
		}
		var met geom.Pieces
		if s.AppendSolid(&met, new(geom.Around(s.Corner(at).Add(geom.Splat(s.Size/2)), geom.Vec{})), 0); block != 0 && (len(met) == 0 || int(met[0].Cell>>FacingBits) != block) {
			t.Fatalf("a cast does not meet block %d in cell %v", block, at)
		}
		count += int64(one(block != 0))
	}
	if s.Count() != count {
		t.Fatalf("%d cells are filled, want %d", s.Count(), count)
	}
}

// Wide edits leave few patterns and single cells many, so both ways of placing one are met.
func TestSharedColumnsAgreeWithAPlainArray(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	s, want := storeOfCubes(3), new(plainChunk)
	for round := range 60 {
		before, wantBefore := &Store{}, *want
		before.CopyFrom(s)
		reach := []int{ChunkSize, 4, 1}[round%3]
		for range []int{3, 60, 2000}[round%3] {
			from, block := Cell{dice.IntN(ChunkSize), dice.IntN(ChunkSize), dice.IntN(ChunkSize)}, dice.IntN(4)
			to := from.add(Cell{dice.IntN(reach), dice.IntN(reach), dice.IntN(reach)}).least(Cell{}.plus(ChunkSize - 1))
			fill(t, s, from, to, block)
			Edit{From: from, To: to}.each(0, func(at Cell) { want[at.X][at.Z][at.Y] = block })
		}
		want.compare(t, s)
		wantBefore.compare(t, before)
		if c := s.contents.chunkAt(Cell{}); c != nil && len(c.patterns) > len(c.outlines) {
			t.Fatalf("%d columns have %d patterns", len(c.outlines), len(c.patterns))
		}
		if round%6 < 5 {
			continue
		}
		block := dice.IntN(4)
		Edit{To: Cell{}.plus(ChunkSize - 1)}.each(0, func(at Cell) {
			fill(t, s, at, at, block)
			want[at.X][at.Z][at.Y] = block
		})
		if value, ok := s.Uniform(Cell{}); !ok || int(value>>FacingBits) != block || s.contents.detailed != 0 || s.contents.chunks != one(block != 0) {
			t.Fatalf("noise that was overwritten with block %d is not uniform", block)
		}
	}
}

// fillHills gives each column stone, three of dirt and one of grass, up to a height from 100 to 131.
func fillHills(t testing.TB, s *Store, side int) {
	for x := range side {
		for z := range side {
			top := 100 + (x+z)%32
			fill(t, s, Cell{x, 0, z}, Cell{x, top - 4, z}, 1)
			fill(t, s, Cell{x, top - 3, z}, Cell{x, top - 1, z}, 2)
			fill(t, s, Cell{x, top, z}, Cell{x, top, z}, 3)
		}
	}
}

func TestTerrainTakesLessThanItsCells(t *testing.T) {
	var before, after runtime.MemStats
	s := storeOfCubes(3)
	runtime.ReadMemStats(&before)
	fillHills(t, s, 256)
	runtime.ReadMemStats(&after)
	// Each of the 32 heights comes equally often, so a column has 116.5 cells on average.
	if want := int64(256 * 256 * 116.5); s.Count() != want {
		t.Errorf("%d cells are filled, want %d", s.Count(), want)
	}
	// Two bytes for each would be 15 MB.
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 6e6 {
		t.Errorf("%d bytes were allocated", allocated)
	}
}

func BenchmarkFillByColumns(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		fillHills(b, storeOfCubes(3), 256)
	}
}
