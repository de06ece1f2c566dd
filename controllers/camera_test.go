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

func (r *rig) camera(h hero) (*controllers.Camera, *core.Node) {
	node := core.NewNode()
	return must(controllers.AttachCamera(r.world, node, h.Character, controllers.DefaultCameraSettings())), node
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

func TestCameraPullsInAtOnceEasesOutAndHidesTheCharacter(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		camera, _ := r.camera(h)
		camera.Look(0, 0)
		wall := r.block(vec{-9, 0, 0.6}, vec{9, 9, 0.61})
		r.run(r.dt)
		r.near("z at the wall", float64(camera.Eye().Z), 0.6-0.12, 1e-5)
		hidden := !h.Parent().Visible()
		wall.Dispose()
		r.run(0.25)
		r.near("z after 0.25 s", float64(camera.Eye().Z), 4-3.52/math.E, 0.01)
		if !hidden || !h.Parent().Visible() {
			r.Errorf("hidden at the wall: %v; shown after: %v", hidden, h.Parent().Visible())
		}
		camera.SetDistance(0)
		r.run(2)
		r.near("the eye's distance from the head", wide(camera.Eye()).Sub(vec{0, 1.62, 0}).Len(), 0, 1e-6)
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
			camera, _ := r.camera(h)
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
