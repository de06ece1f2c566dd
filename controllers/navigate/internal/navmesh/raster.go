package navmesh

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// A tile is sampled with a border: one cell for its footprints, and one more to judge those cells by.
const (
	border = 2
	side   = tileSize + 2*border
)

// span is the part of a column that something fills.
type span struct {
	interval
	// floor is the range of heights of its highest walkable face.
	floor interval
	// bank is the same for faces that are too steep to walk, but too flat to be the side of a step.
	bank    interval
	surface Surface
}

var (
	noFloor = interval{open, bottomless}
	noSpan  = span{interval: noFloor, floor: noFloor, bank: noFloor}
)

func (a interval) with(b interval) interval { return interval{min(a.low, b.low), max(a.high, b.high)} }

// raster turns pieces into spans. A piece fills every cell that it touches, so nothing is too thin to be seen.
type raster struct {
	*build
	x, z          int // of the first cell
	solids, zones [side * side][]span
	convex        [side * side]span // of the piece at hand
	window        area              // the cells that it may fill
	corners       []geom.Vec
	strip, rest   []geom.Vec
}

func (r *raster) begin(b *build, x, z int) {
	r.build, r.x, r.z = b, x, z
	for i := range r.solids {
		r.solids[i], r.zones[i] = r.solids[i][:0], r.zones[i][:0]
	}
}

// local returns a point in cells from the first, with its height as it is.
func (r *raster) local(p geom.Vec) geom.Vec {
	return geom.Vec{X: p.X/r.cell - float64(r.x), Y: p.Y, Z: p.Z/r.cell - float64(r.z)}
}

// cellsBetween returns the cells that a range reaches into. One that only touches a cell does not count, unless it has no breadth.
func cellsBetween(low, high float64) (first, last int) {
	const touch = 1e-4
	first = int(math.Floor(min(max(low+touch, -1), side)))
	last = max(first, int(math.Floor(min(max(high-touch, -1), side))))
	return max(first, 0), min(last, side-1)
}

func (r *raster) add(p *geom.Piece, s Surface) {
	low, high, w := r.local(p.Bounds.Min), r.local(p.Bounds.Max), &r.window
	w.x0, w.x1 = cellsBetween(low.X, high.X)
	w.z0, w.z1 = cellsBetween(low.Z, high.Z)
	if w.x0 > w.x1 || w.z0 > w.z1 {
		return
	}
	whole := noSpan
	if p.Kind == geom.BoxPiece {
		top := toMM(high.Y)
		whole = span{interval: interval{toMM(low.Y), top}, floor: interval{top, top}, bank: noFloor}
	} else {
		for z := w.z0; z <= w.z1; z++ {
			for x := w.x0; x <= w.x1; x++ {
				r.convex[z*side+x] = noSpan
			}
		}
		r.shape(p)
	}
	banned := s.Cost > math.MaxFloat32
	for z := w.z0; z <= w.z1; z++ {
		for i := z*side + w.x0; i <= z*side+w.x1; i++ {
			part := &whole
			if p.Kind != geom.BoxPiece {
				part = &r.convex[i]
			}
			switch part.surface = s; {
			case part.low > part.high:
			case s.Zone == Solid:
				r.solids[i] = addSolid(r.solids[i], *part)
			case banned:
				part.floor = interval{part.high, part.high} // or a shallow one would be stepped on
				r.solids[i] = addSolid(r.solids[i], *part)
			default:
				r.zones[i] = addZone(r.zones[i], *part)
			}
		}
	}
}

func (r *raster) shape(p *geom.Piece) {
	switch p.Kind {
	case geom.TrianglePiece:
		normal := p.B.Sub(p.A).Cross(p.C.Sub(p.A))
		r.corners = append(r.corners[:0], r.local(p.A), r.local(p.B), r.local(p.C))
		r.polygon(math.Abs(normal.Unit().Y))
	case geom.HullPiece:
		for _, face := range p.Hull.Faces {
			var normal geom.Vec
			first := p.Hull.Vertices[face[0]]
			r.corners = r.corners[:0]
			for i, corner := range face {
				v := p.Hull.Vertices[corner]
				normal = normal.Add(v.Sub(first).Cross(p.Hull.Vertices[face[(i+1)%len(face)]].Sub(first)))
				r.corners = append(r.corners, r.local(v.Add(p.A)))
			}
			r.polygon(normal.Unit().Y)
		}
	case geom.RoundPiece:
		r.round(p)
	}
}

