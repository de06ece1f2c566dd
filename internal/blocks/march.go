package blocks

import (
	"iter"
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// March covers the path of a moving box with short regions, nearest first, so
// that a long diagonal cast reads the cells along it and not its whole bounds.
// It leaves out what lies outside extent. visit returns the share of the move
// that is still of interest.
func March(extent geom.Box, cellSize float64, center, half, move geom.Vec, visit func(region geom.Box) float64) {
	half = half.Add(geom.Splat(geom.Graze))
	t, end := geom.Box{Min: extent.Min.Sub(half), Max: extent.Max.Add(half)}.Span(center, move)
	stride := math.Max(2*cellSize, 2*half.Smallest()) / move.Abs().Largest()
	for t <= end {
		next := min(max(t+stride, math.Nextafter(t, 2)), end)
		if wanted := visit(geom.Around(center.Step(move, t), half).Swept(move.Scale(next - t))); wanted < next || next == end {
			return
		}
		t = next
	}
}

// Tiles cuts the part of a region that may hold blocks into columns of at most
// a chunk's width, so that a vast query needs the memory of a small one.
func (s *Store) Tiles(region geom.Box) iter.Seq[geom.Box] {
	return func(yield func(geom.Box) bool) {
		extent, width := s.Extent(), ChunkSize*s.Size
		if s.Endless() {
			// Past the chunks that were ever loaded, any part of the region is as unloaded as all of it.
			if extent = s.boxOf(s.contents.low, s.contents.high).Grown(width); !extent.Touches(&region) {
				extent = geom.Around(region.Nearest(extent.Center()), geom.Splat(width))
			}
		}
		low, high := region.Min.Max(extent.Min), region.Max.Min(extent.Max)
		for x := low.X; x <= high.X && low.Y <= high.Y; x += width {
			for z := low.Z; z <= high.Z; z += width {
				if !yield(geom.Box{Min: geom.Vec{X: x, Y: low.Y, Z: z}, Max: high.Min(geom.Vec{X: x + width, Y: high.Y, Z: z + width})}) {
					return
				}
			}
		}
	}
}

// Cross is March over the store. It strides across the regions that hold nothing.
func (s *Store) Cross(center, half, move geom.Vec, visit func(region geom.Box) float64) {
	const leap = ChunkSize * regionSize / 2 // cells; March takes two at a time
	extent, wanted := s.Extent(), 1.0
	if s.Endless() || move.Abs().Largest() < 4*leap*s.Size || half.Largest() > leap*s.Size {
		March(extent, s.Size, center, half, move, visit)
		return
	}
	March(extent, leap*s.Size, center, half, move, func(stretch geom.Box) float64 {
		if !s.vacant(stretch) {
			stretch = geom.Box{Min: stretch.Min.Max(extent.Min), Max: stretch.Max.Min(extent.Max)}
			March(stretch, s.Size, center, half, move, func(region geom.Box) float64 {
				wanted = visit(region)
				return wanted
			})
		}
		return wanted
	})
}

// vacant reports whether no region with a chunk in it comes within a cell of a box.
func (s *Store) vacant(box geom.Box) bool {
	const bits = chunkBits + regionBits
	low, high := s.CellAt(box.Min).plus(-1).shr(bits), s.CellAt(box.Max).plus(1).shr(bits)
	for x := low.X; x <= high.X; x++ {
		for y := low.Y; y <= high.Y; y++ {
			for z := low.Z; z <= high.Z; z++ {
				if s.contents.regionAt(Cell{x, y, z}) != nil {
					return false
				}
			}
		}
	}
	return true
}
