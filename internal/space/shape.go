package space

import (
	"errors"
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Shape is a collider's form in its own frame, with any scale applied. It never changes.
type Shape struct {
	Type bindings.ShapeType
	// Half is as in bindings.ShapeSettings.
	Half geom.Vec
	// Hull is set for a hull, and for a cylinder, which casts see as a prism.
	Hull *geom.Hull
	// Mesh, if set, is the shape, whatever the other fields say.
	Mesh *geom.TriMesh
	// Source is its maker's note of what it was made from.
	Source any
}

// maxHullVertices bounds the cost of a cast against one hull.
const maxHullVertices = 512

// HullAround returns the convex hull of points. One with very many corners is
// thinned to those that reach furthest in evenly spread directions.
func HullAround(points []geom.Vec) (*geom.Hull, error) {
	hull, err := exactHull(points)
	if err != nil || len(hull.Vertices) <= maxHullVertices {
		return hull, err
	}
	whole := geom.Piece{Kind: geom.HullPiece, Hull: hull}
	var kept []geom.Vec
	for _, direction := range SpherePoints(maxHullVertices - 6) {
		kept = append(kept, whole.Support(direction))
	}
	return exactHull(kept)
}

// SpherePoints returns count points spread evenly over the unit sphere, and the six on the axes.
func SpherePoints(count int) []geom.Vec {
	points := []geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}
	for i := range count {
		y := 1 - (2*float64(i)+1)/float64(count)
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / (math.Phi * math.Phi))
		ring := math.Sqrt(1 - y*y)
		points = append(points, geom.Vec{X: ring * cos, Y: y, Z: ring * sin})
	}
	return points
}

func exactHull(points []geom.Vec) (*geom.Hull, error) {
	faces, err := bindings.ConvexHull(appendNative(nil, points))
	if err != nil {
		return nil, err
	}
	faces = mergeFlat(points, faces)
	var vertices []geom.Vec
	numbers := make(map[int32]int32)
	for _, face := range faces {
		for i, original := range face {
			if _, seen := numbers[original]; !seen {
				numbers[original] = int32(len(vertices))
				vertices = append(vertices, points[original])
			}
			face[i] = numbers[original]
		}
	}
	hull := geom.NewHull(vertices, faces)
	size := hull.Bounds.Half().Largest()
	if volume, _, _ := hull.Mass(); !(volume > 1e-6*size*size*size) {
		return nil, errors.New("the hull is flat: its points must not all lie in one plane")
	}
	return hull, nil
}

func appendNative(dst []bindings.Vec, points []geom.Vec) []bindings.Vec {
	for _, p := range points {
		dst = append(dst, bindings.Vec(p))
	}
	return dst
}

// Native returns the shape for Bullet, around the given centre.
func (s *Shape) Native(center geom.Vec) bindings.ShapeSettings {
	settings := bindings.ShapeSettings{Type: s.Type, Half: bindings.Vec(s.Half)}
	if s.Type == bindings.Hull {
		// Bullet only supplies the normal. A slightly smaller hull gives the same
		// one, and keeps resting contact out of Bullet's slow search for overlap.
		shrink := 1 - min(0.05, 0.01/s.Hull.Bounds.Half().Largest())
		for _, v := range s.Hull.Vertices {
			settings.Points = append(settings.Points, bindings.Vec(v.Sub(center).Scale(shrink)))
		}
	}
	return settings
}

// Center returns the shape's centre of mass.
func (s *Shape) Center() (center geom.Vec) {
	if s.Type == bindings.Hull {
		_, center, _ = s.Hull.Mass()
	}
	return center
}

// Round reports whether a convex shape rolls.
func (s *Shape) Round() bool { return s.Type != bindings.Box && s.Type != bindings.Hull }

// InnerRadius returns that of the largest ball about a convex shape's centre of mass that the shape holds.
func (s *Shape) InnerRadius() float64 {
	if s.Type == bindings.Hull {
		return s.Hull.Depth(s.Center())
	}
	return s.Half.Smallest()
}

// RadiusAbout returns that of a ball about a point that holds the shape.
func (s *Shape) RadiusAbout(point geom.Vec) (radius float64) {
	switch {
	case s.Mesh != nil:
		return s.Mesh.Bounds.Center().Sub(point).Abs().Add(s.Mesh.Bounds.Half()).Len()
	case s.Type == bindings.Box:
		return point.Abs().Add(s.Half).Len()
	case s.Hull == nil:
		return point.Len() + s.Half.Y
	}
	for _, v := range s.Hull.Vertices {
		radius = max(radius, v.Sub(point).Len())
	}
	return radius
}

// Prism returns the hull of a cylinder. A level's posts share one, since it takes kilobytes.
func (s *Space) Prism(half geom.Vec) *geom.Hull {
	const mostSizes = 256
	if s.prisms[half] == nil {
		if len(s.prisms)%mostSizes == 0 {
			s.prisms = map[geom.Vec]*geom.Hull{}
		}
		s.prisms[half] = geom.CylinderHull(half.X, 2*half.Y)
	}
	return s.prisms[half]
}