// polygon widens the convex piece's spans by the face in corners, one row of cells at a time. upward is that part of its normal.
func (r *raster) polygon(upward float64) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, c := range r.corners {
		low, high = min(low, c.Z), max(high, c.Z)
	}
	first, last := cellsBetween(low, high)
	for z := max(first, r.window.z0); z <= min(last, r.window.z1); z++ {
		const overlap = 2e-4 // more than cellsBetween lets go
		r.rest = clip(r.rest[:0], r.corners, float64(z)-overlap, 1)
		r.strip = clip(r.strip[:0], r.rest, float64(z+1)+overlap, -1)
		// The highest and lowest points of a flat face within a cell lie on its outline.
		for i, b := range r.strip {
			a := r.strip[(i+1)%len(r.strip)]
			if a.X > b.X {
				a, b = b, a
			}
			from, to := cellsBetween(a.X, b.X)
			slope := (b.Y - a.Y) / max(b.X-a.X, 1e-12)
			for x := max(from, r.window.x0); x <= min(to, r.window.x1); x++ {
				y0, y1 := a.Y, b.Y
				if from != to || b.X-a.X > 1e-3 {
					y0, y1 = a.Y+slope*max(float64(x)-a.X, 0), b.Y-slope*max(b.X-float64(x+1), 0)
				}
				if y0 > y1 {
					y0, y1 = y1, y0
				}
				s, heights := &r.convex[z*side+x], interval{toMM(y0), toMM(y1)}
				if s.interval = s.with(heights); upward >= r.walkable {
					s.floor = s.floor.with(heights)
				} else if upward > riser {
					s.bank = s.bank.with(heights)
				}
			}
		}
	}
}

// clip appends the part of a polygon on one side of a line of constant Z.
func clip(dst, polygon []geom.Vec, z, sign float64) []geom.Vec {
	if len(polygon) == 0 {
		return dst
	}
	a := polygon[len(polygon)-1]
	for _, b := range polygon {
		da, db := sign*(a.Z-z), sign*(b.Z-z)
		if (da < 0) != (db < 0) {
			dst = append(dst, a.Lerp(b, da/(da-db)))
		}
		if db >= 0 {
			dst = append(dst, b)
		}
		a = b
	}
	return dst
}

// round widens the spans by a row of balls.
func (r *raster) round(p *geom.Piece) {
	const mostBalls = 4096
	balls := int(min(p.B.Sub(p.A).Len()/(min(r.cell, p.Radius())/2), mostBalls)) + 1
	radius := p.Radius() / r.cell
	for i := range balls + 1 {
		c := r.local(p.A.Lerp(p.B, float64(i)/float64(balls)))
		x0, x1 := cellsBetween(c.X-radius, c.X+radius)
		z0, z1 := cellsBetween(c.Z-radius, c.Z+radius)
		for z := max(z0, r.window.z0); z <= min(z1, r.window.z1); z++ {
			for x := max(x0, r.window.x0); x <= min(x1, r.window.x1); x++ {
				dx, dz := math.Abs(float64(x)+0.5-c.X), math.Abs(float64(z)+0.5-c.Z)
				nearX, nearZ := max(dx-0.5, 0), max(dz-0.5, 0)
				near := radius*radius - nearX*nearX - nearZ*nearZ
				if near <= 0 {
					continue
				}
				near = math.Sqrt(near)
				far := math.Sqrt(max(radius*radius-(dx+0.5)*(dx+0.5)-(dz+0.5)*(dz+0.5), 0))
				s, top := &r.convex[z*side+x], toMM(c.Y+near*r.cell)
				if top > s.high {
					if s.floor = noFloor; far >= r.walkable*radius {
						s.floor = interval{toMM(c.Y + far*r.cell), top}
					}
				}
				s.interval = s.with(interval{toMM(c.Y - near*r.cell), top})
			}
		}
	}
}

// addSolid merges a span into a sorted column.
func addSolid(column []span, s span) []span {
	first := 0
	for first < len(column) && column[first].high < s.low-seam {
		first++
	}
	end := first
	for ; end < len(column) && column[end].low <= s.high+seam; end++ {
		other := column[end]
		if other.floor.high > s.floor.high || other.floor.high == s.floor.high && other.surface.Cost > s.surface.Cost {
			s, other = other, s
		}
		if other.bank.high > s.bank.high {
			s.bank = other.bank
		}
		if s.interval = s.with(other.interval); other.floor.high >= s.floor.low-seam {
			s.floor = s.floor.with(other.floor)
		}
	}
	switch {
	case end == first+1:
		column[first] = s
		return column
	case first == len(column):
		return append(column, s)
	}
	return slices.Replace(column, first, end, s)
}

// addZone merges a span with those of its kind that it touches.
func addZone(column []span, s span) []span {
	kept := column[:0]
	for _, other := range column {
		if other.surface == s.surface && other.low <= s.high+seam && other.high >= s.low-seam {
			s.interval = s.with(other.interval)
		} else {
			kept = append(kept, other)
		}
	}
	return append(kept, s)
}
