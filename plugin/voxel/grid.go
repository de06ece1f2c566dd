package voxel

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// ChunkSize is the side, in cells, of the cubes in which a grid stores blocks and reports changes.
const ChunkSize = blocks.ChunkSize

// MaxCoordinate is the furthest that a cell can be from the origin along an axis.
const MaxCoordinate = blocks.MaxCoordinate

// Cell is a place in a grid. It spans origin + size·(X, Y, Z) to origin + size·(X+1, Y+1, Z+1).
type Cell struct {
	// X, Y and Z count cells from the origin.
	X, Y, Z int
}

// Beside returns the cell across the face that a normal points most nearly out
// of: where a block goes when it is placed on a hit. On a 45° slope that is the
// cell above. A zero normal gives c.
func (c Cell) Beside(normal math32.Vector3) Cell {
	const favourY = 1.01
	switch x, y, z := math32.Abs(normal.X), favourY*math32.Abs(normal.Y), math32.Abs(normal.Z); {
	case y > x && y > z:
		c.Y += cmp.Compare(normal.Y, 0)
	case x > z:
		c.X += cmp.Compare(normal.X, 0)
	case z > 0:
		c.Z += cmp.Compare(normal.Z, 0)
	}
	return c
}

type handle = blocks.Handle

// Grid is a world of blocks. The zero Grid has cells of 1 m from the origin. Empty space costs
// nothing, and a chunk that is all one block costs a pointer.
type Grid struct{ handle }

func (g *Grid) store() *blocks.Store {
	if blocks.Of(g.handle) == nil {
		g.handle = blocks.Hold(blocks.NewStore(1, geom.Vec{}))
	}
	return blocks.Of(g.handle)
}

// NewGrid returns an empty grid. size is a cell's side, from 0.001 to 1,000 m,
// and origin is the low corner of cell (0, 0, 0) in the world.
func NewGrid(size float64, origin mgl64.Vec3) (*Grid, error) {
	if err := checkPlacement(size, origin); err != nil {
		return nil, err
	}
	return &Grid{blocks.Hold(blocks.NewStore(size, geom.FromArray(origin)))}, nil
}

func checkPlacement(size float64, origin mgl64.Vec3) error {
	if !(size >= 0.001 && size <= 1000) {
		return fmt.Errorf("the voxel size is %v: it must be from 0.001 to 1000 m", size)
	}
	if !geom.FromArray(origin).Within(geom.MaxCoordinate) {
		return fmt.Errorf("the voxel origin is %v: it must be within ±%g m", origin, geom.MaxCoordinate)
	}
	return nil
}

// Size returns a cell's side in metres.
func (g *Grid) Size() float64 { return g.store().Size }

// Origin returns the low corner of cell (0, 0, 0).
func (g *Grid) Origin() mgl64.Vec3 { return g.store().Origin.Array() }

// CellAt returns the cell that holds a point of the world, such as the feet from
// a character's State. For the cell in front of a hit, see [Cell.Beside].
func (g *Grid) CellAt(point mgl64.Vec3) Cell { return Cell(g.store().CellAt(geom.FromArray(point))) }

// Corner returns a cell's low corner in the world.
func (g *Grid) Corner(c Cell) mgl64.Vec3 { return g.store().Corner(blocks.Cell(c)).Array() }

// At returns what a cell holds, whether it is loaded or not.
func (g *Grid) At(c Cell) Voxel { return unpack(g.store().At(blocks.Cell(c))) }

// Set is [Grid.Fill] for one cell.
func (g *Grid) Set(c Cell, v Voxel) error { return g.Fill(c, c, v) }

// Fill puts v in every cell between two opposite corners, both included. On an
// unknown block or facing, past a limit, or with [ErrNotLoaded], it fails and changes nothing.
func (g *Grid) Fill(from, to Cell, v Voxel) error {
	if err := checkVoxels(g.BlockCount(), v); err != nil {
		return err
	}
	return g.store().Apply(blocks.Edit{From: blocks.Cell(from), To: blocks.Cell(to), Keep: blocks.Unloaded, Set: v.pack()})
}

