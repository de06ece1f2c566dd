package geom

import "math"

// sweepRound returns the share of move, if under limit, at which a capsule
// hits a piece. The distance between them is convex in time, so following its
// tangent never passes the first touch.
func sweepRound(p *Piece, center, half Vec, radius float64, move Vec, limit float64) (t float64, normal Vec, hit bool) {
	if p.Kind == TrianglePiece && staysOffPlane(p, center, half, radius, move.Scale(limit)) {
		return 0, Vec{}, false
	}
	noise := still * (Graze + move.Abs().Largest()) // a normal is only so exact
	if p.Kind == RoundPiece && p.A.X == p.B.X && p.A.Z == p.B.Z && half.X == 0 && half.Z == 0 &&
		math.Abs(center.Y-(p.A.Y+p.B.Y)/2)+math.Abs(move.Y) <= math.Abs(half.Y)+math.Abs(p.B.Y-p.A.Y)/2 {
		return sweepCircle(Vec{X: center.X - p.A.X, Z: center.Z - p.A.Z}, Vec{X: move.X, Z: move.Z}, radius+p.C.X, noise, limit)
	}
	for range 32 {
		at := center.Step(move, t)
		distance, n, _ := p.Nearest(at.Sub(half), at.Add(half))
		gap, closing := distance-radius, -n.Dot(move)
		if closing <= noise || t == 0 && distance+p.Radius() <= 0 {
			return 0, Vec{}, false
		}
		// An edge must be brushed by more than Graze, or a seam would deflect what slides over it.
		ahead := gap
		if !p.IsFace(n) {
			ahead += Graze
		}
		if normal = n; ahead < 1e-7 {
			return max(t+min(gap, 0)/closing, 0), normal, true
		}
		if t += ahead / closing; t >= limit {
			return 0, Vec{}, false
		}
	}
	return t, normal, true
}

// sweepCircle is sweepRound for two that stand side by side all the way, as in a crowd: a point that moves toward a circle about the origin.
func sweepCircle(from, move Vec, radius, noise, limit float64) (t float64, normal Vec, hit bool) {
	closing, outside := -from.Dot(move), from.Len2()-radius*radius
	spare := closing*closing - move.Len2()*outside
	if closing <= 0 || closing*closing <= noise*noise*from.Len2() || spare < 0 {
		return 0, Vec{}, false
	}
	if t = max(outside/(closing+math.Sqrt(spare)), 0); t >= limit && t > 0 {
		return 0, Vec{}, false
	}
	at := from.Step(move, t)
	return t, at.Scale(1 / at.Len()), true
}

// staysOffPlane reports, quickly, that a moving capsule keeps to one side of a triangle's plane.
func staysOffPlane(p *Piece, center, half Vec, radius float64, move Vec) bool {
	normal := p.B.Sub(p.A).Cross(p.C.Sub(p.A))
	start := normal.Dot(center.Sub(p.A))
	end := start + normal.Dot(move)
	clearance := min(math.Abs(start), math.Abs(end)) - math.Abs(normal.Dot(half))
	return start*end > 0 && clearance > 0 && clearance*clearance >= radius*radius*normal.Len2()
}
