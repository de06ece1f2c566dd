package blocks

import (
	"runtime"
	"testing"
	"unsafe"
	"weak"
)

// If it outlived a collection, the heap's goal would rise with each one under endless cloning.
func TestAnEditedStoreIsFreedByOneCollection(t *testing.T) {
	s := storeOfCubes(1)
	fill(t, s, Cell{}, Cell{}, 1)
	dropped := weak.Make(s)
	if runtime.GC(); dropped.Value() != nil {
		t.Error("the store is still held")
	}
}

// fillNoise makes column i of the chunk at the origin spell i+1 in binary, so that no two are equal.
func fillNoise(t *testing.T, s *Store, i int) {
	for y := range ChunkSize {
		at := cellOfIndex(i<<chunkBits|y, chunkBits)
		fill(t, s, at, at, (i+1)>>y&1)
	}
}

func TestNoiseTakesAtMost12KBAChunk(t *testing.T) {
	for snapshotAt := range ChunkSize * ChunkSize {
		s := storeOfCubes(1)
		for i := range ChunkSize * ChunkSize {
			if i == snapshotAt {
				s.Save()
			}
			fillNoise(t, s, i)
		}
		c := s.contents.chunkAt(Cell{})
		if size := unsafe.Sizeof(*c) + uintptr(cap(c.patterns))*unsafe.Sizeof(pattern{}); size > 12e3 {
			t.Fatalf("with a snapshot at column %d the chunk takes %d bytes", snapshotAt, size)
		}
	}
}

func TestASolidDoesNotInheritOverwrittenNoise(t *testing.T) {
	s := storeOfCubes(1)
	for i := range ChunkSize * ChunkSize {
		fillNoise(t, s, i)
	}
	fill(t, s, Cell{}, Cell{2*ChunkSize - 1, ChunkSize - 1, ChunkSize - 1}, 1)
	hole := Cell{ChunkSize + 3, 4, 5}
	fill(t, s, hole, hole, 0)
	// The column with the hole, and all the others.
	if got := len(s.contents.chunkAt(Cell{X: 1}).patterns); got != 2 || s.Count() != 2*4096-1 {
		t.Errorf("%d cells are filled, and the chunk has %d patterns", s.Count(), got)
	}
}
