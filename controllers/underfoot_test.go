package controllers_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
)

// looseBall adds one that lies on the floor at the origin.
func (r *rig) looseBall(mass, radius float64) *plugin.Body {
	return r.body(plugin.Dynamic, plugin.Sphere{Radius: radius}, vec{0, radius, 0}, mgl64.QuatIdent(), func(s *plugin.BodySettings) { s.Mass = mass })
}

func TestWalkingOverASmallBallAddsNoSpeed(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.looseBall(2, 0.1)
		h := r.hero(vec{-1, 0, 0.05})
		h.walk(east.Mul(0.3))
		r.run(2, func() { r.within("speed", h.speed().Len(), 0, 2) })
	})
}

func TestABallThatIsHigherThanAStepIsPushedAndNotClimbed(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		ball, h := r.looseBall(10, 0.26), r.hero(vec{-1.5, 0, 0.05})
		h.walk(east.Mul(0.5))
		r.run(1.5, func() { r.within("y", h.at()[1], -1e-6, 1e-6) })
		r.within("how far the ball has gone", r.at(ball).Len(), 1.5, 9)
	})
}

func TestABallThatRollsAtItsFeetDoesNotShakeIt(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.looseBall(200, 0.12)
		h := r.hero(vec{0.05, 0.54, 0})
		steps, last := 0, h.at()[1]
		r.run(3, func() {
			if h.at()[1] > last+0.05 {
				steps++
			}
			last = h.at()[1]
		})
		r.within("steps up", float64(steps), 0, 3)
	})
}

func TestLandingWithACrateOnItsHeadIsNoCrush(t *testing.T) {
	for _, floor := range []plugin.BodyType{plugin.Static, plugin.Kinematic} {
		bothTypes(t, func(t *testing.T, kind string) {
			r := newRig(t, kind, tickRate(20))
			r.solid(floor, vec{-9, -1, -9}, vec{9, 0, 9})
			crate, h := r.crate(30, vec{-0.4, 1.81, -0.4}, vec{0.4, 2.31, 0.4}), r.hero(vec{})
			r.run(1)
			r.listen()
			h.Jump()
			r.run(1.5, func() { r.within("the crate over the feet", r.at(crate)[1]-h.at()[1], 2.05-0.02, 3) })
			r.once(plugin.OnLand)
			r.near("crushes", float64(len(r.events[plugin.OnCrush])), 0, 0)
		})
	}
}

func TestAJumpUnderTwoOthersGoesIntoNeither(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		low, middle := r.heroOf("box", vec{}), r.hero(vec{0, 1.9, 0})
		r.heroOf("box", vec{0, 3.8, 0})
		r.run(1)
		low.Jump()
		r.run(1, func() { r.within("the middle one over the lowest", middle.at()[1]-low.at()[1], 1.7, 3) })
	})
}

func TestACeilingStopsOneThatALiftHasThrown(t *testing.T) {
	both(t, func(r *rig) {
		r.block(vec{-5, 2.3, -5}, vec{5, 2.5, 5})
		lift, h := r.solid(plugin.Kinematic, vec{-2, -0.5, -2}, vec{2, 0, 2}), r.hero(vec{})
		r.ok(lift.SetVelocity(v32(vec{0, 4, 0})))
		r.run(0.25)
		r.ok(lift.SetVelocity(v32(vec{0, -4, 0})))
		r.run(0.5)
		// The lift is clear of it after 0.125 s. From then on it rides down, or at least falls from rest.
		r.within("y", h.at()[1], -1-1e-6, 0.5-g*0.375*0.375/2+0.1)
	})
}

func TestASlopeThatAppearsUnderItIsNoCrush(t *testing.T) {
	r := newRig(t, "box", tickRate(20))
	_, fill := r.voxels(1)
	h := r.hero(vec{0.5, 0, 0.5})
	r.run(0.5)
	r.listen()
	fill(wedge, 0, [3]int{0, 0, -3}, [3]int{0, 0, 3})
	r.run(1, h.neverPops(3*r.dt+1e-6))
	r.near("y", h.at()[1], 0.8, 1e-3)
	r.near("crushes", float64(len(r.events[plugin.OnCrush])), 0, 0)
}

