package main

import (
	"math"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// How far a roof darkens and a lamp shines, in cells.
const (
	roofReach = 15
	lampReach = 7
)

// lighting is as simple as will do: what is under a roof is dark, but for lamps, which shine through walls.
type lighting struct {
	grid     *voxel.Grid
	revision uint64
	lamps    map[voxel.Cell][]voxel.Cell // by chunk, as of that revision
	column   []voxel.Voxel
}

func newLighting(grid *voxel.Grid) *lighting {
	return &lighting{grid: grid, lamps: map[voxel.Cell][]voxel.Cell{}}
}

// lightAround returns the cells whose light an edit can change.
func lightAround(c voxel.Cell) (from, to voxel.Cell) {
	return voxel.Cell{X: c.X - lampReach, Y: c.Y - roofReach, Z: c.Z - lampReach}, voxel.Cell{X: c.X + lampReach, Y: c.Y + lampReach, Z: c.Z + lampReach}
}

func (l *lighting) at(c voxel.Cell) view.CellLight {
	sky := float32(1)
	l.column = l.grid.AppendVoxels(l.column[:0], c, voxel.Cell{X: c.X, Y: c.Y + roofReach, Z: c.Z})
	for _, v := range l.column {
		switch v.Block {
		case voxel.Air, flower, fence:
		case leaves, water:
			sky *= 0.9
		default:
			glow := l.lampLight(c)
			return view.CellLight{Sky: 0.15, Lamp: math32.Color{R: glow, G: 0.85 * glow, B: 0.6 * glow}}
		}
	}
	return view.CellLight{Sky: sky}
}

func (l *lighting) lampLight(c voxel.Cell) (glow float32) {
	for corner := range 8 { // the reach spans at most two chunks along an axis
		way := func(bit int) int { return (corner>>bit&1*2 - 1) * lampReach }
		for _, at := range l.lampsIn(voxel.Cell{X: c.X + way(0), Y: c.Y + way(1), Z: c.Z + way(2)}.Chunk()) {
			x, y, z := at.X-c.X, at.Y-c.Y, at.Z-c.Z
			glow = max(glow, 1-float32(math.Sqrt(float64(x*x+y*y+z*z)))/lampReach)
		}
	}
	return glow
}

func (l *lighting) lampsIn(low voxel.Cell) []voxel.Cell {
	if l.revision != l.grid.Revision() {
		l.revision = l.grid.Revision()
		clear(l.lamps)
	}
	found, known := l.lamps[low]
	if !known {
		var chunk voxel.Chunk
		l.grid.ReadChunk(low, &chunk)
		for i := range chunk {
			if x, y, z := i>>8, i&15, i>>4&15; chunk.At(x, y, z).Block == lamp || chunk.At(x, y, z).Block == lava {
				found = append(found, voxel.Cell{X: low.X + x, Y: low.Y + y, Z: low.Z + z})
			}
		}
		l.lamps[low] = found
	}
	return found
}
