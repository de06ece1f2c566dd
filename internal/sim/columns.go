package sim

import (
	"math/bits"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// columns is a hash of upright columns over boxes of much the same size. It is far quicker to fill than a tree.
type columns struct {
	boxes    []geom.Coarse
	perMetre float64 // columns
	shift    int     // takes a hash to an index of heads
	heads    []int32
	entries  []columnEntry
	large    []int32 // boxes that span too many columns to list
}

type column struct{ x, z int32 }

type columnEntry struct{ box, next int32 }

// couple is two indices, the lower in the upper half, so that pairs sort as numbers.
type couple uint64

func coupleOf(i, j int32) couple     { return couple(min(i, j))<<32 | couple(max(i, j)) }
func (p couple) split() (i, j int32) { return int32(p >> 32), int32(p) }

func (c *columns) columnOf(x, z float32) column {
	const bias = 1 << 40 // makes truncation round down
	return column{int32(int64(float64(x)*c.perMetre + bias)), int32(int64(float64(z)*c.perMetre + bias))}
}

func (c *columns) columnsOf(b *geom.Coarse) (low, high column) {
	return c.columnOf(b.Low[0], b.Low[2]), c.columnOf(b.High[0], b.High[2])
}

func (c *columns) head(at column) *int32 {
	return &c.heads[(uint32(at.x)*0x9e3779b1+uint32(at.z)*0x85ebca77)>>(c.shift&31)]
}

// firstMeet reports whether two boxes touch and at is the first column that they share.
func (c *columns) firstMeet(a, b *geom.Coarse, at column) bool {
	return a.Touches(b) && c.columnOf(max(a.Low[0], b.Low[0]), max(a.Low[2], b.Low[2])) == at
}

// appendPairs fills the hash from boxes, and appends every two that touch. It may list a pair twice.
// Once it has found more than most, it only fills the hash.
func (c *columns) appendPairs(dst []couple, most int) []couple {
	widths := 1e-3
	for i := range c.boxes {
		widths += min(float64(c.boxes[i].High[0]-c.boxes[i].Low[0]), 50)
	}
	c.perMetre = float64(len(c.boxes)) / (2.5 * widths)
	c.shift = 32 - bits.Len(uint(3*len(c.boxes)+1))
	c.heads = resized(c.heads, 1<<(32-c.shift))
	clear(c.heads)
	c.entries, c.large = append(c.entries[:0], columnEntry{}), c.large[:0] // index 0 ends a list
	for i := range c.boxes {
		dst = c.insert(dst, int32(i), len(dst) <= most)
	}
	for _, i := range c.large {
		for j := 0; j < len(c.boxes) && len(dst) <= most; j++ {
			if int32(j) != i && c.boxes[i].Touches(&c.boxes[j]) {
				dst = append(dst, coupleOf(i, int32(j)))
			}
		}
	}
	return dst
}

func (c *columns) insert(dst []couple, i int32, pairs bool) []couple {
	const widest = 16 // columns
	box := &c.boxes[i]
	low, high := c.columnsOf(box)
	if uint32(high.x-low.x) > widest || uint32(high.z-low.z) > widest {
		c.large = append(c.large, i)
		return dst
	}
	for x := low.x; x != high.x+1; x++ {
		for z := low.z; z != high.z+1; z++ {
			head := c.head(column{x, z})
			for e := *head; pairs && e != 0; e = c.entries[e].next {
				if j := c.entries[e].box; j != i && c.firstMeet(box, &c.boxes[j], column{x, z}) {
					dst = append(dst, coupleOf(i, j))
				}
			}
			c.entries = append(roomy(c.entries), columnEntry{i, *head})
			*head = int32(len(c.entries) - 1)
		}
	}
	return dst
}

// appendIn appends, once each, the boxes that touch a region.
func (c *columns) appendIn(dst []int32, box *geom.Box) []int32 {
	var region geom.Coarse
	region.Set(box)
	if size := box.Half().Scale(2 * c.perMetre); !((size.X+2)*(size.Z+2)*4 <= float64(len(c.boxes))) {
		for i := range c.boxes {
			if c.boxes[i].Touches(&region) {
				dst = append(dst, int32(i))
			}
		}
		return dst
	}
	first := len(dst)
	low, high := c.columnsOf(&region)
	for x := low.x; x != high.x+1; x++ {
		for z := low.z; z != high.z+1; z++ {
			for e := *c.head(column{x, z}); e != 0; e = c.entries[e].next {
				if i := c.entries[e].box; c.firstMeet(&region, &c.boxes[i], column{x, z}) {
					dst = append(dst, i)
				}
			}
		}
	}
	for _, i := range c.large {
		if c.boxes[i].Touches(&region) {
			dst = append(dst, i)
		}
	}
	slices.Sort(dst[first:]) // a box whose columns hash alike stands twice in one list
	return dst[:first+len(slices.Compact(dst[first:]))]
}
