package view

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/texture"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/plugin/view/internal/mesher"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// nearVertices bounds the meshes of UpdateNear at about 300 MB. One fill of
// slabs or ladders, whose faces hide nothing, could otherwise take all memory.
const nearVertices = 6 << 20

// Terrain is a node that draws a voxel grid, with hidden faces left out and
// corners shaded. A block shows its Texture or its Images, tinted by its Color.
// Water is see-through unless it glows. Without Images, a ladder leans on the
// wall beside it, and a trigger is drawn only if its Color is see-through.
//
// The grid lies in the node's frame: under a ship's node it moves and turns
// with the ship. Its children are its own: add none.
type Terrain struct {
	core.Node
	grid              *voxel.Grid
	changes           changeFinder
	mesher            *mesher.Mesher
	solid, seeThrough *terrainMaterial
	sheet             *texture.Texture2D
	light             func(voxel.Cell) mesher.Light

	origin        mgl64.Vec3
	matrices      [2]math32.Matrix4 // of the mesh that is being drawn
	placement, up gls.Uniform

	chunks map[voxel.Cell]*chunk   // those with something to draw
	stale  map[voxel.Cell]struct{} // those to build when they come in reach
	queue  []voxel.Cell            // the stale ones in reach, most urgent last
	center mgl64.Vec3              // where the eye was when the queue was made
	reach  float64

	vertices, mostVertices int
}

// NewTerrain makes a node for a grid. It draws nothing until the first
// [Terrain.Update] or [Terrain.UpdateNear].
func NewTerrain(grid *voxel.Grid) *Terrain {
	t := &Terrain{grid: grid, chunks: map[voxel.Cell]*chunk{}, stale: map[voxel.Cell]struct{}{}, mostVertices: nearVertices}
	t.Node.Init(t)
	// A world searches its scene whenever a node comes or goes, and chunks do so all the time.
	t.UnsubscribeID(core.OnDescendant, nil)
	t.makeMaterials()
	t.placement.Init("Placement")
	t.up.Init("Up")
	return t
}

// Update brings the whole drawing up to date with the grid, rebuilding only
// the chunks whose look changed. Call it once a frame; with no edit it does
// next to nothing.
func (t *Terrain) Update() {
	t.UpdateNear(math32.Vector3{}, float32(math.Inf(1)), math.MaxInt64)
}

// UpdateNear is Update for a large world. It builds what lies within reach
// metres of the eye, a point of the scene, edits first and then nearest first,
// and frees what lies well beyond. It stops once budget is spent, though never before one chunk
// is done, and reports whether nothing is left to do. If reach is finite and
// takes in over six million vertices, the furthest chunks are left out.
func (t *Terrain) UpdateNear(eye math32.Vector3, reach float32, budget time.Duration) (done bool) {
	if t.grid == nil {
		return true
	}
	start := time.Now()
	if !t.changes.current(t.grid) {
		t.noteEdits()
	}
	at := t.inGrid(eye)
	if float64(reach) != t.reach || at.Sub(t.center).Len() > t.slack() {
		t.center, t.reach = at, float64(reach)
		t.replan()
	}
	horizon := math.Inf(1) // no chunk from this far on finds room
	for len(t.queue) > 0 {
		cell := t.queue[len(t.queue)-1]
		t.queue = t.queue[:len(t.queue)-1]
		if _, stale := t.stale[cell]; !stale {
			continue
		}
		if t.chunks[cell] != nil || t.distance(cell) < horizon && t.makeRoom(cell) {
			delete(t.stale, cell)
			t.build(cell)
			horizon = math.Inf(1)
		} else {
			horizon = min(horizon, t.distance(cell))
		}
		if time.Since(start) >= budget {
			break
		}
	}
	return len(t.queue) == 0
}

// slack is how far the eye may move before the queue is made again. That much
// is built beyond the reach, so nothing in reach is missing meanwhile.
func (t *Terrain) slack() float64 { return t.reach / 16 }

// makeRoom frees chunks that lie beyond a new one while there are too many
// vertices, and reports whether that was enough.
func (t *Terrain) makeRoom(cell voxel.Cell) bool {
	if t.vertices <= t.mostVertices || math.IsInf(t.reach, 1) {
		return true
	}
	furthest, distance := cell, t.distance(cell)
	for built := range t.chunks {
		if d := t.distance(built); d > distance {
			furthest, distance = built, d
		}
	}
	if furthest == cell {
		return false
	}
	t.evict(furthest)
	return t.makeRoom(cell)
}

func (t *Terrain) evict(cell voxel.Cell) {
	t.drop(cell)
	t.stale[cell] = struct{}{}
}

func (t *Terrain) noteEdits() {
	if t.changes.redefined(t.grid) {
		t.dropAll()
		clear(t.stale)
		t.changes, t.mesher = changeFinder{}, mesher.New(t.grid)
		t.reach = -1
	}
	added, moved := t.mesher.LearnBlocks()
	if added {
		t.uploadSheet()
	}
	if moved {
		for cell := range t.chunks {
			t.evict(cell)
		}
		t.reach = -1
	}
	first := len(t.queue)
	t.changes.report(t.grid, t.markStale)
	t.sortQueue(first)
}

// markStale queues a chunk if it is in reach. One with no blocks is forgotten
// at once, or an endless world would leave a trail of them.
func (t *Terrain) markStale(cell voxel.Cell) {
	if value, uniform := blocks.Of(t.grid).Uniform(blocks.Cell(cell)); uniform && value&^blocks.Unloaded == 0 {
		if delete(t.stale, cell); t.chunks[cell] != nil {
			t.drop(cell)
		}
		return
	}
	t.stale[cell] = struct{}{}
	if t.distance(cell) <= t.reach+t.slack() {
		t.queue = append(t.queue, cell)
	}
}

// sortQueue puts the nearest last, among the chunks from the given place on.
func (t *Terrain) sortQueue(first int) {
	slices.SortFunc(t.queue[first:], func(a, b voxel.Cell) int { return cmp.Compare(t.distance(b), t.distance(a)) })
}

// replan queues the stale chunks in reach and frees the distant ones.
func (t *Terrain) replan() {
	for cell := range t.chunks {
		if t.distance(cell) > t.reach+3*t.slack() {
			t.evict(cell)
		}
	}
	t.queue = t.queue[:0]
	for cell := range t.stale {
		if t.distance(cell) <= t.reach+t.slack() {
			t.queue = append(t.queue, cell)
		}
	}
	t.sortQueue(0)
}

// distance is from the planned eye to the nearest point of a chunk.
func (t *Terrain) distance(cell voxel.Cell) float64 {
	low, side := t.grid.Corner(cell), t.grid.Size()*voxel.ChunkSize
	sum := 0.0
	for axis, at := range t.center {
		d := max(low[axis]-at, at-low[axis]-side, 0)
		sum += d * d
	}
	return math.Sqrt(sum)
}

// Dispose frees the meshes and textures. The node then draws nothing, and
// disposing it again does nothing.
func (t *Terrain) Dispose() {
	if t.grid == nil {
		return
	}
	t.dropAll()
	t.solid.Dispose()
	t.seeThrough.Dispose()
	t.grid, t.changes, t.mesher, t.stale, t.queue = nil, changeFinder{}, nil, nil, nil
}
