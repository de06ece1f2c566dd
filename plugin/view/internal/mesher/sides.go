package mesher

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A side of a cell is numbered 2·axis for its low side and 2·axis+1 for its
// high one, so side^1 is the opposite. Its own axes are axis+1 and axis+2.
const (
	sideCount = 6
	top       = 3
	inside    = -1
)

// A patches value is a set of parts of a side. The side is cut in 4×4 squares
// and each square along both diagonals, which follows every edge of the
// built-in shapes exactly. For any other shape it errs toward drawing.
type patches uint64

const wholeSide = ^patches(0)

const patchArea = 1.0 / 64

// sideOf says which side of the unit cell a triangle lies on and looks out of.
func sideOf(corners [3]mgl64.Vec3, normal mgl64.Vec3) int {
	for side := range sideCount {
		axis, level := side/2, float64(side%2)
		flush := normal[axis]*(level-0.5) > 0
		for _, p := range corners {
			flush = flush && math.Abs(p[axis]-level) < 1e-6
		}
		if flush {
			return side
		}
	}
	return inside
}

func nearestSide(normal mgl64.Vec3) int {
	axis := 1
	for _, other := range [2]int{0, 2} {
		if math.Abs(normal[other]) > 1.01*math.Abs(normal[axis]) {
			axis = other
		}
	}
	if normal[axis] > 0 {
		return 2*axis + 1
	}
	return 2 * axis
}

// patchShares gives the share of each patch that a triangle on a side covers.
func patchShares(corners [3]mgl64.Vec3, side int) (shares [64]float64) {
	var flat [3]mgl64.Vec2
	for i, p := range corners {
		flat[i] = mgl64.Vec2{p[(side/2+1)%3], p[(side/2+2)%3]}
	}
	square := [4]mgl64.Vec2{{0, 0}, {0.25, 0}, {0.25, 0.25}, {0, 0.25}}
	for i := range shares {
		low := mgl64.Vec2{float64(i>>2&3) / 4, float64(i>>4) / 4}
		a, b, middle := low.Add(square[i&3]), low.Add(square[(i+1)&3]), low.Add(mgl64.Vec2{0.125, 0.125})
		shares[i] = area(clip(clip(clip(flat[:], a, b), b, middle), middle, a)) / patchArea
	}
	return shares
}

// above is the set of patches whose share exceeds a limit.
func above(shares *[64]float64, limit float64) (set patches) {
	for i, share := range shares {
		if share > limit {
			set |= 1 << i
		}
	}
	return set
}

// clip keeps the part of a convex polygon left of the line from a to b.
func clip(polygon []mgl64.Vec2, a, b mgl64.Vec2) (kept []mgl64.Vec2) {
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		dp, dq := cross(b.Sub(a), p.Sub(a)), cross(b.Sub(a), q.Sub(a))
		if dp >= 0 {
			kept = append(kept, p)
		}
		if dp*dq < 0 {
			kept = append(kept, p.Add(q.Sub(p).Mul(dp/(dp-dq))))
		}
	}
	return kept
}

func area(polygon []mgl64.Vec2) float64 {
	sum := 0.0
	for i, p := range polygon {
		sum += cross(p, polygon[(i+1)%len(polygon)])
	}
	return math.Abs(sum) / 2
}

func cross(a, b mgl64.Vec2) float64 { return a[0]*b[1] - a[1]*b[0] }
