package plugin_test

import (
	"math"
	"strings"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

const gravity, tick = 9.81, 1.0 / 60

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func do(err error) { must(0, err) }

func second[T any](_ T, err error) error { return err }

func vec(x, y, z float64) math32.Vector3 {
	return math32.Vector3{X: float32(x), Y: float32(y), Z: float32(z)}
}

func cell(x, y, z int) voxel.Cell { return voxel.Cell{X: x, Y: y, Z: z} }

func box(x, y, z float64) plugin.Box { return plugin.Box{Size: mgl64.Vec3{x, y, z}} }

func degrees(angle float64) float32 { return float32(angle * math.Pi / 180) }

// corners returns a hull between two corners.
func corners(low, high mgl64.Vec3) (hull plugin.Hull) {
	ends := [2]mgl64.Vec3{low, high}
	for i := range 8 {
		hull.Vertices = append(hull.Vertices, mgl64.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]})
	}
	return hull
}

// rig is a world with short ways to fill it and check it.
type rig struct {
	testing.TB
	*plugin.World
	scene *core.Node
}

func newRig(t testing.TB) *rig { return rigWith(t, plugin.DefaultSettings()) }

func weightless(t testing.TB) *rig {
	s := plugin.DefaultSettings()
	s.Gravity = math32.Vector3{}
	return rigWith(t, s)
}

func rigWith(t testing.TB, s plugin.Settings) *rig {
	scene := core.NewNode()
	r := &rig{t, must(plugin.NewWorld(scene, s)), scene}
	t.Cleanup(r.Close)
	return r
}

func under(parent core.INode, x, y, z float64) *core.Node {
	node := core.NewNode()
	node.SetPosition(float32(x), float32(y), float32(z))
	parent.GetNode().Add(node)
	return node
}

func (r *rig) at(x, y, z float64) *core.Node { return under(r.scene, x, y, z) }

type option func(*plugin.BodySettings)

func friction(f float64) option { return func(s *plugin.BodySettings) { s.Friction = f } }
func mass(kg float64) option    { return func(s *plugin.BodySettings) { s.Mass = kg } }
func bouncy(e float64) option   { return func(s *plugin.BodySettings) { s.Restitution = e } }
func moving(x, y, z float64) option {
	return func(s *plugin.BodySettings) { s.Velocity = vec(x, y, z) }
}
func spinning(x, y, z float64) option {
	return func(s *plugin.BodySettings) { s.Spin = vec(x, y, z) }
}

// prop is a body and its node.
type prop struct {
	*plugin.Body
	node *core.Node
}

func (r *rig) body(kind plugin.BodyType, node *core.Node, shape plugin.Shape, options ...option) prop {
	s := plugin.DefaultBodySettings(kind)
	s.Shape = shape
	for _, set := range options {
		set(&s)
	}
	return prop{must(plugin.AttachBody(r.World, node, s)), node}
}

func (r *rig) dynamic(node *core.Node, shape plugin.Shape, options ...option) prop {
	return r.body(plugin.Dynamic, node, shape, options...)
}

func (r *rig) crate(x, y, z float64, options ...option) prop {
	return r.dynamic(r.at(x, y, z), box(1, 1, 1), options...)
}

// floor and the others in floors have their tops at 0, and reach at least 20 m along X and 4 m along Z.
func (r *rig) floor(options ...option) prop {
	return r.body(plugin.Static, r.at(0, -0.5, 0), box(200, 1, 200), options...)
}

var stone = voxel.Voxel{Block: 1}

func (r *rig) voxels() *voxel.Grid {
	grid := must(voxel.NewGrid(1, mgl64.Vec3{}))
	must(grid.Define(voxel.Block{Name: "stone"}))
	do(grid.Fill(cell(-40, -1, -40), cell(39, -1, 39), stone))
	must(plugin.AttachVoxels(r.World, r.at(0, 0, 0), grid))
	return grid
}

func sheet() plugin.Mesh {
	m := &mesh.Mesh{}
	for x := -20.0; x < 20; x++ {
		for z := -4.0; z < 4; z++ {
			i := uint32(len(m.Vertices))
			m.Vertices = append(m.Vertices, mgl64.Vec3{x, 0, z}, mgl64.Vec3{x, 0, z + 1}, mgl64.Vec3{x + 1, 0, z + 1}, mgl64.Vec3{x + 1, 0, z})
			m.Triangles = append(m.Triangles, [3]uint32{i, i + 1, i + 2}, [3]uint32{i, i + 2, i + 3})
		}
	}
	return plugin.Mesh{Mesh: m}
}

var floors = map[string]func(*rig){
	"box":       func(r *rig) { r.floor() },
	"triangles": func(r *rig) { r.body(plugin.Static, r.at(0, 0, 0), sheet()) },
	"voxels":    func(r *rig) { r.voxels() },
	"chequered voxels": func(r *rig) {
		grid := r.voxels()
		other := voxel.Voxel{Block: must(grid.Define(voxel.Block{}))}
		for i := range 40 * 4 {
			do(grid.Set(cell(i/4-20, -1, i%4*2-4+i/4%2), other))
		}
	},
	"tiles": func(r *rig) {
		for i := range 40 * 8 {
			r.body(plugin.Static, r.at(float64(i/8)-19.5, -0.1, float64(i%8)-3.5), box(1, 0.2, 1))
		}
	},
}

func onEachFloor(t *testing.T, name string, test func(*rig)) {
	for floor, lay := range floors {
		t.Run(name+" on "+floor, func(t *testing.T) {
			r := newRig(t)
			lay(r)
			test(r)
		})
	}
}

func (r *rig) run(seconds float64) {
	for range int(math.Round(seconds * r.Settings().TickRate)) {
		do(r.Step())
	}
}

func (r *rig) near(what string, got, want math32.Vector3, within float64) {
	r.Helper()
	if !(float64(got.DistanceTo(&want)) <= within) {
		r.Errorf("%s is %v, want %v within %v", what, got, want, within)
	}
}

func about[T float32 | float64](t testing.TB, what string, got T, want, within float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= within) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, within)
	}
}

// asleep relies on only a sleeping body being exactly still.
func (r *rig) asleep(p prop) {
	r.Helper()
	if p.Velocity() != vec(0, 0, 0) || p.Spin() != vec(0, 0, 0) {
		r.Errorf("the body at %v is awake: velocity %v, spin %v", p.Position(), p.Velocity(), p.Spin())
	}
}

// drawn returns where g3n draws a point of a node.
func (r *rig) drawn(node *core.Node, x, y, z float64) math32.Vector3 {
	r.scene.UpdateMatrixWorld()
	point := vec(x, y, z)
	return *point.ApplyMatrix4(new(node.MatrixWorld()))
}

// below casts a ray down from 50 m.
func (r *rig) below(x, z float64, f plugin.Filter) (plugin.Hit, bool) {
	return r.Raycast(math32.NewRay(new(vec(x, 50, z)), new(vec(0, -1, 0))), 100, f)
}

func (r *rig) solidAt(x, z float64) bool {
	_, hit := r.below(x, z, plugin.Filter{Zones: true})
	return hit
}

func refused(t testing.TB, err error, word string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), word) {
		t.Errorf("got %v, want an error about %q", err, word)
	}
}
