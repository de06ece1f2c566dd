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
	wanted := d.Velocity
	if !d.Weightless {
		wanted, own = wanted.Without(s.Up), own.Without(s.Up)
	}
	if share := d.Left / r.Dt; share < 1 { // it ends within the tick
		wanted = s.keptOf(r, wanted).Lerp(wanted, share)
	}
	if d.Left -= r.Dt; d.Left < tolerance.Rounding {
		d.Left, d.ended = 0, true
	}
	s.Apply(wanted.Sub(own))
	return wanted.Dot(s.Up) > tolerance.Still
}

// keptOf returns what is left of a velocity once the move that owned it is over: no more
// speed than the input asks for, so that a dash ends where it was meant to.
func (s *State) keptOf(r *Rules, velocity geom.Vec) geom.Vec {
	_, share := s.Wish()
	return velocity.Capped(share * s.TopSpeed(r))
}

func (s *State) endDrive(r *Rules) {
	own := s.Own()
	if !s.Drive.Weightless {
		own = own.Without(s.Up)
	}
	s.Apply(s.keptOf(r, own).Sub(own))
	s.Drive = Drive{}
}

// Driven reports whether a drive has the velocity in the tick that is running.
func (s *State) Driven() bool { return s.Drive.Left > 0 || s.Drive.ended }

// Wanted returns the level velocity over its ground that its drive asks for, or else its input.
func (s *State) Wanted(r *Rules) geom.Vec {
	if s.Driven() {
		return s.Drive.Velocity.Without(s.Up)
	}
	direction, share := s.Wish()
	return direction.Scale(share * s.TopSpeed(r))
}

// Clearance, in metres, is how high the feet pass over a ledge: more than they feel for ground, or its edge would catch them.
const Clearance = 3 * tolerance.Feel

// OnLedge reports whether it hangs from a ledge, or climbs onto one.
func (s *State) OnLedge() bool { return s.Mode == Mantling || s.Mode == Hanging }

// LosesHold reports whether its time on a ledge is over: it is on top, has another move to make, or is knocked off.
func (s *State) LosesHold(r *Rules) bool {
	return s.Ledge.Len() < tolerance.Rounding || s.Input.Fly || s.Drive.Left > 0 || s.Impulse.Len()*r.PerMass > tolerance.Parting
}

// LetGo leaves a ledge.
func (s *State) LetGo(r *Rules) {
	own := s.Own()
	s.Apply(s.keptOf(r, own.Without(s.Up)).Sub(own))
	if s.Ledge.Len() < tolerance.Rounding { // it is on top, and stands in this tick
		s.Apply(s.Up.Scale(-Clearance / r.Dt))
	}
	s.Mode, s.Ledge, s.AirTime = Walking, geom.Vec{}, r.CoyoteTime
}

// Hold is a tick on a ledge. Hanging, it takes on a velocity over that; mantling, it goes up and then in.
func (s *State) Hold(r *Rules, velocity geom.Vec) {
	const slowest = 1 // m/s, so that every climb ends
	rise := s.Ledge.Dot(s.Up)
	way := s.Ledge.Step(s.Up, -rise)
	if s.turnToward(r, way.Unit()); s.Mode == Mantling {
		if rise > tolerance.Rounding {
			way = s.Up.Scale(rise)
		}
		way = way.Capped(max(r.ClimbSpeed, slowest) * r.Dt)
		s.Ledge, velocity = s.Ledge.Sub(way), way.Scale(1/r.Dt)
	}
	s.Apply(velocity.Sub(s.Own()))
	s.Impulse, s.Knock, s.Drive, s.JumpWanted = geom.Vec{}, geom.Vec{}, Drive{}, max(s.JumpWanted-r.Dt, 0)
}