// SetVoxels sets the cells from the low corner from to the high corner to, in
// the order of [Grid.AppendVoxels]. It fails as [Grid.Fill] does, and if there
// is not one voxel for each cell.
func (g *Grid) SetVoxels(from, to Cell, voxels []Voxel) error {
	if err := (blocks.Edit{From: blocks.Cell(from), To: blocks.Cell(to)}).Check(); err != nil {
		return err
	}
	width, height, depth := to.X-from.X+1, to.Y-from.Y+1, to.Z-from.Z+1
	if min(width, height, depth) < 1 {
		return fmt.Errorf("cells %v to %v are not a low and a high corner", from, to)
	}
	if len(voxels) != width*height*depth {
		return fmt.Errorf("there are %d voxels for the %d cells from %v to %v", len(voxels), width*height*depth, from, to)
	}
	if err := checkVoxels(g.BlockCount(), voxels...); err != nil {
		return err
	}
	return g.store().Write(blocks.Cell(from), blocks.Cell(to), func(c blocks.Cell, values []uint16) {
		for i, v := range voxels[((c.X-from.X)*depth+c.Z-from.Z)*height+c.Y-from.Y:][:len(values)] {
			values[i] = v.pack()
		}
	})
}

// SetLoaded marks a range as loaded, which every cell is at first, or as not
// loaded yet. Cells that are not loaded are solid from outside, and a character
// or a body inside them waits. Their blocks stay, and can be filled meanwhile.
// It has the limits of [Grid.Fill].
func (g *Grid) SetLoaded(from, to Cell, loaded bool) error {
	edit := blocks.Edit{From: blocks.Cell(from), To: blocks.Cell(to), Keep: blocks.Unloaded - 1}
	if !loaded {
		edit.Set = blocks.Unloaded
	}
	return g.store().Apply(edit)
}

// Loaded reports whether a cell is loaded.
func (g *Grid) Loaded(c Cell) bool { return g.store().At(blocks.Cell(c)) < blocks.Unloaded }

// AppendVoxels appends what the cells from the low corner from to the high
// corner to hold. Y runs fastest, then Z, then X.
func (g *Grid) AppendVoxels(dst []Voxel, from, to Cell) []Voxel {
	for x := from.X; x <= to.X; x++ {
		for z := from.Z; z <= to.Z; z++ {
			for y := from.Y; y <= to.Y; {
				count := min(to.Y, y|(ChunkSize-1)) - y + 1
				if column := g.store().Column(blocks.Cell{X: x, Y: y, Z: z}); column == nil {
					dst = append(dst, make([]Voxel, count)...)
				} else {
					for _, value := range column[:count] {
						dst = append(dst, unpack(value))
					}
				}
				y += count
			}
		}
	}
	return dst
}

// Count returns the number of cells that are not air.
func (g *Grid) Count() int64 { return g.store().Count() }

// Bounds returns the corners of the range that holds all blocks. ok is false if there are none.
func (g *Grid) Bounds() (from, to Cell, ok bool) {
	low, high, ok := g.store().Bounds()
	return Cell(low), Cell(high), ok
}

// Revision returns a number that rises whenever cells may have changed: a cheap
// test of whether there is anything to save or redraw.
func (g *Grid) Revision() uint64 { return g.store().Revision }

// Clone returns a copy. It takes the same short time for any size, because
// the two share their chunks until one is edited.
func (g *Grid) Clone() *Grid {
	clone := &Grid{blocks.Hold(&blocks.Store{})}
	clone.CopyFrom(g)
	return clone
}

// CopyFrom makes g a clone of other. An endless grid that is given a clone of
// its own keeps the chunks that were loaded since, and undoes the edits.
func (g *Grid) CopyFrom(other *Grid) { g.store().CopyFrom(other.store()) }

// ChangedChunks yields, in no fixed order, the low cell of each chunk whose
// blocks may differ from those of an earlier clone. With nil, it yields every
// chunk that holds blocks.
func (g *Grid) ChangedChunks(since *Grid) iter.Seq[Cell] {
	var then *blocks.Store
	if since != nil {
		then = since.store()
	}
	return func(yield func(Cell) bool) {
		g.store().Changed(then)(func(c blocks.Cell) bool { return yield(Cell(c)) })
	}
}
