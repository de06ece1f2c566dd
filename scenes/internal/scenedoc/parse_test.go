package scenedoc

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"
	"unicode/utf16"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

const fixtures = "../../testdata/format1"

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(fixtures, name))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func parse(text string) (*Document, error) {
	return Parse(Source{Name: "s.json", Text: []byte(text), Dir: ".", FS: os.DirFS(fixtures)})
}

func mustParse(t testing.TB, text string) *Document {
	t.Helper()
	d, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func utf16File(text string) string {
	stored := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		stored = append(stored, byte(unit), byte(unit>>8))
	}
	return string(stored)
}

func TestDefaults(t *testing.T) {
	d := mustParse(t, `{"nodes": [{"controller": {"type": "box"}}], "camera": {}}`)
	c := d.Nodes[0].Controller
	got := fmt.Sprint(d.Gravity, d.TickRate, d.Voxels.Size, d.Nodes[0].Scale, d.Camera.Distance, d.Camera.Pitch, c.Height, c.Width, c.Mass, c.Jumps, c.Cast)
	if want := "[0 -9.81 0] 60 1 [1 1 1] 4 -15 1.8 0.6 80 1exact"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestReadsHoweverItWasSaved(t *testing.T) {
	const clean = "{\n\"tickRate\": 30,\n\"nodes\": [{\"name\": \"é\", \"controller\": {\"type\": \"box\", \"jumps\": 2}}]\n}"
	for form, text := range map[string]string{
		"clean":           clean,
		"byte-order mark": "\xef\xbb\xbf" + clean,
		"UTF-16":          utf16File(clean),
		"Windows-1252":    strings.NewReplacer("é", "\xe9", " ", "\xa0").Replace(clean),
		"CRLF":            strings.ReplaceAll(clean, "\n", " // x\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", " // x\r"),
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"trailing commas": strings.ReplaceAll(clean, "}", ",}"),
		"letter case":     strings.NewReplacer("tickRate", "TICKRATE", "box", "Box").Replace(clean),
		"whole floats":    strings.NewReplacer("30", "3e1", "2", "2.0").Replace(clean),
		"null and schema": strings.Replace(clean, "{", `{"$schema": "C:\x.json", "camera": null, "gravity": null,`, 1),
	} {
		d, err := parse(text)
		if err != nil {
			t.Errorf("%s: %v", form, err)
		} else if c := d.Nodes[0].Controller; d.Node("é") == nil && form != "Windows-1252" || d.TickRate != 30 || d.Gravity[1] != -9.81 || c.Type != "box" || c.Jumps != 2 {
			t.Errorf("%s: misread", form)
		} else if warned := len(d.Warnings()) > 0; warned != (form == "Windows-1252") {
			t.Errorf("%s: warnings are %q", form, d.Warnings())
		}
	}
}

func TestEachMistakeIsReportedOnce(t *testing.T) {
	const hero = `{"name": "hero", "controller": {"type": "box"}}`
	node := func(keys string) string { return `{"nodes": [{` + keys + `}]}` }
	script := func(entry string) string { return `{"nodes": [` + hero + `], "script": [{"at": 0, ` + entry + `}]}` }
	for text, want := range map[string]string{
		`[]`:                                     "1:1: scene: expected an object",
		`{"version": 99, "portals": []}`:         "1:13: version: the file is in format version 99",
		`{"tickRate": 0}`:                        "1:14: tickRate: 0 is out of range: it must be from 1",
		`{"tickRate": 1e999}`:                    "1e999 is out of range",
		`{"tickRate": "60"}`:                     `expected a number, found the text "60"`,
		`{"tickRate": 1, "TickRate": 2}`:         `1:17: scene: the key "tickRate" is given twice`,
		`{"title": "a\qb"}`:                      "has to be doubled",
		`{"camera": {"follow": "x"}}`:            `camera.follow: there is no node named "x"`,
		`{"voxels": {"file": "no.vox"}}`:         `"no.vox" is missing`,
		node(`"position": [1, 2]`):               "nodes[0].position: expected 3 numbers, found 2",
		node(`"scale": [1, 0, 1]`):               "scale of 0",
		node(`"scale": 2`):                       "expected a list of 3 numbers, as in [1, 1, 1], found 2",
		node(`"mass": 3`):                        `unknown key "mass"; it belongs inside "body" or "controller"`,
		node(`"shape": {"position": [0, 1, 0]}`): `unknown key "position"; it belongs to the node, beside "shape"`,
		node(`"controller": "box"`):              `expected an object, as in {"type": "box"}, found the text "box"`,
		node(`"shape": {}, "zone": "water", "body": {"type": "dynamic"}`): "would fall for ever",
		`{"fills": []}`:                                 `it belongs inside "voxels"`,
		node(`"color": "red"`):                          "not a colour",
		node(`"body": {}`):                              `a body needs a "shape"`,
		node(`"controller": {}`):                        `"type" is missing: give "capsule" or "box"`,
		node(`"prefab": "x"`):                           `no prefab "x"`,
		node(`"model": "../x.glb"`):                     "outside the files",
		node(`"model": "plain.json"`):                   "plain.json",
		node(`"shape": {"radius": 1}`):                  `"radius" does not go with the type "box"`,
		node(`"shape": {"type": "mesh"}`):               "empty",
		node(`"shape": {"type": "spere", "radius": 1}`): `did you mean "sphere"?`,
		node(`"shape": {"size": [1, 0, 1]}`):            "shape.size[1]: 0 is out of range",
		node(`"shape": {"type": "mesh", "vertices": [[0,0,0]], "triangles": [[0,0,7]]}`):         "shape.triangles: triangle 0 uses vertex 7",
		node(`"controller": {"type": "box", "maxSpeeed": 1}`):                                    `unknown key "maxSpeeed"; did you mean "maxSpeed"?`,
		node(`"controller": {"type": "box", "stepHeight": 2}`):                                   "stepHeight is 2 and must be under height",
		node(`"controller": {"type": "box", "jumps": 1.5}`):                                      "whole number",
		node(`"controller": {"type": "box", "gravityCenter": {}}`):                               "controller.gravityCenter: a box needs +Y up",
		node(`"model": {"file": "figure.gltf", "clips": {"run": "Run"}}`):                        `no clip "Run"; it has "Bob"`,
		node(`"shape": {}, "path": {"points": [[0,0,0], [1,0,0]]}`):                              "kinematic",
		node(`"shape": {}, "body": {"type": "dynamic"}, "joint": {"type": "point", "to": "x"}`):  `joint.to: there is no node named "x"`,
		`{"nodes": [` + hero + `, ` + hero + `]}`:                                                `nodes[1].name: the name "hero" is used twice`,
		`{"gravity": [1, -9, 0], "nodes": [` + hero + `]}`:                                       "1:13: gravity: a box controller needs +Y up",
		`{"prefabs": {"a": {"children": [{"prefab": "a"}]}}}`:                                    "contains itself",
		`{"prefabs": {"a": {"scale": 2}}, "nodes": [{"prefab": "a"}, {"prefab": "a"}]}`:          "prefabs.a.scale: expected a list of 3",
		`{"voxels": {"blocks": {"stone": {}}, "fills": [{"block": "ston", "from": [0, 0, 0]}]}}`: `did you mean "stone"?`,
		`{"nodes": [{"name": "a", "controler": {"type": "box"}}], "camera": {"follow": "a"}}`:    `did you mean "controller"?`,
		script(`"node": "heor", "jump": true`):                                                   `did you mean "hero"?`,
		script(`"spin": [0, 1, 0]`):                                                              "needs a kinematic or dynamic body",
		script(`"restore": "a"`):                                                                 "no earlier entry",
		script(`"remove": true`):                                                                 `"node" is missing`,
		script(`"controller": {"height": 0.3}`):                                                  "must be under height",
	} {
		_, err := parse(text)
		if all, _ := errors.AsType[Mistakes](err); len(all) != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n\tgot  %v\n\twant %s", text, err, want)
		}
	}
}

