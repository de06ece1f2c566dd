package controllers

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Sliding along walls and down slopes, which is the same for both types.

// sweep is the exact cast of the body. A capsule meets other characters with
// its legs too, as they meet it.
func (m *mover) sweep(s *sim.Scratch, feet, move geom.Vec) (hit geom.Hit) {
	if m.capsule == nil {
		center := geom.Vec{X: feet.X, Y: feet.Y + m.bodyRise, Z: feet.Z}
		if move.X == 0 && move.Z == 0 {
			s.Pieces.CastAxis(&hit, center, m.body.Half, 1, move.Y)
			return hit
		}
		return s.Pieces.Cast(m.body, center, move)
	}
	hit = s.Pieces[:s.Scenery].Cast(m.body, feet.Step(m.up, m.bodyRise), move)
	if s.Scenery < len(s.Pieces) {
		if other := s.Pieces[s.Scenery:].Cast(m.actor.Volume, feet.Step(m.up, m.height/2), move); other.T < hit.T {
			hit, hit.Piece = other, other.Piece+s.Scenery
		}
	}
	return hit
}

// cast is sweep, or the bisection for a box that is set to it. It shows in the overlay.
func (m *mover) cast(s *sim.Scratch, hit *geom.Hit, feet, move geom.Vec) {
	switch {
	case m.capsule != nil:
		*hit = m.sweep(s, feet, move)
	case move.X == 0 && move.Z == 0:
		m.castAxis(s, hit, feet, 1, move.Y)
	case m.rules.Cast == Bisect:
		*hit = s.Pieces.Bisect(feet.Step(m.up, m.bodyRise), m.body.Half, move)
		m.showCast(hit, feet, move)
	default:
		*hit = m.sweep(s, feet, move)
		m.showCast(hit, feet, move)
	}
}

func (m *mover) showCast(hit *geom.Hit, feet, move geom.Vec) {
	center := feet.Step(m.up, m.bodyRise)
	m.probe(sim.Probe{Kind: sim.ProbeCast, From: center, To: center.Step(move, hit.T), Half: m.body.Half, Hit: hit.Found()})
}

// bears reports whether the body can rest on what it hit.
func (m *mover) bears(s *sim.Scratch, hit *geom.Hit) bool {
	if hit.Normal.Dot(m.up) < m.rules.walkable {
		if m.capsule == nil || hit.Normal.Dot(m.up) < m.rules.walkable-0.05 {
			return false
		}
		face := s.Pieces[hit.Piece].FaceNormal(hit.Normal) // a seam tilts the normal by up to 2°
		return face.Dot(hit.Normal) > 0.999 && face.Dot(m.up) >= m.rules.walkable
	}
	if m.capsule == nil || hit.Piece >= s.Scenery || s.Pieces[hit.Piece].IsFace(hit.Normal) {
		return true
	}
	return m.legReaches(hit.Normal) // the round bottom would ride up any edge
}

// legReaches reports whether a capsule's body, touching with a normal, does so within a step of the ground.
func (m *mover) legReaches(normal geom.Vec) bool {
	ground := m.up
	if m.follow {
		ground = m.normal
	}
	leg, radius := m.capsule.leg, m.body.Radius
	return (leg+radius)*m.up.Dot(ground)-radius*normal.Dot(ground) <= leg+0.001
}

// ridesUp is bears for a level move. A capsule's body is above its step, so it
// must not take a slope that starts up there, on top of a ledge or a ball.
func (m *mover) ridesUp(s *sim.Scratch, feet geom.Vec, hit *geom.Hit) bool {
	if !m.bears(s, hit) {
		return false
	}
	if m.capsule == nil || !m.follow || hit.Piece >= s.Scenery || m.legReaches(hit.Normal) {
		return true
	}
	toward := hit.Normal.Without(m.up).Unit().Scale(-m.body.Radius)
	toward = toward.Step(m.up, max(-toward.Dot(m.normal)/m.up.Dot(m.normal), 0))
	knee := s.Pieces[:s.Scenery].Ray(feet.Step(m.up, m.capsule.leg+geom.Graze), toward)
	return knee.Found() && knee.Normal.Dot(m.up) >= m.rules.walkable
}

// glide makes a level move. It rides up ground, and treats all else as an upright wall.
func (m *mover) glide(s *sim.Scratch, st *stride, move geom.Vec) {
	wanted, firstWall := move, st.wallCount
	var ramp geom.Vec // the normal of the ground that the move is riding up
	for range 6 {
		if move.Len2() < 1e-24 {
			return
		}
		var hit geom.Hit
		m.cast(s, &hit, st.feet, move)
		if st.feet = st.feet.Step(move, hit.T); !hit.Found() {
			return
		}
		level := move.Without(m.up).Scale(1 - hit.T)
		if m.ridesUp(s, st.feet, &hit) {
			move, ramp = level.Step(m.up, -level.Dot(hit.Normal)/hit.Normal.Dot(m.up)), hit.Normal
			continue
		}
		normal := hit.Normal.Without(m.up).Unit()
		if overhead := -hit.Normal.Dot(m.up); overhead > 1e-6 && !ramp.IsZero() {
			// The wall is the line along which ramp and ceiling pinch.
			normal = hit.Normal.Step(ramp, overhead/ramp.Dot(m.up)).Unit()
		}
		if normal.IsZero() {
			normal = level.Neg().Unit()
		}
		st.meet(normal, hit.Piece, false)
		if move, ramp = level.Clip(normal), (geom.Vec{}); move.Dot(wanted) <= 0 {
			return
		}
		for _, earlier := range st.walls[firstWall:st.wallCount] {
			if m.cornered(earlier.normal, normal, move) {
				return
			}
		}
	}
}

