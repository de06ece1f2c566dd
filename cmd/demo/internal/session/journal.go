package session

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/disk"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/tuning"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// journal keeps what is unsaved on disk as it is made. It holds changes, not the
// scene, so a block costs one short line however large the scene is, and they
// can be put on top of a file that has been edited since.
type journal struct {
	log   *disk.Log // nil while nothing is unsaved
	cells map[Spot]Piece
	turns turns
	err   error

	abandoned []*disk.Log // by earlier runs
}

// record is one line of a journal. It replaces those before it for the same
// cell or, with no cell, the tuning.
type record struct {
	Cell     *[3]int         `json:"cell,omitempty"`
	On       string          `json:"on,omitempty"`    // the node whose grid has the cell
	Block    json.RawMessage `json:"block,omitempty"` // none for air
	Facing   voxel.Facing    `json:"facing,omitempty"`
	Reverted bool            `json:"reverted,omitempty"` // the cell is as the file has it again
	Turns    turns           `json:"turns,omitempty"`
}

// turns holds the file's value and the player's for each knob that was turned.
type turns map[string][2]float64

// swapped is among turns if the player's type is not the file's: 0 is a capsule and 1 a box.
const swapped = "box"

func (s *Session) turns() turns {
	now, all := controllerOf(s.tunable()), turns{}
	for _, k := range tuning.Knobs() {
		if was, is := k.Get(s.saved.settings), k.Get(now.settings); was != is {
			all[k.Name] = [2]float64{was, is}
		}
	}
	if now.box && !s.saved.box {
		all[swapped] = [2]float64{0, 1}
	} else if s.saved.box && !now.box {
		all[swapped] = [2]float64{1, 0}
	}
	return all
}

// journalStems lists where the scene's journals may be, best first: beside its
// file, and in the user's cache for a folder that cannot be written or an embedded scene.
func (s *Session) journalStems() []string {
	var stems []string
	if cache, err := os.UserCacheDir(); err == nil {
		name := filepath.Base(s.source.Name)
		if s.source.Path != "" {
			sum := sha256.Sum256([]byte(s.realPath()))
			name = fmt.Sprintf("%x", sum[:12])
		}
		stems = []string{filepath.Join(cache, "surefoot", name)}
	}
	if s.source.Path == "" {
		return append(stems, filepath.Base(s.source.Name))
	}
	return slices.Insert(stems, 0, s.realPath())
}

func (s *Session) realPath() string {
	path, _ := filepath.Abs(s.source.Path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// keep brings the journal up to date.
func (s *Session) keep() {
	j := &s.journal
	if !s.options.Journal || !s.Unsaved() {
		s.Discard()
		return
	}
	if j.log != nil && j.err == nil {
		if j.err = s.appendChanges(j); j.err == nil {
			return
		}
	}
	// A log that has failed may be gone or end in half a line, so a new one takes its place.
	next := journal{cells: map[Spot]Piece{}, abandoned: j.abandoned}
	if next.log, j.err = disk.NewLog(s.journalStems()); j.err != nil {
		return
	}
	if j.err = s.appendChanges(&next); j.err != nil {
		next.log.Remove()
		return
	}
	if j.log != nil && j.log.Path() == next.log.Path() { // it had been deleted
		j.log.Close()
	} else {
		s.Discard()
	}
	*j = next
}

func (s *Session) appendChanges(j *journal) error {
	var records []record
	for cell := range j.cells {
		if _, differs := s.unsaved[cell]; !differs {
			records = append(records, record{On: cell.On, Cell: &[3]int{cell.X, cell.Y, cell.Z}, Reverted: true})
			delete(j.cells, cell)
		}
	}
	for cell, change := range s.unsaved {
		if kept, known := j.cells[cell]; known && kept.is(change.now) {
			continue
		}
		r := record{On: cell.On, Cell: &[3]int{cell.X, cell.Y, cell.Z}, Facing: change.now.Facing}
		if !change.now.Air() {
			r.Block = editor.EncodeBlock(change.now.Block)
		}
		records, j.cells[cell] = append(records, r), change.now
	}
	if now := s.turns(); !maps.Equal(now, j.turns) {
		records, j.turns = append(records, record{Turns: now}), now
	}
	var lines []byte
	for _, r := range records {
		line, err := json.Marshal(r)
		if err != nil {
			return err
		}
		lines = append(append(lines, line...), '\n')
	}
	return j.log.Append(lines)
}

// JournalError returns why what is unsaved could not be kept on disk, or nil.
func (s *Session) JournalError() error { return s.journal.err }

// Discard deletes the journal, for when what is unsaved is not wanted or is safe elsewhere.
func (s *Session) Discard() {
	if s.journal.log != nil {
		s.journal.log.Remove()
	}
	s.journal = journal{abandoned: s.journal.abandoned}
}
