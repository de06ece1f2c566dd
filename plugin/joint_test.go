package plugin_test

import (
	"math"
	"testing"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/plugin"
)

func (r *rig) join(p prop, s plugin.JointSettings) *plugin.Joint {
	return must(plugin.AttachJoint(r.World, p.Body, s))
}

func TestASwingHasAPendulumsPeriod(t *testing.T) {
	for _, kind := range []plugin.JointType{plugin.Point, plugin.Hinge} {
		r := newRig(t)
		seat := r.dynamic(r.at(0, -2, 0), plugin.Sphere{Radius: 0.4}, moving(0.5, 0, 0), spinning(0, 0, 0.25*180/math.Pi))
		r.join(seat, plugin.JointSettings{Type: kind, Axis: vec(0, 0, 1)})
		period := 2 * math.Pi * math.Sqrt((4+0.4*0.16)/(2*gravity))
		r.run(period / 4)
		about(t, "the reach", seat.Position().X, 0.5*period/(2*math.Pi), 0.01)
		r.run(2.75 * period)
		r.near("the seat after three swings", seat.Position(), vec(0, -2, 0), 0.015)
		about(t, "its speed", seat.Velocity().X, 0.5, 0.03)
	}
}

func TestADoorStopsAtItsAngles(t *testing.T) {
	for _, c := range []struct{ axis, push, angle float64 }{{1, -1, 100}, {1, 1, -30}, {-1, -1, 30}, {-1, 1, -100}} {
		r := newRig(t)
		r.floor()
		post := r.body(plugin.Static, r.at(0, 1, 0), box(0.3, 2, 0.3))
		door := r.dynamic(r.at(0.5, 1.05, 0), box(1, 2, 0.05), mass(20))
		r.join(door, plugin.JointSettings{Type: plugin.Hinge, To: post.Body, Pivot: vec(0, 1, 0), Axis: vec(0, c.axis, 0), MinAngle: -30, MaxAngle: 100})
		do(door.ApplyImpulse(vec(0, 0, 20*c.push)))
		r.run(4)
		sin, cos := math.Sincos(c.angle * math.Pi / 180)
		r.near("the door's middle", door.Position(), vec(cos/2, 1.05, -sin/2), 0.02)
		r.near("the top of its hinge", r.drawn(door.node, -0.5, 1, 0), vec(0, 2.05, 0), 0.005)
		r.asleep(door)
	}
}

func TestASeesawTipsToTheGreaterMoment(t *testing.T) {
	for arm, want := range map[float64]float64{0.8: -1, 1.3: 1} { // 20 kg at 1 m balances 10 kg at 2 m
		r := newRig(t)
		plank := r.dynamic(r.at(0, 0, 0), box(5, 0.1, 1), mass(10))
		r.join(plank, plugin.JointSettings{Type: plugin.Hinge, Axis: vec(0, 0, 1), MinAngle: -10, MaxAngle: 10})
		r.dynamic(r.at(2, 0.2, 0), box(0.5, 0.3, 0.5), mass(10))
		r.dynamic(r.at(-arm, 0.2, 0), box(0.5, 0.3, 0.5), mass(20))
		r.run(5)
		about(t, "the height of the +X end", r.drawn(plank.node, 2.5, 0, 0).Y, want*2.5*math.Sin(math.Pi/18), 0.01)
		r.asleep(plank)
	}
}

func (r *rig) chain(links int, from *plugin.Body) (chain []prop) {
	for i := range links {
		link := r.dynamic(r.at(0.25+0.5*float64(i), 0, 0), box(0.5, 0.1, 0.1))
		r.join(link, plugin.JointSettings{To: from, Pivot: vec(0.5*float64(i), 0, 0)})
		chain, from = append(chain, link), link.Body
	}
	return chain
}

