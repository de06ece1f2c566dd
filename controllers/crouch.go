package controllers

import (
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// crouch lowers the head at once, and raises it where there is room.
func (m *mover) crouch(s *sim.Scratch) {
	wanted := m.rules.Height
	if m.input.crouch {
		wanted = min(wanted, m.rules.CrouchHeight)
	}
	if wanted > m.height && (m.crushed || !m.makeHeadroom(s, wanted-m.height)) {
		return
	}
	if m.crouching = m.input.crouch; wanted != m.height {
		m.height, m.actor.Disturbed = wanted, true
		m.fit()
	}
}

// makeHeadroom reports whether the head can rise by growth metres, and steps out from under a wall that leans over it.
func (m *mover) makeHeadroom(s *sim.Scratch, growth float64) bool {
	room, rise := m.rules.Width/4, m.up.Scale(growth)
	region := geom.Around(m.actor.Center, m.actor.Volume.Extent()).Swept(rise).Grown(room)
	s.Gather(&m.actor, &region)
	var aside geom.Vec
	hit := m.sweep(s, m.feet, rise)
	if m.isSheer(s, hit) {
		raised := stride{feet: m.feet.Step(rise, hit.T)}
		m.sidle(s, &raised, hit, growth*(1-hit.T), room)
		aside = raised.feet.Sub(m.feet).Without(m.up)
		aside = aside.Scale(m.sweep(s, m.feet, aside).T)
		hit = m.sweep(s, m.feet.Add(aside), rise)
	}
	// A load that already presses in is not hit.
	if _, depth, _ := m.deepest(s, m.feet.Add(aside).Add(rise)); growth*(1-hit.T) > geom.Graze || depth > feel {
		return false
	}
	step := aside.Capped(0.75 * m.rules.MaxSpeed * m.rules.dt) // faster than it can crouch back in
	m.feet, m.previous = m.feet.Add(step), m.previous.Add(step)
	return step == aside
}
