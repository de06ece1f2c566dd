package sim

import (
	"errors"
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// A mounted grid is fixed, or a part of a kinematic body, like any shape. Its shape is the box around its blocks, which edits change.

// fit readies a mounted grid to enter the world.
func (c *Collider) fit() error {
	switch {
	case c.Voxels.Endless():
		return errors.New("an endless grid lies in the world's own frame: use AttachVoxels")
	case c.Dynamic():
		return errors.New("a grid cannot ride on a dynamic body: make that Kinematic")
	}
	c.Shape = space.Hollow(c.Voxels.Occupied())
	return nil
}

// Edited is called by a grid of the world when it changes.
func (w *World) Edited() { w.edited = true }

// Refit brings the bounds of the mounted grids up to date. When it is called changes no result.
func (w *World) Refit() {
	if !w.edited {
		return
	}
	w.edited, w.finest = false, math.Inf(1)
	for i := range w.grids {
		g := &w.grids[i]
		if w.finest = min(w.finest, g.Voxels.Size); g.Mounted() && g.fitted != g.Voxels.Revision {
			w.refit(g)
		}
	}
}

func (w *World) refit(g *grid) {
	c, since := g.Collider, g.fitted
	g.fitted = c.Voxels.Revision
	if c.Body == nil && w.Watcher != nil {
		edits, complete := c.Voxels.AppendEdits(nil, since)
		if !complete {
			edits = append(edits, c.Shape.Mesh.Bounds)
		}
		for _, edit := range edits {
			w.Watcher(g.inWorld(edit))
		}
	}
	bounds := c.Voxels.Occupied()
	if bounds == c.Shape.Mesh.Bounds && !c.Outdated() {
		return
	}
	w.Space.Remove(&c.Collider)
	c.Shape = space.Hollow(bounds)
	c.Place(c.Pose())
	if w.Space.Add(&c.Collider, c.Body != nil); c.Body != nil {
		w.unpaired.add(c.Body)
		c.Body.measure()
		c.Body.rest()
	}
}

// inWorld returns the bounds of a region of the grid in the world.
func (g *grid) inWorld(region geom.Box) geom.Box {
	if !g.Mounted() {
		return region
	}
	return region.Placed(g.Pose())
}
