package blocks

import (
	"iter"
	"slices"
	"sync/atomic"
)

const shardBits = 6

// table finds regions by their coordinates. It is cut into shards so that the
// first edit after a snapshot copies one of them, and not a slot for every region.
type table struct {
	owner  *writer
	shards [1 << shardBits]shard
}

type shard struct {
	slots []slot // open addressing; at most half full
	owner *writer
	used  int
}

type slot struct {
	at     Cell
	region *region
}

type region struct {
	owner  *writer
	count  int           // chunks that are not nil
	digest atomic.Uint64 // zero until asked for while nobody may write the region
	chunks [regionSize * regionSize * regionSize]*Chunk
}

func hash(at Cell) uint64 {
	return uint64(at.X)*0x9e3779b97f4a7c15 + uint64(at.Y)*0xc2b2ae3d27d4eb4f + uint64(at.Z)*0x165667b19e3779f9
}

func (t *table) shardOf(at Cell) *shard { return &t.shards[hash(at)>>(64-shardBits)] }

// find returns the index of a region's slot, or of the free one that it would take.
func (s *shard) find(at Cell) int {
	mask := uint64(len(s.slots) - 1)
	for i := hash(at) >> 40; ; i++ {
		if found := &s.slots[i&mask]; found.at == at || found.region == nil {
			return int(i & mask)
		}
	}
}

func (c *Contents) regionAt(at Cell) *region {
	if c.table == nil {
		return nil
	}
	s := c.table.shardOf(at)
	if s.slots == nil {
		return nil
	}
	return s.slots[s.find(at)].region
}

// ownRegion returns a region that me may write, making or copying it if need be.
func (c *Contents) ownRegion(at Cell, me *writer) *region {
	if c.table == nil {
		c.table = &table{owner: me}
	} else if c.table.owner != me {
		c.table = &table{me, c.table.shards}
	}
	s := c.table.shardOf(at)
	if s.owner != me {
		s.owner, s.slots = me, slices.Clone(s.slots)
	}
	if 2*(s.used+1) > len(s.slots) {
		old := s.slots
		s.slots = make([]slot, max(4, 2*len(old)))
		for _, used := range old {
			if used.region != nil {
				s.slots[s.find(used.at)] = used
			}
		}
	}
	found := &s.slots[s.find(at)]
	switch {
	case found.region == nil:
		*found = slot{at, &region{owner: me}}
		s.used++
		c.regions++
	case found.region.owner != me:
		found.region = &region{owner: me, count: found.region.count, chunks: found.region.chunks}
	}
	return found.region
}

// dropRegion forgets an empty region, so that a streamed world can move on for ever. The region must be owned.
func (c *Contents) dropRegion(at Cell) {
	s := c.table.shardOf(at)
	s.used--
	c.regions--
	i := s.find(at)
	s.slots[i] = slot{}
	// Those that follow may have been pushed past the slot that is now free.
	for i = (i + 1) % len(s.slots); s.slots[i].region != nil; i = (i + 1) % len(s.slots) {
		moved := s.slots[i]
		s.slots[i] = slot{}
		s.slots[s.find(moved.at)] = moved
	}
}

// sharesShard reports whether two tables hold the very same slots in a shard.
func (t *table) sharesShard(other *table, i int) bool {
	return other != nil && len(other.shards[i].slots) > 0 && &other.shards[i].slots[0] == &t.shards[i].slots[0]
}

// differing yields each chunk of c, with its low cell, that other does not share.
func (c *Contents) differing(other *Contents) iter.Seq2[Cell, *Chunk] {
	return func(yield func(Cell, *Chunk) bool) {
		if c.table == nil || c.table == other.table {
			return
		}
		for n := range c.table.shards {
			if c.table.shards[n].used == 0 || c.table.sharesShard(other.table, n) {
				continue
			}
			for _, used := range c.table.shards[n].slots {
				twin := other.regionAt(used.at)
				if used.region == nil || used.region == twin {
					continue
				}
				for i, found := range &used.region.chunks {
					if found == nil || twin != nil && twin.chunks[i] == found {
						continue
					}
					if !yield(used.at.shl(regionBits).add(cellOfIndex(i, regionBits)).shl(chunkBits), found) {
						return
					}
				}
			}
		}
	}
}

// unshared yields the coordinates of each chunk that c and other do not share.
func (c *Contents) unshared(other *Contents) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for low := range c.differing(other) {
			if !yield(low.shr(chunkBits)) {
				return
			}
		}
		for low := range other.differing(c) {
			if at := low.shr(chunkBits); c.held(at) == nil && !yield(at) {
				return
			}
		}
	}
}
