// Bench times crowds of characters, and whole game scenes, on Surefoot and on the engines in
// third_party/peers, and prints the comparison. `make bench` builds what it
// needs and runs it; docs/performance.md describes the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

type options struct {
	demo, peers         string
	docs, chart         string
	keep                string
	seconds, repeats    int
	seed                uint64
	scale               int
	quick, games, write bool
}

func main() {
	var o options
	flag.StringVar(&o.demo, "demo", "build/demo-headless", "the demo `program`")
	flag.StringVar(&o.peers, "peers", "build/peers", "the `folder` of the jolt and bullet programs")
	flag.StringVar(&o.docs, "docs", "docs", "the `folder` that -write updates")
	flag.StringVar(&o.chart, "chart", "build/crowd-cost.svg", "the `file` for the chart of a full run without -write")
	flag.StringVar(&o.keep, "keep", "", "keep the scenes in this `folder`, to profile or to play")
	flag.IntVar(&o.seconds, "seconds", 6, "simulated seconds in each run of a crowd")
	flag.IntVar(&o.repeats, "repeats", 3, "runs of each case, of which the fastest counts")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the starting places and the input")
	flag.BoolVar(&o.quick, "quick", false, "time only the crowd of 1,000")
	flag.BoolVar(&o.games, "games", false, "time only the game scenes")
	flag.IntVar(&o.scale, "scale", 1, "multiplies the size of each game scene")
	flag.BoolVar(&o.write, "write", false, "put the tables and the chart in docs/performance.md")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(o, execute, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (o options) validate() error {
	if o.seconds < 1 || o.repeats < 1 || o.scale < 1 {
		return errors.New("-seconds, -repeats and -scale must be at least 1")
	}
	if o.quick && o.games {
		return errors.New("-quick leaves out the game scenes, so it cannot go with -games")
	}
	if !o.write {
		return nil
	}
	if o.quick || o.games || o.scale > 1 {
		return errors.New("-write needs every table as it is, so it cannot go with -quick, -games or -scale")
	}
	_, _, err := readPage(o.docs) // fails now, not after minutes of measuring
	return err
}

func run(o options, start launcher, out, progress io.Writer) error {
	if err := o.validate(); err != nil {
		return err
	}
	runners, err := findRunners(o.demo, o.peers)
	if err != nil {
		return err
	}
	folder := o.keep
	if folder == "" {
		if folder, err = os.MkdirTemp("", "surefoot-bench-"); err != nil {
			return err
		}
		defer os.RemoveAll(folder)
	} else if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	timer := timer{options: o, folder: folder, start: start, progress: progress}
	r := report{options: o, runners: runners, machine: describeMachine()}
	if !o.quick {
		if r.played, err = timer.play(runners); err != nil {
			return err
		}
	}
	if o.games {
		_, err := io.WriteString(out, r.gameTables())
		return err
	}
	if r.best, err = timer.measure(plan(runners, o.quick)); err != nil {
		return err
	}
	return publish(r, out, progress)
}

func publish(r report, out, progress io.Writer) error {
	if _, err := io.WriteString(out, r.markdown()); err != nil || r.quick {
		return err
	}
	chart, err := r.svg()
	if err != nil {
		return err
	}
	if r.write {
		fmt.Fprintln(progress, "Writing", filepath.Join(r.docs, pageName), "and its chart")
		return writePage(r.docs, r.markdown(), chart)
	}
	fmt.Fprintln(progress, "Writing the chart to", r.chart)
	return writeChart(r.chart, chart)
}
