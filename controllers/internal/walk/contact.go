package walk

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Contact is a plane between a character and something that it may touch in this tick.
type Contact struct {
	Other *sim.Collider
	Cell  uint16
	// Normal points at the character, and Gap, in metres along it, is negative where they overlap.
	Normal geom.Vec
	Gap    float64
	// Point, on a dynamic body, is where they touch. Velocity is the other's there.
	Point, Velocity geom.Vec
	piece           int
}

// Contacts returns the walls, bodies and characters that it meets at a velocity over the tick, or
// is near enough to be pushed against. carrier is its ground's. Ground and steps are left to its feet.
func (w *Walker) Contacts(velocity, carrier geom.Vec) []Contact {
	const most = 16
	dt, center := w.Rules.Dt, w.center(w.Feet)
	path := geom.Around(center, w.Body.Extent()).Swept(velocity.Scale(dt))
	near := tolerance.GiveWay * w.Rules.Width
	w.gather(new(path.Grown(near)))
	reach := tolerance.Margin
	for i := range w.s.Pieces {
		if !w.s.OwnerOf(i).Fixed() {
			reach = max(reach, tolerance.Margin+w.velocityOf(i).Sub(carrier).Len()*dt)
		}
	}
	if reach = min(reach, w.Rules.Width); reach > near {
		w.gather(new(path.Grown(reach)))
	}
	path, w.contacts = path.Grown(reach), w.contacts[:0]
	for i := range w.s.Pieces {
		if p := &w.s.Pieces[i]; !p.Skip && (!w.s.OwnerOf(i).Fixed() || p.Bounds.Touches(&path)) {
			w.meet(i, velocity, reach)
		}
	}
	slices.SortStableFunc(w.contacts, func(a, b Contact) int { return int(math.Copysign(1, a.Gap-b.Gap)) })
	kept := w.contacts[:0]
	for i := 0; i < len(w.contacts) && len(kept) < most; i++ {
		if c := &w.contacts[i]; !w.hidden(c, kept) {
			kept = append(kept, *c)
		}
	}
	return kept
}

// velocityOf returns that of a piece near the body. Another character's is the one that it has planned.
func (w *Walker) velocityOf(piece int) geom.Vec {
	other := w.s.OwnerOf(piece)
	if other.Actor != nil {
		return FigureOf(other.Actor).Intent
	}
	return other.VelocityAt(w.nearestOf(piece), w.Rules.Dt)
}

func (w *Walker) meet(piece int, velocity geom.Vec, reach float64) {
	p, dt, center := &w.s.Pieces[piece], w.Rules.Dt, w.center(w.Feet)
	c := Contact{Other: w.s.OwnerOf(piece), Cell: p.Cell, Velocity: w.velocityOf(piece), piece: piece}
	move := velocity.Sub(c.Velocity).Scale(dt)
	if c.Other.Dynamic() {
		move = move.Step(w.s.World.Gravity, -dt*dt)
	}
	t, normal, hit := w.Body.Sweep(p, center, move, 1)
	if c.Gap, c.Normal = -t*move.Dot(normal), normal; t == 0 || !hit {
		t = 0
		if c.Gap, c.Normal = w.gap(piece, w.Feet); c.Gap > reach {
			return
		}
		// The side of the next tile of a wall is near too, but cannot be hit.
		if _, _, real := w.Body.Sweep(p, center, c.Normal.Scale(-c.Gap-tolerance.Margin), 1); !real && c.Gap > -geom.Graze {
			return
		}
	}
	firm := c.Other.Actor == nil || FigureOf(c.Other.Actor).Firm
	if firm && c.Other != w.Crusher && c.Normal.Dot(w.up) > -tolerance.Sheer && w.Form.passes(w, w.Feet.Step(move, t), geom.Hit{Normal: c.Normal, Piece: piece}) {
		return
	}
	if c.Other.Body != nil {
		c.Point = w.Body.Touch(p, center.Step(move, t), c.Normal).Step(c.Velocity, -t*dt)
		if p.Kind != geom.RoundPiece {
			c.Velocity = c.Other.VelocityAt(c.Point, dt)
		}
	}
	w.contacts = append(w.contacts, c)
}

// gap is Body.Gap, but a crusher pushes from the side that it came from, however far in it is, and the leg too.
func (w *Walker) gap(piece int, feet geom.Vec) (gap float64, normal geom.Vec) {
	const turn = 0.5 // the cosine by which that side may change in a tick
	p := &w.s.Pieces[piece]
	gap, normal = w.Body.Gap(p, w.center(feet))
	if w.s.OwnerOf(piece) != w.Crusher || gap < 0 && normal.Dot(w.Side) > turn || w.depthIn(piece, feet) <= geom.Graze {
		return gap, normal
	}
	return feet.Step(w.up, w.height/2).Dot(w.Side) - extentAlong(w.whole(), w.Side) - p.Reach(w.Side), w.Side
}

// depthIn returns how deep the whole character, feet to head, is in a piece.
func (w *Walker) depthIn(piece int, feet geom.Vec) float64 {
	gap, _ := w.whole().Gap(&w.s.Pieces[piece], feet.Step(w.up, w.height/2))
	return -gap
}

// hidden reports whether a contact's piece lies wholly behind the plane of a nearer one, as at a seam.
func (w *Walker) hidden(c *Contact, nearer []Contact) bool {
	for i := range nearer {
		n := &nearer[i]
		if c.Other.Actor == nil && n.Other.Actor == nil && n.Other.Body == c.Other.Body &&
			w.s.Pieces[c.piece].Reach(n.Normal) < w.s.Pieces[n.piece].Reach(n.Normal)+tolerance.Feel {
			return true
		}
	}
	return false
}

// Nearest returns the contact with the part of a collider that is nearest, or deepest in the body.
// Its Other is nil if none is within a step.
func (w *Walker) Nearest(other *sim.Collider) (c Contact) {
	w.gatherAround(w.Rules.StepHeight + tolerance.Margin)
	center := w.center(w.Feet)
	for i := range w.s.Pieces {
		if w.s.OwnerOf(i) != other {
			continue
		}
		gap, normal := w.gap(i, w.Feet)
		if ground := normal.Dot(w.up) >= w.Rules.Walkable && gap > -tolerance.Feel; !ground && (c.Other == nil || gap < c.Gap) {
			c = Contact{Other: other, Cell: w.s.Pieces[i].Cell, Normal: normal, Gap: gap, piece: i}
		}
	}
	if c.Other != nil {
		c.Point = w.Body.Touch(&w.s.Pieces[c.piece], center, c.Normal)
	}
	return c
}
