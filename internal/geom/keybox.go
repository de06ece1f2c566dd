package geom

import (
	"math"
	"math/bits"
)

// keyBox is a box as integers, rounded outward, so that three additions test
// it against another. Each axis holds two keys: of its low side, and above
// that of its high side negated. A key is 31 bits that sort as the number does,
// so those of x and -x add up to 2³¹-1, and a sum of keys carries if the sum of the numbers is positive.
type keyBox [3]uint64

func keyOf(x float64) uint64 {
	b := math.Float32bits(roundDown(x))
	return uint64(b^(uint32(int32(b)>>31)|1<<31)) >> 1
}

func numberOf(key uint32) float64 {
	b := key << 1
	return float64(math.Float32frombits(b ^ (uint32(int32(^b)>>31) | 1<<31)))
}

func (k *keyBox) set(b *Box) {
	k[0] = keyOf(b.Min.X) | keyOf(-b.Max.X)<<32
	k[1] = keyOf(b.Min.Y) | keyOf(-b.Max.Y)<<32
	k[2] = keyOf(b.Min.Z) | keyOf(-b.Max.Z)<<32
}

func (k *keyBox) low(axis int) float64  { return numberOf(uint32(k[axis])) }
func (k *keyBox) high(axis int) float64 { return -numberOf(uint32(k[axis] >> 32)) }

func (k *keyBox) include(other *keyBox) {
	for axis := range k {
		a, b := k[axis], other[axis]
		k[axis] = uint64(min(uint32(a), uint32(b))) | min(a>>32, b>>32)<<32
	}
}

// keyQuery is a keyBox with the sides of each axis swapped.
type keyQuery struct{ x, y, z uint64 }

func queryOf(b *Box) keyQuery {
	var k keyBox
	k.set(b)
	return keyQuery{bits.RotateLeft64(k[0], 32), bits.RotateLeft64(k[1], 32), bits.RotateLeft64(k[2], 32)}
}

func (q keyQuery) touches(k *keyBox) bool {
	const carries = 1<<63 | 1<<31
	return ((k[0]+q.x)|(k[1]+q.y)|(k[2]+q.z))&carries == 0
}
