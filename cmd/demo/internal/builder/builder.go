// Package builder aims at, places and removes blocks, with undo and redo. It
// needs no window.
package builder

import (
	"errors"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// What a builder refuses, in words for the player.
var (
	ErrOutOfReach    = errors.New("nothing to build on within reach")
	ErrNoBlock       = errors.New("no block within reach")
	ErrTaken         = errors.New("that cell is taken")
	ErrNothingToUndo = errors.New("nothing to undo")
	ErrNothingToRedo = errors.New("nothing to redo")
)

// Builder edits a session's voxels. Its history outlasts reloads and saves.
type Builder struct {
	Inventory
	session      *session.Session
	done, undone []change
}

// change puts a piece in a cell.
type change struct {
	cell  session.Spot
	piece session.Piece
}

// New returns a builder with the first material in hand.
func New(s *session.Session) *Builder { return &Builder{Inventory: newInventory(), session: s} }

// Place puts what is in hand against what is aimed at.
func (b *Builder) Place(t Target) error {
	if !t.CanPlace {
		return ErrOutOfReach
	}
	if there := b.session.At(t.Spot(t.Free)); !there.Air() && there.Block.Zone != voxel.Water {
		return ErrTaken
	}
	t.Piece.Block = b.session.Match(t.On, t.Piece.Block)
	return b.edit(change{t.Spot(t.Free), t.Piece})
}

// Remove takes away the block that is aimed at.
func (b *Builder) Remove(t Target) error {
	if !t.OnBlock {
		return ErrNoBlock
	}
	return b.edit(change{cell: t.Spot(t.Block)})
}

// Pick takes the material and the shape of the block that is aimed at.
func (b *Builder) Pick(t Target) error {
	if !t.OnBlock {
		return ErrNoBlock
	}
	b.take(b.session.At(t.Spot(t.Block)).Block)
	return nil
}

// Undo takes back the last edit.
func (b *Builder) Undo() error { return b.replay(&b.done, &b.undone, ErrNothingToUndo) }

// Redo makes the last undone edit again.
func (b *Builder) Redo() error { return b.replay(&b.undone, &b.done, ErrNothingToRedo) }

func (b *Builder) edit(c change) error {
	err := b.apply(c, &b.done)
	if err == nil {
		b.undone = nil
	}
	return err
}

// replay leaves a refused change on its stack, to be tried again.
func (b *Builder) replay(from, to *[]change, empty error) error {
	last := len(*from) - 1
	if last < 0 {
		return empty
	}
	err := b.apply((*from)[last], to)
	if err == nil {
		*from = (*from)[:last]
	}
	return err
}

// apply makes a change and pushes the one that reverses it.
func (b *Builder) apply(c change, reversals *[]change) error {
	before := b.session.At(c.cell)
	if err := b.session.Put(c.cell, c.piece); err != nil {
		return err
	}
	*reversals = append(*reversals, change{c.cell, before})
	return nil
}
