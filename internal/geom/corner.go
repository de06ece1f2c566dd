package geom

import "math"

// DropCorner is a downward CastAxis for a box on a slope of triangles that leans much as a guess does. Mostly its
// uphill corner comes down within one, and a few sums show that no other is higher. It reports whether they did.
func (list Pieces) DropCorner(hit *Hit, center, half, guess Vec, depth float64) (sure bool) {
	sole := Vec{center.X, center.Y - half.Y, center.Z}
	x, z := math.Copysign(half.X, -guess.X), math.Copysign(half.Z, -guess.Z)
	corner, under := Vec{sole.X + x, sole.Y, sole.Z + z}, -1
	for i := range list {
		p := &list[i]
		ax, az, bx, bz, cx, cz := p.A.X-corner.X, p.A.Z-corner.Z, p.B.X-corner.X, p.B.Z-corner.Z, p.C.X-corner.X, p.C.Z-corner.Z
		ab, bc, ca := ax*bz-az*bx, bx*cz-bz*cx, cx*az-cz*ax
		if p.Kind != TrianglePiece || p.Skip {
			return false
		}
		if bit(ab*bc > 0)&bit(bc*ca > 0) != 0 {
			under = i
		}
	}
	if under < 0 {
		return false
	}
	floor := &list[under]
	normal := floor.B.Sub(floor.A).Cross(floor.C.Sub(floor.A))
	if normal.Y < 0 {
		normal = normal.Neg()
	}
	perY, level := 1/normal.Y, normal.Dot(floor.A)
	drop := (normal.Dot(corner) - level) * perY
	if isSteep(normal) || normal.X*x > 0 || normal.Z*z > 0 || drop < 0 || drop >= depth {
		return false
	}
	const rounding = 1e-9 // m
	level += rounding * normal.Y
	for i := range list {
		p := &list[i]
		behind := bit(normal.Dot(p.A) <= level) & bit(normal.Dot(p.B) <= level) & bit(normal.Dot(p.C) <= level)
		if behind|bit(sole.Y-p.Bounds.Max.Y >= drop) == 0 && leastDrop(p, &sole, &half) < drop-rounding {
			return false
		}
	}
	hit.T, hit.Normal, hit.Piece = drop/depth, normal.Scale(1/normal.Len()), under
	return true
}
