package space

import (
	"math/bits"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Lookout remembers the moving colliders around a character, until a leaf comes or goes
// near it, so that most ticks walk no tree. It changes no result. The zero Lookout is ready.
type Lookout struct{ *search }

// Moving returns the moving colliders that may touch a region in this tick, by Key. The list lasts until the next search.
func (q *Query) Moving(region *geom.Box, layers Layers) []*Collider {
	return q.MovingNear(nil, region, layers)
}

// MovingNear is Moving by way of a lookout, or for nil of the query's own.
func (q *Query) MovingNear(l *Lookout, region *geom.Box, layers Layers) []*Collider {
	const around = 0.3 // m: a few ticks of running
	const usual = 16   // colliders
	t, s := &q.space.moving, &q.moving
	if l != nil {
		if l.search == nil {
			l.search = &search{colliders: make([]*Collider, 0, usual)}
		}
		s = l.search
	}
	if !s.region.Holds(region) || s.edits != t.edits && q.space.traffic.latest(&s.region) > s.edits {
		s.run(t, new(region.Grown(around)))
	}
	s.edits = t.edits
	return q.sift(s.colliders, region, layers)
}

// traffic is a hash of upright columns, which has for each the last edit of a tree that touched it.
type traffic struct {
	edits      []uint64
	everywhere uint64 // the last edit that was too wide to note
	shift      int    // takes a hash to an index of edits
}

// span is a range of columns.
type span struct{ lowX, highX, lowZ, highZ int64 }

func spanOf(b *geom.Coarse) (s span, narrow bool) {
	const perMetre, widest = 0.5, 30 // columns, m
	const bias = 1 << 40             // makes truncation round down
	column := func(x float32) int64 { return int64(float64(x)*perMetre + bias) }
	return span{column(b.Low[0]), column(b.High[0]), column(b.Low[2]), column(b.High[2])}, b.High[0]-b.Low[0] <= widest && b.High[2]-b.Low[2] <= widest
}

func (t *traffic) at(x, z int64) *uint64 {
	return &t.edits[(uint32(x>>1)*0x9e3779b1+uint32(z>>2)*0x85ebca77)>>(t.shift&31)<<3|uint32(x&1<<2|z&3)] // eight columns share a cache line
}

// note takes in the tree's last edit, of a leaf with a box.
func (t *traffic) note(of *tree, leaf *geom.Coarse) {
	const perNode = 4
	if len(t.edits) < perNode*len(of.nodes) {
		size := bits.Len(uint(perNode*len(of.nodes) + 8))
		t.edits, t.shift, t.everywhere = make([]uint64, 1<<size), 32+3-size, of.edits
	}
	s, narrow := spanOf(leaf)
	if !narrow {
		t.everywhere = of.edits
		return
	}
	for x := s.lowX; x <= s.highX; x++ {
		for z := s.lowZ; z <= s.highZ; z++ {
			*t.at(x, z) = of.edits
		}
	}
}

// latest returns the last edit that may have touched a region, or a later one.
func (t *traffic) latest(region *geom.Coarse) uint64 {
	s, narrow := spanOf(region)
	if !narrow {
		return 1<<64 - 1
	}
	last := t.everywhere
	for x := s.lowX; x <= s.highX; x++ {
		for z := s.lowZ; z <= s.highZ; z++ {
			last = max(last, *t.at(x, z))
		}
	}
	return last
}
