package blocks

import (
	"math/bits"
	"sync/atomic"
)

// Chunk is a cube of cells, as upright columns. Equal columns share one pattern,
// and terrain has few different ones in a chunk.
type Chunk struct {
	owner    *writer
	patterns []pattern // never more than there are columns
	filled   int       // cells that hold a block
	nonzero  int       // cells that hold a block or are unloaded
	uniform  bool
	digest   atomic.Uint64 // zero until asked for
	last     rewrite
	outlines [ChunkSize * ChunkSize]outline
}

// outline is all that most casts need of a column, so that they read one cache line and not the cells.
type outline struct {
	halves  uint32 // two bits for each cell, low to high: see halvesOf
	top     uint16 // the value of the highest solid cell
	pattern uint16 // its index in the chunk's patterns
}

// pattern is the cells of a column, from the bottom.
type pattern struct {
	cells           [ChunkSize]uint16
	filled, nonzero uint8
	users           uint16 // columns; with none, its place is free
}

// stroke changes each cell of a part of a column to old&keep | set. It is one
// word, since one is passed and compared for every column that is written. It is never 0.
type stroke uint64

func newStroke(y interval, keep, set uint16) stroke {
	return 1<<63 | stroke(y.low) | stroke(y.high)<<8 | stroke(keep)<<16 | stroke(set)<<32
}

func (s stroke) y() interval { return interval{uint8(s), uint8(s >> 8)} }

func (s stroke) on(old uint16) uint16 { return old&uint16(s>>16) | uint16(s>>32) }

// patch is the part of an edit in one chunk, in that chunk's own coordinates.
type patch struct {
	x, z   interval
	stroke stroke
}

type interval struct{ low, high uint8 }

// rewrite is what a stroke made of a pattern. The next column is most often the same case.
type rewrite struct {
	stroke stroke
	from   uint16
	to     outline
}

func (p patch) coversChunk() bool {
	whole := interval{0, ChunkSize - 1}
	return p.x == whole && p.z == whole && p.stroke.y() == whole
}

// column returns the cells of the column that holds the cell with the given index.
func (c *Chunk) column(index int) *[ChunkSize]uint16 {
	return &c.patterns[c.outlines[index>>chunkBits].pattern].cells
}

func (c *Chunk) cell(index int) uint16 { return c.column(index)[index&(ChunkSize-1)] }

// unchangedBy reports whether it is plain that a stroke does nothing. A nil chunk is all air.
func (c *Chunk) unchangedBy(s stroke) bool {
	if c == nil {
		return s.on(0) == 0
	}
	return c.uniform && s.on(c.cell(0)) == c.cell(0)
}

// become makes c a copy of other, with no owner. Nil is all air.
func (c *Chunk) become(other *Chunk) {
	if other == nil {
		*c = Chunk{patterns: append(c.patterns[:0], pattern{users: uint16(len(c.outlines))})}
		return
	}
	*c = Chunk{patterns: c.patterns[:0], filled: other.filled, nonzero: other.nonzero, outlines: other.outlines}
	c.addPatterns(other.patterns...)
}

// addPatterns is append, but never makes room for more patterns than there are columns.
func (c *Chunk) addPatterns(added ...pattern) {
	if need := len(c.patterns) + len(added); need > cap(c.patterns) {
		room := min(max(need, 2*len(c.patterns)), len(c.outlines))
		c.patterns = append(make([]pattern, 0, room), c.patterns...)
	}
	c.patterns = append(c.patterns, added...)
}

// keepOnePattern drops what earlier edits left in a uniform chunk, which every copy would carry.
func (c *Chunk) keepOnePattern() {
	only := c.patterns[c.outlines[0].pattern]
	only.users = uint16(len(c.outlines))
	c.patterns, c.last = []pattern{only}, rewrite{}
	for i := range c.outlines {
		c.outlines[i].pattern = 0
	}
}

// write edits the chunk in place.
func (c *Chunk) write(p patch, forms []form) {
	for x := int(p.x.low); x <= int(p.x.high); x++ {
		for z := int(p.z.low); z <= int(p.z.high); z++ {
			c.writeColumn(&c.outlines[x<<chunkBits|z], p.stroke, forms)
		}
	}
	if c.digest.Load() != 0 { // a store would wait for all the writes above
		c.digest.Store(0)
	}
	c.uniform = c.nonzero == 0 || c.nonzero == ChunkSize*len(c.outlines) && c.holdsOnly(c.cell(0))
}

func (c *Chunk) holdsOnly(value uint16) bool {
	var flat [ChunkSize]uint16
	for y := range flat {
		flat[y] = value
	}
	for i := range c.patterns {
		if p := &c.patterns[i]; p.users > 0 && p.cells != flat {
			return false
		}
	}
	return true
}

func (c *Chunk) writeColumn(line *outline, s stroke, forms []form) {
	old := &c.patterns[line.pattern]
	old.users--
	filled, nonzero := c.filled-int(old.filled), c.nonzero-int(old.nonzero)
	if c.last.stroke != s || c.last.from != line.pattern {
		c.last = rewrite{s, line.pattern, c.stroked(*line, s, forms)}
	}
	*line = c.last.to
	now := &c.patterns[line.pattern]
	now.users++
	c.filled, c.nonzero = filled+int(now.filled), nonzero+int(now.nonzero)
}

// stroked returns what a stroke makes of a column that has left its pattern.
func (c *Chunk) stroked(line outline, s stroke, forms []form) outline {
	p, halves := c.patterns[line.pattern], line.halves
	for y := s.y().low; y <= s.y().high; y++ {
		old := p.cells[y]
		value := s.on(old)
		p.filled += uint8(one(value&^Unloaded != 0) - one(old&^Unloaded != 0))
		p.nonzero += uint8(one(value != 0) - one(old != 0))
		p.cells[y], halves = value, halves&^(3<<(2*y&31))|halvesOf(value, forms)<<(2*y&31)
	}
	p.users = 0
	return outline{halves, p.cells[(bits.Len32(halves|1)-1)>>1], c.place(&p, line.pattern)}
}

// place returns the index of a pattern equal to p, which it adds if need be.
func (c *Chunk) place(p *pattern, left uint16) uint16 {
	// With more than this a chunk is noise, and a search for each cell that is set would seldom pay.
	const fewPatterns = 32
	if len(c.patterns) > fewPatterns && c.patterns[left].users == 0 {
		c.patterns[left] = *p
		return left
	}
	free := len(c.patterns)
	for i := range c.patterns {
		known := &c.patterns[i]
		if known.nonzero == p.nonzero && known.cells == p.cells {
			return uint16(i)
		}
		if known.users == 0 {
			free = i
		}
	}
	if free == len(c.patterns) {
		c.addPatterns(*p)
	} else {
		c.patterns[free] = *p
	}
	return uint16(free)
}
