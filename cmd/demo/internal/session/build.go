package session

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// ErrOccupied refuses a block where a character or a moving body is.
var ErrOccupied = errors.New("someone or something is in the way")

// Piece is what a cell holds. Unlike a voxel.Voxel, it means the same after a
// reload. The zero Piece is air.
type Piece struct {
	Block  voxel.Block
	Facing voxel.Facing
}

// Air reports whether the piece is nothing.
func (p Piece) Air() bool { return p.Block.Name == "" }

func (p Piece) is(other Piece) bool {
	return p.Block.Name == other.Block.Name && p.Facing == other.Facing
}

func compareCells(a, b voxel.Cell) int { return cmp.Or(a.Y-b.Y, a.Z-b.Z, a.X-b.X) }

// edit is a cell that differs from the file.
type edit struct{ saved, now Piece }

// At returns what a cell holds.
func (s *Session) At(cell voxel.Cell) Piece { return pieceAt(s.live.Grid(), cell) }

func pieceAt(grid *voxel.Grid, cell voxel.Cell) Piece {
	v := grid.At(cell)
	if v.Block == voxel.Air {
		return Piece{}
	}
	return Piece{grid.Block(v.Block), v.Facing}
}

// Put places a piece, or removes a block if the piece is air.
func (s *Session) Put(cell voxel.Cell, p Piece) error {
	if !s.Fits(cell, p) {
		return ErrOccupied
	}
	if s.delegate != nil {
		return s.delegate(cell, p)
	}
	defer s.keep()
	return s.put(cell, p)
}

// Fits reports whether the piece's bounds are clear of characters and moving bodies.
func (s *Session) Fits(cell voxel.Cell, p Piece) bool {
	if p.Air() || p.Block.Passable {
		return true
	}
	// Standing on a block, or leaning on it, is not being inside it.
	const touching = 0.02 // m
	grid := s.live.Grid()
	bounds := math32.NewBox3(nil, nil).MakeEmpty()
	for _, v := range cmp.Or(p.Block.Collision, &p.Block.Shape).Mesh(p.Facing).Vertices {
		bounds.ExpandByPoint(new(editor.Narrow(grid.Corner(cell).Add(v.Mul(grid.Size())))))
	}
	size := bounds.Max.Clone().Sub(&bounds.Min)
	bounds.ExpandByScalar(-min(touching, size.X/4, size.Y/4, size.Z/4))
	for _, hit := range s.live.World().Overlap(nil, *bounds, plugin.Filter{}) {
		if s.Moves(hit) {
			return false
		}
	}
	return true
}

// Moves reports whether a query met a character or a body that is not static.
func (s *Session) Moves(hit plugin.Hit) bool {
	e := s.live.EntityOf(hit.Node)
	return e != nil && (e.Character() != nil || e.Body != nil && e.Body.Type() != plugin.Static)
}

func (s *Session) put(cell voxel.Cell, p Piece) error {
	name, err := s.define(p.Block)
	if err != nil {
		return err
	}
	before := s.At(cell)
	facings := [...]string{voxel.PlusX: "+x", voxel.MinusX: "-x", voxel.PlusZ: "+z", voxel.MinusZ: "-z"}
	fill := editor.Fill{Block: name, From: [3]int{cell.X, cell.Y, cell.Z}, Facing: facings[p.Facing]}
	if err := s.live.Apply(editor.Entry{Fill: &fill}); err != nil {
		return err
	}
	s.note(cell, before)
	return nil
}

// note follows a change to a cell, which held a piece before.
func (s *Session) note(cell voxel.Cell, before Piece) {
	change, known := s.unsaved[cell]
	if !known {
		change.saved = before
	}
	change.now = s.At(cell)
	if change.now.is(change.saved) {
		delete(s.unsaved, cell)
	} else {
		s.unsaved[cell] = change
	}
}

// define returns the name of the grid's block that stands for b, and adds one
// if there is none. A block is known by its name, so that an edit of its
// colour in the file also reaches what was built with it.
func (s *Session) define(b voxel.Block) (string, error) {
	if b.Name == "" {
		return "air", nil
	}
	if _, ok := s.live.Grid().Lookup(b.Name); ok {
		return b.Name, nil
	}
	_, err := s.live.Grid().Define(b)
	return b.Name, err
}

// Match returns the scene's block that looks and behaves as b does. Failing
// that, it returns b under a name that the scene does not use.
func (s *Session) Match(b voxel.Block) voxel.Block {
	grid := s.live.Grid()
	if id, found := grid.Lookup(b.Name); found && Bespoke(b) {
		return grid.Block(id)
	}
	for id := 1; id < grid.BlockCount(); id++ {
		if known := grid.Block(voxel.BlockID(id)); Alike(known, b) {
			return known
		}
	}
	stem := strings.ReplaceAll(b.Name, " ", "-")
	b.Name = stem
	for n := 2; ; n++ {
		if _, taken := grid.Lookup(b.Name); !taken {
			return b
		}
		b.Name = fmt.Sprintf("%s-%d", stem, n)
	}
}

// Bespoke reports whether a block is built with only as the scene defines it,
// since its art or its collision belongs to its shape.
func Bespoke(b voxel.Block) bool { return b.Images != nil || b.Collision != nil || b.Passable }

// Alike reports whether two blocks differ in nothing but their names.
func Alike(a, b voxel.Block) bool {
	if a.Surface != nil && b.Surface != nil && *a.Surface == *b.Surface {
		b.Surface = a.Surface
	}
	if b.Name = a.Name; a == b {
		return true
	}
	shape := b.Shape
	b.Shape = a.Shape
	return a == b && SameShape(a.Shape, shape)
}

// SameShape also knows a custom shape again after it was saved and loaded.
func SameShape(a, b voxel.Shape) bool {
	return a == b || reflect.DeepEqual(a.Mesh(voxel.PlusX), b.Mesh(voxel.PlusX))
}
