package mover

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Carry implements sim.Mover.
func (m *Mover) Carry(s *sim.Scratch) {
	a := &m.Actor
	if m.Mode == motor.Waiting {
		return
	}
	if a.Joined() {
		m.takeSolved(s.World)
	} else {
		m.Velocity, m.Pending = m.Next(), geom.Vec{}
	}
	if m.move = m.Next().Scale(m.Rules.Dt); m.plan.Follow {
		m.move = m.move.Without(m.Up)
	}
	var apart geom.Vec
	if a.InCompany {
		apart = m.walker(s).Separation()
	}
	if m.buried, m.jammed, m.crowded = false, false, !apart.IsZero(); a.NearBodies || a.Disturbed || m.crowded || m.crusher != 0 {
		m.giveWay(s, apart)
	}
	if a.InCompany && a.Coupled {
		m.figure.Ahead = m.move // the solver has kept that clear of the others' moves
	}
}

// takeSolved reads the solver's result.
func (m *Mover) takeSolved(w *sim.World) {
	velocity, rows := w.Solved(&m.Actor)
	before := m.Own()
	m.Velocity, m.Pending = velocity, geom.Vec{}
	m.takeImpulses(rows)
	if !m.Actor.Coupled || m.Actor.Alone() {
		return
	}
	if m.feetRow >= 0 {
		m.holdOn(rows[m.feetRow : m.feetRow+3])
	}
	own := m.Own()
	if m.plan.Follow {
		if m.plan.Follow = own.Dot(m.Up) < tolerance.Parting; m.plan.Follow {
			own, before = own.Without(m.Up), before.Without(m.Up)
		}
	}
	// Between two faces that close at an angle the solver finds any speed, as for a pip between fingers.
	allowed := own.Capped(m.fastest)
	m.Apply(allowed.Sub(own))
	if knock := allowed.Sub(before); knock.Dot(allowed) > tolerance.Still {
		m.Knock, m.Pushed = m.Knock.Add(knock), true
	}
}

// holdOn takes on as much of a dynamic body's velocity as the rows of the feet could give it.
func (m *Mover) holdOn(rows []sim.Row) {
	m.bearing = geom.Vec{}
	body := m.footing.Support.Body
	slip := body.Velocity.Add(body.Spin.Cross(rows[0].Point.Sub(body.CenterOfMass()).Add(walk.Displacement(m.footing.Support, rows[0].Point)))).Add(m.belt).Sub(m.Carrier)
	for _, row := range rows {
		most := row.High * m.Rules.PerMass
		m.bearing = m.bearing.Step(row.Normal, row.Impulse)
		m.Carrier = m.Carrier.Step(row.Normal, min(max(slip.Dot(row.Normal), -most), most))
	}
}

// giveWay moves it with its ground, ahead of the bodies that have moved, and out of what it is inside.
func (m *Mover) giveWay(s *sim.Scratch, apart geom.Vec) {
	w, ground := m.walker(s), geom.Vec{}
	if m.plan.Follow {
		ground = walk.Displacement(m.footing.Support, w.Feet.Add(m.footing.Foothold))
	} else if m.OnLedge() {
		ground = m.Carrier.Scale(m.Rules.Dt)
	} else if m.Actor.NearBodies {
		ground = m.Carrier.Without(m.Up).Scale(m.Rules.Dt)
	}
	var pushed walk.Pushed
	m.move, pushed = w.Push(ground, apart, m.move)
	if m.buried, m.Actor.Disturbed = pushed.Buried, pushed.Overlaps; pushed.Jam != nil {
		m.crusher, m.side = pushed.Jam.ID, pushed.Side
	} else if !pushed.Overlaps {
		m.crusher, m.side, m.Crushed = 0, geom.Vec{}, false
	}
	m.jammed = pushed.Jam != nil
	if above := w.Feet.Sub(m.figure.Place).Sub(ground).Dot(m.Up); m.plan.Follow && !m.buried && above > 0 && ground.Dot(m.Up) < 0 {
		w.Sink(above)
		m.plan.Follow = w.Follow
		m.stand(&w.Footing)
	}
	m.figure.Place = w.Feet
}
