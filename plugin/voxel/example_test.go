package voxel_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// Lay a floor, dig a hole in it, and undo that.
func ExampleGrid() {
	grid, err := voxel.NewGrid(1, mgl64.Vec3{})
	if err != nil {
		log.Fatal(err)
	}
	grass, err := grid.Define(voxel.Block{Name: "grass"})
	if err != nil {
		log.Fatal(err)
	}
	if err := grid.Fill(voxel.Cell{X: -50, Y: -1, Z: -50}, voxel.Cell{X: 49, Y: -1, Z: 49}, voxel.Voxel{Block: grass}); err != nil {
		log.Fatal(err)
	}

	before := grid.Clone()
	if err := grid.Set(voxel.Cell{X: 20, Y: -1}, voxel.Voxel{Block: voxel.Air}); err != nil {
		log.Fatal(err)
	}
	for chunk := range grid.ChangedChunks(before) {
		fmt.Println(grid.Count(), "blocks; redraw the chunk at", chunk)
	}
	grid.CopyFrom(before)
	fmt.Println(grid.Count(), "blocks")
	// Output:
	// 9999 blocks; redraw the chunk at {16 -16 0}
	// 10000 blocks
}

// Drop a box on a floor of slabs that is stored nowhere.
func ExampleCaster() {
	caster := voxel.Caster{Size: 1, Solid: func(c voxel.Cell) (voxel.Shape, voxel.Facing, bool) {
		return voxel.Slab(), voxel.PlusX, c.Y == 0
	}}
	stop, err := caster.BoxCast(mgl64.Vec3{0.2, 3, 0.2}, mgl64.Vec3{0.8, 4.8, 0.8}, mgl64.Vec3{0, -10, 0})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("fell %.2f m onto cell %v\n", -stop.Moved.Y(), stop.Cell)
	// Output: fell 2.50 m onto cell {0 0 0}
}
