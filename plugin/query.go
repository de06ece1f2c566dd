package plugin

import (
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// Filter chooses what a query sees. The zero Filter sees all voxels, bodies
// and characters, where the last tick left them. Cells that are not loaded stop it too.
type Filter struct {
	// Ignores names the layers to pass through.
	Ignores []string
	// Skip is a node, or its component, to pass through: usually the one who asks.
	Skip core.INode
	// Zones makes triggers, ladders and water count as solid.
	Zones bool
	// Passable does the same for blocks that are walked through, so that plants can be picked.
	Passable bool
	// Blocks, if set, lets the query pass through the kinds of block for which it is false.
	Blocks func(voxel.Block) bool
	// Origin is the point of the world from which the query's positions, and the Point of its hits, are
	// measured. Far out, where a float32 is coarse, one near the query keeps both exact.
	Origin mgl64.Vec3
}

// Hit is what a query found.
type Hit struct {
	// Node is the one that the body, character or voxels are attached to.
	Node core.INode
	// Point lies on it, in the world as measured from the filter's Origin, and Normal points out of it.
	Point, Normal math32.Vector3
	// Distance is how far the ray or the shape got, or how deep an overlap is, in metres.
	Distance float32
	// Voxel is the block that was hit. It is air unless Node has the voxels.
	Voxel voxel.Voxel
	// Grid has that block, or is nil.
	Grid *voxel.Grid
	// Cell holds that block. Beside is its neighbour on the side that was hit, however the grid is turned: the cell to build in.
	Cell, Beside voxel.Cell
}

// skipper hides one node, and some blocks, from a query. The world keeps it, so that a query allocates no closure.
type skipper struct {
	node    *core.Node
	hides   func(*sim.Collider) bool
	blocks  func(voxel.Block) bool
	chooses func(*blocks.Type) bool
}

func (w *World) filter(f Filter, form *geom.Piece) sim.Filter {
	inner := sim.Filter{Ignores: w.stage().Sim.LayerBits(f.Ignores), Zones: f.Zones, Passable: f.Passable, Form: form}
	if f.Blocks != nil {
		if w.skip.chooses == nil {
			w.skip.chooses = func(t *blocks.Type) bool { return w.skip.blocks(*t.Public.(*voxel.Block)) }
		}
		w.skip.blocks, inner.Blocks = f.Blocks, w.skip.chooses
	}
	if link.IsNil(f.Skip) {
		return inner
	}
	if w.skip.hides == nil {
		w.skip.hides = func(c *sim.Collider) bool {
			owner := c.Owner.(*link.Component)
			return owner.Owner.GetNode() == w.skip.node || owner.Self.GetNode() == w.skip.node
		}
	}
	w.skip.node, inner.Hides = f.Skip.GetNode(), w.skip.hides
	return inner
}

// place takes a query's position to the world.
func (f *Filter) place(at geom.Vec) geom.Vec { return at.Add(geom.FromArray(f.Origin)) }

func (f *Filter) hitOf(found sim.Found, distance float64) Hit {
	hit := Hit{Node: link.OwnerOf(found.Collider), Point: found.Point.Sub(geom.FromArray(f.Origin)).Narrow(), Normal: found.Normal.Narrow(), Distance: float32(distance)}
	if voxels, ok := found.Collider.Owner.(*link.Component).Self.(*Voxels); ok {
		side := found.Normal
		if found.Collider.Mounted() {
			side = found.Collider.Frame().Axes.Local(side)
		}
		hit.Grid, hit.Cell = voxels.grid, voxel.Cell(found.Cell)
		hit.Voxel, hit.Beside = hit.Grid.At(hit.Cell), hit.Cell.Beside(side.Narrow())
	}
	return hit
}

// Raycast returns the nearest hit within maxDistance metres, which may be
// infinite. The ray's direction need not have length 1. It does not hit what
// it starts inside.
func (w *World) Raycast(ray *math32.Ray, maxDistance float32, f Filter) (Hit, bool) {
	const longest = 1e6 // m
	if ray == nil || !(maxDistance > 0) {
		return Hit{}, false
	}
	move := geom.From32(ray.Direction()).Unit().Scale(min(float64(maxDistance), longest))
	return w.cast(nil, geom.Volume{}, geom.Widen(ray.Origin()), move, f)
}

// BoxCast is [World.Sweep] for an axis-aligned box. One that is not valid hits nothing.
func (w *World) BoxCast(box math32.Box3, move math32.Vector3, f Filter) (Hit, bool) {
	volume, center, ok := volumeOf(box)
	if !ok || w == nil {
		return Hit{}, false
	}
	w.caster.box.Bounds.Set(geom.Vec{}, volume.Half)
	return w.cast(&w.caster.box, volume, center, geom.Widen(move), f)
}

func volumeOf(box math32.Box3) (v geom.Volume, center geom.Vec, ok bool) {
	b := geom.Box{Min: geom.Widen(box.Min), Max: geom.Widen(box.Max)}
	ok = b.Min.Within(geom.MaxCoordinate) && b.Max.Within(geom.MaxCoordinate) && b.Half().Smallest() >= 0
	return geom.Volume{Half: b.Half().Max(geom.Splat(2 * geom.Graze))}, b.Center(), ok
}

func (w *World) cast(form *geom.Piece, v geom.Volume, from, move geom.Vec, f Filter) (Hit, bool) {
	s := w.stage()
	if from = f.place(from); s.Check() != nil || !from.Within(geom.MaxCoordinate) || !move.Within(geom.MaxCoordinate) || move.IsZero() {
		return Hit{}, false
	}
	for s.Settle(); ; {
		found, ok := s.Sim.Cast(v, from, move, w.filter(f, form))
		if !ok {
			return Hit{}, false
		}
		if !s.Stale(found.Collider) {
			return f.hitOf(found, found.T*move.Len()), true
		}
	}
}

// Overlap appends a hit for each component that an axis-aligned box reaches
// into by more than 0.1 mm. Its Normal and Distance are the shortest way out
// of the deepest block or triangle.
func (w *World) Overlap(dst []Hit, box math32.Box3, f Filter) []Hit {
	volume, center, ok := volumeOf(box)
	if !ok {
		return dst
	}
	return w.overlap(dst, nil, volume, center, f)
}

func (w *World) overlap(dst []Hit, form *geom.Piece, volume geom.Volume, center geom.Vec, f Filter) []Hit {
	s := w.stage()
	if center = f.place(center); s.Check() != nil || !center.Within(geom.MaxCoordinate) {
		return dst
	}
	s.Settle()
	s.Sim.Overlaps(volume, center, w.filter(f, form), func(found sim.Found) {
		if !s.Stale(found.Collider) {
			dst = append(dst, f.hitOf(found, found.T))
		}
	})
	return dst
}
