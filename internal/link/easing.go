package link

import "github.com/surefoot-go/surefoot/internal/geom"

// Easing is what a camera carries from frame to frame. A world's snapshot
// leaves it out, or a rollback would jerk the view; a scene's script keeps it.
type Easing struct {
	Frame geom.Quat // takes +Y to Up
	Up    geom.Vec  // the character's
	Head  float64   // m above the feet
	Boom  float64   // the distance that there is room for, m
	Lean  geom.Vec  // the offset and the swerve, in the view's frame, for each metre of Boom
	Rise  float64   // how far the boom has climbed over the head, radians
	Trail geom.Vec  // how far the eye lags, m

	// The last frame, by which a teleport is known.
	Begun bool
	Feet  geom.Vec
	Speed float64 // m/s
}

// Eased lets a public camera carry an Easing without exporting it.
type Eased struct{ easing Easing }

func (e *Eased) eased() *Easing { return &e.easing }

// EasingOf returns that of a type that embeds an Eased.
func EasingOf(camera interface{ eased() *Easing }) *Easing { return camera.eased() }
