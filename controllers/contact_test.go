package controllers_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

func TestLandsOnARisingLiftFromAnyHeight(t *testing.T) {
	for drop := 4.0; drop < 4.25; drop += 0.02 { // where in a tick the two meet matters
		both(t, func(r *rig) {
			r.ok(r.solid(plugin.Kinematic, vec{-3, -0.2, -3}, vec{3, 0, 3}).SetVelocity(v32(vec{0, 3, 0})))
			h := r.hero(vec{0, drop, 0})
			r.listen()
			r.run(1.5)
			r.near("height", h.at()[1], 4.5, 1e-6)
			r.near("the landing's speed", r.once(plugin.OnLand).Speed, math.Sqrt(9+2*g*drop), g*r.dt)
		})
	}
}

func TestItsMassCountsOnARaftThatIsStruck(t *testing.T) {
	both(t, func(r *rig) {
		r.floor(func(s *plugin.BodySettings) { s.Friction = 0 })
		raft, h := r.crate(20, vec{-2, 0, -2}, vec{2, 0.3, 2}), r.hero(vec{0, 0.3, 0})
		r.run(1)
		r.ok(raft.ApplyImpulse(v32(vec{100, 0, 0})))
		r.run(1, h.staysGrounded)
		r.near("the rider's speed", h.speed()[0], 100.0/(20+80), 0.01)
		r.near("the raft's speed", r.velocity(raft)[0], 100.0/(20+80), 0.01)
	})
}

func TestWalkingIntoTheSideOfItsCartDoesNotDriveIt(t *testing.T) {
	both(t, func(r *rig) {
		r.floor(func(s *plugin.BodySettings) { s.Friction = 0 })
		cart := r.crate(200, vec{-2, 0, -2}, vec{2, 0.3, 2})
		side := plugin.DefaultBodySettings(plugin.Static)
		side.Shape = plugin.Box{Size: vec{0.2, 2, 4}}
		node := nodeAt(cart.Parent().GetNode(), 0.401, 1.15, 0)
		must(plugin.AttachBody(r.world, node, side))
		h := r.hero(vec{0, 0.3, 0})
		h.walk(east)
		r.run(3, h.staysGrounded)
		r.near("the cart's travel", r.at(cart)[0], 0, 0.05)
	})
}

func TestACrateSleepsUnderAnIdleRiderAndOnItsHead(t *testing.T) {
	r := newRig(t, "box")
	r.floor()
	below, above := r.crate(10, vec{-1, 0, -1}, vec{1, 0.5, 1}), r.crate(10, vec{-0.2, 2.4, -0.2}, vec{0.2, 2.8, 0.2})
	h := r.hero(vec{0, 0.5, 0})
	r.run(3)
	for _, still := range []stater{below, above, h} {
		r.staysStill(0.5, still, 0)
		r.near("speed", r.velocity(still).Len(), 0, 0)
	}
	r.ok(h.Teleport(v32(vec{5, 0, 0})))
	r.run(2)
	r.near("the height of the one that was on its head", r.at(above)[1], 0.7, 0.01)
}

func TestAShortMoveIsNoBrakeInAJump(t *testing.T) {
	for _, pace := range []float64{0, 0.05, 0.2, 0.7, 1} {
		both(t, func(r *rig) {
			r.floor()
			h := r.hero(vec{})
			h.walk(east)
			r.run(1.5)
			from := h.at()[0]
			h.Jump()
			h.walk(east.Mul(pace))
			r.run(0.9)
			r.near("distance", h.at()[0]-from, 5*0.9, 0.01)
		})
	}
}

func TestVelocityIsThatOfTheNextTickAfterATeleportOntoADeck(t *testing.T) {
	both(t, func(r *rig) {
		r.ok(r.solid(plugin.Kinematic, vec{-9, -1, -9}, vec{9, 0, 9}).SetVelocity(v32(east.Mul(6))))
		h := r.hero(vec{0, 5, 0}, noBraking)
		r.run(0.1)
		r.ok(h.Teleport(v32(vec{})))
		r.near("speed at once", h.speed()[0], 6, 1e-9)
		h.kick(east.Mul(2).Sub(h.speed()).Mul(80))
		r.near("speed with the impulse", h.speed()[0], 2, 1e-6)
		r.run(r.dt)
		r.near("speed a tick later", h.speed()[0], 2, 1e-6)
		r.near("the tick's move", h.at()[0], 2*r.dt, 1e-6)
	})
}

