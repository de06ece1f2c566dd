package geom

import "math"

// exact is the precision of Closest for polyhedra, on which it ends by itself.
const exact = 1e-12

// Closest returns the shortest way from one convex set to another, which is zero if they overlap, and its start.
// It is the Gilbert–Johnson–Keerthi walk, from a guess. least returns, of all the ways between the two, the one
// that goes least far along a direction, and its start. The walk ends once it could gain no more than a share of the distance.
func Closest(guess Vec, precision float64, least func(along Vec) (way, start Vec, goOn bool)) (start, apart Vec) {
	var s simplex
	apart = guess
	best := math.Inf(1)
	for range 64 {
		next, corner, goOn := least(apart)
		if !goOn || s.size > 0 && best-next.Dot(apart) <= precision*best {
			break
		}
		s.apart[s.size], s.point[s.size] = next, corner
		s.size++
		nearer, inside := s.shrink()
		if inside || nearer.Len2() < 1e-20 {
			return start, Vec{}
		}
		if nearer.Len2() >= best {
			break
		}
		apart, best, start = nearer, nearer.Len2(), Vec{}
		for i := range s.size {
			start = start.Step(s.point[i], s.weight[i])
		}
	}
	return start, apart
}

// simplex is the state of that walk: up to four ways, with their starts.
type simplex struct {
	apart, point [4]Vec
	weight       [4]float64
	size         int
}

// shrink drops the corners that the point nearest to the origin does not need, and returns that point.
func (s *simplex) shrink() (nearest Vec, inside bool) {
	corners, weights := [3]int{0, 1, 2}, Vec{X: 1}
	switch nearest = s.apart[0]; s.size {
	case 2:
		nearest, weights.Y = onEdge(s.apart[0], s.apart[1])
		weights.X = 1 - weights.Y
	case 3:
		nearest, weights = onFace(s.apart[0], s.apart[1], s.apart[2])
	case 4:
		if inside = s.onSolid(&nearest, &weights, &corners); inside {
			return Vec{}, true
		}
	}
	s.size = 0
	for i, corner := range &corners {
		if weight := weights.Axis(i); weight > 0 {
			s.apart[s.size], s.point[s.size], s.weight[s.size] = s.apart[corner], s.point[corner], weight
			s.size++
		}
	}
	return nearest, false
}

// onEdge returns the point of an edge that is nearest to the origin, and how far along that is.
func onEdge(a, b Vec) (nearest Vec, t float64) {
	along := b.Sub(a)
	if squared := along.Len2(); squared > 0 {
		t = clamp01(-a.Dot(along) / squared)
	}
	return a.Step(along, t), t
}

// onFace is the same for a triangle, with the weights of its corners.
func onFace(a, b, c Vec) (nearest, weights Vec) {
	normal := b.Sub(a).Cross(c.Sub(a))
	wa, wb, wc := normal.Dot(b.Cross(c)), normal.Dot(c.Cross(a)), normal.Dot(a.Cross(b))
	squared := normal.Len2()
	thin := squared <= 1e-24
	if wa > 0 && wb > 0 && wc > 0 && !thin {
		return normal.Scale(normal.Dot(a) / squared), Vec{wa, wb, wc}.Scale(1 / (wa + wb + wc))
	}
	// It lies on an edge that the origin is beyond.
	least := math.Inf(1)
	if wb <= 0 || thin {
		point, t := onEdge(a, c)
		nearest, weights, least = point, Vec{X: 1 - t, Z: t}, point.Len2()
	}
	if wa <= 0 || thin {
		if point, t := onEdge(b, c); point.Len2() < least {
			nearest, weights, least = point, Vec{Y: 1 - t, Z: t}, point.Len2()
		}
	}
	if wc <= 0 || thin {
		if point, t := onEdge(a, b); point.Len2() < least {
			nearest, weights = point, Vec{X: 1 - t, Y: t}
		}
	}
	return nearest, weights
}

// onSolid is the same for all four corners. The point lies on a face of the newest that the origin is beyond.
func (s *simplex) onSolid(nearest, weights *Vec, corners *[3]int) (inside bool) {
	a, b, c, d := s.apart[0], s.apart[1], s.apart[2], s.apart[3]
	va, vb, vc, vd := b.Dot(c.Cross(d)), -a.Dot(c.Cross(d)), a.Dot(b.Cross(d)), -a.Dot(b.Cross(c))
	volume := va + vb + vc + vd
	flat := math.Abs(volume) < 1e-14
	if !flat && (min(va, vb, vc, vd) >= 0 || max(va, vb, vc, vd) <= 0) {
		return true
	}
	least, all := math.Inf(1), flat || min(va*volume, vb*volume, vc*volume) >= 0
	try := func(i, j int, opposite float64) {
		if !all && opposite*volume > 0 {
			return
		}
		if point, shares := onFace(s.apart[i], s.apart[j], d); point.Len2() < least {
			*nearest, *weights, least = point, shares, point.Len2()
			corners[0], corners[1], corners[2] = i, j, 3
		}
	}
	try(0, 1, vc)
	try(1, 2, va)
	try(0, 2, vb)
	return false
}
