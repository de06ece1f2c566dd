package main

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
)

const (
	baseCount  = 1000
	largeCount = 10000
)

// counts are the crowd sizes of the chart.
var counts = []int{100, 300, baseCount, 3000, largeCount}

// A runner is one controller under test.
type runner struct {
	name       string
	program    string
	kind, cast string // of the controllers in its scenes
	peer       bool
	maxCount   int        // the largest crowd that it is given
	color      color.RGBA // in the chart; it is left out without one
}

// findRunners lists Surefoot's controllers and then the peers that were built.
// Jolt comes first of those, as the faster.
func findRunners(demo, peers string) ([]runner, error) {
	demo, err := filepath.Abs(demo) // a bare name would be looked for on PATH
	if err == nil {
		_, err = os.Stat(demo)
	}
	if err != nil {
		return nil, fmt.Errorf("no demo program; `make bench` builds it: %w", err)
	}
	if peers, err = filepath.Abs(peers); err != nil {
		return nil, err
	}
	runners := []runner{
		{name: "Surefoot box", program: demo, kind: "box", maxCount: largeCount, color: color.RGBA{R: 0x00, G: 0x72, B: 0xb2, A: 255}},
		{name: "Surefoot box, bisect cast", program: demo, kind: "box", cast: "bisect", maxCount: baseCount},
		{name: "Surefoot capsule", program: demo, kind: "capsule", maxCount: largeCount, color: color.RGBA{R: 0x00, G: 0x9e, B: 0x73, A: 255}},
	}
	for _, peer := range []runner{
		{name: "Jolt", program: filepath.Join(peers, "jolt"), kind: "capsule", peer: true, maxCount: largeCount, color: color.RGBA{R: 0xd5, G: 0x5e, B: 0x00, A: 255}},
		// Larger crowds would take it longer than all the other runs together.
		{name: "Bullet", program: filepath.Join(peers, "bullet"), kind: "capsule", peer: true, maxCount: baseCount, color: color.RGBA{R: 0x77, G: 0x77, B: 0x77, A: 255}},
	} {
		if _, err := os.Stat(peer.program); err == nil {
			runners = append(runners, peer)
		}
	}
	if !runners[len(runners)-1].peer {
		return nil, fmt.Errorf("no jolt or bullet program in %s; `make bench` builds them", peers)
	}
	return runners, nil
}

// A job is one figure to measure.
type job struct {
	runner  runner
	terrain terrain
	count   int
	threads int
	idle    bool
}

func walking(r runner, t terrain, count int) job {
	return job{runner: r, terrain: t, count: count, threads: 1}
}

func idling(r runner, t terrain) job {
	return job{runner: r, terrain: t, count: baseCount, threads: 1, idle: true}
}

func threaded(r runner, t terrain) job {
	return job{runner: r, terrain: t, count: largeCount, threads: 2}
}

func (j job) crowd() crowd {
	return crowd{terrain: j.terrain, count: j.count, kind: j.runner.kind, cast: j.runner.cast, idle: j.idle}
}

func (j job) String() string {
	text := fmt.Sprintf("%s, %s on %s", j.runner.name, thousands(j.count), j.terrain)
	if j.idle {
		text += ", idle"
	}
	if j.threads > 1 {
		text += fmt.Sprintf(", %d threads", j.threads)
	}
	return text
}

// plan puts the jobs that are compared next to each other, so that they meet the same load.
func plan(runners []runner, quick bool) []job {
	var jobs []job
	for _, t := range terrains {
		for _, count := range counts {
			for _, r := range runners {
				if count == baseCount || !quick && r.color.A != 0 && count <= r.maxCount {
					jobs = append(jobs, jobsOf(r, t, count)...)
				}
			}
		}
	}
	return jobs
}

func jobsOf(r runner, t terrain, count int) []job {
	jobs := []job{walking(r, t, count)}
	if count == baseCount && r.cast == "" {
		jobs = append(jobs, idling(r, t))
	}
	if count == largeCount && !r.peer {
		jobs = append(jobs, threaded(r, t))
	}
	return jobs
}
