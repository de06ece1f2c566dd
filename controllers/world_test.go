package controllers_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

func gravity(v vec) func(*plugin.Settings) { return func(s *plugin.Settings) { s.Gravity = v32(v) } }

func TestCapsuleWalksRoundAPlanet(t *testing.T) {
	r := newRig(t, "capsule")
	r.body(plugin.Static, plugin.Sphere{Radius: 8}, vec{}, mgl64.QuatIdent())
	h := r.hero(vec{0, 8, 0}, func(s *settings) { s.Acceleration = 1000 })
	r.ok(h.Character.(*controllers.Capsule).SetGravityCenter(math32.Vector3{}, g))
	r.world.OnTick(func(float64) { h.walk(vec{h.at()[1], -h.at()[0], 0}) })
	r.run(math.Pi*8/5, h.staysGrounded, func() { r.near("altitude", h.at().Len(), 8, 1e-4) })
	r.near("distance from the south pole", h.at().Sub(vec{0, -8, 0}).Len(), 0, 0.1)
	up := math32.Vector3{Y: 1}
	r.near("the node's up", float64(up.ApplyQuaternion(new(h.Parent().GetNode().Quaternion())).Y), -1, 1e-3)
	if _, err := controllers.Swap(h.Character); err == nil || !h.InWorld() {
		t.Errorf("a swap for a box gave %v", err)
	}
}

func TestCapsuleFallsToTheCeilingWhenGravityFlips(t *testing.T) {
	r := newRig(t, "capsule")
	r.floor()
	r.block(vec{-9, 5, -9}, vec{9, 6, 9})
	h := r.hero(vec{})
	r.run(1)
	r.ok(h.Character.(*controllers.Capsule).SetGravity(v32(vec{0, g, 0})))
	r.run(2)
	h.staysGrounded()
	r.near("distance from the point above", h.at().Sub(vec{0, 5, 0}).Len(), 0, 1e-6)
}

func TestCapsuleTakesStairsUnderSlantedGravity(t *testing.T) {
	tilt := mgl64.QuatRotate(1, vec{1, 2, 3}.Normalize())
	r := newRig(t, "capsule", gravity(tilt.Rotate(vec{0, -g, 0})))
	r.turn = tilt
	r.floor()
	for i := range 4 {
		r.block(vec{1 + 0.3*float64(i), 0, -9}, vec{5, 0.2 * float64(i+1), 9})
	}
	r.block(vec{5, 0, -9}, vec{6, 9, 9})
	h := r.hero(vec{})
	h.walk(east)
	r.run(2, h.staysGrounded)
	r.near("distance from the wall's foot", h.at().Sub(vec{4.7, 0.8, 0}).Len(), 0, 0.01)
}

func TestBadInputIsRefusedByName(t *testing.T) {
	r := newRig(t, "box", gravity(vec{g, 0, 0}))
	good, nan := controllers.DefaultSettings(), float32(math.NaN())
	tall := good
	tall.StepHeight, tall.Mass = 2, math.NaN()
	h := r.heroOf("capsule", vec{})
	free := r.node(vec{}, mgl64.QuatIdent())
	second := func(_ any, err error) error { return err }
	for word, err := range map[string]error{
		"+Y up":          second(controllers.AttachBox(r.world, free, good)),
		"no world":       second(controllers.AttachCapsule(nil, free, good)),
		"nil":            second(controllers.AttachCapsule(r.world, nil, good)),
		"add it":         second(controllers.AttachCapsule(r.world, core.NewNode(), good)),
		"drives it":      second(controllers.AttachCapsule(r.world, h.Parent(), good)),
		"height":         second(controllers.AttachCapsule(r.world, free, settings{})),
		"stepHeight":     h.SetSettings(tall),
		"mass is NaN":    h.SetSettings(tall),
		"impulse":        h.ApplyImpulse(math32.Vector3{X: nan}),
		"force":          h.SetForce(math32.Vector3{Y: nan}),
		"teleport":       h.Teleport(math32.Vector3{Z: 1e30}),
		"to follow":      second(controllers.AttachCamera(r.world, free, nil, controllers.DefaultCameraSettings())),
		"clearance is 0": second(controllers.AttachCamera(r.world, free, h.Character, controllers.CameraSettings{})),
	} {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("the error %q lacks %q", err, word)
		}
	}
	if err := tall.Validate(); err == nil || !strings.HasPrefix(err.Error(), "mass is") {
		t.Errorf("the mass is not named first in %v", err)
	}
	h.Move(math32.Vector3{X: nan})
	r.run(1)
	r.near("free fall", h.at().Sub(vec{g / 2, 0, 0}).Len(), 0, 1e-6)
	if r.world.Close(); h.Teleport(math32.Vector3{}) == nil || h.InWorld() || len(free.Children()) > 0 {
		t.Error("it works after Close, or a failed attach left a child")
	}
}

