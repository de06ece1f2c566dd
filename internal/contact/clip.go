package contact

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// clip adds the points at which the body's face, moved by ahead, overlaps a piece's as seen along
// a normal. It returns the least of their gaps. All come in one tick, not one a tick as in Bullet's own manifolds.
func (f *Finder) clip(other convex, normal, ahead geom.Vec) (least float64) {
	f.face = other.appendFace(f.face[:0], normal)
	for i := 0; !ahead.IsZero() && i < len(f.face); i++ {
		f.face[i] = f.face[i].Sub(ahead)
	}
	f.least, f.reach = math.Inf(1), f.approach.reach(normal)
	if f.own.box != nil {
		f.clipToBox(normal)
	} else {
		f.clipFaces(other, normal)
	}
	return f.least
}

func (f *Finder) keep(at geom.Vec, gap float64) {
	if gap < f.reach {
		f.points, f.least = append(f.points, candidate{}), min(f.least, gap)
		f.points[len(f.points)-1].at, f.points[len(f.points)-1].gap = at, gap
	}
}

// window is a face of the body's box, as seen along a normal.
type window struct {
	normal       geom.Vec
	origin, u, v geom.Vec // its middle, and from there to two sides
	// toU, toV and toGap take the way from the origin to a point to its place on the face, from -1 to 1, and its gap.
	toU, toV, toGap geom.Vec
}

func (w *window) set(box *geom.OrientedBox, normal geom.Vec) {
	axis, outward := box.FaceToward(normal.Neg())
	i, j := (axis+1)%3, (axis+2)%3
	u, v, halfU, halfV := box.Axes[i], box.Axes[j], box.Half.Axis(i), box.Half.Axis(j)
	w.normal, w.origin, w.u, w.v = normal, box.Center.Step(outward, box.Half.Axis(axis)), u.Scale(halfU), v.Scale(halfV)
	w.toGap = outward.Scale(-1 / outward.Dot(normal))
	w.toU, w.toV = u.Step(w.toGap, normal.Dot(u)).Scale(1/halfU), v.Step(w.toGap, normal.Dot(v)).Scale(1/halfV)
}

// clipToBox cuts the piece's face to a square, in the window's coordinates.
func (f *Finder) clipToBox(normal geom.Vec) {
	w := &f.window
	if w.normal != normal {
		w.set(f.own.box, normal)
	}
	shape, someOut, allOut := f.face, 0, 0b11111
	for i, corner := range shape {
		d := corner.Sub(w.origin)
		d = geom.Vec{X: d.Dot(w.toU), Y: d.Dot(w.toV), Z: d.Dot(w.toGap)}
		out := bit(d.X > 1) | bit(d.X < -1)<<1 | bit(d.Y > 1)<<2 | bit(d.Y < -1)<<3 | bit(d.Z >= f.reach)<<4
		shape[i], someOut, allOut = d, someOut|out, allOut&out
	}
	if allOut != 0 {
		return
	}
	for side, outward := range &[...]geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		if someOut>>side&1 != 0 {
			f.spare[0], f.spare[1] = appendBehind(f.spare[1][:0], shape, outward, 1), f.spare[0]
			shape = f.spare[0]
		}
	}
	for _, d := range shape {
		f.keep(w.origin.Step(w.u, d.X).Step(w.v, d.Y), d.Z)
	}
}

func bit(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// clipFaces measures from whichever face is squarer to the normal, and cuts the other to its outline.
func (f *Finder) clipFaces(other convex, normal geom.Vec) {
	f.ownFace = f.own.appendFace(f.ownFace[:0], normal.Neg())
	var ownNormal, otherNormal geom.Vec
	if len(f.ownFace) >= 3 {
		ownNormal = f.own.faceNormal(normal.Neg())
	}
	if len(f.face) >= 3 {
		otherNormal = other.faceNormal(normal)
	}
	switch ownFit, otherFit := -ownNormal.Dot(normal), otherNormal.Dot(normal); {
	case otherFit > max(ownFit-1e-6, steepestFace):
		for _, at := range f.within(f.ownFace, f.face, normal) {
			f.keep(at, at.Sub(f.face[0]).Dot(otherNormal)/otherFit)
		}
	case ownFit > steepestFace:
		for _, at := range f.within(f.face, f.ownFace, normal) {
			gap := at.Sub(f.ownFace[0]).Dot(ownNormal) / ownFit
			f.keep(at.Step(normal, gap), gap)
		}
	}
}

// within returns the part of a shape that lies in the outline of a face, as seen along a normal.
func (f *Finder) within(shape, face []geom.Vec, normal geom.Vec) []geom.Vec {
	var middle geom.Vec
	for _, corner := range face {
		middle = middle.Step(corner, 1/float64(len(face)))
	}
	last := face[len(face)-1]
	for _, corner := range face {
		outward := corner.Sub(last).Cross(normal)
		if outward.Dot(middle.Sub(corner)) > 0 {
			outward = outward.Neg()
		}
		f.spare[0], f.spare[1] = appendBehind(f.spare[1][:0], shape, outward, outward.Dot(corner)), f.spare[0]
		shape, last = f.spare[0], corner
	}
	return shape
}

// appendBehind appends the part of a polygon, line or point that is behind a plane.
func appendBehind(dst, shape []geom.Vec, normal geom.Vec, offset float64) []geom.Vec {
	if len(shape) == 0 {
		return dst
	}
	a := shape[len(shape)-1]
	before := a.Dot(normal) - offset
	for i, b := range shape {
		here := b.Dot(normal) - offset
		if before*here < 0 && (len(shape) > 2 || i == 1) {
			dst = append(dst, a.Lerp(b, before/(before-here)))
		}
		if here <= 0 {
			dst = append(dst, b)
		}
		a, before = b, here
	}
	return dst
}
