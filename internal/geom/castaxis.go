package geom

import "math"

// CastAxis is Cast for a box that moves along X, Y or Z (0, 1 or 2). Cubes,
// slabs and other axis-aligned pieces then take only comparisons.
func (list Pieces) CastAxis(best *Hit, center, half Vec, axis int, distance float64) {
	best.T, best.Piece = 1, -1
	if distance == 0 {
		return
	}
	if axis == 1 && distance < 0 {
		list.castDown(best, center, half, -distance)
		return
	}
	// The path leaves out what the box only brushes with its sides or its back.
	sign, length := math.Copysign(1, distance), math.Abs(distance)
	move, front := AlongAxis(axis, distance), center.Axis(axis)+sign*half.Axis(axis)
	var path Box
	path.SetSwept(center, half.Sub(Splat(Graze)), AlongAxis(axis, distance+sign*Graze))
	for i := range list {
		p := &list[i]
		if !path.Touches(&p.Bounds) || p.Skip {
			continue
		}
		gap := p.Bounds.Min.Axis(axis) - front
		if distance < 0 {
			gap = front - p.Bounds.Max.Axis(axis)
		}
		if gap >= length*best.limit() {
			continue
		}
		if p.Kind == BoxPiece && gap >= -Graze {
			best.offer(max(gap, 0)/length, AlongAxis(axis, -sign), i, move)
		} else if t, normal, hit := sweepBox(p, center, half, move, best.limit()); hit {
			best.offer(t, normal, i, move)
		}
	}
}

// castDown is the cast that every walking box makes in every tick. It bounds
// the drop onto each piece cheaply, so that few need the whole test.
func (list Pieces) castDown(best *Hit, center, half Vec, depth float64) {
	var path Box
	sole := Vec{center.X, center.Y - half.Y, center.Z}
	path.Set(center, half.Sub(Splat(Graze)))
	path.Min.Y = sole.Y - depth
	var candidates [12]struct {
		piece int
		least float64
	}
	matters := depth // the longest drop that can change the result
	for next := 0; next < len(list); {
		count, likeliest := 0, 0
		for ; next < len(list) && count < len(candidates); next++ {
			if p := &list[next]; path.Touches(&p.Bounds) && !p.Skip {
				least := sole.Y - p.Bounds.Max.Y
				if p.Kind == TrianglePiece {
					least = max(least, leastDrop(p, &sole, &half))
				}
				if candidates[count].piece, candidates[count].least = next, least; least < candidates[likeliest].least {
					likeliest = count
				}
				count++
			}
		}
		candidates[0], candidates[likeliest] = candidates[likeliest], candidates[0]
		for _, c := range candidates[:count] {
			if c.least >= matters {
				continue
			}
			// After a level floor, nothing that is only as near can matter.
			if list.dropOn(best, c.piece, center, half, depth); best.Found() && best.Normal.Y >= 1 {
				matters = depth * best.T
			} else {
				matters = depth * best.limit()
			}
		}
	}
}

func (list Pieces) dropOn(best *Hit, piece int, center, half Vec, depth float64) {
	p, move := &list[piece], Vec{Y: -depth}
	sole := Vec{center.X, center.Y - half.Y, center.Z}
	drop, normal, settled := sole.Y-p.Bounds.Max.Y, UnitY(), p.Kind == BoxPiece
	if p.Kind == TrianglePiece {
		drop, normal, settled = dropOnTriangle(p, sole, half, drop)
	}
	if !settled || drop < -Graze {
		if t, normal, hit := sweepBox(p, center, half, move, best.limit()); hit {
			best.offer(t, normal, piece, move)
		}
	} else if t := max(drop, 0) / depth; t < best.limit() {
		best.offer(t, normal, piece, move)
	}
}

// isSteep reports whether a normal, of any length, leans too far from Y for heights on its plane to be exact.
func isSteep(normal Vec) bool { return 12*normal.Y*normal.Y <= normal.X*normal.X+normal.Z*normal.Z }

