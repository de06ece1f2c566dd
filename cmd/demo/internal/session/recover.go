package session

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/disk"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/tuning"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// Recoverable reports whether an earlier run left unsaved changes to this scene.
// Answer with Recover, DiscardEarlier or Postpone.
func (s *Session) Recoverable() bool { return len(s.journal.abandoned) > 0 }

// Recover applies the changes of earlier runs, which are then unsaved changes of
// this one. A journal is deleted only once all of it is in this run's own.
func (s *Session) Recover() (failures error) {
	for _, log := range s.journal.abandoned {
		err := s.replay(log.Lines)
		s.keep()
		if err = cmp.Or(err, s.journal.err); err == nil {
			log.Remove()
		} else {
			failures = errors.Join(failures, fmt.Errorf("not all could be brought back, so %s stays: %w", log.Path(), err))
		}
	}
	s.Postpone()
	return failures
}

// DiscardEarlier deletes the changes of earlier runs.
func (s *Session) DiscardEarlier() { s.release((*disk.Log).Remove) }

// Postpone leaves the changes of earlier runs for the next one.
func (s *Session) Postpone() { s.release((*disk.Log).Close) }

func (s *Session) release(how func(*disk.Log)) {
	for _, log := range s.journal.abandoned {
		how(log)
	}
	s.journal.abandoned = nil
}

// replay applies all that it can of a journal, and returns the first failure.
func (s *Session) replay(lines [][]byte) (first error) {
	cells, blocks := map[Spot]record{}, map[string]voxel.Block{"": {}}
	var turned turns
	for i, line := range lines {
		var r record
		switch err := json.Unmarshal(line, &r); {
		case err != nil || r.Facing > voxel.MinusZ:
			first = cmp.Or(first, fmt.Errorf("its change number %d is damaged", i+1))
		case r.Cell == nil:
			turned = r.Turns
		default:
			cells[Spot{r.On, voxel.Cell{X: r.Cell[0], Y: r.Cell[1], Z: r.Cell[2]}}] = r
		}
	}
	for _, cell := range slices.SortedFunc(maps.Keys(cells), compareCells) {
		r := cells[cell]
		block, known := blocks[string(r.Block)]
		var err error
		if !known {
			block, err = editor.DecodeBlock(r.Block)
		}
		if err == nil && !r.Reverted {
			blocks[string(r.Block)], err = block, s.put(cell, Piece{block, r.Facing})
		}
		first = cmp.Or(first, err)
	}
	return cmp.Or(first, s.retune(turned))
}

// retune follows the rule of a reload: a setting that the file has changed since keeps the file's value.
func (s *Session) retune(turned turns) error {
	if len(turned) == 0 {
		return nil
	}
	if s.Player() == nil {
		return errors.New("the scene has no character to take the tuning")
	}
	if turn, ok := turned[swapped]; ok && (turn[1] == 1) != controllerOf(s.Player()).box {
		_ = s.live.Swap(s.live.Player()) // as in a reload
	}
	settings := s.Player().Settings()
	for _, k := range tuning.Knobs() {
		if turn, ok := turned[k.Name]; ok && k.Get(s.saved.settings) == turn[0] {
			k.Set(&settings, turn[1])
		}
	}
	return s.live.Tune(s.live.Player(), settings)
}
