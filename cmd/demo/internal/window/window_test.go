package window

import (
	"encoding/json"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// A wall stops the walk at z = -2.7, however long the key is down.
const (
	walled = `// A comment to keep.
{
  "voxels": {
    "blocks": {"stone": {"color": "#ff0000"}},
    "fills": [
      {"block": "stone", "from": [-5, -1, -5], "to": [5, -1, 5]},
      {"block": "stone", "from": [-5, 0, -4], "to": [5, 3, -4]}
    ]
  },
  "nodes": [
    {"name": "hero", "position": [0.5, 0, 2], "controller": {"type": "box", "braking": 1}},
    {"name": "guard", "position": [3.5, 0, 2], "controller": {"type": "capsule"}},
    {"name": "post", "position": [3.5, 0, 4], "station": {}}
  ],
  "camera": {"follow": "hero"}
}`
	walledBlocks = 11*11 + 11*4
)

func writeScene(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "walled.json")
	must(t, os.WriteFile(path, []byte(walled), 0o644))
	return path
}

func editScene(t *testing.T, path, from, to string) {
	text, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, []byte(strings.Replace(string(text), from, to, 1)), 0o644))
}

func load(t *testing.T, path string) *editor.Document {
	t.Helper()
	doc, err := editor.Loader{}.Load(path)
	must(t, err)
	return doc
}

func (d *desktop) capture() {
	d.do("mousemove 320 180 click 1", func(s sighting) bool { return s.Captured })
}

func blocks(added int64) func(sighting) bool {
	return func(s sighting) bool { return s.Blocks == walledBlocks+added }
}

func says(text string) func(sighting) bool {
	return func(s sighting) bool { return strings.Contains(s.Notice, text) }
}

func TestWalkBuildACeilingSaveAndFindItAgain(t *testing.T) {
	d, path := newDesktop(t), writeScene(t)
	d.play(path)
	d.capture()
	d.do("keydown w", func(s sighting) bool { return s.Feet.Z() < -2.69 })
	d.do("keyup w key v key 2", func(s sighting) bool { return s.Distance == 0 && s.Held == "planks" })

	// The eye is about 1.6 m up and 0.3 m from the wall, so this meets it at about 3.4 m.
	d.lookAt(80.5)
	d.do("click 3", blocks(1))
	d.lookAt(89.5)
	d.do("click 3", blocks(2)) // under the first
	d.do("click 3", says("in the way"))
	d.do("key ctrl+z", blocks(1))
	d.do("key ctrl+y", blocks(2))
	d.do("key ctrl+s", func(s sighting) bool { return !s.Unsaved })

	editScene(t, path, `"braking"`, `"brakng"`)
	d.await("the mistake", func(s sighting) bool { return strings.Contains(s.Problem, "brakng") })
	editScene(t, path, `"brakng"`, `"maxSpeed": 3, "braking"`)
	s := d.await("the reload", func(s sighting) bool { return s.MaxSpeed == 3 })
	if s.Problem != "" || s.Blocks != walledBlocks+2 || math.Abs(s.Feet.Z()+2.7) > 0.01 {
		t.Errorf("after the reload: %+v", s)
	}
	d.send("key ctrl+q")
	d.awaitExit()

	doc := load(t, path)
	grid := doc.Grid()
	for _, y := range []int{2, 3} {
		if got := grid.Block(grid.At(voxel.Cell{Y: y, Z: -3}).Block); got.Texture != "planks" {
			t.Errorf("at height %d the file has %+v", y, got)
		}
	}
	if !strings.HasPrefix(string(doc.Text()), "// A comment to keep.") {
		t.Error("the comment is gone")
	}
	d.play(path)
	d.await("the ceiling in a new window", blocks(2))
}

func TestToolsAndTheirRecording(t *testing.T) {
	d, path := newDesktop(t), writeScene(t)
	d.play(path)
	d.capture()
	d.do("key Tab key n key v", func(s sighting) bool { return s.Type == "Capsule" && s.Feet.X() == 3.5 && s.Distance == 0 })
	d.lookAt(-39) // from 2 m away, at the height of the guard's shins
	d.do("key e", says("guard in the legs"))
	d.do("key x", func(s sighting) bool { return s.Feet.Z() > 4.1 })

	// At this size a point is 2/3 pixel. The knob is dragged past the track's end.
	d.do("key t", func(s sighting) bool { return s.Tuning && !s.Captured })
	d.do("mousemove 540 38 mousedown 1", func(s sighting) bool { return s.MaxSpeed > 5 })
	d.do("mousemove 635 90 mouseup 1", func(s sighting) bool { return s.MaxSpeed == 20 && s.Unsaved })
	d.do("key BackSpace keydown w", func(s sighting) bool { return s.Feet.Z() < 0 }) // the slider keeps no keys
	paused := d.do("keyup w key p", func(s sighting) bool { return s.Paused })
	d.send("key period")
	last := d.do("key F9", says("Recorded"))
	if last.Ticks != paused.Ticks+1 {
		t.Errorf("paused at tick %d, and one step leads to %d", paused.Ticks, last.Ticks)
	}

	recording := strings.TrimSuffix(path, ".json") + "-recording.json"
	seconds, err := strconv.ParseFloat(last.Notice[strings.LastIndexByte(last.Notice, ' ')+1:], 64)
	must(t, err)
	live, err := editor.Build(load(t, recording), editor.Options{})
	must(t, err)
	defer live.Close()
	for range int(math.Round(seconds * 60)) {
		must(t, live.Step())
	}
	if feet, velocity := live.Player().Character().State(); feet != last.Feet || velocity.Len() != last.Speed {
		t.Errorf("played to %v, replayed to %v", last.Feet, feet)
	}
}

