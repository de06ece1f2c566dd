package space

import "github.com/surefoot-go/surefoot/internal/geom"

// Form is the memory for a convex shape that is cast, turned about the origin.
type Form struct {
	solid Solid
	piece geom.Piece
}

// Set returns the shape as a piece, and the box about the origin that holds it. The piece lasts until the next call.
func (f *Form) Set(shape *Shape, rotation geom.Quat) (*geom.Piece, geom.Volume) {
	s := &f.solid
	if s.Shape != shape {
		s.Shape, s.turned.hull = shape, f.hullFor(shape)
		s.turned.ready.Store(0)
	}
	s.Place(geom.Pose{Rot: rotation})
	s.Piece(&f.piece, Bevelled)
	return &f.piece, geom.Volume{Half: f.piece.Bounds.Min.Abs().Max(f.piece.Bounds.Max.Abs())}
}

// hullFor returns the last turned hull, if its memory suits a shape.
func (f *Form) hullFor(shape *Shape) *geom.Hull {
	if last := f.solid.Shape; last != nil && last.Hull == shape.Hull {
		return f.solid.turned.hull
	}
	return nil
}

// cast returns the first piece on the move of a volume, or of the filter's form. The zero Volume is a ray.
func (f *Filter) cast(list geom.Pieces, v geom.Volume, from, move geom.Vec) geom.Hit {
	switch {
	case f.Form != nil:
		return list.CastPiece(f.Form, from, move)
	case v.Extent().IsZero():
		return list.Ray(from, move)
	}
	return list.Cast(v, from, move)
}

// deepest is geom.Pieces.Deepest for a volume, or for the filter's form.
func (f *Filter) deepest(list geom.Pieces, v geom.Volume, center geom.Vec, depth float64) (piece int, overlap float64, normal geom.Vec) {
	if f.Form != nil {
		return list.DeepestPiece(f.Form, center, depth)
	}
	return list.Deepest(v, center, depth)
}
