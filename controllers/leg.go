package controllers

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// The capsule's leg: a ray down from its axis, and a ring of them for when that one finds nothing.

// Radii of the rings, as shares of the body's. The first is inside the body,
// so it cannot see past a wall. The second spans a crack of half the width at any heading.
const footRing, crackRing = 0.95, 1.09

// sole is what a ray found.
type sole struct {
	rise     float64 // m above the feet
	normal   geom.Vec
	piece    int // -1 for nothing
	walkable bool
}

func noSole() sole { return sole{piece: -1} }

// ray looks down from the body's lowest full width to a depth below the feet.
func (m *mover) ray(s *sim.Scratch, feet geom.Vec, depth float64) sole {
	start := m.capsule.leg + m.body.Radius
	from, move := feet.Step(m.up, start), m.up.Scale(-start-depth)
	hit := s.Pieces.Ray(from, move)
	if m.actor.Probes != nil {
		m.probe(sim.Probe{Kind: sim.ProbeRay, From: from, To: from.Step(move, hit.T), Hit: hit.Found()})
	}
	rise := start - hit.T*(start+depth)
	return sole{rise, hit.Normal, hit.Piece, hit.Normal.Dot(m.up) >= m.rules.walkable && rise <= m.capsule.leg+geom.Graze}
}

func (m *mover) capsuleStride(s *sim.Scratch, st *stride, move geom.Vec) {
	rise := move.Dot(m.up)
	level := move.Step(m.up, -rise)
	st.begin(m.feet)
	m.glide(s, st, level)
	if !m.follow {
		m.legInAir(s, st, level, rise)
		return
	}
	if st.wallCount > 0 {
		m.stepTowardWall(s, st, level)
	}
	depth := m.snap(level)
	center := m.ray(s, st.feet, depth)
	found := center
	if !center.walkable || !m.follows(-center.rise, center.normal) {
		found = m.ring(s, st.feet, depth, m.capsule.leg)
	} else if held := m.bridge(s, st.feet, level, center); held.walkable {
		found = held
	}
	if found.walkable && m.follows(-found.rise, found.normal) {
		m.stretchLeg(s, st, found)
		m.standOn(s, st, found.piece, found.normal, Grounded)
		return
	}
	// No ray holds it, but the body may rest on something, or be wedged.
	hit := m.sweep(s, st.feet, m.up.Scale(-depth))
	below := st.feet.Step(m.up, -depth*hit.T)
	switch {
	case hit.Found() && m.bears(s, &hit) && m.follows(depth*hit.T, hit.Normal):
		st.feet = below
		m.standOn(s, st, hit.Piece, hit.Normal, Grounded)
	case hit.Found() && m.wedged(s, below, hit.Normal, true):
		st.feet = below
		m.standOn(s, st, hit.Piece, m.up, Grounded)
	default:
		st.refused = center.piece >= 0 && center.rise > 0 // its leg would walk into steep ground
	}
}

// stretchLeg corrects the body's position so that the feet are on a sole, and
// reports whether there was room. A lift without headroom is refused.
func (m *mover) stretchLeg(s *sim.Scratch, st *stride, to sole) (reached bool) {
	if math.Abs(to.rise) < 1e-12 {
		return true
	}
	free := m.sweep(s, st.feet, m.up.Scale(to.rise))
	reached = math.Abs(to.rise)*(1-free.T) <= geom.Graze
	if !reached && m.follow && free.Piece < s.Scenery && m.leans(free.Normal) && m.stretchAlong(s, st, to.rise, free) {
		return true
	}
	if st.refused = !reached && to.rise > 0; st.refused {
		if floor := s.OwnerOf(to.piece); !floor.Dynamic() && (floor.Body != nil || s.OwnerOf(free.Piece).Body != nil) {
			free.T = 1 // in a squeeze, the feet stay on the floor
		}
	}
	st.feet = st.feet.Step(m.up, to.rise*free.T)
	return reached
}

func (m *mover) legInAir(s *sim.Scratch, st *stride, level geom.Vec, rise float64) {
	if rise > 0 {
		m.ascend(s, st, rise)
	}
	depth := max(-rise, 0) + feel
	found := m.ray(s, st.feet, depth+m.rules.StepHeight+m.body.Radius*m.rules.climb)
	switch {
	case rise > 0:
	case !found.walkable:
		// Only what it comes down on, or a slope that comes up to it: no lift onto a ledge in mid-air.
		found = m.ring(s, st.feet, depth, feel+level.Len()*min(m.rules.climb, 1))
	case found.rise < -depth:
		// Over a crack deeper than a step, only the ring would go on holding it.
		sides := m.span(s, st.feet, depth, found)
		if sides.walkable && (sides.rise-found.rise <= m.rules.StepHeight || m.ring(s, st.feet, depth, dip).walkable) {
			found = sides
		}
	}
	reached, groundRise := found.walkable && found.rise >= -depth, 0.0
	if reached {
		groundRise = m.riseOf(s, found.piece, st.feet)
	}
	switch {
	case reached && (rise <= 0 || m.velocity.Dot(m.up)*m.rules.dt <= groundRise):
		if ground := st.feet.Step(m.up, found.rise); m.stretchLeg(s, st, found) || found.rise > 0 {
			m.standOn(s, st, found.piece, found.normal, Grounded)
		} else {
			m.descend(s, st, st.feet.Sub(ground).Dot(m.up), feel) // the body met something first
		}
	case rise <= 0:
		m.descend(s, st, -rise, feel)
	case reached && found.rise > 0 && groundRise == 0:
		m.stretchLeg(s, st, found)
	}
}

