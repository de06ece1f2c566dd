package controllers_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

func (r *rig) camera(h hero, tune ...func(*controllers.CameraSettings)) (*controllers.Camera, *core.Node) {
	node, settings := core.NewNode(), controllers.DefaultCameraSettings()
	for _, change := range tune {
		change(&settings)
	}
	return must(controllers.AttachCamera(r.world, node, h.Character, settings)), node
}

func wide(v math32.Vector3) vec { return vec{float64(v.X), float64(v.Y), float64(v.Z)} }

func TestCameraOrbitsTheHead(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		camera, node := r.camera(r.hero(vec{}))
		camera.Look(90, -30)
		r.run(0.1)
		r.near("the eye's error", wide(node.Position()).Sub(vec{2 * math.Sqrt(3), 1.62 + 2, 0}).Len(), 0, 1e-5)
		looks := (&math32.Vector3{Z: -1}).ApplyQuaternion(new(node.Quaternion()))
		r.near("the view's error", wide(*looks).Sub(vec{-math.Sqrt(3) / 2, -0.5, 0}).Len(), 0, 1e-6)
		forward, right := camera.Heading()
		r.near("the heading's error", wide(forward).Sub(west).Len()+wide(right).Sub(vec{0, 0, -1}).Len(), 0, 1e-6)
		camera.Turn(0, 500)
		_, pitch := camera.Angles()
		r.near("pitch", pitch, 89.9, 0)
	})
}

func TestCameraPullsInAtOnceEasesOutAndFadesTheCharacter(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		camera, _ := r.camera(h, func(s *controllers.CameraSettings) { s.Rise = 0 })
		camera.Look(0, 0)
		wall := r.block(vec{-9, 0, 0.6}, vec{9, 9, 0.61})
		r.run(r.dt)
		r.near("z at the wall", float64(camera.Eye().Z), 0.6-0.12, 1e-5)
		r.near("opacity at the wall", camera.Opacity(), (0.48-0.3)/0.72, 1e-4)
		wall.Dispose()
		r.run(0.25)
		r.near("z after 0.25 s", float64(camera.Eye().Z), 4-3.52/math.E, 0.01)
		r.near("opacity after it", camera.Opacity(), 1, 0)
		camera.SetDistance(0)
		r.run(2)
		r.near("the eye's distance from the head", wide(camera.Eye()).Sub(vec{0, 1.62, 0}).Len(), 0, 1e-6)
		if h.Parent().Visible() {
			r.Error("it shows in first person")
		}
		if camera.Dispose(); !h.Parent().Visible() {
			r.Error("it stays hidden without a camera")
		}
	})
}

func TestCameraNeverEntersClutterOrCharacters(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		for seed := range uint64(6) {
			r, dice := newRig(t, kind), rand.New(rand.NewPCG(seed, 2))
			clutter(r, dice)
			for i := range 20 {
				r.hero(vec{float64(i%5*3 - 7), 8, float64(i/5*3 - 5)})
			}
			h := r.hero(vec{0, 6, 0})
			camera, _ := r.camera(h, func(s *controllers.CameraSettings) { s.Offset[0], s.Lag = float64(seed%3)/2, float64(seed%2)/5 })
			for frame := range 1500 {
				if camera.Turn(2, 6*math.Cos(float64(frame)/14)); frame%50 == 0 {
					h.walk(vec{dice.NormFloat64(), 0, dice.NormFloat64()})
					h.Crouch(dice.IntN(4) == 0)
					h.Jump()
				}
				r.ok(r.world.Update(11 * time.Millisecond))
				eye, half := wide(camera.Eye()), vec{0.06, 0.06, 0.06}
				if hits := r.world.Overlap(nil, box32(eye.Sub(half), eye.Add(half)), plugin.Filter{Skip: h.Character}); len(hits) > 0 {
					t.Fatalf("seed %d, frame %d: the eye at %.3f is %.3f m inside", seed, frame, eye, hits[0].Distance)
				}
			}
		}
	})
}

func TestCameraKeeps5cmFromAWallBesideATinyCharacter(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{0.5, 0, -9}, vec{1, 9, 9})
		h := r.hero(vec{}, func(s *settings) { s.Width = 0.04 })
		camera, _ := r.camera(h)
		camera.Look(90, 0)
		h.walk(east)
		r.run(1)
		r.within("the eye's x", float64(camera.Eye().X), 0.3, 0.45)
	})
}

