package motor

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
)

const (
	noInput = 1e-12     // the squared length of a move that counts as none
	unit    = 1e-6      // by how much that of a unit vector in float32 may be off
	aligned = 1 - 1e-10 // the cosine within which it has no more to turn
)

// walk returns the impulse of thrust against drag, or of braking, at a level velocity v over the ground.
func (s *State) walk(r *Rules, v geom.Vec, standing bool) geom.Vec {
	grip := r.AirControl
	if standing {
		grip = s.Grip
	}
	direction, share := s.Wish()
	top := s.TopSpeed(r)
	if share*top == 0 {
		if standing && v.Len2() < tolerance.Stopped*tolerance.Stopped && !s.Pushed {
			return v.Neg()
		}
		return v.Scale(r.coasted(grip, standing) - 1)
	}
	s.turnToward(r, direction)
	if s.Ground == Steep { // drag on its slide would hold it up there
		if downhill := s.Normal.Without(s.Up).Unit(); direction.Dot(downhill) < 1e-6 {
			v = v.Step(downhill, -max(v.Dot(downhill), 0))
		}
	}
	speed, wanted := v.Len(), share*top
	if share == 1 || speed <= wanted {
		gain, kept := thrust(speed, wanted, r.gainFor(wanted, grip))
		return v.Scale(kept-1).Step(direction, gain)
	}
	// A short move is no brake: speed beyond what it asks fades no faster than with no move or a full one.
	after := func(top float64) float64 {
		gain, kept := thrust(speed, top, r.gainFor(top, grip))
		return speed*kept + gain
	}
	excess := max(after(wanted), min(speed*r.coasted(grip, standing), after(top))) - wanted
	gain, kept := thrust(wanted, wanted, r.gainFor(wanted, grip))
	return v.Scale((wanted*kept+excess)/speed-1).Step(direction, gain)
}

// thrust returns the speed that a tick's thrust adds, and the share of the velocity that drag leaves.
// Along a line this solves v' = a·(1 - v²/top²) exactly, and it cannot reverse the motion at any speed.
func thrust(speed, top, fromRest float64) (gain, kept float64) {
	kept = top / (top + fromRest*speed)
	return fromRest * top * kept, kept
}

// gainFor returns the share of a top speed that a tick from rest reaches.
func (r *Rules) gainFor(top, grip float64) float64 {
	if grip == 1 && top == r.MaxSpeed {
		return r.gain
	}
	return tanh(r.Acceleration*grip*r.Dt, top)
}

// coasted returns the share of the velocity that a tick with no move leaves.
func (r *Rules) coasted(grip float64, standing bool) float64 {
	switch {
	case !standing:
		return 1
	case grip == 1:
		return r.braked
	}
	return power(r.braked, grip)
}

// Wish returns the level direction of the input, and the share of the top speed that it asks for.
func (s *State) Wish() (direction geom.Vec, share float64) {
	wish := s.Input.Move.Without(s.Up)
	if s.Ground == Steep {
		wish = wish.Clip(s.Normal.Without(s.Up).Unit()) // driving into it would hold it up there
	}
	squared := wish.Len2()
	if squared < noInput {
		return geom.Vec{}, 0
	}
	if math.Abs(squared-1) < unit { // one Newton step saves the root
		return wish.Scale(1.5 - squared/2), 1
	}
	length := math.Sqrt(squared)
	return wish.Scale(1 / length), min(length, 1)
}

// TopSpeed returns the speed that a full move asks for.
func (s *State) TopSpeed(r *Rules) float64 {
	switch {
	case s.Crouching:
		return r.MaxSpeed / 2
	case s.Input.Sprint:
		return r.MaxSpeed * r.SprintFactor
	}
	return r.MaxSpeed
}

// turnToward turns it to where it is going, unless it has an aim.
func (s *State) turnToward(r *Rules, direction geom.Vec) {
	if s.Aim.IsZero() || s.OnLedge() {
		s.turnBy(r, direction)
	}
}

// turnBy turns the heading, by no more than a tick's turn, to a level unit vector.
func (s *State) turnBy(r *Rules, direction geom.Vec) {
	heading := s.Heading()
	cos := heading.Dot(direction)
	if cos > aligned || r.TurnSpeed == 0 || direction.IsZero() {
		return
	}
	halfSin, halfCos := r.halfTurnSin, r.halfTurnCos
	if cos > r.turnCos {
		halfSin, halfCos = math.Sqrt((1-cos)/2), math.Sqrt((1+cos)/2)
	}
	axis := s.Up.Scale(math.Copysign(halfSin, heading.Cross(direction).Dot(s.Up)))
	s.Turn(geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: halfCos})
}
