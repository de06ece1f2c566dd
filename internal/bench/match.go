package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-go/surefoot/internal/files"
)

// A match is one game scene on Surefoot and on Jolt.
type match struct {
	game
	ours, onTwo, jolt score
}

// A score is the fastest run of a game. It is zero for one that was not played.
type score struct {
	tick   float64 // ms
	memory float64 // the process's peak, MiB
	travel float64 // mean distance from start to end of all that can move, m
	lost   int     // how many of those ended under the ground, in the worst run
}

// play times every game, on each engine in turn, before it repeats any.
func (t *timer) play(runners []runner) ([]match, error) {
	matches, scenes := make([]match, len(games)), make([]scene, len(games))
	for i, g := range games {
		matches[i].game, scenes[i] = g, g.scene(t.scale, t.seed)
		text, err := json.Marshal(scenes[i])
		if err == nil {
			err = files.Replace(t.gameFile(g), text, nil)
		}
		if err != nil {
			return nil, err
		}
	}
	demo, jolt := runners[0].program, slices.IndexFunc(runners, func(r runner) bool { return r.name == "Jolt" })
	for round := range t.repeats {
		for i := range matches {
			m, s := &matches[i], &scenes[i]
			err := t.improve(&m.ours, m.game, s, demo, "--threads", "1")
			if err == nil && jolt >= 0 {
				err = t.improve(&m.jolt, m.game, s, runners[jolt].program)
			}
			if err == nil {
				err = t.improve(&m.onTwo, m.game, s, demo, "--threads", "2")
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", m.name, err)
			}
			fmt.Fprintf(t.progress, "[%d/%d] %s: %.2f ms\n", round*len(games)+i+1, t.repeats*len(games), m.name, m.ours.tick)
		}
	}
	return matches, nil
}

func (t *timer) gameFile(g game) string { return filepath.Join(t.folder, g.name+".json") }

// improve plays a game once more, and keeps the better score. GNU time reads the
// peak memory: a child of this process would count this one's memory as its own.
func (t *timer) improve(best *score, g game, s *scene, program string, flags ...string) error {
	peakFile := filepath.Join(t.folder, "peak.txt")
	text, err := t.start("time", append([]string{"-f", "%M", "-o", peakFile, program, "bench", t.gameFile(g), "--seconds", strconv.Itoa(g.seconds)}, flags...)...)
	if err != nil {
		return err
	}
	var out output
	if err := json.Unmarshal(text, &out); err != nil {
		return fmt.Errorf("reading its output: %w", err)
	}
	now, err := scoreOf(out, s)
	if err != nil {
		return err
	}
	if text, err = os.ReadFile(peakFile); err == nil {
		now.memory, err = strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	}
	now.memory, now.lost = now.memory/1024, max(now.lost, best.lost)
	if best.lost = now.lost; best.tick == 0 || now.tick < best.tick {
		*best = now
	}
	return err
}

func scoreOf(out output, s *scene) (score, error) {
	const underground = -0.3 // m
	if out.Ticks <= 0 || out.StepSeconds <= 0 {
		return score{}, fmt.Errorf("it reports %d ticks in %g s", out.Ticks, out.StepSeconds)
	}
	removed := map[string]bool{}
	for _, e := range s.Script {
		removed[e.Node] = removed[e.Node] || e.Remove
	}
	result, count := score{tick: 1000 * out.StepSeconds / float64(out.Ticks)}, 0.0
	for _, n := range s.Nodes {
		if n.Name == "" || removed[n.Name] {
			continue
		}
		last, ok := out.Last.Nodes[n.Name]
		if !ok {
			return score{}, fmt.Errorf("its output lacks the node %s", n.Name)
		}
		from, to := n.Position, last.Position
		result.travel += math.Hypot(math.Hypot(to[0]-from[0], to[2]-from[2]), to[1]-from[1])
		if count++; to[1] < underground {
			result.lost++
		}
	}
	result.travel /= count
	return result, nil
}

// gameTables lists the games from the best against Jolt to the worst.
func (r report) gameTables() string {
	speed := func(m match) float64 { return m.jolt.tick / m.ours.tick }
	played := slices.SortedStableFunc(slices.Values(r.played), func(a, b match) int { return cmp.Compare(speed(b), speed(a)) })
	var rows [][]string
	product, lost, joltLost := 1.0, 0, 0
	for _, m := range played {
		pair := func(format string, ours, jolt float64) string {
			if m.jolt.tick == 0 {
				return fmt.Sprintf(format, ours)
			}
			return fmt.Sprintf(format+" / "+format, ours, jolt)
		}
		rows = append(rows, []string{m.name, fmt.Sprintf(m.about, thousands(m.size*r.scale)), ratio(m.jolt.tick, m.ours.tick),
			pair("%.2f", m.ours.tick, m.jolt.tick), pair("%.0f", m.ours.memory, m.jolt.memory), pair("%.2f", m.ours.travel, m.jolt.travel), ratio(m.ours.tick, m.onTwo.tick)})
		product, lost, joltLost = product*speed(m), lost+max(m.ours.lost, m.onTwo.lost), joltLost+m.jolt.lost
	}
	text := table("Game scenes", []string{"scene", "what happens", "speed against Jolt", "ms a tick", "peak MiB", "mean travel (m)", "speed-up on two threads"}, rows)
	if product == 0 {
		return text + fmt.Sprintf("\nJolt was not run. Surefoot let %d things fall through the ground.\n", lost)
	}
	return text + fmt.Sprintf("\nEach pair is Surefoot's figure and then Jolt's, both on one thread. The geometric mean of the speeds is %s.\n"+
		"Surefoot let %d things fall through the ground, and Jolt %d.\n", ratio(math.Pow(product, 1/float64(len(played))), 1), lost, joltLost)
}
