package mover

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// A cruise is a tick in which a character only strolls, with nothing near but fixed ground. Most ticks of a crowd are.
// It gives the very bits of a whole tick, and leaves out the steps that would change nothing.

// settled reports whether prepare has nothing to do, and nothing but its own walk can move it.
func (m *Mover) settled() bool {
	a := &m.Actor
	return !(a.NearBodies || a.InCompany || a.Disturbed || m.planet || m.crowded || m.Crouching || m.Input.Crouch) && m.placed &&
		m.crusher == 0 && a.Probes == nil && m.Height >= m.Rules.Height && m.Carrier.Len2()+m.belt.Len2() <= 0
}

// cruise is the rest of Plan, after a stroll.
func (m *Mover) cruise(s *sim.Scratch, impulse geom.Vec) (done bool) {
	f, pending := &m.figure, m.Pending.Add(impulse)
	velocity := m.Velocity.Add(pending)
	m.plan, f.Intent, m.Actor.Pushes = m.StrollPlan(&m.Rules.Rules), velocity, m.Ground == motor.Airborne
	if m.solved {
		m.Pending = pending
		return false
	}
	move := velocity.Scale(m.Rules.Dt)
	if m.plan.Follow {
		move.Y = 0
	}
	m.Velocity, m.Pending, m.move, m.buried, m.jammed = velocity, geom.Vec{}, move, false, false
	end := f.Place.Add(move)
	if !m.plan.Follow || !m.footing.Clearing.Covers(end) || !f.InOneStride(move) || len(m.touches)+len(m.zones) > 0 || s.World.HasZones() {
		m.advance(s)
		return true
	}
	f.Place, m.Actor.WillGather = end, !m.footing.Clearing.Covers(end.Add(move))
	m.publish()
	m.catchUp()
	return true
}
