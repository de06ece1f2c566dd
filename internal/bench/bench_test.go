package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fakeLauncher stands in for every program. Its costs follow from the scene's
// name, and every run of a job but the second is half as slow again.
func fakeLauncher() launcher {
	runs, ends := map[string]int{}, map[string]map[string]state{}
	return func(program string, args ...string) ([]byte, error) {
		if program == "time" {
			return fakeGame(args, ends)
		}
		name, file := filepath.Base(program), filepath.Base(args[1])
		out := output{Ticks: 360, Engine: map[string]string{"jolt": "Jolt 9.9"}[name]}
		if _, err := fmt.Sscan(strings.Split(file, "-")[1], &out.Characters); err != nil {
			return nil, err
		}
		cost := map[string]float64{"demo": 0.4, "jolt": 4, "bullet": 20}[name]
		job := fmt.Sprint(name, file, args[2:])
		for word, factor := range map[string]float64{"demomesh": 2, "bisect": 3, "idle": 0.25, "-10000-": 1.5, "--threads 2": 0.625} {
			if strings.Contains(job, word) {
				cost *= factor
			}
		}
		if name == "demo" && strings.Contains(file, "capsule") {
			cost *= 4
		}
		if runs[job]++; runs[job] != 2 {
			cost *= 1.5
		}
		out.StepSeconds = cost * 1e-6 * float64(out.Ticks*out.Characters)
		out.Last.Nodes = map[string]state{}
		for i := range out.Characters {
			out.Last.Nodes[fmt.Sprint("c", i)] = state{Position: vec{0, 10, 0}}
		}
		return json.Marshal(out)
	}
}

const emptyPage = "intro\n" + beginMarker + "\nold figures\n" + endMarker + "\nmethod\n"

// fakeProject makes a folder with a page and with empty files for the programs named.
func fakeProject(t *testing.T, programs ...string) options {
	folder := t.TempDir()
	for _, name := range append(programs, pageName) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(emptyPage), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return options{demo: filepath.Join(folder, "demo"), peers: folder, docs: folder, seconds: 6, repeats: 3, scale: 1}
}

