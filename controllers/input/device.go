package input

import (
	"errors"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/window"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// device is what the controls need of a window. Tests supply their own.
type device interface {
	core.IDispatcher
	focused() bool
	capture(on bool)
	gamepad() *glfw.GamepadState // nil if there is none
}

type glfwDevice struct{ *window.GlfwWindow }

// currentWindow returns g3n's one window.
func currentWindow() (d device, err error) {
	defer func() {
		if recover() != nil { // g3n has no other way to ask
			err = errors.New("input: there is no window yet; call app.App or window.Init first")
		}
	}()
	return glfwDevice{window.Get().(*window.GlfwWindow)}, nil
}

// closed reports that the window is gone, after which a call into GLFW panics.
// That is the case in a deferred Dispose, once app.Run has returned.
func (d glfwDevice) closed() (gone bool) {
	defer func() { gone = recover() != nil }()
	glfw.GetCurrentContext()
	return false
}

func (d glfwDevice) focused() bool {
	return !d.closed() && d.GetAttrib(glfw.Focused) == glfw.True
}

func (d glfwDevice) capture(on bool) {
	if d.closed() {
		return
	}
	if !on {
		d.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
		return
	}
	d.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
}

func (d glfwDevice) gamepad() *glfw.GamepadState {
	if d.closed() {
		return nil
	}
	for stick := glfw.Joystick1; stick <= glfw.JoystickLast; stick++ {
		if stick.IsGamepad() {
			return stick.GetGamepadState()
		}
	}
	return nil
}
