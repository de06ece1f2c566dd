package geom

// bisectStop is the length, in metres, at which halving ends.
const bisectStop = 0.001

// Bisect is the box-cast by overlap tests. If the end is free, the whole move
// is; otherwise it halves until under a millimetre is left. It can tunnel.
// Like Cast, it lets a box leave a piece that it starts in.
func (list Pieces) Bisect(center, half, move Vec) Hit {
	blocker := list.newOverlap(center, half, move)
	if blocker < 0 {
		return NoHit()
	}
	free, blocked, length := 0.0, 1.0, move.Len()
	for (blocked-free)*length >= bisectStop {
		middle := (free + blocked) / 2
		if i := list.newOverlap(center, half, move.Scale(middle)); i >= 0 {
			blocked, blocker = middle, i
		} else {
			free = middle
		}
	}
	// Overlap tests give no normal, and on a wall the nearest plane may be the edge of the next triangle.
	at := center.Step(move, free)
	if move.X != 0 || move.Z != 0 {
		if next := list.Cast(Volume{Half: half}, at, move.Scale(1-free)); next.Found() {
			return Hit{T: free, Normal: next.Normal, Piece: next.Piece}
		}
	}
	_, normal := separateBox(&list[blocker], at, half)
	return Hit{T: free, Normal: normal, Piece: blocker}
}

// newOverlap returns a piece that a move takes a box into, or deeper into, or -1.
func (list Pieces) newOverlap(start, half, move Vec) int {
	const touching = 1e-9 // m
	end := start.Add(move)
	for i := range list {
		p := &list[i]
		if p.Skip || !overlaps(p, end, half, touching) {
			continue
		}
		if !overlaps(p, start, half, touching) {
			return i
		}
		before, _ := separateBox(p, start, half)
		if after, _ := separateBox(p, end, half); before > -4*Graze && after < before-touching {
			return i
		}
	}
	return -1
}

// overlaps is the separating-axis test of a piece and a box that is shrunk by depth.
func overlaps(p *Piece, center, half Vec, depth float64) bool {
	var box Box
	if box.Set(center, half.Sub(Splat(depth))); !box.Touches(&p.Bounds) {
		return false
	}
	s := passage{enter: -1, limit: 1}
	half = half.Add(Splat(Graze - depth)) // a passage takes Graze off
	switch p.Kind {
	case BoxPiece:
		return true
	case TrianglePiece:
		return s.inTriangle(p, center, half, Vec{})
	case HullPiece:
		return s.inHull(p, center, half, Vec{})
	}
	gap, _ := separateBox(p, center, half)
	return gap < -Graze
}
