package scenedoc

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func mustEdit(t *testing.T, text string, changes Changes) string {
	t.Helper()
	edited, err := Edit([]byte(text), changes)
	if err != nil {
		t.Fatal(err)
	}
	return string(edited)
}

func TestEditKeepsTheRestOfTheText(t *testing.T) {
	const before = `// top
{
	"Nodes": [
		{"controller": {"type": "box", "MaxSpeed": 4 /* slow */}} // the player
	],
	"script": null
}`
	const after = `// top
{
	"Nodes": [
		{"controller": {"type": "box", "MaxSpeed": 7, /* slow */ "jumps": 2}} // the player
	],
	"script": [
		{"at": 0.5, "move": [0.1, 0, 1e-07], "jump": false}
	],
	"voxels": {
		"blocks": {
			"a \"b\"": {"shape": "slope", "texture": "brick"}
		},
		"fills": [
			{"block": "a \"b\"", "from": [1, 2, 3], "facing": "-z"}
		]
	}
}`
	changes := Changes{
		Blocks:      []Block{BlockOf(voxel.Block{Name: `a "b"`, Shape: voxel.Slope(), Texture: "brick"})},
		Fills:       []Fill{{Block: `a "b"`, From: Cell{1, 2, 3}, Facing: "-z"}},
		Controllers: []Tuning{{Controller: Controller{Type: "box", MaxSpeed: 7, Jumps: 2}}},
		Script:      []Entry{{At: 0.5, Move: &Vec{0.1, 0, 1e-7}, Jump: new(false)}},
	}
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for form, file := range map[string][2]string{
		"plain":           {before, after},
		"byte-order mark": {"\ufeff" + before, "\ufeff" + after},
		"not UTF-8":       {"// \x81\xe9\n" + before, "// \x81\xe9\n" + after},
		"UTF-16 and CRLF": {utf16File(crlf(before)), crlf(after)},
	} {
		if got := mustEdit(t, file[0], changes); got != file[1] {
			t.Errorf("%s: got\n%s", form, got)
		}
		if got := mustEdit(t, file[0], Changes{}); got != file[0] {
			t.Errorf("%s: no change gave\n%s", form, got)
		}
	}
}

func TestTuningLeavesOtherUsesAlone(t *testing.T) {
	const text = `{"prefabs": {"p": {"controller": {"type": "box"}}},
		"nodes": [{"name": "a", "prefab": "p"}, {"name": "b", "prefab": "p", "copies": {"count": [2, 1, 1]}}]}`
	d := mustParse(t, mustEdit(t, text, Changes{Controllers: []Tuning{{"a", Controller{Mass: 1}}, {"b-2", Controller{Mass: 2}}}}))
	if d.Node("a").Controller.Mass != 1 || d.Node("b-1").Controller.Mass != 80 {
		t.Errorf("the text is %s", d.Text())
	}
	if e := d.Script[0]; e.Node != "b-2" || e.Controller.Over(Controller{Height: 3}).Mass != 2 || e.Controller.Over(Controller{Height: 3}).Height != 3 {
		t.Errorf("the text is %s", d.Text())
	}
	if _, err := Edit([]byte(text), Changes{Controllers: []Tuning{{"gone", Controller{Mass: 1}}}}); err == nil {
		t.Error("settings for a missing node are dropped in silence")
	}
}

func TestBlocksComeBack(t *testing.T) {
	pane, _ := voxel.Custom(&mesh.Mesh{Vertices: []Vec{{}, {0, 1, 0}, {0, 0, 0.5}}, Triangles: [][3]uint32{{0, 1, 2}}})
	want := voxel.Block{Name: "b", Shape: pane, Color: Color{R: 1, G: 2, B: 3, A: 77}, Zone: voxel.Ladder, Surface: &voxel.Surface{Grip: 0}}
	got := mustParse(t, mustEdit(t, "{}", Changes{Blocks: []Block{BlockOf(want)}})).Grid().Block(1)
	if got.Color != want.Color || got.Zone != want.Zone || *got.Surface != *want.Surface || !slices.Equal(got.Shape.Mesh(0).Vertices, pane.Mesh(0).Vertices) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestFillsBetween(t *testing.T) {
	const text = `{"voxels": {"blocks": {"a": {}, "b": {"shape": "slope"}}, "fills": [{"block": "a", "from": [-9, -3, -9], "to": [9, -1, 9]}]}}`
	d := mustParse(t, text)
	low, high := voxel.Cell{X: -20, Y: -20, Z: -20}, voxel.Cell{X: 20, Y: 20, Z: 20}

	roofed := d.Grid()
	for cell := range (span{low: Cell{-20, 3, -20}, high: Cell{20, 4, 20}}).cells {
		roofed.Set(cellOf(cell), voxel.Voxel{Block: 1})
	}
	if got, want := encode(FillsBetween(d.Grid(), roofed)), `[{"block": "a", "from": [-20, 3, -20], "to": [20, 4, 20]}]`; got != want {
		t.Errorf("a roof across chunks is %s", got)
	}

	rapid.Check(t, func(rt *rapid.T) {
		built, coordinate := d.Grid(), rapid.IntRange(-20, 20)
		corner := func() voxel.Cell {
			return voxel.Cell{X: coordinate.Draw(rt, "x"), Y: coordinate.Draw(rt, "y"), Z: coordinate.Draw(rt, "z")}
		}
		for range rapid.IntRange(0, 5).Draw(rt, "fills") {
			built.Fill(corner(), corner(), rapid.SampledFrom([]voxel.Voxel{{}, {Block: 1}, {Block: 2}, {Block: 2, Facing: voxel.MinusZ}}).Draw(rt, "voxel"))
		}
		saved := mustParse(t, mustEdit(t, text, Changes{Fills: FillsBetween(d.Grid(), built)}))
		if !slices.Equal(saved.Grid().AppendVoxels(nil, low, high), built.AppendVoxels(nil, low, high)) {
			rt.Fatalf("the saved voxels differ: %s", saved.Text())
		}
	})
}

func TestAsRead(t *testing.T) {
	move := Vec{float64(float32(0.1)), math.SmallestNonzeroFloat64, -1.0 / 3}
	if read, err := (Entry{Move: &move}).AsRead(); err != nil || *read.Move != move {
		t.Errorf("got %v, %v", read.Move, err)
	}
	for _, bad := range []Vec{{math.NaN()}, {math.Inf(1)}, {1e30}} {
		if _, err := (Entry{Move: &bad}).AsRead(); err == nil {
			t.Errorf("%v is accepted", bad)
		}
	}
}

func TestSaveElsewhereKeepsTheScene(t *testing.T) {
	d, err := Loader{}.Load(filepath.Join(fixtures, "everything.json"))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "moved.json")
	if err := d.Save(path); err != nil {
		t.Fatal(err)
	}
	moved, err := Loader{}.Load(path)
	if err != nil || !slices.Equal(moved.Files(), d.Files()) || len(d.Files()) != 3 {
		t.Fatalf("the moved scene does not name %v: %v", d.Files(), err)
	}
	if err := moved.Save(path); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(path); string(text) != string(moved.Text()) {
		t.Error("saving in place changed the text")
	}
}
