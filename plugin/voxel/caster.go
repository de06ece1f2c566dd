package voxel

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Cast chooses how a box-cast finds its answer.
type Cast uint8

// The two casts.
const (
	// Exact computes the time of impact. It cannot tunnel.
	Exact Cast = iota
	// Bisect tests the end of the move for overlap, then halves until under
	// 1 mm is left. It passes through what is thinner than the move.
	Bisect
)

// Caster casts boxes through voxels that are stored elsewhere. It keeps
// scratch memory, so use one in each goroutine.
type Caster struct {
	// Size is a cell's side in metres.
	Size float64
	// Origin is the low corner of cell (0, 0, 0).
	Origin mgl64.Vec3
	// Solid returns the shape in a cell, or false if nothing solid is there.
	Solid func(Cell) (Shape, Facing, bool)
	// Cast is Exact unless set.
	Cast Cast

	parts  map[placedShape]*blocks.Parts
	pieces geom.Pieces
	cells  []Cell // by the pieces' owner
}

type placedShape struct {
	shape  Shape
	facing Facing
	size   float64
}

// Stop is where a box-cast ends.
type Stop struct {
	// Moved is the part of the move that is free, in metres.
	Moved mgl64.Vec3
	// Hit says whether a block ended the move.
	Hit bool
	// Normal points from that block to the box, at length 1.
	Normal mgl64.Vec3
	// Cell holds that block.
	Cell Cell
}

// BoxCast returns how far the box from corner low to corner high can move
// before it touches a block. It may brush past one by 0.1 mm, which keeps it
// from catching on seams, and it may leave one that it starts in. It fails on a
// number that is not finite, an empty box, or a path of over 2²⁴ cells.
func (c *Caster) BoxCast(low, high, move mgl64.Vec3) (Stop, error) {
	box, way := geom.Box{Min: geom.FromArray(low), Max: geom.FromArray(high)}, geom.FromArray(move)
	if err := c.check(box, way); err != nil {
		return Stop{}, err
	}
	center, half := box.Center(), box.Half()
	stop, free := Stop{}, 1.0
	keep := func(hit geom.Hit) {
		if hit.Found() && hit.T < free {
			free, stop = hit.T, Stop{Hit: true, Normal: hit.Normal.Array(), Cell: c.cells[c.pieces[hit.Piece].Owner]}
		}
	}
	c.pieces, c.cells = c.pieces[:0], c.cells[:0]
	blocks.March(box.Swept(way), c.Size, center, half, way, func(region geom.Box) float64 {
		c.gather(region)
		if c.Cast == Exact {
			keep(c.pieces.Cast(geom.Volume{Half: half}, center, way))
			c.pieces, c.cells = c.pieces[:0], c.cells[:0]
		}
		return free
	})
	if c.Cast != Exact {
		keep(c.pieces.Bisect(center, half, way))
	}
	stop.Moved = way.Scale(free).Array()
	return stop, nil
}

func (c *Caster) check(box geom.Box, move geom.Vec) error {
	const maxCells = 1 << 24
	if c.Solid == nil {
		return errors.New("the caster has no Solid function")
	}
	if c.Cast > Bisect {
		return errors.New("the caster's cast is not Exact or Bisect")
	}
	if err := checkPlacement(c.Size, c.Origin); err != nil {
		return err
	}
	if end := box.Swept(move); !end.Min.Within(geom.MaxCoordinate) || !end.Max.Within(geom.MaxCoordinate) {
		return fmt.Errorf("the box %v and the move %v must be numbers within ±%g m", box, move, geom.MaxCoordinate)
	}
	if box.Half().Smallest() <= geom.Graze {
		return fmt.Errorf("the box %v is empty: high must be over 0.2 mm above low along each axis", box)
	}
	sides := box.Half().Scale(2 / c.Size).Add(geom.Splat(1))
	if cells := sides.X * sides.Y * sides.Z * (1 + move.Len()/c.Size/sides.Smallest()); cells > maxCells {
		return fmt.Errorf("the cast crosses about %.3g cells, past the limit of %d", cells, maxCells)
	}
	return nil
}

func (c *Caster) gather(region geom.Box) {
	low, high := c.cellAt(region.Min), c.cellAt(region.Max)
	for x := low.X; x <= high.X; x++ {
		for z := low.Z; z <= high.Z; z++ {
			for y := low.Y - 1; y <= high.Y; y++ { // a tall shape reaches up from the cell below
				if shape, facing, solid := c.Solid(Cell{x, y, z}); solid && (y >= low.Y || shape.shape.Tall()) {
					corner := geom.FromArray(c.Origin).Step(geom.Vec{X: float64(x), Y: float64(y), Z: float64(z)}, c.Size)
					c.partsOf(placedShape{shape, facing, c.Size}).AppendAt(&c.pieces, corner, int32(len(c.cells)), 0)
					c.cells = append(c.cells, Cell{x, y, z})
				}
			}
		}
	}
}

// cellAt is not bound to [MaxCoordinate], as a grid's is: other storage may reach further.
func (c *Caster) cellAt(p geom.Vec) Cell {
	p = p.Sub(geom.FromArray(c.Origin))
	return Cell{int(math.Floor(p.X / c.Size)), int(math.Floor(p.Y / c.Size)), int(math.Floor(p.Z / c.Size))}
}

func (c *Caster) partsOf(s placedShape) *blocks.Parts {
	parts := c.parts[s]
	if parts == nil {
		if c.parts == nil {
			c.parts = make(map[placedShape]*blocks.Parts)
		}
		parts = new(s.shape.shape.Parts(int(s.facing), s.size))
		c.parts[s] = parts
	}
	return parts
}
