package mover

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Plan implements sim.Mover.
func (m *Mover) Plan(s *sim.Scratch) (done bool) {
	a := &m.Actor
	m.figure.Previous, m.previousLag, m.previousFacing = m.figure.Place, m.lag, m.Facing
	if m.settled() {
		if impulse, ok := m.Stroll(&m.Rules.Rules); ok {
			return m.cruise(s, impulse)
		}
	}
	if a.Probes != nil {
		*a.Probes = (*a.Probes)[:0]
	}
	if a.Disturbed {
		m.footing.Clearing = walk.Clearing{}
	}
	if (a.Disturbed || m.Mode == motor.Waiting) && m.waits(s) {
		return true
	}
	m.prepare(s)
	before := m.Pending
	if m.plan = m.Run(&m.Rules.Rules); m.Driven() {
		m.spareBodies(before)
	}
	m.figure.Intent = m.Next()
	if m.plan.Jumped {
		s.Report(sim.Event{Type: sim.Jumped, Actor: a, Point: m.figure.Place, Normal: m.Up, Speed: m.figure.Intent.Dot(m.Up) + m.plan.Fall})
	}
	a.Pushes = m.Pushed || m.crowded || !m.plan.Follow
	if !a.Alone() || m.solved {
		return false
	}
	m.Finish(s)
	return true
}

// waits holds the character, with its velocity, while it is in or on voxels that are not loaded.
func (m *Mover) waits(s *sim.Scratch) bool {
	const margin = 0.1 // of its width, so that touching them from outside does not count
	switch {
	case !m.Actor.Disturbed:
	case s.Unloaded(m.bounds().Grown(-margin * min(m.Rules.Width, m.Height))):
		m.Mode = motor.Waiting
	case m.Mode == motor.Waiting:
		m.Mode = motor.Walking
	}
	if m.Mode != motor.Waiting {
		return false
	}
	m.JumpWanted, m.figure.Intent, m.Actor.Pushes = 0, geom.Vec{}, false
	m.Actor.Asleep, m.Actor.Disturbed = true, false
	return true
}

// prepare settles what the motor needs to know: which way is up, the height, and the ground's velocity.
func (m *Mover) prepare(s *sim.Scratch) {
	if m.planet {
		m.standUp(m.figure.Place.Sub(m.center).Unit())
	}
	if m.Input.Crouch || m.Crouching || m.Height != m.Rules.Height {
		m.resize(s)
	}
	if !m.placed {
		m.place(s)
	}
	if m.OnLedge() {
		m.keepToLedge(s)
	}
	if m.Ground == motor.Grounded && !m.OnLedge() && (m.Actor.Disturbed || !m.Actor.Alone() || m.Carrier != m.belt) {
		m.ride()
	}
}

// resize lowers the head at once, and raises it where there is room.
func (m *Mover) resize(s *sim.Scratch) {
	wanted := m.Rules.Height
	if m.Input.Crouch {
		wanted = min(wanted, m.Rules.CrouchHeight)
	}
	if wanted > m.Height && (m.Crushed || !m.makeRoom(s, wanted)) {
		return
	}
	if m.Crouching = m.Input.Crouch; wanted != m.Height {
		s.Disturb(m.bounds())
		m.Height, m.Actor.Disturbed = wanted, true
		m.fit()
	}
}

// makeRoom reports whether it can grow to a height, and steps out from under a wall that leans over it.
func (m *Mover) makeRoom(s *sim.Scratch, height float64) bool {
	m.plan.Follow = m.Ground == motor.Grounded && m.Support() != nil
	w := m.walker(s)
	aside, ok := w.RoomFor(height)
	if !aside.IsZero() {
		w.Walk(aside.Capped((tolerance.PushOut + max(-m.Own().Dot(aside.Unit()), 0)) * m.Rules.Dt))
		m.figure.Place = w.Feet
		_, ok = w.RoomFor(height)
	}
	return ok
}

// place frees a character that was just put somewhere, and finds the ground under it. That is no landing.
func (m *Mover) place(s *sim.Scratch) {
	m.placed, m.plan = true, motor.Plan{}
	w := m.walker(s)
	if standing := m.Height; !w.Fits(w.Feet) {
		m.Height = min(standing, m.Rules.CrouchHeight)
		if m.fit(); w.Fits(w.Feet) && m.Height < standing {
			m.Crouching = true
		} else {
			m.Height = standing
			m.fit()
			w.Free()
		}
	}
	m.figure.Place = w.Feet
	if w.Walk(geom.Vec{}); m.bears(&w.Footing) {
		m.figure.Place = w.Feet
		m.stand(&w.Footing)
		m.Land()
		m.takeOn(m.groundVelocity())
	}
	m.figure.Previous = m.figure.Place
	m.publish()
	m.crossZones(s)
}

// ride takes on every change in the velocity of ground that does not give way, and turns with it.
func (m *Mover) ride() {
	support := m.Support()
	if support == nil || !m.bears(&m.footing) {
		m.stand(&walk.Footing{})
		return
	}
	if b := support.Body; b != nil && !b.Spin.IsZero() && (b.Kinematic || b.Mass >= m.Rules.Mass) {
		m.Turn(geom.Turn(m.Up.Scale(b.Spin.Dot(m.Up) * m.Rules.Dt)))
	}
	// A body that has gone to sleep under its weight is fixed ground, until the character stirs.
	if m.Loose = support.Dynamic() && !(support.Body.Asleep() && !m.bearing.IsZero() && m.atEase()); !m.Loose {
		m.takeOn(m.groundVelocity())
	}
}

// atEase reports whether the character does nothing that could wake a body.
func (m *Mover) atEase() bool {
	return m.Input.Move.IsZero() && !m.Pushed && m.Own().Len() < 10*tolerance.Stopped && m.Ground == motor.Grounded
}

func (m *Mover) groundVelocity() geom.Vec {
	return m.footing.Support.VelocityAt(m.figure.Place.Add(m.footing.Foothold), m.Rules.Dt).Add(m.belt)
}

// takeOn applies the change from the last velocity of its ground to a new one.
func (m *Mover) takeOn(carrier geom.Vec) {
	m.Apply(carrier.Sub(m.Carrier))
	m.Carrier = carrier
}
