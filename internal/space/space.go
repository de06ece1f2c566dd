// Package space holds colliders at their poses, and answers what lies in a
// region or on a path. It knows nothing of time or mass.
//
// One goroutine changes a Space. While none does, any number may ask it, each
// through its own Query. An answer depends on the colliders alone, never on
// the order in which they came or moved.
package space

import (
	"cmp"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Space is a set of colliders.
type Space struct {
	// Hulls and Meshes are shared by the copies of a shape.
	Hulls  Shared[geom.Hull]
	Meshes Shared[geom.TriMesh]
	// Watcher, if set, is told the bounds of each fixed shape that comes or goes.
	Watcher func(geom.Box)

	solids, zones               tree // the fixed ones
	moving                      tree
	traffic                     traffic
	grids                       []*Collider // those that are not mounted, by Key
	meshCount                   int         // among the fixed solids
	zoneCount                   int
	fixedSensors, movingSensors int
	zonedGrids                  int    // fixed and mounted, with zone blocks
	epoch                       uint32 // rises with each change of the fixed solids
	prisms                      map[geom.Vec]*geom.Hull
	layers                      []string
}

// New returns an empty space.
func New() *Space { return &Space{layers: []string{"default"}} }

func byKey(a, b *Collider) int { return cmp.Compare(a.Key, b.Key) }

// Add puts in a grid, or a shape that has been placed. Only a moving one may be placed again.
func (s *Space) Add(c *Collider, moving bool) {
	if c.Solid == nil {
		s.grids = append(s.grids, c)
		slices.SortFunc(s.grids, byKey)
		return
	}
	c.moving, c.sensing, c.swept, c.travel = moving, c.Zone != 0, c.piece.Bounds, 0
	c.zoned = c.Voxels != nil && c.Voxels.HasZones()
	s.plant(c, c.swept)
	s.count(c, 1)
}

// Remove takes a collider out.
func (s *Space) Remove(c *Collider) {
	if c.Solid == nil {
		s.grids = slices.DeleteFunc(s.grids, func(other *Collider) bool { return other == c })
		return
	}
	if s.treeOf(c).remove(c.leaf); c.moving {
		s.traffic.note(&s.moving, &c.room)
	}
	s.count(c, -1)
}

func (s *Space) treeOf(c *Collider) *tree {
	switch {
	case c.moving:
		return &s.moving
	case c.sensing:
		return &s.zones
	}
	return &s.solids
}

func (s *Space) count(c *Collider, change int) {
	if s.Watcher != nil && !c.moving {
		s.Watcher(*c.Bounds())
	}
	if c.zoned {
		if s.zoneCount += change; !c.moving {
			s.zonedGrids += change
		}
	}
	if c.Senses && c.moving {
		s.movingSensors += change
	} else if c.Senses {
		s.fixedSensors += change
	}
	if c.sensing {
		s.zoneCount += change
	} else if !c.moving {
		if s.epoch++; c.Shape.Mesh != nil {
			s.meshCount += change
		}
	}
}

// slack is the room, in metres, that a collider's leaf gives it on each side.
func (c *Collider) slack() float64 {
	if !c.moving {
		return 0
	}
	return min(c.piece.Bounds.Half().Largest()/2, 0.15)
}

// Sweep says what a moving collider passes through in this tick: its bounds, on a stride, with a margin.
// Different colliders may be swept at once. One that no longer fits its leaf needs a Renew before the next question.
func (c *Collider) Sweep(stride geom.Vec, margin, travel float64) (fits bool) {
	c.swept.SetSwept(c.piece.Bounds.Center(), c.piece.Bounds.Half().Add(geom.Splat(margin)), stride)
	c.travel = travel
	return c.fits()
}

// Covered reports whether that holds the shape where it has been placed since.
func (s *Solid) Covered() bool { return s.swept.Holds(&s.piece.Bounds) }

// Cover widens it so that it does. A Renew must follow.
func (s *Solid) Cover() { s.swept = s.swept.Union(s.piece.Bounds) }

// fits reports whether the leaf holds what is swept, and is not far too large.
func (s *Solid) fits() bool {
	const lax = 8 // times the size that it needs
	size, room := s.swept.Max.Sub(s.swept.Min), &s.room
	return room.Holds(&s.swept) && float64(room.High[0]-room.Low[0]+room.High[1]-room.Low[1]+room.High[2]-room.Low[2]) < lax*(size.X+size.Y+size.Z)
}

// Renew gives a moving collider a new leaf if it needs one, with room for more strides, and reports whether it did.
func (s *Space) Renew(c *Collider, stride geom.Vec) (renewed bool) {
	const ahead = 4 // strides of room
	if c.fits() {
		return false
	}
	s.moving.remove(c.leaf)
	s.traffic.note(&s.moving, &c.room)
	s.plant(c, c.swept.Swept(stride.Scale(ahead)))
	return true
}

func (s *Space) plant(c *Collider, room geom.Box) {
	c.room.Set(new(room.Grown(c.slack())))
	if c.leaf = s.treeOf(c).insert(c, &c.room); c.moving {
		s.traffic.note(&s.moving, &c.room)
	}
}

// Grids returns the voxels that lie in the world's own frame.
func (s *Space) Grids() []*Collider { return s.grids }

// HasMoving reports whether any collider may move.
func (s *Space) HasMoving() bool { return s.moving.leaves > 0 }

// HasMeshes reports whether any fixed solid is a triangle mesh, which makes a wide gather costly.
func (s *Space) HasMeshes() bool { return s.meshCount > 0 }

// HasZones reports whether there is any zone to look for.
func (s *Space) HasZones() bool {
	for _, grid := range s.grids {
		if grid.Voxels.HasZones() {
			return true
		}
	}
	return s.zoneCount > 0
}

// WidestCell is the most, in metres, that WidenToCells adds to a side.
const WidestCell = 2

// WidenToCells extends a region along X and Z to just within whole voxel cells, which a
// gather reads anyway, and if asked by a metre up and down.
func (s *Space) WidenToCells(region *geom.Box, tall bool) {
	if tall {
		region.Min.Y, region.Max.Y = region.Min.Y-1, region.Max.Y+1
	}
	const bias, inset = 1 << 40, 1e-3 // the first makes truncation round down
	size, origin := 1.0, geom.Vec{}
	if len(s.grids) > 0 && s.grids[0].Voxels.Size <= WidestCell {
		size, origin = s.grids[0].Voxels.Size, s.grids[0].Voxels.Origin
	}
	perMetre := 1 / size
	side := func(x, origin, offset float64) float64 {
		return origin + (float64(int64((x-origin)*perMetre+bias)-bias)+offset)*size
	}
	region.Min.X, region.Max.X = min(region.Min.X, side(region.Min.X, origin.X, inset)), max(region.Max.X, side(region.Max.X, origin.X, 1-inset))
	region.Min.Z, region.Max.Z = min(region.Min.Z, side(region.Min.Z, origin.Z, inset)), max(region.Max.Z, side(region.Max.Z, origin.Z, 1-inset))
}
