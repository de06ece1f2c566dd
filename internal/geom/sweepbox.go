package geom

import "math"

// passage is a swept separating-axis test in progress: the part of a move in
// which a box overlaps a piece along every axis seen so far.
type passage struct {
	touch  float64 // when the box first touches
	enter  float64 // when it is Graze deep; the axis that sets this gives the normal
	exit   float64
	limit  float64 // a later touch is of no interest
	normal Vec     // zero while the box overlaps from the start
}

// still is the share of Graze below which a move counts as none.
const still = 1e-8

// behind narrows the passage to where the box is behind a plane. gap and rate
// are its distance and its move along normal, whose coordinates' sizes sum to
// size. It reports whether a hit is still possible.
func (s *passage) behind(gap, rate, size float64, normal Vec) bool {
	slack := Graze * size
	if gap < -slack {
		if rate > 0 {
			s.exit = min(s.exit, -(gap+slack)/rate)
		}
		return s.enter < s.exit
	}
	if rate >= -still*slack || gap >= -rate*s.limit {
		return false
	}
	perMetre := -1 / rate
	s.touch = max(s.touch, gap*perMetre)
	if enter := (gap + slack) * perMetre; enter > s.enter {
		s.enter, s.normal = enter, normal
	}
	return s.enter < s.exit
}

// between is behind for the two planes of an axis, along which the box
// overlaps the piece while it has moved between low and high.
func (s *passage) between(low, high, rate, size float64, axis Vec) bool {
	if rate > 0 {
		return s.behind(low, -rate, size, axis.Neg()) && s.behind(-high, rate, size, axis)
	}
	return s.behind(-high, rate, size, axis) && s.behind(low, -rate, size, axis.Neg())
}

func (s *passage) inBounds(b *Box, center, half, move Vec) bool {
	low, high := b.Min.Sub(center).Sub(half), b.Max.Sub(center).Add(half)
	return s.between(low.Y, high.Y, move.Y, 1, Vec{Y: 1}) &&
		s.between(low.X, high.X, move.X, 1, Vec{X: 1}) &&
		s.between(low.Z, high.Z, move.Z, 1, Vec{Z: 1})
}

// across narrows the passage along an axis on which the piece spans a to b, seen from the box's centre.
func (s *passage) across(axis Vec, a, b float64, half, move Vec) bool {
	sizes := axis.Abs()
	size := sizes.X + sizes.Y + sizes.Z
	if size < 1e-12 {
		return true
	}
	reach := sizes.Dot(half)
	low, high, rate := min(a, b)-reach, max(a, b)+reach, axis.Dot(move)
	if slack := Graze * size; rate == 0 {
		return low < -slack && high > slack
	}
	return s.between(low, high, rate, size, axis)
}

// pastEdge tries the three axes at right angles to the edge from a to b. c is the triangle's other corner.
func (s *passage) pastEdge(a, b, c, half, move Vec) bool {
	e := b.Sub(a)
	return s.across(Vec{e.Z, 0, -e.X}, a.X*e.Z-a.Z*e.X, c.X*e.Z-c.Z*e.X, half, move) &&
		s.across(Vec{0, -e.Z, e.Y}, a.Z*e.Y-a.Y*e.Z, c.Z*e.Y-c.Y*e.Z, half, move) &&
		s.across(Vec{-e.Y, e.X, 0}, a.Y*e.X-a.X*e.Y, c.Y*e.X-c.X*e.Y, half, move)
}

func (s *passage) inTriangle(p *Piece, center, half, move Vec) bool {
	a, b, c := p.A.Sub(center), p.B.Sub(center), p.C.Sub(center)
	normal := b.Sub(a).Cross(c.Sub(a))
	offset := normal.Dot(a)
	if !s.across(normal, offset, offset, half, move) {
		return false
	}
	face := *s
	if !s.inBounds(&p.Bounds, center, half, move) || !s.pastEdge(a, b, c, half, move) || !s.pastEdge(b, c, a, half, move) || !s.pastEdge(c, a, b, half, move) {
		return false
	}
	// A corner that arrives on a seam meets the face and the edge at once. The edge's normal would turn it aside.
	if face.enter >= 0 && (s.touch-face.touch)*move.Abs().Largest() < 1e-9 && (s.touch > 0 || face.enter*8 > s.enter) {
		s.normal = face.normal
	}
	return true
}

