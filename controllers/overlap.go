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
	center := m.feet.Step(m.up, m.bodyRise)
	for i := range s.Scenery {
		p, body := &s.Pieces[i], s.OwnerOf(i).Body
		if body != nil && slices.Contains(m.solver.pushers[:], body) {
			p.Skip = true
		} else if m.crushed {
			gap, normal := m.body.Gap(p, center)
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
		m.crushed = false
		return
	}
	other, cell := s.OwnerOf(piece), s.Pieces[piece].Cell
	point := m.body.Touch(&s.Pieces[piece], m.feet.Step(m.up, m.bodyRise), normal)
	// An overlap that no closing body explains is something that has appeared around it.
	buried := !m.crushed && depth > 2*m.pressure(s)*m.rules.dt
	crush := sim.Event{Type: sim.Crushed, Cell: cell, Actor: &m.actor, Other: other, Point: point, Normal: normal}
	switch shallow := depth < m.rules.Width/4; {
	case (!buried || shallow) && m.squeezeOut(s):
		m.crushed = false
	case buried && other.Dynamic() && shallow:
		m.actor.Disturbed = true // the solver moves that out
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
		if body := s.OwnerOf(i).Body; body != nil && body.Kinematic {
			if gap, _ := m.body.Gap(&s.Pieces[i], m.feet.Step(m.up, m.bodyRise)); gap < -m.inside() {
				visit(body)
				found = true
			}
		}
	}
	return found
}

// overlapsCompany reports whether the character is in another of the last gather.
func (m *mover) overlapsCompany(s *sim.Scratch) bool {
	piece, _, _ := s.Pieces[s.Scenery:].Deepest(m.actor.Volume, m.feet.Step(m.up, m.height/2), 2*geom.Graze)
	return piece >= 0
}

// leaveCompany moves sideways out of other characters, as far as the scenery allows.
func (m *mover) leaveCompany(s *sim.Scratch) {
	for range 3 {
		piece, depth, normal := s.Pieces[s.Scenery:].Deepest(m.actor.Volume, m.feet.Step(m.up, m.height/2), 2*geom.Graze)
		if piece < 0 {
			return
		}
		push := normal.Scale(depth)
		if m.ground == Grounded && normal.Dot(m.up) < 0 {
			push = push.Without(m.up)
		}
		m.gatherAround(s, depth+feel)
		m.feet = m.shove(s, m.feet, push)
	}
}

// shove slides along a push through the scenery alone.
func (m *mover) shove(s *sim.Scratch, feet, push geom.Vec) geom.Vec {
	for range 3 {
		hit := s.Pieces[:s.Scenery].Cast(m.body, feet.Step(m.up, m.bodyRise), push)
		if feet = feet.Step(push, hit.T); !hit.Found() {
			break
		}
		rest := push.Scale(1 - hit.T)
		if push = rest.Clip(hit.Normal); m.ground == Grounded {
			push = push.Clip(m.up)
		}
		if lengthen := rest.Len2() / push.Len2(); lengthen < 30 { // along a wedge, it takes a longer way to gain as much
			push = push.Scale(lengthen)
		}
	}
	return feet
}

// squeezeOut leaves each piece by its shortest way, and reports whether that frees the body.
func (m *mover) squeezeOut(s *sim.Scratch) bool {
	feet, margin := m.feet, max(m.rules.Width, m.rules.StepHeight)
	m.gatherAround(s, margin+feel)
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
		if feet = m.shove(s, feet, push); !feet.Sub(m.feet).Within(margin) {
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

// digOut takes the shortest straight way out of solid scenery. It goes through
// more voxels, but through no other wall unless it is shut in, and never down through its floor.
func (m *mover) digOut(s *sim.Scratch, normal geom.Vec) {
	const furthest = 2000 // m
	ways := [11]geom.Vec{m.up, normal, m.up.Neg()}
	for i, spoke := range spokes(m.up, 1) {
		ways[3+2*i], ways[4+2*i] = spoke, spoke.Neg()
	}
	for _, throughWalls := range [...]bool{false, true} {
		best, shortest := geom.Vec{}, float64(furthest)
		for _, way := range ways {
			cost := 1.0
			if way.Dot(m.up) < -0.1 {
				if cost = 2; m.ground == Grounded || throughWalls {
					continue
				}
			}
			if distance, ok := m.tunnel(s, way, shortest/cost, throughWalls); ok {
				best, shortest = way.Scale(distance), distance*cost-feel
			}
		}
		if !best.IsZero() {
			m.feet = m.feet.Add(best)
			return
		}
	}
}

// tunnel returns how far along a direction, if under limit, the body first comes free.
func (m *mover) tunnel(s *sim.Scratch, way geom.Vec, limit float64, throughWalls bool) (distance float64, ok bool) {
	start := m.feet.Step(m.up, m.bodyRise)
	for near := 0.0; near < limit; {
		far := min(near+max(m.rules.Width/8, near/32), limit)
		from, move := start.Step(way, near), way.Scale(far-near)
		region := geom.Around(from, m.body.Extent()).Swept(move).Grown(feel)
		s.GatherScenery(&region, m.actor.Layers)
		if !throughWalls && m.crossesWall(s, start, from, move) {
			return 0, false
		}
		if piece, _, _ := m.deepest(s, m.feet.Step(way, far)); piece >= 0 {
			near = far
			continue
		}
		for far-near > geom.Graze/8 {
			middle := (near + far) / 2
			if piece, _, _ := m.deepest(s, m.feet.Step(way, middle)); piece >= 0 {
				near = middle
			} else {
				far = middle
			}
		}
		return far + m.inside(), true
	}
	return 0, false
}

// crossesWall reports whether a move meets a piece, not a voxel, that the body did not start in.
func (m *mover) crossesWall(s *sim.Scratch, start, from, move geom.Vec) bool {
	for i := range s.Pieces {
		p := &s.Pieces[i]
		if _, _, hit := m.body.Sweep(p, from, move, 1); hit && p.Cell == 0 {
			if gap, _ := m.body.Gap(p, start); gap > -m.inside() {
				return true
			}
		}
	}
	return false
}
