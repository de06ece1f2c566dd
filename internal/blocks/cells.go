package blocks

import "math/bits"

// blockMask is the bits of a cell's value that number its block.
const blockMask = Unloaded - 1<<FacingBits

func blockOf(value uint16) uint16 { return value & blockMask >> FacingBits }

// Cells are a chunk's values laid out flat: its upright columns, with Z running faster than X.
type Cells [ChunkSize * ChunkSize][ChunkSize]uint16

// Read copies out a chunk's values. A nil chunk is all air.
func (c *Chunk) Read(into *Cells) {
	if c == nil {
		*into = Cells{}
		return
	}
	for i, line := range &c.outlines {
		into[i] = c.patterns[line.pattern].cells
	}
}

func (c *Chunk) equal(other *Chunk) bool {
	if c == other || c == nil || other == nil {
		return c == other
	}
	for i, line := range &c.outlines {
		if c.patterns[line.pattern].cells != other.patterns[other.outlines[i].pattern].cells {
			return false
		}
	}
	return true
}

// distinct numbers the different columns in the order in which they first come, and says where that is.
func (cells *Cells) distinct() (numbers, firsts [ChunkSize * ChunkSize]uint8, count int) {
	var table [2 * len(cells)]uint16 // open addressing: a number, plus 1
	for i := range cells {
		column := &cells[i]
		if i > 0 && *column == cells[i-1] {
			numbers[i] = numbers[i-1]
			continue
		}
		var h uint64
		for y := 0; y < ChunkSize; y += 4 {
			h = (h>>32 ^ h ^ (uint64(column[y]) | uint64(column[y+1])<<16 | uint64(column[y+2])<<32 | uint64(column[y+3])<<48)) * 0x9e3779b97f4a7c15
		}
		at := int(h >> 55)
		for table[at] != 0 && cells[firsts[table[at]-1]] != *column {
			at = (at + 1) % len(table)
		}
		if table[at] == 0 {
			firsts[count] = uint8(i)
			count++
			table[at] = uint16(count)
		}
		numbers[i] = uint8(table[at] - 1)
	}
	return numbers, firsts, count
}

// Build makes a chunk that nobody writes in place. Every block in the cells must be one of the kinds.
func (k Kinds) Build(cells *Cells) *Chunk {
	numbers, firsts, count := cells.distinct()
	c := &Chunk{patterns: make([]pattern, count)}
	for n, first := range firsts[:count] {
		p := &c.patterns[n]
		p.cells = cells[first]
		var halves uint32
		var filled, nonzero int
		for y, value := range &p.cells {
			filled += one(value&^Unloaded != 0)
			nonzero += one(value != 0)
			halves |= halvesOf(value, k.forms) << (2 * y & 31)
		}
		p.filled, p.nonzero = uint8(filled), uint8(nonzero)
		c.outlines[first] = outline{halves, p.cells[(bits.Len32(halves|1)-1)>>1], uint16(n)}
	}
	for i, n := range &numbers {
		p := &c.patterns[n]
		p.users++
		c.outlines[i] = c.outlines[firsts[n]]
		c.filled, c.nonzero = c.filled+int(p.filled), c.nonzero+int(p.nonzero)
	}
	c.uniform = count == 1 && c.holdsOnly(c.cell(0))
	return c
}

// Chunk returns the chunk at the given chunk coordinates, or nil if none is held. Later edits do not reach it.
func (s *Store) Chunk(at Cell) *Chunk {
	s.writer.Store(nil)
	return s.contents.held(at)
}

// Write sets the cells from low to high. For each part of a column, fill is
// given the lowest cell and the values, which it sets. Whether a cell is loaded
// stays as it is. Past a limit, Write changes nothing and says which.
func (s *Store) Write(low, high Cell, fill func(lowest Cell, values []uint16)) error {
	e := Edit{From: low, To: high, Set: 1}
	if err := s.admit(e, true); err != nil {
		return err
	}
	s.contents.extend(e)
	cells := s.scratch
	if cells == nil {
		cells = new(Cells)
		s.scratch = cells
	}
	e.each(chunkBits, func(at Cell) {
		old, p, corner := s.contents.held(at), e.patchAt(at), at.Low()
		marked := old != nil && s.contents.unloaded // it may have cells that are not loaded
		if !p.coversChunk() {
			old.Read(cells)
		}
		y := p.stroke.y()
		for x := int(p.x.low); x <= int(p.x.high); x++ {
			for z := int(p.z.low); z <= int(p.z.high); z++ {
				column := &cells[x<<chunkBits|z]
				fill(corner.add(Cell{x, int(y.low), z}), column[y.low:y.high+1])
				if marked {
					for i, value := range old.column(Cell{x, 0, z}.index(chunkBits)) {
						column[i] |= value & Unloaded
					}
				}
			}
		}
		s.put(at, s.Kinds().Build(cells))
	})
	s.Revision++
	s.note(s.boxOf(low, high))
	return nil
}

// put places a chunk that nobody writes in place. Nil empties the place.
func (s *Store) put(at Cell, c *Chunk) {
	switch {
	case c == nil || !c.uniform:
	case c.nonzero == 0 && !s.Endless():
		c = nil
	case s.uniform[c.cell(0)] != nil:
		c = s.uniform[c.cell(0)]
	case s.uniform == nil:
		s.uniform = map[uint16]*Chunk{c.cell(0): c}
	default:
		s.uniform[c.cell(0)] = c
	}
	if old := s.contents.held(at); old != c {
		s.contents.replace(at, old != nil && !old.uniform, c, s.me())
	}
}
