package navmesh

import "slices"

// longestRim is in cells. Each rim gives at most one line of leaps.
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

// rowAt returns the lowest space, some cells ahead of a node, in which the character fits with its feet at a level or above.
func (m *Mesh) rowAt(from *spot, d, ahead int, level mm) row {
	free := row{bottomless, open}
	for across := -1; across <= 1; across++ {
		top, ceiling := bottomless, open
		for _, s := range m.column(from.x+ahead*stepX[d]+across*stepX[d^2], from.z+ahead*stepZ[d]+across*stepZ[d^2], level).solids {
			if s.low >= max(top, level)+m.height {
				ceiling = s.low
				break
			}
			top = s.high
		}
		free = row{max(free.top, top), min(free.ceiling, ceiling)}
	}
	return free
}

// probe looks ahead of a rim for the first ground, and past a pit for higher ground.
func (m *Mesh) probe(edge *rim, owner *region) {
	edge.probed = ladderReach
	d := edge.side
	var ends []spot
	for i := range edge.length() {
		if s := owner.spot(edge.at(i)); m.beside(&s, d).region == nil {
			ends = append(ends, s)
		}
	}
	if len(ends) == 0 || owner.action == Crouch {
		return
	}
	m.probeLadder(edge, ends)
	from := ends[len(ends)/2]
	lowest := from.high - max(m.drop, m.jump)
	for ahead := 2; ahead <= m.reach && lowest <= from.high; ahead++ {
		edge.probed = max(edge.probed, ahead)
		if m.rowAt(&from, d, ahead, from.top).top > from.top+max(m.jump, m.step) {
			return
		}
		m.spots(from.x+ahead*stepX[d], from.z+ahead*stepZ[d], lowest, from.high+m.step, func(to spot) bool {
			if to.ceiling >= from.top+m.height {
				edge.add(m.fly(from, to, d, ahead))
				edge.add(m.fly(to, from, d^1, ahead))
				lowest = to.high + max(m.step, m.height/4)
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

// fly returns the drop, or failing that the jump, from one node to another, if a character at rest can make it.
func (m *Mesh) fly(from, to spot, d, cells int) *leap {
	if from.high-to.high > m.drop || to.region.action == Crouch || from.region.action == Crouch {
		return nil
	}
	var rows [longestLeap + 2]row
	ceiling, bar := min(from.ceiling, to.ceiling), max(from.top, to.top)
	for i := 1; i <= cells+1; i++ {
		rows[i] = m.rowAt(&from, d, i, from.top)
		ceiling, bar = min(ceiling, rows[i].ceiling), max(bar, rows[i].top)
	}
	if ceiling-bar < m.height || m.meetsLadder(&from, &to, d, cells) {
		return nil
	}
	l := &leap{from: from, to: to, cost: float64(cells) * float64(max(from.region.cost, to.region.cost))}
	seconds, can := m.drops(&from, &to, rows[:cells+2])
	if l.action = Drop; !can {
		seconds, can = m.jumps(&from, &to, rows[:cells+2], metres(ceiling-m.height-from.high), bar)
		l.action = Jump
	}
	if !can {
		return nil
	}
	const lineUp = 0.3 // s lost in slowing down for it
	l.cost += (seconds + lineUp) * m.Speed / m.cell
	return l
}

// clears reports whether a flight that starts from a cell gets the footprint over each row before it has sunk to it.
// until returns how long the feet are above a height.
func (m *Mesh) clears(rows []row, start int, to *spot, until func(mm) float64) bool {
	end := len(rows) - 2
	for i := max(start-1, 2); i < end-1; i++ {
		if rows[i].top > to.top && m.flown(until(rows[i].top)) < float64(i+2-start)*m.cell {
			return false
		}
	}
	return m.flown(until(to.top)) >= float64(end-start)*m.cell
}

func (m *Mesh) drops(from, to *spot, rows []row) (seconds float64, can bool) {
	const widestLip = 4 // cells that a slanted edge adds
	brink := 1
	for brink < widestLip && brink+2 < len(rows) && rows[brink+1].top >= from.high-m.step {
		brink++
	}
	until := func(y mm) float64 { return m.fallTime(metres(from.high - y)) }
	end := len(rows) - 2
	// A capsule's feet are on the floor of its own cell, so nothing on the way may be higher than that.
	for i := 1; i < len(rows); i++ {
		if rows[i].top > from.high+bump || i > 2 && i < end-1 && rows[i].top > max(rows[i-1].top, to.top)+bump {
			return 0, false
		}
	}
	// It walks off at some speed, which is good for one more cell.
	can = from.region.action != Swim && to.high < from.low-m.step && rows[brink+1].top < from.low-m.step && (end <= brink+3 || m.clears(rows, brink+2, to, until))
	return until(to.top), can
}

// jumps is drops for a jump with some headroom, in metres, over a bar, which is the highest thing on its way.
func (m *Mesh) jumps(from, to *spot, rows []row, headroom float64, bar mm) (seconds float64, can bool) {
	full := m.jumpHeight(from.region.action == Swim)
	apex := min(full, headroom)
	if metres(bar-from.low) > full-jumpMargin || metres(bar-from.high) > apex-jumpMargin {
		return 0, false
	}
	rising := func(height float64) float64 { return m.fallTime(full) - m.fallTime(full-height) }
	// If it may reach a wall before it is over it, it starts again from rest there.
	start, lost := 0, 0.0
	for i := 2; i < len(rows); i++ {
		if rows[i].top > from.high+seam {
			if wait := rising(metres(bar - from.low)); m.flown(wait) > jumpTrust*float64(i-2)*m.cell {
				start, lost = i-2, wait
			}
			break
		}
	}
	until := func(y mm) float64 { return rising(apex) + m.fallTime(apex-metres(y-from.high)) - lost }
	return until(to.top) + lost, m.clears(rows, start, to, until)
}
