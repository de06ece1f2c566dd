package plugin_test

import (
	"slices"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// level is a small game. The fixtures were saved from it, so what newLevel builds must stay as it is.
type level struct {
	testing.TB
	scene  *core.Node
	world  *plugin.World
	grid   *voxel.Grid
	stone  voxel.Voxel
	nodes  map[string]*core.Node
	bodies map[string]*plugin.Body
	people map[string]controllers.Character
	events []string
}

func (l *level) ok(err error) {
	if err != nil {
		l.Helper()
		l.Fatal(err)
	}
}

// node makes one that the tests know by key. It has no name if the key begins with "_".
func (l *level) node(key string, x, y, z float32) *core.Node {
	n := core.NewNode()
	if n.SetPosition(x, y, z); key[0] != '_' {
		n.SetName(key)
	}
	l.scene.Add(n)
	l.nodes[key] = n
	return n
}

func (l *level) box(key string, kind plugin.BodyType, x, y, z float32, size mgl64.Vec3) *plugin.Body {
	settings := plugin.BodySettings{Type: kind, Shape: plugin.Box{Size: size}, Mass: 10, Friction: 0.5}
	body, err := plugin.AttachBody(l.world, l.node(key, x, y, z), settings)
	l.ok(err)
	l.bodies[key] = body
	return body
}

func (l *level) person(key string, box bool, x, y, z float32) {
	var err error
	if node := l.node(key, x, y, z); box {
		l.people[key], err = controllers.AttachBox(l.world, node, controllers.DefaultSettings())
	} else {
		l.people[key], err = controllers.AttachCapsule(l.world, node, controllers.DefaultSettings())
	}
	l.ok(err)
}

var crateSize = mgl64.Vec3{0.5, 0.5, 0.5}

func emptyLevel(t testing.TB) *level {
	l := &level{TB: t, scene: core.NewNode(), nodes: map[string]*core.Node{}, bodies: map[string]*plugin.Body{}, people: map[string]controllers.Character{}}
	var err error
	l.world, err = plugin.NewWorld(l.scene, plugin.DefaultSettings())
	l.ok(err)
	t.Cleanup(l.world.Close)
	for _, name := range []string{plugin.OnJump, plugin.OnLand, plugin.OnHit, plugin.OnEnter, plugin.OnExit} {
		l.world.Subscribe(name, func(name string, e any) { l.events = append(l.events, name+e.(*plugin.Event).Node.Name()) })
	}
	return l
}

// newLevel builds the parts first to last, or last to first.
func newLevel(t testing.TB, backward bool) *level {
	l := emptyLevel(t)
	parts := []func(){
		func() {
			var err error
			l.grid, err = voxel.NewGrid(1, mgl64.Vec3{})
			l.ok(err)
			l.stone.Block, err = l.grid.Define(voxel.Block{Name: "stone"})
			l.ok(err)
			l.ok(l.grid.Fill(voxel.Cell{X: -20, Y: -2, Z: -20}, voxel.Cell{X: 20, Y: -1, Z: 20}, l.stone))
			_, err = plugin.AttachVoxels(l.world, l.node("ground", 0, 0, 0), l.grid)
			l.ok(err)
		},
		func() { l.box("wall", plugin.Static, 4, 1, 0, mgl64.Vec3{1, 2, 8}) },
		func() { l.box("_low", plugin.Dynamic, -5, 0.25, 0, crateSize) },
		func() { l.box("_high", plugin.Dynamic, -5, 0.75, 0, crateSize) },
		func() { l.box("_coin", plugin.Dynamic, -5, 0.25, 3, crateSize) },
		func() { l.box("pushed", plugin.Dynamic, 1, 0.25, 0, crateSize) },
		func() {
			_, err := plugin.AttachJoint(l.world, l.box("lamp", plugin.Dynamic, 9, 5, 9, crateSize), plugin.JointSettings{Pivot: math32.Vector3{X: 8, Y: 5, Z: 9}})
			l.ok(err)
		},
		func() { l.box("lift", plugin.Kinematic, 0, 0.25, 10, mgl64.Vec3{3, 0.5, 3}) },
		func() { l.box("door", plugin.Kinematic, 10, 1, -10, mgl64.Vec3{1, 2, 1}) },
		func() {
			_, err := plugin.AttachZone(l.world, l.node("pool", -10, 1, -10), plugin.ZoneSettings{Type: plugin.Water, Shape: plugin.Box{Size: mgl64.Vec3{6, 4, 6}}})
			l.ok(err)
		},
		func() { l.person("hero", false, 0, 0, 0) },
		func() { l.person("rider", true, 0, 0.5, 10) },
		func() { l.person("swimmer", false, -10, 0, -10) },
	}
	if backward {
		slices.Reverse(parts)
	}
	for _, build := range parts {
		build()
	}
	return l
}

// play runs the game's own script up to a tick, and returns the hash after each.
func (l *level) play(until uint64) (hashes []uint64) {
	for l.world.Tick() < until {
		switch tick := l.world.Tick(); tick {
		case 0:
			l.people["hero"].Move(math32.Vector3{X: 1, Z: 0.1})
			l.ok(l.bodies["lift"].FollowPath(plugin.Path{Points: []math32.Vector3{{Y: 0.25, Z: 10}, {Y: 4.25, Z: 10}}, Speed: 2}))
		case 20:
			l.scene.Remove(l.nodes["_coin"])
			l.box("_gone", plugin.Dynamic, 0, 9, -5, crateSize)
			l.ok(l.box("_shot", plugin.Dynamic, 0, 20, -8, crateSize).SetSpin(math32.Vector3{X: 90}))
		case 30:
			l.scene.Remove(l.nodes["_gone"])
			l.ok(l.grid.Set(voxel.Cell{X: 7, Y: 0, Z: 7}, l.stone))
			settings := l.people["rider"].Settings()
			settings.JumpHeight, settings.Layer, settings.Ignores = 2, "crew", []string{"ghosts"}
			l.ok(l.people["rider"].SetSettings(settings))
		case 55, 100:
			l.people["hero"].Jump()
			l.people["swimmer"].Move(math32.Vector3{Z: 1})
			l.ok(l.grid.Set(voxel.Cell{X: -6, Y: -1, Z: 0}, voxel.Voxel{}))
		default:
			l.nodes["door"].SetPositionX(10 + float32(tick)/64)
		}
		l.ok(l.world.Step())
		hashes = append(hashes, l.world.Hash())
	}
	return hashes
}

func (l *level) save() []byte {
	saved, err := l.world.Save(nil, []byte("score 7"))
	l.ok(err)
	return saved
}

// resumed is a level that has made what the script had by the time of a saved game, and has loaded that.
func resumed(t testing.TB, saved []byte, backward, shot bool) *level {
	t.Helper()
	l := newLevel(t, backward)
	if shot {
		l.box("_shot", plugin.Dynamic, 0, 0, 0, crateSize)
	}
	data, err := l.world.Load(saved)
	if err != nil || string(data) != "score 7" {
		t.Fatalf("loading gives the data %q and the error %v", data, err)
	}
	return l
}
