package steer

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/navigate/internal/navmesh"
	"github.com/surefoot-go/surefoot/internal/geom"
)

const (
	// swing is how far it may be carried wide of a corner, in widths.
	swing = 0.1
	// creep is the speed at which it makes the last centimetres, in m/s.
	creep = 0.6
	// onTheSpot is how near it comes to a goal or to the start of a leap, in widths.
	onTheSpot = 0.2
)

// top returns its speed at a full move.
func (a *Agent) top() float64 {
	switch {
	case a.Footing == InWater:
		return a.Swim
	case a.Input.Stoop:
		return a.Top / 2
	}
	return a.Top
}

// traction is the acceleration that it can count on, on the way to a waypoint.
func (a *Agent) traction(w *navmesh.Waypoint) float64 {
	if w.Action == navmesh.Swim {
		return 2 * a.Swim
	}
	return a.Acceleration * min(w.Grip, 1)
}

// walk sets the wish on a leg that keeps to the ground.
func (a *Agent) walk(dt float64) {
	for a.Next < len(a.Path)-1 && a.passed(dt) {
		if a.Next++; a.leaping() {
			a.Flight, a.Aloft = 0, false
			a.leap(dt)
			return
		}
	}
	w := &a.Path[a.Next]
	way := level(w.At.Sub(a.Body.Feet))
	distance := way.Len()
	a.Input.Stoop = w.Action == navmesh.Crouch ||
		a.Next+1 < len(a.Path) && a.Path[a.Next+1].Action == navmesh.Crouch && distance < 2*a.Body.Half
	if a.Next == len(a.Path)-1 {
		a.finish(way)
		return
	}
	// It brakes with half its traction for each corner ahead that needs it.
	speed, ahead, in := a.Pace*a.top(), distance, way.Unit()
	traction := a.traction(w)
	for i := a.Next; i < len(a.Path) && traction*ahead < speed*speed; i++ {
		limit := creep
		var out geom.Vec
		if i+1 < len(a.Path) {
			out = level(a.Path[i+1].At.Sub(a.Path[i].At))
			limit = a.cornerSpeed(in, out, &a.Path[i+1])
		}
		speed = min(speed, math.Sqrt(limit*limit+traction*ahead))
		if out.IsZero() || a.Path[i+1].Action.Leaps() {
			break
		}
		ahead, in = ahead+out.Len(), out.Unit()
	}
	if a.barred {
		speed = min(speed, 4*distance)
	}
	a.wish = a.aim(w.At).Scale(speed)
}

// aim returns the direction to the end of the leg at hand that also brings it back onto the leg.
func (a *Agent) aim(end geom.Vec) geom.Vec {
	const settle = 0.1 // s
	way, leg := level(end.Sub(a.Body.Feet)), level(end.Sub(a.Path[a.Next-1].At)).Unit()
	along, sighted := way.Dot(leg), a.Body.Half+settle*level(a.Body.Velocity).Len()
	return way.Step(leg, -max(along-sighted, 0)).Unit()
}

// sway is the most sideways speed, in m/s, with which it may leave the ground.
func (a *Agent) sway() float64 {
	return min(max(math.Sqrt(a.Acceleration*a.AirControl*a.Body.Half/6), creep/3), 2*creep)
}

// cornerSpeed is the most at which it can turn from a direction onto the leg to a waypoint.
func (a *Agent) cornerSpeed(in, out geom.Vec, to *navmesh.Waypoint) float64 {
	across, cos := 1.0, in.Dot(out.Unit())
	if cos > 0 {
		across = math.Sqrt(max(1-cos*cos, 1e-6))
	}
	if to.Action.Leaps() {
		return min(a.sway()/2/across, max(a.airSpeed(out.Len()), creep))
	}
	return max(math.Sqrt(2*a.traction(to)*swing*2*a.Body.Half)/across, creep)
}

