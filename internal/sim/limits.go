package sim

import (
	"fmt"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// LimitError is a tick that was refused, since it would have taken vast time or memory.
type LimitError struct {
	// Owner is that of a member at fault.
	Owner  any
	reason string
}

func (e *LimitError) Error() string { return e.reason }

// checkSizes refuses a crowd in one spot, and a body or a character that covers too many voxels.
func (w *World) checkSizes() error {
	if c := &w.crowd; c.thronged != nil {
		return &LimitError{c.thronged.Owner, fmt.Sprintf("the characters around it are past the limit of %d pairs that are near each other: spread them out", c.mostPairs())}
	}
	widest := w.crowd.widest
	for i := 0; len(w.grids) > 0 && i < len(w.awake.all()); i++ {
		if b := w.awake.all()[i]; !b.Kinematic {
			widest = max(widest, 2*b.radius)
		}
	}
	const narrow = 64 // cells: whatever is no wider is within the limits
	if widest <= narrow*w.finest {
		return nil
	}
	for _, g := range w.grids {
		fits := narrow * g.Voxels.Size
		for _, b := range w.awake.all() {
			for i := 0; b.radius > fits/2 && i < len(b.parts); i++ {
				if err := g.check(b.parts[i].Bounds().Grown(b.lever*min(b.freeSpin().Len()*w.Dt, 1)), b.parts[i].Layers, b.Owner); err != nil {
					return err
				}
			}
		}
		for i := 0; w.crowd.widest > fits && i < len(w.crowd.actors); i++ {
			a := w.crowd.actors[i]
			if err := g.check(geom.Around(a.Center, a.Volume.Extent()), a.Layers, a.Owner); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *grid) check(bounds geom.Box, layers Layers, owner any) error {
	extent := g.Voxels.Extent()
	bounds = g.InGrid(bounds).Grown(contactMargin + g.Voxels.Size)
	cells := bounds.Max.Min(extent.Max).Sub(bounds.Min.Max(extent.Min)).Scale(1 / g.Voxels.Size)
	if columns := cells.X * cells.Z; g.Layers.Meets(layers) && !g.Voxels.Empty() && (columns > MostColumns || columns*cells.Y > MostCells) && cells.Smallest() >= 0 {
		return &LimitError{owner, fmt.Sprintf("it spans %.0f by %.0f by %.0f voxels, past the limit of %d columns or %d cells: make it smaller, or the voxels larger",
			cells.X, max(cells.Y, 1), cells.Z, MostColumns, MostCells)}
	}
	return nil
}

// checkHeaps refuses too many bodies in one spot.
func (w *World) checkHeaps() error {
	if err := w.pairBodies(true); err != nil || !w.heaped {
		return err
	}
	for _, b := range w.awake.all() {
		if err := b.checkHeap(); err != nil {
			return err
		}
	}
	return nil
}

func (b *Body) checkHeap() error {
	if len(b.near) <= MostInOneSpot || b.asleep || !b.gives() {
		return nil
	}
	center, count := geom.Around(b.position, geom.Vec{}), 0
	for _, other := range b.near {
		if other.body.Collider.Bounds().Touches(&center) {
			count++
		}
	}
	if count > MostInOneSpot {
		return &LimitError{b.Owner, fmt.Sprintf("it is in one spot with %d other bodies, past the limit of %d: spread them out", count, MostInOneSpot)}
	}
	return nil
}
