package controllers

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// solverPart is a character's part in Bullet's step. A capsule is in every step. A
// box joins only near moving bodies, so that they share momentum by their masses.
type solverPart struct {
	// pushers are kinematic bodies that move into the character in this tick.
	pushers [2]*sim.Body
	// lift is one of them that comes from below.
	lift *sim.Collider
	// leg and push index the leg's contact, or are -1, and that with the pushed body.
	leg, push int32
	pushed    *sim.Body
}

// Enter gives a capsule its body. A box borrows one for the ticks that it needs it in.
func (m *mover) Enter(w *sim.World) (err error) {
	c := m.capsule
	if c == nil {
		return nil
	}
	radius := max(m.body.Radius, 1e-4)
	shape := bindings.ShapeSettings{Type: bindings.Capsule, Half: bindings.Vec{X: radius, Y: m.body.Half.Len() + radius}}
	if c.shape, err = w.Native.NewShape(shape); err == nil {
		c.body, err = w.Native.NewBody(bindings.BodySettings{Type: bindings.Upright, Shape: c.shape, Mass: m.rules.Mass})
	}
	c.mass, c.reset = m.rules.Mass, true
	return err
}

func (m *mover) Leave(w *sim.World) {
	if c := m.capsule; c != nil {
		_, _ = w.Native.FreeBody(c.body), w.Native.FreeShape(c.shape) // they fail only once the world is closed
	}
}

// weigh remakes a capsule's body after a change of mass.
func (m *mover) weigh() {
	if m.capsule != nil && m.capsule.mass != m.rules.Mass {
		m.Leave(m.link.Stage.Sim)
		_ = m.Enter(m.link.Stage.Sim) // valid settings make a valid body
	}
}

// enterSolver looks one tick ahead, and gives Bullet the body, the impulse
// that the motor asks for, and a contact with a gap for all that it would hit.
func (m *mover) enterSolver(s *sim.Scratch) {
	m.solver.leg, m.solver.pushed = -1, nil
	first := len(s.Contacts)
	move := m.velocity.Scale(m.rules.dt)
	if m.follow {
		move = move.Without(m.up)
	}
	short := move.Capped(m.rules.Width / 2)
	if m.actor.NearBodies {
		m.gatherFor(s, move)
		m.meetBodies(s)
	}
	if m.capsule == nil && len(s.Contacts) == first {
		m.pushedBody = nil
		return
	}
	m.addMotion(s)
	for i := range s.Contacts[first:] {
		s.Contacts[first+i].A = m.actor.Slot
	}
	if len(s.Contacts) > first {
		m.brace(s, first)
	}
	if m.capsule != nil && !m.staysInClearing(move) {
		m.lookAhead(s, short)
		c := m.capsule
		c.foreseen = short == move && m.actor.Alone() && !m.actor.Disturbed && c.stride.wallCount == 0 && !c.stride.refused
	}
}

func (m *mover) addMotion(s *sim.Scratch) {
	motion := s.AddMotion(&m.actor)
	motion.Pose.Position, motion.Pose.Rotation.W = native(m.feet.Step(m.up, m.bodyRise)), 1
	c := m.capsule
	if c == nil {
		motion.Body, motion.Reset, motion.Velocity = s.World.Borrow(m.rules.Mass), true, native(m.velocity)
		return
	}
	motion.Body, motion.Reset, motion.Velocity, c.reset = c.body, c.reset, native(c.velocity), false
	motion.Impulse = native(m.velocity.Sub(c.velocity).Scale(m.rules.Mass))
}

// lookAhead gives the solver the fixed walls and ceilings that a stride meets.
func (m *mover) lookAhead(s *sim.Scratch, move geom.Vec) {
	st := &m.capsule.stride
	m.survey(s, st, move)
	for i := range st.walls[:st.wallCount] {
		w := &st.walls[i]
		if gap := m.feet.Sub(w.feet).Dot(w.normal); !w.slope && gap > -geom.Graze && s.OwnerOf(w.piece).Fixed() {
			m.addContact(s, -1, m.actor.Center, w.normal, max(gap, 0))
			m.touch(s, w.piece, w.feet, w.normal)
		}
	}
}

func (m *mover) addContact(s *sim.Scratch, other int32, point, normal geom.Vec, gap float64) {
	s.Contacts = append(s.Contacts, bindings.Contact{A: m.actor.Slot, B: other, Point: native(point), Normal: native(normal), Gap: gap})
}

// meetBodies adds the contacts with moving bodies, and the leg's if it stands on a dynamic one.
func (m *mover) meetBodies(s *sim.Scratch) {
	first := len(s.Contacts)
	for i := range s.Scenery {
		if body := s.OwnerOf(i).Body; body != nil && !s.Pieces[i].Skip && !(m.follow && body == m.support.Body) {
			m.meetBody(s, i, body)
		}
	}
	if m.solver.pushed != nil && m.solver.pushed == m.pushedBody {
		s.Contacts[m.solver.push].Impulse = min(m.pushImpulse, m.rules.Mass*m.rules.Acceleration*m.rules.dt)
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
	s.Contacts[m.solver.leg].Impulse = m.legImpulse
}

func (m *mover) meetBody(s *sim.Scratch, piece int, body *sim.Body) {
	p, dt, center := &s.Pieces[piece], m.rules.dt, m.feet.Step(m.up, m.bodyRise)
	velocity := body.VelocityAt(p.Bounds.Nearest(center), dt)
	closing := m.velocity.Sub(velocity).Scale(dt)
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
	if m.bears(s, &geom.Hit{Normal: normal, Piece: piece}) {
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
	raised := m.feet.Step(m.up, m.bodyRise+m.rules.StepHeight)
	if gap, _ := m.body.Gap(p, raised); gap < -geom.Graze {
		return false
	}
	_, normal, hit := m.body.Sweep(p, raised, move.Without(m.up).Unit().Scale(m.rules.Width/2), 1)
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
		if facing := -wall.Dot(geom.Vec(c.Normal)); c.B >= 0 && facing > 0.97 && s.World.MassAt(c.B) > m.rules.Mass {
			s.Contacts = append(s.Contacts, bindings.Contact{A: c.B, B: -1, Point: c.Point, Normal: native(geom.Vec(c.Normal).Neg()), Gap: c.Gap + gap/facing})
		}
	}
}

// leaveSolver takes the velocity from Bullet, and returns how far Bullet moved the body.
func (m *mover) leaveSolver(s *sim.Scratch) (move geom.Vec) {
	const same = 1e-5 // m/s: a smaller change is rounding
	motion, contacts := s.World.Result(&m.actor)
	solved := geom.Vec(motion.Velocity)
	if !solved.Within(1e9) {
		solved = geom.Vec{}
	}
	if m.legImpulse = 0; m.solver.leg >= 0 && contacts[m.solver.leg].Impulse < 1e15 {
		m.legImpulse = contacts[m.solver.leg].Impulse
	}
	if m.pushedBody = m.solver.pushed; m.pushedBody != nil {
		m.pushImpulse = contacts[m.solver.push].Impulse
	}
	if m.capsule != nil {
		m.capsule.velocity = solved
	}
	if solved.Sub(m.velocity).Len2() > same*same {
		m.velocity = solved
	}
	move = m.velocity.Scale(m.rules.dt)
	if shift := geom.Vec(motion.Pose.Position).Sub(m.previous.Step(m.up, m.bodyRise)).Sub(move); shift.Len2() > 1e-12 {
		move = move.Add(shift.Capped(m.rules.Width / 2)) // out of an overlap with a body
	}
	return move
}