// passed reports whether the waypoint at hand is behind it.
func (a *Agent) passed(dt float64) bool {
	w, next, velocity := &a.Path[a.Next], &a.Path[a.Next+1], level(a.Body.Velocity)
	way, out := level(w.At.Sub(a.Body.Feet)), level(next.At.Sub(w.At)).Unit()
	stride, width := velocity.Len()*dt, 2*a.Body.Half
	if next.Action.Leaps() {
		lax := 1 + min(2*a.Stalled, 4) // one who is jostled makes do with less
		ready := a.Footing == OnGround && a.levelWith(w) ||
			a.Footing != InAir && math.Abs(w.At.Y-a.Body.Feet.Y) < lax*a.Body.Height/12
		return ready && !a.barred && way.Len() < max(onTheSpot*width*min(lax, 2), stride) && way.Without(out).Len() < lax*width/20 &&
			velocity.Without(out).Len() < a.sway() && velocity.Dot(out) > -a.sway()/2
	}
	in := level(w.At.Sub(a.Path[a.Next-1].At))
	if in.IsZero() { // it has landed, and is on its way to the spot
		return way.Len() < max(onTheSpot*width, stride)
	}
	// Within a cell and a half it may be round a corner that the mesh, which is cautious, puts further on.
	beyond := way.Dot(out) < 0 && (way.Len() < 1.5*a.Mesh.Cell() && next.Action == w.Action || way.Dot(in) <= 0 && way.Len() < width)
	return beyond || way.Len() < max(width/20, stride)
}

// levelWith reports whether it is on a waypoint's storey. On a slope a box rests well above the ground under its middle.
func (a *Agent) levelWith(w *navmesh.Waypoint) bool {
	above := a.Body.Feet.Y - w.At.Y
	return above > -a.Body.Height/2 && above < a.Body.Height/2+a.Body.Half
}

// finish sets the wish on the last leg, and sees whether it is there.
func (a *Agent) finish(way geom.Vec) {
	last := &a.Path[a.Next]
	// The goal may be a little nearer to a wall than any node is.
	way = way.Add(level(a.Goal.Sub(last.At)).Capped(a.Mesh.Cell()))
	distance, width, speed := way.Len(), 2*a.Body.Half, level(a.Body.Velocity).Len()
	// Where letting go stops it soon enough it coasts in, and does not turn round to brake.
	rate := max(a.Coasting*min(last.Grip, 1), 2)
	approach := func(distance float64) float64 {
		return min(rate*distance, math.Sqrt(a.traction(last)*distance)) + creep/3
	}
	if a.Target != nil {
		away := level(a.Target.Velocity).Dot(way.Unit())
		if a.caughtUp(0) {
			if a.become(Arrived, nil); away < creep {
				a.Path = a.Path[:0]
				return
			}
		}
		beyond := min(distance, level(a.Target.Feet.Sub(a.Body.Feet)).Len()) - a.reach()
		if distance < onTheSpot*width {
			a.Due = true
		} else if !a.caughtUp(followSlack) {
			beyond = max(beyond, distance/2)
		}
		a.wish = a.aim(last.At).Scale(min(a.Pace*a.top(), approach(max(beyond, 0))+max(away, 0)))
		return
	}
	near := distance < onTheSpot*width && speed < rate*onTheSpot*width+creep/2 || distance < a.Mesh.Cell()+onTheSpot*width && a.Stalled > heldUp && speed < creep/6
	if near && a.Footing != InAir && a.levelWith(last) && !a.Due {
		a.Path = a.Path[:0]
		a.become(Arrived, nil)
		return
	}
	direction := way.Unit()
	if distance > width {
		direction = a.aim(last.At)
	}
	a.wish = direction.Scale(min(a.Pace*a.top(), approach(distance)))
}

// drive returns the move that brings its level velocity to a wanted one.
func (a *Agent) drive(wanted geom.Vec) geom.Vec {
	const stiffness = 2.5 // of the correction across its way; more would ring
	top := a.top()
	if top <= 0 {
		return geom.Vec{}
	}
	velocity, own := level(a.Body.Velocity), wanted.Sub(level(a.Carrier))
	miss := wanted.Sub(velocity)
	direction := own.Unit()
	along := miss.Dot(direction)
	// A short move is no brake, so beyond some excess it pushes the other way.
	spare := creep / 2
	if a.Footing == OnGround {
		spare = creep + own.Len()/4
	}
	if direction.IsZero() && miss.Len() < spare {
		return geom.Vec{}
	}
	move := own.Step(miss.Without(direction), stiffness).Step(direction, max(along, 0))
	if along < -spare {
		move = miss.Scale(stiffness)
	}
	return move.Scale(1 / top).Capped(1)
}
