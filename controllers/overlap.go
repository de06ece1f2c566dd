package controllers

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Getting out of what has moved into a character, or has appeared around it.

// inside is the least overlap, in metres, that is undone.
func (m *mover) inside() float64 {
	if m.capsule != nil {
		return geom.Graze / 2
	}
	return geom.Graze
}

func (m *mover) gatherAround(s *sim.Scratch, margin float64) {
	region := geom.Around(m.feet.Step(m.up, m.height/2), m.actor.Volume.Extent()).Grown(margin)
	s.Gather(&m.actor, &region)
}

func (m *mover) deepest(s *sim.Scratch, feet geom.Vec) (piece int, depth float64, normal geom.Vec) {
	return s.Pieces[:s.Scenery].Deepest(m.body, feet.Step(m.up, m.bodyRise), m.inside())
}

// skipPushers keeps what pushes or crushes the character from also stopping it.
func (m *mover) skipPushers(s *sim.Scratch) {
	center := m.feet.Step(m.up, m.height/2)
	for i := range s.Scenery {
		p, body := &s.Pieces[i], s.OwnerOf(i).Body
		if body != nil && slices.Contains(m.solver.pushers[:], body) {
			p.Skip = true
		} else if m.crushed {
			gap, normal := m.actor.Volume.Gap(p, center)
			p.Skip = gap < -m.inside() && (body != nil || normal.Dot(m.up) < 0) && s.OwnerOf(i) != m.support
		}
	}
}

// pushOut undoes overlaps by position. It adds no speed but that of a kinematic body that pushes.
func (m *mover) pushOut(s *sim.Scratch) {
	m.actor.Disturbed, m.clearing = false, clearing{}
	m.gatherAround(s, feel)
	if s.Scenery < len(s.Pieces) {
		m.leaveCompany(s)
	}
	piece, depth, normal := m.deepest(s, m.feet)
	if piece < 0 {
		m.crushed = m.crushed && m.capsule != nil && m.inKinematic(s, func(*sim.Body) {}) // a thin press may have reached its leg
		return
	}
	other, cell := s.OwnerOf(piece), s.Pieces[piece].Cell
	point := m.body.Touch(&s.Pieces[piece], m.feet.Step(m.up, m.bodyRise), normal)
	// An overlap that no closing body explains is something that has appeared around it.
	buried := !m.crushed && depth > 2*m.pressure(s)*m.rules.dt
	crush := sim.Event{Type: sim.Crushed, Cell: cell, Actor: &m.actor, Other: other, Point: point, Normal: normal}
	switch shallow := depth < m.rules.Width/4; {
	case (!buried || shallow) && m.squeezeOut(s, true):
		m.crushed = false
	case buried && other.Dynamic() && shallow:
		m.actor.Disturbed = true // the solver moves that out
		m.squeezeOut(s, false)
	case !m.crushed && m.solver.pushers[0] != nil && m.solver.pushed != nil && m.leansIntoLoad(s):
		m.actor.Disturbed = true
	case buried:
		if other.Dynamic() && other.VelocityAt(point, m.rules.dt).Dot(normal) > 0.2 {
			s.Report(crush)
		}
		m.digOut(s, normal)
	case !m.crushed:
		m.crushed, m.actor.Disturbed = true, true
		s.Report(crush)
	default:
		// Once what squeezed it has gone, whatever it is left in counts as burial.
		m.crushed, m.actor.Disturbed = m.onKinematic() || m.inKinematic(s, func(*sim.Body) {}), true
	}
}

// leansIntoLoad keeps a character on the face of a wall that pushes it, and lets the dynamic body
// beyond it overlap until the solver has moved that. It reports false if the body is stuck.
func (m *mover) leansIntoLoad(s *sim.Scratch) bool {
	feet, velocity := m.feet, m.velocity
	if m.squeezeOut(s, false) {
		m.gatherAround(s, feel)
		piece, depth, normal := m.deepest(s, m.feet)
		if piece < 0 || depth < m.rules.Width/16 {
			return true
		}
		const yields = 0.25 // of the wall's speed
		wall := m.solver.pushers[0].VelocityAt(m.feet, m.rules.dt).Dot(normal)
		if load := s.OwnerOf(piece); load.Dynamic() && load.Body.Velocity.Dot(normal) < yields*wall && depth < m.rules.Width-3*wall*m.rules.dt {
			return true
		}
	}
	m.feet, m.velocity = feet, velocity
	return false
}

func (m *mover) onKinematic() bool {
	return m.ground == Grounded && m.support.Body != nil && m.support.Body.Kinematic
}

