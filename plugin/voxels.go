package plugin

import (
	"errors"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/internal/space"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// Voxels is the component that makes a grid of blocks solid, on the default layer.
type Voxels struct {
	component
	grid *voxel.Grid
}

// AttachVoxels adds a grid to the world. The grid's own size and origin place
// it; the node's transform does not, as it does with [MountVoxels]. Edit the grid at any time between ticks,
// or in a hook: the next tick and the next query see it, with nothing to rebuild.
// A grid can be in one world at a time: give another its clone.
func AttachVoxels(w *World, node core.INode, grid *voxel.Grid) (*Voxels, error) {
	v := &Voxels{grid: grid}
	return attached(v, v.attach(w, node, false), "voxels", node)
}

// MountVoxels is [AttachVoxels] for a grid that lies in the node's frame, turned in any way. Like
// a static body it stays where the node is now, or rides on a kinematic body at or above the node, so
// attach that first: for a ship, one whose shape is [Empty]. The node must not be scaled, nor the grid endless.
func MountVoxels(w *World, node core.INode, grid *voxel.Grid) (*Voxels, error) {
	v := &Voxels{grid: grid}
	return attached(v, v.attach(w, node, true), "voxels", node)
}

func (v *Voxels) attach(w *World, node core.INode, mounted bool) error {
	at, err := v.init(w, v, node)
	if err != nil {
		return err
	}
	if v.grid == nil || v.grid.Size() == 0 { // asking readies a zero Grid
		return errors.New("there is no grid: make one with voxel.NewGrid")
	}
	layers, err := v.link.Stage.Sim.Layers("", nil)
	if err != nil {
		return err
	}
	collider := &sim.Collider{Collider: space.Collider{Layers: layers, Voxels: blocks.Of(v.grid)}}
	if !mounted {
		return v.link.Attach(collider)
	}
	if s := at.Stretch(); s.X.Sub(geom.Vec{X: 1}).Len()+s.Y.Sub(geom.Vec{Y: 1}).Len()+s.Z.Sub(geom.Vec{Z: 1}).Len() > 1e-5 {
		return errors.New("the node is scaled, or lies under one that is: give the grid another size of cell")
	}
	collider.Solid = new(space.Solid)
	return v.attachFixed(collider, at)
}

// Grid returns the grid.
func (v *Voxels) Grid() *voxel.Grid { return v.grid }
