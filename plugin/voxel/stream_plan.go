package voxel

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/blocks"
)

// maxStreamed is the most chunks that may be in range of one point.
const maxStreamed = 1 << 17

// plan says which chunks to load, nearest first, and which to keep. All is in
// chunks. It keeps one more all round than it loads, so that pacing over a
// border loads nothing twice.
type plan struct {
	radius, height float64
	wanted, kept   []blocks.Cell // as offsets from a centre
	centres        []centre
	lastKeeper     int
}

// centre is a chunk that holds one of the points.
type centre struct {
	at      blocks.Cell
	handed  int // how many of the wanted offsets next has given out
	present bool
}

func newPlan(radius, height, chunkSide float64) (plan, error) {
	if !(radius > 0 && height > 0) {
		return plan{}, fmt.Errorf("the stream's radius is %v and its height %v: both must be above 0", radius, height)
	}
	p := plan{radius: radius / chunkSide, height: height / chunkSide}
	if count := math.Pi * (p.radius + 2) * (p.radius + 2) * (2*p.height + 5); count > maxStreamed {
		return plan{}, fmt.Errorf("a radius of %v m and a height of %v m take in about %.3g chunks, past the limit of %d", radius, height, count, maxStreamed)
	}
	across, up := int(p.radius)+2, int(p.height)+2
	for x := -across; x <= across; x++ {
		for z := -across; z <= across; z++ {
			for y := -up; y <= up; y++ {
				if offset := (blocks.Cell{X: x, Y: y, Z: z}); p.within(offset, 1) {
					p.kept = append(p.kept, offset)
				}
			}
		}
	}
	squared := func(c blocks.Cell) int { return c.X*c.X + c.Y*c.Y + c.Z*c.Z }
	p.wanted = slices.DeleteFunc(slices.Clone(p.kept), func(offset blocks.Cell) bool { return !p.within(offset, 0) })
	slices.SortStableFunc(p.wanted, func(a, b blocks.Cell) int { return cmp.Compare(squared(a), squared(b)) })
	return p, nil
}

// within reports whether any point of a centre is in range of the chunk at an offset, with a margin.
func (p *plan) within(offset blocks.Cell, margin float64) bool {
	gap := func(n int) float64 { return float64(max(n-1, -n-1, 0)) }
	x, z, radius := gap(offset.X), gap(offset.Z), p.radius+margin
	return x*x+z*z < radius*radius && gap(offset.Y) < p.height+margin
}

func (c *centre) plus(offset blocks.Cell) blocks.Cell {
	return blocks.Cell{X: c.at.X + offset.X, Y: c.at.Y + offset.Y, Z: c.at.Z + offset.Z}
}

// begin, add for each point, and end give the plan its centres.
func (p *plan) begin() {
	for i := range p.centres {
		p.centres[i].present = false
	}
}

func (p *plan) add(at blocks.Cell) {
	if i := slices.IndexFunc(p.centres, func(c centre) bool { return c.at == at }); i >= 0 {
		p.centres[i].present = true
	} else {
		p.centres = append(p.centres, centre{at: at, present: true})
	}
}

// end passes on the chunks that are no longer kept.
func (p *plan) end(dropped func(blocks.Cell)) {
	for _, c := range p.centres {
		if c.present {
			continue
		}
		for _, offset := range p.kept {
			if at := c.plus(offset); !p.keeps(at) {
				dropped(at)
			}
		}
	}
	p.centres = slices.DeleteFunc(p.centres, func(c centre) bool { return !c.present })
}

func (p *plan) keeps(at blocks.Cell) bool {
	for i := range p.centres {
		i = (i + p.lastKeeper) % len(p.centres) // neighbours are most often kept by the same one
		if c := &p.centres[i]; c.present && p.within(blocks.Cell{X: at.X - c.at.X, Y: at.Y - c.at.Y, Z: at.Z - c.at.Z}, 1) {
			p.lastKeeper = i
			return true
		}
	}
	return false
}

// next returns the wanted chunk that is nearest to its centre, of those that it has not yet returned.
func (p *plan) next() (blocks.Cell, bool) {
	var nearest *centre
	for i := range p.centres {
		if c := &p.centres[i]; c.handed < len(p.wanted) && (nearest == nil || c.handed < nearest.handed) {
			nearest = c
		}
	}
	if nearest == nil {
		return blocks.Cell{}, false
	}
	nearest.handed++
	return nearest.plus(p.wanted[nearest.handed-1]), true
}

// restart makes next go through all wanted chunks again.
func (p *plan) restart() {
	for i := range p.centres {
		p.centres[i].handed = 0
	}
}
