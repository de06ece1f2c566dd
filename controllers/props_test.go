package controllers_test

import (
	"math"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

func TestFitsAsksAboutAPlace(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{4, 1.5, -1}, vec{6, 3, 1})
		r.block(vec{9, 0, -1}, vec{11, 3, 1}, func(s *plugin.BodySettings) { s.Ignores = []string{"default"} })
		r.hero(vec{-3, 0, 0})
		h := r.hero(vec{})
		r.run(0.2)
		for place, want := range map[vec]bool{
			{0.1, 0, 0}: true, {2, 5, 0}: true, {3.69, 0, 0}: true, {10, 0, 0}: true,
			{5, 0, 0}: false, {-2.6, 0, 0}: false, {2, -0.1, 0}: false, {math.NaN(), 0, 0}: false,
		} {
			if h.Fits(v32(place)) != want {
				r.Errorf("Fits(%v) is not %v", place, want)
			}
		}
		h.Crouch(true)
		if r.run(0.5); !h.Fits(v32(vec{5, 0, 0})) {
			r.Error("crouching, it does not fit under the ledge")
		}
	})
}

// blade gives a character a thin hit box from 0.5 to 3 m ahead, and counts its events.
func (r *rig) blade(h hero) (node *core.Node, zone *plugin.Zone, seen *string) {
	node, seen = core.NewNode(), new(string)
	node.SetPosition(0, 0.5, 1.75)
	h.Parent().GetNode().Add(node)
	zone = must(plugin.AttachZone(r.world, node, plugin.ZoneSettings{Shape: plugin.Box{Size: vec{0.02, 0.1, 2.5}}, Bodies: true}))
	zone.Subscribe(plugin.OnEnter, func(string, any) { *seen += "+" })
	zone.Subscribe(plugin.OnExit, func(string, any) { *seen += "-" })
	return node, zone, seen
}

func TestAHitBoxIsSweptAsItsWearerTurnsAndDashes(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{}, func(s *settings) { s.TurnSpeed = 6000 })
		_, _, seen := r.blade(h)
		r.hero(vec{1.8, 0, 1.8})
		r.hero(vec{-1.8, 0, 1.8})
		r.crate(10, vec{2.5, 0, 9}, vec{2.7, 1, 9.2})
		r.run(1)
		h.TurnToward(v32(east))
		if r.run(0.2); *seen != "+-" {
			r.Errorf("a quarter turn in one tick gives %q", *seen)
		}
		r.ok(h.Teleport(v32(vec{0, 0, 5})))
		r.ok(h.Drive(controllers.Drive{Velocity: math32.Vector3{Z: 90}, Seconds: 0.1}))
		if r.run(0.1); *seen != "+-+-" {
			r.Errorf("a teleport past a foe and a dash past a sleeping crate give %q", *seen)
		}
	})
}

func TestAHitBoxKeepsItsStateAndComesOff(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{})
		node, zone, seen := r.blade(h)
		foe := r.hero(vec{0, 0, 2})
		expect := func(when, want string) {
			r.Helper()
			if r.run(0.1); *seen != want {
				r.Errorf("%s: the events are %q, want %q", when, *seen, want)
			}
			*seen = ""
		}
		expect("at first", "+")
		if inside := zone.Inside(nil); len(inside) != 1 || inside[0] != foe.Parent() {
			r.Errorf("inside are %v", inside)
		}
		down := math32.NewRay(&math32.Vector3{Y: 5, Z: 1}, &math32.Vector3{Y: -1})
		if hit, _ := r.world.Raycast(down, 9, plugin.Filter{Zones: true}); hit.Node != core.INode(node) {
			r.Errorf("a ray hits %+v", hit)
		}
		if n := testing.AllocsPerRun(10, func() { r.ok(r.world.Step()) }); n > 0 {
			r.Errorf("a tick allocates %v times", n)
		}
		var kept plugin.Snapshot
		r.ok(r.world.Snapshot(&kept))
		saved, hash, owner := must(r.world.Save(nil, nil)), r.world.Hash(), h.Parent().GetNode()
		for how, back := range map[string]func(){"restored": func() { r.ok(r.world.Restore(&kept)) }, "loaded": func() { must(r.world.Load(saved)) }} {
			owner.Remove(node)
			expect("taken off", "-")
			owner.Add(node)
			expect("put on", "+")
			if back(); r.world.Hash() != hash {
				r.Errorf("%s: the hash differs", how)
			}
			expect(how, "")
		}
		must(controllers.Swap(h.Character))
		expect("swapped", "")
		r.ok(foe.Teleport(v32(vec{5, 0, 0})))
		expect("the foe has gone", "-")
	})
}

func TestAMotorisedGateStopsOnACharacter(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		gate := r.crate(100, vec{-0.1, 2.5, -1}, vec{0.1, 4.5, 1})
		slider := must(plugin.AttachJoint(r.world, gate, plugin.JointSettings{
			Type: plugin.Slider, Axis: math32.Vector3{Y: 1}, MinDistance: -2.49, Motor: plugin.Motor{Speed: -1, Force: 1500},
		}))
		h := r.hero(vec{})
		if r.run(3); math.Abs(slider.Travel()+0.7) > 0.03 || h.at().Len() > 0.03 {
			r.Errorf("the gate has come %v m down, and the character is at %v", slider.Travel(), h.at())
		}
		h.walk(east)
		if r.run(3); math.Abs(slider.Travel()+2.49) > 0.01 {
			r.Errorf("once the way is free the gate has come %v m down", slider.Travel())
		}
	})
}

func TestARaftBearsACharacter(t *testing.T) {
	both(t, func(r *rig) {
		water := core.NewNode()
		water.SetPositionY(-5)
		r.scene.Add(water)
		must(plugin.AttachZone(r.world, water, plugin.ZoneSettings{Type: plugin.Water, Shape: plugin.Box{Size: vec{50, 10, 50}}, Bodies: true}))
		raft := r.crate(400, vec{-1, -0.1, -1}, vec{1, 0.4, 1})
		h := r.hero(vec{0, 0.4, 0})
		r.run(6)
		if y := r.at(raft)[1]; math.Abs(y-(0.25-0.12)) > 0.005 || !h.grounded() {
			r.Errorf("under 480 kg the raft is at %v, and the character at %v", y, h.at())
		}
	})
}
