package plugin

import (
	"errors"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/blocks"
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
// it; the node's transform does not. Edit the grid at any time between ticks,
// or in a hook: the next tick and the next query see it, with nothing to rebuild.
// A grid can be in one world at a time: give another its clone.
func AttachVoxels(w *World, node core.INode, grid *voxel.Grid) (*Voxels, error) {
	v := &Voxels{grid: grid}
	return attached(v, v.attach(w, node), "voxels", node)
}

func (v *Voxels) attach(w *World, node core.INode) error {
	if _, err := v.init(w, v, node); err != nil {
		return err
	}
	if v.grid == nil || v.grid.Size() == 0 { // asking readies a zero Grid
		return errors.New("there is no grid: make one with voxel.NewGrid")
	}
	layers, err := v.link.Stage.Sim.Layers("", nil)
	if err != nil {
		return err
	}
	return v.link.Attach(&sim.Collider{Collider: space.Collider{Layers: layers, Voxels: blocks.Of(v.grid)}})
}

// Grid returns the grid.
func (v *Voxels) Grid() *voxel.Grid { return v.grid }
