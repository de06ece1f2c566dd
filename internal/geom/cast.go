package geom

// Volume is the form that is cast: an axis-aligned box, or a capsule.
type Volume struct {
	// Half is a box's half size, or the way from a capsule's centre to one end of its segment.
	Half Vec
	// Radius is zero for a box.
	Radius float64
}

// Extent returns the half size of the box around the volume.
func (v Volume) Extent() Vec { return v.Half.Abs().Add(Splat(v.Radius)) }

// Sweep returns the share of move, if under limit, at which the volume hits a
// piece. A piece that it starts well inside is not hit, so that it can leave.
func (v Volume) Sweep(p *Piece, center, move Vec, limit float64) (t float64, normal Vec, hit bool) {
	if v.Radius > 0 {
		return sweepRound(p, center, v.Half, v.Radius, move, limit)
	}
	return sweepBox(p, center, v.Half, move, limit)
}

// Gap returns the normal of a plane between the volume and a piece, pointing
// at the volume, and their distance along it: negative where they overlap.
func (v Volume) Gap(p *Piece, center Vec) (gap float64, normal Vec) {
	if v.Radius > 0 {
		gap, normal, _ = p.Nearest(center.Sub(v.Half), center.Add(v.Half))
		return gap - v.Radius, normal
	}
	return separateBox(p, center, v.Half)
}

// Touch returns the point of a piece that the volume touches, or is nearest to along normal.
func (v Volume) Touch(p *Piece, center, normal Vec) Vec {
	if v.Radius > 0 {
		_, _, point := p.Nearest(center.Sub(v.Half), center.Add(v.Half))
		return point
	}
	// Projecting on each in turn closes in on a point that the two share.
	box := Around(center, v.Half)
	side := Vec{flatSign(normal.X), flatSign(normal.Y), flatSign(normal.Z)}
	point := center.Sub(side.Mul(v.Half))
	for range 8 {
		distance, _, onPiece := p.Nearest(point, point)
		if distance <= 1e-9 {
			return point
		}
		if point = box.Nearest(onPiece); point == onPiece {
			break
		}
	}
	_, _, point = p.Nearest(point, point)
	return point
}

func flatSign(x float64) float64 {
	switch {
	case x > 1e-3:
		return 1
	case x < -1e-3:
		return -1
	}
	return 0
}

// Hit is the result of a cast over a list of pieces.
type Hit struct {
	// T is the share of the move that is free: 1 if nothing is hit.
	T      float64
	Normal Vec
	// Piece indexes the list: -1 if nothing is hit.
	Piece int
}

// NoHit returns the result of a free move.
func NoHit() Hit { return Hit{T: 1, Piece: -1} }

// Found reports whether something was hit.
func (h *Hit) Found() bool { return h.Piece >= 0 }

// tie is the share of a move within which two hits count as simultaneous.
const tie = 1e-7

func (h *Hit) limit() float64 { return min(h.T+tie, 1) }

// offer keeps the earlier hit. Of two at once it keeps the one met more
// squarely, so a floor wins over the foot of a slope that stands on it.
func (h *Hit) offer(t float64, normal Vec, piece int, move Vec) {
	if h.Piece < 0 || t < h.T-tie || normal.Dot(move) < h.Normal.Dot(move) {
		h.Normal, h.Piece = normal, piece
	}
	h.T = min(h.T, t)
}

// Cast returns the first piece that a volume hits on a move.
func (list Pieces) Cast(v Volume, center, move Vec) (best Hit) {
	var path Box
	path.SetSwept(center, v.Extent().Add(Splat(onSurface)), move)
	best.T, best.Piece = 1, -1
	for i := range list {
		if p := &list[i]; path.Touches(&p.Bounds) && !p.Skip {
			if t, normal, hit := v.Sweep(p, center, move, best.limit()); hit {
				best.offer(t, normal, i, move)
			}
		}
	}
	return best
}

// Deepest returns the piece that a volume overlaps most, if by more than
// depth metres, with the overlap and the way out. piece is -1 if there is none.
func (list Pieces) Deepest(v Volume, center Vec, depth float64) (piece int, overlap float64, normal Vec) {
	piece, overlap = -1, depth
	core := Around(center, v.Extent()).Grown(-depth)
	for i := range list {
		p := &list[i]
		if !core.Touches(&p.Bounds) || p.Skip || p.Kind == TrianglePiece && v.clearOf(p, center, depth) {
			continue
		}
		if gap, n := v.Gap(p, center); -gap > overlap {
			piece, overlap, normal = i, -gap, n
		}
	}
	return piece, overlap, normal
}

func (v Volume) clearOf(triangle *Piece, center Vec, depth float64) bool {
	if v.Radius > 0 {
		return staysOffPlane(triangle, center, v.Half, v.Radius-depth, Vec{})
	}
	return clearOfPlane(triangle, center, v.Half, depth)
}
