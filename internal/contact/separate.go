package contact

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// separation is the direction in which the body is furthest from a piece, or least deep in it.
type separation struct {
	normal geom.Vec
	gap    float64
	// onFace says that the normal is that of a face of either, not of an edge or a corner.
	onFace bool
	// witness is the body's nearest point, if witnessed. Clipping finds those of boxes and triangles.
	witnessed bool
	witness   geom.Vec
}

// separate fills s, and reports whether the piece is within reach.
func (f *Finder) separate(s *separation, other convex) bool {
	s.witnessed = false
	switch own := f.own; {
	case own.box != nil && other.Kind == geom.TrianglePiece:
		return s.boxTriangle(own.box, other.Piece, &f.approach)
	case own.box != nil && other.isBox():
		if other.box == nil {
			f.aligned.SetAligned(&other.Bounds)
			other.box = &f.aligned
		}
		return s.boxBox(own.box, other.box, &f.approach)
	case own.isRound():
		s.gap, s.normal, s.witness = other.nearest(own.Piece)
		if s.witness = s.witness.Step(s.normal, s.gap); s.gap < -own.Radius() { // its core is inside
			s.witness = own.support(s.normal.Neg())
		}
		s.onFace = !other.isRound() && other.faceNormal(s.normal).Dot(s.normal) > 1-1e-10
	case other.isRound():
		s.gap, s.normal, s.witness = own.nearest(other.Piece)
		if s.normal, s.onFace = s.normal.Neg(), false; s.gap < -other.Radius() {
			s.witness = other.support(s.normal)
		}
	case !f.separateAny(s, other):
		return false
	}
	s.witnessed = true
	return s.gap <= f.approach.reach(s.normal)
}

func (f *Finder) gapAlong(other convex, normal geom.Vec) float64 {
	return -f.own.reach(normal.Neg()) - other.reach(normal)
}

// axisSearch keeps the best of the axes that may separate a box from another shape, in the box's frame.
type axisSearch struct {
	axis       geom.Vec // toward the box
	gap, toWin float64
	onFace     bool
}

// offer takes an axis of length 1 on which the other's middle is at a distance, and the two together reach so far.
func (a *axisSearch) offer(axis geom.Vec, middle, extents, bias float64) {
	if gap := math.Abs(middle) - extents; gap-bias > a.toWin {
		a.axis, a.gap, a.toWin, a.onFace = axis.Scale(math.Copysign(1, -middle)), gap, gap-bias, bias < edgeBias
	}
}

// offerEdges is offer for the cross product of two edges, which has any length.
func (a *axisSearch) offerEdges(axis geom.Vec, middle, extents, least float64) {
	// Comparing signed squares saves the root, which most axes do not earn.
	gap, wanted, squared := math.Abs(middle)-extents, a.toWin+edgeBias, axis.Len2()
	if gap*math.Abs(gap) > wanted*math.Abs(wanted)*squared && squared > least {
		scale := 1 / math.Sqrt(squared)
		a.offer(axis.Scale(scale), middle*scale, extents*scale, edgeBias)
	}
}

// offerSides offers the box's own faces, and reports whether the other stays within reach along them.
func (a *axisSearch) offerSides(box *geom.OrientedBox, middle, extent geom.Vec, approach *Approach) bool {
	extent, a.toWin = extent.Add(box.Half), math.Inf(-1)
	a.offer(geom.Vec{Y: 1}, middle.Y, extent.Y, faceBias)
	a.offer(geom.Vec{X: 1}, middle.X, extent.X, faceBias)
	a.offer(geom.Vec{Z: 1}, middle.Z, extent.Z, faceBias)
	return a.gap <= approach.Margin || a.gap <= approach.reach(box.Axes.Rotate(a.axis))
}

func (s *separation) take(a *axisSearch, box *geom.OrientedBox, approach *Approach) bool {
	s.normal, s.gap, s.onFace = box.Axes.Rotate(a.axis), a.gap, a.onFace
	return s.gap <= approach.reach(s.normal)
}

