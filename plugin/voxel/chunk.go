package voxel

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

var (
	// ErrNotLoaded is the cause when an edit reaches a chunk that an endless grid has not loaded.
	ErrNotLoaded = blocks.ErrNotLoaded
	// ErrDamaged is the cause when a chunk's bytes are cut short or altered.
	ErrDamaged = blocks.ErrDamaged

	errNotEndless = errors.New("the grid is not endless: make it with NewEndlessGrid")
)

// Chunk is the voxels of one chunk, in the order of [Grid.AppendVoxels] and [Grid.SetVoxels].
type Chunk [ChunkSize * ChunkSize * ChunkSize]Voxel

func chunkIndex(x, y, z int) int {
	const mask = ChunkSize - 1
	return (x&mask*ChunkSize+z&mask)*ChunkSize + y&mask
}

// At returns a voxel. The coordinates count from the chunk's low cell, or are
// the grid's own: only their remainder by [ChunkSize] matters.
func (c *Chunk) At(x, y, z int) Voxel { return c[chunkIndex(x, y, z)] }

// Set sets a voxel, with the coordinates of [Chunk.At].
func (c *Chunk) Set(x, y, z int, v Voxel) { c[chunkIndex(x, y, z)] = v }

func (c *Chunk) pack(kinds blocks.Kinds, cells *blocks.Cells) error {
	for i, v := range c {
		cells[i/ChunkSize][i%ChunkSize] = v.pack()
	}
	return checkVoxels(kinds.Len(), c[:]...)
}

func (c *Chunk) unpack(cells *blocks.Cells) {
	for i := range c {
		c[i] = unpack(cells[i/ChunkSize][i%ChunkSize])
	}
}

// Chunk returns the low cell of the chunk that holds c.
func (c Cell) Chunk() Cell { return Cell(blocks.Cell(c).Chunk().Low()) }

// ReadChunk copies out the chunk that holds a cell.
func (g *Grid) ReadChunk(at Cell, into *Chunk) {
	low, last := at.Chunk(), ChunkSize-1
	g.AppendVoxels(into[:0], low, Cell{low.X + last, low.Y + last, low.Z + last})
}

// EncodeChunk appends a chunk as compact, versioned bytes. They name their
// blocks, so they stay good when a game adds blocks or defines them in another
// order. It fails on a block that is not defined or has no name.
func (g *Grid) EncodeChunk(dst []byte, c *Chunk) ([]byte, error) {
	var cells blocks.Cells
	if err := c.pack(g.store().Kinds(), &cells); err != nil {
		return dst, err
	}
	return g.store().Kinds().Encode(dst, &cells)
}

// DecodeChunk reads what [Grid.EncodeChunk] wrote. It fails, and leaves into as
// it was, with [ErrDamaged] or on a block whose name the grid does not define.
func (g *Grid) DecodeChunk(data []byte, into *Chunk) error {
	var cells blocks.Cells
	if err := g.store().Kinds().Decode(data, &cells); err != nil {
		return err
	}
	into.unpack(&cells)
	return nil
}

// NewEndlessGrid is [NewGrid] for a world that is too large to hold. No cell is
// loaded at first, and what is not loaded takes no memory and cannot be edited.
// [Stream] loads and unloads its chunks, or the game does with [Grid.LoadChunk].
func NewEndlessGrid(size float64, origin mgl64.Vec3) (*Grid, error) {
	if err := checkPlacement(size, origin); err != nil {
		return nil, err
	}
	return &Grid{blocks.Hold(blocks.NewEndlessStore(size, geom.FromArray(origin)))}, nil
}

// Endless reports whether the grid comes from [NewEndlessGrid].
func (g *Grid) Endless() bool { return g.store().Endless() }

// LoadChunk brings the chunk that holds a cell into an endless grid. It does not
// count as an edit. It fails as [Grid.Fill] does, and if the chunk is already loaded.
func (g *Grid) LoadChunk(at Cell, c *Chunk) error {
	if !g.Endless() {
		return errNotEndless
	}
	var cells blocks.Cells
	if err := c.pack(g.store().Kinds(), &cells); err != nil {
		return err
	}
	return g.store().Load(blocks.Cell(at).Chunk(), g.store().Kinds().Build(&cells))
}

// UnloadChunk frees the chunk of an endless grid that holds a cell, if it is
// loaded. If it is [Grid.Edited], store it first.
func (g *Grid) UnloadChunk(at Cell) error {
	if !g.Endless() {
		return errNotEndless
	}
	chunk := blocks.Cell(at).Chunk()
	g.store().SetSaved(chunk, g.store().Chunk(chunk))
	g.store().Unload(chunk)
	return nil
}

// Edited reports whether the chunk of an endless grid that holds a cell differs
// from what was loaded, or from what a [Streamer] last stored. In a new clone, none does.
func (g *Grid) Edited(at Cell) bool { return g.store().Edited(blocks.Cell(at).Chunk()) }
