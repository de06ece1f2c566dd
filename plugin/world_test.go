package plugin_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func TestUpdateDrawsOneTickBehindAtAnyFrameRate(t *testing.T) {
	r := weightless(t)
	p, now := r.crate(0, 0, 0, moving(6, 0, 0)), time.Duration(0)
	for i := range 100 {
		frame := time.Duration(i*i%41) * time.Millisecond
		now += frame
		do(r.Update(frame))
		about(t, "the node", p.node.Position().X, 6*max(now.Seconds()-tick, 0), 1e-4)
		about(t, "the number of ticks", float64(r.Tick()), float64(now*60/time.Second), 0)
	}
}

func TestCatchUpIsCapped(t *testing.T) {
	r := newRig(t)
	for _, c := range []struct {
		elapsed time.Duration
		ticks   uint64
	}{{-time.Second, 0}, {math.MaxInt64, 12}, {0, 12}, {time.Second / 60, 13}, {time.Hour, 25}} {
		if do(r.Update(c.elapsed)); r.Tick() != c.ticks {
			t.Errorf("%d ticks after %v, want %d", r.Tick(), c.elapsed, c.ticks)
		}
	}
}

func TestHooks(t *testing.T) {
	r, order := newRig(t), ""
	var once func()
	r.AfterTick(func() { order += "." })
	once = r.OnTick(func(dt float64) {
		about(t, "dt", dt, tick, 0)
		refused(t, r.Step(), "in a tick")
		refused(t, r.Update(time.Second), "in a tick")
		order += "a"
		once()
		r.OnTick(func(float64) { order += "c" })
	})
	r.OnTick(func(float64) { order += "b" })
	r.OnTick(nil)()
	r.AfterTick(nil)()
	if r.run(3 * tick); order != "ab.bc.bc." {
		t.Errorf("the hooks ran as %q", order)
	}
	r.OnTick(func(float64) { r.Close() })
	if do(r.Update(time.Second)); r.Tick() != 3 {
		t.Errorf("a world closed in a hook ran on to tick %d", r.Tick())
	}
}

func TestBadWorldsAreRefused(t *testing.T) {
	for word, spoil := range map[string]func(*plugin.Settings){
		"gravity":   func(s *plugin.Settings) { s.Gravity.X = math32.NaN() },
		"tick rate": func(s *plugin.Settings) { s.TickRate = 0 },
		"catch-up":  func(s *plugin.Settings) { s.MaxCatchUp = 0 },
		"threads":   func(s *plugin.Settings) { s.Threads = 257 },
	} {
		s := plugin.DefaultSettings()
		spoil(&s)
		refused(t, second(plugin.NewWorld(core.NewNode(), s)), word)
	}
	refused(t, second(plugin.NewWorld((*core.Node)(nil), plugin.DefaultSettings())), "nil")
	for _, w := range []*plugin.World{nil, {}} {
		refused(t, w.Step(), "NewWorld")
		refused(t, second(plugin.AttachStatic(w, core.NewNode())), "NewWorld")
		w.Close()
	}
}

