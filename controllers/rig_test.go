package controllers_test

import (
	"math"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

const g = 9.81

type (
	vec      = mgl64.Vec3
	settings = controllers.Settings
)

func v32(v vec) math32.Vector3 {
	return math32.Vector3{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])}
}

func widen(v math32.Vector3) vec { return vec{float64(v.X), float64(v.Y), float64(v.Z)} }

var east, west = vec{1, 0, 0}, vec{-1, 0, 0}

// rig is a world to try one type of character in. All that it is given, and
// all that it reports, is in a frame that may be turned about Y and moved.
type rig struct {
	testing.TB
	kind   string
	scene  *core.Node
	world  *plugin.World
	dt     float64
	turn   mgl64.Quat
	origin vec
	events map[string][]plugin.Event
}

func newRig(t testing.TB, kind string, tune ...func(*plugin.Settings)) *rig {
	s := plugin.DefaultSettings()
	for _, change := range tune {
		change(&s)
	}
	r := &rig{TB: t, kind: kind, scene: core.NewNode(), dt: 1 / s.TickRate, turn: mgl64.QuatIdent()}
	r.world = must(plugin.NewWorld(r.scene, s))
	t.Cleanup(r.world.Close)
	return r
}

func tickRate(rate float64) func(*plugin.Settings) {
	return func(s *plugin.Settings) { s.TickRate = rate }
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func bothTypes(t *testing.T, test func(t *testing.T, kind string)) {
	for _, kind := range []string{"capsule", "box"} {
		t.Run(kind, func(t *testing.T) { test(t, kind) })
	}
}

// both runs a test on each type in a plain world.
func both(t *testing.T, test func(r *rig)) {
	bothTypes(t, func(t *testing.T, kind string) { test(newRig(t, kind)) })
}

// anyHeading runs a test on each type in worlds that are turned, far from the origin, and at other tick rates.
func anyHeading(t *testing.T, test func(r *rig)) {
	bothTypes(t, func(t *testing.T, kind string) {
		for name, c := range map[string]struct {
			degrees, rate float64
			origin        vec
		}{
			"plain": {0, 60, vec{}}, "quarter": {90, 60, vec{}}, "diagonal": {45, 60, vec{3, -7, 1}},
			"odd": {197, 144, vec{}}, "far": {-23, 30, vec{6000, 300, -9000}},
		} {
			t.Run(name, func(t *testing.T) {
				r := newRig(t, kind, tickRate(c.rate))
				r.turn, r.origin = mgl64.QuatRotate(mgl64.DegToRad(c.degrees), vec{0, 1, 0}), c.origin
				test(r)
			})
		}
	})
}

// reach is how far a character of the default width extends along the rig's X or Z.
func (r *rig) reach() float64 {
	if r.kind == "capsule" {
		return 0.3
	}
	x := r.turn.Rotate(east)
	return 0.3 * (math.Abs(x[0]) + math.Abs(x[2]))
}

func (r *rig) way(v vec) math32.Vector3 { return v32(r.turn.Rotate(v)) }

func (r *rig) node(at vec, rotation mgl64.Quat) *core.Node {
	node := core.NewNode()
	r.scene.Add(node)
	if r.origin == (vec{}) && r.turn == mgl64.QuatIdent() && rotation == r.turn {
		node.SetPositionVec(new(v32(at)))
		return node
	}
	link.Place(r.world, node, r.turn.Rotate(at).Add(r.origin), r.turn.Mul(rotation), vec{1, 1, 1})
	return node
}

func (r *rig) body(kind plugin.BodyType, shape plugin.Shape, at vec, rotation mgl64.Quat, tune ...func(*plugin.BodySettings)) *plugin.Body {
	s := plugin.DefaultBodySettings(kind)
	s.Shape = shape
	for _, change := range tune {
		change(&s)
	}
	return must(plugin.AttachBody(r.world, r.node(at, rotation), s))
}

func (r *rig) solid(kind plugin.BodyType, low, high vec, tune ...func(*plugin.BodySettings)) *plugin.Body {
	return r.body(kind, plugin.Box{Size: high.Sub(low)}, low.Add(high).Mul(0.5), mgl64.QuatIdent(), tune...)
}

func (r *rig) block(low, high vec, tune ...func(*plugin.BodySettings)) *plugin.Body {
	return r.solid(plugin.Static, low, high, tune...)
}

func (r *rig) floor(tune ...func(*plugin.BodySettings)) *plugin.Body {
	return r.block(vec{-90, -1, -90}, vec{90, 0, 90}, tune...)
}

func (r *rig) crate(mass float64, low, high vec) *plugin.Body {
	return r.solid(plugin.Dynamic, low, high, func(s *plugin.BodySettings) { s.Mass = mass })
}

func (r *rig) zone(kind plugin.ZoneType, low, high vec) *plugin.Zone {
	node := r.node(low.Add(high).Mul(0.5), mgl64.QuatIdent())
	return must(plugin.AttachZone(r.world, node, plugin.ZoneSettings{Type: kind, Shape: plugin.Box{Size: high.Sub(low)}}))
}

// sheet adds a mesh through a grid of points.
func (r *rig) sheet(rows, columns int, at func(i, j int) vec) *plugin.Body {
	m := &mesh.Mesh{}
	for i := range rows {
		for j := range columns {
			m.Vertices = append(m.Vertices, at(i, j))
			if a, w := uint32(i*columns+j), uint32(columns); i+1 < rows && j+1 < columns {
				m.Triangles = append(m.Triangles, [3]uint32{a, a + 1, a + w}, [3]uint32{a + 1, a + w + 1, a + w})
			}
		}
	}
	return r.body(plugin.Static, plugin.Mesh{Mesh: m}, vec{}, mgl64.QuatIdent())
}

// ground adds a mesh whose height follows points of x and y.
func (r *rig) ground(profile ...[2]float64) {
	r.sheet(len(profile), 41, func(i, j int) vec { return vec{profile[i][0], profile[i][1], float64(j) - 20} })
}

// voxels adds a grid with a stone floor whose top is at y = 0, and returns a way to fill it.
func (r *rig) voxels(size float64) (*voxel.Grid, func(block voxel.Block, facing voxel.Facing, from, to [3]int)) {
	grid := must(voxel.NewGrid(size, vec{}))
	must(plugin.AttachVoxels(r.world, r.node(vec{}, mgl64.QuatIdent()), grid))
	ids := map[voxel.Block]voxel.BlockID{air: voxel.Air}
	fill := func(block voxel.Block, facing voxel.Facing, from, to [3]int) {
		if _, known := ids[block]; !known {
			ids[block] = must(grid.Define(block))
		}
		r.ok(grid.Fill(cell(from), cell(to), voxel.Voxel{Block: ids[block], Facing: facing}))
	}
	side := int(40 / size)
	fill(stone, 0, [3]int{-side, -2, -side}, [3]int{side, -1, side})
	return grid, fill
}

func cell(c [3]int) voxel.Cell { return voxel.Cell{X: c[0], Y: c[1], Z: c[2]} }

var (
	air, stone   = voxel.Block{Name: "air"}, voxel.Block{}
	slab, wedge  = voxel.Block{Shape: voxel.Slab()}, voxel.Block{Shape: voxel.Slope()}
	stairs, pool = voxel.Block{Shape: voxel.Stairs()}, voxel.Block{Zone: voxel.Water}
)

type hero struct {
	controllers.Character
	rig *rig
}

func (r *rig) hero(at vec, tune ...func(*settings)) hero { return r.heroOf(r.kind, at, tune...) }

func (r *rig) heroOf(kind string, at vec, tune ...func(*settings)) hero {
	s := controllers.DefaultSettings()
	for _, change := range tune {
		change(&s)
	}
	node := r.node(at, mgl64.QuatIdent())
	if kind == "box" {
		return hero{must(controllers.AttachBox(r.world, node, s)), r}
	}
	return hero{must(controllers.AttachCapsule(r.world, node, s)), r}
}

func stepHeight(h float64) func(*settings) { return func(s *settings) { s.StepHeight = h } }

type stater interface{ State() (vec, vec) }

func (r *rig) at(s stater) vec {
	position, _ := s.State()
	return r.turn.Inverse().Rotate(position.Sub(r.origin))
}

func (r *rig) velocity(s stater) vec {
	_, velocity := s.State()
	return r.turn.Inverse().Rotate(velocity)
}

func (h hero) at() vec          { return h.rig.at(h) }
func (h hero) speed() vec       { return h.rig.velocity(h) }
func (h hero) walk(way vec)     { h.Move(h.rig.way(way)) }
func (h hero) kick(impulse vec) { h.rig.ok(h.ApplyImpulse(h.rig.way(impulse))) }
func (h hero) grounded() bool   { return h.Ground() == controllers.Grounded }

func (h hero) staysGrounded() {
	if !h.grounded() {
		h.rig.Fatalf("%v at %.3f in tick %d", h.Ground(), h.at(), h.rig.world.Tick())
	}
}

// run steps for a time, and calls each check after every tick.
func (r *rig) run(seconds float64, checks ...func()) {
	r.Helper()
	for range int(math.Round(seconds / r.dt)) {
		r.ok(r.world.Step())
		for _, check := range checks {
			check()
		}
	}
}

// span runs for a time and returns the least and greatest of each coordinate.
func (r *rig) span(seconds float64, s stater) (low, high vec) {
	low, high = r.at(s), r.at(s)
	r.run(seconds, func() {
		for i, x := range r.at(s) {
			low[i], high[i] = min(low[i], x), max(high[i], x)
		}
	})
	return low, high
}

func (r *rig) staysStill(seconds float64, s stater, tolerance float64) {
	r.Helper()
	if low, high := r.span(seconds, s); high.Sub(low).Len() > tolerance {
		r.Errorf("it moves between %.4f and %.4f", low, high)
	}
}

func (r *rig) listen() {
	if r.events != nil {
		clear(r.events)
		return
	}
	r.events = map[string][]plugin.Event{}
	for _, name := range []string{plugin.OnJump, plugin.OnLand, plugin.OnHit, plugin.OnEnter, plugin.OnExit, plugin.OnCrush} {
		r.world.Subscribe(name, func(name string, e any) { r.events[name] = append(r.events[name], *e.(*plugin.Event)) })
	}
}

func (r *rig) once(name string) plugin.Event {
	r.Helper()
	if len(r.events[name]) != 1 {
		r.Fatalf("%d events %s, want 1: %v", len(r.events[name]), name, r.events[name])
	}
	return r.events[name][0]
}

func (r *rig) near(what string, got, want, tolerance float64) {
	r.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		r.Errorf("%s is %.5f, want %.5f ± %g", what, got, want, tolerance)
	}
}

func (r *rig) within(what string, got, low, high float64) {
	r.Helper()
	if !(got >= low && got <= high) {
		r.Errorf("%s is %.5f, want %g to %g", what, got, low, high)
	}
}

func box32(low, high vec) math32.Box3 { return math32.Box3{Min: v32(low), Max: v32(high)} }

func points(all ...vec) (narrowed []math32.Vector3) {
	for _, p := range all {
		narrowed = append(narrowed, v32(p))
	}
	return narrowed
}
