package livescene

import (
	"encoding/binary"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// eventful has all that a scene keeps beside its world. The fixtures were saved from it, so it must stay as it is.
const eventful = `{
  "voxels": {"blocks": {"stone": {}}, "fills": [{"block": "stone", "from": [4, 0, -3], "to": [4, 1, 3]}]},
  "nodes": [
    {"name": "floor", "position": [0, -0.5, 0], "shape": {"size": [200, 1, 200]}},
    {"name": "hero", "controller": {"type": "capsule"}},
    {"position": [-6, 0, 0], "controller": {"type": "box"}, "wander": {"interval": 0.3}},
    {"name": "shelf", "position": [0, 0, 5], "children": [{"name": "crate", "position": [0, 3, 0], "shape": {}, "body": {"type": "dynamic"}}]},
    {"name": "gate", "position": [2, 1, 0], "shape": {}, "zone": {"type": "trigger"}}
  ],
  "camera": {"follow": "hero"},
  "script": [
    {"at": 0, "move": [1, 0, 0]},
    {"at": 0.2, "snapshot": "early"},
    {"at": 0.3, "controller": {"type": "box", "jumpHeight": 2}, "look": [40, -20]},
    {"at": 0.4, "node": "shelf", "remove": true},
    {"at": 0.5, "jump": true, "fill": {"block": "air", "from": [4, 1, 0]}},
    {"at": 1, "restore": "early"},
    {"at": 1.2, "controller": {"type": "capsule", "gravity": [0, -5, 2]}},
    {"at": 1.5, "impulse": [0, 400, 0]}
  ]
}`

// linesUntil returns the trace from now to a tick.
func linesUntil(t testing.TB, s *Scene, tracer *Tracer, tick uint64) (lines []string) {
	tracer.AppendLine(nil)
	for s.Ticks() < tick {
		must(t, s.Step())
		lines = append(lines, string(tracer.AppendLine(nil)))
	}
	return lines
}

func TestASceneGoesOnAsIfItHadNeverStopped(t *testing.T) {
	straight := build(t, eventful)
	whole := linesUntil(t, straight, NewTracer(straight), 120)
	for _, tick := range []uint64{0, 12, 13, 25, 30, 45, 61, 80} {
		first, fresh := build(t, eventful), build(t, eventful)
		tracers := map[*Scene]*Tracer{first: NewTracer(first), fresh: NewTracer(fresh)}
		linesUntil(t, first, tracers[first], tick)
		saved, err := first.Save(nil, []byte("own"))
		if must(t, err); !slices.Equal(linesUntil(t, first, tracers[first], 120), whole[tick:]) {
			t.Errorf("saving after %d ticks has changed the rest", tick)
		}
		for s, tracer := range tracers {
			data, err := s.Load(saved)
			if must(t, err); string(data) != "own" || !slices.Equal(linesUntil(t, s, tracer, 120), whole[tick:]) || s.world.Hash() != straight.world.Hash() {
				t.Errorf("from tick %d, in a fresh scene %v: the data is %q, or the rest differs", tick, s == fresh, data)
			}
		}
	}
}

func TestAnEntryThatApplyHasPlayedIsNotPlayedAgain(t *testing.T) {
	first, second := build(t, eventful), build(t, eventful)
	linesUntil(t, first, NewTracer(first), 90)
	must(t, first.Apply(scenedoc.Entry{Sprint: new(true)})) // after the script's impulse
	saved, err := first.Save(nil, nil)
	must(t, err)
	_, err = second.Load(saved)
	must(t, err)
	must(t, first.Step())
	if must(t, second.Step()); first.world.Hash() != second.world.Hash() {
		t.Error("the worlds differ")
	}
}

// builtGame is eventful after 45 ticks, with a block of the player's own.
func builtGame(t testing.TB) []byte {
	s := build(t, eventful)
	linesUntil(t, s, NewTracer(s), 45)
	_, err := s.grid.Define(voxel.Block{Name: "step", Shape: voxel.Stairs()})
	must(t, err)
	must(t, s.Apply(scenedoc.Entry{Fill: &scenedoc.Fill{Block: "step", From: scenedoc.Cell{9, 0, 9}, Facing: "-z"}}))
	saved, err := s.Save(nil, nil)
	must(t, err)
	return saved
}

func checkBuiltGame(t *testing.T, saved []byte) {
	s := build(t, eventful)
	_, err := s.Load(saved)
	must(t, err)
	step, hero := s.grid.At(voxel.Cell{X: 9, Z: 9}), s.Player().Character()
	if fills := s.Building().Fills; s.grid.Block(step.Block).Name != "step" || step.Facing != voxel.MinusZ || len(fills) != 1 {
		t.Errorf("the player's block is %+v, and the building %+v", step, fills)
	}
	if yaw, _ := s.camera.Angles(); s.Ticks() != 45 || yaw != 40 || !isBox(hero) || hero.Settings().JumpHeight != 2 || s.Entity("crate").InScene() {
		t.Error("the clock, the camera, the hero or the crate is wrong")
	}
	if _, err := s.Recording(); err == nil {
		t.Error("a recording is offered that could not replay")
	}
	if linesUntil(t, s, NewTracer(s), 61); isBox(s.Player().Character()) || !s.Entity("crate").Body.InWorld() {
		t.Error("the script's snapshot was not restored")
	}
}

func TestThePlayersBuildingIsSaved(t *testing.T) { checkBuiltGame(t, builtGame(t)) }

var newFixture = flag.Bool("fixture", false, "write the fixture of the present version, if there is none")

// TestEveryVersionOpens is that of package plugin, for a scene's saved games.
func TestEveryVersionOpens(t *testing.T) {
	for version := 1; version <= fields.Version; version++ {
		path := fmt.Sprintf("testdata/saved-%d.bin", version)
		saved, err := os.ReadFile(path)
		if os.IsNotExist(err) && *newFixture && version == fields.Version {
			saved = builtGame(t)
			err = os.WriteFile(path, saved, 0o666)
		}
		must(t, err)
		checkBuiltGame(t, saved)
	}
}

func TestAnotherScenesGameIsRefused(t *testing.T) {
	saved := builtGame(t)
	for _, edit := range [][3]string{{`[2, 1, 0]`, `[2, 1, 1]`, "another scene"}, {`[4, 1, 3]`, `[4, 2, 3]`, "other voxels"}, {`"camera"`, `"tickRate": 50, "camera"`, "60 ticks a second"}} {
		s := build(t, strings.Replace(eventful, edit[0], edit[1], 1))
		before := s.world.Hash()
		if _, err := s.Load(saved); err == nil || !strings.Contains(err.Error(), edit[2]) || s.world.Hash() != before || !s.Entity("crate").InScene() {
			t.Errorf("with %s, want an error with %q and no change, got %v", edit[1], edit[2], err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	saved := builtGame(f)
	f.Add(saved[:len(saved)-crc32.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		s := build(t, eventful)
		before := s.world.Hash()
		if _, err := s.Load(binary.LittleEndian.AppendUint32(slices.Clip(body), crc32.ChecksumIEEE(body))); err != nil && s.world.Hash() != before {
			t.Fatalf("a refused game has changed the world: %v", err)
		}
		for range 20 {
			_ = s.Step() // the script may miss its snapshot
		}
	})
}
