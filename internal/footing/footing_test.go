package footing_test

import (
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/footing"
	"github.com/surefoot-go/surefoot/internal/footing/footingtest"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// follow returns where the figure is drawn, kept up to date each frame, and
// the most that it has risen or sunk in one.
func follow(yard *footingtest.Yard) (soles *math32.Vector3, jolt *float32) {
	soles, jolt = new(math32.Vector3), new(float32)
	f := footing.New(yard.World)
	yard.EachFrame = func(elapsed time.Duration) {
		f.Update(yard.Hero, new(yard.Hero.Settings()), footing.Edges, float32(elapsed.Seconds()))
		yard.Scene.UpdateMatrixWorld()
		last := soles.Y
		soles.Set(f.Offset.Elem()).ApplyMatrix4(new(yard.Hero.Parent().GetNode().MatrixWorld()))
		*jolt = max(*jolt, math32.Abs(soles.Y-last))
	}
	return soles, jolt
}

func bothTypes(t *testing.T, test func(*testing.T, *footingtest.Yard)) {
	t.Run("box", func(t *testing.T) { test(t, footingtest.NewYard(t)) })
	t.Run("capsule", func(t *testing.T) {
		yard := footingtest.NewYard(t)
		yard.Swap()
		test(t, yard)
	})
}

func TestGlidesUpAndDownStairs(t *testing.T) {
	bothTypes(t, func(t *testing.T, yard *footingtest.Yard) {
		yard.Climb(voxel.Cube(), 2)
		soles, jolt := follow(yard)
		yard.Hero.Move(math32.Vector3{X: 0.5})
		if yard.Run(3); math32.Abs(soles.Y-2) > 0.002 {
			t.Errorf("ends at %v, want 2 m up", soles)
		}
		yard.Hero.Move(math32.Vector3{X: -0.5})
		if yard.Run(3.5); math32.Abs(soles.Y) > 0.002 || *jolt > 0.04 {
			t.Errorf("ends at %v, after jolts of %v m on steps of 0.25", soles, *jolt)
		}
	})
}

func TestStaysOnASlope(t *testing.T) {
	bothTypes(t, func(t *testing.T, yard *footingtest.Yard) {
		yard.Climb(voxel.Slope(), 1)
		soles, _ := follow(yard)
		yard.Hero.Move(math32.Vector3{X: 0.3})
		for _, seconds := range []float64{1.6, 0.3, 0.3} {
			if yard.Run(seconds); soles.X < 1.5 || math32.Abs(soles.Y-(soles.X-1)) > 0.01 {
				t.Errorf("%v is off the slope y = x - 1", soles)
			}
		}
	})
}

func TestKeepsBackFromABrink(t *testing.T) {
	for _, feet := range []math32.Vector3{{X: 10.28}, {X: 10.27, Z: 10.27}, {Z: -10.2}, {X: 9.99}} {
		yard := footingtest.NewYard(t)
		soles, _ := follow(yard)
		if err := yard.Hero.Teleport(feet); err != nil {
			t.Fatal(err)
		}
		yard.Run(1)
		if out := max(math32.Abs(soles.X), math32.Abs(soles.Z)); yard.Hero.Ground() != controllers.Grounded || out > 9.92 || out < 9.7 || math32.Abs(soles.Y) > 0.002 {
			t.Errorf("a box at %v is drawn at %v; the floor ends at 10", feet, soles)
		}
	}
}

func TestRidesALift(t *testing.T) {
	yard := footingtest.NewYard(t)
	lift := core.NewNode()
	lift.SetPositionY(3)
	yard.Scene.Add(lift)
	settings := plugin.DefaultBodySettings(plugin.Kinematic)
	settings.Shape, settings.Velocity = plugin.Box{Size: mgl64.Vec3{3, 1, 3}}, math32.Vector3{Y: 3}
	if _, err := plugin.AttachBody(yard.World, lift, settings); err != nil {
		t.Fatal(err)
	}
	if err := yard.Hero.Teleport(math32.Vector3{Y: 3.6}); err != nil {
		t.Fatal(err)
	}
	soles, _ := follow(yard)
	yard.Run(1)
	for range 10 {
		if yard.Run(0.008); math32.Abs(soles.Y-lift.Position().Y-0.5) > 0.003 {
			t.Fatalf("drawn at %v, on a deck at %v", soles.Y, lift.Position().Y+0.5)
		}
	}
}

func TestFollowsATeleportAtOnce(t *testing.T) {
	yard := footingtest.NewYard(t)
	yard.Climb(voxel.Cube(), 2)
	soles, _ := follow(yard)
	yard.Run(0.2)
	if err := yard.Hero.Teleport(math32.Vector3{X: 8, Y: 2}); err != nil {
		t.Fatal(err)
	}
	if yard.Run(0.03); math32.Abs(soles.Y-2) > 0.01 {
		t.Errorf("drawn at %v", soles)
	}
}
