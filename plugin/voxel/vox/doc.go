// Package vox reads MagicaVoxel files into a voxel grid, in pure Go and from
// any file system.
//
//   - To put a file's blocks in a grid: [Load].
//   - To make one of its colours water, ice or a ladder: define a block named
//     after the colour's palette index, such as "vox79", before loading.
//
// What is read of the format, and the limits, are in docs/models.md.
package vox
