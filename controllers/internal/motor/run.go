package motor

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Shares of its height under water at which a character starts to swim, floats, and has its head under.
const swimDepth, floatDepth, diveDepth = 0.55, 0.72, 0.9

// Plan is what the motor decides for one tick, beside its impulses.
type Plan struct {
	// Follow keeps the feet on the ground, up steps and down.
	Follow bool
	Jumped bool
	// Fall is the speed that gravity adds after the move. Half before and half after is exact for free flight.
	Fall float64
}

// Run applies a tick's impulses.
func (s *State) Run(r *Rules) (p Plan) {
	if impulse, ok := s.Stroll(r); ok {
		s.Apply(impulse)
		return s.StrollPlan(r)
	}
	if s.OnLedge() { // Hold has been its tick
		return p
	}
	if s.Drive.ended {
		s.endDrive(r)
	}
	if !s.Aim.IsZero() {
		s.turnBy(r, s.Aim.Without(s.Up).Unit())
	}
	s.chooseMode()
	p.Follow = s.Ground == Grounded && s.Mode == Walking
	weight, lift := s.Gravity*r.Dt, 0.0
	if s.Pushed {
		lift = s.Force.Dot(s.Up) * r.Dt * r.PerMass
		p.Follow = s.takePushes(r).Dot(s.Up) <= weight && p.Follow
	}
	if s.rising || s.leaping || s.JumpWanted > 0 {
		p.Jumped = s.jump(r, p.Follow)
		p.Follow = p.Follow && !p.Jumped
	}
	own := s.Own()
	rise := own.Dot(s.Up)
	switch {
	case s.Drive.Left > 0:
		if s.Mode != Walking {
			s.Apply(s.float(r, own))
		}
		if lifts := s.drive(r); s.Drive.Weightless {
			p.Follow = p.Follow && !lifts
			return p
		}
	case s.Mode != Walking:
		s.Apply(s.float(r, own))
	default:
		if s.Apply(s.walk(r, own.Step(s.Up, -rise), p.Follow)); p.Follow && s.Slide > 0 {
			s.Apply(s.Normal.Without(s.Up).Scale(s.Slide * weight * s.Normal.Dot(s.Up)))
		}
	}
	switch {
	case s.Mode != Walking:
	case !p.Follow:
		p.Fall = (weight - lift) / 2
		s.Apply(s.Up.Scale(p.Fall - weight))
	case s.Loose:
		s.Apply(s.Up.Scale(-weight))
	default: // the support, which pulls down too
		s.Apply(s.Up.Scale(-rise))
	}
	return p
}

// takePushes applies the impulse and the force from outside, and returns the velocity that they add.
func (s *State) takePushes(r *Rules) (push geom.Vec) {
	push = s.Impulse.Step(s.Force, r.Dt).Scale(r.PerMass)
	s.Apply(push)
	s.Apply(s.Next().Capped(geom.MaxSpeed).Sub(s.Next()))
	if !s.Input.Move.IsZero() {
		s.Knock = s.Knock.Scale(r.knocked)
	}
	way := s.Knock.Add(push).Unit()
	if speed := min(s.Knock.Add(push).Len(), s.Own().Dot(way)); speed > tolerance.Stopped {
		s.Knock = way.Scale(speed)
	} else {
		s.Knock = geom.Vec{}
	}
	s.Impulse, s.Pushed = geom.Vec{}, !s.Force.IsZero() || !s.Knock.IsZero() || s.Drive.Left > 0
	return push
}

func (s *State) chooseMode() {
	switch {
	case s.Input.Fly:
		s.Mode, s.Carrier = Flying, geom.Vec{}
	case s.leaping || s.Ladder == 0 && s.Submerged <= swimDepth:
		s.Mode = Walking
	case s.Ladder > 0 && (s.Ground != Grounded || s.Input.Move.Dot(s.Up) > 0.1):
		s.Mode, s.Carrier = Climbing, s.Flow
	case s.Submerged > swimDepth && (s.Ground != Grounded || s.Submerged > floatDepth):
		s.Mode, s.Carrier = Swimming, s.Flow
	default:
		s.Mode = Walking
	}
}

// Idle reports whether a tick would change nothing, on ground that stays still.
func (s *State) Idle() bool {
	return s.Input.Move.IsZero() && s.Ground == Grounded && s.Mode == Walking && !s.Pushed && s.JumpWanted == 0 && !s.Input.Fly && s.Drive == Drive{} &&
		s.Submerged <= swimDepth && s.Own().Len2() < tolerance.Still*tolerance.Still
}

// jump applies the impulse of a press, or of letting go.
func (s *State) jump(r *Rules, standing bool) (jumped bool) {
	rise := s.Own().Dot(s.Up)
	if rise <= 0 || s.Mode == Flying {
		s.rising, s.leaping = false, false
	} else if s.rising && !s.Input.Jump {
		rise, s.rising = rise/2, false
		s.Apply(s.Up.Scale(-rise))
	}
	if s.JumpWanted <= 0 {
		return false
	}
	s.JumpWanted = max(s.JumpWanted-r.Dt, 0)
	firm := s.Ground == Grounded || s.Mode == Climbing || s.Mode == Swimming || s.jumpsUsed == 0 && s.AirTime < r.CoyoteTime
	used := max(s.jumpsUsed, 1)
	if firm {
		used = 0
	}
	if int(used) >= r.Jumps || s.Mode == Flying || s.Drive.Weightless || s.Crushed || s.Mode == Swimming && s.Submerged > diveDepth {
		return false
	}
	height, lost := r.JumpHeight, 0.0
	if s.Mode == Swimming || s.Submerged > swimDepth {
		height = max(height, s.Submerged*s.Height+r.StepHeight+0.1) // enough to get out onto a low bank
	} else if !firm {
		lost = s.Carrier.Dot(s.Up) // the ground is long gone, so this jump rises from where it starts
	}
	gain := math.Sqrt(2*s.Gravity*height) - lost - rise
	if !standing {
		gain = max(gain, 0)
	}
	s.Apply(s.Up.Scale(gain))
	s.JumpWanted, s.jumpsUsed, s.rising, s.leaping, s.Mode = 0, used+1, true, true, Walking
	return true
}

// float returns the impulse on a ladder, in water or in flight, where the velocity v eases toward what the input asks.
func (s *State) float(r *Rules, v geom.Vec) geom.Vec {
	move := s.Input.Move.Capped(1)
	level := move.Without(s.Up)
	if level.Len2() > noInput {
		s.turnToward(r, level.Unit())
	}
	switch s.Mode {
	case Climbing:
		pull := move.Scale(r.ClimbSpeed).Sub(v).Scale(1 - r.onLadder)
		if level.Len2() < 1e-4 { // with nowhere to step off to, it hangs at the top, and does not hop there
			pull = pull.Step(s.Up, -max(v.Add(pull).Dot(s.Up)-max(s.Ladder-0.01, 0)/r.Dt, 0))
		}
		return pull
	case Flying:
		return move.Scale(s.TopSpeed(r)).Sub(v).Scale(1 - r.inFlight)
	}
	const stiffness, fastest = 3, 1.5 // m/s of rise for each metre too deep, and at most
	wanted := move.Scale(r.SwimSpeed)
	if stroke := wanted.Dot(s.Up); stroke >= 0 {
		rise := min(stiffness*(s.Submerged-floatDepth)*s.Height, fastest)
		if s.Submerged > diveDepth { // no swimming up out of the surface
			rise = max(rise, stroke)
		}
		wanted = wanted.Without(s.Up).Step(s.Up, rise)
	}
	return wanted.Sub(v).Scale(1 - r.inWater)
}
