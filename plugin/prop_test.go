package plugin_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
)

func (r *rig) door(motor plugin.Motor) (prop, *plugin.Joint) {
	door := r.dynamic(r.at(0.5, 1.05, 0), box(1, 2, 0.1), mass(40))
	return door, must(plugin.AttachJoint(r.World, door.Body, plugin.JointSettings{Type: plugin.Hinge, Pivot: vec(0, 1, 0), Axis: vec(0, 1, 0), MaxAngle: 90, Motor: motor}))
}

func (r *rig) gate(z float64, motor plugin.Motor) (prop, *plugin.Joint) {
	gate := r.dynamic(r.at(0, 1.01, z), box(2, 2, 0.2), mass(100))
	return gate, must(plugin.AttachJoint(r.World, gate.Body, plugin.JointSettings{Type: plugin.Slider, Axis: vec(0, 1, 0), MaxDistance: 2, Motor: motor}))
}

func TestAMotorTurnsADoorToItsStop(t *testing.T) {
	r := newRig(t)
	door, hinge := r.door(plugin.Motor{Speed: 45, Force: 500})
	r.run(1)
	about(t, "the angle after 1 s", hinge.Travel(), 45, 1)
	r.run(2)
	about(t, "the angle at the stop", hinge.Travel(), 90, 0.2)
	r.near("the door", door.Position(), vec(0, 1.05, -0.5), 0.005)
	about(t, "its rotation", door.Quaternion().Y, math.Sqrt(0.5), 0.002)
	r.asleep(door)
	do(hinge.SetMotor(plugin.Motor{Speed: -0.5, Force: 500}))
	r.run(10)
	about(t, "the angle after a slow way back", hinge.Travel(), 85, 0.3)
}

func TestAGateStopsOnACrateAndGoesOn(t *testing.T) {
	r := newRig(t)
	r.floor()
	gate, slider := r.gate(0, plugin.Motor{Speed: 1, Force: 900})
	r.run(1)
	about(t, "the lift of a motor that is too weak", slider.Travel(), 0, 0.012)
	do(slider.SetMotor(plugin.Motor{Speed: 1, Force: 2000}))
	r.run(3)
	about(t, "the lift", slider.Travel(), 2, 0.003)
	r.asleep(gate)
	crate := r.crate(0.6, 0.5, 0, mass(20))
	do(slider.SetMotor(plugin.Motor{Speed: -1, Force: 2000}))
	r.run(3)
	r.near("the gate on the crate", gate.Position(), vec(0, 2, 0), 0.01)
	r.near("the crate", crate.Position(), vec(0.6, 0.5, 0), 0.01)
	about(t, "the gate's tilt", gate.Quaternion().Z, 0, 0.002)
	do(crate.Teleport(vec(9, 0.5, 0)))
	r.run(2)
	about(t, "the lift once it is gone", slider.Travel(), 0, 0.003)
}

func TestASliderPushesBothItsBodies(t *testing.T) {
	r := weightless(t)
	light, heavy := r.crate(0, 0, 0, mass(10)), r.crate(2, 0, 0, mass(30))
	must(plugin.AttachJoint(r.World, heavy.Body, plugin.JointSettings{Type: plugin.Slider, To: light.Body, Axis: vec(1, 0, 0), MaxDistance: 4, Motor: plugin.Motor{Speed: 2, Force: 1000}}))
	r.run(3)
	r.near("the light one", light.Position(), vec(-3, 0, 0), 0.005)
	r.near("the heavy one", heavy.Position(), vec(3, 0, 0), 0.005)
}

func TestMoveToArrivesAndStops(t *testing.T) {
	r := newRig(t)
	lift := r.body(plugin.Kinematic, r.at(0, -0.5, 0), box(4, 1, 4))
	crate := r.crate(0, 0.5, 0)
	r.run(1)
	do(lift.MoveTo(vec(0, 1.5, 0), turn(0, 1, 0, 90), 2))
	r.run(1)
	r.near("half way", lift.Position(), vec(0, 0.5, 0), 1e-6)
	r.near("its spin", lift.Spin(), vec(0, 45, 0), 1e-3)
	r.run(1)
	r.near("the end", lift.Position(), vec(0, 1.5, 0), 0)
	r.run(2)
	r.asleep(lift)
	r.near("later", lift.Position(), vec(0, 1.5, 0), 0)
	r.near("its load", crate.Position(), vec(0, 2.5, 0), 0.01)
}

func TestACrateIsCarriedAndThrown(t *testing.T) {
	r := newRig(t)
	r.floor()
	crate := r.dynamic(r.at(0, 0, 0), corners(mgl64.Vec3{0, 0, 0}, mgl64.Vec3{1, 1, 1}))
	r.run(1)
	do(crate.SetType(plugin.Kinematic))
	crate.node.SetPosition(0, 3, 0)
	r.run(1)
	r.near("held", crate.Position(), vec(0, 3, 0), 0)
	do(crate.SetVelocity(vec(2, 0, 0)))
	do(crate.SetType(plugin.Dynamic))
	r.run(0.5)
	r.near("in flight", crate.Position(), vec(1, 3-gravity*0.5*(0.5+tick)/2, 0), 0.001)
	r.run(3)
	about(t, "its height at rest", crate.Position().Y, 0, 0.003)
	r.asleep(crate)
	do(crate.SetLayer("ghosts", "default"))
	r.run(1)
	about(t, "its speed through the floor", crate.Velocity().Y, -gravity, 0.001)
}