func TestQuittingLosesNothingSilently(t *testing.T) {
	d := newDesktop(t)
	for answer, keptIn := range map[string]string{"s": "walled.json", "k": "walled-unsaved.json", "signal": "walled-unsaved.json", "x": ""} {
		path := writeScene(t)
		d.play(path)
		d.capture()
		d.do("key b click 1", blocks(-1))
		d.do("key ctrl+q", func(s sighting) bool { return s.Asking && !s.Captured })
		if answer == "signal" {
			d.do("key Escape", func(s sighting) bool { return !s.Asking })
			must(t, d.demo.Process.Signal(syscall.SIGTERM))
		} else {
			d.send("key %s", answer)
		}
		if said := d.awaitExit(); !strings.Contains(said, keptIn) {
			t.Errorf("%s: it says %q", answer, said)
		}
		if _, err := os.Stat(path + ".unsaved"); (err == nil) != (answer == "signal") {
			t.Errorf("%s: the journal: %v", answer, err)
		}
		files, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*.json"))
		for _, file := range files {
			if kept := load(t, file).Grid().Count() == walledBlocks-1; kept != (filepath.Base(file) == keptIn) {
				t.Errorf("%s: the edit is in %s: %v", answer, file, kept)
			}
		}
	}
}

func (d *desktop) shoot(o ShotOptions) (output string, err error) {
	text, err := json.Marshal(o)
	must(d.t, err)
	out, err := d.self(shotVariable, string(text)).CombinedOutput()
	return string(out), err
}

func TestShotShowsSkyAboveAndFloorBelow(t *testing.T) {
	d, file := newDesktop(t), filepath.Join(t.TempDir(), "shot.png")
	for _, scene := range []string{
		`{"sky": {"clouds": 0}, "nodes": [{"controller": {"type": "box"}}, {"position": [0, -1, 0], "color": "#ff0000", "shape": {"size": [90, 2, 90]}}]}`,
		`{"sky": {"clouds": 0}, "fog": {"near": 200}, "nodes": [{"color": "#ff0000", "shape": {"size": [130, 2, 130]}}]}`,
	} {
		// It is larger than the screen.
		o := ShotOptions{Options: Options{Source: Source{Name: "red", Data: []byte(scene)}, Width: 700, Height: 500, Overlay: true}, Seconds: 0.5, Output: file}
		if out, err := d.shoot(o); err != nil || out != "" {
			t.Fatalf("%v: %s", err, out)
		}
		f, err := os.Open(file)
		must(t, err)
		defer f.Close()
		picture, err := png.Decode(f)
		must(t, err)
		skyRed, _, skyBlue, _ := picture.At(690, 2).RGBA()
		floorRed, _, floorBlue, _ := picture.At(450, 400).RGBA()
		if picture.Bounds().Dx() != 700 || picture.Bounds().Dy() != 500 || skyBlue <= skyRed || floorRed < 4*floorBlue {
			t.Errorf("%v, with %v above and %v below", picture.Bounds(), picture.At(690, 2), picture.At(450, 400))
		}
	}
}

func TestWithoutADisplayOneLinePointsToRun(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this system always has a display")
	}
	d, path := &desktop{t: t}, writeScene(t)
	played, playErr := d.self(playVariable, path).CombinedOutput()
	shot, shotErr := d.shoot(ShotOptions{Options: Options{Source: Source{Path: path}}, Output: path + ".png"})
	for _, out := range []string{string(played), shot} {
		if playErr == nil || shotErr == nil || strings.Count(out, "\n") != 1 || !strings.Contains(out, "demo run") {
			t.Errorf("it says %q", out)
		}
	}
}

func TestEventsNameWhatWasHit(t *testing.T) {
	doc, err := editor.Parse(editor.Source{Text: []byte(`{"prefabs": {"crate": {"shape": {}}}, "nodes": [
		{"name": "gate", "children": [{"shape": {"type": "cylinder"}, "texture": "log"}]}, {"prefab": "crate"}, {"shape": {"type": "sphere"}}]}`)})
	must(t, err)
	live, err := editor.Build(doc, editor.Options{})
	must(t, err)
	defer live.Close()
	for i, want := range []string{"gate", "log cylinder of gate", "crate", "sphere"} {
		if got := nameOf(live, live.Entities()[i].Node, voxel.Air); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