// cornered reports whether a move along a wall leads into an earlier one, or
// the input holds the character between the two. It would swing to and fro there.
func (m *mover) cornered(earlier, wall, move geom.Vec) bool {
	if move.Dot(earlier) < -1e-12 {
		return true
	}
	wish := m.input.move.Without(m.up)
	return earlier.Dot(wall) < 0.9999 && wish.Clip(wall).Dot(earlier) < -1e-9 && wish.Clip(earlier).Dot(wall) < -1e-9
}

// ascend makes an upward move, which a ceiling ends.
func (m *mover) ascend(s *sim.Scratch, st *stride, rise float64) {
	var hit geom.Hit
	m.castPastLips(s, &hit, st, m.up.Scale(rise))
	from, first := st.feet, hit.Piece
	if hit = m.passAlong(s, st, hit, rise); hit.Found() {
		if hit.Normal.Dot(m.up) < -sheer { // sliding off an edge or a slant would turn the jump into a leap aside
			hit.Normal = m.up.Neg()
		} else if first < s.Scenery && hit.Piece >= s.Scenery && st.feet.Sub(from).Dot(m.up) < rise/100 { // another leaves it no room to give way
			hit.Normal, hit.Piece = m.up.Neg(), first
		}
		st.meet(hit.Normal, hit.Piece, false)
	}
}

// descend makes a downward move, and looks further by extra. It stops on ground, and slides down what is steep.
func (m *mover) descend(s *sim.Scratch, st *stride, depth, extra float64) {
	var hit geom.Hit
	m.castPastLips(s, &hit, st, m.up.Scale(-depth-extra))
	if !hit.Found() {
		st.feet = st.feet.Step(m.up, -depth)
		return
	}
	fallen := (depth + extra) * hit.T
	st.feet = st.feet.Step(m.up, -fallen)
	if m.bears(s, &hit) {
		m.standOn(s, st, m.underfoot(s, st.feet, &hit), hit.Normal, Grounded)
		return
	}
	m.standOn(s, st, hit.Piece, hit.Normal, Steep)
	st.meet(hit.Normal.Without(m.up).Unit(), hit.Piece, true) // first, or running into it would turn into rising
	st.meet(hit.Normal, hit.Piece, true)
	m.slip(s, st, hit.Normal, max(depth-fallen, 2*feel))
}

// slip slides down a steep face for what is left of a fall, until ground or other faces hold it.
func (m *mover) slip(s *sim.Scratch, st *stride, face geom.Vec, depth float64) {
	down := m.up.Neg()
	move, creases := down.Without(face).Scale(depth), 0
	for range 5 {
		hit := m.sweep(s, st.feet, move)
		if st.feet = st.feet.Step(move, hit.T); !hit.Found() {
			return
		}
		if m.bears(s, &hit) {
			m.standOn(s, st, hit.Piece, hit.Normal, Grounded)
			return
		}
		depth *= 1 - hit.T
		st.meet(hit.Normal, hit.Piece, true)
		if move = down.Without(hit.Normal).Scale(depth); move.Dot(face) < -1e-6*depth {
			crease := face.Cross(hit.Normal).Unit()
			pitch := crease.Dot(down)
			if creases++; creases > 1 || math.Sqrt(max(1-pitch*pitch, 0)) >= m.rules.walkable {
				m.standOn(s, st, hit.Piece, m.up, Grounded)
				return
			}
			move = crease.Scale(pitch * depth)
		}
		face = hit.Normal
	}
}

// wedged reports whether a body that rests on a steep face cannot slide down
// it, for other such faces or, if that counts, for ground at the face's foot.
func (m *mover) wedged(s *sim.Scratch, feet, face geom.Vec, footCounts bool) bool {
	trial := stride{feet: feet}
	m.slip(s, &trial, face, 2*feel)
	return trial.ground == Grounded && (footCounts || trial.wallCount > 0)
}

func (m *mover) standOn(s *sim.Scratch, st *stride, piece int, normal geom.Vec, ground Ground) {
	p := &s.Pieces[piece]
	support := s.Owners[p.Owner]
	st.ground, st.support, st.cell, st.normal = ground, support, p.Cell, normal
	st.flat = p.Kind == geom.BoxPiece
	grip, belt := support.Surface(p.Cell)
	st.grip, st.belt, st.clearing = grip, belt.Without(m.up), clearing{}
	if support.Body != nil {
		_, _, point := p.Nearest(st.feet, st.feet)
		st.foothold = point.Sub(st.feet).Narrow()
	}
}

// snap returns the deepest that the ground can fall away under a level move and still be followed.
func (m *mover) snap(level geom.Vec) float64 {
	step := m.rules.StepHeight
	if slope := 1.25 * min(m.rules.climb, 3); level.Len2()*slope*slope > step*step {
		step = level.Len() * slope
	}
	return step + feel
}

// follows reports whether ground at a depth is followed down: a step, or any depth on a slope.
func (m *mover) follows(depth float64, normal geom.Vec) bool {
	return depth <= m.rules.StepHeight+feel || min(normal.Dot(m.up), m.normal.Dot(m.up)) < 1-1e-6
}