func (s *passage) inHull(p *Piece, center, half, move Vec) bool {
	from := center.Sub(p.A)
	return s.within(p.Hull.planes, from, half, move) && s.within(p.Hull.bevels, from, half, move) && s.inBounds(&p.Bounds, center, half, move)
}

func (s *passage) within(planes []plane, center, half, move Vec) bool {
	for i := range planes {
		side := &planes[i]
		sizes := side.normal.Abs()
		gap := side.normal.Dot(center) - side.offset - sizes.Dot(half)
		if !s.behind(gap, side.normal.Dot(move), sizes.X+sizes.Y+sizes.Z, side.normal) {
			return false
		}
	}
	return true
}

// sweepBox returns the share of move, if under limit, at which a box hits a piece.
func sweepBox(p *Piece, center, half, move Vec, limit float64) (t float64, normal Vec, hit bool) {
	s := passage{enter: -1, exit: math.Inf(1), limit: limit}
	switch p.Kind {
	case BoxPiece:
		hit = s.inBounds(&p.Bounds, center, half, move)
	case TrianglePiece:
		hit = s.inTriangle(p, center, half, move)
	case HullPiece:
		hit = s.inHull(p, center, half, move)
	default:
		box := Piece{Bounds: Around(center, half)}
		t, normal, hit = sweepRound(&box, p.A.Lerp(p.B, 0.5), p.B.Sub(p.A).Scale(0.5), p.C.X, move.Neg(), limit)
		return t, normal.Neg(), hit
	}
	if !hit {
		return 0, Vec{}, false
	}
	if s.enter >= 0 {
		return s.touch, s.normal.Unit(), true
	}
	// It starts inside. A box that has only crept past Graze must not go on through.
	gap, normal := separateBox(p, center, half)
	return 0, normal, gap > -4*Graze && normal.Dot(move) < -still*Graze
}

// widest keeps the plane with the largest gap seen so far.
type widest struct {
	gap    float64
	normal Vec
}

func (w *widest) try(gap float64, normal Vec) {
	if gap > w.gap {
		w.gap, w.normal = gap, normal
	}
}

func (w *widest) tryAxis(axis, a, b, half Vec) {
	if axis.Len2() < 1e-24 {
		return
	}
	axis = axis.Unit()
	p, q, reach := axis.Dot(a), axis.Dot(b), axis.Abs().Dot(half)
	w.try(-max(p, q)-reach, axis)
	w.try(min(p, q)-reach, axis.Neg())
}

// separateBox returns the plane that best separates a box from a piece. A
// negative gap is the depth of their overlap; a positive one is at most their distance.
func separateBox(p *Piece, center, half Vec) (gap float64, normal Vec) {
	if p.Kind == RoundPiece {
		box := Piece{Bounds: Around(center, half)}
		gap, normal, _ = box.Nearest(p.A, p.B)
		return gap - p.C.X, normal.Neg()
	}
	w := widest{gap: math.Inf(-1)}
	above, below := center.Sub(half).Sub(p.Bounds.Max), p.Bounds.Min.Sub(center).Sub(half)
	w.try(above.Y, Vec{Y: 1})
	w.try(above.X, Vec{X: 1})
	w.try(below.X, Vec{X: -1})
	w.try(above.Z, Vec{Z: 1})
	w.try(below.Z, Vec{Z: -1})
	w.try(below.Y, Vec{Y: -1})
	switch p.Kind {
	case TrianglePiece:
		a, b, c := p.A.Sub(center), p.B.Sub(center), p.C.Sub(center)
		w.tryAxis(b.Sub(a).Cross(c.Sub(a)), a, a, half)
		for range 3 {
			for axis := range 3 {
				w.tryAxis(b.Sub(a).Cross(AlongAxis(axis, 1)), a, c, half)
			}
			a, b, c = b, c, a
		}
	case HullPiece:
		from := center.Sub(p.A)
		for _, planes := range [...][]plane{p.Hull.planes, p.Hull.bevels} {
			for _, side := range planes {
				w.try(side.normal.Dot(from)-side.offset-side.normal.Abs().Dot(half), side.normal)
			}
		}
	}
	return w.gap, w.normal
}

// clearOfPlane reports, quickly, that a box is not deeper than depth in a triangle's plane.
func clearOfPlane(p *Piece, center, half Vec, depth float64) bool {
	normal := p.B.Sub(p.A).Cross(p.C.Sub(p.A))
	sizes := normal.Abs()
	return math.Abs(normal.Dot(center.Sub(p.A))) >= sizes.Dot(half)-depth*sizes.Largest()
}
