package scenedoc

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

func TestNamesThatAreNotUTF8SurviveASave(t *testing.T) {
	// Format 1 wrote some of a name's bytes as escapes, as in the first fill.
	const text = "{\"voxels\": {\"blocks\": {\"\x90\xce\": {}, \"caf\xe9\\t\": {}, \"caf\xe8\\t\": {}, \"a\u00a0b\": {}},\n" +
		"\"fills\": [{\"block\": \"\\u0090\xce\", \"from\": [0, 0, 0]}]}}"
	var changes Changes
	names := []string{"\x90\xce", "caf\xe9\t", "caf\xe8\t", "a\u00a0b"}
	for i, name := range names {
		changes.Fills = append(changes.Fills, Fill{Block: name, From: Cell{i, 1, 0}, Facing: "+x"})
	}
	saved := mustEdit(t, text, changes)
	grid := mustParse(t, saved).Grid()
	for i, name := range names {
		if got := grid.Block(grid.At(voxel.Cell{X: i, Y: 1}).Block).Name; got != name {
			t.Errorf("%q comes back as %q", name, got)
		}
	}
	if grid.At(voxel.Cell{}).Block != 1 || !strings.HasPrefix(saved, strings.TrimSuffix(text, "]}}")) || strings.Count(saved, "caf\xe9") != 2 {
		t.Errorf("saved as %q", saved)
	}
	var traced string
	if err := json.Unmarshal(jsontree.AppendString(nil, "caf\xe9"), &traced); err != nil || traced != "café" {
		t.Errorf("a trace shows %q, %v", traced, err)
	}
}

func TestAPathThatIsNotUTF8FindsTheOneFileThatFits(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	both := func() []error {
		_, err := Loader{}.Load(filepath.Join(dir, "s.json"))
		_, inFS := Loader{}.LoadFS(os.DirFS(dir), "s.json")
		return []error{err, inFS}
	}
	const triangle = "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n"
	write("s.json", "{\"nodes\": [{\"model\": \"caf\xe9.obj\"}]}")
	write("cafe.obj", "")
	write("cafe\u0301.obj", triangle) // as macOS once stored it
	for _, err := range both() {
		if err != nil {
			t.Error(err)
		}
	}
	write("cafè.obj", triangle)
	for _, err := range both() {
		if err == nil || !strings.Contains(err.Error(), "save the scene as UTF-8") {
			t.Errorf("with two that fit: %v", err)
		}
	}
}

func TestWhatCannotBeReadNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		utf16File("{}")[2:]:                                               "UTF-16 with no byte-order mark",
		"\xff\xfe\x00\x00{\x00\x00\x00}\x00\x00\x00":                      "UTF-32",
		`{"nodes": [{"name": "Zoe\u0308"}], "camera": {"follow": "Zoë"}}`: "accents are encoded differently",
		`{"voxels": {"blocks": {"a": {"texture": "marble"}}}}`:            `voxels.blocks.a.texture: "marble" is unknown`,
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
