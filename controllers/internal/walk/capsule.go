package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Capsule is the form that floats a step above its feet, on a ray.
type Capsule struct{}

// fit makes the body narrower where there is too little height above the leg.
func (Capsule) fit(f *Figure) {
	const crouchedLeg, longestLeg = 0.75, 0.98 // shares of the height
	f.leg = min(f.Rules.StepHeight, longestLeg*f.height)
	if f.height < f.Rules.Height {
		f.leg = min(f.leg, crouchedLeg*f.height)
	}
	radius := min(f.Rules.Width, f.height-f.leg) / 2
	f.Body, f.Rise = geom.Volume{Half: f.up.Scale((f.height-f.leg)/2 - radius), Radius: radius}, (f.leg+f.height)/2
}

func (Capsule) reach(w *Walker) (around, below float64) {
	if w.Follow {
		below = w.Rules.StepHeight
	}
	return 2 * tolerance.Feel, below
}

func (c Capsule) stride(w *Walker, st *stride, move geom.Vec) {
	rise := move.Dot(w.up)
	level, bars := move.Step(w.up, -rise), len(st.walls)
	w.glide(st, level, w.ramp(), false)
	if !w.Follow {
		c.fly(w, st, level, rise)
		return
	}
	if len(st.walls) > bars {
		if c.stepTowardWall(w, st, level); st.perch < 0 {
			return
		}
	}
	glided := st.feet
	depth := max(glided.Sub(w.Feet).Dot(w.up), 0) + w.snap(level)
	height := max(w.Feet.Sub(glided).Dot(w.up), 0) + max(-w.Perch, 0) + level.Len()*w.Rules.Climb + tolerance.Dip
	found := w.ground(glided, depth, height)
	if found.inFace {
		st.forbid(w.upright(found.normal, w.Normal), w.Feet, found.piece)
		return
	}
	if found.holds && w.follows(glided.Step(w.up, found.rise), found.normal) {
		c.stretch(w, st, &found)
		return
	}
	// No ray holds it, but the body may rest on something, or be wedged.
	hit := c.sweep(w, glided, w.up.Scale(-depth))
	switch st.feet = glided.Step(w.up, -depth*hit.T); {
	case !hit.Found():
	case !c.bears(w, st.feet, hit) && (hit.Normal.Dot(w.up) < w.Rules.Walkable || w.leg > w.Body.Radius): // on a short leg it rolls over a crest
		w.settle(st, hit, depth*(1-hit.T))
	case w.follows(st.feet, hit.Normal):
		st.stand(hit.Piece, hit.Normal)
	}
	if st.ground == motor.Grounded || w.cramped {
		return
	}
	st.feet = glided
	if found = w.ring(glided, depth, height, 0); found.holds && w.follows(glided.Step(w.up, found.rise), found.normal) {
		c.stretch(w, st, &found)
	}
}

// fly ends a stride in the air. The leg lands it, and lifts it over ground that it passes on its way up.
func (c Capsule) fly(w *Walker, st *stride, level geom.Vec, rise float64) {
	if rise > 0 {
		w.ascend(st, rise)
		if found := w.under(st.feet, 0); found.holds && found.rise > 0 {
			c.stretch(w, st, &found)
			st.ground = motor.Airborne
		}
		return
	}
	// Around the feet it takes only what it comes down on, or a slope that comes up to it: no ledge in mid-air.
	found := w.ground(st.feet, tolerance.Feel-rise, tolerance.Feel+level.Len()*min(w.Rules.Climb, 1))
	if found.holds && (found.rise >= 0 || w.s.Pieces.Cast(w.Body, w.center(st.feet), w.up.Scale(found.rise)).T == 1) {
		c.stretch(w, st, &found)
	} else {
		w.descend(st, -rise, tolerance.Feel)
	}
}

// stretch corrects the body's position so that the feet are on a sole. A step with no headroom is barred.
func (c Capsule) stretch(w *Walker, st *stride, to *sole) {
	goal := st.feet.Step(w.up, to.rise)
	switch {
	case math.Abs(to.rise) < leastStretch:
	case to.rise > 0:
		from := st.feet
		if ceiling := w.lift(st, to.rise); goal.Sub(st.feet).Dot(w.up) > geom.Graze {
			c.barStep(w, st, from, to, ceiling)
		}
	default:
		hit := w.s.Pieces.Cast(w.Body, w.center(st.feet), w.up.Scale(to.rise))
		switch st.feet = st.feet.Step(w.up, to.rise*hit.T); {
		case !hit.Found():
		case c.bears(w, st.feet, hit):
			st.stand(hit.Piece, hit.Normal)
		default:
			w.settle(st, hit, st.feet.Sub(goal).Dot(w.up)+tolerance.Feel)
		}
		if st.ground == motor.Grounded {
			return
		}
	}
	if st.stand(to.piece, to.normal); to.steep {
		w.perchOn(st, to.piece)
	}
}

