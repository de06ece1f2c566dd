package blocks

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/surefoot-go/surefoot/internal/geom"
)

func box(x0, y0, z0, x1, y1, z1 float64) geom.Box {
	return geom.Box{Min: geom.Vec{X: x0, Y: y0, Z: z0}, Max: geom.Vec{X: x1, Y: y1, Z: z1}}
}

func wantEdits(t *testing.T, s *Store, since uint64, want ...geom.Box) {
	t.Helper()
	if got, complete := s.AppendEdits(nil, since); !complete || !slices.Equal(got, want) {
		t.Errorf("the edits are %v (complete: %v), want %v", got, complete, want)
	}
}

func TestTheJournalBoundsEachChange(t *testing.T) {
	s := NewStore(0.5, geom.Vec{X: 10})
	s.Define(Type{})
	fill(t, s, Cell{}, Cell{3, 0, 1}, 1)
	saved, before := s.Save(), s.Revision
	fill(t, s, Cell{40, 2, 2}, Cell{40, 2, 2}, 1)
	wantEdits(t, s, 0, box(10, 0, 0, 12, 0.5, 1), box(30, 1, 1, 30.5, 1.5, 1.5))
	wantEdits(t, s, before, box(30, 1, 1, 30.5, 1.5, 1.5))
	wantEdits(t, s, s.Revision)

	edited := &Store{}
	edited.CopyFrom(s)
	before = s.Revision
	s.Rewind(saved)
	wantEdits(t, s, before, box(26, 0, 0, 34, 8, 8))
	before = s.Revision
	s.CopyFrom(edited)
	wantEdits(t, s, before, box(26, 0, 0, 34, 8, 8))
}

func TestTheJournalSaysWhenItHasForgotten(t *testing.T) {
	s := storeOfCubes(1)
	for i := range journalSize + 1 {
		fill(t, s, Cell{X: i}, Cell{X: i}, 1)
	}
	if _, complete := s.AppendEdits(nil, 0); complete {
		t.Error("the first edit is forgotten, but the list is called complete")
	}
	boxes, complete := s.AppendEdits(nil, 1)
	if !complete || len(boxes) != journalSize || boxes[0] != box(1, 0, 0, 2, 1, 1) {
		t.Errorf("%d edits follow the first (complete: %v)", len(boxes), complete)
	}
	if allocations := testing.AllocsPerRun(3, func() { s.AppendEdits(boxes[:0], 1) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// scattered has a block in each of so many regions.
func scattered(t testing.TB, regions int) *Store {
	s := storeOfCubes(2)
	for i := range regions {
		at := Cell{i % 64, 0, i / 64}.shl(chunkBits + regionBits)
		fill(t, s, at, at, 1)
	}
	return s
}

func TestAnEditAfterASnapshotCopiesLittleOfALargeWorld(t *testing.T) {
	copied := func(regions int) uint64 {
		var before, after runtime.MemStats
		s := scattered(t, regions)
		s.journal.entries = slices.Grow(s.journal.entries, journalSize)
		runtime.ReadMemStats(&before)
		for i := range 64 {
			s.Save()
			fill(t, s, Cell{X: i << (chunkBits + regionBits)}, Cell{X: i << (chunkBits + regionBits)}, 2)
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := copied(100), copied(1000); large > small*5/4 {
		t.Errorf("%d bytes in 100 regions, and %d in 1,000", small, large)
	}
}

func BenchmarkEdit(b *testing.B) {
	for _, snapshot := range []bool{false, true} {
		for _, regions := range []int{100, 1000} {
			b.Run(fmt.Sprintf("snapshot=%v/regions=%d", snapshot, regions), func(b *testing.B) {
				s := scattered(b, regions)
				for i := 0; b.Loop(); i++ {
					if snapshot {
						s.Save()
					}
					fill(b, s, Cell{Y: 1}, Cell{Y: 1}, 1+i&1)
				}
			})
		}
	}
}

func BenchmarkAppendSolid(b *testing.B) {
	s := storeOfCubes(3)
	fillHills(b, s, 256)
	var list geom.Pieces
	for i := 0; b.Loop(); i++ {
		x, z := i*7%250, i*13%247
		region := box(0, 0, 0, 1.4, 2.6, 1.4).Moved(geom.Vec{X: float64(x), Y: float64(100 + (x+z)%32), Z: float64(z)})
		list = list[:0]
		s.AppendSolid(&list, &region, 0)
	}
}
