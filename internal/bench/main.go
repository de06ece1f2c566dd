// Bench times crowds of characters on Surefoot and on the engines in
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
	demo, peers      string
	docs, chart      string
	keep             string
	seconds, repeats int
	seed             uint64
	quick, write     bool
}

func main() {
	var o options
	flag.StringVar(&o.demo, "demo", "build/demo", "the demo `program`")
	flag.StringVar(&o.peers, "peers", "build/peers", "the `folder` of the jolt and bullet programs")
	flag.StringVar(&o.docs, "docs", "docs", "the `folder` that -write updates")
	flag.StringVar(&o.chart, "chart", "build/crowd-cost.svg", "the `file` for the chart of a full run without -write")
	flag.StringVar(&o.keep, "keep", "", "keep the scenes in this `folder`, to profile or to play")
	flag.IntVar(&o.seconds, "seconds", 6, "simulated seconds in each run")
	flag.IntVar(&o.repeats, "repeats", 3, "runs of each case, of which the fastest counts")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the starting places and the input")
	flag.BoolVar(&o.quick, "quick", false, "time only the crowd of 1,000")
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
	if o.seconds < 1 || o.repeats < 1 {
		return errors.New("-seconds and -repeats must be at least 1")
	}
	if !o.write {
		return nil
	}
	if o.quick {
		return errors.New("-write needs every table, so it cannot go with -quick")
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
	}
	timer := timer{options: o, folder: folder, start: start, progress: progress}
	best, err := timer.measure(plan(runners, o.quick))
	if err != nil {
		return err
	}
	return publish(report{options: o, runners: runners, best: best, machine: describeMachine()}, out, progress)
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
	return writeFile(r.chart, []byte(chart))
}
