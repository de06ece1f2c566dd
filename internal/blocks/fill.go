package blocks

import (
	"fmt"
	"math/bits"
	"slices"
)

// Limits of one store. A chunk that is not uniform takes 9 KB; a uniform one, a pointer.
const (
	MaxCoordinate = 1 << 22
	maxChunks     = 1 << 21
	maxDetailed   = 1 << 18
	maxRegions    = 1 << 15
)

// Edit changes every cell in a range to old&Keep | Set.
type Edit struct {
	From, To  Cell // opposite corners, inclusive
	Keep, Set uint16
}

func (e Edit) ordered() Edit {
	e.From, e.To = e.From.least(e.To), e.From.most(e.To)
	return e
}

// count returns how many cubes of 2^bits cells the edit touches.
func (e Edit) count(bits int) float64 {
	low, high := e.From.shr(bits), e.To.shr(bits)
	return float64(high.X-low.X+1) * float64(high.Y-low.Y+1) * float64(high.Z-low.Z+1)
}

// each visits the cubes of 2^bits cells that the edit touches.
func (e Edit) each(bits int, visit func(Cell)) {
	low, high := e.From.shr(bits), e.To.shr(bits)
	for x := low.X; x <= high.X; x++ {
		for z := low.Z; z <= high.Z; z++ {
			for y := low.Y; y <= high.Y; y++ {
				visit(Cell{x, y, z})
			}
		}
	}
}

// within returns the part of the edit in one chunk, in that chunk's own coordinates.
func (e Edit) within(at Cell) Edit {
	back := Cell{-at.X, -at.Y, -at.Z}.shl(chunkBits)
	e.From, e.To = e.From.add(back).most(Cell{}), e.To.add(back).least(Cell{}.plus(ChunkSize-1))
	return e
}

func (e Edit) coversChunk() bool { return e.From == Cell{} && e.To == Cell{}.plus(ChunkSize-1) }

// Check reports whether the edit is too far out or too large for any store.
func (e Edit) Check() error {
	e = e.ordered()
	if min(e.From.X, e.From.Y, e.From.Z) < -MaxCoordinate || max(e.To.X, e.To.Y, e.To.Z) > MaxCoordinate {
		return fmt.Errorf("cells %v to %v are past the limit of ±%d along each axis", e.From, e.To, MaxCoordinate)
	}
	if chunks := e.count(chunkBits); chunks > maxChunks {
		return fmt.Errorf("cells %v to %v span %.3g chunks of %d³, past the limit of %d", e.From, e.To, chunks, ChunkSize, maxChunks)
	}
	return nil
}

