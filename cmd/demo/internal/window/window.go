// Package window is the demo's game: it opens the window, and joins the
// session, the stage, the builder, the controls and the HUD.
package window

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/online"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// Source says where a scene comes from: a file, or the text of an embedded scene.
type Source = session.Source

// Options are what Play and Shot share.
type Options struct {
	Source        Source
	Width, Height int  // 0 for 960×540
	Overlay       bool // draw the player's shapes, casts and contacts
	Threads       int
	Report        io.Writer // gets the name of each file that is written; nil for standard output
	// Loading runs the first load, and may show its progress and its warnings. Nil just runs it.
	Loading func(Load) error `json:"-"`
	// Join, if set, gets the scene onto a server before it is shown.
	Join func(*editor.Scene) (*online.Visit, error) `json:"-"`
}

// Load reads and builds a scene, and tells progress of each stage of that.
type Load = func(progress func(stage string)) (*editor.Document, error)

const largestSide = 8192 // pixels

func (o Options) withDefaults() (Options, error) {
	if o.Width == 0 && o.Height == 0 {
		o.Width, o.Height = 960, 540
	}
	if o.Report == nil {
		o.Report = os.Stdout
	}
	if o.Loading == nil {
		o.Loading = func(load Load) error {
			_, err := load(func(string) {})
			return err
		}
	}
	if min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > largestSide {
		return o, fmt.Errorf("a size of %dx%d is past the limit: each side must be from 1 to %d", o.Width, o.Height, largestSide)
	}
	return o, nil
}

// Play runs a scene in a window until the player quits. It must be called
// from the main goroutine, and only once.
func Play(o Options) error { return play(o, func(*game) {}) }

func play(o Options, afterFrame func(*game)) (err error) {
	g, err := openGame(o, true, true)
	if err != nil {
		return err
	}
	defer g.close()
	defer func() { err = g.rescue(err) }()
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(stop)
	signal.Ignore(syscall.SIGPIPE) // the game goes on when the reader of its output has gone
	if err := g.listen(); err != nil {
		return err
	}
	for !g.quitting && len(stop) == 0 {
		if err := g.frame(); err != nil {
			return err
		}
		afterFrame(g)
	}
	return nil
}
