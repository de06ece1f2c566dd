package main

import (
	"bufio"
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/pprof"
	"time"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

const secondsMissing = usageError("--seconds is missing")

func ticksIn(scene *editor.Scene, seconds float64) int64 {
	return int64(math.Round(seconds * scene.Document().TickRate))
}

func defineRun(flags *flag.FlagSet, c console) func([]string) error {
	seconds, threads := secondsFlag(flags), threadsFlag(flags)
	trace := c.outputFlag(flags, "trace", "write a line for each tick to `FILE`")
	save := c.outputFlag(flags, "save", "write a saved game to `FILE` after the last tick")
	resume := c.inputFlag(flags, "resume", "go on from the saved game in `FILE`")
	return func(operands []string) error {
		if *seconds < 0 {
			return secondsMissing
		}
		scene, err := c.build(operands[0], *threads)
		if err != nil {
			return err
		}
		defer scene.Close()
		if *resume != "" {
			if err := session.Resume(scene, *resume); err != nil {
				return err
			}
		}
		var last []byte
		if *trace == "" {
			last, _, err = runQuietly(scene, ticksIn(scene, *seconds))
		} else {
			last, err = runTraced(scene, ticksIn(scene, *seconds), *trace)
		}
		if err == nil && *save != "" {
			err = session.SaveGame(scene, *save)
		}
		if err != nil {
			return err
		}
		_, err = c.out.Write(last)
		return err
	}
}

// runQuietly returns the last trace line and the time that the ticks took. Only
// the last tick's events are gathered.
func runQuietly(scene *editor.Scene, ticks int64) (last []byte, took time.Duration, err error) {
	start := time.Now()
	for ; ticks > 1 && err == nil; ticks-- {
		err = scene.Step()
	}
	tracer := editor.NewTracer(scene)
	if ticks > 0 && err == nil {
		err = scene.Step()
	}
	took = time.Since(start)
	return tracer.AppendLine(nil), took, err
}

func runTraced(scene *editor.Scene, ticks int64, path string) (last []byte, err error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	trace, tracer := bufio.NewWriterSize(file, 1<<16), editor.NewTracer(scene)
	last = tracer.AppendLine(nil)
	for ; ticks > 0 && err == nil; ticks-- {
		if err = scene.Step(); err == nil {
			last = tracer.AppendLine(last[:0])
			_, err = trace.Write(last)
		}
	}
	return last, cmp.Or(err, trace.Flush(), file.Close())
}

func defineBench(flags *flag.FlagSet, c console) func([]string) error {
	seconds, threads := secondsFlag(flags), threadsFlag(flags)
	profile := c.outputFlag(flags, "cpuprofile", "write a profile of the ticks to `FILE`, for go tool pprof")
	return func(operands []string) error {
		if *seconds < 0 {
			return secondsMissing
		}
		start := time.Now()
		scene, err := c.build(operands[0], *threads)
		if err != nil {
			return err
		}
		defer scene.Close()
		loading, ticks := time.Since(start), ticksIn(scene, *seconds)
		characters := scene.Document().Summary().Characters
		stopProfile, err := startProfile(*profile)
		if err != nil {
			return err
		}
		runtime.GC() // or the garbage of loading would be collected on the ticks' time
		last, stepping, err := runQuietly(scene, ticks)
		if err = cmp.Or(err, stopProfile()); err != nil {
			return err
		}
		_, err = fmt.Fprintf(c.out, `{"ticks":%d,"characters":%d,"loadSeconds":%.9f,"stepSeconds":%.9f,"hash":"%016x","last":%s}`+"\n",
			ticks, characters, loading.Seconds(), stepping.Seconds(), scene.World().Hash(), bytes.TrimSpace(last))
		return err
	}
}

func startProfile(path string) (stop func() error, err error) {
	if path == "" {
		return func() error { return nil }, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	runtime.GC() // keeps the collection out of the profile
	if err := pprof.StartCPUProfile(file); err != nil {
		return nil, cmp.Or(err, file.Close())
	}
	return func() error {
		pprof.StopCPUProfile()
		return file.Close()
	}, nil
}