func TestAMisspeltObjectIsBlamedWhereItStands(t *testing.T) {
	for text, want := range map[string][]int{ // the columns of the mistakes
		`{"voxels": {"fills": [oops]}}`:         {23},
		`{"voxels": {"fills": [,]}}`:            {23},
		`{"voxels": {"blocks": {"air": oops}}}`: {31, 31}, // and "air" is built in
	} {
		_, err := parse(text)
		mistakes, _ := err.(Mistakes)
		var got []int
		for _, m := range mistakes {
			got = append(got, m.Column)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: want mistakes in columns %v, got\n%v", text, want, err)
		}
	}
}

func TestAnEmptyNameIsNeverTheNearest(t *testing.T) {
	if best, _ := new(faults).nearest("a", slices.Values([]string{"air", ""})); best != "air" {
		t.Errorf("got %q", best)
	}
}

func TestAForgottenBodyTypeIsNoted(t *testing.T) {
	d := mustParse(t, `{"nodes": [{"shape": {}, "body": {"type": "static", "mass": 5}}, {"shape": {}, "body": {"mass": 5}}]}`)
	if got := d.Warnings(); len(got) != 1 || !strings.HasPrefix(got[0], `s.json: warning: nodes[1].body: the body has no "type"`) {
		t.Errorf("got %q", got)
	}
}

