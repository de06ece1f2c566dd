package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fakeGame stands in for GNU time and the program that it runs. Jolt takes 2 ms a tick, and
// Surefoot 1 ms but for 4 ms in the pit. All that can move ends 5 m from its start.
func fakeGame(args []string, ends map[string]map[string]state) ([]byte, error) {
	path := args[6]
	if ends[path] == nil {
		var s struct {
			Nodes []struct {
				Name     string
				Position vec
			}
		}
		text, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(text, &s)
		}
		if err != nil {
			return nil, err
		}
		ends[path] = map[string]state{}
		for _, n := range s.Nodes {
			ends[path][n.Name] = state{vec{n.Position[0] + 3, n.Position[1] + 4, n.Position[2]}}
		}
	}
	out, peak := output{Ticks: 1000, StepSeconds: 1}, "30720\n"
	if filepath.Base(args[4]) == "jolt" {
		out.StepSeconds, peak = 2, "20480\n"
	} else if filepath.Base(path) == "pit.json" {
		out.StepSeconds = 4
	}
	if slices.Equal(args[len(args)-2:], []string{"--threads", "2"}) {
		out.StepSeconds /= 1.6
	}
	out.Last.Nodes = ends[path]
	if err := os.WriteFile(args[3], []byte(peak), 0o644); err != nil {
		return nil, err
	}
	return json.Marshal(out)
}

func TestGamesAreListedWithTheWorstLast(t *testing.T) {
	o := fakeProject(t, "demo", "jolt")
	o.games, o.repeats = true, 1
	var out strings.Builder
	if err := run(o, fakeLauncher(), &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	expectText(t, out.String(),
		"| pile | 300 crates fall into a bin | 2.00 × | 1.00 / 2.00 | 30 / 20 | 5.00 / 5.00 | 1.60 × |",
		"| 0.50 × | 4.00 / 2.00 | 30 / 20 | 5.00 / 5.00 | 1.60 × | Each pair",
		"speeds is 1.78 ×") // the twelfth root of 2¹⁰
}

func TestScoreCountsWhatFellAndNotWhatWasRemoved(t *testing.T) {
	s := scene{Nodes: []node{{}, {Name: "a"}, {Name: "b"}, {Name: "gone"}}, Script: []entry{{Node: "gone", Remove: true}}}
	out := output{Ticks: 100, StepSeconds: 0.2}
	out.Last.Nodes = map[string]state{"a": {vec{2, 3, 6}}, "b": {vec{0, -1, 0}}}
	if got, err := scoreOf(out, &s); err != nil || got.tick != 2 || math.Abs(got.travel-4) > 1e-12 || got.lost != 1 {
		t.Errorf("got %+v, %v; want 2 ms, 4 m and one lost", got, err)
	}
	delete(out.Last.Nodes, "b")
	_, err := scoreOf(out, &s)
	expectText(t, fmt.Sprint(err), "lacks the node b")
}

func TestGamesHoldWhatTheySay(t *testing.T) {
	want := map[string][2]int{ // characters and bodies
		"doorway": {500, 0}, "pit": {400, 0}, "warehouse": {100, 1000}, "platforms": {250, 500}, "props": {100, 0}, "fine_mesh": {25, 0},
		"pile": {1, 300}, "stacks": {1, 500}, "sleepers": {1, 3001}, "demolition": {1, 1000}, "crates_on_mesh": {1, 100}, "crates_on_voxels": {1, 100},
	}
	for _, g := range games {
		var got [2]int
		for _, n := range g.scene(1, 1).Nodes {
			if n.Controller != nil {
				got[0]++
			} else if n.Body != nil {
				got[1]++
			}
		}
		if got != want[g.name] {
			t.Errorf("%s has %v characters and bodies, want %v", g.name, got, want[g.name])
		}
	}
}
