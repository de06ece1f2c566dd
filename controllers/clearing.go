package controllers

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// clearing is a box in which the feet may be without meeting anything new: a
// rectangle of bare, level floor, or open air. Any stride within it would find
// the same again, so most ticks among blocks and boxes need no cast at all.
type clearing struct {
	lowX, highX, lowZ, highZ float64
	// lowY and highY count only in the air.
	lowY, highY float64
}

func (c *clearing) holds(feet geom.Vec) bool {
	return feet.X > c.lowX && feet.X < c.highX && feet.Z > c.lowZ && feet.Z < c.highZ
}

// staysInClearing reports whether a move is known to be free, and to keep the same ground or none.
func (m *mover) staysInClearing(move geom.Vec) bool {
	end := m.feet.Add(move)
	return m.clearing.holds(end) && m.actor.Alone() && !m.actor.Disturbed &&
		(m.follow || m.ground == Airborne && end.Y > m.clearing.lowY && end.Y < m.clearing.highY)
}

// crossClearing ends a box's tick, if that stays in its clearing.
func (m *mover) crossClearing(s *sim.Scratch) bool {
	move := m.velocity.Scale(m.rules.dt)
	if m.capsule != nil || m.actor.Probes != nil || !m.staysInClearing(move) {
		return false
	}
	m.feet = m.feet.Add(move)
	m.arrive(s, move)
	return true
}

// wantsClearing reports whether the next stride is likely to end in one.
func (m *mover) wantsClearing(w *sim.World) bool {
	return (m.follow && m.flat || m.capsule == nil && m.ground == Airborne && !w.HasMeshes()) &&
		m.up.Y == 1 && m.actor.Alone() && m.rules.Cast == Exact
}

// findClearing looks round the feet after a stride, among pieces that are complete for a region.
func (m *mover) findClearing(s *sim.Scratch, st *stride, region *geom.Box, move geom.Vec) {
	feet, half := st.feet, m.actor.Volume.Extent().X+feel
	overhang := 0.0 // how far past a floor's edge the feet still stand on it
	if m.capsule == nil {
		overhang = half - 2*feel
	}
	c := clearing{region.Min.X + half, region.Max.X - half, region.Min.Z + half, region.Max.Z - half, region.Min.Y + 2*feel, region.Max.Y - m.height}
	inAir := st.ground == Airborne
	var floor *geom.Box
	furthest, mixed := math.Inf(-1), false
	for i := range s.Pieces {
		p := &s.Pieces[i]
		b := &p.Bounds
		// How far the feet are beyond each side.
		west, east, north, south := b.Min.X-feet.X, feet.X-b.Max.X, b.Min.Z-feet.Z, feet.Z-b.Max.Z
		beyond := max(west, east, north, south)
		switch top := b.Max.Y - feet.Y; {
		case b.Min.Y > feet.Y+m.height:
			c.highY = min(c.highY, b.Min.Y-m.height)
		case top < -2*feel:
			c.lowY = max(c.lowY, b.Max.Y+2*feel)
		case inAir:
			c.cut(b, half, beyond == west, beyond == east, beyond == north)
		case top < feel/2 && (p.Cell != st.cell || s.Owners[p.Owner] != st.support || math.Abs(top) > 1e-9):
			mixed = true
		case top < 1e-9:
			if ahead := (west-east)*move.X + (north-south)*move.Z; p.Kind == geom.BoxPiece && beyond < overhang && ahead > furthest {
				floor, furthest = b, ahead
			}
		default:
			c.cut(b, half, beyond == west, beyond == east, beyond == north)
		}
	}
	if inAir && c.holds(feet) && feet.Y > c.lowY && feet.Y < c.highY {
		st.clearing = c
	}
	if floor == nil || mixed { // where two floors meet, the middle decides what it feels
		return
	}
	c.lowX, c.highX = max(c.lowX, floor.Min.X-overhang), min(c.highX, floor.Max.X+overhang)
	c.lowZ, c.highZ = max(c.lowZ, floor.Min.Z-overhang), min(c.highZ, floor.Max.Z+overhang)
	if c.holds(feet) {
		st.clearing = c
	}
}

// cut keeps a character of the given half width to one side of an obstacle.
func (c *clearing) cut(b *geom.Box, half float64, west, east, north bool) {
	switch {
	case west:
		c.highX = min(c.highX, b.Min.X-half)
	case east:
		c.lowX = max(c.lowX, b.Max.X+half)
	case north:
		c.highZ = min(c.highZ, b.Min.Z-half)
	default:
		c.lowZ = max(c.lowZ, b.Max.Z+half)
	}
}
