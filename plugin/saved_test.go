package plugin_test

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/link"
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

func TestASavedGameGoesOnBitForBit(t *testing.T) {
	for _, tick := range []uint64{0, 1, 20, 31, 56, 101, 150} {
		first := newLevel(t, false)
		first.play(tick)
		saved, hash := first.save(), first.world.Hash()
		first.events = nil
		wanted := first.play(240)
		for _, backward := range []bool{false, true} {
			l := resumed(t, saved, backward, tick > 20)
			if again := l.save(); l.world.Hash() != hash || !bytes.Equal(again, saved) {
				t.Errorf("from tick %d, built backward %v: the hash or the next save differs", tick, backward)
			}
			if got := l.play(240); !slices.Equal(got, wanted) || !slices.Equal(l.events, first.events) {
				t.Errorf("from tick %d, built backward %v: the ticks differ, or the events %v are not %v", tick, backward, l.events, first.events)
			}
		}
	}
}

func TestAQuickLoadBringsBackAndTakesAway(t *testing.T) {
	l := newLevel(t, false)
	l.play(10)
	saved := l.save()
	wanted := l.play(120)
	var later plugin.Snapshot
	l.ok(l.world.Snapshot(&later))
	l.nodes["hero"].Dispose()
	l.scene.Remove(l.nodes["lamp"])
	shot := l.nodes["_shot"]
	_, err := l.world.Load(saved)
	if l.ok(err); shot.Parent() != nil || l.nodes["_coin"].Parent() == nil || l.nodes["lamp"].Parent() == nil || !l.people["hero"].InWorld() {
		t.Error("the scene is not as it was")
	}
	if !slices.Equal(l.play(120), wanted) {
		t.Error("the ticks differ")
	}
	if l.ok(l.world.Restore(&later)); l.world.Hash() != wanted[len(wanted)-1] {
		t.Error("a snapshot from before the load no longer restores")
	}
}

func TestANodeThatALoadRemovesCanComeBack(t *testing.T) {
	first := newLevel(t, false)
	first.play(40)
	l := resumed(t, first.save(), true, true)
	if l.bodies["_coin"].InWorld() || l.nodes["_coin"].Parent() != nil {
		t.Fatal("the coin is still there")
	}
	if l.scene.Add(l.nodes["_coin"]); !l.bodies["_coin"].InWorld() {
		t.Error("the coin does not come back with its node")
	}
}

func TestNewSceneryStaysInAnOldGame(t *testing.T) {
	first, l := newLevel(t, false), newLevel(t, false)
	first.play(10)
	fence := l.box("fence", plugin.Static, 15, 1, 0, crateSize)
	for range 2 {
		if _, err := l.world.Load(first.save()); err != nil || !fence.InWorld() {
			t.Errorf("the error is %v, and the fence is in the world: %v", err, fence.InWorld())
		}
	}
}

// sealed gives bytes a valid checksum.
func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func TestBadBytesAreRefusedAndChangeNothing(t *testing.T) {
	first := newLevel(t, false)
	first.play(10)
	good := first.save()
	flipped, later := slices.Clone(good), slices.Clone(good[:len(good)-4])
	flipped[len(good)/2], later[4] = flipped[len(good)/2]^1, fields.Version+1
	for wanted, c := range map[string]struct {
		saved  []byte
		change func(l *level)
	}{
		"not a saved game":                         {saved: []byte("{}")},
		"cut short":                                {saved: good[:len(good)/2]},
		"damaged":                                  {saved: flipped},
		"from a later release":                     {saved: sealed(later)},
		`the box of node "rider", which this`:      {good, func(l *level) { _, err := controllers.Swap(l.people["rider"]); l.ok(err) }},
		`level, which lacks the box of node "twin`: {good, func(l *level) { l.person("twin", true, 3, 0, 3) }},
		"other voxels": {good, func(l *level) {
			l.nodes["ground"].DisposeChildren(true)
			l.ok(l.grid.Set(voxel.Cell{Y: 9}, l.stone))
			_, err := plugin.AttachVoxels(l.world, l.nodes["ground"], l.grid)
			l.ok(err)
		}},
	} {
		l := newLevel(t, false)
		if c.change != nil {
			c.change(l)
		}
		before := l.world.Hash()
		if _, err := l.world.Load(c.saved); err == nil || !strings.Contains(err.Error(), wanted) || l.world.Hash() != before {
			t.Errorf("want an error with %q and no change, got %v", wanted, err)
		}
	}
}

