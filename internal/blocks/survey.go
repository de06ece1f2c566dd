package blocks

import (
	"iter"

	"github.com/surefoot-go/surefoot/internal/geom"
)

func (c *Contents) all() iter.Seq2[Cell, *Chunk] { return c.differing(&Contents{}) }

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
			if left := now.held(low.shr(chunkBits)); found.filled > 0 && (left == nil || left.filled == 0) && !yield(low) {
				return
			}
		}
	}
}

// Unshared yields the chunk coordinates of each chunk that may differ from an earlier clone's.
func (s *Store) Unshared(since *Store) iter.Seq[Cell] { return s.contents.unshared(&since.contents) }

// Count returns the number of cells that hold a block.
func (s *Store) Count() (count int64) {
	for _, found := range s.contents.all() {
		count += int64(found.filled)
	}
	return count
}

// Bounds returns the range of the cells that hold a block.
func (s *Store) Bounds() (low, high Cell, ok bool) { return s.bounds(Unloaded) }

// Occupied returns a box around the blocks and the unloaded cells, with room for a fence on
// top. Unlike Extent, it depends on the cells alone and not on their past.
func (s *Store) Occupied() geom.Box {
	low, high, _ := s.bounds(0)
	return geom.Box{Min: s.Corner(low), Max: s.Corner(high.add(Cell{1, 2, 1}))}
}

func (s *Store) bounds(ignored uint16) (low, high Cell, ok bool) {
	known := make(map[*Chunk][2]Cell)
	for corner, found := range s.contents.all() {
		far := corner.plus(ChunkSize - 1)
		if found.filled == 0 && ignored != 0 || ok && corner.least(low) == low && far.most(high) == high {
			continue
		}
		span, seen := known[found]
		if !seen {
			span = found.span(ignored)
			known[found] = span
		}
		if span[0].X > span[1].X {
			continue
		}
		from, to := corner.add(span[0]), corner.add(span[1])
		if !ok {
			low, high, ok = from, to, true
		}
		low, high = low.least(from), high.most(to)
	}
	return low, high, ok
}

// span returns the range of the cells that have a bit set beside the ignored ones.
func (c *Chunk) span(ignored uint16) [2]Cell {
	low, high := Cell{}.plus(ChunkSize), Cell{}
	for i, line := range &c.outlines {
		p := &c.patterns[line.pattern]
		if p.nonzero == 0 || p.filled == 0 && ignored != 0 {
			continue
		}
		from, to := cellOfIndex(i<<chunkBits, chunkBits), cellOfIndex(i<<chunkBits|(ChunkSize-1), chunkBits)
		for p.cells[from.Y]&^ignored == 0 {
			from.Y++
		}
		for p.cells[to.Y]&^ignored == 0 {
			to.Y--
		}
		low, high = low.least(from), high.most(to)
	}
	return [2]Cell{low, high}
}
