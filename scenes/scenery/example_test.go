package scenery_test

import (
	"fmt"
	"log"
	"time"

	"github.com/surefoot-go/surefoot/scenes"
	"github.com/surefoot-go/surefoot/scenes/scenery"
)

func Example() {
	document, err := scenes.LoadFS(scenes.Embedded(), "island.json")
	if err != nil {
		log.Fatal(err)
	}
	scene, err := document.Build(scenes.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer scene.Close()
	drawn, err := scenery.New(scene, scenery.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer drawn.Dispose()

	// Each frame, before rendering scene.Root():
	elapsed := time.Second / 60
	if err := scene.Update(elapsed); err != nil {
		log.Fatal(err)
	}
	drawn.Update(elapsed, scene.Camera().Eye())

	fmt.Println(drawn.Stations()[0].Name)
	// Output: Crates
}
