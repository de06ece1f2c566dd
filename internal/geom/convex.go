package geom

// Any solid piece against any other. Volume has quicker ways for the two forms of a character.

// GapTo returns the normal of a plane between the piece, moved by an offset, and another,
// pointing away from the other, and their distance along it: negative where they overlap.
func (p *Piece) GapTo(other *Piece, offset Vec) (gap float64, normal Vec) {
	if v, center, ok := p.volume(); ok {
		return v.Gap(other, center.Add(offset))
	}
	if other.Kind == RoundPiece {
		gap, normal, _ = p.Nearest(other.A.Sub(offset), other.B.Sub(offset))
		return gap - other.Radius(), normal.Neg()
	}
	const faint = 1e-6 // m: a shorter way between them has no clear direction
	d := difference{p, other, offset}
	if _, apart := d.nearest(); apart.Len2() > faint*faint {
		return apart.Len(), apart.Unit()
	}
	depth, outward := d.depth()
	return -depth, outward.Neg()
}

func (p *Piece) volume() (v Volume, center Vec, ok bool) {
	switch p.Kind {
	case BoxPiece:
		return Volume{Half: p.Bounds.Half()}, p.Bounds.Center(), true
	case RoundPiece:
		return Volume{p.B.Sub(p.A).Scale(0.5), p.Radius()}, p.A.Lerp(p.B, 0.5), true
	}
	return Volume{}, Vec{}, false
}

// PointOn returns a point of another piece at which this one, moved by an offset, touches it or reaches furthest in.
func (p *Piece) PointOn(other *Piece, offset, normal Vec) Vec {
	if v, center, ok := p.volume(); ok {
		return v.Touch(other, center.Add(offset), normal)
	}
	gap, normal := p.GapTo(other, offset)
	d := difference{p, other, offset.Step(normal, max(-gap, 0)+Graze)}
	point, _ := d.nearest()
	return point.Step(normal, other.Radius())
}

// SweepTo returns the share of a move, if under limit, at which the piece touches another that it would go
// more than Graze into. From inside, that is 0 for a move that goes deeper, and no hit for any other.
// The gap is convex in time, so following its tangent never passes the first touch.
func (p *Piece) SweepTo(other *Piece, offset, move Vec, limit float64) (t float64, normal Vec, hit bool) {
	noise := still * (Graze + move.Abs().Largest()) // a normal is only so exact
	for range 32 {
		gap, n := p.GapTo(other, offset.Step(move, t))
		closing := -n.Dot(move)
		if closing <= noise {
			return 0, Vec{}, false
		}
		touch := max(t+gap/closing, 0)
		if normal = n; gap < -Graze*0.99 {
			return touch, normal, touch < limit
		}
		if t += (gap + Graze) / closing; t > 1 || touch >= limit {
			return 0, Vec{}, false
		}
	}
	return t, normal, t < limit
}

// CastPiece is Cast for a piece that is moved by an offset, by the rules of SweepTo.
func (list Pieces) CastPiece(form *Piece, offset, move Vec) Hit {
	best, start := NoHit(), form.Bounds.Moved(offset)
	path := start.Swept(move)
	for i := range list {
		if p := &list[i]; path.Touches(&p.Bounds) && !p.Skip {
			if t, normal, hit := form.SweepTo(p, offset, move, best.limit()); hit {
				best.offer(t, normal, i, move)
			}
		}
	}
	return best
}

// DeepestPiece is Deepest for a piece that is moved by an offset.
func (list Pieces) DeepestPiece(form *Piece, offset Vec, depth float64) (piece int, overlap float64, normal Vec) {
	piece, overlap = -1, depth
	bounds := form.Bounds.Moved(offset)
	for i := range list {
		if p := &list[i]; bounds.Touches(&p.Bounds) && !p.Skip {
			if gap, n := form.GapTo(p, offset); -gap > overlap {
				piece, overlap, normal = i, -gap, n
			}
		}
	}
	return piece, overlap, normal
}

// difference is the set of ways from a point of b's core to a point of a's, which is moved by offset.
type difference struct {
	a, b   *Piece
	offset Vec
}

// support returns the way that goes furthest along a direction, and its point of b.
func (d *difference) support(along Vec) (way, point Vec) {
	point = d.b.Support(along.Neg())
	return d.a.Support(along).Add(d.offset).Sub(point), point
}

// nearest returns the shortest way, which is zero if they overlap, and its point of b.
func (d *difference) nearest() (point, apart Vec) {
	point, apart = Closest(d.a.Bounds.Center().Add(d.offset).Sub(d.b.Bounds.Center()), exact, func(along Vec) (way, start Vec, goOn bool) {
		way, start = d.support(along.Neg())
		return way, start, true
	})
	if next, _ := d.support(apart.Neg()); next.Dot(apart) <= 0 {
		return point, Vec{} // the walk has stalled on a flat simplex, and no plane parts them
	}
	return point, apart
}
