package animate_test

import (
	"fmt"
	"log"
	"time"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/animate"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view/model"
)

func ExampleAttach() {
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
	figure, elapsed := puppet(), 100*time.Millisecond // from meshfile.Load, and from the frame loop

	worn, err := model.New(figure)
	if err != nil {
		log.Fatal(err)
	}
	animator, err := animate.Attach(world, hero, worn, animate.Settings{
		Clips: map[animate.State]string{animate.Fall: "Tumble"},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer animator.Dispose()

	// Each frame:
	if err := world.Update(elapsed); err != nil {
		log.Fatal(err)
	}
	animator.Update(elapsed)

	fmt.Println(animate.StateOf(hero))
	// Output: fall
}
