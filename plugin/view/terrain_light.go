package view

import (
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/plugin/view/internal/mesher"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// CellLight is the light in one cell of a [Terrain]. The zero value is pitch dark.
type CellLight struct {
	// Sky is the share of the scene's ambient and directional light that gets
	// there, from 0 to 1. Night can fall with no chunk built again.
	Sky float32
	// Lamp is light of the game's own, each part from 0 to 1.
	Lamp math32.Color
}

func (l CellLight) packed() (bytes mesher.Light) {
	for _, share := range [4]float32{l.Sky, l.Lamp.R, l.Lamp.G, l.Lamp.B} {
		if bytes <<= 8; share > 0 {
			bytes |= mesher.Light(min(share, 1)*255 + 0.5)
		}
	}
	return bytes
}

// SetLight gives the terrain a hook that says how light each cell is, so that
// caves can be dark. A face gets the light of the open cells in front of it,
// blended at its corners. The hook is called while a chunk is built, and may
// read the grid. With nil, the default, the sky reaches everywhere.
func (t *Terrain) SetLight(hook func(voxel.Cell) CellLight) {
	t.light = nil
	if hook != nil {
		t.light = func(c voxel.Cell) mesher.Light { return hook(c).packed() }
	}
	for cell := range t.chunks {
		t.stale[cell] = struct{}{}
	}
	t.reach = -1 // the queue is made again
}

// Relight builds again what the cells between two opposite corners light. Call
// it when the hook's answers change: an edit rebuilds only the chunks that it touches.
func (t *Terrain) Relight(from, to voxel.Cell) {
	touches := func(low, a, b int) bool { return max(a, b) >= low-1 && min(a, b) <= low+voxel.ChunkSize }
	for cell := range t.chunks {
		if touches(cell.X, from.X, to.X) && touches(cell.Y, from.Y, to.Y) && touches(cell.Z, from.Z, to.Z) {
			t.markStale(cell)
		}
	}
}
