package input

import (
	"errors"
	"maps"
	"os"

	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/window"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

// Camera is the view that the controls turn, zoom and move relative to.
// *controllers.Camera is one.
type Camera interface {
	// Turn adds to the yaw and the pitch, in degrees.
	Turn(dYaw, dPitch float64)
	// Angles returns degrees. More yaw turns left, and more pitch looks up.
	Angles() (yaw, pitch float64)
	// Heading returns the level directions ahead and to the right, at length 1.
	Heading() (forward, right math32.Vector3)
	// Distance returns the zoom, in metres. 0 is first person.
	Distance() float64
	// SetDistance changes the zoom.
	SetDistance(float64)
}

// Controls turn a window's keyboard, mouse and gamepad into camera movement
// and a character's [controllers.Input].
type Controls struct {
	device   device
	camera   Camera
	settings Settings
	unhook   func()

	keys    map[window.Key]bool // the bound keys that are down
	pad     [actionCount]bool   // the actions held on the gamepad
	pressed [actionCount]bool   // since the last Read, so that no short tap is lost

	jumping bool // in the last Read

	pointer      math32.Vector2
	pointerKnown bool

	captured, hadFocus, disabled, disposed bool
}

// Attach lets the player steer camera and the character that it follows, also
// after that changes. It uses g3n's window, which app.App or window.Init must
// have opened. The character's input is set before each of the world's ticks.
func Attach(world *plugin.World, camera *controllers.Camera, s Settings) (*Controls, error) {
	if world == nil || camera == nil {
		return nil, errors.New("input: Attach needs a world and a camera")
	}
	c, err := New(camera, s)
	if err != nil {
		return nil, err
	}
	c.drive(world, camera)
	return c, nil
}

func (c *Controls) drive(world *plugin.World, camera *controllers.Camera) {
	cancel := world.OnTick(func(dt float64) {
		if character := camera.Following(); character != nil {
			character.SetInput(c.Read(character, dt))
		}
	})
	c.unhook = func() {
		cancel()
		if character := camera.Following(); character != nil {
			character.SetInput(idle(character)) // or it would walk on for ever
		}
	}
}

// New returns controls that turn camera but steer no character: the game
// calls [Controls.Read] and does what it likes with the result. Like [Attach],
// it needs an open window.
func New(camera Camera, s Settings) (*Controls, error) {
	d, err := currentWindow()
	if err != nil {
		return nil, err
	}
	_ = AddGamepadMappings(os.Getenv(mappingsVariable)) // a player's slip there must not keep the game from starting
	return newControls(d, camera, s)
}

func newControls(d device, camera Camera, s Settings) (*Controls, error) {
	c := &Controls{device: d, camera: camera, keys: map[window.Key]bool{}}
	if err := c.SetSettings(s); err != nil {
		return nil, err
	}
	c.subscribe()
	return c, nil
}

// SetSettings rebinds the controls to a copy of s. On an error nothing changes.
func (c *Controls) SetSettings(s Settings) error {
	if err := s.validate(); err != nil {
		return err
	}
	s.Keys, s.Buttons = maps.Clone(s.Keys), maps.Clone(s.Buttons)
	c.settings = s
	return nil
}

// SetCamera changes the camera that is turned and that movement is relative
// to. Held keys stay held. With nil, there is no look and no movement.
func (c *Controls) SetCamera(camera Camera) { c.camera = camera }

// SetEnabled turns the controls off, as for a menu, or on again. While they
// are off, the camera stays and the character lets go of everything but Fly.
func (c *Controls) SetEnabled(on bool) {
	c.disabled = !on || c.disposed
	if c.disabled {
		c.letGo()
	}
}

// Capture hides the pointer and makes the mouse look around, or shows the
// pointer again. Losing the focus or being disabled also releases the mouse.
func (c *Controls) Capture(on bool) {
	if on = on && !c.disabled; on != c.captured {
		c.captured, c.pointerKnown = on, false
		c.device.capture(on)
	}
}

// Captured reports whether the mouse is looking around.
func (c *Controls) Captured() bool { return c.captured }

// Dispose releases the mouse and stops listening. After [Attach] it also lets
// go of the character's inputs. It can be called again, also once the window has closed.
func (c *Controls) Dispose() {
	if c.disposed {
		return
	}
	c.disposed = true
	c.SetEnabled(false)
	c.device.UnsubscribeAllID(c)
	if c.unhook != nil {
		c.unhook()
	}
}

func (c *Controls) letGo() {
	clear(c.keys)
	c.pad, c.pressed = [actionCount]bool{}, [actionCount]bool{}
	c.Capture(false)
}

// Read returns the input for a tick of dt seconds, in which the gamepad also
// turns the camera. Give it to the character's SetInput, as [Attach] does. A tap
// between two ticks is held for one. Fly is the character's own, reversed by a
// press. The character is not changed; nil stands for a free-flying viewer.
func (c *Controls) Read(character controllers.Character, dt float64) controllers.Input {
	if c.disabled || c.camera == nil {
		c.jumping = false
		return idle(character)
	}
	focused := c.device.focused()
	if c.hadFocus && !focused {
		c.letGo()
	}
	c.hadFocus = focused
	w := c.readGamepad(focused, dt)
	w.ahead += c.axis(Forward, Back)
	w.right += c.axis(Right, Left)
	c.zoom(c.axis(ZoomIn, ZoomOut) * zoomRate * dt)
	in := c.steer(w, character)
	again := c.pressed[Jump] && c.jumping // a new press needs a release before it, so it waits a tick
	in.Jump, in.Sprint = c.held(Jump) && !again, c.held(Sprint)
	in.Fly = idle(character).Fly != c.pressed[Fly]
	c.jumping, c.pressed = in.Jump, [actionCount]bool{Jump: again}
	return in
}

// idle returns the input of a character whose player touches nothing.
func idle(character controllers.Character) controllers.Input {
	return controllers.Input{Fly: character != nil && character.Input().Fly}
}

// steer returns the Move and the Crouch, which depend on how the character is moving.
func (c *Controls) steer(w wish, character controllers.Character) (in controllers.Input) {
	forward, right := c.camera.Heading()
	_, pitch := c.camera.Angles()
	if character == nil || character.Mode() == controllers.Swimming || character.Mode() == controllers.Flying {
		w.up = c.axis(Jump, Crouch)
		in.Move = w.floating(pitch).capped().inWorld(forward, right)
		return in
	}
	s := stride{pitch, character.Ground() == controllers.Grounded, blocked(character, forward)}
	if character.Mode() == controllers.Climbing {
		if c.held(Crouch) {
			w.up = -1
		}
		in.Move = w.climbing(s).capped().inWorld(forward, right)
		return in
	}
	if w = w.capped(); w.ascends(s) && !c.held(Crouch) {
		w.up = reach
	}
	in.Move, in.Crouch = w.inWorld(forward, right), c.held(Crouch)
	return in
}

func (c *Controls) held(action Action) bool {
	for key := range c.keys {
		if bound, ok := c.settings.Keys[key]; ok && bound == action {
			return true
		}
	}
	return c.pad[action] || c.pressed[action]
}

func (c *Controls) axis(plus, minus Action) (value float64) {
	if c.held(plus) {
		value++
	}
	if c.held(minus) {
		value--
	}
	return value
}

func (c *Controls) press(action Action) {
	c.pressed[action] = true
	if action == ReleaseMouse {
		c.Capture(false)
	}
}