func TestAPropRefusesWhatItCannotDo(t *testing.T) {
	r := newRig(t)
	_, hinge := r.door(plugin.Motor{})
	crate := r.crate(5, 5, 5)
	for what, err := range map[string]error{
		"a static body's type":  r.floor().SetType(plugin.Dynamic),
		"a static body's layer": r.floor().SetLayer("other"),
		"becoming static":       crate.SetType(plugin.Static),
		"a dynamic mesh":        r.body(plugin.Kinematic, r.at(0, 9, 0), sheet()).SetType(plugin.Dynamic),
		"a dynamic nothing":     r.body(plugin.Kinematic, r.at(0, 9, 0), plugin.Empty{}).SetType(plugin.Dynamic),
		"sending a dynamic one": crate.MoveTo(vec(0, 0, 0), unturned, 1),
		"a time that is none":   r.body(plugin.Kinematic, r.at(0, 9, 0), box(1, 1, 1)).MoveTo(vec(0, 0, 0), unturned, math.NaN()),
		"a negative force":      hinge.SetMotor(plugin.Motor{Force: -1}),
		"a point's motor":       second(plugin.AttachJoint(r.World, crate.Body, plugin.JointSettings{Motor: plugin.Motor{Force: 1}})),
		"a slider's angles":     second(plugin.AttachJoint(r.World, crate.Body, plugin.JointSettings{Type: plugin.Slider, Axis: vec(1, 0, 0), MaxAngle: 9})),
	} {
		if err == nil {
			t.Errorf("%s was taken", what)
		}
	}
}

// fair has every kind of prop, and a play that changes each of them as its ticks go by.
func fair(t *testing.T, threads int) (r *rig, play func(ticks int)) {
	s := plugin.DefaultSettings()
	s.Threads = threads
	r = rigWith(t, s)
	r.pool()
	r.sensor(r.at(8, 0, 0), plugin.Trigger, box(2, 1, 2))
	_, hinge := r.door(plugin.Motor{Speed: 45, Force: 500})
	_, slider := r.gate(5, plugin.Motor{})
	lift := r.body(plugin.Kinematic, r.at(-8, 0, 0), box(2, 1, 2), mass(900))
	r.sensor(lift.node, plugin.Trigger, box(9, 1, 2))
	crate := r.dynamic(r.at(8, 2, 0), corners(mgl64.Vec3{0, 0, 0}, mgl64.Vec3{1, 1, 1}), mass(300))
	for i := range 40 {
		r.crate(float64(i%8)*2-8, 1, float64(i/8)*2-12, mass(100+20*float64(i)))
	}
	return r, func(ticks int) {
		for range ticks {
			switch r.Tick() {
			case 20:
				do(lift.MoveTo(vec(-4, 0.5, -3), turn(0, 1, 0, 80), 1))
			case 30:
				do(slider.SetMotor(plugin.Motor{Speed: 1, Force: 2000}))
			case 45:
				do(crate.SetType(plugin.Kinematic))
				do(crate.SetLayer("held", "hands"))
			case 60:
				crate.node.SetPosition(8, 2, 0)
				do(hinge.SetMotor(plugin.Motor{Speed: -45, Force: 500}))
			case 90:
				do(crate.SetType(plugin.Dynamic))
				do(lift.SetType(plugin.Dynamic))
			case 110:
				do(crate.SetLayer("", "default"))
			}
			do(r.Step())
		}
	}
}

func TestPropsComeBackFromASnapshotAndASavedGame(t *testing.T) {
	const end = 150
	outcome := func(r *rig, play func(int)) (hash uint64, events int) {
		r.Subscribe(plugin.OnEnter, func(string, any) { events++ })
		r.Subscribe(plugin.OnExit, func(string, any) { events += 1000 })
		play(end - int(r.Tick()))
		return r.Hash(), events
	}
	for _, at := range []int{10, 25, 50, 70, 100, 120} {
		r, play := fair(t, 1)
		play(at)
		var kept plugin.Snapshot
		do(r.Snapshot(&kept))
		saved := must(r.Save(nil, nil))
		wantHash, wantEvents := outcome(r, play)
		check := func(how string, r *rig, play func(int)) {
			if hash, events := outcome(r, play); hash != wantHash || events != wantEvents {
				t.Errorf("%s at tick %d: hash %x and events %d, want %x and %d", how, at, hash, events, wantHash, wantEvents)
			}
		}
		do(r.Restore(&kept))
		check("restored", r, play)
		must(r.Load(saved))
		check("loaded in place", r, play)
		other, playOther := fair(t, 4)
		must(other.Load(saved))
		check("loaded afresh, on 4 threads", other, playOther)
	}
}

func TestPropsAllocateNothingInASteadyTick(t *testing.T) {
	r := newRig(t)
	r.pool()
	raft := r.dynamic(r.at(9, 0.125, 0), box(2, 0.5, 2), mass(500))
	do(raft.SetForce(vec(100, 0, 0)))
	r.gate(0, plugin.Motor{Speed: 0.1, Force: 2000})
	r.run(2)
	if n := testing.AllocsPerRun(50, func() { do(r.Step()) }); n > 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}