func TestKeptFieldsGoWithTheWorld(t *testing.T) {
	keep := func(l *level, most int) *int {
		count := new(int)
		link.Of(l.world).Sim.Keep("count", func(v *fields.Visitor) { fields.Whole(v, count, most) })
		return count
	}
	l := newLevel(t, false)
	bare, count := l.save(), keep(l, 9)
	l.play(5)
	var snapshot plugin.Snapshot
	hash := l.world.Hash()
	*count = 7
	l.ok(l.world.Snapshot(&snapshot))
	saved := l.save()
	if l.world.Hash() == hash {
		t.Error("the hash leaves the count out")
	}
	if _, err := l.world.Load(bare); err != nil || *count != 0 {
		t.Errorf("a game without the count gives %d and the error %v", *count, err)
	}
	if l.ok(l.world.Restore(&snapshot)); *count != 7 {
		t.Errorf("a restore gives %d", *count)
	}
	other := newLevel(t, true)
	if _, err := other.world.Load(saved); err == nil {
		t.Error("a world that keeps no count takes it")
	}
	small := keep(other, 5)
	*small = 2
	hash = other.world.Hash()
	if _, err := other.world.Load(saved); err == nil || *small != 2 || other.world.Hash() != hash {
		t.Errorf("a count out of range gives %d and the error %v, or has changed the world", *small, err)
	}
}

var newFixture = flag.Bool("fixture", false, "write the fixture of the present version, if there is none")

// TestEveryVersionOpens loads testdata/saved-N.bin for each version N. They stand for users' saved games, so none is
// ever replaced. After raising fields.Version, add the new one: go test ./plugin -run EveryVersion -fixture
func TestEveryVersionOpens(t *testing.T) {
	for version := 1; version <= fields.Version; version++ {
		path := filepath.Join("testdata", fmt.Sprintf("saved-%d.bin", version))
		saved, err := os.ReadFile(path)
		if os.IsNotExist(err) && *newFixture && version == fields.Version {
			l := newLevel(t, false)
			l.play(60)
			saved = l.save()
			err = plugin.WriteSaved(path, saved)
		}
		if os.IsNotExist(err) {
			t.Skip("version 1 is not settled yet")
		}
		if err != nil {
			t.Fatal(err)
		}
		t.Run(path, func(t *testing.T) { checkFixture(resumed(t, saved, false, true)) })
		t.Run(path+" without its caches", func(t *testing.T) { checkFixture(resumed(t, withOtherCaches(saved), false, true)) })
	}
}

// withOtherCaches makes a saved game's caches those of an unknown release.
func withOtherCaches(saved []byte) []byte {
	at := len("SFSV") + 1
	for range 2 { // the game's data and the state
		size, length := binary.Uvarint(saved[at:])
		at += length + int(size)
	}
	return sealed(append(slices.Clone(saved[:at]), 0, 3, 'o', 'l', 'd'))
}

