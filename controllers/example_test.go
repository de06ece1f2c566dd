package controllers_test

import (
	"fmt"
	"log"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// A character runs along a floor for two seconds, without a window.
func Example() {
	scene := core.NewNode()
	world := must(plugin.NewWorld(scene, plugin.DefaultSettings()))
	defer world.Close()

	floor := core.NewNode()
	floor.SetPosition(0, -0.5, 0)
	scene.Add(floor)
	solid := plugin.DefaultBodySettings(plugin.Static)
	solid.Shape = plugin.Box{Size: mgl64.Vec3{100, 1, 100}}
	must(plugin.AttachBody(world, floor, solid))

	player := core.NewNode()
	scene.Add(player)
	hero := must(controllers.AttachCapsule(world, player, controllers.DefaultSettings()))

	hero.Move(math32.Vector3{X: 1})
	for range 120 {
		check(world.Step())
	}
	fmt.Printf("%v at %.1f m/s\n", hero.Ground(), hero.Velocity().X)
	// Output: grounded at 5.0 m/s
}

// The box walks up a slab, which is half a block high.
func ExampleAttachBox() {
	scene := core.NewNode()
	world := must(plugin.NewWorld(scene, plugin.DefaultSettings()))
	defer world.Close()

	grid := must(voxel.NewGrid(1, mgl64.Vec3{}))
	grass := must(grid.Define(voxel.Block{Name: "grass", Texture: "grass"}))
	slab := must(grid.Define(voxel.Block{Name: "slab", Shape: voxel.Slab()}))
	check(grid.Fill(voxel.Cell{X: -20, Y: -1, Z: -20}, voxel.Cell{X: 20, Y: -1, Z: 20}, voxel.Voxel{Block: grass}))
	check(grid.Fill(voxel.Cell{X: 2, Z: -20}, voxel.Cell{X: 20, Z: 20}, voxel.Voxel{Block: slab}))
	must(plugin.AttachVoxels(world, nodeAt(scene, 0, 0, 0), grid))

	settings := controllers.DefaultSettings()
	settings.StepHeight = 0.55 // over a slab, under a block
	hero := must(controllers.AttachBox(world, nodeAt(scene, 0, 0, 0), settings))

	hero.Move(math32.Vector3{X: 1})
	run(world, 60)
	fmt.Printf("%.2f m up\n", hero.Feet().Y)

	down := math32.NewRay(&math32.Vector3{X: 2.5, Y: 3, Z: 0.5}, &math32.Vector3{Y: -1})
	if hit, ok := world.Raycast(down, 5, plugin.Filter{Skip: hero}); ok && hit.Voxel.Block != voxel.Air {
		check(grid.Set(hit.Cell, voxel.Voxel{Block: voxel.Air}))
		fmt.Println("dug out the", grid.Block(hit.Voxel.Block).Name, "at", hit.Cell)
	}
	// Output:
	// 0.50 m up
	// dug out the slab at {2 0 0}
}

func ExampleCharacter_jump() {
	_, world, hero := yard()
	defer world.Close()

	hero.Subscribe(plugin.OnLand, func(_ string, ev any) {
		event := ev.(*plugin.Event)
		fmt.Printf("landed on the %s at %.0f m/s\n", event.Other.Name(), event.Speed)
	})
	hero.Jump()
	run(world, 90)
	// Output: landed on the floor at 5 m/s
}

func ExampleCharacter_platform() {
	scene, world, hero := yard()
	defer world.Close()

	settings := plugin.DefaultBodySettings(plugin.Kinematic)
	settings.Shape = plugin.Box{Size: mgl64.Vec3{3, 0.5, 3}}
	platform := must(plugin.AttachBody(world, nodeAt(scene, 0, 2, 0), settings))
	check(platform.FollowPath(plugin.Path{Points: []math32.Vector3{{Y: 2}, {X: 4, Y: 2}}, Speed: 2, Pause: 1}))

	check(hero.Teleport(math32.Vector3{Y: 2.25}))
	run(world, 120)
	fmt.Printf("carried at %.1f m/s\n", hero.GroundVelocity().X)
	// Output: carried at 2.0 m/s
}

func ExampleCharacter_pickup() {
	scene, world, hero := yard()
	defer world.Close()

	coin := nodeAt(scene, 3, 1, 0)
	zone := must(plugin.AttachZone(world, coin, plugin.ZoneSettings{Shape: plugin.Sphere{Radius: 0.4}}))
	zone.Subscribe(plugin.OnEnter, func(_ string, ev any) {
		fmt.Println(ev.(*plugin.Event).Node.Name(), "takes the coin")
		scene.Remove(coin)
	})

	hero.Move(math32.Vector3{X: 1})
	run(world, 60)
	// Output: player takes the coin
}

func ExampleCharacter_door() {
	scene, world, hero := yard()
	defer world.Close()

	settings := plugin.DefaultBodySettings(plugin.Dynamic)
	settings.Shape = plugin.Box{Size: mgl64.Vec3{0.1, 2, 1.2}}
	settings.Mass = 20
	door := must(plugin.AttachBody(world, nodeAt(scene, 2, 1.05, 0), settings))
	must(plugin.AttachJoint(world, door, plugin.JointSettings{
		Type:  plugin.Hinge,
		Pivot: math32.Vector3{X: 2, Y: 1, Z: -0.6},
		Axis:  math32.Vector3{Y: 1},
	}))

	hero.Move(math32.Vector3{X: 1})
	run(world, 120)
	fmt.Println("through the door:", hero.Feet().X > 4)
	// Output: through the door: true
}

// A jet pack pushes up with twice the character's weight while jump is held.
func ExampleCharacter_jetPack() {
	_, world, hero := yard()
	defer world.Close()

	world.OnTick(func(dt float64) {
		if hero.Input().Jump {
			thrust := 2 * 9.81 * hero.Settings().Mass // N
			check(hero.ApplyImpulse(math32.Vector3{Y: float32(thrust * dt)}))
		}
	})

	hero.Jump()
	run(world, 60)
	fmt.Println("far over a jump:", hero.Feet().Y > 5)
	// Output: far over a jump: true
}

func ExampleCharacter_tune() {
	_, world, hero := yard()
	defer world.Close()

	settings := hero.Settings()
	settings.MaxSpeed, settings.Jumps = 8, 2
	check(hero.SetSettings(settings))

	hero.Move(math32.Vector3{X: 1})
	run(world, 120)
	fmt.Printf("%.1f m/s\n", hero.Velocity().X)
	// Output: 8.0 m/s
}

func ExampleCharacter_rollback() {
	_, world, hero := yard()
	defer world.Close()
	hero.Move(math32.Vector3{X: 1})
	hero.Jump()

	var snapshot plugin.Snapshot
	check(world.Snapshot(&snapshot))
	run(world, 60)
	first := world.Hash()

	check(world.Restore(&snapshot))
	run(world, 60)
	fmt.Println(world.Hash() == first)
	// Output: true
}

func ExampleSwap() {
	_, world, hero := yard()
	defer world.Close()
	hero.Move(math32.Vector3{X: 1})
	run(world, 60)

	swapped := must(controllers.Swap(hero))
	fmt.Printf("%T at %.1f m/s\n", swapped, swapped.Velocity().X)
	// Output: *controllers.Box at 5.0 m/s
}

func ExampleCapsule_SetGravityCenter() {
	scene, world, hero := yard()
	defer world.Close()
	planet := plugin.DefaultBodySettings(plugin.Static)
	planet.Shape = plugin.Sphere{Radius: 10}
	must(plugin.AttachBody(world, nodeAt(scene, 0, 50, 0), planet))

	check(hero.Teleport(math32.Vector3{Y: 39}))
	check(hero.SetGravityCenter(math32.Vector3{Y: 50}, 9.81))
	run(world, 120)
	fmt.Printf("%v, with up at Y = %.0f\n", hero.Ground(), hero.Up().Y)
	// Output: grounded, with up at Y = -1
}

// Any node can be the camera's. With a window it is a g3n camera.
func ExampleAttachCamera() {
	_, world, hero := yard()
	defer world.Close()
	camera := must(controllers.AttachCamera(world, core.NewNode(), hero, controllers.DefaultCameraSettings()))

	camera.Look(-90, -15)
	forward, _ := camera.Heading()
	hero.Move(forward)
	run(world, 60)
	fmt.Printf("%.1f m/s along X\n", hero.Velocity().X)
	// Output: 5.0 m/s along X
}

// yard returns a capsule that stands on a floor at the origin.
func yard() (*core.Node, *plugin.World, *controllers.Capsule) {
	scene := core.NewNode()
	world := must(plugin.NewWorld(scene, plugin.DefaultSettings()))
	floor, player := nodeAt(scene, 0, -0.5, 0), nodeAt(scene, 0, 0, 0)
	floor.SetName("floor")
	player.SetName("player")
	solid := plugin.DefaultBodySettings(plugin.Static)
	solid.Shape = plugin.Box{Size: mgl64.Vec3{100, 1, 100}}
	must(plugin.AttachBody(world, floor, solid))
	return scene, world, must(controllers.AttachCapsule(world, player, controllers.DefaultSettings()))
}

func nodeAt(scene *core.Node, x, y, z float32) *core.Node {
	node := core.NewNode()
	node.SetPosition(x, y, z)
	scene.Add(node)
	return node
}

func run(world *plugin.World, ticks int) {
	for range ticks {
		check(world.Step())
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