// leastDrop returns the drop of a box's underside onto a triangle's plane, within the triangle's bounds.
func leastDrop(p *Piece, sole, half *Vec) float64 {
	normal := p.B.Sub(p.A).Cross(p.C.Sub(p.A))
	if isSteep(normal) {
		return math.Inf(-1)
	}
	perY := -1 / normal.Y
	riseX, riseZ := normal.X*perY, normal.Z*perY
	return sole.Y - p.A.Y - mostRise(riseX, sole.X, half.X, p.Bounds.Min.X, p.Bounds.Max.X, p.A.X) -
		mostRise(riseZ, sole.Z, half.Z, p.Bounds.Min.Z, p.Bounds.Max.Z, p.A.Z)
}

// mostRise returns how high a line of a slope gets above its point at origin, within both middle ± half and low to high.
func mostRise(slope, middle, half, low, high, origin float64) float64 {
	if slope > 0 {
		return slope * (min(middle+half, high) - origin)
	}
	return -slope * (min(half-middle, -low) + origin)
}

// dropOnTriangle returns how far the underside of a box, whose middle is at
// sole, drops before it meets a triangle: at least least, and infinite if it
// misses. For a steep triangle, it leaves the answer unsettled.
func dropOnTriangle(p *Piece, sole, half Vec, least float64) (drop float64, normal Vec, settled bool) {
	a, b, c := p.A.Sub(sole), p.B.Sub(sole), p.C.Sub(sole)
	if normal = b.Sub(a).Cross(c.Sub(a)); isSteep(normal) {
		return least, normal, false
	}
	if normal.Y < 0 {
		normal, b, c = normal.Neg(), c, b
	}
	// The corner that is furthest uphill meets the plane first.
	x, z := math.Copysign(half.X, -normal.X), math.Copysign(half.Z, -normal.Z)
	if drop = (normal.X*x + normal.Z*z - normal.Dot(a)) / normal.Y; least > drop+1e-9 {
		drop, normal = least, UnitY()
	}
	for range 3 {
		edge := b.Sub(a)
		outside := edge.Z*a.X - edge.X*a.Z // how far the sole's middle is beyond the edge, times its length
		if outside > math.Abs(edge.Z)*(half.X-Graze)+math.Abs(edge.X)*(half.Z-Graze) {
			return math.Inf(1), normal, true
		}
		// Only an edge that the corner is beyond can hold the box higher than the plane says.
		if outside > edge.Z*x-edge.X*z {
			if d, ny, nx := dropOnEdge(a.X, a.Y, edge.X, edge.Y, c.X, c.Y, half.X); d > drop+1e-9 {
				drop, normal = d, Vec{X: nx, Y: ny}
			}
			if d, ny, nz := dropOnEdge(a.Z, a.Y, edge.Z, edge.Y, c.Z, c.Y, half.Z); d > drop+1e-9 {
				drop, normal = d, Vec{Y: ny, Z: nz}
			}
		}
		a, b, c = b, c, a
	}
	return drop, normal.Scale(1 / normal.Len()), true
}

// dropOnEdge works in a side view, in which the sole is a line of half length
// half through the origin. It returns the drop onto the line of the edge from
// (u, y) along (du, dy), raised if need be to clear the corner (cu, cy), and that line's normal.
func dropOnEdge(u, y, du, dy, cu, cy, half float64) (drop, normalY, normalU float64) {
	normalY, normalU = math.Abs(du), -dy*math.Copysign(1, du)
	if normalY <= 1e-6*math.Abs(dy) || normalY == 0 {
		return math.Inf(-1), 0, 0
	}
	return -(max(normalU*u+normalY*y, normalU*cu+normalY*cy) + math.Abs(dy)*half) / normalY, normalY, normalU
}

// Clear reports, quickly, that no piece reaches into a box. It may say no when none does.
func (list Pieces) Clear(box *Box) bool {
	for i := range list {
		p := &list[i]
		if box.Touches(&p.Bounds) && (p.Kind != TrianglePiece || !clearOfPlane(p, box.Min.Lerp(box.Max, 0.5), box.Max.Sub(box.Min).Scale(0.5), 0)) {
			return false
		}
	}
	return true
}