func TestBadBodiesAreRefused(t *testing.T) {
	r, nan := newRig(t), math.NaN()
	shaped := func(shape plugin.Shape) option { return func(s *plugin.BodySettings) { s.Shape = shape } }
	for _, c := range []struct {
		word  string
		spoil option
	}{
		{"mass", mass(0)}, {"mass", mass(nan)}, {"friction", friction(-1)}, {"restitution", bouncy(1.1)},
		{"velocity", moving(nan, 0, 0)}, {"spin", spinning(0, 1e9, 0)},
		{"type", func(s *plugin.BodySettings) { s.Type = plugin.Dynamic + 1 }},
		{"static body cannot", func(s *plugin.BodySettings) { s.Type, s.Velocity.X = plugin.Static, 1 }},
		{"no grip", func(s *plugin.BodySettings) { s.Surface = &plugin.Surface{Velocity: vec(1, 0, 0)} }},
		{"grip", func(s *plugin.BodySettings) { s.Surface = &plugin.Surface{Grip: nan} }},
		{"64 layer", func(s *plugin.BodySettings) {
			for i := range 64 {
				s.Ignores = append(s.Ignores, string(rune('0'+i)))
			}
		}},
		{"draws no triangles", shaped(nil)}, {"nil", shaped((*plugin.Box)(nil))},
		{"size", shaped(box(1, 0, 1))}, {"size", shaped(box(1, nan, 1))}, {"size", shaped(box(1e7, 1, 1))},
		{"size", shaped(plugin.Sphere{Radius: -1})}, {"size", shaped(plugin.Cylinder{Radius: math.Inf(1), Height: 1})},
		{"twice its radius", shaped(plugin.Capsule{Radius: 1, Height: 1})},
		{"0 points", shaped(plugin.Hull{})}, {"vertex", shaped(corners(mgl64.Vec3{}, mgl64.Vec3{1, 1, nan}))},
		{"flat", shaped(sheet())}, {"mesh", shaped(plugin.Mesh{})},
		{"vertex", shaped(plugin.Mesh{Mesh: &mesh.Mesh{Vertices: make([]mgl64.Vec3, 3), Triangles: [][3]uint32{{0, 1, 3}}}})},
		{"not a shape", shaped(struct{ plugin.Shape }{})},
	} {
		s, node := plugin.DefaultBodySettings(plugin.Dynamic), r.at(0, 0, 0)
		s.Shape = box(1, 1, 1)
		c.spoil(&s)
		if refused(t, second(plugin.AttachBody(r.World, node, s)), c.word); len(node.Children()) > 0 || r.solidAt(0, 0) {
			t.Errorf("the error about %q left a body behind", c.word)
		}
	}
}

func TestBadNodesAreRefused(t *testing.T) {
	r, s := newRig(t), plugin.DefaultBodySettings(plugin.Dynamic)
	s.Shape = box(1, 1, 1)
	flat, stray := r.at(0, 0, 0), core.NewNode()
	flat.SetScaleY(0)
	stray.SetName("stray")
	for word, node := range map[string]core.INode{
		"nil": nil, `"stray": it is not in the world's scene`: stray, "scene itself": r.scene, "already": r.crate(0, 0, 0).node,
		"position": r.at(math.NaN(), 0, 0), "scale": under(flat, 0, 0, 0),
	} {
		refused(t, second(plugin.AttachBody(r.World, node, s)), word)
	}
	refused(t, second(plugin.AttachVoxels(r.World, r.scene, nil)), "NewGrid")
	if voxels, err := plugin.AttachVoxels(r.World, r.scene, &voxel.Grid{}); err != nil || voxels.Grid().Size() != 1 {
		t.Errorf("the zero grid gives %v", err)
	}
	refused(t, second(plugin.AttachZone(r.World, r.scene, plugin.ZoneSettings{Type: plugin.Water + 1})), "type")
}

func pokes(p prop, v math32.Vector3) []error {
	return []error{p.SetVelocity(v), p.SetSpin(v), p.Teleport(v), p.ApplyImpulse(v), p.SetForce(v), p.ApplyImpulseAt(v, v), p.ApplyImpulseAt(vec(1, 0, 0), v)}
}

