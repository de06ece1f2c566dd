package sim

import (
	"slices"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// The world's queries are for the goroutine that steps it. After a Refresh, and until the
// world next changes, any number of goroutines may run those of a Scratch, each on its own.

// Filter chooses what a query sees.
type Filter struct {
	Ignores  uint64 // layers
	Zones    bool
	Passable bool // blocks, such as plants
	NoActors bool
	// Blocks, if set, hides the kinds of block for which it is false.
	Blocks func(*blocks.Type) bool
	// Form, if set, is cast in place of the volume, which must hold it. It hits what it starts inside, if it goes deeper.
	Form *geom.Piece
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

func foundOf(f space.Found) Found {
	return Found{colliderOf(f.Collider), f.T, f.Point, f.Normal, f.Cell}
}

func (f *Filter) sees(c *space.Collider) bool {
	return colliderOf(c) != f.Skip && (f.Hides == nil || !f.Hides(colliderOf(c)))
}

// Refresh brings the grids and the index of the actors up to date after changes between ticks.
func (w *World) Refresh() {
	w.Refit()
	w.Actors()
	w.crowd.refresh()
}

func (w *World) asker(f *Filter) *Scratch {
	if w.Refit(); !f.NoActors {
		w.Refresh()
	}
	if f.Zones {
		w.placeWorn()
	}
	return w.workers.main()
}

// Cast returns the first thing that a volume hits on a move. The zero Volume is a ray.
func (w *World) Cast(v geom.Volume, from, move geom.Vec, f Filter) (Found, bool) {
	return w.asker(&f).Cast(v, from, move, f)
}

// Cast is World.Cast.
func (s *Scratch) Cast(v geom.Volume, from, move geom.Vec, f Filter) (Found, bool) {
	filter := space.Filter{Layers: Layers{Ignores: f.Ignores}, Zones: f.Zones, Passable: f.Passable, Blocks: f.Blocks, Form: f.Form, Sees: f.sees}
	s.addActors(new(s.GatherAlong(from, v.Extent(), move, &filter)), &f)
	if found := s.Query.Cast(v, from, move, &filter); found.Collider != nil {
		return foundOf(found), true
	}
	return Found{T: 1}, false
}

// Overlaps calls visit once for each collider that a volume reaches into, with the deepest overlap.
func (w *World) Overlaps(v geom.Volume, center geom.Vec, f Filter, visit func(Found)) {
	w.asker(&f).Overlaps(v, center, f, visit)
}

// Overlaps is World.Overlaps.
func (s *Scratch) Overlaps(v geom.Volume, center geom.Vec, f Filter, visit func(Found)) {
	filter := space.Filter{Layers: Layers{Ignores: f.Ignores}, Zones: f.Zones, Passable: f.Passable, Blocks: f.Blocks, Form: f.Form, Sees: f.sees}
	s.addActors(new(s.GatherAlong(center, v.Extent(), geom.Vec{}, &filter)), &f)
	s.overlaps = s.AppendOverlaps(s.overlaps[:0], v, center, &filter)
	for _, found := range s.overlaps {
		visit(foundOf(found))
	}
}

// InActor reports whether a volume overlaps any actor.
func (w *World) InActor(v geom.Volume, center geom.Vec, f Filter) bool {
	f.NoActors = false
	s := w.asker(&f)
	s.Begin()
	s.addActors(new(geom.Around(center, v.Extent())), &f)
	piece, _, _ := s.Pieces.Deepest(v, center, 0)
	return piece >= 0
}

func (s *Scratch) addActors(region *geom.Box, f *Filter) {
	if f.NoActors {
		return
	}
	if f.Zones {
		s.addWorn(region, f)
	}
	crowd := &s.World.crowd
	s.ids = crowd.appendIn(s.ids[:0], region)
	slices.Sort(s.ids)
	for _, i := range s.ids {
		if a := crowd.actors[i]; f.sees(&a.Collider.Collider) {
			s.addVolume(a, region, Layers{Ignores: f.Ignores})
		}
	}
}

// Blast pushes every dynamic body and actor away from a point, by an impulse
// that fades to nothing at radius. It adds at most maxBlastSpeed, so that what
// throws a person does not fire litter out of the world.
func (w *World) Blast(center geom.Vec, radius, impulse float64) {
	const maxBlastSpeed = 40 // m/s
	pushOn := func(middle geom.Vec) geom.Vec {
		away := middle.Sub(center)
		strength := impulse * max(1-away.Len()/radius, 0)
		if away.IsZero() {
			away = w.Gravity.Neg()
		}
		return away.Unit().Scale(strength)
	}
	for _, c := range w.workers.main().Moving(new(geom.Around(center, geom.Splat(min(radius, 1e30)))), Layers{}) {
		if b := colliderOf(c).Body; !b.Kinematic && c == &b.Collider.Collider {
			if push := pushOn(b.CenterOfMass()); !push.IsZero() {
				b.Push(push.Capped(b.Mass*maxBlastSpeed), b.CenterOfMass())
			}
		}
	}
	for _, a := range w.Actors() {
		if push := pushOn(a.Center); !push.IsZero() {
			a.Mover.Push(push)
		}
	}
}
