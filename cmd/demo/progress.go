package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/surefoot-go/surefoot/internal/files"
)

// progressDelay is how long a load may take in silence.
const progressDelay = time.Second

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// progress keeps one line of a terminal up to date while a long load lasts.
type progress struct {
	stage   atomic.Pointer[string]
	done    chan struct{}
	showing sync.WaitGroup
}

func (c console) startProgress(name string, delay time.Duration) *progress {
	p := &progress{done: make(chan struct{})}
	p.setStage("opening")
	if c.terminal {
		p.showing.Go(func() { p.show(c.log, files.Printable(filepath.Base(name)), delay) })
	}
	return p
}

func (p *progress) setStage(stage string) { p.stage.Store(&stage) }

func (p *progress) show(terminal io.Writer, name string, delay time.Duration) {
	const clearLine = "\r\x1b[K"
	start, shown := time.Now(), false
	for {
		select {
		case <-p.done:
			if shown {
				fmt.Fprint(terminal, clearLine)
			}
			return
		case <-time.After(delay):
			// Under 80 columns, since a line that wraps cannot be cleared.
			fmt.Fprintf(terminal, "%sloading %.24s: %.34s (%.0f s)", clearLine, name, *p.stage.Load(), time.Since(start).Seconds())
			shown, delay = true, 200*time.Millisecond
		}
	}
}

// stop takes the line away.
func (p *progress) stop() {
	close(p.done)
	p.showing.Wait()
}
