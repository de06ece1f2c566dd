// Walk is an ordinary g3n program that has gained a character and a camera.
// W A S D walk, Space jumps, and a click lets the mouse look around.
package main

import (
	"log"
	"time"

	"github.com/g3n/engine/app"
	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/light"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/renderer"
	"github.com/g3n/engine/window"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/input"
	"github.com/surefoot-go/surefoot/plugin"
)

func main() {
	a := app.App()
	scene, level := core.NewNode(), newLevel()
	player := core.NewNode() // its origin is the feet
	player.Add(block("orange", 0.6, 1.8, 0.4))
	cam := camera.NewPerspective(1, 0.05, 500, 60, camera.Vertical)
	scene.Add(level).Add(player).Add(cam)
	addDaylight(a, scene)
	fitToWindow(a, cam)

	world := must(plugin.NewWorld(scene, plugin.DefaultSettings()))
	defer world.Close()
	must(plugin.AttachStatic(world, level))
	hero := must(controllers.AttachCapsule(world, player, controllers.DefaultSettings()))
	follow := must(controllers.AttachCamera(world, cam, hero, controllers.DefaultCameraSettings()))
	must(input.Attach(world, follow, input.DefaultSettings()))
	a.Run(func(r *renderer.Renderer, elapsed time.Duration) {
		check(world.Update(elapsed))
		a.Gls().Clear(gls.COLOR_BUFFER_BIT | gls.DEPTH_BUFFER_BIT)
		check(r.Render(scene, cam))
	})
}

// newLevel returns a lawn with a stepped pyramid and four walls: plain g3n meshes.
func newLevel() *core.Node {
	level := core.NewNode()
	lawn := block("seagreen", 40, 1, 40)
	lawn.SetPositionY(-0.5)
	level.Add(lawn)
	for i := float32(0); i < 6; i++ {
		step := block("wheat", 8-i, 0.3*(i+1), 8-i)
		step.SetPositionZ(-8)
		level.Add(step)
	}
	for i := float32(0); i < 4; i++ {
		wall := block("slategray", 40, 2, 1)
		wall.SetRotationY(i * math32.Pi / 2)
		wall.TranslateZ(20)
		level.Add(wall)
	}
	return level
}

// block returns a box that stands on its parent's origin.
func block(color string, width, height, depth float32) *graphic.Mesh {
	box := graphic.NewMesh(geometry.NewBox(width, height, depth), material.NewStandard(math32.NewColor(color)))
	box.SetPositionY(height / 2)
	return box
}

func addDaylight(a *app.Application, scene *core.Node) {
	sun := light.NewDirectional(math32.NewColor("white"), 0.7)
	sun.SetPosition(1, 3, 2)
	scene.Add(sun).Add(light.NewAmbient(math32.NewColor("white"), 0.35))
	a.Gls().ClearColor(0.6, 0.8, 1, 1)
}

func fitToWindow(a *app.Application, cam *camera.Camera) {
	fit := func(string, any) {
		width, height := a.GetFramebufferSize()
		a.Gls().Viewport(0, 0, int32(width), int32(height))
		cam.SetAspect(float32(width) / float32(max(height, 1)))
	}
	a.Subscribe(window.OnWindowSize, fit)
	fit("", nil)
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
