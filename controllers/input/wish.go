package input

import (
	"math"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
)

// Angles of the look, in degrees above level.
const (
	// levelPitch is how far it may tilt and still count as level. A camera
	// behind a character looks a little down all the time.
	levelPitch   = 25
	ascendPitch  = 10  // above this, forward climbs a ladder even with no wall behind it
	descendPitch = -45 // below this, forward goes down a ladder
)

const (
	// lean is the share of forward that keeps a climber against the wall.
	// More makes one who looks askew slide off the side.
	lean = 0.2
	// reach is the upward part that takes hold of a ladder from the ground.
	// Anywhere else the character ignores it.
	reach = 0.15
)

// wish is a movement in the camera's terms, each part from -1 to 1.
type wish struct{ ahead, right, up float64 }

// stride is what decides between going along and going up a ladder.
type stride struct {
	pitch    float64
	grounded bool
	blocked  bool // forward makes little headway
}

// blocked reports whether the character has gone forward at about half the
// speed that it was last asked to, or less. That tells climbing a ladder from
// walking away from its foot, wherever the ladder is.
func blocked(character controllers.Character, forward math32.Vector3) bool {
	speed := character.Settings().MaxSpeed
	if character.Mode() == controllers.Climbing {
		speed = character.Settings().ClimbSpeed
	}
	asked, velocity, ground := character.Input().Move, character.Velocity(), character.GroundVelocity()
	return velocity.Sub(&ground).Dot(&forward) < 0.55*float32(speed)*asked.Dot(&forward)
}

func (w wish) ascends(s stride) bool {
	return w.ahead > 0 && s.pitch >= descendPitch && (s.blocked || s.pitch > ascendPitch)
}

// climbing turns walking into movement on a ladder.
func (w wish) climbing(s stride) wish {
	switch descends := w.ahead < 0 || w.ahead > 0 && s.pitch < descendPitch || w.up < 0; {
	case descends && !s.grounded: // without a level part, which would pull it off the ladder
		return wish{right: w.right, up: min(-math.Abs(w.ahead), w.up)}
	case w.ascends(s):
		return wish{ahead: w.ahead * lean, right: w.right, up: w.ahead}
	default:
		return wish{ahead: w.ahead, right: w.right}
	}
}

// floating tilts forward along the look, unless a key says up or down.
func (w wish) floating(pitch float64) wish {
	if w.up != 0 {
		return w
	}
	beyond := max(0, math.Abs(pitch)-levelPitch)
	tilt := min(2*beyond, math.Abs(pitch)) // catches up with the look, without a jump
	sin, cos := math.Sincos(math.Copysign(tilt, pitch) * math.Pi / 180)
	return wish{ahead: w.ahead * cos, right: w.right, up: w.ahead * sin}
}

// capped returns the wish at a length of 1 at most.
func (w wish) capped() wish {
	length := max(1, math.Sqrt(w.ahead*w.ahead+w.right*w.right+w.up*w.up))
	return wish{w.ahead / length, w.right / length, w.up / length}
}

func (w wish) inWorld(forward, right math32.Vector3) math32.Vector3 {
	up := right
	up.Cross(&forward).MultiplyScalar(float32(w.up))
	forward.MultiplyScalar(float32(w.ahead))
	right.MultiplyScalar(float32(w.right))
	return *forward.Add(&right).Add(&up)
}
