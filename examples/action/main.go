// Action is a short game: fight through a yard, hold its gate open with a crate, and climb to the cup.
// W A S D walk, Space jumps, F slashes, Q rolls, and E locks on.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/g3n/engine/app"
	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/gui"
	"github.com/g3n/engine/light"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/renderer"
	"github.com/g3n/engine/window"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/input"
	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
	"github.com/surefoot-go/surefoot/plugin/view"
)

func main() {
	outfit := costume{model: knight()}
	file := flag.String("model", "", "a glTF `file` to wear in place of the knight")
	flag.StringVar(&outfit.slash, "slash", "slash", "its `clip` for a slash")
	flag.StringVar(&outfit.roll, "roll", "roll", "its `clip` for a roll")
	flag.StringVar(&outfit.hand, "hand", "hand", "the `bone` that holds the sword")
	flag.Float64Var(&outfit.grip, "grip", 0, "the `metres` along that bone's X to the hand")
	if flag.Parse(); *file != "" {
		outfit.model = must(meshfile.Load(os.DirFS(filepath.Dir(*file)), filepath.Base(*file)))
	}
	g := newGame()
	defer g.world.Close()
	look := dress(g, outfit)

	a := app.App()
	view.RegisterShaders(a.Renderer())
	cam := camera.NewPerspective(1, 0.05, 200, 60, camera.Vertical)
	settings := controllers.DefaultCameraSettings()
	settings.Distance, settings.Pitch, settings.MinPitch, settings.MaxPitch = 5, -20, -70, 30
	settings.Offset, settings.Lag, settings.Ignores = [2]float64{0.6, 0}, 0.08, []string{enemyLayer}
	must(input.Attach(g.world, must(controllers.AttachCamera(g.world, cam, g.hero.Character, settings)), input.DefaultSettings()))
	g.world.OnTick(g.tick) // after the controls' hook, to see this tick's input
	a.Subscribe(window.OnKeyDown, func(_ string, event any) {
		switch event.(*window.KeyEvent).Key {
		case window.KeyF:
			g.hero.wanted = slash
		case window.KeyQ:
			g.hero.wanted = roll
		case window.KeyE:
			g.hero.locked = !g.hero.locked
		}
	})

	sky := math32.Color{R: 0.62, G: 0.76, B: 0.92}
	sun := light.NewDirectional(&math32.Color{R: 1, G: 0.94, B: 0.84}, 0.65)
	sun.SetPosition(-2, 4, 3)
	label := gui.NewLabel("")
	label.SetPosition(12, 12)
	label.SetFontSize(16)
	label.SetColor(math32.NewColor("white"))
	label.SetBgColor(math32.NewColor("darkslategray"))
	g.scene.Add(cam).Add(sun).Add(light.NewAmbient(&math32.Color{R: 0.88, G: 0.92, B: 1}, 0.7)).Add(label)
	a.Gls().ClearColor(sky.R, sky.G, sky.B, 1)
	fit := func(string, any) {
		width, height := a.GetFramebufferSize()
		a.Gls().Viewport(0, 0, int32(width), int32(height))
		cam.SetAspect(float32(width) / float32(max(height, 1)))
	}
	a.Subscribe(window.OnWindowSize, fit)
	fit("", nil)

	a.Run(func(r *renderer.Renderer, elapsed time.Duration) {
		check(g.world.Update(elapsed))
		look.Update(elapsed)
		if status := g.status(); status != label.Text() {
			label.SetText(status)
		}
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
