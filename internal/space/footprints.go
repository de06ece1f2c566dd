package space

import "github.com/surefoot-go/surefoot/internal/geom"

// footprints are the extents along X and Z of a few triangles, within some
// bounds. Each side is a byte, so that one addition tests eight triangles.
type footprints [mostNearby / 8][4]uint64

// footprint is how much of the bounds a box leaves free to the west, north, east and south, from 0 to 127.
type footprint struct{ west, north, east, south uint64 }

func footprintOf(b *geom.Box, bounds *geom.Coarse) footprint {
	lowX, lowZ, highX, highZ := float64(bounds.Low[0]), float64(bounds.Low[2]), float64(bounds.High[0]), float64(bounds.High[2])
	perX, perZ := 127/(highX-lowX), 127/(highZ-lowZ)
	part := func(x float64) uint64 { return uint64(min(max(int64(x), 0), 127)) }
	return footprint{part((b.Min.X - lowX) * perX), part((b.Min.Z - lowZ) * perZ), part((highX - b.Max.X) * perX), part((highZ - b.Max.Z) * perZ)}
}

// put stores a footprint at an index that has none yet.
func (all *footprints) put(index int, f footprint) {
	sides, shift := &all[index/8], index%8*8
	sides[0], sides[1], sides[2], sides[3] = sides[0]|f.west<<shift, sides[1]|f.north<<shift, sides[2]|f.east<<shift, sides[3]|f.south<<shift
}

// meeting returns a bit for each footprint that may overlap f. Two do if, on
// each side, what one leaves free and what the other leaves opposite fit in the whole.
func (all *footprints) meeting(f footprint) (found uint32) {
	const each, carries = 0x0101010101010101, 0x8080808080808080
	const gather = 0x0002040810204081 // multiplies the top bits of eight bytes into the top byte
	for i := range all {
		sides := &all[i]
		apart := (sides[0] + f.east*each) | (sides[1] + f.south*each) | (sides[2] + f.west*each) | (sides[3] + f.north*each)
		found |= uint32(^apart&carries*gather>>56) << (8 * i & 31)
	}
	return found
}
