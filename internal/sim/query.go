package sim

import (
	"slices"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Filter chooses what a query sees.
type Filter struct {
	Ignores  uint64 // layers
	Zones    bool
	NoActors bool
	// Skip hides one collider, and Hides, if set, those for which it is true.
	Skip  *Collider
	Hides func(*Collider) bool
}

// Found is a query's answer.
type Found struct {
	Collider      *Collider
	T             float64 // the share of a cast's move; an overlap's depth in metres
	Point, Normal geom.Vec
	Cell          blocks.Cell // if the collider is voxels
}

func (f Filter) layers() Layers { return Layers{Ignores: f.Ignores} }

func (f Filter) sees(c *Collider) bool {
	return c.Layers.Meets(f.layers()) && (f.Zones || c.Solid == nil || c.Zone == 0) && c != f.Skip && (f.Hides == nil || !f.Hides(c))
}

// prepare brings the indices up to date after changes between ticks.
func (w *World) prepare() *Scratch {
	w.refresh()
	return w.workers.main()
}

// Cast returns the first thing that a volume hits on a move. The zero Volume is a ray.
func (w *World) Cast(v geom.Volume, from, move geom.Vec, f Filter) (found Found, ok bool) {
	s, half := w.prepare(), v.Extent()
	found.T = 1
	keep := func() float64 {
		var hit geom.Hit
		if half.IsZero() {
			hit = s.Pieces.Ray(from, move)
		} else {
			hit = s.Pieces.Cast(v, from, move)
		}
		if hit.Found() && hit.T < found.T {
			found, ok = s.describe(hit.Piece, v, from.Step(move, hit.T), hit.Normal), true
			found.T = hit.T
		}
		return found.T
	}
	s.gatherAlong(from, half, move, f)
	keep()
	for _, t := range w.terrains {
		if f.sees(t) {
			blocks.March(t.Voxels.Extent(), t.Voxels.Size, from, half, move, func(region geom.Box) float64 {
				for tile := range t.Voxels.Tiles(region) {
					s.begin()
					s.addTerrain(t, tile, f)
					keep()
				}
				return found.T
			})
		}
	}
	return found, ok
}

// addTerrain adds voxels for a query. One more cell all round keeps the cut
// end of a column from passing for a face.
func (s *Scratch) addTerrain(t *Collider, region geom.Box, f Filter) {
	region.Min.Y, region.Max.Y = region.Min.Y-t.Voxels.Size, region.Max.Y+t.Voxels.Size
	first, owner := len(s.Pieces), s.own(t)
	t.Voxels.AppendSolid(&s.Pieces, &region, owner)
	for i := first; i < len(s.Pieces); i++ {
		s.Pieces[i].Skip = s.Pieces[i].Cell >= blocks.Unloaded
	}
	if f.Zones {
		t.Voxels.AppendZones(&s.Pieces, &region, owner)
	}
}

// gatherAlong collects all but voxels on the path of a box.
func (s *Scratch) gatherAlong(from, half, move geom.Vec, f Filter) {
	w := s.World
	half = half.Add(geom.Splat(geom.Graze))
	path := geom.Around(from, half).Swept(move)
	s.begin()
	s.found = s.found[:0]
	for _, x := range [...]*fixedIndex{&w.solids, &w.zones} {
		s.ids = x.tree.AppendAlong(s.ids[:0], from, half, move)
		s.found = x.appendFound(s.found, s.ids, &path, f.layers())
	}
	s.ids = w.moving.tree.AppendAlong(s.ids[:0], from, half, move)
	s.found = w.moving.appendFound(s.found, s.ids, &path, f.layers())
	for _, c := range s.found {
		switch {
		case !f.sees(c):
		case c.Shape.Mesh == nil:
			s.addConvex(c)
		default:
			back := c.pose.Rot.Inverse()
			s.ids = c.Shape.Mesh.Tree.AppendAlong(s.ids[:0], c.pose.Local(from), back.Extent(half), back.Rotate(move))
			s.addTriangles(c, s.ids, &path)
		}
	}
	if !f.NoActors {
		s.addActors(&path, f)
	}
}

func (s *Scratch) addActors(region *geom.Box, f Filter) {
	crowd := &s.World.crowd
	crowd.refresh()
	s.ids = crowd.appendIn(s.ids[:0], region)
	slices.Sort(s.ids)
	for _, i := range s.ids {
		if a := crowd.actors[i]; f.sees(&a.Collider) {
			s.addActor(a, region, f.layers())
		}
	}
}

// InActor reports whether a volume overlaps any actor.
func (w *World) InActor(v geom.Volume, center geom.Vec, f Filter) bool {
	s := w.prepare()
	s.begin()
	s.addActors(new(geom.Around(center, v.Extent())), f)
	piece, _, _ := s.Pieces.Deepest(v, center, 0)
	return piece >= 0
}

func (s *Scratch) describe(piece int, v geom.Volume, center, normal geom.Vec) Found {
	p := &s.Pieces[piece]
	found := Found{Collider: s.OwnerOf(piece), Point: center, Normal: normal}
	if !v.Extent().IsZero() {
		found.Point = v.Touch(p, center, normal)
	}
	if store := found.Collider.Voxels; store != nil {
		// A point on a face belongs to two cells, so step inside.
		inset := 1e-6 * store.Size
		found.Cell = store.CellAt(p.Bounds.Grown(-inset).Nearest(found.Point.Step(normal, -inset)))
	}
	return found
}

// Overlaps calls visit once for each collider that a volume reaches into, with the deepest overlap.
func (w *World) Overlaps(v geom.Volume, center geom.Vec, f Filter, visit func(Found)) {
	s := w.prepare()
	s.gatherAlong(center, v.Extent(), geom.Vec{}, f)
	for first, end := 0, 0; first < len(s.Pieces); first = end {
		for end < len(s.Pieces) && s.Pieces[end].Owner == s.Pieces[first].Owner {
			end++
		}
		if i, depth, normal := s.Pieces[first:end].Deepest(v, center, geom.Graze); i >= 0 {
			found := s.describe(first+i, v, center, normal)
			found.T = depth
			visit(found)
		}
	}
	for _, t := range w.terrains {
		if !f.sees(t) {
			continue
		}
		if found := s.deepestVoxel(t, v, center, f); found.Collider != nil {
			visit(found)
		}
	}
}

// deepestVoxel returns the block that a volume reaches furthest into, if any.
func (s *Scratch) deepestVoxel(t *Collider, v geom.Volume, center geom.Vec, f Filter) (found Found) {
	found.T = geom.Graze
	for tile := range t.Voxels.Tiles(geom.Around(center, v.Extent())) {
		s.begin()
		s.addTerrain(t, tile, f)
		if i, depth, normal := s.Pieces.Deepest(v, center, found.T); i >= 0 {
			found = s.describe(i, v, center, normal)
			found.T = depth
		}
	}
	return found
}

// Blast pushes every dynamic body and actor away from a point, by an impulse
// that fades to nothing at radius. It adds at most maxBlastSpeed, so that what
// throws a person does not fire litter out of the world.
func (w *World) Blast(center geom.Vec, radius, impulse float64) {
	const maxBlastSpeed = 40 // m/s
	w.refresh()
	pushOn := func(middle geom.Vec) geom.Vec {
		away := middle.Sub(center)
		strength := impulse * max(1-away.Len()/radius, 0)
		if away.IsZero() {
			away = w.Gravity.Neg()
		}
		return away.Unit().Scale(strength)
	}
	for _, b := range w.bodies {
		if push := pushOn(b.CenterOfMass()); !b.Kinematic && !push.IsZero() {
			b.Push(push.Capped(b.Mass*maxBlastSpeed), b.CenterOfMass())
		}
	}
	for _, a := range w.crowd.actors {
		if push := pushOn(a.Center); !push.IsZero() {
			a.Mover.Push(push)
		}
	}
}
