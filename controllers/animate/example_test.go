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

func ExampleRootMotion_Drive() {
	heroNode := core.NewNode()
	world, err := plugin.NewWorld(core.NewNode().Add(heroNode), plugin.DefaultSettings())
	check(err)
	defer world.Close()
	hero, err := controllers.AttachBox(world, heroNode, controllers.DefaultSettings())
	check(err)
	figure, settings, start := knight(), animate.Settings{}, world.Tick()

	lunge, err := settings.RootMotion(figure, "Lunge", hero.Settings().Height)
	check(err)
	world.OnTick(func(dt float64) {
		if seconds := float64(world.Tick()-start) * dt; seconds < lunge.Duration {
			check(lunge.Drive(hero, seconds, seconds+dt, dt))
		}
	})

	for range 90 {
		check(world.Step())
	}
	fmt.Printf("%.2f m\n", hero.Feet().Z)
	// Output: 3.00 m
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
