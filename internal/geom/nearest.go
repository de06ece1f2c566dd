package geom

import "math"

// Nearest returns the distance from the piece to the segment from a to b, the
// direction from the piece to the segment, and the piece's nearest point.
// Where the segment reaches inside, the distance is negative: moving that far
// along the direction gets it out.
func (p *Piece) Nearest(a, b Vec) (distance float64, normal, point Vec) {
	var apart Vec
	switch {
	case p.Kind == BoxPiece && a.X == b.X && a.Z == b.Z:
		low, high := min(a.Y, b.Y), max(a.Y, b.Y)
		point = p.Bounds.Nearest(Vec{a.X, (low + high) / 2, a.Z})
		apart = Vec{a.X, min(max(point.Y, low), high), a.Z}.Sub(point)
	case p.Kind == RoundPiece && a.X == b.X && a.Z == b.Z && p.A.X == p.B.X && p.A.Z == p.B.Z: // two upright characters
		y := min(max((p.A.Y+p.B.Y)/2, min(a.Y, b.Y)), max(a.Y, b.Y))
		point = Vec{p.A.X, min(max(y, min(p.A.Y, p.B.Y)), max(p.A.Y, p.B.Y)), p.A.Z}
		apart = Vec{a.X, y, a.Z}.Sub(point)
	case p.Kind == RoundPiece:
		point, apart = betweenSegments(p.A, p.B, a, b)
	case p.Kind == TrianglePiece && a == b:
		point, apart = p.nearestOnTriangle(a)
	case p.Kind == HullPiece && p.Hull.isBox():
		point, apart = p.nearestOnBox(a, b)
	default:
		point, apart = p.walkNearest(a, b)
	}
	if distance = apart.Len(); distance > 1e-9 {
		normal = Vec{apart.X / distance, apart.Y / distance, apart.Z / distance}
	} else {
		distance, normal = p.wayOut(a, b)
	}
	return distance - p.Radius(), normal, point.Step(normal, p.Radius())
}

// wayOut returns the face through which a segment in the piece's core leaves soonest.
func (p *Piece) wayOut(a, b Vec) (distance float64, normal Vec) {
	w := widest{gap: math.Inf(-1)}
	try := func(n Vec, offset float64) { w.try(min(n.Dot(a), n.Dot(b))-offset, n) }
	switch p.Kind {
	case BoxPiece:
		return separateBox(p, a.Lerp(b, 0.5), b.Sub(a).Abs().Scale(0.5))
	case TrianglePiece:
		n := p.FaceNormal(UnitY())
		try(n, n.Dot(p.A))
		try(n.Neg(), -n.Dot(p.A))
	case HullPiece:
		for _, side := range p.Hull.planes {
			try(side.normal, side.offset+side.normal.Dot(p.A))
		}
	default:
		sideways, _ := b.Sub(a).Unit().Tangents()
		return 0, sideways
	}
	return w.gap, w.normal
}

// betweenSegments returns the point of ab that is nearest to cd, and the way from there to cd.
func betweenSegments(a, b, c, d Vec) (point, apart Vec) {
	u, v, w := b.Sub(a), d.Sub(c), a.Sub(c)
	uu, uv, vv, uw, vw := u.Len2(), u.Dot(v), v.Len2(), u.Dot(w), v.Dot(w)
	s, t := 0.5, 0.0
	if skew := uu*vv - uv*uv; skew > 1e-12*uu*vv {
		s = clamp01((uv*vw - vv*uw) / skew)
	}
	if vv > 0 {
		t = clamp01((uv*s + vw) / vv)
	}
	if uu > 0 {
		s = clamp01((uv*t - uw) / uu)
	}
	point = a.Step(u, s)
	return point, c.Step(v, t).Sub(point)
}

func clamp01(x float64) float64 { return min(max(x, 0), 1) }

// nearestOnTriangle is walkNearest for a point and a triangle.
func (p *Piece) nearestOnTriangle(at Vec) (point, apart Vec) {
	apart, _ = onFace(at.Sub(p.A), at.Sub(p.B), at.Sub(p.C))
	return at.Sub(apart), apart
}

// walkNearest is Nearest for a polyhedron's surface or inside.
func (p *Piece) walkNearest(a, b Vec) (point, apart Vec) {
	return Closest(a.Lerp(b, 0.5).Sub(p.Bounds.Center()), exact, func(apart Vec) (way, point Vec, goOn bool) {
		if point = p.Support(apart); b.Sub(a).Dot(apart) < 0 {
			return b.Sub(point), point, true
		}
		return a.Sub(point), point, true
	})
}