// barStep bars a stride from a sole under a ceiling: along the sole's edge, or where its slope pinches.
func (Capsule) barStep(w *Walker, st *stride, from geom.Vec, to *sole, ceiling geom.Hit) {
	_, _, edge := w.s.Pieces[to.piece].Nearest(w.Feet, w.Feet)
	way := w.Feet.Sub(edge).Without(w.up).Unit()
	if pinch := w.upright(ceiling.Normal, to.normal); to.normal.Dot(w.up) < tolerance.Level && !pinch.IsZero() || way.IsZero() {
		way = pinch
	}
	if way.Dot(from.Sub(w.Feet)) < -tolerance.Rounding {
		st.forbid(way, w.Feet, ceiling.Piece)
	} else if way = w.Feet.Sub(from).Without(w.up).Unit(); !way.IsZero() && w.Feet.Sub(from).Dot(way) > tolerance.Rounding {
		st.forbid(way, w.Feet, ceiling.Piece)
	}
}

// stepTowardWall climbs stairs so steep that the body meets the second step before the ray finds the first.
// From a slope the tread may be more than a step above the feet, and the next stride rises the rest.
func (c Capsule) stepTowardWall(w *Walker, st *stride, level geom.Vec) {
	met := &st.walls[len(w.bars)]
	if met.piece >= w.s.Scenery {
		return
	}
	slope := max(met.normal.Dot(w.Normal)/w.up.Dot(w.Normal), 0) * w.ringRadius() // by which its own ground rises toward the wall
	tread := w.ring(st.feet.Step(w.up, slope), slope, w.leg, w.leg)
	if tread.rise += slope; !tread.holds || tread.offset.Dot(level) < 0 || tread.offset.Step(w.up, tread.rise).Dot(w.Normal) < tolerance.Dip {
		return
	}
	raised, rest := &w.other, max(tread.rise-w.leg, 0)
	raised.begin(w)
	if ceiling := w.lift(raised, st.feet.Sub(w.Feet).Dot(w.up)+tread.rise-rest); ceiling.Found() {
		return
	}
	if w.glide(raised, w.Feet.Add(level).Sub(raised.feet), w.up, false); !passed(raised, st) {
		return
	}
	if st.become(raised); rest > tolerance.Dip {
		st.stand(tread.piece, tread.normal)
		st.perch = -rest
	}
}

// sweep casts the body and, near steep ground, the toe too.
func (Capsule) sweep(w *Walker, feet, move geom.Vec) geom.Hit {
	hit := w.s.Pieces.Cast(w.Body, w.center(feet), move)
	if w.roomy {
		w.sweepToe(&hit, feet, move)
	}
	return hit
}

// bears is false for an edge, which the round bottom would ride up at any height, and for a slope that starts above a step.
func (Capsule) bears(w *Walker, feet geom.Vec, hit geom.Hit) bool {
	const seam = 0.999 // a seam tilts the normal by up to 2°
	p := &w.s.Pieces[hit.Piece]
	face := p.FaceNormal(hit.Normal)
	onFace := face.Dot(hit.Normal) > seam
	if hit.Normal.Dot(w.up) < w.Rules.Walkable && !(onFace && face.Dot(w.up) >= w.Rules.Walkable) {
		return false
	}
	ground, radius := w.ramp(), w.Body.Radius
	if (w.leg+radius)*w.up.Dot(ground)-radius*hit.Normal.Dot(ground) <= w.leg+tolerance.Slop || hit.Piece >= w.s.Scenery {
		return true
	}
	if gap, _, _ := p.Nearest(feet, feet); gap < tolerance.Toe*w.Rules.Width { // it is the toe that touches
		return true
	}
	if !onFace || !w.Follow {
		return onFace
	}
	toward := hit.Normal.Without(w.up).Unit().Scale(-radius)
	toward = toward.Step(w.up, max(-toward.Dot(ground)/w.up.Dot(ground), 0))
	knee := w.s.Pieces[:w.s.Scenery].Ray(feet.Step(w.up, w.leg+geom.Graze), toward)
	return knee.Found() && knee.Normal.Dot(w.up) >= w.Rules.Walkable
}

func (c Capsule) passes(w *Walker, feet geom.Vec, hit geom.Hit) bool {
	return c.bears(w, feet, hit)
}

func (Capsule) skirt(*Walker, geom.Vec, geom.Hit) geom.Vec { return geom.Vec{} }

func (Capsule) clears(w *Walker, pieces geom.Pieces, feet, move geom.Vec) bool {
	hit := pieces.Ray(feet, move)
	return !hit.Found() || hit.Normal.Dot(w.up) >= w.Rules.Walkable
}

func (Capsule) overhang(w *Walker, p *geom.Piece, feet geom.Vec) (distance float64, back geom.Vec) {
	way, ok := w.rimOf(p, feet)
	if way = way.Without(w.up); !ok {
		return math.Inf(1), way
	}
	return way.Len() - w.ringRadius(), way.Unit()
}
