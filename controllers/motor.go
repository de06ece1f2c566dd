package controllers

import (
	"math"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// The motor turns state and input into a velocity. It needs no world, and both controllers use it.

// Shares of its height under water at which a character starts to swim, floats, and has its head under.
const swimDepth, floatDepth, diveDepth = 0.55, 0.72, 0.9

// plan is what the motor decides for one tick.
type plan struct {
	// follow keeps the feet on the ground, up steps and down.
	follow bool
	jumped bool
	// gripped says that the solver also holds it level to its ground.
	gripped bool
	// given is the velocity that pushes from outside have added in this tick.
	given math32.Vector3
	// fall is the speed that gravity adds after the move. Half before and half after is exact for free flight.
	fall float64
}

// drive sets the velocity to its mean over the tick, before anything is hit.
func (s *state) drive() (p plan) {
	r := s.rules
	s.chooseMode()
	p.follow = s.ground == Grounded && s.mode == Walking
	v := s.velocity.Sub(s.carrier)
	var force geom.Vec
	if s.pushed {
		force = s.force.Scale(r.dt * r.perMass)
		v, p.given = v.Step(s.impulse, r.perMass).Add(force), force.Step(s.impulse, r.perMass).Narrow()
		p.follow = p.follow && s.impulse.Step(s.force, r.dt).Dot(s.up)*r.perMass <= s.gravity*r.dt
		s.impulse, s.pushed = geom.Vec{}, !s.force.IsZero()
	}
	rise := v.Dot(s.up)
	level := v.Step(s.up, -rise)
	if s.rising || s.leaping || s.jumpWanted > 0 {
		rise, p.jumped = s.jump(rise, p.follow)
		p.follow = p.follow && !p.jumped
	}
	if s.mode != Walking {
		s.velocity = s.float(level.Step(s.up, rise)).Add(s.carrier)
		return p
	}
	level = s.walk(level, p.follow)
	if !p.follow {
		p.fall = (s.gravity*r.dt - force.Dot(s.up)) / 2
		rise -= s.gravity*r.dt - p.fall
	} else if !s.onHeavyBody() {
		rise = 0
	} else {
		rise = min(rise, force.Dot(s.up)) - s.gravity*r.dt // the solver holds it up, and so the body feels its weight
	}
	s.velocity = level.Step(s.up, rise).Add(s.carrier)
	return p
}

// pushedVelocity is the velocity with the impulses that wait for the next tick.
func (s *state) pushedVelocity() geom.Vec { return s.velocity.Step(s.impulse, s.rules.perMass) }

func (s *state) chooseMode() {
	switch {
	case s.input.fly:
		s.mode, s.carrier = Flying, geom.Vec{}
	case s.leaping || s.ladderLeft == 0 && s.submerged <= swimDepth:
		s.mode = Walking
	case s.ladderLeft > 0 && (s.ground != Grounded || s.input.move.Dot(s.up) > 0.1):
		s.mode, s.carrier = Climbing, geom.From32(s.flow)
	case s.submerged > swimDepth && (s.ground != Grounded || s.submerged > floatDepth):
		s.mode, s.carrier = Swimming, geom.From32(s.flow)
	default:
		s.mode = Walking
	}
}

// heavyShare is the least mass, as a share of the character's, of a body that
// can carry it. A lighter one would be fired from under its feet.
const heavyShare = 0.04

func (s *state) onHeavyBody() bool {
	return s.support != nil && s.support.Dynamic() && s.support.Body.Mass >= heavyShare*s.rules.Mass
}

// jump returns the upward speed after a press, or after letting go.
func (s *state) jump(rise float64, standing bool) (after float64, jumped bool) {
	r := s.rules
	if rise <= 0 || s.mode == Flying {
		s.rising, s.leaping = false, false
	} else if s.rising && !s.input.jump {
		rise, s.rising = rise/2, false
	}
	if s.jumpWanted <= 0 {
		return rise, false
	}
	s.jumpWanted = max(s.jumpWanted-r.dt, 0)
	firm := s.ground == Grounded || s.mode == Climbing || s.mode == Swimming || s.jumpsUsed == 0 && s.airTime < r.CoyoteTime
	used := max(s.jumpsUsed, 1)
	if firm {
		used = 0
	}
	if int(used) >= r.Jumps || s.mode == Flying || s.crushed || s.mode == Swimming && s.submerged > diveDepth {
		return rise, false
	}
	height, lost := r.JumpHeight, 0.0
	if s.mode == Swimming {
		height = max(height, s.submerged*s.height+r.StepHeight+0.1) // enough to get out onto a low bank
	} else if !firm {
		lost = s.carrier.Dot(s.up) // the ground is long gone, so this jump rises from where it starts
	}
	if standing {
		rise = 0
	}
	s.jumpWanted, s.jumpsUsed, s.rising, s.leaping, s.mode = 0, used+1, true, true, Walking
	return max(rise, math.Sqrt(2*s.gravity*height)-lost), true
}

// wish returns the level direction of the input, and the speed that it asks for.
func (s *state) wish() (direction geom.Vec, speed float64) {
	wish := s.input.move
	if along := wish.Dot(s.up); along != 0 {
		wish = wish.Step(s.up, -along)
	}
	if s.ground == Steep {
		wish = wish.Clip(s.normal.Without(s.up).Unit()) // driving into it would hold it up there
	}
	squared := wish.Len2()
	if squared < 1e-12 {
		return geom.Vec{}, 0
	}
	if math.Abs(squared-1) < 1e-6 { // a unit vector in float32: one Newton step saves the root
		return wish.Scale(1.5 - squared/2), s.rules.MaxSpeed * s.pace()
	}
	length := math.Sqrt(squared)
	return wish.Scale(1 / length), min(length, 1) * s.rules.MaxSpeed * s.pace()
}

func (s *state) pace() float64 {
	switch {
	case s.crouching:
		return 0.5
	case s.input.sprint:
		return s.rules.SprintFactor
	}
	return 1
}

// walk returns the level velocity, relative to the ground, after a tick of thrust against drag, or of braking.
func (s *state) walk(v geom.Vec, standing bool) geom.Vec {
	const stopped = 1e-3 // m/s
	r := s.rules
	grip := r.AirControl
	if standing {
		grip = s.grip
	}
	if direction, top := s.wish(); top > 0 {
		s.turnToward(direction)
		// This solves v' = a·(1 - v²/top²) exactly along a line, and cannot reverse at any speed.
		gain := r.gain
		if grip != 1 || top != r.MaxSpeed {
			gain = tanh(r.Acceleration*grip*r.dt, top)
		}
		var slide geom.Vec // down a steep face: drag on it would hold the character up there
		if s.ground == Steep {
			if downhill := s.normal.Without(s.up).Unit(); direction.Dot(downhill) < 1e-6 {
				slide = downhill.Scale(max(v.Dot(downhill), 0))
				v = v.Sub(slide)
			}
		}
		return slide.Step(v.Step(direction, gain*top), top/(top+gain*v.Len()))
	}
	switch {
	case !standing:
		return v
	case v.Len2() < stopped*stopped && !s.pushed:
		return geom.Vec{}
	case grip == 1:
		return v.Scale(r.braked)
	}
	return v.Scale(power(r.braked, grip))
}

// float returns the velocity on a ladder, in water or in flight, where it eases toward what the input asks.
func (s *state) float(v geom.Vec) geom.Vec {
	r, move := s.rules, s.input.move.Capped(1)
	if level := move.Without(s.up); level.Len2() > 1e-12 {
		s.turnToward(level.Unit())
	}
	switch s.mode {
	case Climbing:
		v = move.Scale(r.ClimbSpeed).Lerp(v, r.onLadder)
		if move.Without(s.up).Len2() < 1e-4 { // with nowhere to step off to, it hangs at the top, and does not hop there
			v = v.Step(s.up, -max(v.Dot(s.up)-max(s.ladderLeft-0.01, 0)/r.dt, 0))
		}
		return v
	case Flying:
		return move.Scale(r.MaxSpeed*s.pace()).Lerp(v, r.inFlight)
	}
	const stiffness = 3 // 1/s: m/s of rise for each metre too deep
	wanted := move.Scale(r.SwimSpeed)
	if stroke := wanted.Dot(s.up); stroke >= 0 {
		rise := min(stiffness*(s.submerged-floatDepth)*s.height, 1.5)
		if s.submerged > diveDepth { // no swimming up out of the surface
			rise = max(rise, stroke)
		}
		wanted = wanted.Without(s.up).Step(s.up, rise)
	}
	return wanted.Lerp(v, r.inWater)
}

// turnToward turns the heading, by no more than a tick's turn, to a level unit vector.
func (s *state) turnToward(direction geom.Vec) {
	r := s.rules
	heading := s.heading()
	cos := heading.Dot(direction)
	if cos > 1-1e-10 || r.TurnSpeed == 0 {
		return
	}
	halfSin, halfCos := r.halfTurnSin, r.halfTurnCos
	if cos > r.turnCos {
		halfSin, halfCos = math.Sqrt((1-cos)/2), math.Sqrt((1+cos)/2)
	}
	axis := s.up.Scale(math.Copysign(halfSin, heading.Cross(direction).Dot(s.up)))
	s.turn(geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: halfCos})
}

func (s *state) turn(by geom.Quat) { s.facing = by.Mul(s.facing).Unit() }

// heading returns where facing takes +Z.
func (s *state) heading() geom.Vec {
	q := &s.facing
	return geom.Vec{X: 2 * (q.X*q.Z + q.W*q.Y), Y: 2 * (q.Y*q.Z - q.W*q.X), Z: 1 - 2*(q.X*q.X+q.Y*q.Y)}
}
