package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// The capsule's leg: a ray down its axis, a ring of them for when that one finds too little, and a toe.

const (
	mostRays     = 16    // in the ring
	leastStretch = 1e-12 // m: less is the rounding of the ray
)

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
func (w *Walker) ray(found *sole, feet geom.Vec, depth float64) {
	start := w.leg + w.Body.Radius
	from, move := feet.Step(w.up, start), w.up.Scale(-start-depth)
	var hit geom.Hit
	w.s.Pieces.Trace(&hit, from, move)
	if w.Actor.Probes != nil {
		w.show(sim.Probe{Kind: sim.ProbeRay, From: from, To: from.Step(move, hit.T), Hit: hit.Found()})
	}
	found.rise, found.normal, found.piece = start-hit.T*(start+depth), hit.Normal, hit.Piece
	found.holds = hit.Normal.Dot(w.up) >= w.Rules.Walkable && found.rise <= w.leg+geom.Graze
}

func (w *Walker) toeWidth() float64 { return 2 * tolerance.Toe * w.Rules.Width }

// under is the ray down the axis. Where that finds steep ground by the feet, the stride needs the toe.
func (w *Walker) under(feet geom.Vec, depth float64) (found sole) {
	w.ray(&found, feet, depth+w.toeWidth())
	if found.piece >= 0 && found.normal.Dot(w.up) < w.Rules.Walkable {
		w.needsRoom()
	}
	found.holds = found.holds && found.rise >= -depth
	return found
}

// ground returns what holds the feet, down to a depth: the ground under them, unless that
// drops away beside a ledge, as in a crack. Around the feet it looks up to a height.
func (w *Walker) ground(feet geom.Vec, depth, height float64) sole {
	center, dip := w.under(feet, depth), tolerance.Dip
	if center.holds && w.s.OwnerOf(center.piece).Body != nil { // or ground that sinks slowly would take the feet off a landing
		dip = geom.Graze
	}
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
		(center.rise < dip || w.wanted.Dot(center.normal) < -tolerance.Rounding) && // only walking into it climbs it
		w.endsWithinStep(feet.Step(w.up, center.rise), center.normal, center.piece):
		center.holds, center.steep = true, true
		return center
	case center.piece >= 0 && center.rise > dip && w.Follow && feet.Sub(w.Feet).Without(w.up).Dot(center.normal) < -tolerance.Rounding:
		center.inFace = true
		return center
	case center.piece >= 0 && w.Follow && math.Abs(center.rise) < dip+tolerance.Toe*w.Rules.Width:
		// The toe is on it. That would slide it down, and the ring lift it again, so the ring keeps what it has.
		if ledge := w.ring(feet, dip, height, 0); ledge.holds && ledge.rise > center.rise-dip {
			return ledge
		}
		return center
	}
	return w.ring(feet, depth, height, 0)
}

func (w *Walker) ringRadius() float64 { return 2 * tolerance.Ring * w.Body.Radius }

// ring returns the ground around the feet, between a depth below and a height above,
// that is nearest to a rise. It aims a ray at each piece, so that a thin rail is not missed.
func (w *Walker) ring(feet geom.Vec, depth, height, rise float64) (best sole) {
	radius, rays := w.ringRadius(), 0
	across := geom.Splat(1).Sub(w.up.Mul(w.up)).Max(geom.Vec{})
	disc := geom.Around(feet, geom.Vec{X: math.Sqrt(across.X), Y: math.Sqrt(across.Y), Z: math.Sqrt(across.Z)}.Scale(radius))
	region := disc.Swept(w.up.Scale(height)).Swept(w.up.Scale(-depth))
	better := func(candidate float64) bool {
		return candidate <= height && (!best.holds || math.Abs(candidate-rise) < math.Abs(best.rise-rise)-tolerance.Rounding)
	}
	for i := 0; i < len(w.s.Pieces) && rays < mostRays; i++ {
		if p := &w.s.Pieces[i]; p.Bounds.Touches(&region) && !p.Skip {
			rim, ok := w.rimOf(p, feet)
			if offset := rim.Without(w.up); ok && offset.Len() <= radius && better(rim.Dot(w.up)) {
				rays++
				found := sole{offset: offset}
				if w.ray(&found, feet.Add(offset), depth); found.holds && better(found.rise) {
					best = found
				}
			}
		}
	}
	return best
}

// rimOf returns the way from the feet to just within a piece's walkable top, where that is nearest on the level.
func (w *Walker) rimOf(p *geom.Piece, feet geom.Vec) (way geom.Vec, ok bool) {
	w.corners = p.AppendFace(w.corners[:0], w.up)
	nearest, middle := math.Inf(1), geom.Vec{}
	for i, corner := range w.corners {
		from, edge := corner.Sub(feet), w.corners[(i+1)%len(w.corners)].Sub(corner)
		level := edge.Without(w.up)
		point := from.Step(edge, min(max(-from.Dot(level)/max(level.Len2(), 1e-30), 0), 1))
		if distance := point.Without(w.up).Len2(); distance < nearest {
			nearest, way = distance, point
		}
		middle = middle.Step(from, 1/float64(len(w.corners)))
	}
	if radius := p.Radius(); radius > 0 { // its top is walkable out to the steepest slope
		out := way.Without(w.up).Neg().Capped(radius * math.Sqrt(1-w.Rules.Walkable*w.Rules.Walkable) * (1 - geom.Graze))
		return way.Add(out).Step(w.up, math.Sqrt(radius*radius-out.Len2())-radius), true
	}
	return way.Step(middle.Sub(way).Unit(), geom.Graze), p.FaceNormal(w.up).Dot(w.up) >= w.Rules.Walkable
}

// sweepToe shortens a hit to where a small ball at the feet comes down on something, or runs
// into steep ground that is no step. The body would let the feet sink into faces of up to 65°.
func (w *Walker) sweepToe(hit *geom.Hit, feet, move geom.Vec) {
	toe := geom.Volume{Radius: tolerance.Toe * w.Rules.Width}
	center, sinking := feet.Step(w.up, toe.Radius), min(move.Dot(w.ramp()), move.Dot(w.up)) < -tolerance.Rounding
	var path geom.Box
	path.SetSwept(center, toe.Extent(), move)
	for i := range w.s.Scenery {
		if p := &w.s.Pieces[i]; path.Touches(&p.Bounds) && !p.Skip {
			t, normal, found := toe.Sweep(p, center, move, hit.T)
			upward := normal.Dot(w.up)
			if found && upward > tolerance.Sheer && (sinking || upward < w.Rules.Walkable && !w.endsWithinStep(feet.Step(move, t), normal, i)) {
				*hit = geom.Hit{T: t, Normal: normal, Piece: i}
			}
		}
	}
}
