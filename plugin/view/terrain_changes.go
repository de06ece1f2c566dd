package view

import (
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// A changeFinder says which chunks of a grid look different from last time.
type changeFinder struct {
	seen          *voxel.Grid // a copy of the grid as it was; nil at first
	revision      uint64
	before, after []voxel.Voxel
}

func (f *changeFinder) current(grid *voxel.Grid) bool {
	return f.seen != nil && f.revision == grid.Revision()
}

// redefined reports whether nothing that was drawn can be kept, because the
// grid has been overwritten with one of other cells or other blocks.
func (f *changeFinder) redefined(grid *voxel.Grid) bool {
	switch {
	case f.seen == nil:
		return true
	case f.seen.Size() != grid.Size(), f.seen.Origin() != grid.Origin(), f.seen.BlockCount() > grid.BlockCount():
		return true
	case f.seen.Endless() != grid.Endless():
		return true
	}
	for id := range voxel.BlockID(f.seen.BlockCount()) {
		if !sameLook(f.seen.Block(id), grid.Block(id)) {
			return true
		}
	}
	return false
}

func sameLook(a, b voxel.Block) bool {
	if a.Surface != nil && b.Surface != nil && *a.Surface == *b.Surface {
		a.Surface = b.Surface
	}
	return a == b
}

// report passes on, perhaps more than once, the low cell of each chunk that
// holds or touches a cell that changed, and then takes the grid as seen.
func (f *changeFinder) report(grid *voxel.Grid, stale func(voxel.Cell)) {
	if f.seen == nil {
		for chunk := range grid.ChangedChunks(nil) {
			stale(chunk)
		}
	} else {
		now, then := blocks.Of(grid), blocks.Of(f.seen)
		for at := range now.Unshared(then) {
			chunk := voxel.Cell(at.Low())
			if now.Endless() && !now.Holds(at) {
				stale(chunk) // its neighbours are about to leave too, and their faces toward it are not seen
			} else if now.Endless() && !then.Holds(at) {
				reportTouching(chunk, [3]int{}, [3]int{voxel.ChunkSize - 1, voxel.ChunkSize - 1, voxel.ChunkSize - 1}, stale)
			} else if low, high, changed := f.changedCells(grid, chunk); changed {
				reportTouching(chunk, low, high, stale)
			}
		}
	}
	f.seen, f.revision = grid.Clone(), grid.Revision()
}

// changedCells bounds the cells of a chunk that changed, counted from its low cell.
func (f *changeFinder) changedCells(grid *voxel.Grid, chunk voxel.Cell) (low, high [3]int, changed bool) {
	const size, last = voxel.ChunkSize, voxel.ChunkSize - 1
	if _, uniform := blocks.Of(f.seen).Uniform(blocks.Cell(chunk)); uniform {
		if _, uniform := blocks.Of(grid).Uniform(blocks.Cell(chunk)); uniform {
			return low, [3]int{last, last, last}, f.seen.At(chunk) != grid.At(chunk)
		}
	}
	far := voxel.Cell{X: chunk.X + last, Y: chunk.Y + last, Z: chunk.Z + last}
	f.before = f.seen.AppendVoxels(f.before[:0], chunk, far)
	f.after = grid.AppendVoxels(f.after[:0], chunk, far)
	low = [3]int{last, last, last}
	for i, v := range f.after {
		if v == f.before[i] {
			continue
		}
		changed = true
		for axis, at := range [3]int{i / (size * size), i % size, i / size % size} {
			low[axis], high[axis] = min(low[axis], at), max(high[axis], at)
		}
	}
	return low, high, changed
}

// reportTouching passes on a chunk and those of its neighbours that the cells
// from low to high touch: their hidden faces and shaded corners depend on them.
func reportTouching(chunk voxel.Cell, low, high [3]int, stale func(voxel.Cell)) {
	const size = voxel.ChunkSize
	var from, to [3]int
	for axis := range 3 {
		if low[axis] == 0 {
			from[axis] = -size
		}
		if high[axis] == size-1 {
			to[axis] = size
		}
	}
	for x := from[0]; x <= to[0]; x += size {
		for y := from[1]; y <= to[1]; y += size {
			for z := from[2]; z <= to[2]; z += size {
				stale(voxel.Cell{X: chunk.X + x, Y: chunk.Y + y, Z: chunk.Z + z})
			}
		}
	}
}
