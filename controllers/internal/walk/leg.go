package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// The capsule's leg: a ray down its axis, a ring of them for when that one finds too little, and a toe.

// sole is what a ray found.
type sole struct {
	rise   float64  // m above the feet
	offset geom.Vec // of the ray, from the axis
	normal geom.Vec
	piece  int // -1 for nothing
	// holds says that the feet can stand there, and steep that it is the side of a step.
	holds, steep bool
	// inFace says that the feet have gone into a face that is neither.
	inFace bool
}

// ray looks down from the body's lowest full width to a depth below the feet.
func (w *Walker) ray(feet geom.Vec, depth float64) sole {
	start := w.leg + w.Body.Radius
	from, move := feet.Step(w.up, start), w.up.Scale(-start-depth)
	hit := w.s.Pieces.Ray(from, move)
	if w.Actor.Probes != nil {
		w.show(sim.Probe{Kind: sim.ProbeRay, From: from, To: from.Step(move, hit.T), Hit: hit.Found()})
	}
	rise := start - hit.T*(start+depth)
	return sole{rise: rise, normal: hit.Normal, piece: hit.Piece, holds: hit.Normal.Dot(w.up) >= w.Rules.Walkable && rise <= w.leg+geom.Graze}
}

// under is the ray down the axis. Where that finds steep ground by the feet, the stride needs the toe.
func (w *Walker) under(feet geom.Vec, depth float64) sole {
	found := w.ray(feet, depth+2*tolerance.Toe*w.Rules.Width)
	if found.piece >= 0 && found.normal.Dot(w.up) < w.Rules.Walkable {
		w.needsRoom()
	}
	found.holds = found.holds && found.rise >= -depth
	return found
}

// ground returns what holds the feet, down to a depth: the ground under them, unless that
// drops away beside a ledge, as in a crack. Around the feet it looks up to a height.
func (w *Walker) ground(feet geom.Vec, depth, height float64) sole {
	dip := tolerance.Dip
	if w.sink > 0 { // or ground that sinks slowly would take the feet off a landing
		dip = min(dip, w.sink/2)
	}
	center := w.under(feet, depth)
	switch {
	case center.holds && center.rise > -dip:
		return center
	case center.holds:
		if ledge := w.ring(feet, -center.rise, height, 0); ledge.holds &&
			ledge.offset.Step(w.up, ledge.rise-center.rise).Dot(center.normal) > dip {
			return ledge
		}
		return center
	case center.piece >= 0 && center.rise <= w.leg && !w.cramped && w.Follow && center.rise > -dip &&
		w.endsWithinStep(feet.Step(w.up, center.rise), center.normal):
		center.holds, center.steep = true, true
		return center
	case center.piece >= 0 && center.rise > dip && w.Follow && feet.Sub(w.Feet).Without(w.up).Dot(center.normal) < -tolerance.Rounding:
		center.inFace = true
		return center
	}
	return w.ring(feet, depth, height, 0)
}

func (w *Walker) ringRadius() float64 { return 2 * tolerance.Ring * w.Body.Radius }

// ring returns the ground around the feet, between a depth below and a height above, that is nearest to
// a rise. It aims a ray at each piece, so that a thin rail is not missed, and failing that casts eight in a circle.
func (w *Walker) ring(feet geom.Vec, depth, height, rise float64) (best sole) {
	const mostAimed = 16
	radius, aimed := w.ringRadius(), 0
	try := func(offset geom.Vec) {
		found := w.ray(feet.Add(offset), depth)
		if found.offset = offset; found.holds && found.rise <= height && (!best.holds || math.Abs(found.rise-rise) < math.Abs(best.rise-rise)) {
			best = found
		}
	}
	across := geom.Splat(1).Sub(w.up.Mul(w.up)).Max(geom.Vec{})
	disc := geom.Around(feet, geom.Vec{X: math.Sqrt(across.X), Y: math.Sqrt(across.Y), Z: math.Sqrt(across.Z)}.Scale(radius))
	region := disc.Swept(w.up.Scale(height)).Swept(w.up.Scale(-depth))
	for i := range w.s.Pieces {
		if p := &w.s.Pieces[i]; p.Bounds.Touches(&region) && aimed < mostAimed && !p.Skip {
			aimed++
			_, _, point := p.Nearest(feet, feet)
			if offset := point.Sub(feet).Without(w.up); offset.Len() <= radius {
				try(offset.Step(offset.Unit(), geom.Graze))
			}
		}
	}
	if aimed > 0 && !best.holds || aimed == mostAimed { // an aimed ray moves smoothly along an edge; these would saw
		for _, spoke := range spokes(w.up) {
			try(spoke.Scale(radius))
		}
	}
	return best
}

// spokes returns eight level unit vectors, 45° apart.
func spokes(up geom.Vec) [8]geom.Vec {
	u, v := up.Tangents()
	a, b := u.Add(v).Scale(math.Sqrt2/2), u.Sub(v).Scale(math.Sqrt2/2)
	return [8]geom.Vec{u, u.Neg(), v, v.Neg(), a, a.Neg(), b, b.Neg()}
}

// sweepToe shortens a hit to where a small ball at the feet comes down on something, or runs
// into steep ground that is no step. The body would let the feet sink into faces of up to 65°.
func (w *Walker) sweepToe(hit *geom.Hit, feet, move geom.Vec) {
	toe := geom.Volume{Radius: tolerance.Toe * w.Rules.Width}
	center, sinking := feet.Step(w.up, toe.Radius), move.Dot(w.ramp()) < -tolerance.Rounding
	var path geom.Box
	path.SetSwept(center, toe.Extent(), move)
	for i := range w.s.Scenery {
		if p := &w.s.Pieces[i]; path.Touches(&p.Bounds) && !p.Skip {
			t, normal, found := toe.Sweep(p, center, move, hit.T)
			upward := normal.Dot(w.up)
			if found && upward > tolerance.Sheer && (sinking || upward < w.Rules.Walkable && !w.endsWithinStep(feet.Step(move, t), normal)) {
				*hit = geom.Hit{T: t, Normal: normal, Piece: i}
			}
		}
	}
}
