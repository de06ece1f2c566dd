package scenes_test

import (
	"math"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/scenes"
)

func run(t *testing.T, path string, ticks int) (*scenes.Document, *scenes.Scene) {
	t.Helper()
	doc, err := scenes.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	scene, err := doc.Build(scenes.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(scene.Close)
	for range ticks {
		if err := scene.Step(); err != nil {
			t.Fatal(err)
		}
	}
	return doc, scene
}

func TestFormat1Plain(t *testing.T) {
	_, scene := run(t, "testdata/format1/plain.json", 150)
	// The integral of 5·tanh(40·t/5) over 2 s.
	want := 25.0 / 40 * math.Log(math.Cosh(16))
	if feet, _ := scene.Character("hero").State(); math.Abs(feet[0]-want) > 0.1 || math.Abs(feet[1]) > 0.002 {
		t.Errorf("the hero is at %v, want x = %.2f", feet, want)
	}
}

func TestFormat1Everything(t *testing.T) {
	_, scene := run(t, "testdata/format1/everything.json", 100)
	hero := scene.Character("hero")
	_, isBox := hero.(*controllers.Box)
	settings, feet := hero.Settings(), hero.Feet()
	dweller := scene.Character("dweller").Feet()
	for what, holds := range map[string]bool{
		"the restore undid the swap":    isBox && settings.MaxSpeed == 4,
		"the restore undid the removal": scene.Body("crate-2").InWorld(),
		"the settings are the file's":   settings.Jumps == 2 && settings.Cast == controllers.Bisect && settings.Layer == "people" && settings.TurnSpeed == 360,
		"the hero was teleported":       feet.X == -20 && math.Abs(float64(feet.Y)) < 0.002,
		"the dweller is on its moon":    math.Abs(float64(dweller.Y)-22) < 0.02,
		"the floor, a ramp and a .vox":  scene.Grid().Count() == 120*120+1+2,
		"the restore undid the zoom":    scene.Camera().Distance() == 3 && scene.Camera().Parent() != nil,
		"the lift rose for 0.7 s":       math.Abs(float64(scene.Node("lift").Position().Y)-2.4) < 0.01,
		"names find their parts":        scene.Zone("gate") != nil && scene.Node("post").Parent() == scene.Root(),
		"other names find nothing":      scene.Character("gate") == nil && scene.Body("x") == nil && scene.Node("") == nil,
	} {
		if !holds {
			t.Errorf("not so: %s", what)
		}
	}
}

func TestFormat1MovingZone(t *testing.T) {
	_, scene := run(t, "testdata/format1/moving-zone.json", 60)
	cloud, facing := scene.Node("cloud").Position(), scene.Character("hero").Facing()
	if math.Abs(float64(cloud.X)-2) > 0.01 || scene.Zone("cloud") == nil || facing.X < 0.9999 {
		t.Errorf("the cloud is at %v, and the hero faces %v", cloud, facing)
	}
}

func TestSavedSceneRunsTheSame(t *testing.T) {
	doc, first := run(t, "testdata/format1/everything.json", 45)
	path := filepath.Join(t.TempDir(), "saved.json")
	if err := doc.Save(path); err != nil {
		t.Fatal(err)
	}
	if _, second := run(t, path, 45); second.World().Hash() != first.World().Hash() {
		t.Error("the hashes differ")
	}
}

func TestAMissingMaterialFileIsAWarning(t *testing.T) {
	doc, err := scenes.LoadFS(fstest.MapFS{
		"s.json": {Data: []byte(`{"nodes": [{"shape": {"type": "mesh", "file": "a.obj"}}]}`)},
		"a.obj":  {Data: []byte("mtllib gone.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\nusemtl m\nf 1 2 3\n")},
	}, "s.json")
	if err != nil {
		t.Fatal(err)
	}
	if got := doc.Warnings(); len(got) != 1 || !strings.HasPrefix(got[0], `s.json: warning: a.obj: drawn without the materials of "gone.mtl"`) {
		t.Errorf("got %q", got)
	}
}

func TestMisuseGivesErrors(t *testing.T) {
	_, scene := run(t, "testdata/format1/plain.json", 0)
	scene.Close()
	_, noFiles := scenes.LoadFS(nil, "a.json")
	_, noDocument := new(scenes.Document).Build(scenes.Options{})
	for i, err := range []error{scene.Step(), scene.Update(1), noFiles, noDocument, new(scenes.Document).Save(filepath.Join(t.TempDir(), "a.json"))} {
		if err == nil {
			t.Errorf("misuse %d is accepted", i)
		}
	}
}

func TestTheWorldsErrorNamesTheSceneAndTheTick(t *testing.T) {
	_, scene := run(t, "testdata/format1/plain.json", 3)
	scene.World().Close()
	want := "testdata/format1/plain.json: after 3 ticks: " + scene.World().Step().Error()
	if err := scene.Step(); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestFormat1Paths(t *testing.T) {
	_, scene := run(t, "testdata/format1/paths.json", 480)
	for name, within := range map[string]float64{"hero": 0.5, "friend": 2.5, "stroller": 2.5} {
		if feet, _ := scene.Character(name).State(); math.Hypot(feet[0]-10, feet[2]) > within {
			t.Errorf("the %s is at %v", name, feet)
		}
	}
}
