package livescene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

const (
	// maxRecorded entries are over an hour of a new direction on every tick at 60 Hz.
	maxRecorded = 250_000
	// maxGlances is how many entries in a row may only move the camera.
	maxGlances = 120
)

// recording keeps the entries that were applied, in bounded memory.
type recording struct {
	on, full bool
	loaded   bool // a saved game, which no script can replay
	entries  []scenedoc.Entry
	glances  int // how many of the last entries only move the camera
}

func (r *recording) add(e scenedoc.Entry) {
	if !r.on || r.full || r.loaded {
		return
	}
	switch {
	case !e.OnlyLooks():
		r.glances = 0
	case r.glances < maxGlances:
		r.glances++
	default: // the simulation does not see the camera, so only where it ends up is kept
		last := &r.entries[len(r.entries)-1]
		*last = scenedoc.Entry{At: e.At, Look: cmp.Or(e.Look, last.Look), Distance: cmp.Or(e.Distance, last.Distance)}
		return
	}
	if r.full = len(r.entries) == maxRecorded; r.full {
		r.entries = nil
		return
	}
	r.entries = append(r.entries, e)
}

// Recording returns the document's file with all that has been applied in its script.
func (s *Scene) Recording() ([]byte, error) {
	switch r := &s.recording; {
	case !r.on:
		return nil, errors.New("the scene was built without recording")
	case r.loaded:
		return nil, errors.New("a recording cannot replay the loading of a saved game; a reload starts a new one")
	case r.full:
		return nil, fmt.Errorf("the recording is past the limit of %d entries; a reload starts a new one", maxRecorded)
	default:
		return scenedoc.Edit(s.doc.Text(), scenedoc.Changes{Blocks: s.newBlocks(), Script: r.entries})
	}
}
