package scenedoc

import (
	"iter"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// span is a box of cells that the file writes, with its low corner first.
type span struct {
	place
	low, high Cell
}

func spanOf(p place, from, to voxel.Cell) span {
	return span{p, Cell{min(from.X, to.X), min(from.Y, to.Y), min(from.Z, to.Z)}, Cell{max(from.X, to.X), max(from.Y, to.Y), max(from.Z, to.Z)}}
}

func (s span) count() float64 {
	return float64(s.high[0]-s.low[0]+1) * float64(s.high[1]-s.low[1]+1) * float64(s.high[2]-s.low[2]+1)
}

// chunks returns the chunks that the span touches.
func (s span) chunks() span {
	for axis := range 3 {
		s.low[axis] = (s.low[axis] + voxel.MaxCoordinate) / voxel.ChunkSize
		s.high[axis] = (s.high[axis] + voxel.MaxCoordinate) / voxel.ChunkSize
	}
	return s
}

func (s span) cells(yield func(Cell) bool) {
	for x := s.low[0]; x <= s.high[0]; x++ {
		for z := s.low[2]; z <= s.high[2]; z++ {
			for y := s.low[1]; y <= s.high[1]; y++ {
				if !yield(Cell{x, y, z}) {
					return
				}
			}
		}
	}
}

// spans yields every fill and region of the file, the script's included.
func (d *Document) spans() iter.Seq[span] {
	return func(yield func(span) bool) {
		more := true
		fill := func(f *Fill) {
			if more && f != nil && !f.flawed {
				from, to := f.Corners()
				more = yield(spanOf(f.place, from, to))
			}
		}
		region := func(r *Region) {
			if more && r != nil && !r.flawed {
				more = yield(spanOf(r.place, cellOf(r.From), cellOf(r.To)))
			}
		}
		for i := range d.Voxels.Fills {
			if f := &d.Voxels.Fills[i]; more && !f.flawed {
				from, to := f.corners()
				more = yield(spanOf(f.place(), from, to))
			}
		}
		for i := range d.Voxels.Unloaded {
			region(&d.Voxels.Unloaded[i])
		}
		for i := range d.Script {
			fill(d.Script[i].Fill)
			region(d.Script[i].Load)
			region(d.Script[i].Unload)
		}
	}
}

// checkFillWork refuses fills that would take too much time or memory, before any is made.
func (r *reader) checkFillWork(d *Document) {
	// The grid shares equal chunks only within a fill that spans more than this.
	const smallFill = 27
	var cells, chunks float64
	scattered, previous := map[uint64]struct{}{}, span{}
	for s := range d.spans() {
		if err := (blocks.Edit{From: blocks.Cell(cellOf(s.low)), To: blocks.Cell(cellOf(s.high))}).Check(); err != nil {
			r.failOn(s.place, err)
			continue
		}
		touched := s.chunks()
		if touched.count() <= smallFill && (touched.low != previous.low || touched.high != previous.high) {
			for chunk := range touched.cells {
				scattered[uint64(chunk[0])<<40|uint64(chunk[1])<<20|uint64(chunk[2])] = struct{}{} // each is under 2²⁰
			}
		}
		cells, chunks, previous = cells+s.count(), chunks+touched.count(), touched
		switch {
		case cells > maxFilledCells:
			r.failIn(s.place, "", "the fills up to here write more cells in all than the limit of %d", maxFilledCells)
		case chunks > maxFilledChunks:
			r.failIn(s.place, "", "the fills up to here touch more chunks in all than the limit of %d", maxFilledChunks)
		case len(scattered) > maxScatteredChunks:
			r.failIn(s.place, "", "the small fills up to here are scattered over more chunks than the limit of %d; merge them into larger ones", maxScatteredChunks)
		default:
			continue
		}
		return
	}
}
