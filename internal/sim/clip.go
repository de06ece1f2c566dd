package sim

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// clipper finds where two faces overlap. Getting all points in one tick,
// not one a tick as Bullet's own manifolds do, leaves nothing to remember.
type clipper struct {
	own, other []geom.Vec
	spare      [2][]geom.Vec
	points     []touch
}

type touch struct {
	at  geom.Vec
	gap float64
}

// touches returns up to four points of a meeting whose gap is under reach.
func (c *clipper) touches(m *meeting, reach float64) []touch {
	n := m.normal
	var ownNormal geom.Vec
	c.own, ownNormal = m.a.appendFace(c.own[:0], n.Neg())
	c.other = m.piece.AppendFace(c.other[:0], n)
	otherNormal := m.piece.FaceNormal(n)
	c.points = c.points[:0]
	const steepest = 0.5 // a face must be within 60° of the normal to be measured from
	ownFit, otherFit := -ownNormal.Dot(n), otherNormal.Dot(n)
	if len(c.own) < 3 {
		ownFit = 0
	}
	switch {
	case len(c.other) >= 3 && otherFit > max(ownFit-1e-6, steepest):
		c.clip(c.own, c.other, otherNormal, n, reach)
	case ownFit > steepest:
		c.clip(c.other, c.own, ownNormal, n.Neg(), reach)
	}
	const missed = 0.002 // m: how much deeper than all these points the nearest one may be
	deep := slices.ContainsFunc(c.points, func(t touch) bool { return t.gap < m.gap+missed })
	if !deep && !m.onSeam {
		c.points = append(c.points, touch{m.point, m.gap})
	}
	return spread(c.points, n)
}

// appendFace is Piece.AppendFace, but with a true cylinder, which rolls smoothly.
func (s *Solid) appendFace(dst []geom.Vec, d geom.Vec) (face []geom.Vec, normal geom.Vec) {
	if s.Shape.Type != bindings.Cylinder {
		return s.piece.AppendFace(dst, d), s.piece.FaceNormal(d)
	}
	axis, half := s.pose.Rot.Rotate(geom.UnitY()), s.Shape.Half
	if axis.Dot(d) < 0 {
		axis = axis.Neg()
	}
	lid, outward := s.pose.Pos.Step(axis, half.Y), d.Without(axis).Unit()
	if axis.Dot(d) < math.Sqrt2/2 {
		rim := lid.Step(outward, half.X)
		return append(dst, rim, rim.Step(axis, -2*half.Y)), outward
	}
	if axis.Dot(d) > 0.9999 {
		outward = s.pose.Rot.Rotate(geom.Vec{X: 1})
	}
	u, v := outward.Scale(half.X), outward.Cross(axis).Scale(half.X)
	for range 4 {
		dst = append(dst, lid.Add(u), lid.Step(u.Add(v), math.Sqrt2/2))
		u, v = v, u.Neg()
	}
	return dst, axis
}

// clip cuts shape to the outline of face, as seen along n, and keeps the corners that are near it.
func (c *clipper) clip(shape, face []geom.Vec, faceNormal, n geom.Vec, reach float64) {
	var middle geom.Vec
	for _, corner := range face {
		middle = middle.Step(corner, 1/float64(len(face)))
	}
	for i, corner := range face {
		outward := face[(i+1)%len(face)].Sub(corner).Cross(n)
		if outward.Dot(middle.Sub(corner)) > 0 {
			outward = outward.Neg()
		}
		c.spare[i%2] = appendBehind(c.spare[i%2][:0], shape, corner, outward)
		shape = c.spare[i%2]
	}
	for _, at := range shape {
		if gap := at.Sub(face[0]).Dot(faceNormal) / n.Dot(faceNormal); gap < reach {
			c.points = append(c.points, touch{at, gap})
		}
	}
}

// appendBehind appends the part of a polygon, line or point that is behind a plane.
func appendBehind(dst, shape []geom.Vec, origin, normal geom.Vec) []geom.Vec {
	for i, a := range shape {
		b := shape[(i+1)%len(shape)]
		da, db := a.Sub(origin).Dot(normal), b.Sub(origin).Dot(normal)
		if da <= 0 {
			dst = append(dst, a)
		}
		if da*db < 0 && (len(shape) > 2 || i == 0) {
			dst = append(dst, a.Lerp(b, da/(da-db)))
		}
	}
	return dst
}

// spread keeps the four points that span the most: the deepest, the furthest from it, and one on either side.
func spread(points []touch, n geom.Vec) []touch {
	if len(points) <= 4 {
		return points
	}
	choose := func(into int, score func(touch) float64) {
		for i := into + 1; i < len(points); i++ {
			if score(points[i]) > score(points[into])+1e-4 {
				points[i], points[into] = points[into], points[i]
			}
		}
	}
	choose(0, func(t touch) float64 { return -t.gap })
	choose(1, func(t touch) float64 { return t.at.Sub(points[0].at).Len() })
	side := points[1].at.Sub(points[0].at).Cross(n).Unit()
	choose(2, func(t touch) float64 { return t.at.Dot(side) })
	choose(3, func(t touch) float64 { return -t.at.Dot(side) })
	return points[:4]
}
