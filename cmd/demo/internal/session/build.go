package session

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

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

// Spot is a cell of the grid on the node that On names, or for "" of the scene's own.
type Spot struct {
	On string
	voxel.Cell
}

func compareCells(a, b Spot) int { return cmp.Or(cmp.Compare(a.On, b.On), a.Y-b.Y, a.Z-b.Z, a.X-b.X) }

// edit is a cell that differs from the file.
type edit struct{ saved, now Piece }

// At returns what a cell holds.
func (s *Session) At(cell Spot) Piece { return pieceAt(s.live.GridOn(cell.On), cell.Cell) }

func pieceAt(grid *voxel.Grid, cell voxel.Cell) Piece {
	if grid == nil { // a reload has taken the ship away
		return Piece{}
	}
	v := grid.At(cell)
	if v.Block == voxel.Air {
		return Piece{}
	}
	return Piece{grid.Block(v.Block), v.Facing}
}

// Put places a piece, or removes a block if the piece is air.
func (s *Session) Put(cell Spot, p Piece) error {
	if !s.Fits(cell, p) {
		return ErrOccupied
	}
	if s.delegate != nil && cell.On != "" {
		return errors.New("a ship cannot be built on in a network game")
	} else if s.delegate != nil {
		return s.delegate(cell.Cell, p)
	}
	defer s.keep()
	return s.put(cell, p)
}

// Fits reports whether the piece's bounds are clear of characters and moving bodies.
func (s *Session) Fits(cell Spot, p Piece) bool {
	grid := s.live.GridOn(cell.On)
	if p.Air() || p.Block.Passable || grid == nil {
		return true
	}
	// Standing on a block, or leaning on it, is not being inside it.
	const touching = 0.02 // m
	bounds := math32.NewBox3(nil, nil).MakeEmpty()
	for _, v := range cmp.Or(p.Block.Collision, &p.Block.Shape).Mesh(p.Facing).Vertices {
		bounds.ExpandByPoint(new(editor.Narrow(v.Mul(grid.Size()))))
	}
	size := bounds.Max.Clone().Sub(&bounds.Min)
	bounds.ExpandByScalar(-min(touching, size.X/4, size.Y/4, size.Z/4))
	corner, turn := s.Locate(cell)
	middle, shape := bounds.Center(nil).ApplyQuaternion(&turn), plugin.Box{Size: editor.Widen(*bounds.Max.Sub(&bounds.Min))}
	hits, err := s.live.World().OverlapShape(nil, shape, *middle, turn, plugin.Filter{Origin: corner})
	return err != nil || !slices.ContainsFunc(hits, s.Moves) // a flat piece holds no one
}

// Locate returns where a cell's low corner is drawn, in the world, and how its grid is turned.
func (s *Session) Locate(cell Spot) (corner mgl64.Vec3, turn math32.Quaternion) {
	corner, turn = s.live.GridOn(cell.On).Corner(cell.Cell), math32.Quaternion{W: 1}
	if cell.On == "" {
		return corner, turn
	}
	var at math32.Vector3
	node := s.live.Entity(cell.On).Node
	node.WorldPosition(&at)
	node.WorldQuaternion(&turn)
	return editor.Widen(*new(editor.Narrow(corner)).ApplyQuaternion(&turn).Add(&at)).Add(s.live.World().Origin()), turn
}

// Moves reports whether a query met a character or a body that is not static. A ship's blocks do not count.
func (s *Session) Moves(hit plugin.Hit) bool {
	e := s.live.EntityOf(hit.Node)
	return e != nil && hit.Grid == nil && (e.Character() != nil || e.Body != nil && e.Body.Type() != plugin.Static)
}

func (s *Session) put(cell Spot, p Piece) error {
	name, err := s.define(cell.On, p.Block)
	if err != nil {
		return err
	}
	before := s.At(cell)
	facings := [...]string{voxel.PlusX: "+x", voxel.MinusX: "-x", voxel.PlusZ: "+z", voxel.MinusZ: "-z"}
	fill := editor.Fill{On: cell.On, Block: name, From: [3]int{cell.X, cell.Y, cell.Z}, Facing: facings[p.Facing]}
	if err := s.live.Apply(editor.Entry{Fill: &fill}); err != nil {
		return err
	}
	s.note(cell, before)
	return nil
}

// note follows a change to a cell, which held a piece before.
func (s *Session) note(cell Spot, before Piece) {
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
func (s *Session) define(on string, b voxel.Block) (string, error) {
	if b.Name == "" {
		return "air", nil
	}
	for _, grid := range []*voxel.Grid{s.live.Grid(), s.live.GridOn(on)} {
		if grid == nil {
			return "", fmt.Errorf("there is no node %q with voxels", on)
		}
		if _, ok := grid.Lookup(b.Name); ok {
			return b.Name, nil
		}
	}
	_, err := s.live.Grid().Define(b)
	return b.Name, err
}

// Match returns the block, of a grid or else of the scene's own, that looks and behaves as b does.
// Failing that, it returns b under a name that neither uses.
func (s *Session) Match(on string, b voxel.Block) voxel.Block {
	grid, scene := s.live.GridOn(on), s.live.Grid()
	if id, found := grid.Lookup(b.Name); found && Bespoke(b) {
		return grid.Block(id)
	}
	for id := 1; id < grid.BlockCount(); id++ {
		if known := grid.Block(voxel.BlockID(id)); Alike(known, b) {
			return known
		}
	}
	for id := 1; grid != scene && id < scene.BlockCount(); id++ {
		known := scene.Block(voxel.BlockID(id))
		if _, hidden := grid.Lookup(known.Name); !hidden && (Alike(known, b) || Bespoke(b) && known.Name == b.Name) {
			return known
		}
	}
	stem := strings.ReplaceAll(b.Name, " ", "-")
	b.Name = stem
	for n := 2; ; n++ {
		_, lent := scene.Lookup(b.Name)
		if _, taken := grid.Lookup(b.Name); !taken && !lent {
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
