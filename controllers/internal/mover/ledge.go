package mover

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// toward is the cosine within which a move goes at a ledge, or away from it.
const toward = 0.5

// reachForLedge takes hold of a ledge that a character in the air presses toward.
func (m *Mover) reachForLedge(s *sim.Scratch) {
	wall := m.WallNormal().Without(m.Up).Unit()
	if direction, _ := m.Wish(); direction.Dot(wall) > -toward || m.Input.Crouch && m.Rules.Hang {
		return
	}
	way, ledge := m.walker(s).Ledge(wall, m.Rules.MantleHeight)
	switch {
	case ledge == nil:
	case !m.Rules.Hang || way.Dot(m.Up) < m.Height/2: // a lower one is no place to hang from
		m.mantle(s, way, ledge)
	case m.Own().Dot(m.Up) <= 0:
		m.grasp(motor.Hanging, way, ledge)
	}
}

// mantle starts to climb onto a ledge, if the character fits there.
func (m *Mover) mantle(s *sim.Scratch, way geom.Vec, ledge *sim.Collider) {
	if m.walker(s).Mantles(way) {
		m.grasp(motor.Mantling, way, ledge)
		s.Report(sim.Event{Type: sim.Mantled, Actor: &m.Actor, Other: ledge, Point: m.figure.Place.Add(way), Normal: m.Up})
	}
}

func (m *Mover) grasp(mode motor.Mode, way geom.Vec, ledge *sim.Collider) {
	m.Mode, m.Ledge, m.ledge = mode, way, ledge.ID
	m.Land()
}

// keepToLedge moves with the ledge that it holds, and lets go or climbs as the input asks.
func (m *Mover) keepToLedge(s *sim.Scratch) {
	ledge := m.World.Collider(m.ledge)
	if ledge != nil && m.Mode == motor.Hanging {
		direction, _ := m.Wish()
		wall := m.Ledge.Without(m.Up).Neg().Unit()
		m.plan.Follow = false
		if m.Ledge, ledge = m.walker(s).Ledge(wall, m.Rules.MantleHeight+m.Rules.StepHeight); m.Input.Crouch || direction.Dot(wall) > toward || m.Ground == motor.Grounded {
			ledge = nil
		} else if ledge != nil && m.JumpWanted > 0 {
			m.JumpWanted = 0
			m.mantle(s, m.Ledge, ledge)
		}
	}
	if ledge == nil || m.Ledge.Len() < tolerance.Rounding || m.Input.Fly || m.Drive.Left > 0 {
		m.Mode, m.Ledge, m.ledge, m.AirTime = motor.Walking, geom.Vec{}, 0, m.Rules.CoyoteTime
		return
	}
	if b := ledge.Body; b != nil {
		m.Ledge = geom.Turn(m.Up.Scale(b.Spin.Dot(m.Up) * m.Rules.Dt)).Rotate(m.Ledge)
	}
	m.ledge = ledge.ID
	m.takeOn(ledge.VelocityAt(m.figure.Place, m.Rules.Dt))
}
