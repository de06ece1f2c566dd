package navmesh

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Action is how a waypoint is reached from the one before.
type Action uint8

// The actions. Those from Jump on are leaps.
const (
	Walk Action = iota
	Crouch
	Swim
	Jump
	Drop
	Climb
)

// Leaps reports whether the action leaves the ground.
func (a Action) Leaps() bool { return a >= Jump }

// Waypoint is the end of a straight leg of a path.
type Waypoint struct {
	At     geom.Vec
	Action Action
	Grip   float64 // of the ground on the leg
}

// gate is a segment in a region that a path crosses, with its ends as one who crosses it sees them.
type gate struct {
	left, right point
	region      *region
	class       class // of the way up to it
}

type corner struct {
	Place
	class class // of the way up to it
}

// appendPath turns the chain of regions that a search has left into waypoints.
func (m *Mesh) appendPath(dst []Waypoint, start, goal Place) []Waypoint {
	s := &m.search
	s.chain = s.chain[:0]
	for r := goal.region; r != start.region; r = r.parent {
		s.chain = append(s.chain, r)
	}
	dst = append(dst, m.waypoint(start, start.region.class))
	s.gates = s.gates[:0]
	for _, r := range slices.Backward(s.chain) {
		if r.by >= 0 {
			s.addGates(r.parent, &r.parent.portals[r.by])
			continue
		}
		l := r.parent.leaps[^r.by]
		dst = m.appendWalk(dst, start, Place{l.from.point(), r.parent})
		start = Place{l.to.point(), r}
		dst = append(dst, m.waypoint(start, class{action: l.action, grip: r.parent.grip}))
		if l.action == Climb {
			dst[len(dst)-1].At.Y = metres(l.to.top) // what it has to get over
		}
	}
	return m.appendWalk(dst, start, goal)
}

// addGates adds the last row of nodes before a portal and the first after it. The way between them is of the dearer class.
func (s *search) addGates(from *region, p *portal) {
	near := p.line - float64(stepX[p.side]+stepZ[p.side])
	across := func(line float64) (left, right point) {
		left, right = point{line, p.low}, point{line, p.high}
		if p.side >= south {
			left, right = point{p.low, line}, point{p.high, line}
		}
		if p.side == west || p.side == south {
			return right, left
		}
		return left, right
	}
	between := from.class
	if p.to.action == Crouch || from.action != Crouch && p.to.cost > from.cost {
		between = p.to.class
	}
	left, right := across(near)
	s.gates = append(s.gates, gate{left, right, from, from.class})
	left, right = across(p.line)
	s.gates = append(s.gates, gate{left, right, p.to, between})
}

// appendWalk appends the shortest way through the gates, and uses them up.
func (m *Mesh) appendWalk(dst []Waypoint, from, to Place) []Waypoint {
	s := &m.search
	s.gates = append(s.gates, gate{to.point, to.point, to.region, to.region.class})
	s.corners = append(s.corners[:0], corner{Place: from})
	for apex, first := from.point, 0; first < len(s.gates); {
		next, at := funnel(s.gates, first, apex)
		for i := first; i < at; i++ {
			if g := &s.gates[i]; g.class != s.gates[i+1].class {
				s.addCorner(g.crossing(apex, next), g)
			}
		}
		s.addCorner(next, &s.gates[at])
		apex, first = next, at+1
	}
	s.gates = s.gates[:0]
	// The borders between regions leave corners in open ground, which are cut here.
	last := s.corners[0].Place
	for i := 1; i < len(s.corners); i++ {
		c := &s.corners[i]
		if i+1 < len(s.corners) && c.class == s.corners[i+1].class && m.fits(last, s.corners[i+1].Place, c.class) {
			continue
		}
		dst, last = append(dst, m.waypoint(c.Place, c.class)), c.Place
	}
	return dst
}

func (s *search) addCorner(p point, g *gate) {
	if p != s.corners[len(s.corners)-1].point {
		s.corners = append(s.corners, corner{Place{p, g.region}, g.class})
	}
}

// turn is positive if b lies to the right of the line from the apex through a.
func turn(apex, a, b point) float64 {
	return float64((a.x-apex.x)*(b.z-apex.z)) - float64((a.z-apex.z)*(b.x-apex.x))
}

// funnel returns the first corner of a string pulled taut from an apex through gates, and the gate that it lies on.
func funnel(gates []gate, first int, apex point) (next point, at int) {
	left, right, leftAt, rightAt := apex, apex, first, first
	for i := first; i < len(gates); i++ {
		g := &gates[i]
		if i == first && turn(apex, g.left, g.right) == 0 {
			// The apex is in line with the gate: on it, or beside it along the region's edge.
			return g.nearest(apex), i
		}
		if turn(apex, right, g.right) <= 0 {
			if turn(apex, left, g.right) < 0 {
				return left, leftAt
			}
			right, rightAt = g.right, i
		}
		if turn(apex, left, g.left) >= 0 {
			if turn(apex, right, g.left) > 0 {
				return right, rightAt
			}
			left, leftAt = g.left, i
		}
	}
	return gates[len(gates)-1].left, len(gates) - 1
}

func (g *gate) nearest(p point) point {
	return point{
		min(max(p.x, min(g.left.x, g.right.x)), max(g.left.x, g.right.x)),
		min(max(p.z, min(g.left.z, g.right.z)), max(g.left.z, g.right.z)),
	}
}

// crossing returns where the line between two points passes the gate.
func (g *gate) crossing(a, b point) point {
	before, after := math.Abs(turn(g.left, g.right, a)), math.Abs(turn(g.left, g.right, b))
	share := before / (before + after + 1e-12)
	return g.nearest(point{a.x + (b.x-a.x)*share, a.z + (b.z-a.z)*share})
}

func (m *Mesh) waypoint(p Place, c class) Waypoint {
	return Waypoint{m.Position(p), c.action, float64(c.grip)}
}