func TestSetPositionSetsWhatPositionReturns(t *testing.T) {
	both(t, func(r *rig) {
		h := r.hero(vec{})
		node := h.Character.(interface {
			SetPosition(x, y, z float32)
			SetPositionY(y float32)
		})
		node.SetPosition(1, 2, 3)
		node.SetPositionY(5)
		if at := h.Position(); at != v32(vec{1, 5, 3}) || h.Parent().Position() != at {
			r.Errorf("it is at %v and its node at %v, want both at (1, 5, 3)", at, h.Parent().Position())
		}
	})
}

func TestPushingACrateSendsOneHit(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.crate(30, vec{1, 0, -1.5}, vec{2.5, 1.2, 1.5})
		h := r.hero(vec{})
		r.listen()
		h.walk(east)
		r.run(3)
		r.within("x", h.at()[0], 10, 15)
		r.once(plugin.OnHit)
	})
}

func TestAZoneThatTurnsFastIsNotMissed(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		hub := r.solid(plugin.Kinematic, vec{-0.1, 0.9, -0.1}, vec{0.1, 1.1, 0.1})
		blade := nodeAt(hub.Parent().GetNode(), 4, 0, 0)
		must(plugin.AttachZone(r.world, blade, plugin.ZoneSettings{Shape: plugin.Box{Size: vec{0.2, 0.2, 0.05}}}))
		sin, cos := math.Sincos(mgl64.DegToRad(45))
		r.hero(vec{4 * cos, 0, -4 * sin})
		r.hero(vec{3 * cos, 0, -3 * sin}) // on the chord, where the blade never is
		r.run(r.dt)
		r.listen()
		r.ok(hub.SetSpin(v32(vec{0, 90 / r.dt, 0})))
		r.run(r.dt)
		r.near("the distance of the one that it passed", widen(r.once(plugin.OnEnter).Point).Len(), 4, 1e-3)
		r.once(plugin.OnExit)
	})
}

func TestACapsulesFeetStayOutOfASteepFace(t *testing.T) {
	r := newRig(t, "capsule")
	rise := math.Tan(mgl64.DegToRad(55))
	r.ground([2]float64{-9, 0}, [2]float64{0, 0}, [2]float64{8 / rise, 8})
	walker, slider := r.hero(vec{-2, 0, 0.3}), r.hero(vec{5 / rise, 6, 3.3})
	walker.walk(east)
	r.run(2.5, func() {
		for _, h := range []hero{walker, slider} {
			r.within("depth of the feet", h.at()[0]*rise-h.at()[1], math.Inf(-1), 0.002)
		}
	})
}

func TestStaysOnALandingWhenTheLiftBesideItSinks(t *testing.T) {
	both(t, func(r *rig) {
		r.block(vec{-5, -9, -3}, vec{0, 0, 3})
		lift, h := r.solid(plugin.Kinematic, vec{0.02, -0.4, -2}, vec{3, 0, 2}), r.hero(vec{0.12, 0, 0})
		r.run(0.1)
		r.ok(lift.SetVelocity(v32(vec{0, -0.5, 0})))
		r.staysStill(2, h, 1e-6)
	})
}

func TestAFallWaitsAboveVoxelsThatAreNotLoaded(t *testing.T) {
	both(t, func(r *rig) {
		grid, _ := r.voxels(1)
		r.ok(grid.SetLoaded(cell([3]int{-8, 0, -8}), cell([3]int{7, 15, 7}), false))
		h := r.hero(vec{0.5, 21, 0.5})
		r.listen()
		r.run(2)
		h.Jump()
		if r.run(0.5); h.Mode() != controllers.Waiting || len(r.events) > 0 {
			r.Fatalf("it is %v at %v, with the events %v", h.Mode(), h.at(), r.events)
		}
		r.ok(grid.SetLoaded(cell([3]int{-8, 0, -8}), cell([3]int{7, 15, 7}), true))
		r.run(2)
		r.near("the landing's speed", r.once(plugin.OnLand).Speed, math.Sqrt(2*g*21), 0.25)
	})
}
