package input

import (
	"math"
	"strings"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/window"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/surefoot-go/surefoot/controllers"
)

// desk is a window, a camera that faces -X, and a character, all faked.
type desk struct {
	core.Dispatcher
	*Controls
	t               *testing.T
	blurred, hidden bool
	pad             *glfw.GamepadState
	view            fakeCamera
	hero            fakeCharacter
}

func (d *desk) focused() bool               { return !d.blurred }
func (d *desk) capture(on bool)             { d.hidden = on }
func (d *desk) gamepad() *glfw.GamepadState { return d.pad }

type fakeCamera struct{ yaw, pitch, distance float64 }

func (c *fakeCamera) Turn(yaw, pitch float64)    { c.yaw, c.pitch = c.yaw+yaw, c.pitch+pitch }
func (c *fakeCamera) Angles() (float64, float64) { return c.yaw, c.pitch }
func (c *fakeCamera) Distance() float64          { return c.distance }
func (c *fakeCamera) SetDistance(d float64)      { c.distance = d }
func (c *fakeCamera) Heading() (forward, right math32.Vector3) {
	return math32.Vector3{X: -1}, math32.Vector3{Z: -1}
}

type fakeCharacter struct {
	controllers.Character
	mode   controllers.Mode
	ground controllers.Ground
}

func (c *fakeCharacter) Settings() controllers.Settings { return controllers.DefaultSettings() }
func (c *fakeCharacter) Input() controllers.Input       { return controllers.Input{} }
func (c *fakeCharacter) Velocity() math32.Vector3       { return math32.Vector3{} }
func (c *fakeCharacter) GroundVelocity() math32.Vector3 { return math32.Vector3{} }
func (c *fakeCharacter) Mode() controllers.Mode         { return c.mode }
func (c *fakeCharacter) Ground() controllers.Ground     { return c.ground }

func newDesk(t *testing.T, s Settings) *desk {
	t.Helper()
	d := &desk{t: t, view: fakeCamera{distance: 4}}
	d.Initialize()
	var err error
	if d.Controls, err = newControls(d, &d.view, s); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d *desk) down(keys ...window.Key) {
	for _, key := range keys {
		d.Dispatch(window.OnKeyDown, &window.KeyEvent{Key: key})
	}
}

func (d *desk) up(key window.Key) { d.Dispatch(window.OnKeyUp, &window.KeyEvent{Key: key}) }
func (d *desk) point(x, y float32) {
	d.Dispatch(window.OnCursor, &window.CursorEvent{Xpos: x, Ypos: y})
}
func (d *desk) click()                  { d.Dispatch(window.OnMouseDown, &window.MouseEvent{}) }
func (d *desk) tick() controllers.Input { return d.Read(&d.hero, 0.5) }

func (d *desk) wantMove(x, y, z float32) {
	d.t.Helper()
	if got := d.tick().Move; got.DistanceTo(&math32.Vector3{X: x, Y: y, Z: z}) > 1e-3 {
		d.t.Errorf("moves %v, want (%v, %v, %v)", got, x, y, z)
	}
}

func TestKeysMoveRelativeToTheCamera(t *testing.T) {
	d := newDesk(t, DefaultSettings())
	d.down(window.KeyW, window.KeyUp)
	d.wantMove(-1, 0, 0)
	d.up(window.KeyUp) // W still holds it
	d.down(window.KeyD)
	d.wantMove(-0.7071, 0, -0.7071)
	d.down(window.KeyS)
	d.wantMove(0, 0, -1)
}

func TestATapBetweenTicksIsNotLost(t *testing.T) {
	d := newDesk(t, DefaultSettings())
	d.down(window.KeySpace)
	d.up(window.KeySpace)
	if first, second := d.tick(), d.tick(); first != (controllers.Input{Jump: true}) || second != (controllers.Input{}) {
		t.Errorf("got %+v, then %+v", first, second)
	}
}

func TestASecondPressBetweenTicksIsNotLost(t *testing.T) {
	d := newDesk(t, DefaultSettings())
	d.down(window.KeySpace)
	first := d.tick().Jump
	d.up(window.KeySpace)
	d.down(window.KeySpace)
	d.up(window.KeySpace)
	if got := [4]bool{first, d.tick().Jump, d.tick().Jump, d.tick().Jump}; got != [4]bool{true, false, true, false} {
		t.Errorf("the button goes %v, which is not two presses", got)
	}
}