func TestExtremeSettingsStayFinite(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.crate(1, vec{2, 0, -1}, vec{3, 1, 1})
		h := r.hero(vec{}, func(s *settings) {
			s.Mass, s.MaxSpeed, s.Acceleration, s.JumpHeight, s.MaxSlope, s.AirControl = 1e9, 1000, 1e6, 1e4, 90, 100
		})
		h.walk(east)
		r.run(0.2, h.Jump)
		h.kick(vec{1e15, -1e15, 0})
		r.run(0.2)
		r.within("speed", h.speed().Len(), 0, 1.01e4)
	})
}

func TestSwapKeepsMotionInputAndSubscribers(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		camera := must(controllers.AttachCamera(r.world, core.NewNode(), h.Character, controllers.DefaultCameraSettings()))
		landed := 0
		h.Subscribe(plugin.OnLand, func(string, any) { landed++ })
		h.walk(east)
		r.run(2)
		h.Jump()
		r.run(0.2)
		old, from := h.Character, h.at()[0]
		h.Character = must(controllers.Swap(old))
		_, high := r.span(1, h)
		r.near("apex", high[1], 1.2, 0.002)
		r.near("distance", h.at()[0]-from, 5, 1e-3)
		if _, box := h.Character.(*controllers.Box); box != (r.kind == "capsule") || old.InWorld() || landed != 1 || camera.Following() != h.Character {
			r.Errorf("it is a %T that landed %d times, and the camera follows %p", h.Character, landed, camera.Following())
		}
	})
}

func TestSettingsChangeWhileRunning(t *testing.T) {
	both(t, func(r *rig) {
		r.floor(func(s *plugin.BodySettings) { s.Surface = &plugin.Surface{} })
		r.block(vec{-1, 2, -1}, vec{1, 3, 1})
		h := r.hero(vec{})
		r.run(1)
		s := h.Settings()
		s.Height, s.Mass = 2.5, 20
		r.ok(h.SetSettings(s))
		r.run(0.1)
		r.near("height under the roof", h.Height(), 1.8, 0)
		h.kick(vec{100, 0, 0})
		r.run(1)
		r.near("speed", h.speed()[0], 5, 1e-6)
		r.near("height in the open", h.Height(), 2.5, 0)
	})
}

func TestItsNodeFollowsUnderAMovedParentAndGlidesOverSteps(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{3, 0, -9}, vec{30, 0.4, 9})
		parent := r.node(vec{4, 5, 6}, mgl64.QuatRotate(1, vec{1, 1, 0}.Normalize()))
		parent.SetScale(2, 2, 2)
		h := r.hero(vec{})
		node := h.Parent().GetNode()
		parent.Add(node)
		r.ok(h.Teleport(math32.Vector3{}))
		h.walk(east)
		var drawn, last math32.Vector3
		for range 300 {
			r.ok(r.world.Update(7 * time.Millisecond))
			r.scene.UpdateMatrixWorld()
			node.WorldPosition(&drawn)
			r.within("the drawn rise in a frame", float64(drawn.Y-last.Y), -1e-4, 0.06)
			r.within("the drawn way in a frame", float64(drawn.X-last.X), -1e-4, 5*0.007+1e-4)
			last = drawn
		}
		r.near("drawn height", float64(drawn.Y), 0.4, 1e-4)
		r.within("the drawn lag", h.at()[0]-float64(drawn.X), -1e-4, 5*r.dt+1e-4)
	})
}

func TestMovingItsNodeIsATeleportAndReturningItsNodeBringsItBack(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		node := h.Parent().GetNode()
		r.run(1)
		node.SetPosition(7, 1, 0)
		r.run(1)
		r.near("distance from the new place", h.at().Sub(vec{7, 0, 0}).Len(), 0, 1e-6)
		r.scene.Remove(node)
		r.run(0.1)
		node.SetPosition(0, 1, 3)
		r.scene.Add(node)
		r.run(1)
		r.near("distance from where it came back", h.at().Sub(vec{0, 0, 3}).Len(), 0, 1e-6)
	})
}

func TestAnIdleCharacterWakesForAnything(t *testing.T) {
	for name, disturb := range map[string]func(r *rig, floor *plugin.Body){
		"its floor going":  func(r *rig, floor *plugin.Body) { floor.Dispose() },
		"a wall appearing": func(r *rig, _ *plugin.Body) { r.block(vec{0.1, 0, -1}, vec{1, 3, 1}) },
		"a newcomer":       func(r *rig, _ *plugin.Body) { r.hero(vec{2, 0, 0}).kick(vec{-1600, 0, 0}) },
		"a blast":          func(r *rig, _ *plugin.Body) { r.ok(r.world.Blast(v32(vec{1, 1, 0}), 5, 500)) },
		"water":            func(r *rig, _ *plugin.Body) { r.zone(plugin.Water, vec{-3, 0, -3}, vec{3, 5, 3}) },
		"a thrown crate": func(r *rig, _ *plugin.Body) {
			r.ok(r.crate(100, vec{-4, 1, -0.5}, vec{-3, 2, 0.5}).SetVelocity(v32(vec{15, 0, 0})))
		},
	} {
		t.Run(name, func(t *testing.T) {
			both(t, func(r *rig) {
				floor, h := r.floor(), r.hero(vec{})
				r.run(2)
				disturb(r, floor)
				r.run(1)
				r.within("distance moved", h.at().Len(), 0.1, 99)
			})
		})
	}
}
