package input_test

import (
	"fmt"
	"log"

	"github.com/g3n/engine/window"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/input"
	"github.com/surefoot-go/surefoot/plugin"
)

// Ctrl crouches in place of C, and F flies.
func ExampleAttach() {
	var ( // from the game, whose window is open
		world  *plugin.World
		camera *controllers.Camera
	)
	settings := input.DefaultSettings()
	delete(settings.Keys, window.KeyC)
	settings.Keys[window.KeyLeftControl] = input.Crouch
	settings.Keys[window.KeyF] = input.Fly
	controls, err := input.Attach(world, camera, settings)
	if err != nil {
		log.Fatal(err)
	}
	defer controls.Dispose()
}

// The input is a plain value, so a client can send it to a server, which needs no window to use it.
func ExampleControls_Read() {
	var ( // from the game, whose window is open
		world  *plugin.World
		camera *controllers.Camera
		send   func(tick uint64, in controllers.Input)
	)
	controls, err := input.New(camera, input.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	defer controls.Dispose()
	world.OnTick(func(dt float64) {
		hero := camera.Following()
		in := controls.Read(hero, dt)
		hero.SetInput(in)
		send(world.Tick(), in)
	})
}

func ExampleDefaultSettings() {
	keys := input.DefaultSettings().Keys
	fmt.Println(keys[window.KeySpace] == input.Jump, keys[window.KeyW] == keys[window.KeyUp])
	// Output: true true
}
