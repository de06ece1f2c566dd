package controllers

import (
	"errors"
	"fmt"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// Cast chooses how a box finds what is in its way.
type Cast = voxel.Cast

// The two casts.
const (
	Exact  = voxel.Exact  // computes the time of impact
	Bisect = voxel.Bisect // halves the move until under 1 mm is left: slower, and there for comparison
)

// Settings describe a character of either type. Start from [DefaultSettings].
type Settings struct {
	// Height is from feet to head, in metres.
	Height float64
	// Width is the capsule's diameter or the box's side, in metres. Keep it
	// under the model's, or the feet will stand on air at a cliff.
	Width float64
	// Mass, in kg, is what impulses move and what weighs on the ground.
	Mass float64
	// MaxSpeed is the level speed at which drag cancels Acceleration, in m/s.
	MaxSpeed float64
	// Acceleration is in m/s². Low feels like ice. It also sets how hard the
	// character pushes bodies: Mass times this.
	Acceleration float64
	// Braking is the share of speed lost in each 1/60 s on the ground with no
	// move, at any tick rate. 0 slides for ever, and 1 stops at once.
	Braking float64
	// AirControl multiplies acceleration and drag in the air. 0 cannot steer a jump.
	AirControl float64
	// StepHeight is the highest ledge walked onto and the deepest drop
	// followed, in metres. It is the capsule's leg, and must be under Height.
	// Too low, stairs stop it; too high, it walks onto furniture.
	StepHeight float64
	// MaxSlope is the steepest ground that it stands on or climbs, in degrees. Over 85 counts as 85.
	MaxSlope float64
	// JumpHeight is how far each jump rises, in metres.
	JumpHeight float64
	// Jumps is the number between landings. Falling for longer than CoyoteTime spends one.
	Jumps int
	// CoyoteTime is how long after walking off a ledge it can still jump, in seconds.
	CoyoteTime float64
	// JumpBuffer is how long a press waits for the ground, in seconds.
	JumpBuffer float64
	// CrouchHeight is its height when crouching, in metres, capped at Height.
	CrouchHeight float64
	// EdgeGuard keeps a crouching character from walking off a drop deeper than StepHeight.
	EdgeGuard bool
	// Cast counts for the box only.
	Cast Cast
	// SprintFactor multiplies MaxSpeed while sprinting.
	SprintFactor float64
	// ClimbSpeed, on ladders, and SwimSpeed are in m/s.
	ClimbSpeed, SwimSpeed float64
	// TurnSpeed is how fast the node turns to where it walks, in degrees/s.
	// With 0 the game owns the node's rotation.
	TurnSpeed float64
	// Layer names its layer; empty is "default".
	Layer string
	// Ignores names the layers that it passes through.
	Ignores []string
	// MantleHeight is how far above its feet, in metres, a ledge may be that it climbs onto
	// when it presses toward one in the air. 0 never does. Too high, no wall holds it in.
	MantleHeight float64
	// Hang makes it hang from a ledge above its waist, with its feet MantleHeight
	// below that, until Jump climbs up or Crouch lets go.
	Hang bool
	// Shove is the force, in N, with which its walk or its drive pushes other characters.
	// With 0 a crowd can pin it; with much, it scatters them.
	Shove float64
	// Unstandable makes other characters slide off its head.
	Unstandable bool
}

// DefaultSettings returns a person who runs at 5 m/s and jumps 1.2 m.
func DefaultSettings() Settings {
	return Settings{
		Height: 1.8, Width: 0.6, Mass: 80,
		MaxSpeed: 5, Acceleration: 40, Braking: 0.05, AirControl: 0.5,
		StepHeight: 0.4, MaxSlope: 50,
		JumpHeight: 1.2, Jumps: 1, CoyoteTime: 0.1, JumpBuffer: 0.1,
		CrouchHeight: 1.2, SprintFactor: 1.6, ClimbSpeed: 3, SwimSpeed: 3, TurnSpeed: 720,
	}
}

type bound struct {
	name             string
	value, low, high float64
}

func checkBounds(bounds ...bound) (problems []error) {
	for _, b := range bounds {
		if !(b.value >= b.low && b.value <= b.high) {
			problems = append(problems, fmt.Errorf("%s is %v: it must be from %v to %v", b.name, b.value, b.low, b.high))
		}
	}
	return problems
}

// Validate returns an error that names each setting that is out of range, one a line.
func (s Settings) Validate() error {
	problems := checkBounds(
		bound{"height", s.Height, 0.01, 1000}, bound{"width", s.Width, 0.01, 1000}, bound{"mass", s.Mass, 0.001, 1e9},
		bound{"maxSpeed", s.MaxSpeed, 0, 1000}, bound{"acceleration", s.Acceleration, 0, 1e6},
		bound{"braking", s.Braking, 0, 1}, bound{"airControl", s.AirControl, 0, 100},
		bound{"stepHeight", s.StepHeight, 0, 1000}, bound{"maxSlope", s.MaxSlope, 0, 90},
		bound{"jumpHeight", s.JumpHeight, 0, 1e4}, bound{"jumps", float64(s.Jumps), 0, 1e6},
		bound{"coyoteTime", s.CoyoteTime, 0, 1000}, bound{"jumpBuffer", s.JumpBuffer, 0, 1000},
		bound{"crouchHeight", s.CrouchHeight, 0.01, 1000}, bound{"cast", float64(s.Cast), 0, float64(Bisect)},
		bound{"sprintFactor", s.SprintFactor, 0, 100}, bound{"climbSpeed", s.ClimbSpeed, 0, 1000},
		bound{"swimSpeed", s.SwimSpeed, 0, 1000}, bound{"turnSpeed", s.TurnSpeed, 0, 1e6},
		bound{"mantleHeight", s.MantleHeight, 0, 1000}, bound{"shove", s.Shove, 0, 1e12},
	)
	if s.Height > 0 && s.StepHeight >= s.Height {
		problems = append(problems, fmt.Errorf("stepHeight is %v: it must be under the height of %v", s.StepHeight, s.Height))
	}
	return errors.Join(problems...)
}
