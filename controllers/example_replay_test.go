package controllers_test

import (
	"fmt"
	"log"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

// correct takes the server's state, and plays again the inputs that the server had not seen by then.
func correct(hero controllers.Character, state []byte, unseen []controllers.Input) error {
	return hero.Replay(state, len(unseen), func(tick int) { hero.SetInput(unseen[tick]) })
}

// A flying client learns, half a second late, that the server has put it 10 m higher.
func ExampleCharacter_replay() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	join := func() (*plugin.World, controllers.Character) {
		scene, node := core.NewNode(), core.NewNode()
		scene.Add(node)
		world, err := plugin.NewWorld(scene, plugin.DefaultSettings())
		check(err)
		hero, err := controllers.AttachCapsule(world, node, controllers.DefaultSettings())
		check(err)
		return world, hero
	}
	server, truth := join()
	defer server.Close()
	client, hero := join()
	defer client.Close()

	check(truth.Teleport(math32.Vector3{Y: 10}))
	state := truth.Save(nil)
	var unseen []controllers.Input
	for range 30 {
		unseen = append(unseen, controllers.Input{Move: math32.Vector3{X: 1}, Fly: true})
		hero.SetInput(unseen[len(unseen)-1])
		check(client.Step())
	}
	before := hero.Feet()
	check(correct(hero, state, unseen))
	fmt.Printf("moved by %.2f m along and %.2f m up\n", hero.Feet().X-before.X, hero.Feet().Y-before.Y)
	// Output: moved by 0.00 m along and 10.00 m up
}
