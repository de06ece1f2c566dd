package vox

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

const (
	maxBytes  = 1<<30 + 1<<26 // four bytes a voxel, and room for the rest
	maxVoxels = 1 << 28
	maxChunks = 1 << 17 // up to 12 KB each in a grid
)

// Load adds the visible models of a .vox file, version 150 or 200, to a grid.
// They are turned from Z-up to Y-up (x, y, z becomes x, z, −y), and the low
// corner of their filled cells is put at the cell at. Other cells are left alone.
//
// Each palette entry in use becomes a cube of its colour, named "vox1" to
// "vox255" by its number in MagicaVoxel's palette window. Where the grid already
// has a block of that name, it is used instead.
//
// An error starts with the file's name and says what to change; the grid is
// then unchanged. It wraps [fs.ErrNotExist] when the file is missing.
func Load(fsys fs.FS, name string, into *voxel.Grid, at voxel.Cell) error {
	if err := load(fsys, name, into, at); err != nil {
		return fmt.Errorf("%s: %w", path.Base(name), err)
	}
	return nil
}

func load(fsys fs.FS, name string, into *voxel.Grid, at voxel.Cell) error {
	if into == nil {
		return errors.New("the grid is nil: make one with voxel.NewGrid")
	}
	if err := (blocks.Edit{From: blocks.Cell(at), To: blocks.Cell(at)}).Check(); err != nil {
		return err
	}
	data, err := files.Read(fsys, name, maxBytes)
	if err != nil {
		return err
	}
	f, err := parse(data)
	if err != nil {
		return err
	}
	instances, err := f.instances()
	if err != nil {
		return err
	}
	if err := checkSize(instances); err != nil {
		return err
	}
	draft := into.Clone()
	if err := f.fill(draft, instances, at); err != nil {
		return err
	}
	into.CopyFrom(draft)
	return nil
}

func checkSize(instances []instance) error {
	var voxels, chunks int64
	for _, in := range instances {
		voxels += int64(len(in.model.voxels) / 4)
		chunks += int64(in.model.chunks)
	}
	switch {
	case voxels == 0:
		return errors.New("it is empty: no visible model has any voxels; unhide one")
	case voxels > maxVoxels || chunks > maxChunks:
		return fmt.Errorf("it shows %d voxels in %d chunks of 16³, past the limit of %d in %d: hide or remove some models",
			voxels, chunks, maxVoxels, maxChunks)
	}
	return nil
}

func (f *file) fill(grid *voxel.Grid, instances []instance, at voxel.Cell) error {
	low := lowCorner(instances)
	shift := vector{at.X - low[0], at.Y - low[1], at.Z - low[2]}
	var blocks [256]voxel.BlockID
	for _, in := range instances {
		in.offset = in.offset.plus(shift)
		for rest := in.model.voxels; len(rest) > 0; {
			index := rest[3]
			var from, to vector
			if from, to, rest = nextRun(rest); index == 0 {
				continue
			}
			var err error
			if blocks[index] == voxel.Air {
				if blocks[index], err = f.block(grid, index); err != nil {
					return err
				}
			}
			if err := grid.Fill(in.cell(from), in.cell(to), voxel.Voxel{Block: blocks[index]}); err != nil {
				return err
			}
		}
	}
	return nil
}

// nextRun takes the voxels of one colour that follow each other along an axis.
// Most programs write them so, and a run fills far faster than its cells.
func nextRun(voxels []byte) (from, to vector, rest []byte) {
	from = place(voxels)
	to, rest = from, voxels[4:]
	for axis := 0; axis < 3 && to == from; axis++ {
		next := from
		for next[axis]++; len(rest) > 0 && rest[3] == voxels[3] && place(rest) == next; next[axis]++ {
			to, rest = next, rest[4:]
		}
	}
	return from, to, rest
}

func place(voxel []byte) vector { return vector{int(voxel[0]), int(voxel[1]), int(voxel[2])} }

func lowCorner(instances []instance) vector {
	low := instances[0].apply(instances[0].model.low)
	for _, in := range instances {
		low = low.least(in.apply(in.model.low)).least(in.apply(in.model.high))
	}
	return low
}

func (f *file) block(grid *voxel.Grid, index byte) (voxel.BlockID, error) {
	name := fmt.Sprint("vox", f.palette.number(index))
	if id, ok := grid.Lookup(name); ok {
		return id, nil
	}
	return grid.Define(voxel.Block{Name: name, Color: f.palette.color(index)})
}
