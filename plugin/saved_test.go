package plugin_test

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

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

func TestAZoneRemovedBeforeASaveIsLeftOnceIfATickComesBetween(t *testing.T) {
	build := func() *level {
		l := emptyLevel(t)
		l.box("floor", plugin.Static, 0, -0.5, 0, mgl64.Vec3{20, 1, 20})
		l.box("crate", plugin.Dynamic, 2, 0.25, 0, crateSize)
		l.person("capsule", false, 0, 0, 0)
		l.person("box", true, -2, 0, 0)
		_, err := plugin.AttachZone(l.world, l.node("zone", 0, 0, 0), plugin.ZoneSettings{Shape: plugin.Box{Size: mgl64.Vec3{9, 9, 9}}, Bodies: true})
		l.ok(err)
		return l
	}
	exits := func(l *level, ticks int) (count int) {
		l.events = nil
		for range ticks {
			l.ok(l.world.Step())
		}
		return len(slices.DeleteFunc(l.events, func(e string) bool { return !strings.HasPrefix(e, plugin.OnExit) }))
	}
	// Three are in the zone. With no tick between, their exits are lost, as docs/saving.md says.
	for between, want := range []int{0, 3} {
		first, second := build(), build()
		exits(first, 5)
		first.scene.Remove(first.nodes["zone"])
		before := exits(first, between)
		_, err := second.world.Load(first.save())
		second.ok(err)
		if after, unbroken := exits(second, 5), exits(first, 5); before != want || after != 0 || before+unbroken != 3 {
			t.Errorf("%d ticks between: %d exits before the save, %d after the load, and %d with no load", between, before, after, unbroken)
		}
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

func TestAnEndlessGridGetsTheChunksThatWereLoaded(t *testing.T) {
	build := func() *level {
		l := emptyLevel(t)
		var err error
		l.grid, err = voxel.NewEndlessGrid(1, mgl64.Vec3{})
		l.ok(err)
		l.stone.Block, err = l.grid.Define(voxel.Block{Name: "stone"})
		l.ok(err)
		_, err = plugin.AttachVoxels(l.world, l.node("ground", 0, 0, 0), l.grid)
		l.ok(err)
		l.person("hero", true, 5.5, 3, 5.5)
		return l
	}
	first, second := build(), build()
	first.ok(first.grid.LoadChunk(voxel.Cell{}, new(voxel.Chunk)))
	first.ok(first.grid.Set(voxel.Cell{X: 5, Z: 5}, first.stone))
	_, err := second.world.Load(first.save())
	second.ok(err)
	for range 60 {
		second.ok(second.world.Step())
	}
	if hero := second.people["hero"]; hero.Ground() != controllers.Grounded || math32.Abs(hero.Feet().Y-1) > 1e-3 {
		t.Errorf("the hero is %v at %v, want it on the block", hero.Ground(), hero.Feet())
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
