// Sandbox is a voxel world without end, which is still there at the next start.
// W A S D walk, Space jumps, and a click lets the mouse look around. Then the
// left button digs and the right one builds, with the block that 1 to 6 choose.
// The red mobs chase you, and will not cross lava.
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/g3n/engine/app"
	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/gui"
	"github.com/g3n/engine/light"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/renderer"
	"github.com/g3n/engine/window"

	"github.com/surefoot-go/surefoot/controllers/input"
	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func main() {
	folder := flag.String("world", "sandbox-world", "the folder that keeps the world")
	flag.Parse()
	a := app.App()
	cam := camera.NewPerspective(1, 0.05, 2*sight, 70, camera.Vertical)
	g := newGame(*folder, cam)
	defer func() { check(g.close()) }()
	g.addMobs()

	view.RegisterShaders(a.Renderer())
	terrain := view.NewTerrain(g.grid)
	terrain.SetOrigin(g.world.Origin()) // from here on it moves with the scene
	terrain.SetLight(newLighting(g.grid).at)
	sky := math32.Color{R: 0.68, G: 0.82, B: 0.98}
	weather := &view.Atmosphere{FogColor: sky, FogNear: sight / 2, FogFar: sight}
	view.SetAtmosphere(terrain, weather)
	sun := light.NewDirectional(math32.NewColor("white"), 0.45)
	sun.SetPosition(1, 3, 2)
	g.scene.Add(terrain).Add(sun).Add(light.NewAmbient(math32.NewColor("white"), 0.65))
	a.Gls().ClearColor(sky.R, sky.G, sky.B, 1)

	cross, hand := gui.NewLabel("+"), gui.NewLabel(g.grid.Block(g.held).Name)
	hand.SetPosition(10, 10)
	g.scene.Add(cross).Add(hand)
	fit := func(string, any) {
		width, height := a.GetFramebufferSize()
		a.Gls().Viewport(0, 0, int32(width), int32(height))
		cam.SetAspect(float32(width) / float32(max(height, 1)))
		width, height = a.GetSize()
		cross.SetPosition((float32(width)-cross.Width())/2, (float32(height)-cross.Height())/2)
	}
	a.Subscribe(window.OnWindowSize, fit)
	fit("", nil)

	controls := must(input.Attach(g.world, g.camera, input.DefaultSettings()))
	looking := false // as of the last frame, so that the click that takes the mouse digs nothing
	a.Subscribe(window.OnMouseDown, func(_ string, event any) {
		edit := g.dig
		if event.(*window.MouseEvent).Button == window.MouseButtonRight {
			edit = g.build
		}
		if !looking {
			return
		}
		if at, err := edit(); err == nil {
			terrain.Relight(lightAround(at))
		} else if !errors.Is(err, errNoTarget) && !errors.Is(err, voxel.ErrNotLoaded) {
			log.Print(err)
		}
	})
	a.Subscribe(window.OnKeyDown, func(_ string, event any) {
		if i := int(event.(*window.KeyEvent).Key - window.Key1); i >= 0 && i < len(inventory) {
			g.held = inventory[i]
			hand.SetText(g.grid.Block(g.held).Name)
		}
	})

	stop := make(chan os.Signal, 1)
	signal.Notify(stop, os.Interrupt, syscall.SIGTERM) // these too end with everything saved
	a.Run(func(r *renderer.Renderer, elapsed time.Duration) {
		if len(stop) > 0 {
			a.Exit()
		}
		if err := g.update(elapsed); err != nil {
			log.Print(err) // a chunk that could not be read or written is tried again
		}
		looking = controls.Captured()
		weather.Time += elapsed.Seconds()
		terrain.UpdateNear(cam.Position(), sight, max(4*time.Millisecond, elapsed/4))
		a.Gls().Clear(gls.COLOR_BUFFER_BIT | gls.DEPTH_BUFFER_BIT)
		check(r.Render(g.scene, cam))
	})
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
