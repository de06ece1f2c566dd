package space

import (
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// A mounted grid has a pose. It is a collider with both Voxels and a Solid, whose hollow shape puts
// it in the trees like any other. Its blocks are read in its own frame, and then turned into the world.

// Hollow returns a shape that has bounds, and nothing to meet.
func Hollow(bounds geom.Box) *Shape { return &Shape{Mesh: &geom.TriMesh{Bounds: bounds}} }

// Mounted reports whether the collider is a grid with a pose.
func (c *Collider) Mounted() bool { return c.Solid != nil && c.Voxels != nil }

// Outdated reports whether a mounted grid has got its first kind of zone since it was added.
func (c *Collider) Outdated() bool { return c.zoned != c.Voxels.HasZones() }

// InGrid returns the bounds of a region of the world in a grid's frame.
func (c *Collider) InGrid(region geom.Box) geom.Box {
	if c.Solid == nil {
		return region
	}
	return geom.Around(c.frame.Axes.Local(region.Center().Sub(c.pose.Pos)), c.extentInGrid(region.Half()))
}

func (c *Collider) extentInGrid(half geom.Vec) geom.Vec {
	axes := &c.frame.Axes
	return geom.Vec{X: axes[0].Abs().Dot(half), Y: axes[1].Abs().Dot(half), Z: axes[2].Abs().Dot(half)}
}

// addMounted adds the solid blocks, or else the zones, of a mounted grid that are or may come into a region.
func (q *Query) addMounted(c *Collider, region *geom.Box, zones bool) {
	reach := region.Grown(c.travel)
	if q.unturned = q.unturned[:0]; zones {
		c.Voxels.AppendZones(&q.unturned, new(c.InGrid(reach)), 0)
	} else {
		c.Voxels.AppendSolid(&q.unturned, new(c.InGrid(reach)), 0)
	}
	if len(q.unturned) == 0 {
		return
	}
	owner := q.own(c)
	merged := mergeAlong(mergeAlong(q.unturned, 2), 0)
	for i := range merged {
		if !q.addTurned(c, &merged[i], owner).Bounds.Touches(&reach) {
			q.Pieces = q.Pieces[:len(q.Pieces)-1]
		}
	}
}

// mergeAlong joins the boxes of one block that continue each other along an axis. A deck becomes one piece, which is one hull to make.
func mergeAlong(pieces geom.Pieces, axis int) geom.Pieces {
	const window = 8 // pieces to look back
	along, kept := geom.AlongAxis(axis, 1), pieces[:0]
next:
	for i := range pieces {
		b := &pieces[i]
		for j := len(kept) - 1; j >= max(len(kept)-window, 0) && b.Kind == geom.BoxPiece; j-- {
			a := &kept[j]
			if a.Kind == geom.BoxPiece && a.Cell == b.Cell && a.Bounds.Max.Axis(axis) == b.Bounds.Min.Axis(axis) &&
				a.Bounds.Min.Without(along) == b.Bounds.Min.Without(along) && a.Bounds.Max.Without(along) == b.Bounds.Max.Without(along) {
				a.Bounds.Max = b.Bounds.Max
				continue next
			}
		}
		kept = append(kept, *b)
	}
	return kept
}

// blockHull is the memory of one turned block. It lasts until the next Begin.
type blockHull struct {
	geom.Hull
	box geom.OrientedBox
}

func (q *Query) nextHull() *blockHull {
	if q.hullsUsed == len(q.hulls) {
		q.hulls = append(q.hulls, new(blockHull))
	}
	q.hullsUsed++
	return q.hulls[q.hullsUsed-1]
}

// addTurned adds a piece that is given in a grid's frame.
func (q *Query) addTurned(c *Collider, from *geom.Piece, owner int32) *geom.Piece {
	axes, p := &c.frame.Axes, q.Pieces.Add(from.Kind, owner, from.Cell)
	place := func(v geom.Vec) geom.Vec { return axes.Rotate(v).Add(c.pose.Pos) }
	switch {
	case from.Kind == geom.TrianglePiece:
		p.SetTriangle(place(from.A), place(from.B), place(from.C))
	case from.Kind == geom.HullPiece:
		h := q.nextHull()
		h.SetTurned(from.Hull, c.pose.Rot)
		h.Bevel()
		h.Box = nil
		p.SetHull(&h.Hull, place(from.A))
	case c.pose.Rot == geom.NoTurn():
		p.Bounds = from.Bounds.Moved(c.pose.Pos)
	default:
		h := q.nextHull()
		h.box = geom.OrientedBox{Center: place(from.Bounds.Center()), Axes: *axes, Half: from.Bounds.Half()}
		h.SetBox(h.box)
		h.Box, p.Kind = &h.box, geom.HullPiece
		p.SetHull(&h.Hull, h.box.Center)
	}
	return p
}

// addMountedZones adds the zone blocks of the mounted grids among some colliders.
func (q *Query) addMountedZones(among []*Collider, region *geom.Box) {
	for _, c := range among {
		if c.zoned {
			q.addMounted(c, region, true)
		}
	}
}

// cellOf returns the cell of a piece of the last tile, given a point on it and the normal there.
func (q *Query) cellOf(grid *Collider, piece int, point, normal geom.Vec) blocks.Cell {
	if grid.Solid == nil {
		return grid.Voxels.CellOf(&q.Pieces[piece], point, normal)
	}
	axes := &grid.frame.Axes
	return grid.Voxels.CellOf(&q.unturned[piece], axes.Local(point.Sub(grid.pose.Pos)), axes.Local(normal))
}