// checkFixture checks what the script has led to after one second, and that play goes on from there.
func checkFixture(l *level) {
	near := func(what string, got float32, want, tolerance float32) {
		if math32.Abs(got-want) > tolerance {
			l.Errorf("%s is %v, want %v", what, got, want)
		}
	}
	hero, rider := l.people["hero"], l.people["rider"]
	near("the tick", float32(l.world.Tick()), 60, 0)
	near("the lift's height", l.bodies["lift"].Position().Y, 2.25, 1e-5)
	near("the rider's height", rider.Feet().Y, 2.5, 1e-3)
	near("the rider's jump", float32(rider.Settings().JumpHeight), 2, 0)
	near("the door's place", l.nodes["door"].Position().X, 10+59.0/64, 1e-5)
	near("the shot's speed", l.bodies["_shot"].Velocity().Y, -9.81*40/60, 1e-4)
	near("the hero's input", hero.Input().Move.Z, 0.1, 0)
	if hero.Ground() != controllers.Airborne || rider.GroundNode() != l.nodes["lift"] || l.people["swimmer"].Mode() != controllers.Swimming ||
		rider.Settings().Layer != "crew" || l.bodies["_coin"].InWorld() || l.grid.At(voxel.Cell{X: 7, Z: 7}) != l.stone {
		l.Error("a mode, a ground, a layer, the coin or a block is wrong")
	}
	l.play(180)
	near("the rider's height on the way down", rider.Feet().Y, 2.5, 1e-3)
	near("the lamp's distance from its pivot", new(l.bodies["lamp"].Position()).DistanceTo(&math32.Vector3{X: 8, Y: 5, Z: 9}), 1, 0.02)
	if slices.Contains(l.events, plugin.OnEnter+"swimmer") {
		l.Error("the swimmer enters the pool again")
	}
}

// tryLoading loads bytes that get a valid checksum. They must be refused with no change, or play on and save again.
func tryLoading(t *testing.T, body []byte) (loaded bool) {
	l := newLevel(t, false)
	defer l.world.Close()
	l.box("_shot", plugin.Dynamic, 0, 0, 0, crateSize)
	before := l.save()
	if _, err := l.world.Load(sealed(body)); err != nil {
		if !bytes.Equal(l.save(), before) {
			t.Fatalf("a refused game has changed the world: %v", err)
		}
		return false
	}
	for range 3 {
		l.ok(l.world.Step())
	}
	_, err := l.world.Load(l.save())
	l.ok(err)
	return true
}

func FuzzLoad(f *testing.F) {
	l := newLevel(f, false)
	for _, tick := range []uint64{31, 56, 120} {
		l.play(tick)
		saved := l.save()
		f.Add(saved[:len(saved)-4])
	}
	f.Fuzz(func(t *testing.T, body []byte) { tryLoading(t, body) })
}

var forgeries = flag.Int("forgeries", 500, "how many changed games to load")

func TestAChangedGameWithAValidChecksumDoesNoHarm(t *testing.T) {
	l := newLevel(t, false)
	l.play(45)
	saved, dice, loaded := l.save(), rand.New(rand.NewPCG(1, 2)), 0
	for range *forgeries {
		body := slices.Clone(saved[:len(saved)-4])
		for range 1 + dice.IntN(3) {
			body[dice.IntN(len(body))] ^= byte(1+dice.IntN(255)) >> dice.IntN(8)
		}
		if tryLoading(t, body) {
			loaded++
		}
	}
	if loaded < *forgeries/10 || loaded > *forgeries*9/10 {
		t.Errorf("%d of %d were loaded, so one of the two outcomes was hardly tried", loaded, *forgeries)
	}
}

// BenchmarkSavedGame is 16 walking characters and 100 crates in 25 stacks, all awake, on voxels.
func BenchmarkSavedGame(b *testing.B) {
	l := newLevel(b, false)
	for i := range 100 - 5 {
		l.box(fmt.Sprint("crate", i), plugin.Dynamic, float32(i%25)-12, 0.25+0.5*float32(i/25), 15, crateSize)
	}
	for i := range 16 - 3 {
		name := fmt.Sprint("walker", i)
		l.person(name, i%2 == 0, float32(2*i)-12, 0, -17)
		l.people[name].Move(math32.Vector3{X: 0.6, Z: 0.8})
	}
	l.play(15)
	saved := l.save()
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			saved, _ = l.world.Save(saved[:0], nil)
		}
		b.ReportMetric(float64(len(saved)), "bytes")
	})
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			_, err := l.world.Load(saved)
			l.ok(err)
		}
	})
}
