package plugin_test

import (
	"fmt"
	"log"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Drop a crate on a floor. Both collide as they are drawn.
func Example() {
	scene := core.NewNode()
	world, err := plugin.NewWorld(scene, plugin.DefaultSettings())
	check(err)
	defer world.Close()

	floor := graphic.NewMesh(geometry.NewBox(20, 1, 20), nil)
	crate := graphic.NewMesh(geometry.NewCube(1), nil)
	crate.SetPositionY(5)
	scene.Add(floor).Add(crate)
	_, err = plugin.AttachStatic(world, floor)
	check(err)
	_, err = plugin.AttachBody(world, crate, plugin.DefaultBodySettings(plugin.Dynamic))
	check(err)

	for range 200 { // once a frame
		check(world.Update(10 * time.Millisecond))
	}
	fmt.Printf("the crate rests at %.2f m\n", crate.Position().Y)
	// Output: the crate rests at 1.00 m
}

// worldWithPlank returns a world that holds one plank, 2 m long, around the origin.
func worldWithPlank(kind plugin.BodyType) (*plugin.World, *plugin.Body) {
	scene, node := core.NewNode(), core.NewNode()
	node.SetName("plank")
	scene.Add(node)
	world, err := plugin.NewWorld(scene, plugin.DefaultSettings())
	check(err)
	settings := plugin.DefaultBodySettings(kind)
	settings.Shape = plugin.Box{Size: mgl64.Vec3{2, 0.2, 1}}
	plank, err := plugin.AttachBody(world, node, settings)
	check(err)
	return world, plank
}

func ExampleBody_FollowPath() {
	world, lift := worldWithPlank(plugin.Kinematic)
	defer world.Close()
	check(lift.FollowPath(plugin.Path{Points: []math32.Vector3{{}, {Y: 6}}, Speed: 2, Pause: 1}))
	for range 120 {
		check(world.Step())
	}
	fmt.Printf("%.1f m up after 2 s\n", lift.Position().Y)
	// Output: 2.0 m up after 2 s
}

// A trapdoor falls open by 30°.
func ExampleAttachJoint() {
	world, trapdoor := worldWithPlank(plugin.Dynamic)
	defer world.Close()
	_, err := plugin.AttachJoint(world, trapdoor, plugin.JointSettings{
		Type: plugin.Hinge, Pivot: math32.Vector3{X: -1}, Axis: math32.Vector3{Z: 1}, MinAngle: -30,
	})
	check(err)
	for range 120 {
		check(world.Step())
	}
	fmt.Printf("its middle is %.2f m down\n", -trapdoor.Position().Y)
	// Output: its middle is 0.50 m down
}

func ExampleWorld_Raycast() {
	world, _ := worldWithPlank(plugin.Static)
	defer world.Close()
	down := math32.NewRay(&math32.Vector3{Y: 3}, &math32.Vector3{Y: -1})
	if hit, ok := world.Raycast(down, 100, plugin.Filter{}); ok {
		fmt.Printf("%s, %.1f m away\n", hit.Node.Name(), hit.Distance)
	}
	// Output: plank, 2.9 m away
}

func ExampleWorld_Restore() {
	world, plank := worldWithPlank(plugin.Dynamic)
	defer world.Close()
	throw := func() uint64 {
		check(plank.ApplyImpulseAt(math32.Vector3{Y: 5}, math32.Vector3{X: 1}))
		for range 60 {
			check(world.Step())
		}
		return world.Hash()
	}

	var before plugin.Snapshot
	check(world.Snapshot(&before))
	first := throw()
	check(world.Restore(&before))
	fmt.Println("the same again:", throw() == first)
	// Output: the same again: true
}
