package vox_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/plugin/voxel/vox"
)

func ExampleLoad() {
	// Any file system will do, such as os.DirFS("assets") or an embed.FS.
	assets := fstest.MapFS{"park.vox": {Data: []byte(file(model(2, 1, 1, 0, 0, 0, 79, 1, 0, 0, 5)))}}

	grid, err := voxel.NewGrid(0.5, mgl64.Vec3{})
	if err != nil {
		log.Fatal(err)
	}
	// Colour 79 of the palette is the pond.
	if _, err := grid.Define(voxel.Block{Name: "vox79", Zone: voxel.Water}); err != nil {
		log.Fatal(err)
	}
	if err := vox.Load(assets, "park.vox", grid, voxel.Cell{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(grid.Count(), grid.Block(grid.At(voxel.Cell{}).Block).Zone == voxel.Water)
	// Output: 2 true
}