func TestBadCallsChangeNothing(t *testing.T) {
	r := newRig(t)
	floor, crate, lift := r.floor(), r.crate(0, 1, 0), r.body(plugin.Kinematic, r.at(9, 9, 9), box(1, 1, 1))
	before, line := r.Hash(), []math32.Vector3{{}, {X: 1}}
	for _, err := range pokes(crate, vec(0, math.NaN(), 0)) {
		refused(t, err, "must be a number")
	}
	for _, err := range pokes(floor, vec(1, 0, 0)) {
		refused(t, err, "static body takes no")
	}
	refused(t, lift.ApplyImpulse(vec(1, 0, 0)), "kinematic body takes no")
	refused(t, crate.FollowPath(plugin.Path{Points: line, Speed: 1}), "kinematic")
	refused(t, lift.FollowPath(plugin.Path{Points: make([]math32.Vector3, 3), Speed: 1}), "two different")
	refused(t, lift.FollowPath(plugin.Path{Points: line}), "speed")
	refused(t, lift.FollowPath(plugin.Path{Points: line, Speed: 1, Pause: -1}), "pause")
	refused(t, r.Blast(vec(0, 0, 0), 0, 1), "radius")
	refused(t, r.Blast(vec(0, 0, 0), 1, math.NaN()), "finite")
	refused(t, r.Snapshot(nil), "nil")
	var foreign plugin.Snapshot
	refused(t, r.Restore(&foreign), "empty")
	do(newRig(t).Snapshot(&foreign))
	refused(t, r.Restore(&foreign), "another world")
	if r.Hash() != before {
		t.Error("the state changed")
	}
}

func TestAClosedWorld(t *testing.T) {
	r := newRig(t)
	crate := r.crate(0, 1, 0)
	var saved plugin.Snapshot
	do(r.Snapshot(&saved))
	r.Close()
	for i, err := range append(pokes(crate, vec(1, 0, 0)), r.Step(), r.Update(time.Second), r.Snapshot(&saved), r.Restore(&saved),
		r.Blast(vec(0, 0, 0), 1, 1), second(plugin.AttachStatic(r.World, r.scene)), second(plugin.AttachJoint(r.World, crate.Body, plugin.JointSettings{}))) {
		if !errors.Is(err, bindings.ErrClosed) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
	if crate.InWorld() || r.solidAt(0, 0) || r.Hash() != 0 || r.Overlap(nil, around(vec(0, 0, 0), 9), plugin.Filter{}) != nil {
		t.Error("it still holds the crate")
	}
	next := &rig{t, must(plugin.NewWorld(r.scene, plugin.DefaultSettings())), r.scene}
	defer next.Close()
	again := next.dynamic(crate.node, box(1, 1, 1))
	crate.Dispose()
	next.run(1)
	about(t, "the node's speed in a new world", again.Velocity().Y, -gravity, 1e-4)
}

func TestExtremeBodiesNeverStopTheWorld(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	pick := func(values ...float64) float64 { return values[random.IntN(len(values))] }
	for range 150 {
		s := plugin.DefaultSettings()
		s.TickRate = pick(1, 60, 60, 10000)
		r := rigWith(t, s)
		r.floor(friction(pick(0, 1e6)))
		var props []prop
		for range 4 {
			a, b := pick(3e-4, 1, 1, 1e6), pick(3e-4, 1, 1e3)
			shape := []plugin.Shape{box(a, b, 1), plugin.Sphere{Radius: a}, plugin.Cylinder{Radius: b, Height: a}, corners(mgl64.Vec3{}, mgl64.Vec3{a, a, a})}[random.IntN(4)]
			p := r.dynamic(r.at(pick(0, 0, 1, 1e8), pick(0, 1), 0), shape, mass(pick(1e-6, 1, 1e9)), friction(pick(0, 1e6)), bouncy(pick(0, 1)), moving(pick(0, 1e4), pick(0, -1e4), 0), spinning(pick(0, 1e5), 0, 0))
			do(p.SetForce(vec(0, pick(0, 0, -9e14), 0)))
			do(p.ApplyImpulseAt(vec(pick(0, 9e14), 0, 0), vec(0, pick(0, 1e8), 0)))
			if len(props) > 0 && random.IntN(2) == 0 {
				r.join(p, plugin.JointSettings{Type: plugin.JointType(random.IntN(2)), To: props[0].Body, Axis: vec(0, 0, 1), MaxAngle: 10})
			}
			props = append(props, p)
		}
		r.run(20 / s.TickRate)
		for _, p := range props {
			if position, velocity := p.State(); !(position.Len()+velocity.Len() < 1e9) {
				t.Fatalf("a body is at %v with velocity %v", position, velocity)
			}
		}
	}
}
