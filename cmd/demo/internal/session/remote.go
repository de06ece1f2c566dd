package session

import "github.com/surefoot-go/surefoot/plugin/voxel"

// Delegate hands all building to put, as a visitor does to its host. Nothing is then the session's to save or reload.
func (s *Session) Delegate(put func(voxel.Cell, Piece) error) { s.delegate = put }

// Edits returns how many cells differ from the file.
func (s *Session) Edits() int { return len(s.unsaved) }
