package scenes_test

import (
	"errors"
	"fmt"
	"log"
	"sync"
	"testing/fstest"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/scenes"
)

var files = fstest.MapFS{
	"level.json": {Data: []byte(`{
		"nodes": [
			{"position": [0, -0.5, 0], "shape": {"type": "box", "size": [50, 1, 50]}},
			{"name": "hero", "controller": {"type": "box", "maxSpeed": 4}}
		]
	}`)},
	"broken.json": {Data: []byte(`{"nodes": [{"controller": {"type": "box", "maxSpeeed": 4}}]}`)},
}

func Example() {
	doc, err := scenes.LoadFS(files, "level.json")
	if err != nil {
		log.Fatal(err)
	}
	scene, err := doc.Build(scenes.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer scene.Close()

	hero := scene.Character("hero")
	hero.Move(math32.Vector3{X: 1})
	for range 120 {
		if err := scene.Step(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%.1f m/s\n", hero.Velocity().X)
	// Output: 4.0 m/s
}

// One document serves any number of worlds, each on its own goroutine.
func ExampleDocument_Build() {
	doc, err := scenes.LoadFS(scenes.Embedded(), "minimal.json")
	if err != nil {
		log.Fatal(err)
	}
	var hashes [4]uint64
	var shards sync.WaitGroup
	for i := range hashes {
		shards.Go(func() {
			scene, err := doc.Build(scenes.Options{})
			for tick := 0; tick < 60 && err == nil; tick++ {
				err = scene.Step()
			}
			if err != nil {
				log.Fatal(err)
			}
			hashes[i] = scene.World().Hash()
			scene.Close()
		})
	}
	shards.Wait()
	fmt.Println("the worlds agree:", hashes[0] == hashes[3])
	// Output: the worlds agree: true
}

func ExampleMistakes() {
	_, err := scenes.LoadFS(files, "broken.json")
	if mistakes, ok := errors.AsType[scenes.Mistakes](err); ok {
		fmt.Println(mistakes[0])
	}
	// Output: broken.json:1:43: nodes[0].controller: unknown key "maxSpeeed"; did you mean "maxSpeed"?
}
