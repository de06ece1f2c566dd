package livescene

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

type vec = scenedoc.Vec

const floor = `{"name": "floor", "position": [0, -0.5, 0], "shape": {"size": [200, 1, 200]}}`

func build(t testing.TB, text string) *Scene {
	t.Helper()
	doc, err := scenedoc.Parse(scenedoc.Source{Name: "s.json", Text: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	s, err := Build(doc, Options{Record: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type traceLine struct {
	Camera struct{ Position, Forward vec }
	Tick   int
	Nodes  map[string]struct {
		Position, Velocity vec
		Grounded           bool
	}
	Events []map[string]any
}

func trace(t testing.TB, s *Scene, ticks int) []traceLine {
	t.Helper()
	tracer, lines := NewTracer(s), make([]traceLine, ticks)
	for i := range lines {
		must(t, s.Step())
		must(t, json.Unmarshal(tracer.AppendLine(nil), &lines[i]))
	}
	return lines
}

func near(t *testing.T, what string, got, want vec, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestSettingsAgreeWithTheControllers(t *testing.T) {
	s := build(t, `{"nodes": [{"controller": {"type": "box"}}]}`)
	got, want := settingsOf(*s.Player().Doc.Controller), controllers.DefaultSettings()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the format's defaults are %+v, the controllers' %+v", got, want)
	}
	// A setting that is added to the controllers has to be added to the format.
	var c scenedoc.Controller
	if others := []string{"Jumps", "EdgeGuard", "Hang", "Unstandable", "Cast", "Layer", "Ignores"}; len(numberPairs(&c, &want))+len(others) != reflect.TypeOf(want).NumField() {
		t.Error("a setting has no key")
	}
}

func TestEntriesApplyBeforeTheirTick(t *testing.T) {
	const text = `{"tickRate": 10, "nodes": [{"name": "deck", "position": [0.1, 0, 0], "shape": {}, "body": {"type": "kinematic"}}],
		"script": [{"at": 0.25, "node": "deck", "velocity": [2, 0, 0]}, {"at": 0.5, "node": "deck", "remove": true}, {"at": 0.6, "node": "deck", "spin": [0, 1, 0]}]}`
	lines := trace(t, build(t, text), 8)
	near(t, "the place after tick 3", lines[2].Nodes["deck"].Position, vec{0.1, 0, 0}, 0)
	near(t, "the place after tick 5", lines[4].Nodes["deck"].Position, vec{0.5, 0, 0}, 1e-12)
	if len(lines[5].Nodes) != 0 {
		t.Error("the removed node is in the trace")
	}

	updated := build(t, text)
	for range 10 {
		must(t, updated.Update(50*time.Millisecond))
	}
	position, _ := updated.Entity("deck").Body.State()
	near(t, "the place by Update", position, lines[4].Nodes["deck"].Position, 0)
}

func TestPathsAndJointsAreInTheirFrames(t *testing.T) {
	s := build(t, `{"nodes": [{"position": [10, 0, 0], "rotation": [0, 90, 0], "children": [
		{"name": "lift", "shape": {}, "body": {"type": "kinematic"}, "path": {"points": [[0, 0, 0], [4, 0, 0]], "speed": 2},
		 "copies": {"count": [1, 2, 1], "step": [0, 3, 0]}},
		{"name": "bob", "position": [0, 20, 2], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}, "joint": {"type": "point", "pivot": [0, 0, -2]}}]}]}`)
	last := trace(t, s, 60)[59]
	near(t, "the upper lift", last.Nodes["lift-2"].Position, vec{10, 3, -2}, 0.04)
	if arm := last.Nodes["bob"].Position.Sub(vec{10, 20, 0}); math.Abs(arm.Len()-2) > 0.05 || arm[1] > -0.5 {
		t.Errorf("the bob is at %v from its pivot", arm)
	}
}

func TestEventsAndNamesInTheTrace(t *testing.T) {
	const name = "a\"\x1b\n</b>"
	s := build(t, `{"voxels": {"blocks": {"mist": {"zone": "trigger"}}, "fills": [{"block": "mist", "from": [2, 0, -1], "to": [2, 0, 1]}]},
		"nodes": [`+floor+`, {"name": "a\"\u001b\n</b>", "controller": {"type": "box"}}, {"name": "wall", "position": [5, 1, 0], "shape": {"size": [1, 2, 9]}}],
		"script": [{"at": 0, "move": [1, 0, 0], "ray": {"from": [9, 5, 9], "to": [9, -5, 9]}}, {"at": 0, "ray": {"from": [9, 5, 9], "to": [9, 1, 9]}}]}`)
	var got []map[string]any
	for _, line := range trace(t, s, 90) {
		for _, e := range line.Events {
			if e["type"] != "land" {
				delete(e, "speed")
				delete(e, "point")
				delete(e, "normal")
				got = append(got, e)
			}
		}
	}
	want := []map[string]any{
		{"type": "ray", "node": "floor"}, {"type": "ray", "node": nil},
		{"type": "enter", "node": name, "zone": "voxels", "block": "mist"}, {"type": "exit", "node": name, "zone": "voxels", "block": "mist"},
		{"type": "hit", "node": name, "other": "wall"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWhatTheWorldRefusesIsPlacedInTheFile(t *testing.T) {
	const flat = `{"shape": {"type": "hull", "vertices": [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]}}`
	doc, err := scenedoc.Parse(scenedoc.Source{Name: "s.json", Text: []byte(`{"nodes": [` + flat + ",\n" + flat + `]}`)})
	must(t, err)
	_, err = Build(doc, Options{})
	if all, _ := err.(scenedoc.Mistakes); len(all) != 2 || !strings.HasPrefix(all[1].Error(), "s.json:2:11: nodes[1].shape: ") {
		t.Errorf("got %v", err)
	}
}

func TestFaceTurnsACharacterAtOnce(t *testing.T) {
	for _, controller := range []string{`"box"`, `"capsule"`, `"box", "turnSpeed": 0`} {
		s := build(t, `{"nodes": [`+floor+`, {"rotation": [0, 70, 0], "children": [{"controller": {"type": `+controller+`}}]}],
			"script": [{"at": 0.1, "face": [-3, 9, 4]}, {"at": 0.2, "face": [0, 1, 0]}]}`)
		before := s.Player().Character().Settings()
		trace(t, s, 30)
		c := s.Player().Character()
		near(t, controller+"'s facing", scenedoc.Widen(c.Facing()), vec{-0.6, 0, 0.8}, 1e-6)
		if !reflect.DeepEqual(c.Settings(), before) {
			t.Errorf("%s: the settings are now %+v", controller, c.Settings())
		}
	}
}

func TestAKinematicZoneMovesAndStopsNothing(t *testing.T) {
	for _, controller := range []string{"box", "capsule"} {
		s := build(t, `{"nodes": [`+floor+`, {"name": "hero", "controller": {"type": "`+controller+`"}},
			{"name": "crate", "position": [-2, 1, 0], "shape": {"size": [0.5, 2, 0.5]}, "body": {"type": "dynamic"}},
			{"name": "fog", "position": [-4.05, 1, 0], "shape": {}, "zone": "trigger", "body": {"type": "kinematic", "velocity": [6, 0, 0]}}],
			"script": [{"at": 0, "ray": {"from": [-4.05, 5, 0], "to": [-4.05, -5, 0]}}]}`)
		lines, got := trace(t, s, 60), ""
		for _, line := range lines {
			for _, e := range line.Events {
				if e["type"] != "land" {
					got += fmt.Sprint(line.Tick, " ", e["type"], " ", e["node"], ", ")
				}
			}
		}
		// It reaches the hero's side after 3.25 m and clears it after 4.85 m, at 0.1 m a tick.
		if want := "1 ray floor, 33 enter hero, 49 exit hero, "; got != want {
			t.Errorf("%s: got %s want %s", controller, got, want)
		}
		for name, want := range map[string]vec{"fog": {1.95, 1, 0}, "crate": {-2, 1, 0}, "hero": {}} {
			near(t, name, lines[59].Nodes[name].Position, want, 0.005)
		}
	}
}

func TestAStartUnderTheRespawnHeightIsRefused(t *testing.T) {
	doc, err := scenedoc.Parse(scenedoc.Source{Text: []byte(`{"respawn": {}, "nodes": [{"position": [0, -60, 0], "controller": {"type": "box"}}]}`)})
	must(t, err)
	if _, err := Build(doc, Options{}); err == nil || !strings.Contains(err.Error(), "nodes[0].position: it starts at a height of -60, under the -50") {
		t.Errorf("got %v", err)
	}
}

func TestARestoreBringsBackTheLook(t *testing.T) {
	s := build(t, `{"nodes": [{"controller": {"type": "box"}}], "camera": {"yaw": 10, "pitch": -20},
		"script": [{"at": 0, "snapshot": "a"}, {"at": 0.1, "look": [90, 5]}, {"at": 0.2, "restore": "a"}]}`)
	trace(t, s, 15)
	if yaw, pitch := s.Camera().Angles(); yaw != 10 || pitch != -20 {
		t.Errorf("it looks %v, %v", yaw, pitch)
	}
}

func TestTheCameraRepeatsAfterARestore(t *testing.T) {
	// At the snapshot it is easing out from a wall, and down into a crouch.
	lines := trace(t, build(t, `{"camera": {}, "nodes": [`+floor+`, {"controller": {"type": "box"}},
		{"position": [0, 2, 2], "shape": {"size": [1, 4, 1]}}],
		"script": [{"at": 0.1, "look": [90, 0], "crouch": true}, {"at": 0.2, "snapshot": "a"}, {"at": 1, "restore": "a"}]}`), 100)
	for i := range 40 {
		if first, again := lines[12+i].Camera, lines[60+i].Camera; !reflect.DeepEqual(first, again) {
			t.Fatalf("tick %d after the restore: %v, then %v", i+1, first, again)
		}
	}
}

func TestRespawn(t *testing.T) {
	lines := trace(t, build(t, `{"respawn": {"below": -3}, "nodes": [{"name": "a", "position": [1, 2, 3], "controller": {"type": "capsule"}}]}`), 70)
	// A fall of 5 m takes 1.01 s.
	back := slices.IndexFunc(lines, func(l traceLine) bool { return l.Nodes["a"].Position.Sub(vec{1, 2, 3}).Len() < 1e-9 })
	if back < 59 || back > 61 {
		t.Errorf("it is back after tick %d", back+1)
	}
}

func TestWanderersStayNearAndRepeatAfterARestore(t *testing.T) {
	s := build(t, `{"nodes": [`+floor+`, {"name": "sign"},
		{"name": "w", "controller": {"type": "box"}, "wander": {"radius": 3, "interval": 1, "jump": 0.5}, "copies": {"count": [3, 1, 1], "step": [20, 0, 0]}}],
		"script": [{"at": 1.25, "snapshot": "a"}, {"at": 9, "node": "w-1", "controller": {"type": "capsule"}}, {"at": 9, "node": "sign", "remove": true},
			{"at": 9, "node": "w-2", "remove": true}, {"at": 10, "restore": "a"}]}`)
	lines, walked := trace(t, s, 1000), 0.0
	for i, line := range lines[:400] {
		if !reflect.DeepEqual(lines[75+i].Nodes, lines[600+i].Nodes) {
			t.Fatalf("tick %d after the restore differs", i+1)
		}
		near(t, "the last walker", line.Nodes["w-3"].Position, vec{40, 0, 0}, 4)
		walked += line.Nodes["w-3"].Velocity.Len() / 60
	}
	if _, isBox := s.Entity("w-1").Character().(*controllers.Box); !isBox || !s.Entity("sign").InScene() || walked < 5 {
		t.Errorf("after the restore: box %v, sign %v, walked %v m", isBox, s.Entity("sign").InScene(), walked)
	}
}

const yard = `// a yard
{"nodes": [` + floor + `, {"controller": {"type": "capsule"}}, {"position": [3, 0.5, 0], "shape": {}, "body": {"type": "dynamic"}}],
 "camera": {}, "voxels": {"blocks": {"old": {}}},
 "script": [{"at": 0.5, "move": [0, 0, 1]}, {"at": 0.1, "fill": {"block": "old", "from": [50, 0, 0]}}]}`

// play does all that a player can, in 120 ticks.
func play(t *testing.T, s *Scene) {
	_, err := s.Grid().Define(voxel.Block{Name: "new", Shape: voxel.Slab()})
	must(t, err)
	faster := controllers.DefaultSettings()
	faster.MaxSpeed, faster.AirControl = 20.0/3, 0
	entries := map[uint64]scenedoc.Entry{
		1: {Move: &vec{1, 0, 1.0 / 3}, Sprint: new(true)}, 20: {Jump: new(true), Look: &[2]float64{30, 5}}, 30: {Move: &vec{-1, 0, 0}},
		40: {Fill: &scenedoc.Fill{Block: "new", From: scenedoc.Cell{-9, 0, 0}}}, 41: {Fill: &scenedoc.Fill{Block: "new", From: scenedoc.Cell{-9, 0, 1}}},
		70: {Blast: &scenedoc.Blast{Center: vec{1, 0, 1}, Radius: 9, Impulse: 300}}, 100: {Fly: new(true)},
	}
	s.World().OnTick(func(float64) {
		if e, due := entries[s.Ticks()]; due {
			must(t, s.Apply(e))
		}
	})
	for s.Ticks() < 120 {
		if s.Ticks() == 60 {
			must(t, s.Swap(s.Player()))
			must(t, s.Tune(s.Player(), faster))
		}
		must(t, s.Update(7*time.Millisecond))
	}
}

func TestRecordingReplaysBitForBit(t *testing.T) {
	played := build(t, yard)
	play(t, played)
	text, err := played.Recording()
	must(t, err)
	replayed := build(t, string(text))
	trace(t, replayed, 120)
	got, _ := replayed.Player().Character().State()
	want, _ := played.Player().Character().State()
	if got != want || want.Len() < 1 || replayed.World().Hash() != played.World().Hash() {
		t.Errorf("the replay ends at %v, the play at %v:\n%s", got, want, text)
	}
	if replayed.Camera().Following() != replayed.Player().Character() {
		t.Error("the camera did not follow the swap")
	}
}

func TestBuildingHoldsOnlyThePlayersChanges(t *testing.T) {
	s := build(t, yard)
	play(t, s)
	text, err := scenedoc.Edit([]byte(yard), s.Building())
	must(t, err)
	for _, want := range []string{
		"// a yard", `{"type": "box", "maxSpeed": 6.666666666666667, "airControl": 0}`, `"new": {"shape": "slab"}`,
		`{"block": "new", "from": [-9, 0, 0], "to": [-9, 0, 1]}`,
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%s is not in\n%s", want, text)
		}
	}
	if count := build(t, string(text)).Grid().Count(); count != 2 {
		t.Errorf("the saved scene starts with %d blocks", count)
	}
}

func TestApplyRefusesWithoutRecording(t *testing.T) {
	s := build(t, yard)
	for _, e := range []scenedoc.Entry{
		{Node: "nobody"}, {Node: "floor", Jump: new(true)}, {Spin: &vec{}}, {Move: &vec{math.NaN()}}, {Remove: true}, {Restore: new("never")},
		{Fill: &scenedoc.Fill{Block: "none"}}, {Controller: &scenedoc.Controller{Type: "box", StepHeight: 9}},
	} {
		if s.Apply(e) == nil {
			t.Errorf("%+v is accepted", e)
		}
	}
	if text, _ := s.Recording(); string(text) != yard {
		t.Errorf("the recording is %s", text)
	}
}

func TestScriptedTicksDoNotAllocate(t *testing.T) {
	var script strings.Builder
	for i := range 400 {
		entry, _ := json.Marshal(map[string]any{"at": float64(i) / 60, "node": "w-1", "move": vec{math.Cos(float64(i)), 0, 1}, "jump": i%50 == 0})
		script.WriteString(string(entry) + ",")
	}
	s := build(t, `{"respawn": {}, "nodes": [`+floor+`, {"name": "w", "controller": {"type": "box"}, "wander": {"interval": 0.1}, "copies": {"count": [4, 1, 1], "step": [9, 0, 0]}}],
		"script": [`+script.String()+`]}`)
	for range 200 {
		must(t, s.Step())
	}
	if allocations := testing.AllocsPerRun(150, func() { s.Step() }); allocations != 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}