// pressure returns the speed of the fastest kinematic body that the character is on or in.
func (m *mover) pressure(s *sim.Scratch) (speed float64) {
	if m.onKinematic() {
		speed = m.carrier.Len()
	}
	m.inKinematic(s, func(body *sim.Body) { speed = max(speed, body.VelocityAt(m.actor.Center, m.rules.dt).Len()) })
	return speed
}

// inKinematic visits the kinematic bodies of the last gather that overlap the character, and reports whether there are any.
func (m *mover) inKinematic(s *sim.Scratch, visit func(*sim.Body)) (found bool) {
	for i := range s.Scenery {
		if body := s.OwnerOf(i).Body; body != nil && body.Kinematic && (m.ground != Grounded || s.OwnerOf(i) != m.support || m.capsule == nil) {
			if gap, _ := m.actor.Volume.Gap(&s.Pieces[i], m.feet.Step(m.up, m.height/2)); gap < -m.inside() {
				visit(body)
				found = true
			}
		}
	}
	return found
}

// shove slides along a push through the scenery alone, for no further than the reach that was gathered.
func (m *mover) shove(s *sim.Scratch, feet, push geom.Vec, reach float64) geom.Vec {
	start := feet
	for range 3 {
		push = push.Capped(reach)
		hit := s.Pieces[:s.Scenery].Cast(m.body, feet.Step(m.up, m.bodyRise), push)
		if feet = feet.Step(push, hit.T); !hit.Found() {
			break
		}
		rest := push.Scale(1 - hit.T)
		reach = max(reach-push.Len()*hit.T, 0)
		if push = rest.Clip(hit.Normal); m.ground == Grounded {
			push = push.Clip(m.up)
		}
		if lengthen := rest.Len2() / push.Len2(); lengthen < 30 { // along a wedge, it takes a longer way to gain as much
			push = push.Scale(lengthen)
		}
	}
	if drop := start.Sub(feet).Dot(m.up); drop > 0 {
		return feet.Step(m.up, min(m.legInGround(s, feet), drop))
	}
	return feet
}

// legInGround returns how deep a capsule's leg would be in the gathered scenery. It has no body, so no cast stops it.
func (m *mover) legInGround(s *sim.Scratch, feet geom.Vec) float64 {
	if m.capsule == nil {
		return 0
	}
	leg := m.capsule.leg + m.body.Radius
	return leg * (1 - s.Pieces[:s.Scenery].Ray(feet.Step(m.up, leg), m.up.Scale(-leg)).T)
}

// squeezeOut leaves each piece by its shortest way, and reports whether that frees the body. It may leave out dynamic bodies.
func (m *mover) squeezeOut(s *sim.Scratch, ofDynamic bool) bool {
	feet, margin := m.feet, max(m.rules.Width, m.rules.StepHeight)
	m.gatherAround(s, margin+feel)
	for i := range s.Scenery {
		s.Pieces[i].Skip = !ofDynamic && s.OwnerOf(i).Dynamic()
	}
	floor, floorNormal, velocity := -1, geom.Vec{}, m.velocity
	for range 8 {
		piece, depth, normal := m.deepest(s, feet)
		if piece < 0 {
			m.feet, m.velocity = feet, velocity
			m.liftedBy(s, floor, floorNormal)
			return true
		}
		push, upward := normal.Scale(depth), normal.Dot(m.up)
		switch sideways := math.Sqrt(max(1-upward*upward, 0)); {
		case m.crushed && m.ground == Grounded && upward > 0.7 && s.OwnerOf(piece) != m.support:
			return false // it stays on the floor, and does not pop out on top of a press
		case upward >= m.rules.walkable:
			push, floor, floorNormal = m.up.Scale(depth/upward), piece, normal
		case m.ground == Grounded && sideways > 0.3:
			push = normal.Without(m.up).Scale(depth / (sideways * sideways))
		case m.ground == Grounded:
			return false
		}
		if body := s.OwnerOf(piece).Body; body != nil && body.Kinematic && piece != floor {
			way := push.Unit()
			velocity = velocity.Step(way, max(body.VelocityAt(feet, m.rules.dt).Sub(velocity).Dot(way), 0))
		}
		if feet = m.shove(s, feet, push, 2*margin); !feet.Sub(m.feet).Within(margin) {
			return false
		}
	}
	return false
}

// liftedBy lands a box on what has risen into it. The capsule's ray does that for it.
func (m *mover) liftedBy(s *sim.Scratch, piece int, normal geom.Vec) {
	if piece < 0 || m.capsule != nil || !m.placed || m.velocity.Dot(m.up)*m.rules.dt > m.riseOf(s, piece, m.feet)+1e-9 {
		return
	}
	st := stride{feet: m.feet}
	if m.standOn(s, &st, piece, normal, Grounded); m.ground == Grounded {
		m.footing = st.footing
	} else {
		m.land(s, st.footing)
	}
}
