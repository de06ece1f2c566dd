package plugin_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
)

func TestImpulsesAndForces(t *testing.T) {
	r := weightless(t)
	pushed, flicked, towed := r.crate(0, 0, 0, mass(2)), r.crate(0, 10, 0, mass(6)), r.crate(0, 20, 0, mass(4))
	r.run(1) // they fall asleep
	do(pushed.ApplyImpulse(vec(6, 0, 0)))
	do(flicked.ApplyImpulseAt(vec(0, 0, 6), vec(0.5, 10, 0))) // its inertia is 1 kg·m²
	do(towed.SetForce(vec(0, 0, 8)))
	r.run(tick)
	r.near("the flicked spin", flicked.Spin(), vec(0, -3*180/math.Pi, 0), 0.5)
	r.run(1 - tick)
	r.near("the pushed place", pushed.Position(), vec(3, 0, 0), 1e-5)
	r.near("the flicked velocity", flicked.Velocity(), vec(0, 0, 1), 1e-5)
	r.near("the towed velocity", towed.Velocity(), vec(0, 0, 2), 1e-5)
}

func TestAHullTurnsAboutItsCentreOfMass(t *testing.T) {
	r := weightless(t)
	p := r.dynamic(r.at(0, 0, 0), corners(mgl64.Vec3{2, 0, 0}, mgl64.Vec3{4, 1, 1}), spinning(0, 90, 0))
	r.run(2)
	r.near("its centre", r.drawn(p.node, 3, 0.5, 0.5), vec(3, 0.5, 0.5), 1e-4)
	r.near("its origin", p.Position(), vec(6, 0, 1), 1)
}

func TestAHullModelledAskewActsAsTheTurnedBox(t *testing.T) {
	r := weightless(t)
	node, rod := r.at(0, 0, 0), corners(mgl64.Vec3{-2, -0.1, -0.3}, mgl64.Vec3{2, 0.1, 0.3})
	node.SetRotation(0.4, 0.7, 0.9)
	for i, v := range rod.Vertices {
		turned := r.drawn(node, v[0], v[1], v[2])
		rod.Vertices[i] = mgl64.Vec3{float64(turned.X), float64(turned.Y), float64(turned.Z)}
	}
	plain, askew := r.dynamic(node, box(4, 0.2, 0.6)), r.dynamic(r.at(0, 0, 50), rod)
	do(plain.ApplyImpulseAt(vec(0, 0.1, 0), vec(1, 0, 0)))
	do(askew.ApplyImpulseAt(vec(0, 0.1, 0), vec(1, 0, 50)))
	r.run(1)
	r.near("the spin", askew.Spin(), plain.Spin(), 0.01)
	v, want := rod.Vertices[7], r.drawn(node, 2, 0.1, 0.3)
	r.near("a corner", r.drawn(askew.node, v[0], v[1], v[2]), *want.Add(new(vec(0, 0, 50))), 1e-3)
}

func TestPartsRideOnBodies(t *testing.T) {
	r := newRig(t)
	r.floor()
	table := r.dynamic(r.at(0, 2, 0), box(2, 0.1, 2))
	for i := range 4 {
		r.body(plugin.Static, under(table.node, float64(i%2)*1.8-0.9, -0.5, float64(i/2)*1.8-0.9), box(0.1, 1, 0.1))
	}
	turntable := r.body(plugin.Kinematic, r.at(20, 1, 0), box(1, 0.2, 1), spinning(0, 45, 0))
	arm := r.body(plugin.Static, under(turntable.node, 3, 0, 0), box(2, 0.2, 2))
	must(plugin.AttachZone(r.World, under(turntable.node, -3, 0, 0), plugin.ZoneSettings{Shape: box(1, 1, 1)}))
	rider := r.crate(23, 1.6, 0)
	r.run(2)
	r.near("the table", table.Position(), vec(0, 1, 0), 5e-3)
	r.asleep(table)
	r.near("the arm", arm.Position(), vec(20, 1, -3), 1e-4)
	r.near("its rider", rider.Position(), vec(20, 1.6, -3), 0.7) // it slips until it is up to speed
	if hit, _ := r.below(20, 3, plugin.Filter{Zones: true}); hit.Point.Y != 1.5 {
		t.Errorf("the zone is not opposite the arm: %+v", hit)
	}
	turntable.Dispose()
	r.run(1)
	if r.near("the arm without its body", arm.Position(), vec(20, 1, -3), 1e-4); !arm.InWorld() {
		t.Error("the arm left with the body that carried it")
	}
}

