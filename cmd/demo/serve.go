package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/online"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/controllers/netplay/quiclink"
	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

func defineServe(flags *flag.FlagSet, c console) func([]string) error {
	seconds, threads := secondsFlag(flags), threadsFlag(flags)
	address := flags.String("listen", "", "take players at `HOST:PORT` (default: a free port on the loopback)")
	trace := c.outputFlag(flags, "trace", "write a line for each tick to `FILE`")
	return func(operands []string) error {
		s, err := c.open(operands[0], *threads)
		if err != nil {
			return err
		}
		defer s.Close()
		listener, err := quiclink.Listen(*address)
		if err != nil {
			return err
		}
		defer listener.Close()
		host, err := online.Serve(s, listener, c.log)
		if err != nil {
			return err
		}
		defer host.Close()
		signal.Ignore(syscall.SIGPIPE) // the game goes on when the reader of its output has gone
		err = runLive(s.Live(), *seconds, *trace, liveRun{begin: func() error {
			return json.NewEncoder(c.out).Encode(map[string]string{"address": listener.Address(), "code": listener.Code()})
		}})
		return cmp.Or(c.keepBuilding(s), err)
	}
}

func (c console) open(name string, threads int) (s *session.Session, err error) {
	source, err := findScene(name)
	if err != nil {
		return nil, err
	}
	err = c.watch(name, func(stage func(string)) (*editor.Document, error) {
		if s, err = session.Open(source, session.Options{Threads: threads}, stage); err != nil {
			return nil, err
		}
		return s.Live().Document(), nil
	})
	if err != nil && s != nil {
		s.Close()
	}
	return s, err
}

// keepBuilding writes what the players have built to a scene of its own.
func (c console) keepBuilding(s *session.Session) error {
	if s.Edits() == 0 {
		return nil
	}
	path, err := s.SaveCopy()
	if err == nil {
		fmt.Fprintln(c.log, files.Printable("Kept what was built in "+path))
	}
	return err
}

// liveRun is what differs between a server's run and a client's. Each may be nil.
type liveRun struct {
	begin func() error
	// pace returns the scene's time for some of the clock's.
	pace  func(time.Duration) time.Duration
	ended func() error
}

// runLive runs a scene in real time until it is interrupted or, unless they are negative, for some seconds.
func runLive(scene *editor.Scene, seconds float64, tracePath string, run liveRun) (err error) {
	afterTick := func() error { return nil }
	if tracePath != "" {
		file, failure := os.Create(tracePath)
		if failure != nil {
			return failure
		}
		trace, tracer := bufio.NewWriter(file), editor.NewTracer(scene)
		defer func() { err = cmp.Or(err, trace.Flush(), file.Close()) }()
		afterTick = func() error {
			_, err := trace.Write(tracer.AppendLine(trace.AvailableBuffer()))
			return err
		}
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	ticks := int64(math.MaxInt64)
	if seconds >= 0 {
		ticks = ticksIn(scene, seconds)
	}
	if run.begin != nil {
		err = run.begin()
	}
	for pacer := new(online.Pacer); ticks > 0 && err == nil && interrupted.Err() == nil; ticks-- {
		length := float64(time.Second) / scene.Document().TickRate
		if run.pace != nil {
			length /= run.pace(time.Second).Seconds()
		}
		pacer.Wait(time.Duration(length))
		if err = cmp.Or(scene.Step(), afterTick()); err == nil && run.ended != nil {
			err = run.ended()
		}
	}
	return err
}
