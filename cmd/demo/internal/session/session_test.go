package session

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

const yard = `// A comment to keep.
{
  "voxels": {
    "blocks": {"stone": {}},
    "fills": [{"block": "stone", "from": [-20, -1, -20], "to": [20, -1, 20]}]
  },
  "nodes": [
    {"name": "hero", "position": [0.5, 0, 0.5], "controller": {"type": "capsule", "mass": 70}},
    {"name": "other", "position": [-4, 0, 0], "controller": {"type": "box"}, "wander": {}},
    {"name": "crate", "position": [3, 0.5, 3], "shape": {}, "body": {"type": "dynamic", "mass": 20}}
  ],
  "camera": {"follow": "hero"},
  "script": [{"at": 0.5, "node": "crate", "impulse": [0, 60, 0]}, {"at": 1, "node": "hero", "crouch": true}]
}`

var (
	brick = Piece{Block: voxel.Block{Name: "brick", Texture: "brick", Shape: voxel.Stairs()}, Facing: voxel.MinusZ}
	spot  = Spot{Cell: voxel.Cell{X: 8, Z: -8}}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, source Source) *Session {
	t.Helper()
	s, err := Open(source, Options{}, func(string) {})
	must(t, err)
	t.Cleanup(s.Close)
	return s
}

func openFile(t *testing.T, path string) *Session { return open(t, Source{Name: path, Path: path}) }