// checkRoom reports whether the edit would take the contents past a limit.
func (c *Contents) checkRoom(e Edit) error {
	regions, chunks, detailed := c.regions, c.chunks, c.detailed
	if most := int(e.count(chunkBits)); regions+most <= maxRegions && chunks+most <= maxChunks && detailed+most <= maxDetailed {
		return nil
	}
	e.each(chunkBits+regionBits, func(at Cell) { regions += one(e.Set != 0 && c.regionAt(at) == nil) })
	e.each(chunkBits, func(at Cell) {
		old := c.chunkAt(at)
		added := old == nil && e.Set != 0
		chunks += one(added)
		detailed += one((added || old != nil && old.uniform) && !e.within(at).coversChunk())
	})
	switch {
	case chunks > maxChunks:
		return fmt.Errorf("the voxels would take %d chunks of %d³, past the limit of %d", chunks, ChunkSize, maxChunks)
	case detailed > maxDetailed:
		return fmt.Errorf("the voxels would take %d chunks of mixed blocks, past the limit of %d", detailed, maxDetailed)
	case regions > maxRegions:
		return fmt.Errorf("the voxels would be spread over %d regions of %d³, past the limit of %d", regions, ChunkSize*regionSize, maxRegions)
	}
	return nil
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// outcome names what an edit makes of a chunk. A large fill has few different ones.
type outcome struct {
	old  *chunk
	part Edit
}

// Apply makes an edit, or changes nothing and says which limit it is past.
func (s *Store) Apply(e Edit) error {
	e = e.ordered()
	if err := e.Check(); err != nil {
		return err
	}
	if err := s.contents.checkRoom(e); err != nil {
		return err
	}
	me := s.writer.Load()
	if me == nil {
		me = new(writer)
		s.writer.Store(me)
	}
	var made map[outcome]*chunk
	if e.count(chunkBits) > 27 {
		made = make(map[outcome]*chunk)
	}
	c := &s.contents
	c.extend(e)
	e.each(chunkBits, func(at Cell) { s.editChunk(at, e.within(at), me, made) })
	s.Revision++
	return nil
}

func (c *Contents) extend(e Edit) {
	if e.Set == 0 {
		return
	}
	if c.regions == 0 {
		c.low, c.high = e.From, e.To
	}
	c.low, c.high = c.low.least(e.From), c.high.most(e.To)
	c.unloaded = c.unloaded || e.Set&Unloaded != 0
}

func (s *Store) editChunk(at Cell, part Edit, me *writer, made map[outcome]*chunk) {
	c := &s.contents
	old := c.chunkAt(at)
	if old == nil && part.Set == 0 || old != nil && old.uniform && old.cells[0]&part.Keep|part.Set == old.cells[0] {
		return
	}
	c.chunks -= one(old != nil)
	c.detailed -= one(old != nil && !old.uniform)
	fresh, known := made[outcome{old, part}]
	switch {
	case known:
	case old != nil && old.owner == me:
		fresh = s.shared(old.write(part, s.forms))
	case made != nil:
		fresh = s.shared(old.copyFor(nil).write(part, s.forms))
		made[outcome{old, part}] = fresh
	default:
		fresh = s.shared(old.copyFor(me).write(part, s.forms))
	}
	c.chunks += one(fresh != nil)
	c.detailed += one(fresh != nil && !fresh.uniform)
	r := c.ownRegion(at.shr(regionBits), me)
	r.chunks[at.index(regionBits)] = fresh
	if r.count += one(fresh != nil) - one(old != nil); r.count == 0 {
		c.dropRegion(at.shr(regionBits))
	}
}

// shared swaps a chunk that has just become uniform for the store's only one of its value.
func (s *Store) shared(c *chunk) *chunk {
	if c == nil || !c.uniform {
		return c
	}
	if known := s.uniform[c.cells[0]]; known != nil {
		return known
	}
	if s.uniform == nil {
		s.uniform = make(map[uint16]*chunk)
	}
	c.owner, s.uniform[c.cells[0]] = nil, c
	return c
}

func (c *chunk) copyFor(owner *writer) *chunk {
	if c == nil {
		return &chunk{owner: owner}
	}
	return &chunk{owner: owner, filled: c.filled, nonzero: c.nonzero, outlines: c.outlines, cells: c.cells}
}

// write edits the chunk in place. It returns nil if nothing is left in it.
func (c *chunk) write(part Edit, forms []form) *chunk {
	for x := part.From.X; x <= part.To.X; x++ {
		for z := part.From.Z; z <= part.To.Z; z++ {
			c.writeColumn(Cell{x, 0, z}.index(chunkBits), part, forms)
		}
	}
	if c.nonzero == 0 {
		return nil
	}
	c.digest.Store(0)
	c.uniform = c.nonzero == len(c.cells) && slices.Equal(c.cells[1:], c.cells[:len(c.cells)-1])
	return c
}

func (c *chunk) writeColumn(base int, part Edit, forms []form) {
	line := &c.outlines[base>>chunkBits]
	filled, nonzero, halves := 0, 0, line.halves
	for y := part.From.Y; y <= part.To.Y; y++ {
		old := c.cells[base+y]
		value := old&part.Keep | part.Set
		filled += one(value&^Unloaded != 0) - one(old&^Unloaded != 0)
		nonzero += one(value != 0) - one(old != 0)
		c.cells[base+y], halves = value, halves&^(3<<(2*y&31))|halvesOf(value, forms)<<(2*y&31)
	}
	c.filled, c.nonzero = c.filled+filled, c.nonzero+nonzero
	line.halves, line.top = halves, c.cells[base+(bits.Len32(halves|1)-1)>>1]
}

// valueAt returns a solid cell of a column, from the outline if it is the highest.
func (c *chunk) valueAt(base, y int) uint16 {
	if line := &c.outlines[base>>chunkBits]; line.halves>>(2*y&31) < 4 {
		return line.top
	}
	return c.cells[base|y]
}

// ownRegion returns a region that me may write, making or copying it if need be.
func (c *Contents) ownRegion(at Cell, me *writer) *region {
	if c.owner != me {
		c.owner, c.slots = me, slices.Clone(c.slots)
	}
	if 2*(c.regions+1) > len(c.slots) {
		old := c.slots
		c.slots = make([]slot, max(16, 2*len(old)))
		for _, used := range old {
			if used.region != nil {
				*c.slotOf(used.at) = used
			}
		}
	}
	found := c.slotOf(at)
	switch {
	case found.region == nil:
		*found = slot{at, &region{owner: me}}
		c.regions++
	case found.region.owner != me:
		found.region = &region{me, found.region.count, found.region.chunks}
	}
	return found.region
}

// dropRegion forgets an empty region, so that a streamed world can move on for ever. The slots must be owned.
func (c *Contents) dropRegion(at Cell) {
	c.regions--
	i := c.find(at)
	c.slots[i] = slot{}
	// Those that follow may have been pushed past the slot that is now free.
	for i = (i + 1) % len(c.slots); c.slots[i].region != nil; i = (i + 1) % len(c.slots) {
		moved := c.slots[i]
		c.slots[i] = slot{}
		*c.slotOf(moved.at) = moved
	}
}
