package contact

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// separateAny is separate for any two polyhedra or cylinders. It may be true of one that is out of reach.
func (f *Finder) separateAny(s *separation, other convex) bool {
	whole := other
	if other.box == nil && other.Kind == geom.BoxPiece {
		near := f.own.Bounds.Swept(f.approach.Stride).Grown(nearby + f.approach.Margin)
		f.trimmed.Bounds = geom.Box{Min: other.Bounds.Nearest(near.Min), Max: other.Bounds.Nearest(near.Max)}
		other.Piece = &f.trimmed
	}
	found, at, inReach := f.fromCore(other)
	if !inReach {
		return false
	}
	if found.IsZero() {
		found, at = f.askBullet(other)
	}

	// Each axis gives a least distance. That one is from a smaller body, so a face may give a better one.
	s.normal, s.gap, s.onFace = found, f.gapAlong(whole, found), false
	for _, face := range [...]geom.Vec{f.own.faceNormal(found.Neg()).Neg(), whole.faceNormal(found)} {
		gap := f.gapAlong(whole, face)
		if gap > s.gap || face.Dot(found) > nearlyFace {
			s.normal, s.onFace = face, true
		}
		s.gap = max(s.gap, gap)
	}
	s.witness = at.Step(s.normal, s.gap)
	return true
}

// fromCore returns the direction from a piece to the body's core, and the piece's nearest point. The core is
// a little smaller than the body, so that resting contact is no overlap. The direction is zero for a deeper one.
func (f *Finder) fromCore(other convex) (normal, point geom.Vec, inReach bool) {
	core, center, scale := f.own, f.part.Placement().Apply(f.part.Center), 1.0
	var frame geom.OrientedBox
	lacks := 2 * skin // the most by which the body reaches beyond the core
	switch half := f.part.Shape.Half; {
	case core.box != nil:
		frame, core.box = *core.box, &frame
		frame.Half = half.Sub(geom.Splat(min(skin, half.Smallest()/10)))
	case core.cylinder != nil:
		frame, core.cylinder = *core.cylinder, &frame
		frame.Half = half.Sub(geom.Splat(min(skin, half.Smallest()/10)))
	default:
		half = f.part.Shape.Hull.Bounds.Half()
		scale -= min(0.05, skin/half.Largest())
		lacks = (1 - scale) * 2 * half.Len()
	}
	guess := center.Sub(other.Bounds.Nearest(center))
	if other.Kind == geom.TrianglePiece {
		guess = other.faceNormal(center.Sub(other.A))
	} else if other.Kind != geom.BoxPiece || guess.IsZero() {
		guess = center.Sub(other.Bounds.Center())
	}
	if guess.IsZero() {
		return normal, point, true
	}
	widest := 0.0
	inReach = true
	point, apart := geom.Closest(guess, curved, func(along geom.Vec) (way, start geom.Vec, goOn bool) {
		along = along.Scale(1 / along.Len())
		start = other.support(along)
		way = center.Lerp(core.support(along.Neg()), scale).Sub(start)
		if gap := way.Dot(along); gap > widest {
			normal, widest, inReach = along, gap, gap <= f.approach.reach(along)+lacks
		}
		return way, start, inReach
	})
	if inReach && (apart.IsZero() || widest < apart.Len()*0.99) { // the walk has stalled
		normal = geom.Vec{}
	}
	return normal, point, inReach
}

// askBullet returns the same for a piece that reaches into the core.
func (f *Finder) askBullet(other convex) (normal, point geom.Vec) {
	switch {
	case other.box != nil:
		f.face = other.box.AppendCorners(f.face[:0])
	case other.cylinder != nil:
		var prism geom.Piece
		f.query.Owners[other.Owner].Piece(&prism, space.Faced)
		f.face = prism.AppendCore(f.face[:0])
	default:
		f.face = other.AppendCore(f.face[:0])
	}
	f.cloud = f.cloud[:0]
	for _, p := range f.face {
		f.cloud = append(f.cloud, bindings.Vec(p))
	}
	pose := f.part.Placement()
	center := pose.Apply(f.part.Center)
	found, at, _ := f.Native.Closest(f.part.Native, bindings.Pose{Position: bindings.Vec(center), Rotation: bindings.Quat(pose.Rot)}, f.cloud)
	if normal, point = geom.Vec(found).Unit(), geom.Vec(at); normal.IsZero() || !normal.Within(2) || !point.Within(1e10) { // Bullet has given up
		_, normal, point = other.nearest(&geom.Piece{A: center, B: center})
	}
	return normal, point
}

// nearestOnCylinder is Piece.Nearest for a true cylinder.
func (c convex) nearestOnCylinder(a, b geom.Vec) (gap float64, normal, point geom.Vec) {
	axis, half, middle := c.cylinder.Axes[1], c.cylinder.Half, a.Lerp(b, 0.5).Sub(c.cylinder.Center)
	var apart geom.Vec
	if height := middle.Dot(axis); a == b {
		apart = middle.Sub(middle.Without(axis).Capped(half.X).Step(axis, min(max(height, -half.Y), half.Y)))
		point = a.Sub(apart)
	} else {
		point, apart = geom.Closest(middle, curved, func(along geom.Vec) (way, start geom.Vec, goOn bool) {
			if start = c.support(along.Unit()); b.Sub(a).Dot(along) < 0 {
				return b.Sub(start), start, true
			}
			return a.Sub(start), start, true
		})
	}
	if gap = apart.Len(); gap > 1e-9 {
		return gap, apart.Scale(1 / gap), point
	}
	// The segment reaches inside, and leaves soonest through a lid, or the side by its middle or across it.
	_, lid, side := c.lidToward(middle)
	gap = math.Inf(-1)
	across := axis.Cross(b.Sub(a)).Unit()
	if across.IsZero() {
		across = side
	}
	for _, face := range [...]geom.Vec{lid, side, across, across.Neg()} {
		if along := min(a.Dot(face), b.Dot(face)) - c.reach(face); along > gap {
			gap, normal = along, face
		}
	}
	return gap, normal, point
}
