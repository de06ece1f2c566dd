package mover

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// zone is one that a character is in. Voxels make one for each kind of block.
type zone struct {
	id   uint32
	cell uint16
	// collider is that of id. It is kept for the event of leaving a zone that has been removed.
	collider *sim.Collider
}

func (z *zone) fields(v *fields.Visitor) {
	v.ID(&z.id)
	fields.Whole(v, &z.cell, math.MaxUint16)
}

// crossZones sweeps the whole character along its last move, reports the zones
// that it entered and left, and notes the ladder and the water that it is in.
func (m *Mover) crossZones(s *sim.Scratch) {
	volume, center, move := m.Actor.Volume, m.Actor.Center, m.figure.Place.Sub(m.figure.Previous)
	s.GatherZones(&m.Actor, new(m.bounds().Swept(move.Neg())))
	m.Ladder, m.Submerged, m.Flow = 0, 0, geom.Vec{}
	// The zones that it is still in move to the front of the list.
	stays := 0
	for i := range s.Pieces {
		p, collider := &s.Pieces[i], s.OwnerOf(i)
		gap, _ := volume.Gap(p, center)
		within := gap < -geom.Graze || collider.ZoneAt(p.Cell) == sim.Ladder && m.footOnLadder(p)
		here := zone{collider.ID, p.Cell >> blocks.FacingBits << blocks.FacingBits, collider}
		known := slices.IndexFunc(m.zones, func(z zone) bool { return z.id == here.id && z.cell == here.cell })
		if known < 0 {
			if !within && !m.sweptThrough(p, collider, move) {
				continue
			}
			known, m.zones = len(m.zones), append(m.zones, here)
			m.reportZone(s, sim.Entered, here)
		}
		if within {
			m.feelZone(p, collider)
			if known >= stays {
				m.zones[stays], m.zones[known] = m.zones[known], m.zones[stays]
				stays++
			}
		}
	}
	for _, left := range m.zones[stays:] {
		m.reportZone(s, sim.Exited, left)
	}
	clear(m.zones[stays:])
	m.zones = m.zones[:stays]
}

// footOnLadder reports whether it would still be in a ladder if its lower end were flat.
func (m *Mover) footOnLadder(p *geom.Piece) bool {
	gap, _ := m.Actor.Volume.Gap(p, m.Actor.Center.Step(m.Up, -m.Actor.Volume.Radius))
	top := p.Reach(m.Up)
	return gap < -geom.Graze && top-m.figure.Place.Dot(m.Up) > geom.Graze && top < m.Actor.Center.Dot(m.Up)
}

// sweptThrough reports whether the last move went through a piece. As seen from a zone that turns it is an arc, taken in chords.
func (m *Mover) sweptThrough(p *geom.Piece, zone *sim.Collider, move geom.Vec) bool {
	const chord, most = 0.1, 256 // rad: a chord is within 0.13% of the radius from its arc
	volume, end := m.Actor.Volume, m.Actor.Center
	b := zone.Body
	if b == nil {
		return passesThrough(volume, p, end, move)
	}
	chords := int(min(b.Spin.Len()*m.Rules.Dt/chord, most)) + 1
	for i := range chords {
		back := float64(i+1) / float64(chords) // the share of the tick, from its end
		then := geom.Pose{Pos: b.Pose.Pos.Lerp(b.Previous.Pos, back), Rot: geom.Turn(b.Spin.Scale(-back * m.Rules.Dt)).Mul(b.Pose.Rot)}
		start := b.Pose.Apply(then.Local(m.Actor.Center.Step(move, -back)))
		if gap, _ := volume.Gap(p, end); i > 0 && gap < -geom.Graze || passesThrough(volume, p, end, end.Sub(start)) {
			return true
		}
		end = start
	}
	return false
}

// passesThrough reports whether a volume that has just made a move went into a piece and out again.
func passesThrough(volume geom.Volume, p *geom.Piece, end, move geom.Vec) bool {
	enter, _, in := volume.Sweep(p, end.Sub(move), move, 1)
	if !in {
		return false
	}
	leave, _, out := volume.Sweep(p, end, move.Neg(), 1)
	gap, _ := volume.Gap(p, end.Step(move, (enter-1-leave)/2))
	return out && gap < -geom.Graze
}

func (m *Mover) feelZone(p *geom.Piece, collider *sim.Collider) {
	depth := p.Reach(m.Up) - m.figure.Place.Dot(m.Up)
	switch collider.ZoneAt(p.Cell) {
	case sim.Ladder:
		m.Ladder = max(m.Ladder, depth, geom.Graze)
	case sim.Water:
		m.Submerged = max(m.Submerged, min(depth/m.Height, 1))
	default:
		return
	}
	m.Flow = collider.VelocityAt(m.figure.Place, m.Rules.Dt).Add(collider.MaterialAt(p.Cell).Belt)
}

func (m *Mover) reportZone(s *sim.Scratch, kind sim.EventType, z zone) {
	s.Report(sim.Event{Type: kind, Cell: z.cell, Actor: &m.Actor, Other: z.collider, Point: m.figure.Place})
}