func TestCameraOffsetGivesWayToAWallAndIgnoresLayers(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		camera, _ := r.camera(r.hero(vec{}), func(s *controllers.CameraSettings) {
			s.Pitch, s.Offset, s.Ignores = 0, [2]float64{0.6, 0.2}, []string{"thin"}
		})
		r.block(vec{-9, 0, 1}, vec{9, 9, 1.1}, func(s *plugin.BodySettings) { s.Layer = "thin" })
		r.run(1)
		r.near("the error in the open", wide(camera.Eye()).Sub(vec{0.6, 1.82, 4}).Len(), 0, 1e-4)
		r.block(vec{0.42, 0, -9}, vec{1, 9, 9})
		r.run(3)
		r.near("the error beside a wall", wide(camera.Eye()).Sub(vec{0.3, 1.72, 4}).Len(), 0, 2e-3)
		camera.SetOffset(-0.6, 0)
		r.run(2)
		r.near("the error on the other shoulder", wide(camera.Eye()).Sub(vec{-0.6, 1.62, 4}).Len(), 0, 1e-3)
		camera.SetDistance(0)
		r.run(2)
		r.near("the error in first person", wide(camera.Eye()).Sub(vec{0, 1.62, 0}).Len(), 0, 1e-4)
	})
}

func TestCameraKeepsToItsPitchLimits(t *testing.T) {
	both(t, func(r *rig) {
		h := r.hero(vec{})
		camera, _ := r.camera(h, func(s *controllers.CameraSettings) { s.MinPitch, s.MaxPitch = -10, 30 })
		_, first := camera.Angles()
		camera.Turn(0, 100)
		_, last := camera.Angles()
		r.near("the first pitch", first, -10, 0)
		r.near("the last pitch", last, 30, 0)
		if _, err := controllers.AttachCamera(r.world, core.NewNode(), h.Character, controllers.CameraSettings{Clearance: 0.1, MinPitch: 5, MaxPitch: 4}); err == nil {
			r.Error("it took limits that cross")
		}
	})
}

func TestCameraLagsAtAnyFrameRateAndStartsAfreshAfterATeleport(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		camera, _ := r.camera(h, func(s *controllers.CameraSettings) { s.Pitch, s.Lag = 0, 0.2 })
		h.walk(east)
		for _, frame := range []time.Duration{5 * time.Millisecond, 50 * time.Millisecond} {
			for range 2 * time.Second / frame {
				r.ok(r.world.Update(frame))
			}
			r.near("the lag", float64(h.Parent().GetNode().Position().X-camera.Eye().X), 0.2*h.speed()[0], 0.005)
		}
		h.walk(vec{})
		r.block(vec{-9, 0, 0.7}, vec{40, 9, 0.8})
		r.run(r.dt)
		r.ok(h.Teleport(math32.Vector3{Z: -9}))
		r.run(r.dt)
		r.near("the error after it", wide(camera.Eye()).Sub(vec{0, 1.62, -5}).Len(), 0, 0.01)
	})
}

func TestCameraRunsAlongALowCeiling(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{-9, 2, -40}, vec{9, 9, -2})
		h := r.hero(vec{})
		camera, _ := r.camera(h)
		h.walk(vec{0, 0, -1})
		r.run(3, func() { r.near("opacity", camera.Opacity(), 1, 0) })
		r.near("the eye's height", float64(camera.Eye().Y), 2-0.12, 0.005)
		r.within("the eye's distance", float64(camera.Eye().Z)-h.at()[2], 2, 4)
	})
}

func TestCameraClimbsAWallBehindAndKeepsTheHeadInView(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{-9, 0, 0.31}, vec{9, 9, 1})
		camera, _ := r.camera(r.hero(vec{}))
		r.run(3)
		toHead := vec{0, 1.62, 0}.Sub(wide(camera.Eye()))
		r.near("the distance", toHead.Len(), 1.02, 0.01)
		r.near("the head's angle from the middle", math.Acos(toHead.Normalize().Dot(wide(camera.Forward())))*180/math.Pi, 22, 0.1)
		camera.Look(0, 30)
		r.run(3)
		r.near("the view of a player who looks up", float64(camera.Forward().Y), 0.5, 1e-6)
	})
}