func TestModes(t *testing.T) {
	const w, s, c, space = window.KeyW, window.KeyS, window.KeyC, window.KeySpace
	for name, test := range map[string]struct {
		mode   controllers.Mode
		ground controllers.Ground
		pitch  float64
		keys   []window.Key
		want   [3]float32
	}{
		"walking ignores the look":     {controllers.Walking, controllers.Grounded, -80, []window.Key{w}, [3]float32{-1, 0, 0}},
		"looking up climbs":            {controllers.Climbing, controllers.Grounded, 30, []window.Key{w}, [3]float32{-0.1961, 0.9806, 0}},
		"looking down descends":        {controllers.Climbing, controllers.Airborne, -60, []window.Key{w}, [3]float32{0, -1, 0}},
		"back descends":                {controllers.Climbing, controllers.Airborne, 0, []window.Key{s}, [3]float32{0, -1, 0}},
		"crouch descends":              {controllers.Climbing, controllers.Airborne, 0, []window.Key{c}, [3]float32{0, -1, 0}},
		"back leaves a ladder's foot":  {controllers.Climbing, controllers.Grounded, 0, []window.Key{s}, [3]float32{1, 0, 0}},
		"the usual look does not dive": {controllers.Swimming, controllers.Airborne, -20, []window.Key{w}, [3]float32{-1, 0, 0}},
		"a steep look dives":           {controllers.Swimming, controllers.Airborne, -60, []window.Key{w}, [3]float32{-0.5, -0.866, 0}},
		"crouch sinks":                 {controllers.Swimming, controllers.Airborne, 0, []window.Key{c}, [3]float32{0, -1, 0}},
		"jump rises against the look":  {controllers.Flying, controllers.Airborne, -60, []window.Key{w, space}, [3]float32{-0.7071, 0.7071, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, DefaultSettings())
			d.hero.mode, d.hero.ground, d.view.pitch = test.mode, test.ground, test.pitch
			d.down(test.keys...)
			d.wantMove(test.want[0], test.want[1], test.want[2])
			if d.tick().Crouch {
				t.Error("it crouches")
			}
		})
	}
}

func TestTheMouseLooksOnlyWhileCaptured(t *testing.T) {
	d := newDesk(t, DefaultSettings())
	d.point(0, 0)
	d.point(50, 50)
	d.click()
	d.point(900, 900) // the jump at capture
	d.point(1000, 880)
	d.down(window.KeyEscape)
	d.point(0, 0)
	if d.view.yaw != -15 || d.view.pitch != 3 || d.hidden {
		t.Errorf("camera %+v, pointer hidden: %v", d.view, d.hidden)
	}
}

func TestZoomReachesFirstPersonAndComesBack(t *testing.T) {
	d := newDesk(t, DefaultSettings())
	for _, step := range [][2]float64{{-1, 4.72}, {-99, 16}, {30, 0}, {1, 0}, {-0.1, 1}} {
		d.Dispatch(window.OnScroll, &window.ScrollEvent{Yoffset: float32(step[0])})
		if math.Abs(d.view.distance-step[1]) > 1e-9 {
			t.Errorf("after %v notches: %v m, want %v", step[0], d.view.distance, step[1])
		}
	}
}

func TestNothingSticks(t *testing.T) {
	for name, interrupt := range map[string]func(*desk){
		"focus lost": func(d *desk) { d.blurred = true },
		"a menu":     func(d *desk) { d.SetEnabled(false); d.SetEnabled(true) },
		"disposed":   func(d *desk) { d.Dispose(); d.Dispose(); d.SetEnabled(true); d.down(window.KeyW); d.click() },
	} {
		d := newDesk(t, DefaultSettings())
		d.click()
		d.down(window.KeyW, window.KeyLeftShift)
		d.tick()
		interrupt(d)
		if got := d.tick(); got != (controllers.Input{}) || d.hidden {
			t.Errorf("%s: %+v, pointer hidden: %v", name, got, d.hidden)
		}
	}
}

func TestControlSIsAShortcutUnlessControlIsBound(t *testing.T) {
	s := DefaultSettings()
	d := newDesk(t, s)
	save := &window.KeyEvent{Key: window.KeyS, Mods: window.ModControl}
	s.Keys[window.KeyLeftControl] = Crouch // the controls have a copy
	d.Dispatch(window.OnKeyDown, save)
	d.wantMove(0, 0, 0)
	if err := d.SetSettings(s); err != nil {
		t.Fatal(err)
	}
	d.Dispatch(window.OnKeyDown, save)
	d.wantMove(1, 0, 0)
}

func TestGamepad(t *testing.T) {
	d := newDesk(t, DefaultSettings())
	d.pad = &glfw.GamepadState{}
	d.pad.Axes[glfw.AxisLeftX] = 0.15
	d.wantMove(0, 0, 0)
	d.pad.Axes = [6]float32{glfw.AxisLeftY: -0.6, glfw.AxisRightX: 1}
	d.wantMove(-0.5, 0, 0)
	if d.view.yaw != -90 {
		t.Errorf("half a second at 180°/s gives a yaw of %v", d.view.yaw)
	}
	d.pad.Buttons[glfw.ButtonA] = glfw.Press
	if first, second := d.tick(), d.tick(); !first.Jump || !second.Jump {
		t.Errorf("got %+v, then %+v", first, second)
	}
	d.pad = nil // unplugged
	if got := d.tick(); got != (controllers.Input{}) {
		t.Errorf("still holds %+v", got)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	d := newDesk(t, DefaultSettings())
	for word, spoil := range map[string]func(*Settings){
		"MouseSpeed":  func(s *Settings) { s.MouseSpeed = math.NaN() },
		"DeadZone":    func(s *Settings) { s.DeadZone = 1 },
		"MaxDistance": func(s *Settings) { s.MinDistance = 20 },
		"action 99":   func(s *Settings) { s.Keys[window.KeyP] = 99 },
		"button 40":   func(s *Settings) { s.Buttons[40] = Jump },
	} {
		s := DefaultSettings()
		spoil(&s)
		if err := d.SetSettings(s); err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%s: %v", word, err)
		}
	}
	if _, err := New(&d.view, DefaultSettings()); err == nil || !strings.Contains(err.Error(), "window.Init") {
		t.Errorf("with no window: %v", err)
	}
}
