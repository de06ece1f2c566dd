package input

import (
	"math"

	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/window"
	"github.com/go-gl/glfw/v3.3/glfw"
)

const (
	zoomStep    = 1.18 // the distance's factor for one notch of the wheel
	zoomRate    = 8    // notches a second while a zoom button is held
	nearestView = 1.0  // m; any nearer is first person
)

func (c *Controls) subscribe() {
	on := func(name string, handle func(event any)) {
		c.device.SubscribeID(name, c, func(_ string, event any) {
			if !c.disabled {
				handle(event)
			}
		})
	}
	on(window.OnKeyDown, func(e any) { c.keyDown(e.(*window.KeyEvent)) })
	on(window.OnKeyUp, func(e any) { delete(c.keys, e.(*window.KeyEvent).Key) })
	on(window.OnCursor, func(e any) { c.pointerMoved(e.(*window.CursorEvent)) })
	on(window.OnScroll, func(e any) { c.zoom(float64(e.(*window.ScrollEvent).Yoffset)) })
	on(window.OnMouseDown, func(any) { c.Capture(c.captured || c.settings.CaptureOnClick) })
}

func (c *Controls) keyDown(e *window.KeyEvent) {
	if action, bound := c.settings.Keys[e.Key]; bound && !c.isShortcut(e) {
		c.keys[e.Key] = true
		c.press(action)
	}
}

// isShortcut keeps Ctrl+S from walking backward, unless the game binds Ctrl itself.
func (c *Controls) isShortcut(e *window.KeyEvent) bool {
	_, left := c.settings.Keys[window.KeyLeftControl]
	_, right := c.settings.Keys[window.KeyRightControl]
	return e.Mods&window.ModSuper != 0 || e.Mods&window.ModControl != 0 && !left && !right
}

func (c *Controls) pointerMoved(e *window.CursorEvent) {
	if c.captured && c.pointerKnown { // the pointer jumps when it is captured
		c.turn(float64(e.Xpos-c.pointer.X)*c.settings.MouseSpeed, float64(e.Ypos-c.pointer.Y)*c.settings.MouseSpeed)
	}
	c.pointer, c.pointerKnown = math32.Vector2{X: e.Xpos, Y: e.Ypos}, true
}

// turn takes degrees.
func (c *Controls) turn(right, down float64) {
	if c.settings.InvertY {
		down = -down
	}
	if c.camera != nil && (right != 0 || down != 0) {
		c.camera.Turn(-right, -down)
	}
}

// zoom takes notches of the wheel, positive toward the character.
func (c *Controls) zoom(notches float64) {
	s := c.settings
	if c.camera == nil || notches == 0 || s.MinDistance == s.MaxDistance {
		return
	}
	distance := c.camera.Distance() * math.Pow(zoomStep, -notches)
	switch {
	case distance < nearestView && notches > 0:
		distance = 0
	case distance < nearestView:
		distance = nearestView
	}
	// A camera that the game put further away comes in step by step.
	c.camera.SetDistance(min(max(distance, s.MinDistance), max(s.MaxDistance, c.camera.Distance())))
}

// readGamepad notes the buttons, turns the camera and returns the left stick.
func (c *Controls) readGamepad(focused bool, dt float64) wish {
	before := c.pad
	c.pad = [actionCount]bool{}
	state := c.device.gamepad()
	if state == nil || !focused {
		return wish{}
	}
	for button, action := range c.settings.Buttons {
		if state.Buttons[button] == glfw.Press {
			c.pad[action] = true
			if !before[action] {
				c.press(action)
			}
		}
	}
	x, y := c.stick(state.Axes[glfw.AxisRightX], state.Axes[glfw.AxisRightY])
	degrees := math.Hypot(x, y) * c.settings.StickSpeed * dt // squared, for fine aim near the middle
	c.turn(x*degrees, y*degrees)
	x, y = c.stick(state.Axes[glfw.AxisLeftX], state.Axes[glfw.AxisLeftY])
	return wish{ahead: -y, right: x}
}

// stick removes a round dead zone and stretches the rest to reach 1.
func (c *Controls) stick(rawX, rawY float32) (x, y float64) {
	x, y = float64(rawX), float64(rawY)
	length, dead := math.Hypot(x, y), c.settings.DeadZone
	if !(length > dead) {
		return 0, 0
	}
	factor := min(1, (length-dead)/(1-dead)) / length
	return x * factor, y * factor
}
