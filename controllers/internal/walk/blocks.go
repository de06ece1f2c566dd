package walk

import (
	"math"
	"math/bits"

	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// amongBlocks is the four casts where each piece is an axis-aligned floor or a whole wall, as most are among voxels
// and other boxes. Sorting them once saves most of the casts' branches. It ends where they do, to within rounding, or fails.
func (b Box) amongBlocks(w *Walker, st *stride, move geom.Vec) bool {
	pieces, step, half := w.s.Pieces, w.Rules.StepHeight, w.Body.Half.X
	if !w.Follow || len(st.walls) > 0 || len(pieces) > 64 || w.Rules.Cast != voxel.Exact || w.Actor.Probes != nil {
		return false
	}
	var walls uint64
	odd := 0
	for i := range pieces {
		p := &pieces[i]
		walls |= uint64(one(p.Bounds.Max.Y >= w.Feet.Y+step+geom.Graze)) << (i & 63)
		odd |= one(p.Kind != geom.BoxPiece) | one(p.Skip) | one(p.Bounds.Min.Y > w.Feet.Y+w.height-2*geom.Graze)
	}
	if odd != 0 {
		return false
	}
	if walls == 0 {
		st.feet.X, st.feet.Z = st.feet.X+move.X, st.feet.Z+move.Z
	} else if !b.upToWall(w, st, walls, geom.Vec{X: 1}, move.X) || !b.upToWall(w, st, walls, geom.Vec{Z: 1}, move.Z) {
		return false
	}
	hit, top, reach := geom.Hit{Normal: w.up, Piece: -1}, w.Feet.Y-step-tolerance.Feel, half-geom.Graze
	for i := range pieces {
		p := &pieces[i].Bounds
		if one(p.Min.X <= st.feet.X+reach)&one(p.Max.X >= st.feet.X-reach)&one(p.Min.Z <= st.feet.Z+reach)&one(p.Max.Z >= st.feet.Z-reach)&one(p.Max.Y > top) != 0 {
			hit.Piece, top = i, p.Max.Y
		}
	}
	if !hit.Found() || top > w.Feet.Y+step {
		return false
	}
	st.feet.Y = top
	st.stand(w.underfoot(st.feet, &hit), w.up)
	b.tidyHeight(w, st)
	return true
}

// upToWall moves along X or Z as far as some pieces allow. It fails at a lip, and inside a wall.
func (Box) upToWall(w *Walker, st *stride, walls uint64, axis geom.Vec, distance float64) bool {
	half, across := w.Body.Half.X, geom.Vec{X: axis.Z, Z: axis.X}
	way, free := axis.Scale(math.Copysign(1, distance)), math.Abs(distance)
	met, overlap := -1, 0.0
	for ; walls != 0; walls &= walls - 1 {
		i := bits.TrailingZeros64(walls)
		p := &w.s.Pieces[i].Bounds
		low, high := p.Min.Sub(st.feet), p.Max.Sub(st.feet)
		shared := min(-low.Dot(across), high.Dot(across)) + half
		gap, beyond := min(low.Dot(way), high.Dot(way))-half, max(low.Dot(way), high.Dot(way))+half
		if one(shared >= geom.Graze)&one(beyond >= geom.Graze)&one(gap < free) != 0 {
			met, free, overlap = i, gap, shared
		}
	}
	st.feet = st.feet.Step(way, max(free, 0))
	if met >= 0 && distance != 0 {
		st.meet(geom.Vec{}.Sub(way), met, false)
	}
	return met < 0 || free >= -geom.Graze && (met >= w.s.Scenery || overlap > 2*tolerance.Lip*w.Rules.Width)
}

// one lets several comparisons share a branch.
func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
