package plugin_test

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/plugin"
)

type progress struct{ Score int }

func saveGame(world *plugin.World, path string, game progress) error {
	data, err := json.Marshal(game)
	if err != nil {
		return err
	}
	saved, err := world.Save(nil, data)
	if err != nil {
		return err
	}
	return plugin.WriteSaved(path, saved)
}

func loadGame(world *plugin.World, path string, game *progress) error {
	saved, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	data, err := world.Load(saved)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, game)
}

// A ball falls for a second, and goes on in a world that has only just been built.
func ExampleWorld_Load() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	build := func() (*plugin.World, *plugin.Body) {
		scene, node, settings := core.NewNode(), core.NewNode(), plugin.DefaultBodySettings(plugin.Dynamic)
		scene.Add(node)
		world, err := plugin.NewWorld(scene, plugin.DefaultSettings())
		check(err)
		settings.Shape = plugin.Sphere{Radius: 0.5}
		ball, err := plugin.AttachBody(world, node, settings)
		check(err)
		return world, ball
	}
	folder, err := os.MkdirTemp("", "saves")
	check(err)
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "slot1.save")

	first, _ := build()
	defer first.Close()
	for range 60 {
		check(first.Step())
	}
	check(saveGame(first, path, progress{Score: 7}))

	second, ball := build()
	defer second.Close()
	var game progress
	check(loadGame(second, path, &game))
	fmt.Printf("tick %d, score %d, falling at %.2f m/s\n", second.Tick(), game.Score, -ball.Velocity().Y)
	// Output: tick 60, score 7, falling at 9.81 m/s
}
