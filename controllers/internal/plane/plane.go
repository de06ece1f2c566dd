// Package plane finds the move, or the velocity, that is nearest to a wanted
// one and that some planes allow. Walls, creases and corners are all this one case.
package plane

import (
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Plane allows each x for which Normal·x is at least Least. Normal has length 1.
type Plane struct {
	Normal geom.Vec
	Least  float64
}

// Lack returns how far x is behind the plane: negative if it is allowed.
func (p *Plane) Lack(x geom.Vec) float64 { return p.Least - p.Normal.Dot(x) }

// most is how many planes count. Later ones are left out.
const most = 64

// Nearest returns the point nearest to wanted that the planes allow. A plane
// that contradicts those before it is left out, so list the hard ones first.
//
// The answer is exact. Where the nearest point of some planes is behind a
// further one, the new nearest lies on that plane, which leaves one dimension fewer.
func Nearest(wanted geom.Vec, planes []Plane) geom.Vec {
	x, left := wanted, uint64(0)
	for i := range min(len(planes), most) {
		if planes[i].Lack(x) <= slack {
			continue
		}
		if on, ok := nearestOn(&planes[i], wanted, planes[:i], left); ok {
			x = on
		} else {
			left |= 1 << i
		}
	}
	return x
}

// slack absorbs the rounding of a point that lies on a plane.
const slack = 1e-12

func nearestOn(p *Plane, wanted geom.Vec, earlier []Plane, left uint64) (x geom.Vec, ok bool) {
	start := wanted.Step(p.Normal, p.Lack(wanted))
	x = start
	for j := range earlier {
		q := &earlier[j]
		if left>>j&1 != 0 || q.Lack(x) <= slack {
			continue
		}
		across := q.Normal.Without(p.Normal)
		if across.Len2() < tolerance.Parallel {
			if q.Lack(x) > tolerance.Rounding && q.Normal.Dot(p.Normal) < 0 {
				return x, false
			}
			continue
		}
		x = start.Step(across, q.Lack(start)/across.Len2())
		if x, ok = nearestAlong(x, p.Normal.Cross(across).Unit(), earlier[:j], left); !ok {
			return x, false
		}
	}
	return x, true
}

// nearestAlong returns the allowed point of a line that is nearest to start.
func nearestAlong(start, line geom.Vec, earlier []Plane, left uint64) (x geom.Vec, ok bool) {
	low, high := -geom.MaxCoordinate, geom.MaxCoordinate
	for k := range earlier {
		switch lack, rate := earlier[k].Lack(start), earlier[k].Normal.Dot(line); {
		case left>>k&1 != 0:
		case rate*rate < tolerance.Parallel:
			if lack > tolerance.Rounding {
				return start, false
			}
		case rate > 0:
			low = max(low, lack/rate)
		default:
			high = min(high, lack/rate)
		}
	}
	return start.Step(line, min(max(0, low), high)), low <= high+tolerance.Rounding
}