func TestATeleportOntoGroundGivesItsJumpsBack(t *testing.T) {
	both(t, func(r *rig) {
		r.block(vec{-9, -1, -9}, vec{1, 0, 9})
		h := r.hero(vec{})
		h.Jump()
		r.run(0.2)
		r.ok(h.Teleport(v32(vec{})))
		h.walk(east)
		for r.run(r.dt); h.grounded(); {
			r.run(r.dt)
		}
		h.Jump()
		r.run(r.dt)
		r.near("the rise of a jump in coyote time", h.speed()[1], math.Sqrt(2*g*1.2)-g*r.dt, 0.01)
	})
}

func TestACapsuleDoesNotSawAlongASteepGully(t *testing.T) {
	r := newRig(t, "capsule")
	r.floor()
	heights := [3][3]float64{{1, 0.92, 0.38}, {0.12, 0.1, 0.89}, {0.6, 0.95, 1}}
	r.sheet(3, 3, func(i, j int) vec { return vec{3.5 + 0.7*float64(i), heights[i][j], 4.9 + 0.7*float64(j)} })
	h := r.hero(vec{4.138, 1.09, 4.49})
	h.Crouch(true)
	h.walk(vec{0.21, 0, 0.98})
	h.kick(vec{54, -200, 192})
	r.run(0.55)
	turns, y, rise := 0, h.at()[1], 0.0
	r.run(0.4, func() {
		next := h.at()[1] - y
		if next*rise < 0 && min(math.Abs(next), math.Abs(rise)) > 0.003 {
			turns++
		}
		y, rise = h.at()[1], next
	})
	r.within("turns between up and down", float64(turns), 0, 4)
}

// The crease between the wall and the slab's edge runs down more gently than either face.
func TestSinkingAlongACreaseAddsLittleSpeed(t *testing.T) {
	r := newRig(t, "box")
	r.floor()
	r.block(vec{-9, 0, -8}, vec{9, 4, -7})
	tilt := mgl64.AnglesToQuat(mgl64.DegToRad(42), mgl64.DegToRad(3), mgl64.DegToRad(11), mgl64.ZYX)
	r.body(plugin.Static, plugin.Box{Size: vec{0.65, 2.43, 1.93}}, vec{1.05, 0.02, -5.44}, tilt)
	h := r.hero(vec{3, 0, -6.7})
	h.walk(vec{-1, 0, -0.2}.Normalize())
	last, highest := h.at(), 0.0
	r.run(1.2, func() {
		// Half as much again as 5 m/s, and a centimetre of creep.
		r.within("a tick's move", last[0]-h.at()[0], 0, 1.5*5/60+0.01)
		last, highest = h.at(), max(highest, h.at()[1])
	})
	r.within("the height of the slab's edge", highest, 0.2, 0.4)
	r.within("y", last[1], -1e-6, 1e-6)
}

func TestALedgeBehindItIsNoStepTowardAWall(t *testing.T) {
	r := newRig(t, "capsule")
	r.floor()
	r.block(vec{-3, 0, -1}, vec{-0.545, 0.24, 1})
	r.block(vec{0, 0, -1}, vec{1, 0.72, 1})
	h := r.hero(vec{-1, 0.24, 0})
	h.walk(east.Mul(0.3))
	last := h.at()[1]
	r.run(2, func() {
		r.within("y", h.at()[1], -1e-6, last+1e-6)
		last = h.at()[1]
	})
}

func TestFeetStayOnTheFloorThatACreaseRunsInto(t *testing.T) {
	r := newRig(t, "capsule")
	r.floor()
	plank := func(at, size vec, pitch, yaw float64) {
		r.body(plugin.Static, plugin.Box{Size: size}, at, mgl64.AnglesToQuat(mgl64.DegToRad(yaw), mgl64.DegToRad(pitch), 0, mgl64.YXZ))
	}
	plank(vec{5.61, 0.14, 0.05}, vec{3.77, 0.2, 2.96}, 54, 236)
	plank(vec{4.4, 0.73, 0.47}, vec{3.79, 0.2, 1.84}, 53, 246)
	h := r.hero(vec{5.4, 0.4, 0.6})
	h.walk(vec{0, 0, -1})
	r.run(1.5, func() { r.within("y", h.at()[1], -1e-3, 1.5) })
	r.within("y at the end", h.at()[1], -1e-3, 1e-3)
}