func TestAFallingChainHoldsTogether(t *testing.T) {
	r := newRig(t)
	chain, widest := r.chain(10, nil), float32(0)
	for range 600 {
		r.run(tick)
		end := vec(0, 0, 0)
		for _, link := range chain {
			widest, end = max(widest, end.DistanceTo(new(r.drawn(link.node, -0.25, 0, 0)))), r.drawn(link.node, 0.25, 0, 0)
		}
	}
	about(t, "the widest gap", widest, 0, 0.1)
}

func TestALampFollowsItsKinematicAnchor(t *testing.T) {
	r := newRig(t)
	hook, lamp := r.body(plugin.Kinematic, r.at(0, 0, 0), box(0.2, 0.2, 0.2)), r.crate(0, -3, 0)
	r.join(lamp, plugin.JointSettings{To: hook.Body})
	r.run(1)
	r.asleep(lamp)
	do(hook.Teleport(vec(0, 0.5, 0)))
	r.run(2)
	r.near("the lamp after a teleport", lamp.Position(), vec(0, -2.5, 0), 0.01)
	do(hook.SetVelocity(vec(0, 1, 0)))
	r.run(2)
	r.near("the lamp after a lift", lamp.Position(), vec(0, -0.5, 0), 0.01)
}

func TestAJointLeavesAndReturnsWithItsBodies(t *testing.T) {
	r := newRig(t)
	hook, lamp := r.body(plugin.Kinematic, r.at(0, 0, 0), box(0.2, 0.2, 0.2)), r.crate(0, -3, 0)
	joint := r.join(lamp, plugin.JointSettings{To: hook.Body})
	if r.scene.Remove(hook.node); joint.InWorld() {
		t.Error("the joint outlives its anchor")
	}
	r.scene.Add(hook.node)
	r.run(1)
	r.near("the lamp", lamp.Position(), vec(0, -3, 0), 1e-3)
	joint.Dispose()
	r.run(1)
	about(t, "the speed without the joint", lamp.Velocity().Y, -gravity, 1e-3)
}

func TestAPivotOnTheWorldReturnsAtTheNewPlace(t *testing.T) {
	r := newRig(t)
	group := r.at(0, 0, 0)
	post, sign := r.body(plugin.Static, under(group, 0, 0, 0), box(1, 2, 1)), r.dynamic(under(group, 0, -1, 0), box(1, 1, 1))
	r.join(sign, plugin.JointSettings{To: post.Body})
	r.scene.Remove(group)
	r.run(tick)
	group.SetPosition(30, 0, 0)
	r.scene.Add(group)
	r.run(1)
	r.near("the sign", sign.Position(), vec(30, -1, 0), 1e-3)
}

func TestBadJointsAreRefused(t *testing.T) {
	r := newRig(t)
	p, floor, gone, foreign := r.crate(0, 1, 0), r.floor(), r.floor(), newRig(t).crate(0, 0, 0)
	gone.Dispose()
	for word, s := range map[string]plugin.JointSettings{
		"itself":     {To: p.Body},
		"this world": {To: foreign.Body},
		"disposed":   {To: gone.Body},
		"type":       {Type: plugin.Slider + 1},
		"an axis":    {Type: plugin.Hinge},
		"pivot":      {Pivot: vec(math.NaN(), 0, 0)},
		"the axis":   {Type: plugin.Hinge, Axis: math32.Vector3{X: math32.Infinity}},
		"angles":     {Type: plugin.Hinge, Axis: vec(1, 0, 0), MinAngle: 10},
		"±180":       {Type: plugin.Hinge, Axis: vec(1, 0, 0), MaxAngle: 200},
	} {
		refused(t, second(plugin.AttachJoint(r.World, p.Body, s)), word)
	}
	refused(t, second(plugin.AttachJoint(r.World, floor.Body, plugin.JointSettings{})), "dynamic")
	refused(t, second(plugin.AttachJoint(r.World, nil, plugin.JointSettings{})), "nil")
	if count := len(p.node.Children()); count != 1 {
		t.Errorf("the node has %d children, want only its body", count)
	}
}
