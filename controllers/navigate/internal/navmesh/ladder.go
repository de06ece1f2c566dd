package navmesh

import "math"

// ladderReach is how many cells ahead of a rim a climb may start.
const ladderReach = 5

// probeLadder links a rim with the ground at the foot of a ladder that hangs before it.
func (m *Mesh) probeLadder(edge *rim, ends []spot) {
	var tops []spot
	var feet []mm
	for _, s := range ends {
		for ahead := 1; ahead <= 3 && m.ClimbSpeed > 0; ahead++ {
			if foot := m.ladderFoot(s.x+ahead*stepX[edge.side], s.z+ahead*stepZ[edge.side], s.top-m.step/2); foot < s.high-m.step {
				tops, feet = append(tops, s), append(feet, foot)
				break
			}
		}
	}
	if len(tops) == 0 {
		return
	}
	top, foot, d := tops[len(tops)/2], feet[len(tops)/2], edge.side
	for ahead := 3; ahead <= ladderReach; ahead++ {
		var below spot
		m.spots(top.x+ahead*stepX[d], top.z+ahead*stepZ[d], foot-m.height/2, top.high-m.step-1, func(s spot) bool {
			below = s
			return false
		})
		if below.region != nil && m.canClimb(&below, &top, d^1, ahead) {
			cost := float64(ahead) + metres(top.high-below.high)/m.cell*math.Max(m.Speed/m.ClimbSpeed, 1)
			edge.add(&leap{below, top, Climb, cost})
			edge.add(&leap{top, below, Climb, cost})
			return
		}
	}
}

// ladderFoot returns how far down a ladder leads from a height in a cell: that height if there is none.
func (m *Mesh) ladderFoot(x, z int, from mm) mm {
	foot := from
	for reached := open; foot < reached && from-foot < longestLadder; {
		reached = foot
		for _, l := range m.column(x, z, reached).ladders {
			if l.low < foot && l.high >= reached-seam {
				foot = l.low
			}
		}
	}
	return foot
}

// canClimb reports whether the shaft over one node is free, and the way from its top to another.
func (m *Mesh) canClimb(below, top *spot, d, cells int) bool {
	for level := below.top; ; level = min(level+m.height, top.top) {
		last := 1
		if level == top.top {
			last = cells
		}
		for ahead := -1; ahead <= last; ahead++ {
			if m.rowAt(below, d, ahead, level).top > level {
				return false
			}
		}
		if level == top.top {
			return true
		}
	}
}

// meetsLadder reports whether a ladder would catch a character on its flight from one node to another.
func (m *Mesh) meetsLadder(from, to *spot, d, cells int) bool {
	low, high := min(from.high, to.high), from.high+m.height+toMM(m.JumpHeight)
	for ahead := -1; ahead <= cells+1; ahead++ {
		for across := -1; across <= 1; across++ {
			for _, l := range m.column(from.x+ahead*stepX[d]+across*stepX[d^2], from.z+ahead*stepZ[d]+across*stepZ[d^2], max(from.high, to.high)).ladders {
				if l.low < high && l.high > low {
					return true
				}
			}
		}
	}
	return false
}
