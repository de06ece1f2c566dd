package sim

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// fixedIndex finds the colliders that never move. New ones wait in a short
// list, so that adding one does not rebuild the tree.
type fixedIndex struct {
	tree      geom.Tree
	colliders []*Collider // nil where one has left
	inTree    int
	count     int
	meshes    int
	// epoch rises with each change.
	epoch uint32
}

func (x *fixedIndex) add(c *Collider) {
	c.slot, x.colliders = int32(len(x.colliders)), append(x.colliders, c)
	x.count++
	if c.Shape.Mesh != nil {
		x.meshes++
	}
	x.epoch++
}

func (x *fixedIndex) remove(c *Collider) {
	x.colliders[c.slot] = nil
	x.count--
	if c.Shape.Mesh != nil {
		x.meshes--
	}
	x.epoch++
}

func (x *fixedIndex) refresh() {
	if waiting := len(x.colliders) - x.inTree; float64(waiting) <= 4+math.Sqrt(float64(x.inTree)) && x.count >= len(x.colliders)/2 {
		return
	}
	x.colliders = slices.DeleteFunc(x.colliders, func(c *Collider) bool { return c == nil })
	x.inTree = len(x.colliders)
	x.tree.Build(x.inTree, func(i int) geom.Box {
		x.colliders[i].slot = int32(i)
		return x.colliders[i].piece.Bounds
	})
}

// appendFound appends the tree's candidates and the waiting colliders that
// touch a region. They come in the order of their IDs, since the tree's own
// order depends on a history that a snapshot does not keep.
func (x *fixedIndex) appendFound(dst []*Collider, candidates []int32, region *geom.Box, layers Layers) []*Collider {
	first := len(dst)
	consider := func(c *Collider) {
		if c != nil && c.piece.Bounds.Touches(region) && c.Layers.Meets(layers) {
			dst = append(dst, c)
		}
	}
	for _, i := range candidates {
		consider(x.colliders[i])
	}
	for _, c := range x.colliders[x.inTree:] {
		consider(c)
	}
	sortByID(dst[first:])
	return dst
}

func sortByID(colliders []*Collider) {
	if len(colliders) > 1 {
		slices.SortFunc(colliders, func(a, b *Collider) int { return int(a.ID) - int(b.ID) })
	}
}

// movingIndex finds the colliders of bodies, by what they pass through in a tick.
type movingIndex struct {
	tree      geom.Tree
	colliders []*Collider
	zones     int
	stale     bool
	age       int // ticks since the tree was built
}

func (x *movingIndex) refresh(w *World) {
	const rebuildAfter = 30 // ticks: refitting alone lets the tree grow slack
	changed := false
	for _, b := range w.bodies {
		changed = b.sweep(w) || changed
	}
	if x.stale || changed && x.age > rebuildAfter {
		x.colliders, x.zones, x.stale, x.age = emptied(x.colliders), 0, false, 0
		for _, b := range w.bodies {
			for _, c := range b.colliders {
				x.colliders = append(x.colliders, c)
				x.zones += int(min(c.Zone, 1))
			}
		}
		x.tree.Build(len(x.colliders), x.sweptOf)
	} else if changed {
		x.tree.Refit(x.sweptOf)
	}
}

func (x *movingIndex) sweptOf(i int) geom.Box { return x.colliders[i].swept }

// follow brings the colliders to where the step has put their bodies.
func (x *movingIndex) follow(w *World) {
	x.age++
	escaped := false
	for _, b := range w.bodies {
		if !b.placeColliders() {
			continue
		}
		for _, c := range b.colliders {
			if !c.swept.Holds(&c.piece.Bounds) {
				c.swept, escaped = c.swept.Union(c.piece.Bounds), true
			}
		}
	}
	if escaped {
		x.tree.Refit(x.sweptOf)
	}
}

func (x *movingIndex) appendFound(dst []*Collider, candidates []int32, region *geom.Box, layers Layers) []*Collider {
	first := len(dst)
	for _, i := range candidates {
		if c := x.colliders[i]; c.swept.Touches(region) && c.Layers.Meets(layers) {
			dst = append(dst, c)
		}
	}
	sortByID(dst[first:])
	return dst
}

// refresh brings every index up to date.
func (w *World) refresh() {
	w.tidy()
	w.solids.refresh()
	w.zones.refresh()
	w.moving.refresh(w)
}

// HasMeshes reports whether any fixed solid is a triangle mesh, which makes a wide gather costly.
func (w *World) HasMeshes() bool { return w.solids.meshes > 0 }
