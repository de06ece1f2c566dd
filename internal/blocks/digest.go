package blocks

import "github.com/surefoot-go/surefoot/internal/geom"

// Digest hashes the cells. It depends neither on the edits that led to them
// nor on the order in which named types were defined. Deltas hold digests, so
// the method is part of their format.
func (s *Store) Digest() uint64 { return s.digest(s.writer.Load()) }

// digest keeps each region's share for the next time, unless me may still write it.
func (s *State) digest(me *writer) uint64 {
	sum := uint64(one(s.Endless()))
	if s.contents.table == nil {
		return sum
	}
	for n := range s.contents.table.shards {
		for _, used := range s.contents.table.shards[n].slots {
			if used.region == nil {
				continue
			}
			share := used.region.digest.Load()
			if share == 0 {
				share = s.regionDigest(used)
				if used.region.owner != me {
					used.region.digest.Store(share)
				}
			}
			sum += share
		}
	}
	return sum
}

func (s *State) regionDigest(used slot) (sum uint64) {
	for i, found := range &used.region.chunks {
		if found != nil {
			h, at := s.chunkDigest(found), used.at.shl(regionBits).add(cellOfIndex(i, regionBits))
			h.Floats(float64(at.X), float64(at.Y), float64(at.Z))
			sum += uint64(h)
		}
	}
	return sum
}

func (s *State) chunkDigest(c *Chunk) geom.Hash {
	h := geom.Hash(c.digest.Load())
	if h != 0 {
		return h
	}
	var columns [ChunkSize * ChunkSize]geom.Hash
	for i := range c.patterns {
		for _, value := range &c.patterns[i].cells {
			columns[i].Word(s.Types[blockOf(value)].key + uint64(value&^blockMask))
		}
	}
	for _, line := range &c.outlines {
		h.Word(uint64(columns[line.pattern]))
	}
	c.digest.Store(uint64(h))
	return h
}

// keyOf hashes a type's name or, if it has none, its number.
func keyOf(name string, number int) uint64 {
	var h geom.Hash
	if name == "" {
		h.Word(uint64(number) << 8)
	}
	for _, b := range []byte(name) {
		h.Word(uint64(b))
	}
	return uint64(h)
}
