package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// FigureOf returns that of a character's actor.
func FigureOf(a *sim.Actor) *Figure { return a.Figure.(*Figure) }

// addNeighbours adds the other characters in a region to the gathered pieces, where they are about to be.
func (w *Walker) addNeighbours(region *geom.Box) {
	s, middle, half := w.s, region.Min.Lerp(region.Max, 0.5), region.Max.Sub(region.Min).Scale(0.5)
	for a := range s.Neighbours(w.Actor) {
		other := FigureOf(a)
		feet := other.Place.Add(other.Ahead)
		if other.touches(feet, middle, half) && a.Layers.Meets(w.Actor.Layers) {
			w.shapeNeighbour(s.Pieces.Add(geom.BoxPiece, s.Own(&a.Collider), 0), other, feet)
		}
	}
}

// Unhindered reports whether a stride from some feet is sure to meet no other character, at any height. +Y must be up.
func (f *Figure) Unhindered(s *sim.Scratch, feet, move geom.Vec) bool {
	spare := 3*tolerance.Lip*f.Rules.Width + 2*tolerance.Feel
	middle, half := feet.Step(move, 0.5), f.extent.Step(move.Abs(), 0.5).Add(geom.Vec{X: spare, Y: geom.MaxCoordinate, Z: spare})
	for a := range s.Neighbours(f.Actor) {
		if other := FigureOf(a); other.touches(other.Place.Add(other.Ahead), middle, half) {
			return false
		}
	}
	return true
}

// shapeNeighbour makes a piece of another character, with its feet at a place. Characters have flat ends to each
// other, so that none rides up or hangs on another: one beside is a pillar, and one above or below a block.
func (w *Walker) shapeNeighbour(p *geom.Piece, other *Figure, feet geom.Vec) (beside bool) {
	whole, center := other.whole(), feet.Step(other.up, other.height/2)
	shape := func(longer float64) {
		if half := whole.Half.Step(other.up, longer); whole.Radius > 0 {
			p.Kind = geom.RoundPiece
			p.SetRound(center.Sub(half), center.Add(half), whole.Radius)
		} else {
			p.Kind, p.Bounds = geom.BoxPiece, geom.Around(center, half)
		}
	}
	if other.up.Dot(w.up) < tolerance.Alike {
		shape(0)
		return true
	}
	rise := feet.Sub(w.Feet).Dot(w.up)
	if shared := min(rise+other.height, w.height-rise); shared > geom.Graze {
		if shape(w.height + other.height); shared > w.Rules.Width {
			return true
		}
		if gap, _ := w.Body.Gap(p, w.center(w.Feet)); -gap < shared {
			return true
		}
	}
	if shape(0); math.Abs(other.up.Y) == 1 {
		p.Kind = geom.BoxPiece
	}
	if p.Skip = rise > 0 && w.Follow; rise < 0 && !w.Follow && other.up.Y == 1 { // what has risen past the feet still stops a fall
		p.Bounds.Max.Y = min(p.Bounds.Max.Y, w.Feet.Y)
	}
	return false
}

// Separation returns this tick's move out of the characters that it overlapped when the tick began.
func (w *Walker) Separation() (move geom.Vec) {
	const share = 0.6 // of an overlap: the other does as much, unless it is held
	feet := w.Feet
	w.Feet = w.Previous
	middle, half := w.Feet.Step(w.up, w.height/2), w.extent.Sub(geom.Splat(geom.Graze))
	var p geom.Piece
	for a := range w.s.Neighbours(w.Actor) {
		other := FigureOf(a)
		within := half
		slips := other.Rules.Unstandable && w.Feet.Sub(other.Previous).Dot(w.up) > other.height-tolerance.Margin
		if slips {
			within = half.Add(geom.Splat(tolerance.Margin))
		}
		if !other.touches(other.Previous, middle, within) || !a.Layers.Meets(w.Actor.Layers) {
			continue
		}
		var gap float64
		if slips { // one on its head counts as deep in it
			gap = -w.Rules.Width
		} else if w.shapeNeighbour(&p, other, other.Previous) {
			gap, _ = w.Body.Gap(&p, w.center(w.Feet))
		}
		if gap < -2*geom.Graze {
			away := w.Feet.Add(w.skew()).Sub(other.Previous.Add(other.skew())).Without(w.up).Unit()
			move = move.Step(away, -gap*share+geom.Graze)
		}
	}
	w.Feet = feet
	return move.Capped(tolerance.PushOut * w.Rules.Dt)
}

// skew returns a short level offset that differs from character to character.
func (f *Figure) skew() geom.Vec {
	var h geom.Hash
	h.Word(uint64(f.Actor.ID))
	u, v := f.up.Tangents()
	return u.Scale(float64(int32(h))).Step(v, float64(int32(h>>32))).Unit().Scale(tolerance.Skew * f.Rules.Width)
}