func TestKeysThatWouldDoNothingAreNoted(t *testing.T) {
	for nodes, want := range map[string]string{
		`{"shape": {}, "body": {"type": "static", "spin": [0, 9, 0]}}`: `nodes[0].body: a static body's velocity and spin do nothing`,
		`{"layer": "ghosts"}, {"ignores": ["default", "ghots"]}`:       `nodes[1].ignores: no node is on the layer "ghots"; did you mean "ghosts"?`,
	} {
		if got := mustParse(t, `{"nodes": [`+nodes+`]}`).Warnings(); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestAllMistakesAreListedInOrder(t *testing.T) {
	_, err := parse(`{
"script": [{"at": 0, "node": "nobody", "jump": true}],
"nodes": [{"name": "é", "position": 3}
  {"shape": {"type": "mesh", "file": "nowhere.glb"}}],
"tickRate": 4,5}`)
	all, _ := errors.AsType[Mistakes](err)
	var got []string
	for _, m := range all {
		got = append(got, fmt.Sprint(m.Line, ":", m.Column, " ", m.Where))
	}
	if want := []string{"2:30 script[0].node", "3:37 nodes[0].position", "3:39 nodes", "4:38 nodes[1].shape.file", "5:14 tickRate"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMessagesHoldNoControlCharacters(t *testing.T) {
	_, err := Parse(Source{Name: "\x1b[2J", Text: []byte(`{"prefabs": {"\u001b]0;x\u0007\n": {"\u009b": 1, "model": "\u202e\u001b.obj"}}}`)})
	if err == nil || strings.ContainsFunc(err.Error(), func(r rune) bool { return !unicode.IsPrint(r) }) {
		t.Errorf("got %q", err)
	}
}

func repeated(item string, count int) string { return strings.Repeat(item+",", count) }

func TestLimitsRefuseBeforeAllocating(t *testing.T) {
	doubling, scattered := `"p0": {}`, new(strings.Builder)
	for i := range 60 {
		doubling += fmt.Sprintf(`, "p%d": {"children": [{"prefab": "p%d"}, {"prefab": "p%[2]d"}]}`, i+1, i)
	}
	for i := range 5000 {
		fmt.Fprintf(scattered, `{"block": "a", "from": [%d, 0, 0], "to": [%d, 46, 46]},`, i*48, i*48+46)
	}
	fills := func(list string) string { return `{"voxels": {"blocks": {"a": {}}, "fills": [` + list + `]}}` }
	for what, text := range map[string]string{
		"copies":           `{"nodes": [{"copies": {"count": [500000, 500000, 500000]}}]}`,
		"copies of copies": `{"nodes": [{"copies": {"count": [1000, 1, 1]}, "children": [{"copies": {"count": [1000, 1, 1]}}]}]}`,
		"doubling prefabs": `{"prefabs": {` + doubling + `}, "nodes": [{"prefab": "p60"}]}`,
		"nodes":            `{"nodes": [` + repeated("{}", MaxNodes+1) + `]}`,
		"depth":            `{"nodes":[` + strings.Repeat(`{"children":[`, 110) + strings.Repeat("]}", 111),
		"copies of a mesh": `{"nodes": [{"copies": {"count": [1001, 1, 1]}, "shape": {"type": "mesh", "vertices": [[0,0,0]], "triangles": [` + repeated("[0,0,0]", 10_000) + `]}}]}`,
		"one vast fill":    fills(`{"block": "a", "from": [-500000, -500000, -500000], "to": [500000, 500000, 500000]}`),
		"many large fills": fills(repeated(`{"block": "a", "from": [0, 0, 0], "to": [1023, 255, 1023]}`, 100)),
		"scattered fills":  fills(scattered.String()),
		"a long name":      `{"nodes": [{"name": "` + strings.Repeat("x", 257) + `"}]}`,
		"mistakes":         `{"nodes": [` + repeated(`{"x": 1}`, 2000) + `]}`,
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := parse(text)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "limit") || allocated > 40<<20 {
			t.Errorf("%s: %d MiB allocated, and the error is %.200v", what, allocated>>20, err)
		}
	}
}

func TestPrefabsAndCopies(t *testing.T) {
	d := mustParse(t, `{
		"nodes": [
			{"name": "a", "prefab": "heavy", "shape": {"type": "sphere"}, "color": null},
			{"name": "b", "prefab": "crate", "position": [1, 0, 0], "copies": {"count": [2, 1, 2], "step": [3, 0, 5]}},
			{"name": "s", "prefab": "swing"}, {"prefab": "swing"}, {"prefab": "swing"}
		],
		"prefabs": {
			"heavy": {"prefab": "crate", "body": {"mass": 99}},
			"crate": {"shape": {"size": [2, 2, 2]}, "color": "#f80", "body": {"type": "dynamic", "mass": 5, "friction": 0.9}},
			"swing": {"children": [{"name": "bar", "shape": {}}, {"name": "seat", "prefab": "crate", "joint": {"type": "point", "to": "bar"}}]}
		}}`)
	if a := d.Node("a"); a.Body.Mass != 99 || a.Body.Friction != 0.9 || a.Shape.Type != "sphere" || a.Color != (Color{}) {
		t.Errorf("a is %+v with %+v", a, a.Body)
	}
	if b := d.Node("b-4"); b.Position != (Vec{4, 0, 5}) || b.Body.Mass != 5 || b.Color != (Color{R: 255, G: 0x88, A: 255}) {
		t.Errorf("the last copy is %+v", b)
	}
	for i := 5; i < 8; i++ {
		if parts := d.Nodes[i].Children; parts[1].Joint.Other != &parts[0] {
			t.Errorf("the seat of swing %d hangs from another's bar", i)
		}
	}
	if d.Node("s/seat") == nil || d.Node("seat") != nil {
		t.Error("a prefab's child is not named after its use")
	}
}

func TestScriptOrder(t *testing.T) {
	// The first two fall in tick 2, so they keep the file's order; 1/60 s falls on its start.
	d := mustParse(t, `{"script": [{"at": 0.03}, {"at": 0.02}, {"at": 0.0166666667}, {"at": 0}]}`)
	var got []string
	for _, e := range d.Script {
		got = append(got, fmt.Sprint(e.At, "→", d.TickOf(e.At)))
	}
	if want := []string{"0→0", "0.0166666667→1", "0.03→2", "0.02→2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAShuffledScriptKeepsEachTicksOrder(t *testing.T) {
	var entries strings.Builder
	for i := range 300 {
		fmt.Fprintf(&entries, `{"at": %d, "blast": {"center": [%d, 0, 0]}},`, i*7%100, i)
	}
	for i, e := range mustParse(t, `{"script": [`+entries.String()+`]}`).Script {
		// 43 × 7 is 301, so entry 43t is at the time t, and so is every hundredth after it.
		if at, want := i/3, i/3*43%100+i%3*100; e.At != float64(at) || e.Blast.Center[0] != float64(want) {
			t.Fatalf("place %d has entry %v at %v, want %d at %d", i, e.Blast.Center[0], e.At, want, at)
		}
	}
}

// columns returns a scene with a fill for each of count columns, in rows of 320, that are 100 to 131 cells high.
func columns(count int) string {
	var fills strings.Builder
	for i := range count {
		fmt.Fprintf(&fills, `{"block": "stone", "from": [%d, 0, %d], "to": [%[1]d, %[3]d, %[2]d]},`, i/320, i%320, 99+i%32)
	}
	return `{"voxels": {"blocks": {"stone": {}}, "fills": [` + fills.String() + `]}}`
}

func TestAFillForEachColumnTakesLittleMemory(t *testing.T) {
	const count = 320 * 320
	text := []byte(columns(count))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	d, err := Parse(Source{Text: text})
	runtime.ReadMemStats(&after)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := d.Summary().Voxels, int64(count*115.5); got != want {
		t.Errorf("%d cells are filled, want %d", got, want)
	}
	if each := (after.TotalAlloc - before.TotalAlloc) / count; each > 200 {
		t.Errorf("a fill takes %d bytes", each)
	}
}

func TestFillsKeepTheirFurthestCellsAndFacing(t *testing.T) {
	grid := mustParse(t, `{"voxels": {"blocks": {"a": {}, "b": {"shape": "slope"}}, "fills": [
		{"block": "b", "from": [4194304, -4194304, 1], "to": [4194304, -4194304, -1], "facing": "-z"},
		{"block": "a", "from": [4194304, -4194304, 0]}]}}`).Grid()
	slope := voxel.Voxel{Block: 2, Facing: voxel.MinusZ}
	got := grid.AppendVoxels(nil, voxel.Cell{X: 1 << 22, Y: -1 << 22, Z: -1}, voxel.Cell{X: 1 << 22, Y: -1 << 22, Z: 2})
	if want := []voxel.Voxel{slope, {Block: 1}, slope, {}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFindsFilesBesideTheScene(t *testing.T) {
	files := fstest.MapFS{
		"my models/Tile.OBJ": {Data: fixture(t, "tile.obj")},
		"levels/one.json":    {Data: []byte(`{"nodes": [{"shape": {"type": "mesh", "file": "..\My Models\tile.obj"}}]}`)},
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	for _, load := range []func() (*Document, error){
		func() (*Document, error) { return Loader{}.LoadFS(files, "levels/one.json") },
		func() (*Document, error) { return Loader{}.Load(filepath.Join(dir, "levels", "one.json")) },
	} {
		if d, err := load(); err != nil || d.Summary().Triangles != 2 {
			t.Errorf("the tile is not loaded: %v", err)
		}
	}
	if _, err := (Loader{}).Load(filepath.Join(dir, "none.json")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing scene gives %v", err)
	}
}

func TestBoundsFollowTransforms(t *testing.T) {
	for text, want := range map[string][2]Vec{
		// X by 90° takes the long Y side to Z; Y by 90° then takes it to X.
		`{"nodes": [{"rotation": [90, 90, 0], "shape": {"size": [2, 10, 4]}}]}`:                                            {{-5, -2, -1}, {5, 2, 1}},
		`{"nodes": [{"position": [1, 0, 0], "scale": [2, 2, 2], "children": [{"position": [0, 1, 0], "shape": {}}]}]}`:     {{0, 1, -1}, {2, 3, 1}},
		`{"nodes": [{"rotation": [0, 0, 90], "shape": {"type": "capsule", "radius": 1, "height": 6}}]}`:                    {{-3, -1, -1}, {3, 1, 1}},
		`{"voxels": {"size": 0.5, "origin": [1, 1, 1], "blocks": {"a": {}}, "fills": [{"block": "a", "from": [2,0,-2]}]}}`: {{2, 1, 0}, {2.5, 1.5, 0.5}},
	} {
		got := mustParse(t, text).Summary().Bounds
		if off := math.Max(got[0].Sub(want[0]).Len(), got[1].Sub(want[1]).Len()); off > 1e-9 {
			t.Errorf("%s: got %v, want %v", text, *got, want)
		}
	}
}

// FuzzParse wants printable mistakes, or a document that can be measured and edited.
func FuzzParse(f *testing.F) {
	f.Add(fixture(f, "everything.json"))
	f.Add(fixture(f, "plain.json"))
	f.Add([]byte(`{"prefabs":{"a":{"children":[{"name":"x","shape":{},"body":{"type":"dynamic"},"joint":{"type":"point","to":"x"}}]}},"nodes":[{"prefab":"a","copies":{"count":[2,1,1]}}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		d, err := parse(string(text))
		if err != nil {
			if all, _ := errors.AsType[Mistakes](err); len(all) == 0 || strings.ContainsFunc(all[0].Error(), unicode.IsControl) {
				t.Fatalf("the error is %q", err)
			}
			return
		}
		edited, err := Edit(text, Changes{Fills: []Fill{{Block: "air", From: Cell{9999, 0, 0}}}, Script: []Entry{{At: 1}}})
		if err != nil {
			t.Fatal(err)
		}
		if again := mustParse(t, string(edited)); again.Summary().Nodes != d.Summary().Nodes || len(again.Script) != len(d.Script)+1 {
			t.Fatalf("the edit gave %s", edited)
		}
	})
}

// BenchmarkParse reads each kind of large scene at one size and at ten times that.
func BenchmarkParse(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		for kind, text := range map[string]string{
			"nodes":     `{"nodes": [` + repeated(`{"position": [1.5, 2, 3], "shape": {"type": "box", "size": [1, 2, 3]}}`, count) + `]}`,
			"fills":     columns(count),
			"script":    `{"nodes": [{"controller": {"type": "box"}}], "script": [` + repeated(`{"at": 1.5, "move": [0.6, 0, 0.8]}`, count) + `]}`,
			"triangles": `{"nodes": [{"shape": {"type": "mesh", "vertices": [` + repeated("[1.25, 2.5, 3]", count) + `], "triangles": [` + repeated("[0, 1, 2]", count) + `]}}]}`,
		} {
			b.Run(fmt.Sprint(kind, "/", count), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					mustParse(b, text)
				}
			})
		}
	}
}