func TestALowRamThatHasStoppedInItDoesNotShakeIt(t *testing.T) {
	r := newRig(t, "capsule")
	r.floor()
	r.block(vec{-1.3, 0, -9}, vec{-0.3, 4, 9})
	ram, h := r.solid(plugin.Kinematic, vec{0.4, 0.27, -1}, vec{2.8, 0.57, 1}), r.hero(vec{})
	r.ok(ram.SetVelocity(v32(vec{-2.7, 0, 0})))
	r.run(0.3)
	r.ok(ram.SetVelocity(v32(vec{})))
	r.run(1, func() { r.within("y", h.at()[1], -1e-6, 1e-6) })
}

func TestALiftDoesNotFireItOutFromUnderACeilingsEdge(t *testing.T) {
	r := newRig(t, "capsule")
	r.block(vec{-9, 2, -9}, vec{0, 2.2, 9})
	lift, h := r.solid(plugin.Kinematic, vec{-3, -2, -3}, vec{3, 0, 3}), r.hero(vec{0.005, 0, 0})
	r.ok(lift.SetVelocity(v32(vec{0, 3, 0})))
	last := h.at()
	r.run(0.5, func() {
		r.within("a tick's move aside", h.at()[0]-last[0], 0, 0.15) // the lift's 5 cm, turned aside and pushed out
		last = h.at()
	})
}

func TestABoxOnAStepDoesNotSlideOffTheShoulderOfACapsule(t *testing.T) {
	r := newRig(t, "box")
	r.floor()
	r.block(vec{4.125, 0, -1.685}, vec{5.035, 0.345, 0})
	r.body(plugin.Static, plugin.Box{Size: vec{1.71, 0.2, 1.2}}, vec{3.45, 2.21, -2.38}, mgl64.QuatRotate(mgl64.DegToRad(67), vec{0, 1, 0}))
	r.body(plugin.Static, plugin.Box{Size: vec{2.98, 0.2, 2.2}}, vec{2.83, 0.06, -0.06}, mgl64.AnglesToQuat(mgl64.DegToRad(27), mgl64.DegToRad(42), 0, mgl64.YXZ))
	other, h := r.heroOf("capsule", vec{2.854, 0.28, -1.631}), r.hero(vec{4.246, 0.345, -1.452})
	other.walk(vec{0.4, 0, 0.03})
	h.walk(vec{-1, 0, 0.05}.Normalize())
	r.ok(other.ApplyImpulse(v32(vec{160, 0, 12})))
	r.ok(h.ApplyImpulse(v32(vec{11, 0, 21})))
	last := h.at()
	r.run(1, func() {
		r.within("a tick's move", h.at().Sub(last).Len(), 0, 5.0/60)
		last = h.at()
	})
}

func TestABoxDoesNotClimbBySlidingBackDownAFace(t *testing.T) {
	r := newRig(t, "box")
	r.floor()
	turned := func(x, y, z float64) mgl64.Quat {
		return mgl64.AnglesToQuat(mgl64.DegToRad(z), mgl64.DegToRad(y), mgl64.DegToRad(x), mgl64.ZYX)
	}
	r.body(plugin.Static, plugin.Box{Size: vec{1.6, 1.18, 1.83}}, vec{-4.63, 0.3, 2.36}, turned(35, 59, 71))
	r.body(plugin.Static, plugin.Box{Size: vec{3.18, 0.2, 2.49}}, vec{-2.93, 0.01, 1.96}, turned(52, 319, 0))
	h := r.hero(vec{-3.22, 0, 2.659})
	h.walk(vec{-0.97, 0, -0.25}.Normalize())
	r.ok(h.ApplyImpulse(v32(vec{18, 0, -90})))
	last := h.at()
	r.run(1, func() {
		r.within("a tick's move along X", math.Abs(h.at()[0]-last[0]), 0, 5.0/60)
		last = h.at()
	})
}
