package controllers

import (
	"slices"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// crossZones sweeps the whole character along its last move, reports the zones
// that it entered and left, and notes the ladder and the water that it is in.
func (m *mover) crossZones(s *sim.Scratch) {
	volume, center, move := m.actor.Volume, m.actor.Center, m.feet.Sub(m.previous)
	region := geom.Around(center, volume.Extent()).Swept(move.Neg())
	s.GatherZones(&m.actor, &region)
	m.ladderLeft, m.submerged, m.flow = 0, 0, math32.Vector3{}
	// The zones that it is still in move to the front of the list.
	stays := 0
	for i := range s.Pieces {
		p, collider := &s.Pieces[i], s.OwnerOf(i)
		gap, _ := volume.Gap(p, center)
		within := gap < -geom.Graze || m.capsule != nil && collider.ZoneAt(p.Cell) == sim.Ladder && m.footOnLadder(p)
		here := zone{collider, p.Cell >> blocks.FacingBits << blocks.FacingBits}
		known := slices.Index(m.zones, here)
		if known < 0 {
			relative := move.Step(collider.VelocityAt(center, m.rules.dt), -m.rules.dt)
			if !within && !passesThrough(volume, p, center, relative) {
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

// footOnLadder reports whether a capsule would still be in a ladder if its lower end were flat, as a box's is.
func (m *mover) footOnLadder(p *geom.Piece) bool {
	gap, _ := m.actor.Volume.Gap(p, m.actor.Center.Step(m.up, -m.actor.Volume.Radius))
	return gap < -geom.Graze && p.Reach(m.up)-m.feet.Dot(m.up) > geom.Graze && p.Reach(m.up) < m.actor.Center.Dot(m.up)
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

func (m *mover) feelZone(p *geom.Piece, collider *sim.Collider) {
	switch collider.ZoneAt(p.Cell) {
	case sim.Ladder:
		m.ladderLeft = max(m.ladderLeft, p.Reach(m.up)-m.feet.Dot(m.up), geom.Graze)
	case sim.Water:
		m.submerged = max(m.submerged, min((p.Reach(m.up)-m.feet.Dot(m.up))/m.height, 1))
	default:
		return
	}
	_, current := collider.Surface(p.Cell)
	m.flow = collider.VelocityAt(m.feet, m.rules.dt).Add(current).Narrow()
}

func (m *mover) reportZone(s *sim.Scratch, kind sim.EventType, z zone) {
	s.Report(sim.Event{Type: kind, Cell: z.cell, Actor: &m.actor, Other: z.collider, Point: m.feet})
}
