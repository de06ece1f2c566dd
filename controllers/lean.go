package controllers

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Following the ground up and down beside a wall that leans. A straight lift
// or drop would hit that wall at once, however slight the lean.

// elbowRoom is how far, in metres, a stride may give way to such a wall. A gather must cover it, so it is wide only at a wall.
func (m *mover) elbowRoom() float64 {
	if m.touching[0] != 0 {
		return m.rules.Width / 4
	}
	if m.capsule != nil {
		return 2*feel + 0.1*m.body.Radius // the ring of rays needs as much
	}
	return max(2*feel, widestLip*m.rules.Width)
}

// leans reports whether a face that stops a lift or a drop is a wall, and not ground or a ceiling.
func (m *mover) leans(face geom.Vec) bool {
	const ceiling = -0.7 // 45°
	upward := face.Dot(m.up)
	return upward > ceiling && upward < m.rules.walkable
}

// asideFrom returns the level move that keeps a rise or a drop on a wall's plane.
func asideFrom(wall, up geom.Vec, rise float64) geom.Vec {
	level := wall.Without(up)
	return level.Scale(-rise * wall.Dot(up) / level.Len2())
}

// sidle moves a stride up or down by rise, along a leaning wall that it touches, and
// on along a sheer one that it meets. It gives way by at most room, and returns what it hit last.
func (m *mover) sidle(s *sim.Scratch, st *stride, wall geom.Hit, rise, room float64) (hit geom.Hit) {
	if st.wallCount == 0 {
		st.meet(wall.Normal.Without(m.up).Unit(), wall.Piece, false)
	}
	move := asideFrom(wall.Normal, m.up, rise).Step(m.up, rise)
	for range 3 {
		aside := move.Without(m.up).Len()
		move = move.Scale(room / max(aside, room, 1e-12))
		hit = m.sweep(s, st.feet, move)
		if st.feet = st.feet.Step(move, hit.T); !m.isSheer(s, hit) {
			break
		}
		rise, room = move.Dot(m.up)*(1-hit.T), room-min(aside, room)*hit.T
		if move = asideFrom(hit.Normal, m.up, rise).Step(m.up, rise); move.Dot(wall.Normal) < 0 && hit.Normal.Dot(wall.Normal) < 0.999 {
			corner := wall.Normal.Cross(hit.Normal).Unit()
			if math.Abs(corner.Dot(m.up)) < 0.7 { // they close in on it
				break
			}
			move = corner.Scale(rise / corner.Dot(m.up))
		}
		wall = hit
	}
	return hit
}

// sheer is the upward part of a normal, either way, within which a face does not end a jump: 20° from upright.
const sheer = 0.35

func (m *mover) isSheer(s *sim.Scratch, hit geom.Hit) bool {
	return hit.Found() && hit.Piece < s.Scenery && math.Abs(hit.Normal.Dot(m.up)) < sheer
}

// passAlong finishes a rise or a drop that a cast has cut short, if a sheer wall did that. It returns what ends it then.
func (m *mover) passAlong(s *sim.Scratch, st *stride, hit geom.Hit, rise float64) geom.Hit {
	st.feet = st.feet.Step(m.up, rise*hit.T)
	if m.isSheer(s, hit) {
		hit = m.sidle(s, st, hit, rise*(1-hit.T), m.elbowRoom())
	}
	return hit
}

// sinkingRoom is the room for a drop: less, and least along the stride's way,
// so that it adds no speed. What is left follows in the next strides.
func (m *mover) sinkingRoom(way, wall geom.Vec) float64 {
	along := max(way.Dot(wall.Without(m.up).Unit()), 0)
	room := (way.Len() - along) / 2
	if m.capsule != nil || wall.Y < sheer { // a box at rest stays on the bevel of a step
		room += feel
	}
	return min(m.elbowRoom(), room)
}

// stretchAlong is stretchLeg along a leaning wall. It changes nothing unless a
// lift is whole, and keeps the way that the stride has made.
func (m *mover) stretchAlong(s *sim.Scratch, st *stride, rise float64, wall geom.Hit) (done bool) {
	tried, way := *st, st.feet.Sub(m.feet).Without(m.up)
	tried.feet = st.feet.Step(m.up, rise*wall.T)
	if rise < 0 {
		m.sidle(s, &tried, wall, rise*(1-wall.T), m.sinkingRoom(way, wall.Normal))
	} else {
		m.sidle(s, &tried, wall, rise*(1-wall.T), m.elbowRoom())
		if tried.feet.Sub(st.feet).Dot(m.up) < rise-geom.Graze || tried.feet.Sub(m.feet).Dot(way) < 0 {
			return false
		}
	}
	*st = tried
	return true
}

// sinksAlong takes a box that rests on a leaning wall down toward ground that lies within a step, if there is any.
func (m *mover) sinksAlong(s *sim.Scratch, st *stride, wall geom.Hit, move geom.Vec) bool {
	if wall.Piece >= s.Scenery {
		return false
	}
	tried := *st
	switch floor := m.sidle(s, &tried, wall, m.feet.Y-m.snap(move)-st.feet.Y, m.sinkingRoom(move, wall.Normal)); {
	case floor.Found() && floor.Normal.Y >= m.rules.walkable:
		m.standOn(s, &tried, floor.Piece, floor.Normal, Grounded)
	case m.groundAhead(s, st.feet, m.footOf(wall.Normal)):
		m.standOn(s, &tried, wall.Piece, m.up, Grounded)
	default:
		return false
	}
	*st = tried
	return true
}

// stepAlong retries a box's blocked stride with a lift along the wall that overhangs it. It keeps that if it takes a step.
func (m *mover) stepAlong(s *sim.Scratch, st *stride, move geom.Vec) {
	lift := m.rules.StepHeight
	wall := m.sweep(s, m.feet, m.up.Scale(lift))
	if !wall.Found() || wall.Piece >= s.Scenery || !m.leans(wall.Normal) {
		return
	}
	var raised stride
	raised.begin(m.feet.Step(m.up, lift*wall.T))
	m.sidle(s, &raised, wall, lift*(1-wall.T), m.elbowRoom())
	raised.begin(raised.feet)
	lift = raised.feet.Y - m.feet.Y
	m.castLevel(s, &raised, move)
	m.stepDown(s, &raised, move, lift)
	gain := raised.feet.Sub(st.feet)
	further := gain.Without(m.up).Without(wall.Normal.Without(m.up).Unit()).Dot(move)
	if raised.ground == Grounded && !raised.refused && gain.Y > feel && further > 0.05*move.Len2() {
		*st = raised
	}
}
