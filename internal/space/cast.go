package space

import (
	"slices"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Filter chooses what a cast or an overlap sees.
type Filter struct {
	Layers Layers
	// Zones and Passable make zones, and blocks that are walked through, count as solid.
	Zones, Passable bool
	// Blocks, if set, is asked about each kind of block.
	Blocks func(*blocks.Type) bool
	// Form, if set, is cast in place of the volume, which must hold it.
	Form *geom.Piece
	// Fixed leaves out the colliders that may move.
	Fixed bool
	// Sees is asked about each collider that is left.
	Sees func(*Collider) bool
}

func (f *Filter) sees(c *Collider) bool {
	return c.Layers.Meets(f.Layers) && (f.Zones || c.Solid == nil || c.Zone == 0) && f.Sees(c)
}

// Found is the answer of a cast or an overlap.
type Found struct {
	Collider      *Collider // nil if there is none
	T             float64   // the share of a cast's move; an overlap's depth in metres
	Point, Normal geom.Vec
	Cell          blocks.Cell // if the collider is voxels
}

// GatherAlong begins a gather with the shapes on the path of a box, and returns the bounds of that path.
func (q *Query) GatherAlong(from, half, move geom.Vec, f *Filter) (path geom.Box) {
	half = half.Add(geom.Splat(geom.Graze))
	path = geom.Around(from, half).Swept(move)
	q.Begin()
	q.grids = q.grids[:0]
	for _, grid := range q.space.grids {
		if f.sees(grid) {
			q.grids = append(q.grids, grid)
		}
	}
	for _, t := range [...]*tree{&q.space.solids, &q.space.zones, &q.space.moving} {
		if f.Fixed && t == &q.space.moving {
			break
		}
		q.found = q.found[:0]
		for _, root := range t.roots {
			q.found = t.appendAlong(q.found, root, from, half, move)
		}
		slices.SortFunc(q.found, byKey)
		for _, c := range q.found {
			switch {
			case !f.sees(c) || !c.piece.Bounds.Touches(&path):
			case c.Voxels != nil:
				q.grids = append(q.grids, c)
			case c.Shape.Mesh == nil:
				q.addConvex(c)
			default:
				back := c.pose.Rot.Inverse()
				q.ids = c.Shape.Mesh.Tree.AppendAlong(q.ids[:0], c.pose.Local(from), back.Extent(half), back.Rotate(move))
				q.addTriangles(c, q.ids, &path)
			}
		}
	}
	return path
}

// Cast returns the first thing that a volume hits on a move, among the
// gathered pieces and the voxels. The zero Volume is a ray. It ends the gather.
func (q *Query) Cast(v geom.Volume, from, move geom.Vec, f *Filter) Found {
	found, half := Found{T: 1}, v.Extent()
	keep := func() {
		if hit := f.cast(q.Pieces, v, from, move); hit.Found() && hit.T < found.T {
			found = q.describe(hit.Piece, v, from.Step(move, hit.T), hit.Normal, hit.T, f)
		}
	}
	keep()
	for _, grid := range q.grids {
		q.eachTile(grid, from, half, move, f, func() float64 {
			keep()
			return found.T
		})
	}
	return found
}

// eachTile gathers a grid's pieces on the path of a box, a few at a time and nearest first. visit returns the share of the move that is still of interest.
func (q *Query) eachTile(grid *Collider, from, half, move geom.Vec, f *Filter, visit func() float64) {
	if grid.Solid != nil {
		axes := &grid.frame.Axes
		from, half, move = axes.Local(from.Sub(grid.pose.Pos)), grid.extentInGrid(half), axes.Local(move)
	}
	wanted := 1.0
	grid.Voxels.Cross(from, half, move, func(region geom.Box) float64 {
		for tile := range grid.Voxels.Tiles(region) {
			q.gatherTile(grid, tile, f)
			wanted = visit()
		}
		return wanted
	})
}

// gatherTile gathers voxels for a query. One more cell above and below keeps
// the cut end of a column from passing for a face.
func (q *Query) gatherTile(grid *Collider, region geom.Box, f *Filter) {
	region.Min.Y, region.Max.Y = region.Min.Y-grid.Voxels.Size, region.Max.Y+grid.Voxels.Size
	q.Begin()
	owner := q.own(grid)
	grid.Voxels.AppendSolid(&q.Pieces, &region, owner)
	if f.Zones {
		grid.Voxels.AppendZones(&q.Pieces, &region, owner)
	}
	if f.Passable && grid.Voxels.HasPassable() {
		grid.Voxels.AppendPassable(&q.Pieces, &region, owner)
	}
	if f.Blocks != nil {
		grid.Voxels.Choose(&q.Pieces, f.Blocks)
	}
	if grid.Solid != nil {
		q.unturned, q.Pieces = append(q.unturned[:0], q.Pieces...), q.Pieces[:0]
		for i := range q.unturned {
			q.addTurned(grid, &q.unturned[i], owner)
		}
	}
}

func (q *Query) describe(piece int, v geom.Volume, center, normal geom.Vec, t float64, f *Filter) Found {
	p := &q.Pieces[piece]
	found := Found{Collider: q.Owners[p.Owner], T: t, Point: center, Normal: normal}
	if f.Form != nil {
		found.Point = f.Form.PointOn(p, center, normal)
	} else if !v.Extent().IsZero() {
		found.Point = v.Touch(p, center, normal)
	}
	if found.Collider.Voxels != nil {
		found.Cell = q.cellOf(found.Collider, piece, found.Point, normal)
	}
	return found
}

// AppendOverlaps appends the deepest overlap with each collider that a volume
// reaches into, among the gathered pieces and the voxels. It ends the gather.
func (q *Query) AppendOverlaps(dst []Found, v geom.Volume, center geom.Vec, f *Filter) []Found {
	for first, end := 0, 0; first < len(q.Pieces); first = end {
		for end < len(q.Pieces) && q.Pieces[end].Owner == q.Pieces[first].Owner {
			end++
		}
		if i, depth, normal := f.deepest(q.Pieces[first:end], v, center, geom.Graze); i >= 0 {
			dst = append(dst, q.describe(first+i, v, center, normal, depth, f))
		}
	}
	for _, grid := range q.grids {
		deepest := Found{T: geom.Graze}
		for tile := range grid.Voxels.Tiles(grid.InGrid(geom.Around(center, v.Extent()))) {
			q.gatherTile(grid, tile, f)
			if i, depth, normal := f.deepest(q.Pieces, v, center, deepest.T); i >= 0 {
				deepest = q.describe(i, v, center, normal, depth, f)
			}
		}
		if deepest.Collider != nil {
			dst = append(dst, deepest)
		}
	}
	return dst
}
