package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/online"
	"github.com/surefoot-go/surefoot/controllers/netplay/quiclink"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// joiner gets a scene onto a server, with a camera if that is wanted.
type joiner func(scene *editor.Scene, camera bool) (*online.Visit, error)

func defineJoin(flags *flag.FlagSet, c console) func([]string) error {
	address := flags.String("server", "", "the server's `HOST:PORT`")
	code := flags.String("code", "", "the join `CODE` that the server printed")
	name := flags.String("as", "", "play the scene's character `NAME` (default: a new one)")
	seconds, inWindow := secondsFlag(flags), defineVisit(flags, c)
	trace := c.outputFlag(flags, "trace", "with --seconds, write a line for each tick to `FILE`")
	join := func(scene *editor.Scene, camera bool) (*online.Visit, error) {
		conn, err := quiclink.Dial(context.Background(), *address, *code)
		if err != nil {
			return nil, err
		}
		visit, err := online.Join(scene, conn, *name)
		if err != nil {
			return nil, err
		}
		if err = visit.Wait(context.Background()); err == nil {
			err = visit.Begin(camera)
		}
		if err != nil {
			err = fmt.Errorf("joining %s: %w", *address, cmp.Or(visit.Err(), err))
			visit.Close()
		}
		return visit, err
	}
	return func(operands []string) error {
		switch {
		case *address == "":
			return usageError("--server is missing")
		case *code == "":
			return usageError("--code is missing")
		case *seconds < 0 && *trace != "":
			return usageError("--trace needs --seconds")
		case *seconds < 0:
			return inWindow(operands[0], join)
		}
		scene, err := c.build(operands[0], 0)
		if err != nil {
			return err
		}
		defer scene.Close()
		visit, err := join(scene, false)
		if err != nil {
			return err
		}
		defer visit.Close()
		if err := runLive(scene, *seconds, *trace, liveRun{pace: visit.Pace, ended: visit.Err}); err != nil {
			return err
		}
		stats := visit.Stats()
		_, err = fmt.Fprintf(c.out, `{"ticks":%d,"corrections":%d,"leadSeconds":%.3f}`+"\n", stats.Ticks, stats.Corrections, stats.Lead.Seconds())
		return err
	}
}
