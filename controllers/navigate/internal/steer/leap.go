package steer

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/navigate/internal/navmesh"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// airSpeed is the most from which air control stops it within a distance.
func (a *Agent) airSpeed(distance float64) float64 {
	const settle = 10 // 1/s
	return min(a.Top, math.Sqrt(1.2*a.Acceleration*a.AirControl*distance), settle*distance)
}

// leap sets the input for a jump, a drop or a climb, and ends it where it has come down.
func (a *Agent) leap(dt float64) {
	const hopeless = 2 // s without progress
	from, to := a.Path[a.Next-1].At, &a.Path[a.Next]
	way, height := level(to.At.Sub(a.Body.Feet)), a.Body.Feet.Y-to.At.Y
	a.Input.Press = a.Flight == 0 && to.Action == navmesh.Jump
	a.Input.Jump = to.Action == navmesh.Jump
	a.Flight++
	a.Aloft = a.Aloft || !a.supported()
	down := a.Aloft && a.supported()
	there := math.Abs(height) < math.Abs(a.Body.Feet.Y-from.Y)+a.Step && math.Abs(height) < a.Step+2*a.Body.Half
	switch {
	case a.Footing != InAir && (a.Footing != OnLadder || height > 0) && a.Flight > 1 && there && way.Len() < 1.5*a.Body.Half:
		a.land()
		return
	case down && !there && (to.Action == navmesh.Jump || a.Body.Feet.Y < min(from.Y, to.At.Y)-a.Body.Half) ||
		a.Stalled > hopeless && float64(a.Flight)*dt > hopeless && a.Footing != InAir:
		a.setBack()
		a.land()
		a.Path, a.Due = a.Path[:0], true
		return
	case to.Action == navmesh.Climb:
		a.climb(from, to.At)
		return
	}
	speed := a.airSpeed(way.Len())
	if a.supported() && !a.Input.Press {
		speed = max(speed, creep)
	} else if rise, g := a.Body.Velocity.Y, a.Mesh.Gravity; a.Footing == InAir && rise*rise+2*g*height > 0 {
		// It does not brake if it would then fall short.
		if seconds := (rise + math.Sqrt(rise*rise+2*g*height)) / g; seconds > 0 {
			speed = max(speed, min(a.Top, 1.2*(way.Len()-a.Body.Half/2)/seconds))
		}
	}
	a.wish = a.aim(to.At).Scale(speed)
	a.Input.Move = a.drive(a.wish)
}

// land ends a leap. Unless the next leg is a walk, it still has to get to the very spot.
func (a *Agent) land() {
	a.Flight, a.Aloft, a.Input, a.Stalled = 0, false, Input{}, 0
	a.Path[a.Next].Action = navmesh.Walk
	if a.Footing == InWater {
		a.Path[a.Next].Action = navmesh.Swim
	}
	a.Path[a.Next-1].At = a.Path[a.Next].At
}

// climb gets it onto a ladder, along it and off it. The ladder is on the upper end's side of the lower.
func (a *Agent) climb(from, to geom.Vec) {
	feet, up := a.Body.Feet, to.Y > from.Y
	onward := level(to.Sub(from)).Unit()
	// It keeps in line with both ends.
	inLine := level(to.Sub(feet)).Without(onward).Scale(4).Capped(0.5)
	slow := 2 * creep / max(a.top(), 2*creep)
	var move geom.Vec
	switch {
	case up && feet.Y > to.Y+a.Step/4 && a.Footing == OnLadder: // the ladder goes on, past where it gets off
		if move = level(to.Sub(feet)).Scale(4).Capped(1); level(a.Body.Velocity).Len() < creep/2 {
			move.Y = 1 // the edge is higher than the ground behind it
		}
	case up && feet.Y > to.Y-a.Step/2 && a.Footing != OnLadder:
		move = a.drive(level(to.Sub(feet)).Unit().Scale(2 * creep))
	case up && a.Footing == OnLadder:
		if move = inLine.Add(geom.UnitY()); feet.Y > to.Y-a.Step-a.Body.Half {
			move = move.Step(onward, 0.7)
		}
	case up:
		move = onward.Add(inLine).Scale(slow).Add(geom.Vec{Y: 0.5})
	case a.Footing == OnLadder:
		if move = inLine.Sub(geom.UnitY()); feet.Y > from.Y-a.Step-a.Body.Half && a.Body.Velocity.Y > -creep/4 {
			move = move.Step(onward, 0.5) // it still rests on the edge
		}
	case a.Footing == InAir && feet.Y < from.Y-a.Body.Half:
		move = onward.Scale(-slow) // it has lost its hold
	default:
		move = a.drive(level(to.Sub(feet)).Unit().Scale(1.5 * creep))
	}
	a.wish, a.Input.Move = level(move), move
}
