package controllers

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// The contacts that a character gives the solver for moving bodies, and for the walls that they push it against.

// meetBodies adds the contacts with moving bodies, and the leg's if it stands on a dynamic one.
func (m *mover) meetBodies(s *sim.Scratch, move geom.Vec) {
	first := len(s.Contacts)
	m.findEscort(s)
	m.meetEach(s, geom.Vec{})
	if driven := m.drivenBy(s, s.Contacts[first:]); !driven.IsZero() { // it may be pushed into more
		s.Contacts, m.solver.pushers, m.solver.pushed = s.Contacts[:first], [2]*sim.Body{}, nil
		region := geom.Around(m.actor.Center, m.actor.Volume.Extent()).Swept(move).Swept(driven.Scale(m.rules.dt)).Grown(m.rules.StepHeight)
		m.gather(s, &region)
		m.meetEach(s, driven)
	}
	if m.solver.pushed != nil && m.solver.pushed == m.pushedBody {
		s.Contacts[m.solver.push].Impulse = min(float64(m.pushImpulse), m.rules.Mass*m.rules.Acceleration*m.rules.dt)
	}
	if !m.follow || len(s.Contacts) == first && !m.onHeavyBody() {
		return
	}
	ground := int32(-1)
	if body := m.support.Body; body != nil && (body.Kinematic || m.onHeavyBody()) {
		body.Wake()
		ground = s.World.Enlist(body)
	} else if m.carrier.Dot(m.up) != 0 {
		return
	}
	m.solver.leg = int32(len(s.Contacts))
	m.addContact(s, ground, m.bearingPoint(), m.up, 0)
	leg := &s.Contacts[m.solver.leg]
	leg.Impulse = float64(m.legImpulse)
	if m.gripped = int(m.solver.leg) == first && m.onHeavyBody() && m.support.Body.Jointed(); m.gripped {
		// A swing must move the rider's mass too, or the rider's weight would drive it ever higher.
		body := m.support.Body
		ground := body.Velocity.Add(body.Spin.Cross(geom.Vec(leg.Point).Sub(body.CenterOfMass())))
		leg.Friction, leg.Belt = 10, native(m.velocity.Sub(ground).Without(m.up))
	}
}

// meetEach meets the gathered bodies at the character's own velocity or, if it misses them so, with driven added.
func (m *mover) meetEach(s *sim.Scratch, driven geom.Vec) {
	for i := range s.Scenery {
		body := s.OwnerOf(i).Body
		if body == nil || s.Pieces[i].Skip || m.follow && body == m.support.Body {
			continue
		}
		before := len(s.Contacts)
		m.meetBody(s, i, body, m.velocity)
		switch {
		case len(s.Contacts) > before:
		case !body.Kinematic && !driven.IsZero():
			m.meetBody(s, i, body, m.velocity.Add(driven))
		case body.Kinematic && m.follow: // it may sweep over where the character is now
			m.meetBody(s, i, body, m.carrier)
		}
	}
}

// drivenBy returns the most velocity that the bodies of some contacts can add to the character's.
func (m *mover) drivenBy(s *sim.Scratch, contacts []bindings.Contact) (driven geom.Vec) {
	const slack = 1 // m/s, by which what is ahead may slow down in the step
	for i := range contacts {
		c := &contacts[i]
		normal := geom.Vec(c.Normal)
		if theirs := s.World.BodyAt(c.B).VelocityAt(geom.Vec(c.Point), m.rules.dt).Dot(normal); theirs > m.carrier.Dot(normal)+feel {
			driven = driven.Step(normal, max(theirs+slack-m.velocity.Add(driven).Dot(normal), 0))
		}
	}
	return driven
}

