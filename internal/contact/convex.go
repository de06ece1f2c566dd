package contact

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// convex is a piece as contacts see it: a turned box by its frame, and a cylinder
// as a true one, which rolls smoothly.
type convex struct {
	*geom.Piece
	box, cylinder *geom.OrientedBox
}

func convexOf(p *geom.Piece, owner *space.Collider) convex {
	if p.Kind == geom.HullPiece && owner.Voxels != nil {
		return convex{Piece: p, box: p.Hull.Box}
	}
	if p.Kind == geom.HullPiece && owner.Solid != nil {
		switch owner.Shape.Type {
		case bindings.Box:
			return convex{Piece: p, box: owner.Frame()}
		case bindings.Cylinder:
			return convex{Piece: p, cylinder: owner.Frame()}
		}
	}
	return convex{Piece: p}
}

func (c convex) isBox() bool   { return c.box != nil || c.Kind == geom.BoxPiece }
func (c convex) isRound() bool { return c.Kind == geom.RoundPiece }

// support returns a point of the surface that lies furthest along the unit vector d.
func (c convex) support(d geom.Vec) geom.Vec {
	switch {
	case c.box != nil:
		return c.box.Support(d)
	case c.cylinder != nil:
		lid, _, outward := c.lidToward(d)
		return lid.Step(outward, c.cylinder.Half.X)
	}
	return c.Support(d).Step(d, c.Radius())
}

// reach returns how far it extends along the unit vector d.
func (c convex) reach(d geom.Vec) float64 {
	switch {
	case c.Kind == geom.TrianglePiece:
		return larger(larger(c.A.Dot(d), c.B.Dot(d)), c.C.Dot(d))
	case c.Kind == geom.BoxPiece:
		b := &c.Bounds
		return (b.Max.Add(b.Min).Dot(d) + b.Max.Sub(b.Min).Dot(d.Abs())) / 2
	case c.box != nil:
		return c.box.Reach(d)
	case c.cylinder != nil:
		axis := c.cylinder.Axes[1]
		return c.cylinder.Center.Dot(d) + math.Abs(axis.Dot(d))*c.cylinder.Half.Y + d.Without(axis).Len()*c.cylinder.Half.X
	}
	return c.support(d).Dot(d)
}

// larger is max without its care for NaN, which costs several times as much.
func larger(a, b float64) float64 { return (a + b + math.Abs(a-b)) / 2 }

func (c convex) lidToward(d geom.Vec) (center, axis, outward geom.Vec) {
	axis = c.cylinder.Axes[1]
	axis = axis.Scale(math.Copysign(1, axis.Dot(d)))
	if outward = d.Without(axis); outward.Len2() < 1e-20 {
		outward = c.cylinder.Axes[0]
	}
	return c.cylinder.Center.Step(axis, c.cylinder.Half.Y), axis, outward.Scale(1 / outward.Len())
}

// faceNormal returns the normal of the face that points most nearly along the unit vector d.
func (c convex) faceNormal(d geom.Vec) geom.Vec {
	switch {
	case c.box != nil:
		_, normal := c.box.FaceToward(d)
		return normal
	case c.cylinder != nil:
		_, axis, outward := c.lidToward(d)
		if axis.Dot(d) < math.Sqrt2/2 {
			return outward
		}
		return axis
	}
	return c.FaceNormal(d)
}

// appendFace appends the corners of that face, in order. A curved one is a line or a point.
func (c convex) appendFace(dst []geom.Vec, d geom.Vec) []geom.Vec {
	switch {
	case c.box != nil:
		return c.box.AppendFace(dst, d)
	case c.cylinder == nil:
		return c.AppendFace(dst, d)
	}
	lid, axis, outward := c.lidToward(d)
	half := c.cylinder.Half
	if axis.Dot(d) < math.Sqrt2/2 {
		rim := lid.Step(outward, half.X)
		return append(dst, rim, rim.Step(axis, -2*half.Y))
	}
	if axis.Dot(d) > 0.9999 { // a drum that stands keeps its points
		outward = c.cylinder.Axes[0]
	}
	u, v := outward.Scale(half.X), outward.Cross(axis).Scale(half.X)
	for range 4 {
		dst = append(dst, lid.Add(u), lid.Step(u.Add(v), math.Sqrt2/2))
		u, v = v, u.Neg()
	}
	return dst
}

// nearest is Piece.Nearest for the core of a round piece, less that one's radius.
func (c convex) nearest(round *geom.Piece) (gap float64, normal, point geom.Vec) {
	if c.cylinder != nil {
		gap, normal, point = c.nearestOnCylinder(round.A, round.B)
		return gap - round.Radius(), normal, point
	}
	if c.box == nil {
		gap, normal, point = c.Nearest(round.A, round.B)
		return gap - round.Radius(), normal, point
	}
	axes, center := &c.box.Axes, c.box.Center
	a, b := axes.Local(round.A.Sub(center)), axes.Local(round.B.Sub(center))
	point, apart := geom.NearestOnBox(c.box.Half, a, b)
	if gap, normal = apart.Len(), apart.Unit(); gap < 1e-9 {
		aligned := geom.Piece{Kind: geom.BoxPiece, Bounds: geom.Box{Min: c.box.Half.Neg(), Max: c.box.Half}}
		gap, normal, point = aligned.Nearest(a, b)
	}
	return gap - round.Radius(), axes.Rotate(normal), axes.Rotate(point).Add(center)
}
