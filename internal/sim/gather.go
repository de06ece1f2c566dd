package sim

import (
	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Scratch is one thread's working memory.
type Scratch struct {
	World *World
	// Pieces are the result of the last gather. Each one's Owner indexes Owners.
	Pieces geom.Pieces
	Owners []*Collider
	// Scenery counts the pieces before the first that is an actor.
	Scenery int
	// Motions and Contacts are this thread's part of the batch for Bullet.
	Motions  []bindings.Motion
	Contacts []bindings.Contact

	aside    *Scratch
	events   []Event
	outgrown bool // an actor has left its room
	lone     []*Actor
	pending  []*Actor // planned, and waiting for the step
	found    []*Collider
	ids      []int32
	_        [64]byte // keeps two threads off one cache line
}

// Aside returns a second scratch, for a gather that must not end the last one.
func (s *Scratch) Aside() *Scratch {
	if s.aside == nil {
		s.aside = &Scratch{World: s.World}
	}
	return s.aside
}

// OwnerOf returns the collider of a gathered piece.
func (s *Scratch) OwnerOf(piece int) *Collider { return s.Owners[s.Pieces[piece].Owner] }

func (s *Scratch) begin() { s.Pieces, s.Owners = s.Pieces[:0], s.Owners[:0] }

func (s *Scratch) own(c *Collider) int32 {
	s.Owners = append(s.Owners, c)
	return int32(len(s.Owners) - 1)
}

// Gather collects the solid pieces that an actor can meet in a region. Their
// order depends on nothing but the state of the world.
func (s *Scratch) Gather(a *Actor, region *geom.Box) {
	s.begin()
	s.addVoxels(region, a.Layers)
	s.addNearby(&a.nearby, region, a.Layers)
	if a.NearBodies {
		s.addFound(s.findMoving(region, a.Layers), region, false)
	}
	s.Scenery = len(s.Pieces)
	if a.InCompany {
		crowd := &s.World.crowd
		for link := crowd.firstLink[a.index]; link >= 0; link = crowd.links[link].next {
			s.addActor(crowd.actors[crowd.links[link].actor], region, a.Layers)
		}
	}
}

// widestCell is the most, in metres, that WidenToCells adds to a side.
const widestCell = 2

// WidenToCells extends a region along X and Z to just within whole voxel cells, which a
// gather reads anyway, and if asked by a metre up and down.
func (w *World) WidenToCells(region *geom.Box, tall bool) {
	if tall {
		region.Min.Y, region.Max.Y = region.Min.Y-1, region.Max.Y+1
	}
	const bias, inset = 1 << 40, 1e-3 // the first makes truncation round down
	size, origin := 1.0, geom.Vec{}
	if len(w.terrains) > 0 && w.terrains[0].Voxels.Size <= widestCell {
		size, origin = w.terrains[0].Voxels.Size, w.terrains[0].Voxels.Origin
	}
	perMetre := 1 / size
	side := func(x, origin, offset float64) float64 {
		return origin + (float64(int64((x-origin)*perMetre+bias)-bias)+offset)*size
	}
	region.Min.X, region.Max.X = min(region.Min.X, side(region.Min.X, origin.X, inset)), max(region.Max.X, side(region.Max.X, origin.X, 1-inset))
	region.Min.Z, region.Max.Z = min(region.Min.Z, side(region.Min.Z, origin.Z, inset)), max(region.Max.Z, side(region.Max.Z, origin.Z, 1-inset))
}

// GatherScenery is Gather for a region that may lie beyond the actor's reach. It leaves out actors.
func (s *Scratch) GatherScenery(region *geom.Box, layers Layers) {
	s.begin()
	s.addVoxels(region, layers)
	s.addFound(s.findFixed(&s.World.solids, region, layers), region, false)
	s.addFound(s.findMoving(region, layers), region, false)
	s.Scenery = len(s.Pieces)
}

// HasZones reports whether there is any zone to look for.
func (w *World) HasZones() bool {
	for _, t := range w.terrains {
		if t.Voxels.HasZones() {
			return true
		}
	}
	return w.zones.count+w.moving.zones > 0
}

// GatherZones collects the pieces of the zones in a region.
func (s *Scratch) GatherZones(a *Actor, region *geom.Box) {
	s.begin()
	for _, t := range s.World.terrains {
		if t.Voxels.HasZones() && t.Layers.Meets(a.Layers) {
			t.Voxels.AppendZones(&s.Pieces, region, s.own(t))
		}
	}
	s.addFound(s.findFixed(&s.World.zones, region, a.Layers), region, true)
	if a.NearBodies {
		s.addFound(s.findMoving(region, a.Layers), region, true)
	}
}

// Unloaded reports whether a box reaches into voxels that are not loaded. It ends the last gather.
func (s *Scratch) Unloaded(box geom.Box) bool {
	for _, t := range s.World.terrains {
		if !t.Voxels.HasUnloaded() {
			continue
		}
		s.begin()
		t.Voxels.AppendSolid(&s.Pieces, &box, 0)
		for i := range s.Pieces {
			if s.Pieces[i].Cell >= blocks.Unloaded && s.Pieces[i].Bounds.Touches(&box) {
				return true
			}
		}
	}
	return false
}

func (s *Scratch) addVoxels(region *geom.Box, layers Layers) {
	for _, t := range s.World.terrains {
		if !t.Voxels.Empty() && t.Layers.Meets(layers) {
			t.Voxels.AppendSolid(&s.Pieces, region, s.own(t))
		}
	}
}

func (s *Scratch) findFixed(x *fixedIndex, region *geom.Box, layers Layers) []*Collider {
	s.ids = x.tree.AppendIn(s.ids[:0], *region)
	s.found = x.appendFound(s.found[:0], s.ids, region, layers)
	return s.found
}

func (s *Scratch) findMoving(region *geom.Box, layers Layers) []*Collider {
	s.ids = s.World.moving.tree.AppendIn(s.ids[:0], *region)
	s.found = s.World.moving.appendFound(s.found[:0], s.ids, region, layers)
	return s.found
}

func (s *Scratch) addFound(found []*Collider, region *geom.Box, zones bool) {
	for _, c := range found {
		if (c.Zone != 0) == zones {
			s.addSolid(c, region)
		}
	}
}

// addSolid adds a convex collider, or a mesh's triangles that are or may come into a region.
func (s *Scratch) addSolid(c *Collider, region *geom.Box) {
	if c.Shape.Mesh == nil {
		s.addConvex(c)
		return
	}
	reach := *region
	if c.Body != nil {
		reach = reach.Grown(c.Body.travel(c.piece.Bounds, s.World.Dt))
	}
	s.ids = c.appendTriangles(s.ids[:0], reach)
	s.addTriangles(c, s.ids, &reach)
}

func (s *Scratch) addConvex(c *Collider) {
	owner := s.own(c)
	s.Pieces = append(s.Pieces, c.piece)
	s.Pieces[len(s.Pieces)-1].Owner = owner
}

func (s *Solid) appendTriangles(dst []int32, region geom.Box) []int32 {
	return s.Shape.Mesh.Tree.AppendIn(dst, region.Placed(s.pose.Inverse()).Grown(1e-4))
}

func (s *Scratch) addTriangles(c *Collider, triangles []int32, region *geom.Box) {
	owner := s.own(c)
	if c.pose.Rot.W == 1 {
		c.Shape.Mesh.AppendMoved(&s.Pieces, triangles, &c.pose.Pos, region, owner)
		return
	}
	for _, t := range triangles {
		p := s.Pieces.Add(geom.TrianglePiece, owner, 0)
		if c.triangle(p, t); !p.Bounds.Touches(region) {
			s.Pieces = s.Pieces[:len(s.Pieces)-1]
		}
	}
}

// triangle shapes a piece as one of a mesh's triangles, in the world.
func (s *Solid) triangle(p *geom.Piece, id int32) {
	u, v, w := s.Shape.Mesh.Corners(id)
	if rotation := &s.pose.Rot; rotation.W != 1 {
		u, v, w = rotation.Rotate(u), rotation.Rotate(v), rotation.Rotate(w)
	}
	p.SetTriangle(u.Add(s.pose.Pos), v.Add(s.pose.Pos), w.Add(s.pose.Pos))
}

func (s *Scratch) addActor(a *Actor, region *geom.Box, layers Layers) {
	bounds := geom.Around(a.Center, a.Volume.Extent())
	if !bounds.Touches(region) || !a.Layers.Meets(layers) {
		return
	}
	if v := a.Volume; v.Radius > 0 {
		s.Pieces.Add(geom.RoundPiece, s.own(&a.Collider), 0).SetRound(a.Center.Sub(v.Half), a.Center.Add(v.Half), v.Radius)
	} else {
		s.Pieces.Add(geom.BoxPiece, s.own(&a.Collider), 0).Bounds = bounds
	}
}
