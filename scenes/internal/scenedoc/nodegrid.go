package scenedoc

import (
	"fmt"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// maxGrids bounds the nodes that have voxels.
const maxGrids = 16384

// GridOf returns a new copy of a node's voxels as the file describes them, or nil.
func (d *Document) GridOf(n *Node) *voxel.Grid {
	if grid := d.assets.nodeGrids[n]; grid != nil {
		return grid.Clone()
	}
	return nil
}

// Borrow looks a block up in a grid, which takes one that it lacks from the scene's own.
func Borrow(grid, scene *voxel.Grid, name string) (voxel.BlockID, error) {
	if id, found := grid.Lookup(name); found {
		return id, nil
	}
	if id, found := scene.Lookup(name); found {
		return grid.Define(scene.Block(id))
	}
	return 0, fmt.Errorf("there is no block %q", name)
}

// loadNodeGrids fills once the voxels that copies, or the uses of a prefab, share.
func (r *reader) loadNodeGrids(d *Document) {
	loaded := map[*Voxels]*voxel.Grid{}
	d.assets.nodeGrids = map[*Node]*voxel.Grid{}
	for n := range d.All() {
		if n.Voxels == nil || r.full() {
			continue
		}
		if len(d.assets.nodeGrids) == maxGrids {
			r.failIn(n.place, "voxels", "more nodes have voxels than the limit of %d", maxGrids)
			return
		}
		if _, known := loaded[n.Voxels]; !known {
			r.loadGrid(d, n.Voxels)
			loaded[n.Voxels] = d.assets.grid
		}
		if grid := loaded[n.Voxels]; grid != nil {
			d.assets.nodeGrids[n] = grid.Clone()
		}
	}
}

// gridOn returns the grid of the node that a fill names, or nil, and lends it the block.
func (r *reader) gridOn(d *Document, fill place, on, block string) *voxel.Grid {
	n := r.lookUp(d, fill, "on", on)
	if n != nil && n.Voxels == nil && !n.flawed {
		r.failIn(fill, "on", `%.60q has no "voxels" to fill`, on)
	}
	grid := d.assets.nodeGrids[n]
	if grid != nil {
		if _, own := grid.Lookup(block); !own && r.blockOf(d, fill, block) != voxel.Air {
			_, err := Borrow(grid, d.assets.grid, block) // now, so that every copy of the scene knows it
			r.failOn(fill, err)
		}
	}
	return grid
}

// fillOn makes one of the scene's fills on a node's grid.
func (r *reader) fillOn(d *Document, v *Voxels, f *packedFill) {
	if v != &d.Voxels {
		r.failIn(f.place(), "on", `a node's fills are its own; remove "on", or move the fill to the scene's "voxels"`)
		return
	}
	block := r.fillBlocks.names[f.block]
	if grid := r.gridOn(d, f.place(), r.fillBlocks.names[f.on], block); grid != nil && r.faultCount == 0 {
		id, err := Borrow(grid, d.assets.grid, block)
		if from, to := f.corners(); err == nil {
			err = grid.Fill(from, to, voxelOf(id, f.facing))
		}
		r.failOn(f.place(), err)
	}
}