func openText(t *testing.T, text string) *Session {
	path := filepath.Join(t.TempDir(), "yard.json")
	must(t, os.WriteFile(path, []byte(text), 0o644))
	return openFile(t, path)
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

// editOutside does what a text editor would.
func editOutside(t *testing.T, s *Session, from, to string) {
	t.Helper()
	text := read(t, s.source.Path)
	if !strings.Contains(text, from) {
		t.Fatalf("no %q in %s", from, text)
	}
	must(t, os.WriteFile(s.source.Path+".new", []byte(strings.Replace(text, from, to, 1)), 0o644))
	must(t, os.Rename(s.source.Path+".new", s.source.Path))
}

// refresh lets half a second pass.
func refresh(s *Session) bool {
	now := time.Now()
	return s.Refresh(now) || s.Refresh(now.Add(time.Second/2))
}

func run(t *testing.T, s *Session, ticks int) {
	t.Helper()
	for range ticks {
		must(t, s.Live().Step())
	}
}

func jumpHigher(t *testing.T, s *Session) {
	settings := s.Player().Settings()
	settings.JumpHeight = 2.5
	must(t, s.Tune(settings))
}

func wantBrick(t *testing.T, s *Session) {
	t.Helper()
	if got := s.At(spot); got.Block.Texture != "brick" || got.Block.Shape != voxel.Stairs() || got.Facing != voxel.MinusZ {
		t.Errorf("the cell holds %+v", got)
	}
}

func TestAReloadKeepsThePlayerAndAllThatIsUnsaved(t *testing.T) {
	s := openText(t, yard)
	must(t, s.Put(spot, brick))
	must(t, s.Swap())
	jumpHigher(t, s)
	must(t, s.Drive(controllers.Input{Fly: true}))
	must(t, s.Teleport(mgl64.Vec3{5, 6, 7}))
	s.Live().Camera().Look(40, 20)
	editOutside(t, s, `"mass": 70`, `"mass": 55`)
	if !refresh(s) {
		t.Fatal("not reloaded:", s.Problem())
	}
	run(t, s, 10)
	wantBrick(t, s)
	feet, _ := s.Player().State()
	yaw, pitch := s.Live().Camera().Angles()
	got := controllerOf(s.Player())
	if feet.Sub(mgl64.Vec3{5, 6, 7}).Len() > 1e-3 || yaw != 40 || pitch != 20 {
		t.Errorf("stands at %v and looks %v, %v", feet, yaw, pitch)
	}
	if !got.box || got.settings.JumpHeight != 2.5 || got.settings.Mass != 55 || !s.Unsaved() {
		t.Errorf("controller %+v, unsaved: %v", got, s.Unsaved())
	}
}

func TestAMistakeLeavesTheLastGoodSceneRunning(t *testing.T) {
	s := openText(t, yard)
	live := s.Live()
	editOutside(t, s, `"mass": 70`, `"mas": 70`)
	if refresh(s) || s.Live() != live || s.Problem() == nil || !strings.Contains(s.Problem().Error(), "yard.json:8:") {
		t.Fatalf("problem: %v", s.Problem())
	}
	run(t, s, 5)
	editOutside(t, s, `"mas": 70`, `"mass": 70`)
	if refresh(s); s.Problem() != nil {
		t.Errorf("mended, but still: %v", s.Problem())
	}
}

func TestASceneThatCannotBeShownIsNotTaken(t *testing.T) {
	s := openText(t, yard)
	live, refusal := s.Live(), errors.New("no")
	s.options.Show = func(*editor.Scene) error { return refusal }
	if s.Reload() || s.Live() != live || s.Problem() != refusal {
		t.Errorf("problem: %v", s.Problem())
	}
	run(t, s, 1)
}

func TestSaveMergesWithAnOutsideEditThatWasNotLoadedYet(t *testing.T) {
	s := openText(t, yard)
	must(t, s.Put(spot, brick))
	jumpHigher(t, s)
	editOutside(t, s, `"mass": 70`, `"mass": 55`)
	path, err := s.Save()
	must(t, err)
	if s.Unsaved() || refresh(s) {
		t.Error("its own save leaves it unsaved, or reloads it")
	}
	again := openFile(t, path)
	wantBrick(t, again)
	if got := again.Player().Settings(); got.Mass != 55 || got.JumpHeight != 2.5 || !strings.HasPrefix(read(t, path), "// A comment to keep.") {
		t.Errorf("saved:\n%s", read(t, path))
	}
}

func TestAnOutsideEditOfATunedSettingIsKept(t *testing.T) {
	s := openText(t, yard)
	jumpHigher(t, s)
	editOutside(t, s, `"mass": 70`, `"jumpHeight": 3`)
	path, err := s.Save()
	must(t, err)
	if s.Player().Settings().JumpHeight != 3 || !strings.Contains(read(t, path), `"jumpHeight": 3`) {
		t.Errorf("saved:\n%s", read(t, path))
	}
}

func TestSaveLeavesABrokenOutsideEditAlone(t *testing.T) {
	s := openText(t, yard)
	must(t, s.Put(spot, brick))
	editOutside(t, s, `"nodes"`, `half typed "nodes"`)
	if _, err := s.Save(); err == nil || !s.Unsaved() || !strings.Contains(read(t, s.source.Path), "half typed") {
		t.Fatalf("error %v, unsaved: %v", err, s.Unsaved())
	}
	path, err := s.SaveCopy()
	must(t, err)
	wantBrick(t, openFile(t, path))
}

func TestSaveBringsBackADeletedFile(t *testing.T) {
	s := openText(t, yard)
	must(t, s.Put(spot, brick))
	must(t, os.Remove(s.source.Path))
	if refresh(s); s.Problem() == nil {
		t.Error("the missing file is not reported")
	}
	path, err := s.Save()
	must(t, err)
	wantBrick(t, openFile(t, path))
}

func TestWhatIsSavedAndThenDeletedOutsideStaysDeleted(t *testing.T) {
	s := openText(t, yard)
	must(t, s.Put(spot, brick))
	path, err := s.Save()
	must(t, err)
	editOutside(t, s, read(t, path), yard)
	if !refresh(s) || !s.At(spot).Air() {
		t.Errorf("the cell holds %+v", s.At(spot))
	}
}

func TestTakingABlockBackLeavesNoTrace(t *testing.T) {
	s := openText(t, yard)
	must(t, s.Put(spot, brick))
	must(t, s.Put(spot, Piece{}))
	if s.Unsaved() {
		t.Error("unsaved, though nothing differs")
	}
	for _, piece := range []Piece{brick, {}} {
		must(t, s.Put(spot, piece))
		if !s.Unsaved() {
			t.Error("not unsaved")
		}
		_, err := s.Save()
		must(t, err)
	}
	if text := read(t, s.source.Path); strings.Count(text, `"from"`) != 1 {
		t.Errorf("saved:\n%s", text)
	}
}

func TestAnEmbeddedSceneIsSavedToANewFileWhichIsThenWatched(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("yard.json", []byte("someone else's"), 0o644))
	s := open(t, Source{Name: "yard", Data: []byte(yard)})
	must(t, s.Put(spot, brick))
	for range 2 {
		if path, err := s.Save(); path != "yard-2.json" || err != nil || read(t, "yard.json") != "someone else's" {
			t.Fatalf("saved to %q: %v", path, err)
		}
	}
	editOutside(t, s, `"mass": 70`, `"mass": 55`)
	if !refresh(s) || s.Player().Settings().Mass != 55 {
		t.Error("the new file is not reloaded:", s.Problem())
	}
	wantBrick(t, s)
}

