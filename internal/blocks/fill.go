package blocks

import "fmt"

// Limits of one store. A chunk that is not uniform takes 2.5 to 12 KB; a uniform one, a pointer.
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

// patchAt returns the part of the edit in one chunk.
func (e *Edit) patchAt(at Cell) patch {
	return patch{within(at.X, e.From.X, e.To.X), within(at.Z, e.From.Z, e.To.Z), e.strokeAt(at.Y)}
}

// strokeAt returns what the edit does to a column in one layer of chunks.
func (e *Edit) strokeAt(layer int) stroke {
	return newStroke(within(layer, e.From.Y, e.To.Y), e.Keep, e.Set)
}

// within returns the part of a range of cells that lies in one chunk, along one axis.
func within(chunk, from, to int) interval {
	start := chunk << chunkBits
	return interval{uint8(max(from-start, 0)), uint8(min(to-start, ChunkSize-1))}
}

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
func (c *Contents) checkRoom(e Edit, mixed bool) error {
	regions, chunks, detailed := c.regions, c.chunks, c.detailed
	if most := int(e.count(chunkBits)); regions+most <= maxRegions && chunks+most <= maxChunks && detailed+most <= maxDetailed {
		return nil
	}
	e.each(chunkBits+regionBits, func(at Cell) { regions += one(e.Set != 0 && c.regionAt(at) == nil) })
	e.each(chunkBits, func(at Cell) {
		old := c.held(at)
		added := old == nil && e.Set != 0
		chunks += one(added)
		detailed += one((added || old != nil && old.uniform) && (mixed || !e.patchAt(at).coversChunk()))
	})
	return checkCounts(regions, chunks, detailed)
}

func checkCounts(regions, chunks, detailed int) error {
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
	old  *Chunk
	part patch
}

// Apply makes an edit, or changes nothing and says which limit it is past.
func (s *Store) Apply(e Edit) error {
	e = e.ordered()
	if err := s.admit(e, false); err != nil {
		return err
	}
	me := s.me()
	var made map[outcome]*Chunk
	if e.count(chunkBits) > 27 {
		made = make(map[outcome]*Chunk)
	}
	c := &s.contents
	c.extend(e)
	low, high := e.From.shr(chunkBits), e.To.shr(chunkBits)
	for x := low.X; x <= high.X; x++ {
		for z := low.Z; z <= high.Z; z++ {
			s.editTower(&e, Cell{x, low.Y, z}, high.Y, me, made)
		}
	}
	s.Revision++
	s.note(s.boxOf(e.From, e.To))
	return nil
}

// admit checks an ordered edit that is about to be made. If mixed, it may leave any chunk that it covers mixed.
func (s *Store) admit(e Edit, mixed bool) error {
	if err := e.Check(); err != nil {
		return err
	}
	if err := s.contents.checkRoom(e, mixed); err != nil {
		return err
	}
	if s.Endless() {
		return s.touchAll(e)
	}
	return nil
}

// me returns the mark of what the store may change in place.
func (s *Store) me() *writer {
	me := s.writer.Load()
	if me == nil {
		me = new(writer)
		s.writer.Store(me)
	}
	return me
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

// editTower edits the chunks from at up to the layer top.
func (s *Store) editTower(e *Edit, at Cell, top int, me *writer, made map[outcome]*Chunk) {
	var home *region // nil when it has to be looked up
	for p := e.patchAt(at); at.Y <= top; at.Y++ {
		if home == nil || at.Y%regionSize == 0 {
			home = s.contents.regionAt(at.shr(regionBits))
		}
		var old *Chunk
		if home != nil {
			old = home.chunks[at.index(regionBits)]
		}
		p.stroke = e.strokeAt(at.Y)
		if old != nil && old.owner == me {
			if old.write(p, s.forms); old.uniform {
				s.contents.replace(at, true, s.settled(old), me)
				home = nil
			}
		} else if !old.unchangedBy(p.stroke) {
			s.contents.replace(at, old != nil && !old.uniform, s.editedCopy(outcome{old, p}, me, made), me)
			home = nil
		}
	}
}

// editedCopy leaves the old chunk as it is. With made, equal outcomes share one chunk.
func (s *Store) editedCopy(of outcome, owner *writer, made map[outcome]*Chunk) *Chunk {
	if known, found := made[of]; found {
		return known
	}
	c := s.spare.Get().(*Chunk)
	c.become(of.old)
	c.write(of.part, s.forms)
	if made == nil {
		c.owner = owner
		return s.settled(c)
	}
	made[of] = s.settled(c)
	return made[of]
}

// replace puts fresh, which may be nil, in a chunk's place.
func (c *Contents) replace(at Cell, wasDetailed bool, fresh *Chunk, me *writer) {
	r := c.ownRegion(at.shr(regionBits), me)
	held := &r.chunks[at.index(regionBits)]
	added := one(fresh != nil) - one(*held != nil)
	*held = fresh
	c.chunks += added
	c.detailed += one(fresh != nil && !fresh.uniform) - one(wasDetailed)
	if r.count += added; r.count == 0 {
		c.dropRegion(at.shr(regionBits))
	}
}

// settled returns what stands for a chunk that has just been written: nil if it
// is missing air, and the store's only one of its value if it is uniform.
func (s *Store) settled(c *Chunk) *Chunk {
	if c.nonzero == 0 && !s.Endless() {
		s.spare.Put(c)
		return nil
	}
	if !c.uniform {
		return c
	}
	if known := s.uniform[c.cell(0)]; known != nil {
		s.spare.Put(c)
		return known
	}
	if s.uniform == nil {
		s.uniform = make(map[uint16]*Chunk)
	}
	c.keepOnePattern()
	c.owner, s.uniform[c.cell(0)] = nil, c
	return c
}
