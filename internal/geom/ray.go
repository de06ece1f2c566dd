package geom

import "math"

// Ray returns the share of move, if under limit, at which a ray hits the
// piece. A ray that starts inside it does not hit it.
func (p *Piece) Ray(from, move Vec, limit float64) (t float64, normal Vec, hit bool) {
	switch p.Kind {
	case TrianglePiece:
		return p.rayTriangle(from, move, limit)
	case RoundPiece:
		if distance, _, _ := p.Nearest(from, from); distance < -onSurface {
			return 0, Vec{}, false
		}
		return sweepRound(p, from, Vec{}, 0, move, limit)
	}
	if gap := from.Y - p.Bounds.Max.Y; p.Kind == BoxPiece && move.X == 0 && move.Z == 0 && gap >= 0 { // a leg's ray
		b := &p.Bounds
		return gap / -move.Y, UnitY(), gap < -move.Y*limit && min(from.X-b.Min.X, b.Max.X-from.X, from.Z-b.Min.Z, b.Max.Z-from.Z) >= -onSurface
	}
	s := raySpan{enter: math.Inf(-1), exit: limit}
	if p.Kind == BoxPiece {
		above, below := from.Sub(p.Bounds.Max), p.Bounds.Min.Sub(from)
		hit = s.behind(above.X, move.X, Vec{X: 1}) && s.behind(below.X, -move.X, Vec{X: -1}) &&
			s.behind(above.Z, move.Z, Vec{Z: 1}) && s.behind(below.Z, -move.Z, Vec{Z: -1}) &&
			s.behind(above.Y, move.Y, Vec{Y: 1}) && s.behind(below.Y, -move.Y, Vec{Y: -1})
	} else {
		from, hit = from.Sub(p.A), true
		for i := 0; hit && i < len(p.Hull.planes); i++ {
			side := &p.Hull.planes[i]
			hit = s.behind(side.normal.Dot(from)-side.offset, side.normal.Dot(move), side.normal)
		}
	}
	return max(s.enter, 0), s.normal, hit && !s.normal.IsZero() && s.enter < limit
}

// onSurface, in metres, thickens pieces for rays, so that none slips between two that meet.
const onSurface = 1e-9

type raySpan struct {
	enter, exit float64
	normal      Vec
}

func (s *raySpan) behind(gap, rate float64, normal Vec) bool {
	switch {
	case rate < -1e-12 && gap > -onSurface:
		if t := -gap / rate; t > s.enter {
			s.enter, s.normal = t, normal
		}
	case gap > onSurface:
		return false
	case rate > 1e-12:
		s.exit = min(s.exit, (onSurface-gap)/rate)
	}
	return s.enter <= s.exit
}

func (p *Piece) rayTriangle(from, move Vec, limit float64) (t float64, normal Vec, hit bool) {
	const seam = 1e-9 // share of the triangle by which it is widened
	u, v, start := p.B.Sub(p.A), p.C.Sub(p.A), from.Sub(p.A)
	normal = u.Cross(v)
	closing := -normal.Dot(move)
	if closing*closing <= 1e-24*normal.Len2()*move.Len2() {
		return 0, Vec{}, false
	}
	scale, twist := 1/closing, start.Cross(move)
	alongU, alongV := v.Dot(twist)*scale, -u.Dot(twist)*scale
	t = normal.Dot(start) * scale
	if alongU < -seam || alongV < -seam || alongU+alongV > 1+seam || t < 0 || t >= limit {
		return 0, Vec{}, false
	}
	return t, normal.Scale(closing).Unit(), true
}

// Ray returns the nearest hit of a ray among the pieces.
func (list Pieces) Ray(from, move Vec) (best Hit) {
	list.Trace(&best, from, move)
	return best
}

// Trace is Ray in place. Go copies a Hit through memory, which stalls the paths that run for every character.
func (list Pieces) Trace(best *Hit, from, move Vec) {
	var path Box
	path.SetSwept(from, Splat(onSurface), move)
	best.T, best.Piece = 1, -1
	for i := range list {
		if p := &list[i]; path.Touches(&p.Bounds) && !p.Skip {
			if t, normal, hit := p.Ray(from, move, best.limit()); hit {
				best.offer(t, normal, i, move)
			}
		}
	}
}
