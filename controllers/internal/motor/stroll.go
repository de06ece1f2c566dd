package motor

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Stroll is Run for the commonest tick: a full move on firm ground or in free flight, with +Y up and nothing else going on. It turns
// the character, and returns the impulse for the caller to apply. In two dimensions, fewer sums wait for each other.
func (s *State) Stroll(r *Rules) (impulse geom.Vec, ok bool) {
	x, z := s.Input.Move.X, s.Input.Move.Z
	squared, top := x*x+z*z, s.TopSpeed(r)
	if squared <= 1-unit || top <= 0 || !s.atLeisure() {
		return impulse, false
	}
	scale := 1.5 - squared/2
	if squared >= 1+unit {
		scale = 1 / math.Sqrt(squared)
	}
	x, z = x*scale, z*scale
	if heading := s.Heading(); heading.X*x+heading.Z*z <= aligned {
		s.turnBy(r, geom.Vec{X: x, Z: z})
	}
	grip, v := s.Grip, s.Own()
	if impulse.Y = -v.Y; s.Ground == Airborne {
		grip, impulse.Y = r.AirControl, -s.StrollPlan(r).Fall
	}
	fromRest := r.gainFor(top, grip)
	gain, kept := thrust(math.Sqrt(v.X*v.X+v.Z*v.Z), top, fromRest)
	return geom.Vec{X: v.X*(kept-1) + x*gain, Y: impulse.Y, Z: v.Z*(kept-1) + z*gain}, true
}

// StrollPlan returns the plan that goes with a stroll.
func (s *State) StrollPlan(r *Rules) Plan {
	if s.Ground == Airborne {
		return Plan{Fall: s.Gravity * r.Dt / 2}
	}
	return Plan{Follow: true}
}

// atLeisure reports whether walking and falling are all that the tick has to do.
func (s *State) atLeisure() bool {
	if (s.rising || s.leaping) && (s.Ground != Airborne || s.Own().Y <= 0 || s.rising && !s.Input.Jump) { // its jump ends
		return false
	}
	return s.Ground != Steep && s.Mode == Walking && !(s.Pushed || s.Loose || s.Input.Fly || s.Drive.ended) &&
		s.JumpWanted+s.Ladder+s.Submerged+s.Slide+s.Drive.Left+s.Aim.Len2() <= 0 && s.Up.Y >= 1
}
