package controllers

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Being carried by the ground.
//
// A character takes on its ground's level velocity without pushing back on it.
// If its own weight caused that velocity, the two would speed each other up
// without end. So a body that can roll or tumble away takes the weight at its
// centre, or stops carrying.

// hardestTug, in m/s², bounds how a loose body that is lighter than its rider can drag it along.
const hardestTug = 60

// ride takes on every change in the ground's velocity, and turns with it.
func (m *mover) ride() {
	if !m.support.Present {
		m.ground, m.footing = Airborne, footing{}
		return
	}
	carrier := m.groundVelocity(m.carrier)
	if body := m.support.Body; body != nil && !body.Spin.IsZero() && (body.Kinematic || m.onHeavyBody() && !m.unsteady()) {
		m.turn(geom.Turn(m.up.Scale(body.Spin.Dot(m.up) * m.rules.dt)))
	}
	change := carrier.Sub(m.carrier)
	if m.onHeavyBody() {
		change = change.Without(m.up) // the solver has already given it that body's rise or fall
		if body := m.support.Body; body.Mass < m.rules.Mass && !body.Jointed() {
			tug := change.Capped(hardestTug * m.rules.dt)
			carrier, change = carrier.Sub(change).Add(tug), tug
		}
	}
	m.velocity, m.carrier = m.velocity.Add(change), carrier
}

// groundVelocity returns that of the support under the feet. Where that cannot carry, it is otherwise.
func (m *mover) groundVelocity(otherwise geom.Vec) geom.Vec {
	const tumbling = 1 // rad/s
	velocity := m.support.VelocityAt(m.feet, m.rules.dt)
	if !m.support.Dynamic() {
		return velocity.Add(m.belt)
	}
	switch body := m.support.Body; {
	case !m.onHeavyBody():
		return otherwise
	case m.small():
		return otherwise.Without(m.up).Step(m.up, body.Velocity.Dot(m.up))
	case m.unsteady():
		return body.Velocity
	case body.Spin.Without(m.up).Len2() > tumbling*tumbling:
		if body.Jointed() {
			otherwise = velocity
		}
		return otherwise.Without(m.up).Step(m.up, max(velocity.Dot(m.up), m.velocity.Dot(m.up))) // it does not drag down
	}
	return velocity.Add(m.belt)
}

// small reports whether the dynamic support is loose, and too little to stand on with both feet.
func (m *mover) small() bool {
	return !m.support.Body.Jointed() && m.support.Shape.Breadth() < 0.75*m.rules.Width
}

// unsteady reports whether the dynamic support would roll or flip under a foot.
func (m *mover) unsteady() bool {
	if m.support.Body.Jointed() {
		return false
	}
	switch shape := m.support.Shape; {
	case m.small(), shape.Type == bindings.Sphere, shape.Type == bindings.Capsule:
		return true
	case shape.Type == bindings.Cylinder:
		return math.Abs(m.support.Pose().Rot.Rotate(geom.UnitY()).Dot(m.up)) < 0.9
	}
	return false
}

// bearingPoint returns where the character's weight bears on its support.
func (m *mover) bearingPoint() geom.Vec {
	if m.support.Dynamic() && m.unsteady() {
		return m.support.Body.CenterOfMass()
	}
	return m.feet.Add(geom.From32(m.foothold))
}

// findEscort looks among the gathered bodies for a fast one that a character in the air keeps pace with, as in a train.
// Bodies move first, so one of its walls could pass the character and then stand in its way.
func (m *mover) findEscort(s *sim.Scratch) {
	nearest := m.velocity.Len2()
	for i := range s.Scenery {
		if body := s.OwnerOf(i).Body; body != nil && !m.follow {
			theirs := body.VelocityAt(m.actor.Center, m.rules.dt)
			if apart := theirs.Sub(m.velocity).Len2(); theirs.Len()*m.rules.dt > m.rules.Width/4 && apart < nearest/4 {
				m.solver.escort, nearest = body, 4*apart
			}
		}
	}
}

// gatherPassing gathers for a move made together with a body, which is no obstacle then. Nor are other riders, or bodies that keep its pace.
func (m *mover) gatherPassing(s *sim.Scratch, move geom.Vec, with *sim.Body) {
	m.gatherFor(s, move)
	for i := range s.Pieces {
		other := s.OwnerOf(i)
		s.Pieces[i].Skip = other.Actor != nil || other.Body != nil && (other.Body == with ||
			other.VelocityAt(m.actor.Center, m.rules.dt).Scale(m.rules.dt).Sub(move).Len2() < move.Len2()/100)
	}
}

// Carry moves the character with its ground, or with its escort.
func (m *mover) Carry(s *sim.Scratch) {
	if escort := m.solver.escort; escort != nil {
		move := escort.VelocityAt(m.actor.Center, m.rules.dt).Scale(m.rules.dt)
		m.gatherPassing(s, move, escort)
		m.feet = m.feet.Step(move, m.sweep(s, m.feet, move).T)
		m.publish()
	}
	if !m.follow || m.support.Fixed() {
		return
	}
	move := m.carrier.Sub(m.belt).Scale(m.rules.dt)
	rise, level := move.Dot(m.up), move.Without(m.up)
	if m.support.Dynamic() {
		rise = 0 // its step will find where that went
	}
	m.gatherPassing(s, move, m.support.Body)
	if rise < 0 {
		lowered := stride{feet: m.feet}
		m.passAlong(s, &lowered, m.sweep(s, m.feet, m.up.Scale(rise)), rise)
		m.feet = lowered.feet
	} else { // nothing stops a rise: a ceiling must crush the head, not push the feet through the lift
		m.feet = m.feet.Step(m.up, rise)
	}
	m.feet = m.feet.Step(level, m.sweep(s, m.feet, level).T)
	m.publish()
}
