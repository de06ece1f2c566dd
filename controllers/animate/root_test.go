package animate_test

import (
	"math"
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/animate"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view/model"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

// lunger faces +X on a floor, and is carried by the knight's lunge of 3 m in 1 s from the first tick on.
func lunger(t *testing.T, box bool, rate float64, settings animate.Settings) (*plugin.World, controllers.Character) {
	floor, node, rules := core.NewNode(), core.NewNode(), plugin.DefaultSettings()
	rules.TickRate = rate
	floor.SetPositionY(-0.5)
	world := must(plugin.NewWorld(core.NewNode().Add(floor).Add(node), rules))
	t.Cleanup(world.Close)
	solid := plugin.DefaultBodySettings(plugin.Static)
	solid.Shape = plugin.Box{Size: mgl64.Vec3{20, 1, 20}}
	must(plugin.AttachBody(world, floor, solid))
	var hero controllers.Character = must(controllers.AttachCapsule(world, node, controllers.DefaultSettings()))
	if box {
		hero = must(controllers.Swap(hero))
	}
	check(hero.Face(math32.Vector3{X: 1}))
	lunge := must(settings.RootMotion(knight(), "Lunge", 1.8))
	world.OnTick(func(dt float64) {
		if seconds := float64(world.Tick()) * dt; seconds < lunge.Duration {
			check(lunge.Drive(hero, seconds, seconds+dt, dt))
		}
	})
	return world, hero
}

func stepTo(world *plugin.World, tick float64) {
	for world.Tick() < uint64(tick) {
		check(world.Step())
	}
}

func TestRootMotionCarriesACharacterTheWayThatItFaces(t *testing.T) {
	// Turned by 90°, the clip goes to the left, which is -Z for one who faces +X.
	for turn, want := range map[float32]mgl64.Vec3{0: {3, 0, 0}, 90: {0, 0, -3}} {
		for _, rate := range []float64{22.5, 60, 144} {
			for _, box := range []bool{false, true} {
				world, hero := lunger(t, box, rate, animate.Settings{Rotation: math32.Vector3{Y: turn}})
				stepTo(world, 2*rate)
				if got, _ := hero.State(); got.Sub(want).Len() > 1e-4 {
					t.Errorf("%T at %v Hz ends at %v, want %v", hero, rate, got, want)
				}
			}
		}
	}
}

func TestRootMotionIsTheSameDrawnOrNotAndAfterARollback(t *testing.T) {
	for _, box := range []bool{false, true} {
		server, unseen := lunger(t, box, 60, animate.Settings{})
		stepTo(server, 45)
		want, _ := unseen.State()

		client, hero := lunger(t, box, 60, animate.Settings{})
		animator := must(animate.Attach(client, hero, must(model.New(knight())), animate.Settings{}))
		check(animator.Play(animate.Action{Clip: "Lunge", InPlace: true}))
		var snapshot plugin.Snapshot
		stepTo(client, 20)
		check(client.Snapshot(&snapshot))
		for _, frame := range []time.Duration{7 * time.Millisecond, 13 * time.Millisecond} {
			for client.Tick() < 45 {
				check(client.Update(frame))
				animator.Update(frame)
			}
			if got, _ := hero.State(); got != want || math.Abs(got[0]-2.25) > 1e-4 {
				t.Errorf("%T is at %v, and at %v on the server; want x = 2.25", hero, got, want)
			}
			check(client.Restore(&snapshot))
		}
	}
}

func TestRootMotionRefusesBadTimes(t *testing.T) {
	_, hero := lunger(t, true, 60, animate.Settings{})
	lunge := must(animate.Settings{}.RootMotion(knight(), "Lunge", 1.8))
	if lunge.Drive(hero, 0, 1, 0) == nil || lunge.Drive(hero, math.NaN(), 1, 1) == nil || lunge.Drive(nil, 0, 1, 1) == nil || hero.Driving() {
		t.Error("one was taken")
	}
}