func TestAPathKeepsItsTimetable(t *testing.T) {
	r := newRig(t)
	lift := r.body(plugin.Kinematic, r.at(-2, 0, 0), box(2, 0.2, 2))
	do(lift.FollowPath(plugin.Path{Points: []math32.Vector3{vec(0, 0, 0), vec(4, 0, 0), vec(4, 3, 0)}, Speed: 2, Pause: 0.5}))
	now := 0.0
	// It is at the first point after 1 s, and a round takes 7.5 s.
	for _, stop := range [][3]float64{{0.5, -1, 0}, {1.25, 0, 0}, {2.5, 2, 0}, {3.75, 4, 0}, {5, 4, 2}, {7.25, 2, 1.5}, {77.5, 2, 0}} {
		r.run(stop[0] - now)
		now = stop[0]
		r.near(fmt.Sprint("the node at ", now), lift.node.Position(), vec(stop[1], stop[2], 0), 1e-4)
	}
	do(lift.SetVelocity(vec(0, 0, 1)))
	r.run(1)
	r.near("the node off its path", lift.node.Position(), vec(2, 0, 1), 1e-4)
}

func TestAKinematicBodyFollowsItsNodeEvenly(t *testing.T) {
	for _, rate := range []float64{17, 45, 60, 61, 144, 0} { // frames a second; 0 is Step
		r := newRig(t)
		group := r.at(0, 0, 0)
		byItself, byParent := r.body(plugin.Kinematic, r.at(0, 0, 0), box(4, 1, 4)), r.body(plugin.Kinematic, under(group, 0, 0, 10), box(4, 1, 4))
		byBody := r.body(plugin.Kinematic, under(byItself.node, 0, 0, 20), box(1, 1, 1))
		rider := r.crate(0, 1, 0)
		r.AfterTick(func() {
			for _, p := range []prop{byItself, byParent, byBody} {
				if !t.Failed() {
					r.near(fmt.Sprint("a velocity at ", rate, " frames a second"), p.Velocity(), vec(1, 0, 0), 0.01)
				}
			}
		})
		frame, advance := time.Second/60, func(time.Duration) error { return r.Step() }
		if rate > 0 {
			frame, advance = time.Duration(1e9/rate), r.Update
		}
		for now := frame; now < 2*time.Second; now += frame {
			byItself.node.SetPositionX(float32(now.Seconds()))
			group.SetPositionX(float32(now.Seconds()))
			do(advance(frame))
			r.near("the game's node", byItself.node.Position(), vec(now.Seconds(), 0, 0), 0)
		}
		r.near("the rider's velocity", rider.Velocity(), vec(1, 0, 0), 0.01)
	}
}

func TestASteeredBodyTurnsStopsAndJumps(t *testing.T) {
	r := newRig(t)
	p := r.body(plugin.Kinematic, r.at(0, 0, 0), box(4, 1, 4))
	stop := r.OnTick(func(float64) { p.node.SetRotationY(degrees(float64(r.Tick() + 1))) })
	do(r.Update(100 * time.Millisecond))
	r.near("the spin", p.Spin(), vec(0, 60, 0), 0.01)
	stop()
	r.run(tick)
	r.asleep(p)
	p.node.SetPositionX(500)
	r.run(tick)
	r.asleep(p)
	r.near("the body", p.Position(), vec(500, 0, 0), 0)
}

