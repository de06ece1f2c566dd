package plugin_test

import (
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"

	"github.com/surefoot-go/surefoot/plugin"
)

type component interface {
	core.INode
	InWorld() bool
}

var attachers = map[string]func(*rig, *core.Node) component{
	"static":    func(r *rig, n *core.Node) component { return r.body(plugin.Static, n, box(1, 1, 1)).Body },
	"kinematic": func(r *rig, n *core.Node) component { return r.body(plugin.Kinematic, n, box(1, 1, 1)).Body },
	"dynamic":   func(r *rig, n *core.Node) component { return r.dynamic(n, box(1, 1, 1)).Body },
	"zone": func(r *rig, n *core.Node) component {
		return must(plugin.AttachZone(r.World, n, plugin.ZoneSettings{Shape: box(1, 1, 1)}))
	},
}

// family is a component on a node in a group in the scene.
type family struct {
	*rig
	group, node *core.Node
	component   component
}

var removals = map[string]struct {
	remove  func(family)
	forGood bool
}{
	"Remove":                 {func(f family) { f.group.Remove(f.node) }, false},
	"Remove of the parent":   {func(f family) { f.scene.Remove(f.group) }, false},
	"Remove of itself":       {func(f family) { f.node.Remove(f.component) }, false},
	"RemoveAt":               {func(f family) { f.group.RemoveAt(0) }, false},
	"RemoveAt of the parent": {func(f family) { f.scene.RemoveAt(0) }, false},
	"RemoveAll":              {func(f family) { f.group.RemoveAll(false) }, false},
	"RemoveAll of the scene": {func(f family) { f.scene.RemoveAll(true) }, false},
	"RemoveAll of its node":  {func(f family) { f.node.RemoveAll(false) }, false},
	"Add to another scene":   {func(f family) { core.NewNode().Add(f.node) }, false},
	"DisposeChildren":        {func(f family) { f.scene.DisposeChildren(true) }, true},
	"Dispose":                {func(f family) { f.component.Dispose(); f.component.Dispose() }, true},
}

// observers each take a removal and say whether the component is still there afterwards.
var observers = map[string]func(f family, remove func()) bool{
	"InWorld": func(f family, remove func()) bool { remove(); return f.component.InWorld() },
	"ray":     func(f family, remove func()) bool { remove(); return f.solidAt(0, 0) },
	"overlap": func(f family, remove func()) bool {
		remove()
		return f.Overlap(nil, around(vec(0, 0, 0), 1), plugin.Filter{Zones: true}) != nil
	},
	"hook": func(f family, remove func()) bool {
		defer f.OnTick(func(float64) { remove() })()
		f.run(tick)
		return f.solidAt(0, 0)
	},
	"late hook": func(f family, remove func()) bool {
		defer f.AfterTick(remove)()
		f.run(tick)
		return f.solidAt(0, 0)
	},
}

func newFamily(t *testing.T, kind string) family {
	f := family{rig: weightless(t)}
	f.group = f.at(0, 0, 0)
	f.node = under(f.group, 0, 0, 0)
	f.component = attachers[kind](f.rig, f.node)
	f.run(tick)
	return f
}

func TestEveryWayOfRemovingAndPuttingBack(t *testing.T) {
	for kind := range attachers {
		for way, removal := range removals {
			for how, observe := range observers {
				f := newFamily(t, kind)
				if observe(f, func() { removal.remove(f) }) {
					t.Errorf("%s, %s, seen by %s: it is still there", kind, way, how)
				}
				f.node.SetPositionX(10)
				f.scene.Add(f.group)
				f.group.Add(f.node)
				f.node.Add(f.component)
				if f.run(tick); f.solidAt(0, 0) || f.solidAt(10, 0) == removal.forGood || f.component.InWorld() == removal.forGood {
					t.Errorf("%s, %s, seen by %s: solid at the old place: %v; at the new one: %v", kind, way, how, f.solidAt(0, 0), f.solidAt(10, 0))
				}
			}
		}
	}
}

func TestRestoreUndoesEveryWayOfRemoving(t *testing.T) {
	for kind := range attachers {
		for way, removal := range removals {
			for _, ticks := range []float64{0, 1} {
				f := newFamily(t, kind)
				var saved plugin.Snapshot
				do(f.Snapshot(&saved))
				want := f.Hash()
				removal.remove(f)
				f.run(ticks * tick)
				if do(f.Restore(&saved)); !f.solidAt(0, 0) || !f.component.InWorld() || f.Hash() != want || !f.scene.IsAncestorOf(f.component) {
					t.Errorf("%s, %s, after %v ticks: it is not back", kind, way, ticks)
				}
			}
		}
	}
}

func TestQueriesSeeEachOfManyRemovals(t *testing.T) {
	r := newRig(t)
	for i := range 300 {
		r.crate(float64(2*i), 0, 0)
	}
	for i := range 100 {
		r.scene.RemoveAt(0)
		for j := i + 1; j < 200; j++ {
			if !r.solidAt(float64(2*j), 0) {
				t.Fatalf("crate %d is missing", j)
			}
		}
		if r.solidAt(float64(2*i), 0) {
			t.Fatalf("crate %d is still there", i)
		}
	}
}

func TestARemovedBodyTakesNoOrders(t *testing.T) {
	r := newRig(t)
	crate := r.crate(0, 0, 0)
	r.scene.Remove(crate.node)
	for _, err := range pokes(crate, vec(1, 0, 0)) {
		refused(t, err, "not in the world")
	}
}

func TestAPartGivenANewParentLeavesItsBody(t *testing.T) {
	r := newRig(t)
	cart := r.body(plugin.Kinematic, r.at(0, 0, 0), box(1, 1, 1), moving(1, 0, 0))
	load := r.body(plugin.Static, under(cart.node, 0, 0, 5), box(1, 1, 1))
	r.run(1)
	r.at(-20, 0, 0).Add(load.node)
	r.run(1)
	r.near("the load left behind", load.Position(), vec(-20, 0, 5), 0)
	cart.node.Add(load.node)
	r.run(1)
	r.near("the load taken on again", load.Position(), vec(3, 0, 5), 1e-5)
}

func TestSilentRemovalsShowWithinTheirTurn(t *testing.T) {
	r := newRig(t)
	for i := range 200 {
		r.body(plugin.Static, r.at(float64(i), -50, 0), box(1, 1, 1))
	}
	floor := graphic.NewMesh(geometry.NewBox(4, 1, 4), nil)
	r.scene.Add(floor)
	must(plugin.AttachStatic(r.World, floor))
	crate := r.crate(0, 1, 0)
	r.run(1)
	floor.Dispose()
	r.run(1)
	about(t, "the crate's speed", crate.Velocity().Y, -gravity, 5*gravity*tick)
}
