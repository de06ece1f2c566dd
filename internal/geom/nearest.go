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
		for _, side := range p.Hull.planes[:len(p.Hull.Faces)] {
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

// simplex is the state of the Gilbert–Johnson–Keerthi walk: up to four
// differences between a point of the segment and a point of the piece.
type simplex struct {
	apart, point [4]Vec
	weight       [4]float64
	size         int
}

// walkNearest is Nearest for a polyhedron's surface or inside.
func (p *Piece) walkNearest(a, b Vec) (point, apart Vec) {
	var s simplex
	apart = a.Lerp(b, 0.5).Sub(p.Bounds.Center())
	best := math.Inf(1)
	for range 32 {
		corner, end := p.Support(apart), a
		if b.Sub(a).Dot(apart) < 0 {
			end = b
		}
		next := end.Sub(corner)
		if s.size > 0 && best-next.Dot(apart) <= 1e-12*best {
			break
		}
		s.apart[s.size], s.point[s.size] = next, corner
		s.size++
		nearer, inside := s.shrink()
		if inside || nearer.Len2() < 1e-20 {
			return point, Vec{}
		}
		if nearer.Len2() >= best {
			break
		}
		apart, best, point = nearer, nearer.Len2(), Vec{}
		for i := range s.size {
			point = point.Step(s.point[i], s.weight[i])
		}
	}
	return point, apart
}

// feature is a corner, edge or face of a simplex, with its nearest point to the origin.
type feature struct {
	nearest Vec
	weight  [4]float64
}

// shrink drops the corners that the point nearest to the origin does not need, and returns that point.
func (s *simplex) shrink() (nearest Vec, inside bool) {
	var f feature
	switch s.size {
	case 1:
		f = feature{s.apart[0], [4]float64{1}}
	case 2:
		f = s.onEdge(0, 1)
	case 3:
		f = s.onFace(0, 1, 2)
	default:
		if s.holdsOrigin() {
			return Vec{}, true
		}
		f = nearerOf(nearerOf(s.onFace(0, 1, 3), s.onFace(1, 2, 3)), s.onFace(2, 0, 3))
	}
	kept := 0
	for i := range s.size {
		if f.weight[i] > 0 {
			s.apart[kept], s.point[kept], s.weight[kept] = s.apart[i], s.point[i], f.weight[i]
			kept++
		}
	}
	s.size = kept
	return f.nearest, false
}

func nearerOf(f, g feature) feature {
	if g.nearest.Len2() < f.nearest.Len2() {
		return g
	}
	return f
}

func (s *simplex) onEdge(i, j int) (f feature) {
	along, t := s.apart[j].Sub(s.apart[i]), 0.0
	if squared := along.Len2(); squared > 0 {
		t = clamp01(-s.apart[i].Dot(along) / squared)
	}
	f.nearest, f.weight[i], f.weight[j] = s.apart[i].Step(along, t), 1-t, t
	return f
}

func (s *simplex) onFace(i, j, k int) (f feature) {
	a, b, c := s.apart[i], s.apart[j], s.apart[k]
	normal := b.Sub(a).Cross(c.Sub(a))
	wa, wb, wc := normal.Dot(b.Cross(c)), normal.Dot(c.Cross(a)), normal.Dot(a.Cross(b))
	if squared := normal.Len2(); wa > 0 && wb > 0 && wc > 0 && squared > 1e-24 {
		sum := wa + wb + wc
		f.nearest, f.weight[i], f.weight[j], f.weight[k] = normal.Scale(normal.Dot(a)/squared), wa/sum, wb/sum, wc/sum
		return f
	}
	return nearerOf(nearerOf(s.onEdge(i, k), s.onEdge(j, k)), s.onEdge(i, j))
}

func (s *simplex) holdsOrigin() bool {
	a, b, c, d := s.apart[0], s.apart[1], s.apart[2], s.apart[3]
	va, vb, vc, vd := b.Dot(c.Cross(d)), -a.Dot(c.Cross(d)), a.Dot(b.Cross(d)), -a.Dot(b.Cross(c))
	if math.Abs(va+vb+vc+vd) < 1e-14 {
		return false
	}
	return min(va, vb, vc, vd) >= 0 || max(va, vb, vc, vd) <= 0
}
