package input

import (
	"math"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/window"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// yard is a real world under fake devices: a floor, a 3 m tower at z < -3
// with a ladder on its near side, and a pool 4 m deep at z > 3.
type yard struct {
	*desk
	world  *plugin.World
	camera *controllers.Camera
}

func check[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func bothTypes(t *testing.T, test func(yard)) {
	for _, name := range []string{"capsule", "box"} {
		t.Run(name, func(t *testing.T) {
			scene, hero, eye := core.NewNode(), core.NewNode(), core.NewNode()
			scene.Add(hero).Add(eye)
			hero.SetPosition(0.5, 0, 0)
			world := check(plugin.NewWorld(scene, plugin.DefaultSettings()))
			defer world.Close()
			check(plugin.AttachVoxels(world, scene, courseGrid()))
			var character controllers.Character = check(controllers.AttachCapsule(world, hero, controllers.DefaultSettings()))
			if name == "box" {
				character = check(controllers.Swap(character))
			}
			c := yard{newDesk(t, DefaultSettings()), world, check(controllers.AttachCamera(world, eye, character, controllers.DefaultCameraSettings()))}
			c.SetCamera(c.camera)
			c.drive(world, c.camera)
			test(c)
		})
	}
}

func courseGrid() *voxel.Grid {
	grid := check(voxel.NewGrid(1, mgl64.Vec3{}))
	fill := func(zone voxel.ZoneType, y0, y1, z0, z1 int) {
		block := voxel.Voxel{Block: check(grid.Define(voxel.Block{Zone: zone}))}
		check(0, grid.Fill(voxel.Cell{X: -3, Y: y0, Z: z0}, voxel.Cell{X: 3, Y: y1, Z: z1}, block))
	}
	fill(voxel.NoZone, -5, -1, -40, 40)
	fill(voxel.NoZone, 0, 2, -40, -4)
	fill(voxel.Ladder, 0, 2, -3, -3)
	fill(voxel.Water, -4, -1, 3, 30)
	return grid
}

// hold keeps keys down for some seconds, and returns where the feet are then.
func (c yard) hold(seconds float64, keys ...window.Key) mgl64.Vec3 {
	c.down(keys...)
	for range int(seconds * 60) {
		check(0, c.world.Step())
	}
	for _, key := range keys {
		c.up(key)
	}
	feet, _ := c.camera.Following().State()
	return feet
}

func TestForwardAloneClimbsALadderAndStepsOff(t *testing.T) {
	bothTypes(t, func(c yard) {
		c.camera.Look(20, -15) // nobody aims straight
		if feet := c.hold(3, window.KeyW); math.Abs(feet.Y()-3) > 0.03 || feet.Z() > -4 {
			c.t.Errorf("ends at %v, not on the tower", feet)
		}
	})
}

func TestBackClimbsDownAndWalksAway(t *testing.T) {
	bothTypes(t, func(c yard) {
		if feet := c.hold(1.5, window.KeyW); feet.Y() < 1 || feet.Y() > 2.9 {
			c.t.Fatalf("is at %v, not on the ladder", feet)
		}
		if feet := c.hold(1.4, window.KeyS); math.Abs(feet.Y()) > 0.03 || feet.Z() < -1.5 {
			c.t.Errorf("ends at %v, not on the floor and off the ladder", feet)
		}
	})
}

func TestForwardWalksAwayFromALaddersFoot(t *testing.T) {
	bothTypes(t, func(c yard) {
		check(0, c.camera.Following().Teleport(math32.Vector3{X: 0.5, Z: -3.69}))
		c.hold(0.2)
		c.camera.Look(180, -15)
		highest := 0.0
		c.world.AfterTick(func() { highest = max(highest, float64(c.camera.Following().Feet().Y)) })
		if feet := c.hold(1, window.KeyW); highest > 0.2 || feet.Z() < -1 {
			c.t.Errorf("rises to %v and ends at %v", highest, feet)
		}
	})
}

func TestSwimmingDivingAndGettingOut(t *testing.T) {
	bothTypes(t, func(c yard) {
		c.hold(1.5, window.KeyS)
		afloat := c.hold(3).Y()
		c.camera.Look(180, -70)
		if deep := c.hold(1, window.KeyW).Y(); deep > afloat-1 {
			c.t.Errorf("floats at %v and dives only to %v", afloat, deep)
		}
		c.camera.Look(0, -15)
		c.hold(3, window.KeyW)
		c.hold(1, window.KeyW, window.KeySpace)
		if feet := c.hold(0.5); feet.Y() < -0.03 {
			c.t.Errorf("is still in the pool, at %v", feet)
		}
	})
}

func TestControlsFollowASwapAndLetGoWhenDisposed(t *testing.T) {
	bothTypes(t, func(c yard) {
		check(0, c.camera.Follow(check(controllers.Swap(c.camera.Following()))))
		if feet := c.hold(0.4, window.KeyD, window.KeyLeftShift); feet.X() < 1.5 {
			c.t.Errorf("the new character is only at %v", feet)
		}
		c.Dispose()
		if held := c.camera.Following().Input(); held != (controllers.Input{}) {
			c.t.Errorf("still holds %+v", held)
		}
	})
}

func TestFlightLastsUntilItsKeyIsPressedAgain(t *testing.T) {
	bothTypes(t, func(c yard) {
		settings := DefaultSettings()
		settings.Keys[window.KeyF] = Fly
		check(0, c.SetSettings(settings))
		flies := func() bool { return c.camera.Following().Mode() == controllers.Flying }
		c.hold(0.2, window.KeyF)
		pressed := flies()
		c.SetEnabled(false)
		c.hold(0.2)
		inMenu := flies()
		c.SetEnabled(true)
		if c.hold(0.2, window.KeyF); !pressed || !inMenu || flies() {
			c.t.Errorf("flying after a press: %v; in a menu: %v; after another press: %v", pressed, inMenu, flies())
		}
	})
}
