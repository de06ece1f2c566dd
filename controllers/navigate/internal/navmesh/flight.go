package navmesh

// fly returns the drop, or failing that the jump, from one node to another, if a character at rest can make it.
func (m *Mesh) fly(from, to spot, d, cells int) *leap {
	if from.high-to.high > m.drop || to.bevelled || to.region.action == Crouch || from.region.action == Crouch {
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
	// Off a rough bank it would rather jump, since walking may catch on the way down.
	if l.action = Drop; !can || from.high-from.low > bump {
		if flight, jumps := m.jumps(&from, &to, rows[:cells+2], metres(ceiling-m.height-from.high), bar); jumps {
			seconds, can, l.action = flight, true, Jump
		}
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
				if i == len(rows)-3 && bar == to.top {
					start++ // the wall is the ledge itself, which holds it once its middle is over the edge
				}
			}
			break
		}
	}
	until := func(y mm) float64 { return rising(apex) + m.fallTime(apex-metres(y-from.high)) - lost }
	return until(to.top) + lost, m.clears(rows, start, to, until)
}
