package session

import (
	"math"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// view is the camera's state that the player controls.
type view struct {
	angles   [2]float64
	distance float64
}

func (s *Session) view() view {
	camera := s.live.Camera()
	if camera == nil {
		return view{}
	}
	yaw, pitch := camera.Angles()
	return view{[2]float64{yaw, pitch}, camera.Distance()}
}

func (s *Session) forgetSent() { s.sent, s.sentView = controllers.Input{}, s.view() }

// Drive gives the player one tick's input and notes where the camera looks.
// Only changes are sent, which keeps a recording short and leaves the scene's
// own script in charge while no key is touched. A player who has fallen off
// the world starts again.
func (s *Session) Drive(c controllers.Input) error {
	player := s.Player()
	if player == nil {
		return nil
	}
	var e editor.Entry
	if move := round(editor.Widen(c.Move)); move != round(editor.Widen(s.sent.Move)) {
		e.Move = &move
	}
	if c.Jump != s.sent.Jump {
		e.Jump = &c.Jump
	}
	if c.Crouch != s.sent.Crouch {
		e.Crouch = &c.Crouch
	}
	if c.Sprint != s.sent.Sprint {
		e.Sprint = &c.Sprint
	}
	if c.Fly != player.Input().Fly {
		e.Fly = &c.Fly
	}
	s.sent = c
	if err := s.send(e, s.view()); err != nil || !s.fallen() {
		return err
	}
	return s.Respawn()
}

// send applies an entry together with what has changed in the view, unless both are nothing.
func (s *Session) send(e editor.Entry, v view) error {
	if v.angles != s.sentView.angles {
		e.Look = &[2]float64{short(v.angles[0]), short(v.angles[1])}
	}
	if v.distance != s.sentView.distance {
		e.Distance = new(short(v.distance))
	}
	if e == (editor.Entry{}) {
		return nil
	}
	err := s.live.Apply(e)
	s.sentView = s.view()
	return err
}

// Swap changes the player's controller to the other type.
func (s *Session) Swap() error {
	defer s.keep()
	return s.live.Swap(s.live.Player())
}

// Tune changes the player's settings.
func (s *Session) Tune(settings controllers.Settings) error {
	defer s.keep()
	return s.live.Tune(s.live.Player(), settings)
}

// Teleport puts the player's feet somewhere, facing the way that the camera looks.
func (s *Session) Teleport(feet mgl64.Vec3) error {
	ahead, _ := s.live.Camera().Heading()
	return s.send(editor.Entry{Teleport: &feet, Face: new(round(editor.Widen(ahead)))}, s.view())
}

// Respawn puts the player where the file starts it.
func (s *Session) Respawn() error { return s.Teleport(s.live.Player().Start) }

// Call makes the wanderers follow the player, or lets them go.
func (s *Session) Call(come bool) error { return s.live.Apply(editor.Entry{Call: &come}) }

// Blast sets off an explosion. The radius is in m and the impulse in N·s.
func (s *Session) Blast(center math32.Vector3, radius, impulse float64) error {
	return s.live.Apply(editor.Entry{Blast: &editor.Blast{Center: round(editor.Widen(center)), Radius: radius, Impulse: impulse}})
}

// Ray records a ray that hit something, so that a replay has its event.
func (s *Session) Ray(hit plugin.Hit, direction math32.Vector3) error {
	const lead = 0.25 // m either side of the hit, which keeps the player out of the way
	point, along := editor.Widen(hit.Point), editor.Widen(direction)
	entry := editor.Entry{Ray: &editor.Ray{From: round(point.Sub(along.Mul(lead))), To: round(point.Add(along.Mul(lead)))}}
	return s.live.Apply(entry)
}

// fallen reports that the player has dropped far below everything, in a scene
// that has no rule of its own for that.
func (s *Session) fallen() bool {
	const depth, speed = 25, 15 // m and m/s
	player := s.Player()
	if s.live.Document().Respawn != nil || player == nil || player.Mode() != controllers.Walking {
		return false
	}
	feet, velocity := player.State()
	down := editor.Widen(player.Up()).Mul(-1)
	if velocity.Dot(down) < speed {
		return false
	}
	if s.bounds == nil {
		s.bounds = new(Bounds(s.live))
	}
	lowest := 0.0
	for axis, d := range down {
		lowest += max(d*s.bounds[0][axis], d*s.bounds[1][axis])
	}
	return feet.Dot(down) > lowest+depth
}

// Bounds returns the corners of the box around a scene's shapes and voxels, as its file has them.
func Bounds(live *editor.Scene) [2]mgl64.Vec3 {
	if bounds := live.Document().Summary().Bounds; bounds != nil {
		return *bounds
	}
	return [2]mgl64.Vec3{}
}

// short rounds to three decimals, so that a recording stays readable. The
// rounded value is also the one that is played.
func short(v float64) float64 { return math.Round(v*1000)/1000 + 0 } // +0 turns -0 into 0

func round(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{short(v[0]), short(v[1]), short(v[2])} }
