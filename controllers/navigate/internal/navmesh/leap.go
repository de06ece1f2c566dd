package navmesh

import "slices"

// longestRim is in cells. A rim gives one line of leaps to each region that lies ahead of it.
const longestRim = 6

// rim is a stretch of a region's edge where walking may end.
type rim struct {
	area
	side   int
	region int32
	// probed is how many cells ahead it has been probed: zero until it is.
	probed int
	// leaps lead from it to ground that is no higher, and from there back.
	leaps []*leap
}

// ahead returns the cells in front of the rim.
func (r *rim) ahead(reach int) area { return r.with(r.moved(r.side, reach)) }

// leap is a straight way along X or Z between two nodes that is not walked.
type leap struct {
	from, to spot
	action   Action
	cost     float64 // in cells of plain walking
}

// leapsOf returns the leaps that start in a region, and lists those that end there. One upward is found from
// the rim where it ends, since nothing marks the floor under a platform.
func (m *Mesh) leapsOf(r *region) []*leap {
	if r.hasLeaps {
		return r.leaps
	}
	r.hasLeaps = true
	around := r.grown(m.reach)
	lowest, highest := r.heights.low-m.step, r.heights.high+max(m.jump, m.drop, m.step)
	tiles := make([]*tile, 0, 32)
	for band := m.bandOf(lowest); band <= m.bandOf(highest); band++ {
		for z := around.z0 >> tileBits; z <= around.z1>>tileBits; z++ {
			for x := around.x0 >> tileBits; x <= around.x1>>tileBits; x++ {
				t := m.tile(x, z, band)
				tiles = append(tiles, t)
				if r.grown(ladderReach).meets(area{x << tileBits, z << tileBits, (x+1)<<tileBits - 1, (z+1)<<tileBits - 1}) {
					highest = max(highest, min(t.ladderTop+m.step, r.heights.high+longestLadder))
				}
			}
		}
	}
	for _, t := range tiles {
		t.live = slices.DeleteFunc(t.live, func(i int32) bool {
			edge := &t.rims[i]
			if !edge.meets(around) || !edge.ahead(m.reach).meets(r.area) {
				return false
			}
			owner := &t.regions[edge.region]
			if owner.heights.high < lowest || owner.heights.low > highest {
				return false
			}
			if edge.probed == 0 {
				m.probe(edge, owner)
			}
			for _, l := range edge.leaps {
				if l.from.region == r {
					r.leaps = append(r.leaps, l)
				} else if l.to.region == r {
					r.landings = append(r.landings, l)
				}
			}
			return edge.leaps == nil
		})
	}
	return r.leaps
}

// row is the free space across the breadth of a footprint.
type row struct{ top, ceiling mm }

// gapAt returns the lowest space over a cell in which the character fits with its feet at a level or above.
func (m *Mesh) gapAt(x, z int, level mm) row {
	top := bottomless
	for _, s := range m.column(x, z, level).solids {
		if s.low >= max(top, level)+m.height {
			return row{top, s.low}
		}
		top = s.high
	}
	return row{top, open}
}

// rowAt is gapAt for the three cells that lie some way ahead of a node.
func (m *Mesh) rowAt(from *spot, d, ahead int, level mm) row {
	free := row{bottomless, open}
	for across := -1; across <= 1; across++ {
		gap := m.gapAt(from.x+ahead*stepX[d]+across*stepX[d^2], from.z+ahead*stepZ[d]+across*stepZ[d^2], level)
		free = row{max(free.top, gap.top), min(free.ceiling, gap.ceiling)}
	}
	return free
}

// outlook is a node of a rim with the landings ahead of it: the first ground, and past a pit higher ground.
type outlook struct {
	from     spot
	landings [3]spot
}

func (o *outlook) like(p *outlook) bool {
	return o.landings[0].region == p.landings[0].region && o.landings[1].region == p.landings[1].region && o.landings[2].region == p.landings[2].region
}

// probe finds a rim's leaps, from the middle of each stretch that looks out on the same regions.
func (m *Mesh) probe(edge *rim, owner *region) {
	edge.probed = ladderReach
	d := edge.side
	ends := make([]spot, 0, longestRim)
	for i := range edge.length() {
		if s := owner.spot(edge.at(i)); m.beside(&s, d).region == nil {
			ends = append(ends, s)
		}
	}
	if len(ends) == 0 || owner.action == Crouch {
		return
	}
	m.probeLadder(edge, ends)
	var outlooks [longestRim]outlook
	first := 0
	for i := range len(ends) + 1 {
		if i < len(ends) {
			if m.lookOut(&outlooks[i], edge, ends[i]); outlooks[i].like(&outlooks[first]) {
				continue
			}
		}
		o := &outlooks[(first+i)/2]
		for _, to := range o.landings {
			if cells := max(to.x-o.from.x, o.from.x-to.x, to.z-o.from.z, o.from.z-to.z); to.region != nil {
				edge.add(m.fly(o.from, to, d, cells))
				edge.add(m.fly(to, o.from, d^1, cells))
			}
		}
		first = i
	}
}

func (m *Mesh) lookOut(o *outlook, edge *rim, from spot) {
	o.from = from
	lowest, found := from.high-max(m.drop, m.jump), 0
	for ahead := 2; ahead <= m.reach && lowest <= from.high && found < len(o.landings); ahead++ {
		edge.probed = max(edge.probed, ahead)
		x, z := from.x+ahead*stepX[edge.side], from.z+ahead*stepZ[edge.side]
		if m.gapAt(x, z, from.top).top > from.top+max(m.jump, m.step) {
			return
		}
		m.spots(x, z, lowest, from.high+m.step, func(to spot) bool {
			if to.ceiling >= from.top+m.height && !to.bevelled {
				o.landings[found], found, lowest = to, found+1, to.high+max(m.step, m.height/4)
			}
			return false
		})
	}
}

func (r *rim) add(l *leap) {
	if l != nil && l.from.region != l.to.region {
		r.leaps = append(r.leaps, l)
	}
}
