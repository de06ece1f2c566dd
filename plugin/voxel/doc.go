// Package voxel is a sparse grid of blocks and a box-cast through them, in pure Go.
//
//   - Make a world: [NewGrid], [Grid.Define], [Grid.Fill], [Grid.Set], [Grid.SetVoxels].
//   - Find a cell: [Grid.CellAt], [Cell.Beside].
//   - Choose a block's shape: [Cube], [Slab], [Slope], [Stairs], [Cross], [Boxes], [Custom].
//   - Give blocks your own art: [Images].
//   - Make ice, conveyors, ladders and water: [Surface], [ZoneType].
//   - Make a world without end, and keep its edits: [NewEndlessGrid], [Stream], [Folder].
//   - Load and store chunks yourself: [Chunk], [Grid.LoadChunk], [Grid.EncodeChunk], [Grid.SetLoaded].
//   - Undo, save or redraw what changed: [Grid.Clone], [Grid.ChangedChunks], [Grid.AppendVoxels].
//   - Cast a box through your own storage: [Caster].
//
// Package plugin makes a grid solid, package view draws it, and package vox reads one from a file.
//
// Any number of goroutines may read or clone a grid while none edits it. A
// clone is independent of its source.
package voxel
