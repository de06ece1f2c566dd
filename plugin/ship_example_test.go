package plugin_test

import (
	"fmt"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/plugin"
)

func ExampleMountVoxels() {
	ship, grid := core.NewNode(), deck()
	world := must(plugin.NewWorld(core.NewNode().Add(ship), plugin.DefaultSettings()))
	defer world.Close()

	settings := plugin.DefaultBodySettings(plugin.Kinematic)
	settings.Shape, settings.Velocity = plugin.Empty{}, math32.Vector3{X: 2}
	must(plugin.AttachBody(world, ship, settings))
	must(plugin.MountVoxels(world, ship, grid))

	for range 60 {
		check(world.Step())
	}
	hit, _ := world.Raycast(math32.NewRay(&math32.Vector3{X: 0.5, Y: 1, Z: 0.5}, &math32.Vector3{Y: -1}), 5, plugin.Filter{})
	fmt.Println(hit.Cell)
	// Output: {-2 -1 0}
}
