package bindings

/*
#cgo noescape sf_closest
#cgo nocallback sf_closest
#include "bullet.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"slices"
)

// Shape is the handle of a convex shape.
type Shape struct{ handle }

// ShapeType is the form of a shape.
type ShapeType uint8

// The types of shape. The round ones lie along Y.
const (
	Box      ShapeType = iota // uses all of Half
	Sphere                    // of radius Half.X
	Capsule                   // of radius Half.X and full height 2·Half.Y
	Cylinder                  // of radius Half.X and full height 2·Half.Y
	Hull                      // around Points
)

// ShapeSettings describe a shape.
type ShapeSettings struct {
	// Type says which other field counts.
	Type ShapeType
	// Half is the half size along each axis, from 0.1 mm to 1,000 km.
	Half Vec
	// Points are a hull's, from 4 to 2²² of them.
	Points []Vec
}

// NewShape makes a shape.
func (w *World) NewShape(s ShapeSettings) (Shape, error) {
	if !w.open() {
		return Shape{}, ErrClosed
	}
	if err := s.check(); err != nil {
		return Shape{}, err
	}
	h := w.shapes.add(0)
	C.sf_shape_new(w.native, C.uint32_t(h.index), C.int(s.Type), s.Half.native(), nativeSlice[C.sf_vec](s.Points), C.int(len(s.Points)))
	return Shape{h}, nil
}

func (s *ShapeSettings) check() error {
	switch s.Type {
	case Hull:
		return checkPoints(s.Points, largest)
	case Sphere:
		s.Half = Vec{s.Half.X, s.Half.X, s.Half.X}
	case Capsule, Cylinder:
		s.Half.Z = s.Half.X
	case Box:
	default:
		return fmt.Errorf("shape type %d is unknown", s.Type)
	}
	if h := s.Half; !(min(h.X, h.Y, h.Z) >= smallest && max(h.X, h.Y, h.Z) <= largest) {
		return fmt.Errorf("the shape's half size is %v: it must be from %g to %g m along each axis", h, smallest, largest)
	}
	if s.Type == Capsule && s.Half.Y < s.Half.X {
		return fmt.Errorf("the capsule is %v m high: it must be at least twice its radius of %v", 2*s.Half.Y, s.Half.X)
	}
	return nil
}

func checkPoints(points []Vec, limit float64) error {
	const most = 1 << 22
	if len(points) < 4 || len(points) > most {
		return fmt.Errorf("the hull has %d points: it needs from 4 to the limit of %d", len(points), most)
	}
	for i, p := range points {
		if !p.within(limit) {
			return fmt.Errorf("hull point %d is %v: it must be within ±%g m", i, p, limit)
		}
	}
	return nil
}

// FreeShape frees a shape. The bodies that use it must be freed first.
func (w *World) FreeShape(s Shape) error {
	if !w.open() {
		return ErrClosed
	}
	users := w.shapes.get(s.handle)
	if users == nil {
		return fmt.Errorf("the shape: %w", ErrStale)
	}
	if *users > 0 {
		return errors.New("a body still uses the shape: free that first")
	}
	w.shapes.remove(s.handle)
	C.sf_shape_free(w.native, C.uint32_t(s.index))
	return nil
}

// Closest returns where a shape at a pose is nearest to, or deepest in, the hull of
// some points: the direction from the hull to the shape, which is zero if Bullet
// finds none, and the point on the hull. Any number of goroutines may call it at once.
func (w *World) Closest(s Shape, pose Pose, points []Vec) (normal, point Vec, err error) {
	switch {
	case !w.open():
		return Vec{}, Vec{}, ErrClosed
	case w.shapes.get(s.handle) == nil:
		return Vec{}, Vec{}, fmt.Errorf("the shape: %w", ErrStale)
	case !pose.valid() || len(points) == 0 || slices.ContainsFunc(points, func(p Vec) bool { return !p.within(furthest) }):
		return Vec{}, Vec{}, errors.New("there is no point, or a point or the pose is not finite or is out of range")
	}
	found := C.sf_closest(w.native, C.uint32_t(s.index), pose.native(), nativeSlice[C.sf_vec](points), C.int(len(points)))
	return vecOf(found.normal), vecOf(found.point), nil
}

// ConvexHull returns the faces of the hull around points, as indices into
// them, counter-clockwise from outside. It fails if they enclose no volume.
func ConvexHull(points []Vec) ([][]int32, error) {
	if err := checkPoints(points, furthest); err != nil {
		return nil, err
	}
	// A hull of n points has under 3n edges, each in two faces, and under 2n faces.
	packed := make([]int32, 8*len(points)+8)
	used := C.sf_convex_hull(nativeSlice[C.sf_vec](points), C.int(len(points)), nativeSlice[C.int32_t](packed), C.int(len(packed)))
	var faces [][]int32
	for rest := slices.Clone(packed[:used]); len(rest) > 0; rest = rest[rest[0]+1:] {
		faces = append(faces, slices.Clip(rest[1:rest[0]+1]))
	}
	if len(faces) < 4 {
		return nil, errors.New("the hull is flat: its points must not all lie in one plane")
	}
	return faces, nil
}
