package controllers

import (
	"math"
	"slices"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// commit makes a stride real, and returns what its walls and ground leave of the move, for the next.
func (m *mover) commit(s *sim.Scratch, st *stride, move geom.Vec) geom.Vec {
	from, rise := m.feet, move.Dot(m.up)
	m.feet = st.feet
	if !m.feet.Within(2 * geom.MaxCoordinate) {
		m.feet, m.velocity = from, geom.Vec{}
	}
	if st.wallCount > 0 {
		move = m.stopAtWalls(s, st.walls[:st.wallCount], move, from.Add(move).Sub(m.feet))
	}
	if lifted := st.feet.Sub(from).Dot(m.up) - rise; math.Abs(lifted) > 1e-6 {
		m.noteLift(st, lifted, move)
	}
	if st.ground == Grounded && st.support.Actor != nil {
		m.fallWith(st, st.support.Actor.Mover.(*mover))
	}
	if !m.follow && m.mode == Walking && math.Abs(rise) < 1e-12 && m.velocity.Sub(m.carrier).Dot(m.up) > 0.1 {
		st.ground = Airborne // what is on its head has stopped this move, but rises with it
	}
	switch {
	case st.ground != Grounded:
		if m.ground == Grounded {
			m.airTime = -m.rules.dt
		}
		if m.follow, m.ground, m.footing = false, st.ground, st.footing; st.ground == Airborne {
			m.footing = footing{clearing: st.clearing}
		}
	case m.follow:
		m.footing = st.footing
	default:
		m.land(s, st.footing)
		move = move.Without(m.up)
	}
	return move
}

// stopAtWalls takes from the velocity and the move what the walls do. lost is what the stride fell short by.
func (m *mover) stopAtWalls(s *sim.Scratch, walls []wall, move, lost geom.Vec) geom.Vec {
	for i := range walls {
		w := &walls[i]
		if m.pushed && w.piece >= s.Scenery { // the other may have met it first, and knocked it already
			knocked := w.normal.Scale(m.impulse.Dot(w.normal))
			m.velocity, m.impulse = m.velocity.Step(knocked, m.rules.perMass), m.impulse.Sub(knocked)
			m.given = geom.From32(m.given).Step(knocked, m.rules.perMass).Narrow()
		}
		speed, least := m.velocity.Dot(w.normal), 0.0
		if w.piece >= 0 {
			least = m.leastSpeedFrom(s.OwnerOf(w.piece), w.normal, lost)
			if !w.slope {
				m.touch(s, w.piece, w.feet, w.normal)
			}
		} else if m.follow {
			least = m.carrier.Sub(m.belt).Dot(w.normal)
		}
		m.velocity, move = m.velocity.Step(w.normal, max(least-speed, 0)), move.Clip(w.normal)
		// Sliding along this wall into an earlier one is a corner: only the line where they meet is left.
		for _, earlier := range walls[:i] {
			if crease := earlier.normal.Cross(w.normal); !w.slope && m.cornered(earlier.normal, w.normal, move) {
				crease = crease.Unit()
				own := m.velocity.Sub(m.carrier)
				m.velocity, move = m.carrier.Step(crease, crease.Dot(own)), crease.Scale(crease.Dot(move))
			}
		}
	}
	return move
}

// leastSpeedFrom returns the speed along normal that meeting a collider leaves the character at least.
func (m *mover) leastSpeedFrom(other *sim.Collider, normal, lost geom.Vec) float64 {
	speed, least := m.velocity.Dot(normal), other.VelocityAt(m.actor.Center, m.rules.dt).Dot(normal)
	switch {
	case other.Actor != nil:
		ahead := other.Actor.Mover.(*mover)
		if (ahead.touching[0] == 0 || ahead.input.move.IsZero()) && !other.Actor.Asleep { // it is getting out of the way, not just trying to
			least = min(least, ahead.velocity.Dot(normal))
		}
		return min(least, m.knock(ahead, normal))
	case !other.Dynamic():
		return least
	case m.actor.Slot >= 0 && lost.Dot(normal) > -feel:
		return speed // it has only just arrived: the solver shares out its momentum in the next tick
	}
	return min(least, max(speed, m.carrier.Dot(normal)))
}

// noteLift deals with height that a step or a slope gave or took, in metres.
func (m *mover) noteLift(st *stride, lifted float64, move geom.Vec) {
	if !m.follow {
		if lifted < 0 {
			return
		}
		if rise := m.velocity.Dot(m.up); rise > 0 && m.mode == Walking { // the jump is that much nearer to its top
			m.velocity = m.velocity.Step(m.up, math.Sqrt(max(rise*rise-2*m.gravity*lifted, 0))-rise)
		}
	}
	if flattest := min(m.normal.Dot(m.up), st.normal.Dot(m.up)); flattest < 1-1e-6 {
		slope := move.Len() * m.rules.climb // a slope needs no smoothing
		lifted -= min(max(lifted, -slope), slope)
	}
	if st.ground == Grounded && !st.support.Dynamic() || math.Abs(lifted) > 0.05 {
		m.lag = min(max(m.lag+lifted, -m.height/2), m.height/2)
	}
}

// land puts the character on the ground with the level velocity that it has.
func (m *mover) land(s *sim.Scratch, on footing) {
	was := m.ground
	m.ground, m.footing, m.follow = Grounded, on, m.mode == Walking
	m.jumpsUsed, m.airTime, m.rising, m.leaping, m.legImpulse = 0, 0, false, false, 0
	m.carrier = m.groundVelocity(geom.Vec{})
	rise := m.carrier.Dot(m.up)
	speed := max(rise-m.intent.Dot(m.up), 0)
	if m.onHeavyBody() { // the next tick hands it the blow, softened for a body that could not take it
		rise -= speed * min(on.support.Body.Mass*m.rules.perMass, 1)
	}
	m.velocity = m.velocity.Without(m.up).Step(m.up, rise)
	if was != Grounded {
		s.Report(sim.Event{Type: sim.Landed, Cell: on.cell, Actor: &m.actor, Other: on.support, Point: m.feet, Normal: on.normal, Speed: speed})
	}
}

// touch notes a wall, and reports it if it was not touched in the last tick.
func (m *mover) touch(s *sim.Scratch, piece int, feet, normal geom.Vec) {
	other, p := s.OwnerOf(piece), &s.Pieces[piece]
	if m.wall == (math32.Vector3{}) && math.Abs(normal.Dot(m.up)) < 0.5 {
		m.wall = normal.Narrow()
	}
	free := slices.Index(m.touched[:], 0)
	if free < 0 || slices.Contains(m.touched[:], other.ID) {
		return
	}
	known := slices.Contains(m.touching[:], other.ID)
	if m.touched[free] = other.ID; known && m.actor.Probes == nil {
		return
	}
	point := m.body.Touch(p, feet.Step(m.up, m.bodyRise), normal)
	m.probe(sim.Probe{Kind: sim.ProbeContact, From: point, To: point.Add(normal), Hit: true})
	speed := other.VelocityAt(point, m.rules.dt).Sub(m.intent).Dot(normal)
	if !known && (math.Abs(speed) > 1e-9 || other.Body == nil) { // beside a wall that keeps its pace, rounding makes touches
		s.Report(sim.Event{Type: sim.Bumped, Cell: p.Cell, Actor: &m.actor, Other: other, Point: point, Normal: normal, Speed: max(speed, 0)})
	}
}
