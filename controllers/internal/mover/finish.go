package mover

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/plane"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Finish implements sim.Mover.
func (m *Mover) Finish(s *sim.Scratch) {
	if m.Mode == motor.Waiting {
		return
	}
	if m.Actor.Alone() {
		m.Carry(s)
	}
	m.advance(s)
}

// advance makes the move that Carry has left, and ends the tick.
func (m *Mover) advance(s *sim.Scratch) {
	a := &m.Actor
	switch m.figure.Ahead = (geom.Vec{}); {
	case m.buried:
		m.Apply(m.Own().Neg())
		m.plan.Fall = 0
	case m.staysInClearing(s, m.move):
		m.figure.Place = m.figure.Place.Add(m.move)
	default:
		m.walk(s)
	}
	if m.Ground != motor.Grounded {
		m.Apply(m.Up.Scale(-m.plan.Fall))
		m.AirTime += m.Rules.Dt
	}
	if m.jammed && !m.Crushed {
		m.checkCrush(s)
	}
	a.WillGather = !m.footing.Clearing.Covers(m.figure.Place.Add(m.move))
	m.publish()
	if a.Probes != nil {
		m.showTouches(s)
	}
	if len(m.touches) > 0 {
		if m.Rules.Shove > 0 {
			m.shove()
		}
		if m.endTouches(s); m.Rules.MantleHeight > 0 && m.Ground != motor.Grounded && m.Mode == motor.Walking && m.Drive.Left == 0 {
			m.reachForLedge(s)
		}
	}
	if len(m.zones) > 0 || s.World.HasZones() {
		m.crossZones(s)
	}
	if !a.Alone() {
		m.coarsen()
	}
	m.catchUp()
	m.rest()
}

// staysInClearing reports whether a move is known to be free, and to keep the same ground or none.
// The overlay gets the casts that this would save.
func (m *Mover) staysInClearing(s *sim.Scratch, move geom.Vec) bool {
	a, c, end := &m.Actor, &m.footing.Clearing, m.figure.Place.Add(move)
	return (m.plan.Follow && c.Covers(end) || m.Ground == motor.Airborne && m.Mode == motor.Walking && c.Holds(end)) &&
		!a.NearBodies && !a.Disturbed && a.Probes == nil && m.figure.InOneStride(move) && (!a.InCompany || !m.crowded && m.figure.Unhindered(s, m.figure.Place, move))
}

// walk makes what is left of the move, and takes in where that ends.
func (m *Mover) walk(s *sim.Scratch) {
	var feet geom.Vec
	var end *walk.Footing
	if f := m.Type.foresight(); f != nil && f.valid && m.Velocity.Sub(m.figure.Intent).Len2() < tolerance.Still*tolerance.Still {
		feet, end = m.figure.Place.Add(m.move).Add(f.lift), &f.footing
	} else {
		w := m.walker(s)
		if w.Walk(m.move); len(w.Walls) > 0 {
			m.stopAt(w.Walls)
		}
		feet, end = w.Feet, &w.Footing
	}
	if lifted := feet.Sub(m.figure.Place).Sub(m.move).Dot(m.Up); math.Abs(lifted) > geom.Graze {
		m.noteLift(end, lifted)
	}
	m.figure.Place = feet
	stood := m.Ground == motor.Grounded
	switch {
	case m.bears(end):
		if m.stand(end); !m.plan.Follow {
			m.land(s, stood)
		}
		return
	case end.Ground != motor.Grounded:
		m.stand(end)
	default:
		if m.stand(&walk.Footing{}); end.Cell >= blocks.Unloaded {
			m.Mode, m.plan.Fall = motor.Waiting, 0
		}
	}
	if stood {
		m.AirTime = -m.Rules.Dt
	}
}

// bears reports whether a footing is ground to stand on: not voxels that are not loaded, nor a character in free flight.
func (m *Mover) bears(f *walk.Footing) bool {
	return f.Ground == motor.Grounded && f.Cell < blocks.Unloaded && (f.Support.Actor == nil || walk.FigureOf(f.Support.Actor).Firm)
}

// stand takes on a footing, which may be none.
func (m *Mover) stand(f *walk.Footing) {
	if f.Support != m.footing.Support || f.Cell != m.footing.Cell || m.Actor.Disturbed || f.Support == nil || f.Support.ID != m.support {
		if f.Support != m.footing.Support {
			m.bearing, m.Loose = geom.Vec{}, false
		}
		if m.support, m.Grip, m.Slide, m.belt = 0, 0, 0, (geom.Vec{}); f.Support != nil {
			surface := f.Support.MaterialAt(f.Cell)
			m.support, m.Grip, m.Slide, m.belt = f.Support.ID, surface.Grip, surface.Slide, surface.Belt.Without(m.Up)
		}
	}
	m.footing, m.Ground, m.Normal = *f, f.Ground, f.Normal
}

