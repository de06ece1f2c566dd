package navmesh

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Place is a point at which the character fits. It is good until the next Invalidate or Trim.
type Place struct {
	point
	region *region
}

// Action returns how a character moves there.
func (p Place) Action() Action { return p.region.action }

func (m *Mesh) pointOf(v geom.Vec) point { return point{v.X/m.cell - 0.5, v.Z/m.cell - 0.5} }

func whole(x float64) int { return int(math.Floor(x + 0.5)) }

func (r *region) clamp(p point) point {
	return point{min(max(p.x, float64(r.x0)), float64(r.x1)), min(max(p.z, float64(r.z0)), float64(r.z1))}
}

func (r *region) groundAt(p point) ground {
	return r.spot(min(max(whole(p.x), r.x0), r.x1), min(max(whole(p.z), r.z0), r.z1)).ground
}

// Position returns a place in the world.
func (m *Mesh) Position(p Place) geom.Vec {
	g := p.region.groundAt(p.point)
	return geom.Vec{X: (p.x + 0.5) * m.cell, Y: metres(g.low+g.high) / 2, Z: (p.z + 0.5) * m.cell}
}

// Locate returns the place nearest to a character's feet, which may be in the air, on a crate or against a wall.
func (m *Mesh) Locate(feet geom.Vec) (Place, bool) {
	const radius = 7 // cells
	if p, found := m.nearest(feet, 2, m.Height/2, m.Height/2); found {
		return p, true
	}
	return m.nearest(feet, radius, m.Height+metres(m.jump)+m.MaxDrop, m.Height/2)
}

// LocateGoal returns the place nearest to a point that may be against a wall, or up to a depth above its ground.
func (m *Mesh) LocateGoal(at geom.Vec, depth float64) (Place, bool) {
	return m.nearest(at, 3, depth, m.Height/2)
}

// nearest searches rings of cells, out to a radius, between a depth below and a height above.
func (m *Mesh) nearest(at geom.Vec, radius int, depth, height float64) (best Place, found bool) {
	if !(math.Abs(at.Y) < MaxHeight) {
		return best, false
	}
	p, y := m.pointOf(at), toMM(at.Y)
	x0, z0, least := whole(p.x), whole(p.z), math.Inf(1)
	try := func(s spot) bool {
		// Feet are anywhere from a cell's floor to the top of what is under the footprint.
		off := metres(max(s.low-y, y-s.top, m.step)-m.step) / m.cell
		if d := p.distance(s.point()) + off; d < least {
			best, least = Place{s.region.clamp(p), s.region}, d
		}
		return true
	}
	for ring := 0; ring <= radius && least > float64(ring)-0.29; ring++ {
		for z := z0 - ring; z <= z0+ring; z++ {
			stride := max(2*ring, 1)
			if z == z0-ring || z == z0+ring {
				stride = 1
			}
			for x := x0 - ring; x <= x0+ring; x += stride {
				m.spots(x, z, toMM(at.Y-depth), toMM(at.Y+height), try)
			}
		}
	}
	return best, best.region != nil
}

// trace follows a line through the cells of regions, of one class if given. It returns the region where it ends, or nil.
func (m *Mesh) trace(r *region, from, to point, only *class) *region {
	dx, dz := to.x-from.x, to.z-from.z
	for {
		x0, x1, z0, z1 := float64(r.x0)-0.5, float64(r.x1)+0.5, float64(r.z0)-0.5, float64(r.z1)+0.5
		tx, tz, sideX, sideZ := 2.0, 2.0, east, south
		if to.x > x1 {
			tx = (x1 - from.x) / dx
		} else if to.x < x0 {
			tx, sideX = (x0-from.x)/dx, west
		}
		if to.z > z1 {
			tz = (z1 - from.z) / dz
		} else if to.z < z0 {
			tz, sideZ = (z0-from.z)/dz, north
		}
		if tx == 2 && tz == 2 {
			return r
		}
		side, along := sideX, from.z+dz*tx
		if tz < tx {
			side, along = sideZ, from.x+dx*tz
		}
		portals := m.portalsOf(r)
		r = nil
		for i := range portals {
			if p := &portals[i]; p.side == side && along >= p.low-0.500001 && along <= p.high+0.500001 {
				r = p.to
				break
			}
		}
		if r == nil || only != nil && r.class != *only {
			return nil
		}
	}
}

// fits reports whether the character fits all along the line between two places, on ground of one class.
// It traces the outer corners of a cell, so that the line stays between the centres of nodes.
func (m *Mesh) fits(from, to Place, c class) bool {
	const half = 0.499
	shift := point{half, -half}
	if (to.x > from.x) != (to.z > from.z) {
		shift.z = half
	}
	for range 2 {
		if m.trace(from.region, point{from.x + shift.x, from.z + shift.z}, point{to.x + shift.x, to.z + shift.z}, &c) != to.region {
			return false
		}
		shift = point{-shift.x, -shift.z}
	}
	return true
}

// Fits reports whether the character can walk straight from one place to another, on ground of one kind.
func (m *Mesh) Fits(from, to Place) bool { return m.fits(from, to, from.region.class) }

// Open reports whether a level move from a place stays within half a cell of where the character fits, and on ground no dearer.
func (m *Mesh) Open(from Place, move geom.Vec) bool {
	end := m.trace(from.region, from.point, point{from.x + move.X/m.cell, from.z + move.Z/m.cell}, nil)
	return end != nil && end.cost <= from.region.cost
}

// Follow returns the place of a waypoint, if its action still leads there from another.
func (m *Mesh) Follow(from Place, w *Waypoint) (Place, bool) {
	to := m.pointOf(w.At)
	if w.Action.Leaps() {
		for _, l := range m.leapsOf(from.region) {
			if l.action == w.Action && l.from.point().distance(from.point) < 0.5 && l.to.point().distance(to) < 0.5 && m.level(&l.to.ground, w) {
				return Place{l.to.point(), l.to.region}, true
			}
		}
		return from, false
	}
	end := m.trace(from.region, from.point, to, nil)
	if end == nil || end.action == Crouch && w.Action != Crouch {
		return from, false
	}
	g := end.groundAt(to)
	return Place{end.clamp(to), end}, m.level(&g, w)
}

func (m *Mesh) level(g *ground, w *Waypoint) bool {
	y := toMM(w.At.Y)
	return y >= g.low-m.step-seam && y <= g.top+m.step+seam
}
