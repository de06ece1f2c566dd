package controllers

import (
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
	// escort is a fast body that flies along with it.
	escort *sim.Body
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
		m.meetBodies(s, move)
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

// leaveSolver takes the velocity from Bullet, and returns how far Bullet moved the body.
func (m *mover) leaveSolver(s *sim.Scratch) (move geom.Vec) {
	const same = 1e-5 // m/s: a smaller change is rounding
	motion, contacts := s.World.Result(&m.actor)
	solved := geom.Vec(motion.Velocity)
	if !solved.Within(1e9) {
		solved = geom.Vec{}
	}
	if m.legImpulse = 0; m.solver.leg >= 0 && contacts[m.solver.leg].Impulse < 1e15 {
		m.legImpulse = float32(contacts[m.solver.leg].Impulse)
	}
	if m.pushedBody = m.solver.pushed; m.pushedBody != nil {
		m.pushImpulse = float32(contacts[m.solver.push].Impulse)
	}
	if m.capsule != nil {
		m.capsule.velocity = solved
	}
	if change := solved.Sub(m.velocity); change.Len2() > same*same {
		if m.gripped {
			m.carrier = m.carrier.Add(change.Without(m.up))
		} else if m.solver.pushed != nil {
			m.given = geom.From32(m.given).Add(change).Narrow()
		}
		m.velocity = solved
	}
	move = m.velocity.Scale(m.rules.dt)
	if shift := geom.Vec(motion.Pose.Position).Sub(m.previous.Step(m.up, m.bodyRise)).Sub(move); shift.Len2() > 1e-12 {
		move = move.Add(shift.Capped(m.rules.Width / 2)) // out of an overlap with a body
	}
	return move
}
