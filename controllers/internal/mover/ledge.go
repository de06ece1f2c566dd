package mover

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// toward is the cosine within which a move goes at a ledge, or away from it.
const toward = 0.5

// reachForLedge takes hold of a ledge that a character in the air presses toward.
func (m *Mover) reachForLedge(s *sim.Scratch) {
	r, wall := m.Rules, m.WallNormal().Without(m.Up).Unit()
	if direction, _ := m.Wish(); direction.Dot(wall) > -toward || m.Input.Crouch && r.Hang {
		return
	}
	l := m.walker(s).Ledge(wall, r.MantleHeight)
	if l.Collider == nil {
		return
	}
	height, rise := l.Way.Dot(m.Up), m.Next().Sub(l.Collider.VelocityAt(m.figure.Place, r.Dt)).Dot(m.Up)
	switch {
	case rise > 0 && rise*rise > 2*m.Gravity*height: // the jump gets there by itself
	case !r.Hang || height < m.Height/2 || l.Collider.Dynamic() || !m.walker(s).Dangles(r.MantleHeight-height):
		m.mantle(s, l)
	case rise <= 0:
		m.grasp(motor.Hanging, l.Way, l.Collider)
	}
}

// mantle starts to climb onto a ledge: well in from its edge if the character fits there, or else just past it.
func (m *Mover) mantle(s *sim.Scratch, l walk.Ledge) {
	for _, way := range [...]geom.Vec{l.Way.Step(l.Wall, -m.Rules.Width/4), l.Way} {
		if m.walker(s).Mantles(way) {
			m.grasp(motor.Mantling, way, l.Collider)
			s.Report(sim.Event{Type: sim.Mantled, Cell: l.Cell, Actor: &m.Actor, Other: l.Collider, Point: m.figure.Place.Add(way), Normal: m.Up})
			return
		}
	}
}

func (m *Mover) grasp(mode motor.Mode, way geom.Vec, ledge *sim.Collider) {
	m.Mode, m.Ledge, m.ledge = mode, way, ledge.ID
	m.Land()
}

// keepToLedge moves it with the ledge that it holds, and along that or onto it, unless it lets go.
func (m *Mover) keepToLedge(s *sim.Scratch) {
	r, ledge := &m.Rules.Rules, m.World.Collider(m.ledge)
	var velocity geom.Vec // over the ledge
	if m.plan.Follow = false; m.LosesHold(r) {
		ledge = nil
	} else if ledge != nil && m.Mode == motor.Hanging {
		ledge, velocity = m.hang(s)
	}
	if ledge == nil {
		m.ledge = 0
		m.LetGo(r)
		return
	}
	if b := ledge.Body; b != nil && !b.Spin.IsZero() {
		turn := geom.Turn(m.Up.Scale(b.Spin.Dot(m.Up) * r.Dt))
		m.Turn(turn)
		m.Ledge = turn.Rotate(m.Ledge)
	}
	m.ledge = ledge.ID
	m.takeOn(ledge.VelocityAt(m.figure.Place, r.Dt))
	m.Hold(r, velocity)
}

// hang finds its ledge anew, and does as the input asks. It returns nil to let go, or else the velocity over the ledge.
func (m *Mover) hang(s *sim.Scratch) (ledge *sim.Collider, velocity geom.Vec) {
	r := m.Rules
	direction, share := m.Wish()
	l := m.walker(s).Ledge(m.Ledge.Without(m.Up).Neg().Unit(), r.MantleHeight+r.StepHeight)
	if l.Collider == nil || m.Input.Crouch || direction.Dot(l.Wall) > toward || m.Ground == motor.Grounded {
		return nil, geom.Vec{}
	}
	if m.Ledge = l.Way; m.JumpWanted > 0 {
		m.JumpWanted = 0
		m.mantle(s, l)
	}
	// It settles at arm's length under the ledge, and just clear of the wall.
	speed := r.ClimbSpeed / 2
	off := m.Up.Scale(l.Way.Dot(m.Up)-motor.Clearance-r.MantleHeight).Step(l.Wall, tolerance.Feel-l.Gap)
	velocity = off.Scale(1 / r.Dt).Capped(speed)
	if shimmy := direction.Without(l.Wall).Scale(share * speed); shimmy.Len() > tolerance.Stopped {
		w := m.walker(s)
		w.Feet = w.Feet.Step(shimmy.Unit(), r.Width/4+speed*r.Dt) // where the leading hand goes
		if next := w.Ledge(l.Wall, r.MantleHeight+r.StepHeight); next.Collider != nil && math.Abs(next.Way.Sub(l.Way).Dot(m.Up)) <= max(r.StepHeight, tolerance.Dip) {
			velocity = velocity.Add(shimmy)
		}
	}
	return l.Collider, velocity
}
