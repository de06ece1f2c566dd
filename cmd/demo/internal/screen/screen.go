// Package screen opens the demo's window, draws a scene with the HUD's panels
// over it, and reads the picture back.
package screen

import (
	"fmt"
	"image"
	"runtime"

	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/renderer"
	"github.com/g3n/engine/window"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/hud"
)

// GLFW must run on the program's first thread on macOS.
func init() { runtime.LockOSThread() }

// Screen is the program's one window.
type Screen struct {
	*window.GlfwWindow
	Renderer *renderer.Renderer
	panels   panelDrawer
	windowed image.Rectangle // where the window was before it filled the screen
}

// Open opens the window. With animated, it gives up smooth edges where they
// are slow. Its error is one line that says what to do without a display.
func Open(width, height int, animated bool) (*Screen, error) {
	if err := initWindow(width, height, animated); err != nil {
		return nil, fmt.Errorf("cannot open a window (%w); `demo run` runs a scene without one", err)
	}
	s := &Screen{GlfwWindow: window.Get().(*window.GlfwWindow)}
	s.Gls().SetCheckErrors(false) // or g3n ends the process, with unsaved work in it
	s.Renderer = renderer.NewRenderer(s.Gls())
	if err := s.Renderer.AddDefaultShaders(); err != nil {
		s.Destroy()
		return nil, err
	}
	s.panels.init(s.Renderer, s.Gls())
	return s, nil
}

// ToggleFullscreen fills the screen, or goes back to the window's place and size.
// g3n's SetFullscreen notes those only once they are lost.
func (s *Screen) ToggleFullscreen() {
	if s.GetMonitor() != nil {
		s.SetMonitor(nil, s.windowed.Min.X, s.windowed.Min.Y, s.windowed.Dx(), s.windowed.Dy(), glfw.DontCare)
		return
	}
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		corner, mode := image.Pt(s.GetPos()), monitor.GetVideoMode()
		s.windowed = image.Rectangle{Min: corner, Max: corner.Add(image.Pt(s.GetSize()))}
		s.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

// Driver names the OpenGL renderer.
func (s *Screen) Driver() string { return s.Gls().GetString(gls.RENDERER) }

// Density is the monitor's HiDPI factor.
func (s *Screen) Density() float64 {
	x, _ := s.GetContentScale()
	return max(1, float64(x))
}

// Pixel converts a place that a mouse event gives to a pixel of the picture.
func (s *Screen) Pixel(x, y float32) image.Point {
	scaleX, scaleY := s.GetScale()
	return image.Pt(int(float64(x)*scaleX), int(float64(y)*scaleY))
}

// Letter returns the key as the user's keyboard layout labels it, so that
// Ctrl+Z is the key that shows a Z.
func Letter(key window.Key) window.Key {
	if key == window.KeyUnknown {
		return key
	}
	if name := glfw.GetKeyName(glfw.Key(key), 0); len(name) == 1 && name[0] >= 'a' && name[0] <= 'z' {
		return window.KeyA + window.Key(name[0]-'a')
	}
	return key
}

// Draw draws one frame into the back buffer.
func (s *Screen) Draw(scene core.INode, eye camera.ICamera, panels []hud.Panel) error {
	gs := s.Gls()
	width, height := s.GetFramebufferSize()
	gs.Viewport(0, 0, int32(width), int32(height))
	gs.ClearColor(0.55, 0.72, 0.9, 1)
	gs.Clear(gls.COLOR_BUFFER_BIT | gls.DEPTH_BUFFER_BIT | gls.STENCIL_BUFFER_BIT)
	if err := s.Renderer.Render(scene, eye); err != nil {
		return err
	}
	return s.panels.draw(panels, width, height)
}

// Picture reads what Draw drew. Call it before SwapBuffers.
func (s *Screen) Picture() *image.RGBA {
	width, height := s.GetFramebufferSize()
	pixels := s.Gls().ReadPixels(0, 0, width, height, gls.RGBA, gls.UNSIGNED_BYTE)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height { // OpenGL's rows run upward
		copy(picture.Pix[y*picture.Stride:][:4*width], pixels[(height-1-y)*4*width:])
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture
}