func TestAnEditedModelReloadsTheScene(t *testing.T) {
	dir := t.TempDir()
	model, scene := filepath.Join(dir, "floor.obj"), filepath.Join(dir, "scene.json")
	must(t, os.WriteFile(model, []byte("v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n"), 0o644))
	must(t, os.WriteFile(scene, []byte(`{"nodes": [{"shape": {"type": "mesh", "file": "floor.obj"}}]}`), 0o644))
	s := openFile(t, scene)
	must(t, os.WriteFile(model, []byte("v 0 0 0\nv 0 0 1\nv 25 0 0\nf 1 2 3\n"), 0o644))
	if !refresh(s) || Bounds(s.Live())[1].X() != 25 {
		t.Errorf("bounds %v, problem %v", Bounds(s.Live()), s.Problem())
	}
}

func TestNoBlockGoesInsideACharacterOrACrate(t *testing.T) {
	cube, slab := Piece{Block: voxel.Block{Name: "cube"}}, Piece{Block: voxel.Block{Name: "slab", Shape: voxel.Slab()}}
	s := openText(t, yard)
	for range 2 {
		run(t, s, 10)
		for _, test := range []struct {
			cell  Spot
			piece Piece
			fits  bool
		}{
			{Spot{Cell: voxel.Cell{}}, slab, false}, // the legs
			{Spot{Cell: voxel.Cell{Y: 1}}, cube, false},
			{Spot{Cell: voxel.Cell{X: 3, Z: 3}}, cube, false},
			{Spot{Cell: voxel.Cell{Y: 2}}, cube, true},
			{Spot{Cell: voxel.Cell{Y: -1}}, cube, true},
			{Spot{Cell: voxel.Cell{X: 1}}, cube, true},
		} {
			if err := s.Put(test.cell, test.piece); (err == nil) != test.fits {
				t.Errorf("%T at %v: %v", s.Player(), test.cell, err)
			}
		}
		must(t, s.Swap())
	}
}

func TestAPlayerWhoFallsOffAWorldWithNoRespawnStartsAgain(t *testing.T) {
	s := openText(t, strings.Replace(yard, "[0.5, 0, 0.5]", "[30, 0, 0]", 1))
	ticks := 0
	for ; ticks < 200 && (ticks == 0 || s.Player().Feet() != math32.Vector3{X: 30}); ticks++ {
		run(t, s, 1)
		must(t, s.Drive(controllers.Input{}))
	}
	// 26 m, to 25 m under the floor's underside, takes 2.30 s.
	if ticks < 136 || ticks > 141 || s.Player().Velocity() != (math32.Vector3{}) {
		t.Errorf("after %d ticks it is at %v", ticks, s.Player().Feet())
	}
}

func TestATeleportFacesAsTheCameraLooksAndAReloadKeepsThat(t *testing.T) {
	s := openText(t, yard)
	s.Live().Camera().Look(90, -15)
	must(t, s.Teleport(mgl64.Vec3{5, 0, 7}))
	for range 2 {
		if run(t, s, 2); s.Player().Facing().X > -0.9999 {
			t.Errorf("it faces %v, want -X", s.Player().Facing())
		}
		s.Reload()
	}
}

func TestTuningOutlivesThePlayer(t *testing.T) {
	s := openText(t, strings.Replace(yard, `"crouch": true`, `"remove": true`, 1))
	jumpHigher(t, s)
	if run(t, s, 70); s.Player() != nil || !s.Unsaved() {
		t.Fatal("the script's removal hides the unsaved tuning")
	}
	if !s.Reload() || s.Player().Settings().JumpHeight != 2.5 || s.SetAside() != "" {
		t.Fatal("the tuning is not carried over:", s.Problem())
	}
	editOutside(t, s, read(t, s.source.Path), "{}")
	if !refresh(s) || s.Unsaved() || openFile(t, s.SetAside()).Player().Settings().JumpHeight != 2.5 {
		t.Error("the tuning is not set aside:", s.Problem())
	}
}