func expectText(t *testing.T, text string, wanted ...string) {
	t.Helper()
	squeezed := strings.Join(strings.Fields(text), " ")
	for _, want := range wanted {
		if !strings.Contains(squeezed, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func TestFullRunRewritesThePage(t *testing.T) {
	o := fakeProject(t, "demo", "jolt", "bullet")
	o.write = true
	if err := run(o, fakeLauncher(), io.Discard, io.Discard); err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(filepath.Join(o.docs, pageName))
	expectText(t, string(page),
		"intro "+beginMarker+" Measured on",
		"50% longer in the median case",
		"### Game scenes",
		"| voxels | Surefoot box | 0.40 | 10.00 × | 50.00 × |",
		"| mesh | Surefoot box, bisect cast | 2.40 | 1.67 × | 8.33 × |",
		"| mesh | Jolt 9.9 | 4.00 | 1.00 × | 5.00 × |",
		"| voxels | Surefoot capsule | 1.60 | 0.40 | 25% |",
		"| mesh | Surefoot box | 0.80 | 0.80 | 0.80 | 0.80 | 1.20 | 1.50 × |",
		"| mesh | Bullet | 20.00 | 20.00 | 20.00 | – | – | – |",
		"| mesh | Surefoot capsule | 4.80 | 3.00 | 1.60 × |",
		"No character ended under the ground",
		"("+chartName+") "+endMarker+" method")

	text, _ := os.ReadFile(filepath.Join(o.docs, chartName))
	if err := xml.Unmarshal(text, new(struct{})); err != nil {
		t.Error(err)
	}
	expectText(t, string(text), ">on voxels<", ">on mesh<", ">Jolt 9.9<", ">10,000<")
	for color, want := range map[string]int{"#0072B2": 2 * 5, "#777777": 2 * 3} { // the box and Bullet
		if dots := strings.Count(string(text), `"fill:`+color); dots != want {
			t.Errorf("the chart has %d points in %s, want %d", dots, color, want)
		}
	}
}

func TestAPageIsWrittenThroughItsLinkAndScenesToANewFolder(t *testing.T) {
	o := fakeProject(t, "demo", "jolt", "bullet", "linked.md")
	o.write, o.keep = true, filepath.Join(o.docs, "kept", "scenes")
	page := filepath.Join(o.docs, pageName)
	if err := errors.Join(os.Remove(page), os.Symlink("linked.md", page)); err != nil {
		t.Skip(err)
	}
	if err := run(o, fakeLauncher(), io.Discard, io.Discard); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(filepath.Join(o.docs, "linked.md"))
	expectText(t, string(text), "### Game scenes")
	if kept, err := os.ReadDir(o.keep); len(kept) < len(games) {
		t.Errorf("%d scenes were kept: %v", len(kept), err)
	}
}

func TestQuickRunWithBulletAlone(t *testing.T) {
	o := fakeProject(t, "demo", "bullet")
	o.quick = true
	var out strings.Builder
	if err := run(o, fakeLauncher(), &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	expectText(t, out.String(), "| µs | speed against Bullet | mean travel (m) |", "| voxels | Surefoot capsule | 1.60 | 12.50 × |")
	if page, _ := os.ReadFile(filepath.Join(o.docs, pageName)); string(page) != emptyPage || strings.Contains(out.String(), "10,000") {
		t.Errorf("a quick run changed the page or timed a large crowd:\n%s", &out)
	}
}

func TestMistakesAreNamedBeforeAnyRun(t *testing.T) {
	for want, spoil := range map[string]func(*options){
		"no demo program":           func(o *options) { o.demo += "-absent" },
		"no jolt or bullet program": func(o *options) { o.peers = t.TempDir() },
		"at least 1":                func(o *options) { o.repeats = 0 },
		"cannot go with -quick":     func(o *options) { o.write, o.quick = true, true },
		"needs the line": func(o *options) {
			o.write = true
			os.WriteFile(filepath.Join(o.docs, pageName), []byte(endMarker+beginMarker), 0o644)
		},
	} {
		o := fakeProject(t, "demo", "bullet")
		spoil(&o)
		expectText(t, fmt.Sprint(run(o, nil, io.Discard, io.Discard)), want)
	}
}

func TestJudge(t *testing.T) {
	starts := map[string]vec{"a": {3, 9, 4}, "b": {0, 9, 0}}
	out := output{Ticks: 100, Characters: 2, StepSeconds: 0.001}
	out.Last.Nodes = map[string]state{"a": {vec{0, 10, 0}}, "b": {vec{0, 8.9, 0}}} // the ground is at 10 m there
	if r, err := judge(out, starts); err != nil || math.Abs(r.cost-5) > 1e-9 || r.travel != 2.5 || r.lost != 1 {
		t.Errorf("got %+v, %v; want 5 µs, 2.5 m and one lost", r, err)
	}
	delete(out.Last.Nodes, "b")
	_, err := judge(out, starts)
	expectText(t, fmt.Sprint(err), "lacks the character b")
	_, err = judge(output{}, starts)
	expectText(t, fmt.Sprint(err), "0 ticks of 0 characters")
}

func TestLevelsEncloseTheCosts(t *testing.T) {
	if got, want := levelsAround(0.3, 24), []float64{0.2, 0.5, 1, 2, 5, 10, 20, 50}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// A peer that stands still or falls through would flatter or shame the others.
func TestPeersWalk(t *testing.T) {
	folder := os.Getenv("SUREFOOT_PEERS")
	if folder == "" {
		t.Skip("SUREFOOT_PEERS does not name a folder made by third_party/peers/build.sh")
	}
	runners, err := findRunners(os.Args[0], folder)
	if err != nil {
		t.Fatal(err)
	}
	var jobs []job
	for _, r := range runners {
		if r.peer {
			jobs = append(jobs, walking(r, terraces, 50), walking(r, meadow, 50))
		}
	}
	timer := timer{options: options{seconds: 2, repeats: 1}, folder: t.TempDir(), start: execute, progress: io.Discard}
	best, err := timer.measure(jobs)
	if err != nil {
		t.Fatal(err)
	}
	// Two seconds at 5 m/s, less the start and what is in the way.
	for j, r := range best {
		if r.travel < 7 || r.travel > 10 || r.lost > 0 {
			t.Errorf("%v: went %.1f m and lost %d; want 7 to 10 m and none lost", j, r.travel, r.lost)
		}
	}
}
