package livescene

import (
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

const fleet = `{"nodes": [{"name": "raft", "copies": {"count": [2, 1, 1], "step": [9, 0, 0]}, "body": {"type": "kinematic", "spin": [0, 9, 0]},
  "voxels": {"blocks": {"plank": {}}, "fills": [{"block": "plank", "from": [0, 0, 0], "to": [2, 0, 2]}]}}]}`

func TestBuildingOnANodeOutlastsEveryWayOfSaving(t *testing.T) {
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	open := func(text []byte, err error) *Scene {
		check(err)
		doc, err := scenedoc.Parse(scenedoc.Source{Name: "fleet", Text: text})
		check(err)
		s, err := Build(doc, Options{Record: true})
		check(err)
		t.Cleanup(s.Close)
		return s
	}
	s := open([]byte(fleet), nil)
	_, err := s.Grid().Define(voxel.Block{Name: "brick"})
	check(err)
	check(s.Apply(scenedoc.Entry{Fill: &scenedoc.Fill{On: "raft-2", Block: "brick", From: [3]int{1, 1, 1}, To: &[3]int{1, 3, 1}, Facing: "+x"}}))
	check(s.Apply(scenedoc.Entry{Fill: &scenedoc.Fill{On: "raft-2", Block: "air", Facing: "+x"}}))
	game, err := s.Save(nil, nil)
	check(err)
	loaded := open([]byte(fleet), nil)
	_, err = loaded.Load(game)
	check(err)
	for how, again := range map[string]*Scene{
		"file": open(scenedoc.Edit([]byte(fleet), s.Building())), "recording": open(s.Recording()),
		"saved game": loaded, "file after a saved game": open(scenedoc.Edit([]byte(fleet), loaded.Building())),
	} {
		check(again.Step())
		first, second := again.GridOn("raft-1"), again.GridOn("raft-2")
		if top := second.Block(second.At(voxel.Cell{X: 1, Y: 3, Z: 1}).Block); first.Count() != 9 || second.Count() != 11 || top.Name != "brick" || again.Grid().Count() != 0 {
			t.Errorf("by %s: the rafts have %d and %d blocks, with %q on top", how, first.Count(), second.Count(), top.Name)
		}
	}
}

func TestMistakesInANodesVoxelsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{"nodes": [{"name": "a"}], "script": [{"at": 0, "fill": {"on": "a", "block": "air", "from": [0, 0, 0]}}]}`:             `no "voxels"`,
		`{"nodes": [{"name": "a", "voxels": {}}], "script": [{"at": 0, "fill": {"on": "a", "block": "x", "from": [0, 0, 0]}}]}`: `no block "x"`,
		`{"nodes": [{"name": "a", "voxels": {"fills": [{"on": "a", "block": "air", "from": [0, 0, 0]}]}}]}`:                     `remove "on"`,
		`{"nodes": [{"voxels": {}, "body": {"type": "dynamic"}}]}`:                                                              "kinematic",
	} {
		if _, err := scenedoc.Parse(scenedoc.Source{Name: "s", Text: []byte(text)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