// riseOf returns how far a piece rises in a tick, if it does.
func (m *mover) riseOf(s *sim.Scratch, piece int, at geom.Vec) float64 {
	return max(s.OwnerOf(piece).VelocityAt(at, m.rules.dt).Dot(m.up)*m.rules.dt, 0)
}

// ring returns the ground around the feet, between a depth below and a height
// above, that is nearest to their level. It aims a ray at each
// piece, so that a thin rail is not missed, and failing that casts eight in a circle.
func (m *mover) ring(s *sim.Scratch, feet geom.Vec, depth, height float64) sole {
	const mostAimed = 12
	radius, best, aimed := footRing*m.body.Radius, noSole(), 0
	try := func(offset geom.Vec) {
		found := m.ray(s, feet.Add(offset), depth)
		if found.walkable && found.rise <= height && (!best.walkable || math.Abs(found.rise) < math.Abs(best.rise)) {
			best = found
		}
	}
	across := geom.Splat(1).Sub(m.up.Mul(m.up))
	disc := geom.Around(feet, geom.Vec{X: math.Sqrt(max(across.X, 0)), Y: math.Sqrt(max(across.Y, 0)), Z: math.Sqrt(max(across.Z, 0))}.Scale(radius))
	region := disc.Swept(m.up.Scale(height)).Swept(m.up.Scale(-depth))
	for i := range s.Pieces {
		if p := &s.Pieces[i]; p.Bounds.Touches(&region) && aimed < mostAimed {
			aimed++
			_, _, point := p.Nearest(feet, feet)
			if offset := point.Sub(feet).Without(m.up); offset.Len() <= radius {
				try(offset.Step(offset.Unit(), geom.Graze))
			}
		}
	}
	if aimed > 0 && !best.walkable { // an aimed ray moves smoothly along an edge; these would saw
		for _, spoke := range spokes(m.up, radius) {
			try(spoke)
			try(spoke.Neg())
		}
	}
	return best
}

// spokes returns four level vectors, 45° apart.
func spokes(up geom.Vec, length float64) [4]geom.Vec {
	u, v := up.Tangents()
	u, v = u.Scale(length), v.Scale(length)
	return [4]geom.Vec{u, v, u.Add(v).Scale(math.Sqrt2 / 2), u.Sub(v).Scale(math.Sqrt2 / 2)}
}

// dip is the depth, in metres, up to which a hollow is only unevenness, and is followed.
const dip = 0.03

// bridge keeps the feet up when the ray drops into a crack, or into the gap before the next stair.
func (m *mover) bridge(s *sim.Scratch, feet, level geom.Vec, center sole) sole {
	if center.rise > -dip || center.rise > -level.Dot(m.normal)/m.up.Dot(m.normal)-dip {
		return noSole()
	}
	if ahead := m.tread(s, feet, level.Unit().Scale(footRing*m.body.Radius)); ahead.walkable && ahead.rise > -dip {
		return ahead
	}
	return m.span(s, feet, dip, center)
}

// span returns the lower side of a crack: ground within depth on two opposite sides of a deeper centre.
func (m *mover) span(s *sim.Scratch, feet geom.Vec, depth float64, center sole) sole {
	for _, spoke := range spokes(m.up, crackRing*m.body.Radius) {
		a := m.ray(s, feet.Add(spoke), depth)
		if !a.walkable {
			continue
		}
		b := m.ray(s, feet.Sub(spoke), depth)
		if b.walkable && b.rise < a.rise {
			a = b
		}
		if b.walkable && a.rise < dip && a.rise > center.rise+dip/2 {
			return a
		}
	}
	return noSole()
}

// stepTowardWall climbs stairs so steep that the body meets the second step before the ray finds the first.
func (m *mover) stepTowardWall(s *sim.Scratch, st *stride, level geom.Vec) {
	step := m.treadBefore(s, st.walls[0])
	if !step.walkable {
		return
	}
	var raised stride
	raised.begin(m.feet)
	if m.stretchLeg(s, &raised, step); raised.refused {
		return
	}
	if m.glide(s, &raised, level); raised.feet.Sub(st.feet).Dot(level) > 1e-9 {
		*st = raised
	}
}

// treadBefore returns ground above the feet, between them and a wall.
func (m *mover) treadBefore(s *sim.Scratch, met wall) sole {
	for _, share := range [...]float64{footRing, 0.65, 0.35} {
		step := m.tread(s, met.feet, met.normal.Scale(-share*m.body.Radius))
		if step.walkable && step.rise >= feel && met.piece < s.Scenery {
			return step
		}
	}
	return noSole()
}

// tread returns the ground at an offset from the feet, less what its own slope rises over that way.
// It is walkable within a step of the ground that the feet are on.
func (m *mover) tread(s *sim.Scratch, feet, offset geom.Vec) sole {
	found := m.ray(s, feet.Add(offset), dip)
	if upward := found.normal.Dot(m.up); upward >= m.rules.walkable {
		found.walkable = found.rise+min(offset.Dot(m.normal)/m.up.Dot(m.normal), 0) <= m.capsule.leg+geom.Graze
		found.rise += min(offset.Dot(found.normal)/upward, 0)
	}
	return found
}
