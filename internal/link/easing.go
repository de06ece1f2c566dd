package link

import "github.com/surefoot-go/surefoot/internal/geom"

// Easing is what a camera carries from frame to frame. A world's snapshot
// leaves it out, or a rollback would jerk the view; a scene's script keeps it.
type Easing struct {
	Frame geom.Quat // takes +Y to Up
	Up    geom.Vec  // the character's
	Head  float64   // m above the feet
	Boom  float64   // the distance that there is room for, m
}

// Eased lets a public camera carry an Easing without exporting it.
type Eased struct{ easing Easing }

func (e *Eased) eased() *Easing { return &e.easing }

// EasingOf returns that of a type that embeds an Eased.
func EasingOf(camera interface{ eased() *Easing }) *Easing { return camera.eased() }