func (m *mover) meetBody(s *sim.Scratch, piece int, body *sim.Body, own geom.Vec) {
	p, dt, center := &s.Pieces[piece], m.rules.dt, m.feet.Step(m.up, m.bodyRise)
	velocity := body.VelocityAt(p.Bounds.Nearest(center), dt)
	closing := own.Sub(velocity).Scale(dt)
	if !body.Kinematic {
		closing = closing.Step(s.World.Gravity, -dt*dt)
	}
	volume, fastLift := m.body, body.Kinematic && !m.follow && velocity.Dot(m.up)*dt >= m.height/8
	if fastLift { // it would pass the feet before they find it
		volume, center = m.actor.Volume, m.actor.Center
	}
	t, normal, hit := volume.Sweep(p, center, closing, 1)
	gap := -t * closing.Dot(normal)
	if t == 0 {
		if gap, normal = volume.Gap(p, center); !hit && gap > -geom.Graze {
			return
		}
	}
	upward := normal.Dot(m.up)
	comes := velocity.Sub(m.carrier).Dot(normal) > 0.2 // m/s
	if m.ridesUp(s, m.feet.Step(closing, t), &geom.Hit{Normal: normal, Piece: piece}) {
		if !fastLift {
			return // it is ground, which the feet find
		}
		normal, gap, upward = m.up, gap/upward, 1
		m.solver.lift = s.OwnerOf(piece)
	} else if !comes && m.stepsOnto(p, closing) {
		return
	}
	point := volume.Touch(p, center.Step(closing, t), normal).Step(velocity, -t*dt)
	if sideways := math.Sqrt(max(1-upward*upward, 0)); upward > 0 && sideways > 0.05 || m.follow && sideways > 0.3 {
		// Pushing at the height of its centre of mass slides a crate, where a shoulder would tip it.
		height := min(max(body.CenterOfMass().Sub(m.feet).Dot(m.up), 0), m.height)
		normal, gap, point = normal.Without(m.up).Unit(), gap/sideways, point.Step(m.up, height-point.Sub(m.feet).Dot(m.up))
	} else if m.follow && body.Kinematic {
		return // a press: the floor wins
	}
	if body.Kinematic {
		gap = max(gap, 0)
		if free := slices.Index(m.solver.pushers[:], nil); comes && free >= 0 && m.solver.pushers[0] != body {
			m.solver.pushers[free] = body
		}
	}
	body.Wake()
	m.addContact(s, s.World.Enlist(body), point, normal, gap)
	if !body.Kinematic && (m.solver.pushed == nil || body == m.pushedBody) {
		m.solver.push, m.solver.pushed = int32(len(s.Contacts)-1), body
	}
	m.touch(s, piece, m.feet.Step(closing, t), normal)
}

// stepsOnto reports whether a box, raised by a step, would get over a piece or onto its top.
func (m *mover) stepsOnto(p *geom.Piece, move geom.Vec) bool {
	if !m.follow || m.capsule != nil {
		return false
	}
	raised, level := m.feet.Step(m.up, m.bodyRise+m.rules.StepHeight), move.Without(m.up)
	if gap, _ := m.body.Gap(p, raised); gap < -geom.Graze {
		return false
	}
	_, normal, hit := m.body.Sweep(p, raised, level.Step(level.Unit(), m.rules.Width/2), 1)
	return !hit || normal.Dot(m.up) >= m.rules.walkable
}

// brace adds the fixed walls close by, which the bodies of the contacts from first on may push the character against.
func (m *mover) brace(s *sim.Scratch, first int) {
	center, end := m.feet.Step(m.up, m.bodyRise), len(s.Contacts)
	reach := m.rules.Width / 4
	for _, c := range s.Contacts[first:] {
		if c.B >= 0 {
			reach = max(reach, min(geom.Vec(s.Motions[c.B].Velocity).Dot(geom.Vec(c.Normal))*m.rules.dt, m.rules.Width))
		}
	}
	if m.follow && m.support.Fixed() {
		m.backUp(s, first, end, m.up, 0)
	}
	region := geom.Around(center, m.body.Extent()).Grown(reach)
	s.Gather(&m.actor, &region)
	for i := range s.Scenery {
		p := &s.Pieces[i]
		if !s.OwnerOf(i).Fixed() || m.follow && p.Reach(m.up) <= m.feet.Dot(m.up)+m.rules.StepHeight+geom.Graze {
			continue
		}
		gap, normal := m.body.Gap(p, center)
		if gap > reach || gap < -geom.Graze || math.Abs(normal.Dot(m.up)) > 0.1 || !p.IsFace(normal) {
			continue
		}
		// The side of the next tile of a wall is a face too, but cannot be hit.
		if _, _, hit := m.body.Sweep(p, center, normal.Scale(-gap-0.01), 1); hit {
			m.addContact(s, -1, center, normal.Without(m.up).Unit(), max(gap, 0))
			m.backUp(s, first, end, normal, max(gap, 0))
		}
	}
}

// backUp lets a wall behind the character stop a heavy body in front of it
// directly. Through the light one between them, the solver would not converge.
func (m *mover) backUp(s *sim.Scratch, first, end int, wall geom.Vec, gap float64) {
	for _, c := range s.Contacts[first:end] {
		facing := -wall.Dot(geom.Vec(c.Normal))
		if c.B < 0 || facing <= 0.97 {
			continue
		}
		if body := s.World.BodyAt(c.B); !body.Kinematic && body.Mass > m.rules.Mass {
			s.Contacts = append(s.Contacts, bindings.Contact{A: c.B, B: -1, Point: c.Point, Normal: native(geom.Vec(c.Normal).Neg()), Gap: c.Gap + gap/facing})
		}
	}
}
