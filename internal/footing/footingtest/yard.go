// Package footingtest sets up a small world for the tests of drawn figures.
package footingtest

import (
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// Frame is shorter than a tick and does not divide it.
const Frame = 7 * time.Millisecond

// Yard is a box character at the origin, on a floor of 0.25 m blocks that
// reaches 10 m each way.
type Yard struct {
	Scene     *core.Node
	World     *plugin.World
	Hero      controllers.Character
	EachFrame func(elapsed time.Duration) // called after the world's Update

	t    testing.TB
	grid *voxel.Grid
}

// NewYard makes a yard that is closed with the test.
func NewYard(t testing.TB) *Yard {
	y := &Yard{Scene: core.NewNode(), EachFrame: func(time.Duration) {}, t: t}
	terrain, hero := core.NewNode(), core.NewNode()
	y.Scene.Add(terrain).Add(hero)
	var err error
	y.World, err = plugin.NewWorld(y.Scene, plugin.DefaultSettings())
	y.must(err)
	t.Cleanup(y.World.Close)
	y.grid, err = voxel.NewGrid(0.25, mgl64.Vec3{})
	y.must(err)
	y.Fill(voxel.Block{}, voxel.Cell{X: -40, Y: -1, Z: -40}, voxel.Cell{X: 39, Y: -1, Z: 39})
	_, err = plugin.AttachVoxels(y.World, terrain, y.grid)
	y.must(err)
	y.Hero, err = controllers.AttachBox(y.World, hero, controllers.DefaultSettings())
	y.must(err)
	return y
}

// Fill puts a new kind of block in a range of cells.
func (y *Yard) Fill(block voxel.Block, from, to voxel.Cell) {
	id, err := y.grid.Define(block)
	y.must(err)
	y.must(y.grid.Fill(from, to, voxel.Voxel{Block: id}))
}

// Climb builds a flight of blocks that rises toward +X from x = 1 to 5, one
// for each tread of cells, and goes on level from there.
func (y *Yard) Climb(shape voxel.Shape, tread int) {
	for x := 4; x < 40; x++ {
		level := (min(x, 19) - 4) / tread
		y.Fill(voxel.Block{}, voxel.Cell{X: x, Y: -1, Z: -8}, voxel.Cell{X: x, Y: level, Z: 8})
		if x < 20 {
			y.Fill(voxel.Block{Shape: shape}, voxel.Cell{X: x, Y: level, Z: -8}, voxel.Cell{X: x, Y: level, Z: 8})
		}
	}
}

// Swap changes the hero's type.
func (y *Yard) Swap() {
	var err error
	y.Hero, err = controllers.Swap(y.Hero)
	y.must(err)
}

// Run plays frames for a time.
func (y *Yard) Run(seconds float64) {
	for range int(seconds / Frame.Seconds()) {
		y.must(y.World.Update(Frame))
		y.EachFrame(Frame)
	}
}

func (y *Yard) must(err error) {
	y.t.Helper()
	if err != nil {
		y.t.Fatal(err)
	}
}
