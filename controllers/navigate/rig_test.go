package navigate_test

import (
	"math"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

type (
	vec       = math32.Vector3
	character = controllers.Character
	tuning    = func(*controllers.Settings)
)

func at(x, y, z float64) vec { return vec{X: float32(x), Y: float32(y), Z: float32(z)} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rig is a world with a navigator, for one type of character.
type rig struct {
	testing.TB
	kind     string
	scene    *core.Node
	world    *plugin.World
	nav      *navigate.Navigator
	grid     *voxel.Grid
	arrivals map[core.INode]int
	failures map[core.INode][]error
}

func newRig(t testing.TB, kind string, tune ...func(*plugin.Settings)) *rig {
	r := &rig{TB: t, kind: kind, scene: core.NewNode(), arrivals: map[core.INode]int{}, failures: map[core.INode][]error{}}
	settings := plugin.DefaultSettings()
	for _, change := range tune {
		change(&settings)
	}
	r.world = must(plugin.NewWorld(r.scene, settings))
	t.Cleanup(r.world.Close)
	r.nav = must(navigate.New(r.world))
	r.world.Subscribe(navigate.OnArrive, func(_ string, e any) { r.arrivals[e.(*navigate.Event).Node]++ })
	r.world.Subscribe(navigate.OnNoPath, func(_ string, event any) {
		e := event.(*navigate.Event)
		r.failures[e.Node] = append(r.failures[e.Node], e.Err)
	})
	return r
}

func both(t *testing.T, test func(r *rig)) {
	for _, kind := range []string{"capsule", "box"} {
		t.Run(kind, func(t *testing.T) { test(newRig(t, kind)) })
	}
}

func (r *rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) node(position vec) *core.Node {
	node := core.NewNode()
	node.SetPositionVec(&position)
	r.scene.Add(node)
	return node
}

func (r *rig) solid(node *core.Node, shape plugin.Shape, tune ...func(*plugin.BodySettings)) *core.Node {
	s := plugin.DefaultBodySettings(plugin.Static)
	s.Shape = shape
	for _, change := range tune {
		change(&s)
	}
	must(plugin.AttachBody(r.world, node, s))
	return node
}

func (r *rig) span(x0, x1, y0, y1, z0, z1 float64) (*core.Node, plugin.Box) {
	return r.node(at((x0+x1)/2, (y0+y1)/2, (z0+z1)/2)), plugin.Box{Size: mgl64.Vec3{x1 - x0, y1 - y0, z1 - z0}}
}

func (r *rig) block(x0, x1, y0, y1, z0, z1 float64, tune ...func(*plugin.BodySettings)) *core.Node {
	node, shape := r.span(x0, x1, y0, y1, z0, z1)
	return r.solid(node, shape, tune...)
}

func (r *rig) zone(kind plugin.ZoneType, layer string, x0, x1, y0, y1, z0, z1 float64) {
	node, shape := r.span(x0, x1, y0, y1, z0, z1)
	must(plugin.AttachZone(r.world, node, plugin.ZoneSettings{Type: kind, Shape: shape, Layer: layer}))
}

func (r *rig) floor() { r.block(-40, 40, -1, 0, -40, 40) }

// wall stands across X, with a door about Z = 0.
func (r *rig) wall(x, door float64) {
	r.block(x, x+0.3, 0, 4, door/2, 40)
	r.block(x, x+0.3, 0, 4, -40, -door/2)
}

func (r *rig) useGrid(grid *voxel.Grid) {
	r.grid = grid
	for _, b := range []voxel.Block{
		{Name: "stone"}, {Name: "mud"}, {Name: "slab", Shape: voxel.Slab()}, {Name: "slope", Shape: voxel.Slope()},
		{Name: "stairs", Shape: voxel.Stairs()}, {Name: "water", Zone: voxel.Water}, {Name: "ladder", Zone: voxel.Ladder},
	} {
		must(grid.Define(b))
	}
	must(plugin.AttachVoxels(r.world, r.node(vec{}), grid))
}

func (r *rig) voxel(name string) voxel.Voxel {
	if r.grid == nil {
		r.useGrid(must(voxel.NewGrid(1, mgl64.Vec3{})))
	}
	id, _ := r.grid.Lookup(name)
	return voxel.Voxel{Block: id}
}

func (r *rig) fill(name string, x0, x1, y0, y1, z0, z1 int) {
	v := r.voxel(name)
	r.ok(r.grid.Fill(voxel.Cell{X: x0, Y: y0, Z: z0}, voxel.Cell{X: x1, Y: y1, Z: z1}, v))
}

func (r *rig) add(feet vec, tune ...tuning) character {
	s := controllers.DefaultSettings()
	for _, change := range tune {
		change(&s)
	}
	if r.kind == "box" {
		return must(controllers.AttachBox(r.world, r.node(feet), s))
	}
	return must(controllers.AttachCapsule(r.world, r.node(feet), s))
}

func (r *rig) prefer(c character, change func(*navigate.Settings)) {
	s := r.nav.Settings(c)
	change(&s)
	r.ok(r.nav.SetSettings(c, s))
}

// run steps for some seconds, or until done says so, and returns the seconds that it took.
func (r *rig) run(seconds float64, done func() bool) float64 {
	rate := r.world.Settings().TickRate
	for tick := 1.0; tick <= seconds*rate; tick++ {
		if r.ok(r.world.Step()); done != nil && done() {
			return tick / rate
		}
	}
	return seconds
}

// settle runs until no one is moving.
func (r *rig) settle(seconds float64, crowd ...character) float64 {
	return r.run(seconds, func() bool {
		for _, c := range crowd {
			if r.nav.Status(c) == navigate.Moving {
				return false
			}
		}
		return true
	})
}

func apart(a, b vec) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Z-b.Z)) }

// reach sends a character to a goal, which it must reach in time and stay at. It returns the path that it set out on.
func (r *rig) reach(c character, goal vec, seconds float64) navigate.Path {
	r.Helper()
	path, err := r.nav.Find(c, c.Feet(), goal)
	r.ok(err)
	r.ok(r.nav.GoTo(c, goal))
	r.expectAt(c, goal, seconds)
	return path
}

func (r *rig) expectAt(c character, goal vec, seconds float64) {
	r.Helper()
	r.settle(seconds, c)
	status := r.nav.Status(c)
	r.run(1, nil)
	if feet := c.Feet(); status != navigate.Arrived || apart(feet, goal) > 0.5 || math32.Abs(feet.Y-goal.Y) > 0.6 {
		r.Fatalf("it is %v at %v, not at %v within %v s; failures %v, ahead %v", status, feet, goal, seconds, r.failures[c.Parent()], r.nav.Ahead(c))
	}
}

func uses(path navigate.Path, action navigate.Action) (legs int) {
	for _, w := range path[1:] {
		if w.Action == action {
			legs++
		}
	}
	return legs
}
