package space

import (
	"slices"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Query is one goroutine's way to ask a space. A gather is a Begin, and then any of the Add methods.
type Query struct {
	// Pieces are the result of the last gather. Each one's Owner indexes Owners.
	Pieces geom.Pieces
	Owners []*Collider
	// Detail is that of the hulls among them. Begin sets the most.
	Detail Detail

	space          *Space
	fixed, moving  search
	found, sensors []*Collider
	ids            []int32

	grids     []*Collider // on the path of the last GatherAlong
	unturned  geom.Pieces // of a mounted grid, in its frame
	hulls     []*blockHull
	hullsUsed int
}

// Query returns a new query of the space.
func (s *Space) Query() Query { return Query{space: s} }

// Begin ends the last gather.
func (q *Query) Begin() {
	q.Pieces, q.Owners, q.hullsUsed, q.Detail = q.Pieces[:0], q.Owners[:0], 0, Bevelled
}

func (q *Query) own(c *Collider) int32 {
	q.Owners = append(q.Owners, c)
	return int32(len(q.Owners) - 1)
}

// find returns the colliders of a fixed tree that touch a region, by Key. The next call reuses the list.
func (q *Query) find(t *tree, region *geom.Box, layers Layers) []*Collider {
	q.fixed.run(t, region)
	return q.sift(q.fixed.colliders, region, layers)
}

// search is the leaves of a tree in a region, by Key.
type search struct {
	region    geom.Coarse
	edits     uint64
	colliders []*Collider
}

func (s *search) run(t *tree, region *geom.Box) {
	s.region.Set(region)
	if s.edits, s.colliders = t.edits, t.appendIn(s.colliders[:0], &s.region); len(s.colliders) > 1 {
		slices.SortFunc(s.colliders, byKey)
	}
}

func (q *Query) sift(candidates []*Collider, region *geom.Box, layers Layers) []*Collider {
	kept := q.found[:0]
	for _, c := range candidates {
		if c.swept.Touches(region) && c.Layers.Meets(layers) {
			kept = append(kept, c)
		}
	}
	q.found = kept
	return kept
}

// Around returns, in no order, all the moving colliders that can touch c until either gets a new leaf.
func (q *Query) Around(c *Collider) []*Collider {
	q.found = q.space.moving.appendIn(q.found[:0], &c.room)
	return q.found
}

// AddVoxels adds the solid blocks and the unloaded cells in a region, of the grids that are not mounted.
func (q *Query) AddVoxels(region *geom.Box, layers Layers) {
	for _, grid := range q.space.grids {
		if !grid.Voxels.Empty() && grid.Layers.Meets(layers) {
			grid.Voxels.AppendSolid(&q.Pieces, region, q.own(grid))
		}
	}
}

// AddFixed adds the fixed solids in a region.
func (q *Query) AddFixed(region *geom.Box, layers Layers) {
	for _, c := range q.find(&q.space.solids, region, layers) {
		q.Add(c, region)
	}
}

// AddMoving adds the moving solids that may come into a region in this tick. The lookout may be nil.
func (q *Query) AddMoving(l *Lookout, region *geom.Box, layers Layers) {
	for _, c := range q.MovingNear(l, region, layers) {
		if c.Zone == 0 {
			q.Add(c, region)
		}
	}
}

// AddZones adds the zones in a region: those of voxels, the fixed, and with a lookout the moving.
func (q *Query) AddZones(l *Lookout, region *geom.Box, layers Layers) {
	for _, grid := range q.space.grids {
		if grid.Voxels.HasZones() && grid.Layers.Meets(layers) {
			grid.Voxels.AppendZones(&q.Pieces, region, q.own(grid))
		}
	}
	for _, c := range q.find(&q.space.zones, region, layers) {
		q.Add(c, region)
	}
	if q.space.zonedGrids > 0 {
		q.addMountedZones(q.find(&q.space.solids, region, layers), region)
	}
	if l == nil {
		return
	}
	near := q.MovingNear(l, region, layers)
	q.addMountedZones(near, region)
	for _, c := range near {
		if c.Zone != 0 {
			q.Add(c, region)
		}
	}
}

// Add adds a convex collider, or those of a mesh's triangles or a mounted grid's blocks that are or may come into a region.
func (q *Query) Add(c *Collider, region *geom.Box) {
	if c.Shape.Mesh == nil {
		q.addConvex(c)
		return
	}
	if c.Voxels != nil {
		q.addMounted(c, region, false)
		return
	}
	reach := region.Grown(c.travel)
	q.ids = c.appendTriangles(q.ids[:0], reach)
	q.addTriangles(c, q.ids, &reach)
}

// AddVolume adds a box or a capsule in the name of a collider.
func (q *Query) AddVolume(c *Collider, v geom.Volume, center geom.Vec) {
	if v.Radius > 0 {
		q.Pieces.Add(geom.RoundPiece, q.own(c), 0).SetRound(center.Sub(v.Half), center.Add(v.Half), v.Radius)
	} else {
		q.Pieces.Add(geom.BoxPiece, q.own(c), 0).Bounds.Set(center, v.Half)
	}
}

func (q *Query) addConvex(c *Collider) {
	p := q.Pieces.Add(0, 0, 0)
	c.Piece(p, q.Detail)
	p.Owner = q.own(c)
}

func (s *Solid) appendTriangles(dst []int32, region geom.Box) []int32 {
	return s.Shape.Mesh.Tree.AppendIn(dst, region.Placed(s.pose.Inverse()).Grown(1e-4))
}

func (q *Query) addTriangles(c *Collider, triangles []int32, region *geom.Box) {
	owner := q.own(c)
	if c.pose.Rot.W == 1 {
		c.Shape.Mesh.AppendMoved(&q.Pieces, triangles, &c.pose.Pos, region, owner)
		return
	}
	for _, t := range triangles {
		p := q.Pieces.Add(geom.TrianglePiece, owner, 0)
		if c.triangle(p, t); !p.Bounds.Touches(region) {
			q.Pieces = q.Pieces[:len(q.Pieces)-1]
		}
	}
}

// triangle shapes a piece as one of a mesh's triangles, in the world.
func (s *Solid) triangle(p *geom.Piece, id int32) {
	u, v, w := s.Shape.Mesh.Corners(id)
	axes, origin := &s.frame.Axes, s.pose.Pos
	p.SetTriangle(axes.Rotate(u).Add(origin), axes.Rotate(v).Add(origin), axes.Rotate(w).Add(origin))
}

// Unloaded reports whether a box reaches into cells that are not loaded, of a grid that is not mounted. It ends the last gather.
func (q *Query) Unloaded(box geom.Box) bool {
	for _, grid := range q.space.grids {
		if !grid.Voxels.HasUnloaded() {
			continue
		}
		q.Begin()
		grid.Voxels.AppendSolid(&q.Pieces, &box, 0)
		for i := range q.Pieces {
			if q.Pieces[i].Cell >= blocks.Unloaded && q.Pieces[i].Bounds.Touches(&box) {
				return true
			}
		}
	}
	return false
}
