package model_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
	"github.com/surefoot-go/surefoot/plugin/view/model"
)

func ExampleNew() {
	assets := fstest.MapFS{"level.obj": {Data: []byte("v 0 0 0\nv 0 0 4\nv 4 0 4\nf 1 2 3\n")}}
	scene := core.NewNode()

	level, err := meshfile.Load(assets, "level.obj")
	if err != nil {
		log.Fatal(err)
	}
	drawn, err := model.New(level)
	if err != nil {
		log.Fatal(err)
	}
	defer drawn.Dispose()
	scene.Add(drawn)

	fmt.Println(len(scene.Children()))
	// Output: 1
}
