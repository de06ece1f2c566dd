package animate

import (
	"fmt"
	"math"

	"github.com/surefoot-go/surefoot/controllers"
)

// State is what a character is seen to do.
type State uint8

// The states. Speeds are relative to the ground, for a character of 1.8 m.
const (
	Idle   State = iota // on the ground, under 0.2 m/s
	Walk                // up to 3 m/s
	Run                 // faster
	Jump                // rising through the air
	Fall                // otherwise in the air, flying, or sliding down what is too steep
	Crouch              // crouching, in the air too
	Climb               // on a ladder
	Swim                // in water
	Hang                // from a ledge
	Mantle              // climbing onto a ledge

	stateCount = iota
)

var stateNames = [stateCount]string{"idle", "walk", "run", "jump", "fall", "crouch", "climb", "swim", "hang", "mantle"}

// String returns the state's name as a scene file spells it, such as "idle".
func (s State) String() string {
	if s >= stateCount {
		return fmt.Sprintf("State(%d)", uint8(s))
	}
	return stateNames[s]
}

// StateOf returns what a character is doing, as of the last tick.
func StateOf(c controllers.Character) State {
	velocity, up := c.Velocity(), c.Up()
	switch mode := c.Mode(); {
	case mode == controllers.Climbing:
		return Climb
	case mode == controllers.Swimming:
		return Swim
	case mode == controllers.Hanging:
		return Hang
	case mode == controllers.Mantling:
		return Mantle
	case c.Crouching():
		return Crouch
	case mode == controllers.Waiting:
		return Idle
	case mode == controllers.Flying:
		return Fall
	case c.Ground() != controllers.Grounded && velocity.Dot(&up) > 0.1:
		return Jump
	case c.Ground() != controllers.Grounded:
		return Fall
	}
	velocity.Sub(new(c.GroundVelocity())).ProjectOnPlane(&up)
	switch speed := float64(velocity.Length()) / pace(c.Height()); {
	case speed < 0.2:
		return Idle
	case speed <= 3:
		return Walk
	}
	return Run
}

// pace is how much faster than a person of 1.8 m a figure moves in the same
// gait. As with a pendulum, that goes with the root of its size.
func pace(height float64) float64 { return math.Sqrt(height / 1.8) }
