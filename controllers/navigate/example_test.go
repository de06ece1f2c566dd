package navigate_test

import (
	"fmt"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// yard has a ditch of mud across it, and a kerb a block high beyond that.
func yard() (*plugin.World, controllers.Character) {
	land, node := core.NewNode(), core.NewNode()
	world := must(plugin.NewWorld(core.NewNode().Add(land).Add(node), plugin.DefaultSettings()))
	grid := must(voxel.NewGrid(1, mgl64.Vec3{}))
	stone, mud := must(grid.Define(voxel.Block{Name: "stone"})), must(grid.Define(voxel.Block{Name: "mud"}))
	check(grid.Fill(voxel.Cell{X: -2, Y: -1, Z: -2}, voxel.Cell{X: 12, Y: -1, Z: 2}, voxel.Voxel{Block: stone}))
	check(grid.Fill(voxel.Cell{X: 3, Y: -1, Z: -2}, voxel.Cell{X: 4, Y: -1, Z: 2}, voxel.Voxel{Block: mud}))
	check(grid.Fill(voxel.Cell{X: 8, Z: -2}, voxel.Cell{X: 12, Z: 2}, voxel.Voxel{Block: stone}))
	must(plugin.AttachVoxels(world, land, grid))
	return world, must(controllers.AttachCapsule(world, node, controllers.DefaultSettings()))
}

func Example() {
	world, guard := yard()
	defer world.Close()

	nav, err := navigate.New(world)
	check(err)
	guard.Subscribe(navigate.OnArrive, func(string, any) { fmt.Println("there") })
	guard.Subscribe(navigate.OnNoPath, func(_ string, e any) { fmt.Println(e.(*navigate.Event).Err) })
	check(nav.GoTo(guard, math32.Vector3{X: 10, Y: 1}))

	for nav.Status(guard) == navigate.Moving {
		check(world.Step())
	}
	// Output: there
}

func ExampleNavigator_Find() {
	world, guard := yard()
	defer world.Close()
	nav := must(navigate.New(world))

	settings := navigate.DefaultSettings()
	settings.BlockCosts = map[string]float64{"mud": navigate.Banned, "ice": 3}
	check(nav.SetSettings(guard, settings))
	path, err := nav.Find(guard, guard.Feet(), math32.Vector3{X: 10, Y: 1})
	check(err)
	for _, waypoint := range path {
		if waypoint.Action == navigate.Jump {
			fmt.Printf("a jump to x = %.0f\n", waypoint.Position.X)
		}
	}
	// Output:
	// a jump to x = 5
	// a jump to x = 8
}
