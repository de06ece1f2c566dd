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
	grid      *Voxels // the description that holds it, if any
	on        string
}

func spanOf(p place, from, to voxel.Cell) span {
	return span{place: p, low: Cell{min(from.X, to.X), min(from.Y, to.Y), min(from.Z, to.Z)}, high: Cell{max(from.X, to.X), max(from.Y, to.Y), max(from.Z, to.Z)}}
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
func (d *Document) spans(names []string) iter.Seq[span] {
	return func(yield func(span) bool) {
		more, within := true, &d.Voxels
		offer := func(s span, on string) {
			s.grid, s.on = within, on
			more = yield(s)
		}
		fill := func(f *Fill) {
			if more && f != nil && !f.flawed {
				from, to := f.Corners()
				offer(spanOf(f.place, from, to), f.On)
			}
		}
		region := func(r *Region) {
			if more && r != nil && !r.flawed {
				offer(spanOf(r.place, cellOf(r.From), cellOf(r.To)), "")
			}
		}
		grid := func(v *Voxels) {
			within = v
			for i := 0; more && i < len(v.Fills); i++ {
				if f := &v.Fills[i]; !f.flawed {
					from, to := f.corners()
					offer(spanOf(f.place(), from, to), names[f.on])
				}
			}
			for i := 0; more && i < len(v.Unloaded); i++ {
				region(&v.Unloaded[i])
			}
		}
		seen := map[*Voxels]bool{nil: true}
		for n := range d.All() {
			if !seen[n.Voxels] {
				seen[n.Voxels] = true
				grid(n.Voxels)
			}
		}
		grid(&d.Voxels)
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
	type chunkKey struct {
		grid *Voxels
		on   string
		at   uint64
	}
	scattered, previous := map[chunkKey]struct{}{}, span{}
	for s := range d.spans(r.fillBlocks.names) {
		if err := (blocks.Edit{From: blocks.Cell(cellOf(s.low)), To: blocks.Cell(cellOf(s.high))}).Check(); err != nil {
			r.failOn(s.place, err)
			continue
		}
		touched := s.chunks()
		if touched.count() <= smallFill && (touched.low != previous.low || touched.high != previous.high || s.grid != previous.grid || s.on != previous.on) {
			for chunk := range touched.cells {
				scattered[chunkKey{s.grid, s.on, uint64(chunk[0])<<40 | uint64(chunk[1])<<20 | uint64(chunk[2])}] = struct{}{} // each is under 2²⁰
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