func TestMovingADynamicNodeIsATeleport(t *testing.T) {
	r := weightless(t)
	dropped, thrown := r.crate(0, 0, 0, moving(5, 0, 0)), r.crate(0, 5, 0, moving(5, 0, 0))
	r.run(1)
	dropped.node.SetPosition(0, 20, 0)
	thrown.node.SetPosition(0, 30, 0)
	do(thrown.SetVelocity(vec(0, 0, 6)))
	r.run(1)
	r.near("the dropped one", dropped.node.Position(), vec(0, 20, 0), 0)
	r.near("the thrown one", thrown.node.Position(), vec(0, 30, 6), 1e-4)
	do(thrown.Teleport(vec(1, 2, 3)))
	r.near("the node at once", thrown.node.Position(), vec(1, 2, 3), 0)
	r.asleep(thrown)
}

func TestBodiesAreDrawnWhereTheyCollideUnderAnyParent(t *testing.T) {
	for _, scale := range [][3]float32{{1, 1, 1}, {2, 2, 2}, {-1, 1, 1}, {2, -2, -2}, {-1, -1, -1}} {
		r := weightless(t)
		outer := r.at(5, -3, 2)
		outer.SetRotation(0.3, 1, -0.5)
		outer.SetScale(scale[0], scale[1], scale[2])
		inner := under(outer, 1, 1, 0)
		inner.SetRotation(1, 0.2, 0.7)
		node := under(inner, 0, 2, 1)
		node.SetRotation(0.1, 0.5, 0)
		origin, tip := r.drawn(node, 0, 0, 0), r.drawn(node, 3, 0.1, 0.2)
		p := r.body(plugin.Kinematic, node, plugin.Hull{Vertices: []mgl64.Vec3{{}, {0, 1, 0}, {0, 0, 1}, {3, 0.1, 0.2}}}, moving(1, 0, 0), spinning(0, 90, 0))
		r.run(0.5)
		outer.SetPosition(9, 9, 9) // a body with motion of its own stays in the world's frame
		r.run(0.5)
		arm := tip.Sub(&origin)
		want := *origin.Clone().Add(new(vec(1+float64(arm.Z), float64(arm.Y), -float64(arm.X))))
		r.near(fmt.Sprint("the drawn tip under scale ", scale), r.drawn(node, 3, 0.1, 0.2), want, 1e-4)
		if hits := r.Overlap(nil, around(want, 0.01), plugin.Filter{}); len(hits) != 1 || hits[0].Node != core.INode(p.node) {
			t.Errorf("under scale %v the tip is not solid", scale)
		}
	}
}

func TestScaleStretchesShapes(t *testing.T) {
	for name, shape := range map[string]plugin.Shape{
		"box": box(1, 1, 1), "sphere": plugin.Sphere{Radius: 0.5}, "cylinder": plugin.Cylinder{Radius: 0.5, Height: 1}, "capsule": plugin.Capsule{Radius: 0.5, Height: 1},
	} {
		r := newRig(t)
		node := r.at(0, 0, 0)
		node.SetScale(-6, 4, 1)
		r.body(plugin.Static, node, shape)
		top, _ := r.below(0, 0, plugin.Filter{})
		if about(t, "the top of a "+name, top.Point.Y, 2, 1e-3); !r.solidAt(2.9, 0) || r.solidAt(3.1, 0) || r.solidAt(0, 0.6) {
			t.Errorf("the %s is not 6 by 1 m", name)
		}
	}
}

func TestBlast(t *testing.T) {
	r := weightless(t)
	near, far, out := r.crate(2, 0, 0, mass(10)), r.crate(0, -5, 0, mass(10)), r.crate(0, 0, 11)
	litter, platform := r.crate(-2, 0, 0, mass(0.01)), r.body(plugin.Kinematic, r.at(0, 3, 0), box(1, 1, 1))
	r.run(1)
	do(r.Blast(vec(0, 0, 0), 10, 100))
	r.run(tick)
	r.near("the near velocity", near.Velocity(), vec(8, 0, 0), 1e-4)
	r.near("the far one", far.Velocity(), vec(0, -5, 0), 1e-4)
	r.near("the litter's", litter.Velocity(), vec(-40, 0, 0), 1e-4)
	r.asleep(out)
	r.asleep(platform)
}
