package motor

import (
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Moves that own the velocity: a drive, and hanging from a ledge and climbing onto it.

// Drive is a velocity over the ground that holds for a time, whatever the input and the grip are.
type Drive struct {
	Velocity geom.Vec
	Left     float64 // s
	// Weightless makes its upward part count too, and keeps the character from falling.
	Weightless bool
	// ended says that the last tick was its last.
	ended bool
}

// StartDrive replaces the drive, if any. One of no time only ends that.
func (s *State) StartDrive(d Drive) {
	if d.Left > 0 {
		s.Drive = d
	} else if s.Drive.Left > 0 {
		s.Drive.Left, s.Drive.ended = 0, true
	}
}

// drive applies the impulse that brings the velocity to the drive's, and reports whether that lifts the feet.
func (s *State) drive(r *Rules) (lifts bool) {
	d, own := &s.Drive, s.Own()
	wanted := d.Velocity.Scale(min(d.Left/r.Dt, 1)) // a last part of a tick goes that part of the way
	if d.Left -= r.Dt; d.Left < tolerance.Rounding {
		d.Left, d.ended = 0, true
	}
	if !d.Weightless {
		wanted, own = wanted.Without(s.Up), own.Without(s.Up)
	}
	s.Apply(wanted.Sub(own))
	return wanted.Dot(s.Up) > tolerance.Still
}

// endDrive leaves the character no more of a drive's speed than its move asks for, so that a dash ends where it was meant to.
func (s *State) endDrive(r *Rules) {
	own := s.Own()
	if !s.Drive.Weightless {
		own = own.Without(s.Up)
	}
	_, share := s.Wish()
	s.Apply(own.Capped(share * s.TopSpeed(r)).Sub(own))
	s.Drive = Drive{}
}

// OnLedge reports whether it hangs from a ledge, or climbs onto one.
func (s *State) OnLedge() bool { return s.Mode == Mantling || s.Mode == Hanging }

// holdLedge returns the velocity over a ledge: along it while it hangs, and else up to it and then in.
func (s *State) holdLedge(r *Rules) geom.Vec {
	const shimmy = 0.5 // of the speed of climbing
	rise := s.Ledge.Dot(s.Up)
	inward := s.Ledge.Step(s.Up, -rise)
	s.turnToward(r, inward.Unit())
	if s.Mode == Hanging {
		direction, share := s.Wish()
		return direction.Without(inward.Unit()).Scale(share * shimmy * r.ClimbSpeed)
	}
	way := inward
	if rise > tolerance.Rounding {
		way = s.Up.Scale(rise)
	}
	way = way.Capped(max(r.ClimbSpeed, r.MaxSpeed/2) * r.Dt)
	s.Ledge = s.Ledge.Sub(way)
	return way.Scale(1 / r.Dt)
}