// parallel is the squared sine under which two edges give no axis.
const parallel = 1e-8

func (s *separation) boxBox(box, other *geom.OrientedBox, approach *Approach) bool {
	var seen geom.OrientedBox
	seen.Center, seen.Half = box.Axes.Local(other.Center.Sub(box.Center)), other.Half
	for i := range seen.Axes {
		seen.Axes[i] = box.Axes.Local(other.Axes[i])
	}
	var best axisSearch
	if !best.offerSides(box, seen.Center, seen.Extent(), approach) {
		return false
	}
	halves, h, c := other.Half.Array(), box.Half, seen.Center
	for i := range seen.Axes {
		axis := seen.Axes[i]
		best.offer(axis, c.Dot(axis), halves[i]+axis.Abs().Dot(h), 0)
	}
	for i := range seen.Axes {
		j, k := (i+1)%3, (i+2)%3
		e, own := seen.Axes[i], seen.Axes[i].Abs()
		theirs := seen.Axes[k].Abs().Scale(halves[j]).Step(seen.Axes[j].Abs(), halves[k])
		best.offerEdges(geom.Vec{Y: -e.Z, Z: e.Y}, c.Z*e.Y-c.Y*e.Z, h.Y*own.Z+h.Z*own.Y+theirs.X, parallel)
		best.offerEdges(geom.Vec{X: e.Z, Z: -e.X}, c.X*e.Z-c.Z*e.X, h.X*own.Z+h.Z*own.X+theirs.Y, parallel)
		best.offerEdges(geom.Vec{X: -e.Y, Y: e.X}, c.Y*e.X-c.X*e.Y, h.X*own.Y+h.Y*own.X+theirs.Z, parallel)
	}
	return s.take(&best, box, approach)
}

func (s *separation) boxTriangle(box *geom.OrientedBox, triangle *geom.Piece, approach *Approach) bool {
	a, b, c := box.Axes.Local(triangle.A.Sub(box.Center)), box.Axes.Local(triangle.B.Sub(box.Center)), box.Axes.Local(triangle.C.Sub(box.Center))
	sum, spread := a.Add(b).Scale(0.5), a.Sub(b).Abs().Scale(0.5)
	low, high := sum.Sub(spread), sum.Add(spread)
	low, high = low.Add(c).Sub(low.Sub(c).Abs()), high.Add(c).Add(high.Sub(c).Abs()) // both doubled
	var best axisSearch
	if !best.offerSides(box, high.Add(low).Scale(0.25), high.Sub(low).Scale(0.25), approach) {
		return false
	}
	h, normal := box.Half, b.Sub(a).Cross(c.Sub(a))
	normal = normal.Scale(1 / normal.Len())
	if best.offer(normal, a.Dot(normal), normal.Abs().Dot(h), 0); best.gap > approach.Margin && !s.take(&best, box, approach) {
		return false
	}
	for range 3 {
		// On each of the edge's axes, the triangle reaches from the edge to the corner across.
		e, m, r := b.Sub(a), a.Add(c).Scale(0.5), c.Sub(a).Scale(0.5)
		middle, theirs, own, least := e.Cross(m), e.Cross(r).Abs(), e.Abs(), parallel*e.Len2()
		best.offerEdges(geom.Vec{Y: -e.Z, Z: e.Y}, middle.X, h.Y*own.Z+h.Z*own.Y+theirs.X, least)
		best.offerEdges(geom.Vec{X: e.Z, Z: -e.X}, middle.Y, h.X*own.Z+h.Z*own.X+theirs.Y, least)
		best.offerEdges(geom.Vec{X: -e.Y, Y: e.X}, middle.Z, h.X*own.Y+h.Y*own.X+theirs.Z, least)
		a, b, c = b, c, a
	}
	return s.take(&best, box, approach)
}
