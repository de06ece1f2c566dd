package overlay_test

import (
	"fmt"
	"log"
	"time"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/overlay"
	"github.com/surefoot-go/surefoot/plugin"
)

func Example() {
	scene, heroNode := core.NewNode(), core.NewNode()
	scene.Add(heroNode)
	world, err := plugin.NewWorld(scene, plugin.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()
	hero, err := controllers.AttachBox(world, heroNode, controllers.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}

	debug := overlay.New(hero)
	defer debug.Dispose()
	scene.Add(debug)

	// Each frame, before rendering:
	if err := world.Update(time.Second / 60); err != nil {
		log.Fatal(err)
	}
	debug.Update()

	fmt.Println("shown:", debug.Visible())
	// Output: shown: true
}