// stopAt notes the walls of a walk. If no solver has its velocity, they also take their part of that.
func (m *Mover) stopAt(walls []walk.Wall) {
	var planes [mostTouches]plane.Plane
	walls = walls[:min(len(walls), len(planes))]
	for i := range walls {
		wall := &walls[i]
		planes[i] = plane.Plane{Normal: wall.Normal, Least: m.speedOf(wall)}
		if wall.Collider == nil || wall.Slope {
			continue
		}
		if m.press(wall.Collider, wall.Normal); wall.Collider.Actor != nil { // it may be walking away
			planes[i].Least -= max(m.figure.Place.Sub(wall.Feet).Dot(wall.Normal), 0) / m.Rules.Dt
		}
	}
	if !m.Actor.Joined() {
		m.Velocity = plane.Nearest(m.Velocity, planes[:len(walls)])
	}
}

// noteLift deals with height that a step or a slope gave or took, in metres.
func (m *Mover) noteLift(end *walk.Footing, lifted float64) {
	if !m.plan.Follow {
		if lifted < 0 {
			return
		}
		if rise := m.Own().Dot(m.Up); rise > 0 && m.Mode == motor.Walking { // the jump is that much nearer to its top
			m.Apply(m.Up.Scale(math.Sqrt(max(rise*rise-2*m.Gravity*lifted, 0)) - rise))
		}
	}
	if min(m.Normal.Dot(m.Up), end.Normal.Dot(m.Up)) < tolerance.Level {
		slope := m.move.Len() * m.Rules.Climb // a slope needs no smoothing
		if math.Abs(lifted) <= slope {
			return
		}
		lifted -= math.Copysign(slope, lifted)
	}
	if end.Ground == motor.Grounded && end.Support.Fixed() || math.Abs(lifted) > tolerance.Dip {
		m.lag = min(max(m.lag+lifted, -m.Height/2), m.Height/2)
	}
}

// land stops its fall, and leaves it the level velocity that it has. A dynamic body takes the blow in the next tick.
func (m *Mover) land(s *sim.Scratch, stood bool) {
	ground, support := m.groundVelocity(), m.footing.Support
	m.Land()
	if support.Dynamic() {
		m.Carrier = m.Carrier.Without(m.Up).Step(m.Up, ground.Dot(m.Up))
	} else {
		m.Carrier = ground
		m.Apply(m.Up.Scale(-m.Own().Dot(m.Up)))
	}
	if !stood {
		speed := max(ground.Sub(m.figure.Intent).Dot(m.Up), 0)
		s.Report(sim.Event{Type: sim.Landed, Cell: m.footing.Cell, Actor: &m.Actor, Other: support, Point: m.figure.Place, Normal: m.Normal, Speed: speed})
	}
}

// checkCrush reports a squeeze, once: an overlap that is left with something that it could not get out of the way of.
func (m *Mover) checkCrush(s *sim.Scratch) {
	crusher := m.World.Collider(m.crusher)
	if c := m.walker(s).Nearest(crusher); c.Gap < -tolerance.Crush {
		m.Crushed = true
		s.Report(sim.Event{Type: sim.Crushed, Cell: c.Cell, Actor: &m.Actor, Other: crusher, Point: c.Point, Normal: c.Normal})
	}
}

// catchUp lets the drawn feet follow the real ones.
func (m *Mover) catchUp() {
	// Whether it has lately taken a step is as good as random, so this has no branch.
	lag, kept := m.lag*m.Rules.Lagged, uint64(0)
	if math.Abs(lag) >= geom.Graze {
		kept = math.MaxUint64
	}
	m.lag = math.Float64frombits(math.Float64bits(lag) & kept)
}

// rest sends a character with nothing to do to sleep.
func (m *Mover) rest() {
	f := &m.figure
	if m.Idle() && m.Carrier.IsZero() && !m.Loose && !m.Actor.Disturbed && !m.crowded && len(m.touches) == 0 && m.previousLag == 0 && m.lag == 0 &&
		m.Crouching == m.Input.Crouch && f.Place.Sub(f.Previous).Len2() < tolerance.Rounding*tolerance.Rounding && m.previousFacing == m.Facing {
		m.Apply(m.Own().Neg())
		m.Actor.Asleep, f.Previous, f.Intent = true, f.Place, geom.Vec{}
	}
}
