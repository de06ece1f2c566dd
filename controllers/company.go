package controllers

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// What characters do to each other, beyond blocking.

// knock hands on speed that is not the character's own, from a blast, a push or
// a moving wall, to one in its way, and any rise to one on its head. Walking only blocks,
// or a crowd would crush its front. It returns the speed along normal that the character keeps.
func (m *mover) knock(other *mover, normal geom.Vec) float64 {
	r := m.rules
	speed, theirs := m.velocity.Dot(normal), other.pushedVelocity().Dot(normal)
	driven, upward := m.solver.pushers[0] != nil, normal.Dot(m.up)
	foreign := -geom.From32(m.given).Dot(normal)
	if driven || upward < -0.5 || foreign > 0 && m.input.move.Dot(normal) >= 0 || m.carrier.Dot(normal)-speed > 1.01*r.MaxSpeed*max(r.SprintFactor, 1) {
		foreign = math.Inf(1)
	}
	if upward > 0.5 || foreign <= 0 {
		return math.Inf(1)
	}
	share := r.Mass / (r.Mass + other.rules.Mass)
	if driven {
		share = 1
	}
	if handed := min(theirs-speed, foreign) * share; handed > 0 {
		other.addImpulse(normal.Scale(-handed * other.rules.Mass))
		other.actor.Asleep = false
		other.publish()
		return theirs - handed
	}
	return speed
}

// fallWith keeps a character from standing on one that is in free flight. It only falls no faster.
func (m *mover) fallWith(st *stride, below *mover) {
	// Two that are wedged side by side must not each wait for the other to land.
	if below.ground != Grounded && below.mode == Walking && m.feet.Sub(below.feet).Dot(m.up) > below.height/2 {
		st.ground, st.clearing = Airborne, clearing{}
		m.velocity = m.velocity.Step(m.up, max(min(below.velocity.Dot(m.up), 0)-m.pushedVelocity().Dot(m.up), 0))
	}
}

// deepestCompany is deepest for the other characters of the last gather.
func (m *mover) deepestCompany(s *sim.Scratch, feet geom.Vec) (piece int, depth float64, normal geom.Vec) {
	piece, depth, normal = s.Pieces[s.Scenery:].Deepest(m.actor.Volume, feet.Step(m.up, m.height/2), 2*geom.Graze)
	if piece >= 0 {
		piece += s.Scenery
	}
	return piece, depth, normal
}

func (m *mover) overlapsCompany(s *sim.Scratch, feet geom.Vec) bool {
	piece, _, _ := m.deepestCompany(s, feet)
	return piece >= 0
}

// leaveCompany moves sideways out of other characters, as far as the scenery allows.
func (m *mover) leaveCompany(s *sim.Scratch) {
	for range 3 {
		piece, depth, normal := m.deepestCompany(s, m.feet)
		if piece < 0 {
			return
		}
		push := normal.Scale(depth)
		if m.ground == Grounded && normal.Dot(m.up) < 0 {
			push = push.Without(m.up)
		}
		m.gatherAround(s, 2*depth+feel)
		below, _, _ := m.deepestCompany(s, m.feet) // its index in this gather
		m.feet = m.shove(s, m.feet, push, 2*depth)
		if below >= 0 && normal.Dot(m.up) >= m.rules.walkable && s.OwnerOf(below).Actor.Mover.(*mover).ground == Grounded {
			m.liftedBy(s, below, normal)
		}
	}
	if piece, depth, normal := m.deepestCompany(s, m.feet); piece >= 0 && depth > m.rules.Width/4 {
		m.leaveQueue(s, m.up.Cross(normal).Unit())
	}
}

// leaveQueue steps to either side, if there is room, from between others. It would bounce to and fro between them.
func (m *mover) leaveQueue(s *sim.Scratch, side geom.Vec) {
	const tries = 6
	furthest := 1.5 * m.rules.Width
	m.gatherAround(s, furthest+feel)
	for i := range 2 * tries {
		side = side.Neg()
		if feet := m.shove(s, m.feet, side.Scale(furthest*float64(i/2+1)/tries), furthest); !m.overlapsCompany(s, feet) {
			m.feet = feet
			return
		}
	}
}
