// Package stage is all that the window draws of one live scene: scenery,
// characters, the overlay and effects, and the lens that sees them.
package stage

import (
	"math"
	"time"

	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers/input"
	"github.com/surefoot-go/surefoot/controllers/overlay"
	"github.com/surefoot-go/surefoot/scenes"
	"github.com/surefoot-go/surefoot/scenes/editor"
	"github.com/surefoot-go/surefoot/scenes/scenery"
)

const (
	nearPlane   = 0.05 // m; the camera keeps enough room for its corners
	fieldOfView = 66   // degrees, vertical
	widestView  = 110  // degrees, horizontal; wider corners would reach into walls
	// aimLift tilts a third-person view up by this many degrees, so that the
	// crosshair is over the character's head and not on it. More would put the
	// feet behind the inventory bar at the default distance.
	aimLift = 5
)

// Stage draws one live scene.
type Stage struct {
	Scenery   *scenery.Scenery
	Lens      *camera.Camera
	Effects   *Effects
	Spectator *Spectator // nil if the scene has a camera of its own

	live    *editor.Scene
	cast    *cast
	overlay *overlay.Overlay
}

// New adds what is drawn to a live scene.
func New(live *editor.Scene) (*Stage, error) {
	drawn, err := scenery.New((*scenes.Scene)(live), scenery.Options{OwnCharacters: true})
	if err != nil {
		return nil, err
	}
	s := &Stage{Scenery: drawn, Effects: newEffects(), live: live, cast: newCast(live, drawn)}
	s.Lens = camera.NewPerspective(1, nearPlane, drawn.Far(), fieldOfView, camera.Vertical)
	live.Root().Add(s.Effects.root)
	if live.Camera() != nil {
		live.CameraNode().Add(s.Lens)
	} else {
		s.Spectator = newSpectator(live)
		s.Spectator.node.Add(s.Lens)
		live.Root().Add(s.Spectator.node)
	}
	s.recenter()
	return s, nil
}

// recenter keeps the scene's origin near the player. Effects are placed in the scene, and the overlay in the world.
func (s *Stage) recenter() {
	world := s.live.World()
	if player, before := s.live.Player(), world.Origin(); s.Spectator == nil && player != nil {
		feet, _ := player.Character().State()
		if world.Recenter(feet) == nil && world.Origin() != before {
			s.live.Root().UpdateMatrixWorld()
		}
	}
	s.Effects.root.SetPosition(0, 0, 0)
	if s.overlay != nil {
		s.overlay.SetPositionVec(new(editor.Narrow(world.Origin().Mul(-1))))
	}
}

// eyeInWorld is for the characters' level of detail.
func (s *Stage) eyeInWorld(eye math32.Vector3) math32.Vector3 {
	return *eye.Add(new(editor.Narrow(s.live.World().Origin())))
}

// Dispose frees what New made. Call it before the live scene is closed.
func (s *Stage) Dispose() {
	s.ShowOverlay(false)
	s.cast.dispose()
	s.Effects.dispose()
	s.Scenery.Dispose()
}

// Camera returns what the mouse turns.
func (s *Stage) Camera() input.Camera {
	if s.Spectator != nil {
		return s.Spectator
	}
	return s.live.Camera()
}

// Frame fits the lens to a picture's width over its height. With aiming, it makes room for a crosshair.
func (s *Stage) Frame(aspect float32, aiming bool) {
	narrowed := 2 * math32.Atan(math32.Tan(math32.DegToRad(widestView/2))/aspect)
	s.Lens.SetAspect(aspect)
	s.Lens.SetFov(min(fieldOfView, math32.RadToDeg(narrowed)))
	lift := 0.0
	if _, pitch := s.Camera().Angles(); aiming && s.Camera().Distance() > 0 {
		lift = aimLift * math.Cos(pitch*math.Pi/180) // none when looking straight up
	}
	s.Lens.SetRotationX(math32.DegToRad(float32(lift)))
}

// Sight returns the ray through the middle of the picture, in the scene.
func (s *Stage) Sight() (eye, forward math32.Vector3) {
	// Both possible parents are children of the root, which is not transformed.
	s.Lens.Parent().UpdateMatrixWorld()
	m := s.Lens.MatrixWorld()
	forward = math32.Vector3{X: -m[8], Y: -m[9], Z: -m[10]}
	return math32.Vector3{X: m[12], Y: m[13], Z: m[14]}, *forward.Normalize()
}

// ShowOverlay draws the player's shapes, casts and contacts, and everyone's paths, or stops.
func (s *Stage) ShowOverlay(on bool) {
	player := s.live.Player()
	switch on = on && player != nil && player.Character() != nil; {
	case on && s.overlay == nil:
		s.overlay = overlay.New(player.Character())
		s.overlay.ShowPaths(s.live.Navigator())
		s.live.Root().Add(s.overlay)
	case on:
		s.overlay.Follow(player.Character())
	case s.overlay != nil:
		s.live.Root().Remove(s.overlay)
		s.overlay.Dispose()
		s.overlay = nil
	}
}

// Update animates the stage by elapsed, after the world has moved.
func (s *Stage) Update(elapsed time.Duration) {
	s.recenter()
	eye, _ := s.Sight()
	s.cast.update(elapsed, s.eyeInWorld(eye))
	s.Scenery.Update(elapsed, eye)
	if s.overlay != nil {
		s.overlay.Update()
	}
}

// Animate moves the characters alone, for time that passes without being drawn.
func (s *Stage) Animate(elapsed time.Duration) {
	eye, _ := s.Sight()
	s.cast.update(elapsed, s.eyeInWorld(eye))
	s.Scenery.Animate(elapsed)
}
