package plugin_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
)

func (r *rig) sensor(node *core.Node, kind plugin.ZoneType, shape plugin.Shape) *plugin.Zone {
	return must(plugin.AttachZone(r.World, node, plugin.ZoneSettings{Type: kind, Shape: shape, Bodies: true}))
}

// pool has its surface at 0.
func (r *rig) pool() { r.sensor(r.at(0, -10, 0), plugin.Water, box(100, 20, 100)) }

// crossings returns a check of the zone events since the last: + for an entry, - for an exit.
func (r *rig) crossings() (expect func(when, want string)) {
	var seen string
	r.Subscribe(plugin.OnEnter, func(string, any) { seen += "+" })
	r.Subscribe(plugin.OnExit, func(string, any) { seen += "-" })
	return func(when, want string) {
		r.Helper()
		if seen != want {
			r.Errorf("%s: the events are %q, want %q", when, seen, want)
		}
		seen = ""
	}
}

func TestAZoneSensesABodyAsleepOrNot(t *testing.T) {
	r := newRig(t)
	r.floor()
	crate, expect := r.crate(0, 0.5, 0), r.crossings()
	r.run(1)
	r.asleep(crate)
	plate := r.sensor(r.at(0, 0, 0), plugin.Trigger, box(2, 0.2, 2))
	must(plugin.AttachZone(r.World, r.at(0, 0, 0), plugin.ZoneSettings{Shape: box(2, 0.2, 2)}))
	r.run(2)
	r.asleep(crate)
	expect("a plate appears", "+")
	if inside := plate.Inside(nil); !slices.Equal(inside, []core.INode{crate.node}) {
		t.Errorf("inside are %v", inside)
	}

	beam := r.body(plugin.Kinematic, r.at(-3, 0.5, 0), plugin.Empty{}, moving(3, 0, 0))
	r.sensor(beam.node, plugin.Trigger, box(0.1, 0.1, 5))
	r.run(1)
	expect("a beam arrives", "+")
	r.run(1)
	expect("the beam has passed", "-")
	r.asleep(crate)

	plate.Dispose()
	r.run(0.1)
	expect("the plate goes", "-")
}

func TestAFastBodyIsNotMissed(t *testing.T) {
	r := weightless(t)
	r.sensor(r.at(10.5, 0, 0), plugin.Trigger, box(0.01, 2, 2))
	r.dynamic(r.at(0, 0, 0), plugin.Sphere{Radius: 0.05}, moving(200, 0, 0))
	r.dynamic(r.at(0, 1.2, 0), plugin.Sphere{Radius: 0.05}, moving(200, 0, 0))
	expect := r.crossings()
	r.run(0.2)
	expect("one ball goes through, and one by", "+-")
}

func TestBodiesFloatAtTheirDraught(t *testing.T) {
	for name, c := range map[string]struct {
		shape      plugin.Shape
		kg, height float64 // of its origin, at rest
	}{
		"raft":         {box(2, 0.5, 2), 500, 0.125},
		"hull":         {corners(mgl64.Vec3{0, 0, 0}, mgl64.Vec3{2, 0.5, 2}), 1000, -0.25},
		"balloon":      {box(1, 1, 1), 1, 0.499},
		"disc":         {plugin.Cylinder{Radius: 1, Height: 0.4}, 100 * math.Pi, 0.1},
		"ball":         {plugin.Sphere{Radius: 0.5}, 1000 * math.Pi * 0.25 * 0.25 * (0.5 - 0.25/3), 0.25},
		"half-wet log": {plugin.Capsule{Radius: 0.25, Height: 2}, 500 * math.Pi * 0.0625 * (2 - 0.5/3), 0},
	} {
		for _, from := range []float64{-3, 3} {
			t.Run(fmt.Sprint(name, " from ", from), func(t *testing.T) {
				r := newRig(t)
				r.pool()
				node := r.at(0, from, 0)
				node.SetRotationZ(degrees(20))
				body := r.dynamic(node, c.shape, mass(c.kg))
				r.run(20)
				about(t, "the height", body.Position().Y, c.height, 0.012)
				r.asleep(body)
			})
		}
	}
}

func TestARaftBearsItsLoadAndRisesWithTheWater(t *testing.T) {
	r := newRig(t)
	tide := r.body(plugin.Kinematic, r.at(0, -10, 0), plugin.Empty{})
	r.sensor(tide.node, plugin.Water, box(100, 20, 100))
	r.sensor(under(tide.node, 0, -1, 0), plugin.Water, box(50, 21.9, 50)) // water in water lifts no more
	raft := r.dynamic(r.at(0, 0, 0), box(4, 0.5, 4), mass(1600))
	r.crate(0, 0.8, 0, mass(1600))
	r.run(10)
	about(t, "the height", raft.Position().Y, 0.25-0.2, 0.01)
	do(tide.MoveTo(vec(0, -9, 0), unturned, 5))
	r.run(10)
	about(t, "the height at high tide", raft.Position().Y, 1.05, 0.01)
}
