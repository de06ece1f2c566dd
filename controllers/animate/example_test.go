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

func ExampleAnimator_Play() {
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
	worn, err := model.New(knight())
	if err != nil {
		log.Fatal(err)
	}
	animator, err := animate.Attach(world, hero, worn, animate.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	defer animator.Dispose()
	sword := core.NewNode()

	hand, err := worn.Socket("RightArm")
	if err != nil {
		log.Fatal(err)
	}
	hand.Add(sword)

	if err := animator.Play(animate.Action{Clip: "Aim", Bone: "Spine", Hold: true}); err != nil {
		log.Fatal(err)
	}
	animator.Update(250 * time.Millisecond)
	fmt.Println(animator.Playing("Aim"))
	animator.Stop("Aim")
	// Output: 0.25 true
}

func ExampleSettings_RootMotion() {
	figure, settings := knight(), animate.Settings{}
	const height, tick, dt = 1.8, 30, 1.0 / 60 // the tick counts from the lunge's start

	travel, err := settings.RootMotion(figure, "Lunge", height)
	if err != nil {
		log.Fatal(err)
	}
	from, to := travel(tick*dt), travel((tick+1)*dt)
	velocity := to.Sub(&from).DivideScalar(dt) // with +Z ahead

	fmt.Printf("%.1f m/s\n", velocity.Z)
	// Output: 3.0 m/s
}
