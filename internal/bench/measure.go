package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/surefoot-go/surefoot/internal/files"
)

// lostDepth is how far under the hills a character has surely fallen through, in metres.
const lostDepth = 1

// A launcher runs a program and returns its standard output.
type launcher func(program string, args ...string) ([]byte, error)

func execute(program string, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	command := exec.Command(program, args...)
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", program, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return out, nil
}

// output is what `demo bench` and the peers print.
type output struct {
	Engine      string // the peers' alone
	Ticks       int
	Characters  int
	StepSeconds float64
	Last        struct{ Nodes map[string]state }
}

type state struct{ Position vec }

// A result is a job's fastest run.
type result struct {
	engine string
	cost   float64 // µs for one character in one tick
	worst  float64 // the cost in the slowest run
	travel float64 // mean level distance from start to end, m
	lost   int     // characters that ended under the ground
}

// A timer writes scenes into its folder and times jobs on them.
type timer struct {
	options
	folder   string
	start    launcher
	progress io.Writer
	starts   map[crowd]map[string]vec // each character's place, by name, in the scenes written so far
}

// measure goes through all the jobs before repeating any, so that a busy
// spell spoils one run of several jobs and not every run of one.
func (t *timer) measure(jobs []job) (map[job]result, error) {
	best := map[job]result{}
	t.starts = map[crowd]map[string]vec{}
	if t.repeats > 1 {
		jobs = slices.Concat(headline(jobs), jobs, headline(jobs))
	}
	for round := range t.repeats {
		for i, j := range jobs {
			r, err := t.runOnce(j)
			if err != nil {
				return nil, fmt.Errorf("%v: %w", j, err)
			}
			fmt.Fprintf(t.progress, "[%d/%d] %v: %.2f µs\n", round*len(jobs)+i+1, t.repeats*len(jobs), j, r.cost)
			if earlier, ok := best[j]; ok {
				r.cost, r.worst, r.lost = min(r.cost, earlier.cost), max(r.worst, earlier.worst), max(r.lost, earlier.lost)
			}
			best[j] = r
		}
	}
	return best, nil
}

// headline returns the jobs that the main ratios come from. They are short, and so the most exposed to a busy spell.
func headline(jobs []job) []job {
	return slices.DeleteFunc(slices.Clone(jobs), func(j job) bool {
		return j.count != baseCount || j.idle || j.runner.maxCount != largeCount
	})
}

func (t *timer) runOnce(j job) (result, error) {
	path, err := t.sceneFile(j.crowd())
	if err != nil {
		return result{}, err
	}
	args := []string{"bench", path, "--seconds", strconv.Itoa(t.seconds)}
	if !j.runner.peer {
		args = append(args, "--threads", strconv.Itoa(j.threads))
	}
	text, err := t.start(j.runner.program, args...)
	if err != nil {
		return result{}, err
	}
	var out output
	if err := json.Unmarshal(text, &out); err != nil {
		return result{}, fmt.Errorf("reading its output: %w", err)
	}
	return judge(out, t.starts[j.crowd()])
}

func (t *timer) sceneFile(c crowd) (string, error) {
	path := filepath.Join(t.folder, c.fileName())
	if t.starts[c] != nil {
		return path, nil
	}
	s := c.scene(t.seconds, t.seed)
	t.starts[c] = map[string]vec{}
	for _, n := range s.Nodes {
		if n.Controller != nil {
			t.starts[c][n.Name] = n.Position
		}
	}
	text, err := json.Marshal(s)
	if err != nil {
		return "", err
	}
	return path, files.Replace(path, text, nil)
}

// judge works out the cost of a run, and what shows that its characters did the work.
func judge(out output, starts map[string]vec) (result, error) {
	count := len(starts)
	if out.Characters != count || out.Ticks <= 0 || out.StepSeconds <= 0 {
		return result{}, fmt.Errorf("it reports %d ticks of %d characters in %g s, for a scene of %d characters",
			out.Ticks, out.Characters, out.StepSeconds, count)
	}
	cost := out.StepSeconds * 1e6 / float64(out.Ticks*count)
	r := result{engine: out.Engine, cost: cost, worst: cost}
	for name, start := range starts {
		last, ok := out.Last.Nodes[name]
		if !ok {
			return result{}, fmt.Errorf("its output lacks the character %s", name)
		}
		end := last.Position
		r.travel += math.Hypot(end[0]-start[0], end[2]-start[2]) / float64(count)
		if end[1] < hills(end[0], end[2])-lostDepth {
			r.lost++
		}
	}
	return r, nil
}
