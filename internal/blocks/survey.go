package blocks

import (
	"iter"

	"github.com/surefoot-go/surefoot/internal/geom"
)

func (c *Contents) all() iter.Seq2[Cell, *chunk] { return c.differing(&Contents{}) }

// Changed yields the low cell of each chunk that holds blocks in s or in since, and may differ.
func (s *Store) Changed(since *Store) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		now, then := &s.contents, &Contents{}
		if since != nil {
			then = &since.contents
		}
		for low, found := range now.differing(then) {
			if found.filled > 0 && !yield(low) {
				return
			}
		}
		for low, found := range then.differing(now) {
			if left := now.chunkAt(low.shr(chunkBits)); found.filled > 0 && (left == nil || left.filled == 0) && !yield(low) {
				return
			}
		}
	}
}

// Count returns the number of cells that hold a block.
func (s *Store) Count() (count int64) {
	for _, found := range s.contents.all() {
		count += int64(found.filled)
	}
	return count
}

// Bounds returns the range of the cells that hold a block.
func (s *Store) Bounds() (low, high Cell, ok bool) {
	known := make(map[*chunk][2]Cell)
	for corner, found := range s.contents.all() {
		if found.filled == 0 {
			continue
		}
		span, seen := known[found]
		if !seen {
			span = found.span()
			known[found] = span
		}
		from, to := corner.add(span[0]), corner.add(span[1])
		if !ok {
			low, high, ok = from, to, true
		}
		low, high = low.least(from), high.most(to)
	}
	return low, high, ok
}

func (c *chunk) span() [2]Cell {
	low, high := Cell{}.plus(ChunkSize), Cell{}
	for i, line := range &c.outlines {
		p := &c.patterns[line.pattern]
		if p.filled == 0 {
			continue
		}
		from, to := cellOfIndex(i<<chunkBits, chunkBits), cellOfIndex(i<<chunkBits|(ChunkSize-1), chunkBits)
		for p.cells[from.Y]&^Unloaded == 0 {
			from.Y++
		}
		for p.cells[to.Y]&^Unloaded == 0 {
			to.Y--
		}
		low, high = low.least(from), high.most(to)
	}
	return [2]Cell{low, high}
}

// Digest hashes the cells. It does not depend on the edits that led to them.
func (s *Store) Digest() (sum uint64) {
	for corner, found := range s.contents.all() {
		h := geom.Hash(found.digest.Load())
		if h == 0 {
			for i := 0; i < ChunkSize*len(found.outlines); i += 4 {
				four := found.column(i)[i%ChunkSize:]
				h.Word(uint64(four[0]) | uint64(four[1])<<16 | uint64(four[2])<<32 | uint64(four[3])<<48)
			}
			found.digest.Store(uint64(h))
		}
		h.Floats(float64(corner.X), float64(corner.Y), float64(corner.Z))
		sum += uint64(h)
	}
	return sum
}
