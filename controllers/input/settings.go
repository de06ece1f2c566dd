package input

import (
	"fmt"
	"math"

	"github.com/g3n/engine/window"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// Action is something that a key or a gamepad button does.
type Action uint8

// The actions. All are held, but for Fly and ReleaseMouse, which act on a press.
const (
	Forward      Action = iota // away from the camera
	Back                       // toward the camera
	Left                       // to the camera's left
	Right                      // to the camera's right
	Jump                       // also rises in water and in flight
	Crouch                     // also sinks in water, in flight and on a ladder
	Sprint                     // moves faster
	Fly                        // starts or stops flying
	ZoomIn                     // brings the camera nearer
	ZoomOut                    // takes the camera further away
	ReleaseMouse               // shows the pointer again
	actionCount
)

// Settings are the bindings and the feel of the controls. Start from [DefaultSettings].
type Settings struct {
	// Keys gives each key its action. A key is a place on a US keyboard,
	// so W A S D keep their shape in every layout.
	Keys map[window.Key]Action
	// Buttons gives each gamepad button its action. The first gamepad is used.
	Buttons map[glfw.GamepadButton]Action
	// MouseSpeed is the camera's turn in degrees for a pixel of mouse movement.
	MouseSpeed float64
	// StickSpeed is the camera's turn in degrees/s with the right stick at its edge.
	StickSpeed float64
	// DeadZone is the share of a stick's travel that is ignored, from 0 to
	// under 1. If it is too low, a worn stick drifts.
	DeadZone float64
	// InvertY makes the camera look down when the mouse or the stick goes up.
	InvertY bool
	// MinDistance and MaxDistance bound the zoom, in metres. A MinDistance
	// of 0 lets it go to first person. Equal values turn zooming off.
	MinDistance, MaxDistance float64
	// CaptureOnClick captures the mouse at any click in the window. A game
	// with a GUI turns it off and calls [Controls.Capture].
	CaptureOnClick bool
}

// DefaultSettings returns the controls that the package's comment lists.
func DefaultSettings() Settings {
	return Settings{
		Keys: map[window.Key]Action{
			window.KeyW: Forward, window.KeyUp: Forward,
			window.KeyS: Back, window.KeyDown: Back,
			window.KeyA: Left, window.KeyLeft: Left,
			window.KeyD: Right, window.KeyRight: Right,
			window.KeyLeftShift: Sprint, window.KeyRightShift: Sprint,
			window.KeySpace:  Jump,
			window.KeyC:      Crouch,
			window.KeyEscape: ReleaseMouse,
		},
		Buttons: map[glfw.GamepadButton]Action{
			glfw.ButtonA:          Jump,
			glfw.ButtonB:          Crouch,
			glfw.ButtonLeftThumb:  Sprint,
			glfw.ButtonLeftBumper: Sprint,
			glfw.ButtonDpadUp:     ZoomIn,
			glfw.ButtonDpadDown:   ZoomOut,
		},
		MouseSpeed:     0.15,
		StickSpeed:     180,
		DeadZone:       0.2,
		MaxDistance:    16,
		CaptureOnClick: true,
	}
}

func (s Settings) validate() error {
	for _, number := range []struct {
		name            string
		value, min, top float64
	}{
		{"MouseSpeed", s.MouseSpeed, 0, math.Inf(1)},
		{"StickSpeed", s.StickSpeed, 0, math.Inf(1)},
		{"DeadZone", s.DeadZone, 0, 1},
		{"MinDistance", s.MinDistance, 0, math.Inf(1)},
		{"MaxDistance", s.MaxDistance, s.MinDistance, math.Inf(1)},
	} {
		if !(number.value >= number.min && number.value < number.top) {
			return fmt.Errorf("input: %s is %v; it must be at least %v and under %v", number.name, number.value, number.min, number.top)
		}
	}
	for key, action := range s.Keys {
		if action >= actionCount {
			return fmt.Errorf("input: key %d is bound to the unknown action %d", key, action)
		}
	}
	for button, action := range s.Buttons {
		if button < 0 || button > glfw.ButtonLast || action >= actionCount {
			return fmt.Errorf("input: gamepad button %d or its action %d is unknown", button, action)
		}
	}
	return nil
}
