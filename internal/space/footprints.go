package space

import "github.com/surefoot-go/surefoot/internal/geom"

// footprints are the extents along X and Z, and the tops, of a few triangles within some
// bounds. Each side is a byte, so that one addition tests eight triangles.
type footprints struct {
	low, perMetre geom.Vec // of the bounds, in which there are 127 steps along each axis
	sides         [mostNearby / 8]sides
}

// sides has a byte for each of eight triangles: how many steps it leaves free on that side.
type sides struct{ west, north, east, south, top uint64 }

func (all *footprints) reset(bounds *geom.Box) {
	size := bounds.Max.Sub(bounds.Min)
	*all = footprints{low: bounds.Min, perMetre: geom.Vec{X: 127 / size.X, Y: 127 / size.Y, Z: 127 / size.Z}}
}

// steps returns a point in whole steps. It may be outside the bounds.
func (all *footprints) steps(point geom.Vec) (x, y, z uint64) {
	step := func(x float64) uint64 { return uint64(min(max(int64(x), 0), 127)) }
	point = point.Sub(all.low).Mul(all.perMetre)
	return step(point.X), step(point.Y), step(point.Z)
}

// put stores a triangle's bounds at an index that has none yet.
func (all *footprints) put(index int, b *geom.Box) {
	s, shift := &all.sides[index/8], index%8*8&63
	west, _, north := all.steps(b.Min)
	east, top, south := all.steps(b.Max)
	s.west, s.north, s.east, s.south, s.top = s.west|west<<shift, s.north|north<<shift, s.east|(127-east)<<shift, s.south|(127-south)<<shift, s.top|(127-top)<<shift
}

// meeting returns a bit for each triangle that may touch a region within the bounds. Two do if, on
// each side, what one leaves free and what the other leaves opposite fit in the whole.
func (all *footprints) meeting(region *geom.Box) (found uint32) {
	const each, carries = 0x0101010101010101, 0x8080808080808080
	const gather = 0x0002040810204081 // multiplies the top bits of eight bytes into the top byte
	low, high := region.Min.Sub(all.low).Mul(all.perMetre), region.Max.Sub(all.low).Mul(all.perMetre)
	west, bottom, north := uint64(int64(low.X))*each, uint64(int64(low.Y))*each, uint64(int64(low.Z))*each
	east, south := uint64(127-int64(high.X))*each, uint64(127-int64(high.Z))*each
	for i := range all.sides {
		s := &all.sides[i]
		apart := (s.west + east) | (s.north + south) | (s.east + west) | (s.south + north) | (s.top + bottom)
		found |= uint32(^apart&carries*gather>>56) << (8 * i & 31)
	}
	return found
}
