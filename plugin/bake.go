package plugin

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/space"
)

// A shape's size along each axis, in metres.
const smallestSize, largestSize = 2e-4, 2e6

var errFlat = errors.New("it has no convex hull")

// bake checks a shape and applies its node's stretch. With convex, a mesh becomes its hull.
func bake(world *space.Space, shape Shape, stretch link.Affine, convex bool) (*space.Shape, error) {
	shape, err := ours(shape)
	if err != nil {
		return nil, err
	}
	// Turning the axes there and back leaves rounding. It would show in a box's sides, and tell copies apart.
	for _, axis := range [...]*geom.Vec{&stretch.X, &stretch.Y, &stretch.Z} {
		*axis = geom.Vec{X: tidy(axis.X), Y: tidy(axis.Y), Z: tidy(axis.Z)}
	}
	switch s := shape.(type) {
	case Empty:
		if convex {
			return nil, errors.New("an empty shape cannot be dynamic")
		}
		return space.Hollow(geom.Box{}), nil
	case Box:
		return bakePrimitive(world, bindings.Box, geom.FromArray(s.Size).Scale(0.5), stretch)
	case Sphere:
		return bakePrimitive(world, bindings.Sphere, geom.Splat(s.Radius), stretch)
	case Capsule:
		if s.Height < 2*s.Radius {
			return nil, fmt.Errorf("the capsule's height is %v: it must be at least twice its radius of %v", s.Height, s.Radius)
		}
		return bakePrimitive(world, bindings.Capsule, geom.Vec{X: s.Radius, Y: s.Height / 2, Z: s.Radius}, stretch)
	case Cylinder:
		return bakePrimitive(world, bindings.Cylinder, geom.Vec{X: s.Radius, Y: s.Height / 2, Z: s.Radius}, stretch)
	case Hull:
		return bakeHull(world, vecs(s.Vertices), stretch)
	default:
		return bakeMesh(world, shape.(Mesh), stretch, convex)
	}
}

// ours turns g3n's shapes into this package's. It knows them by their
// methods, because importing their package would link the window system.
func ours(shape Shape) (Shape, error) {
	if link.IsNil(shape) {
		return nil, errors.New("the shape is nil")
	}
	switch s := shape.(type) {
	case Box, Sphere, Capsule, Cylinder, Hull, Mesh, Empty:
		return s, nil
	case *Box, *Sphere, *Capsule, *Cylinder, *Hull, *Mesh:
		return reflect.ValueOf(s).Elem().Interface().(Shape), nil
	case interface{ Radius() float32 }:
		return Sphere{geom.WidenFloat(s.Radius())}, nil
	case interface{ Normal() math32.Vector3 }:
		return halfSpace(geom.Widen(s.Normal())), nil
	case geometry.IGeometry:
		drawn, err := MeshOfGeometry(s)
		if _, isHull := s.(interface{ UniqueEdges() []math32.Vector3 }); isHull && err == nil {
			return Hull{drawn.Mesh.Vertices}, nil
		}
		return drawn, err
	}
	return nil, fmt.Errorf("a %T is not a shape that can collide: use Box, Sphere, Capsule, Cylinder, Hull or Mesh", shape)
}

// halfSpace stands in for all that is behind a plane through the origin.
func halfSpace(normal geom.Vec) (slab Hull) {
	const reach, depth = 1e4, 1e3 // m
	if normal = normal.Unit(); normal.IsZero() {
		normal = geom.Vec{Z: 1} // g3n leaves it unset, and draws its planes facing +Z
	}
	u, v := normal.Tangents()
	box := geom.Box{Min: geom.Vec{X: -reach, Y: -reach, Z: -depth}, Max: geom.Vec{X: reach, Y: reach}}
	for i := range 8 {
		corner := box.Corner(i)
		slab.Vertices = append(slab.Vertices, u.Scale(corner.X).Step(v, corner.Y).Step(normal, corner.Z).Array())
	}
	return slab
}

func checkSize(half geom.Vec) error {
	if size := half.Scale(2); !(size.Smallest() >= smallestSize && size.Largest() <= largestSize) {
		return fmt.Errorf("the shape's size is %v: it must be from %g m to the limit of %g m along each axis", size, smallestSize, largestSize)
	}
	return nil
}

func bakePrimitive(world *space.Space, kind bindings.ShapeType, half geom.Vec, stretch link.Affine) (*space.Shape, error) {
	if !(half.Smallest() > 0) {
		return nil, checkSize(half)
	}
	scale := geom.Vec{X: stretch.X.X, Y: stretch.Y.Y, Z: stretch.Z.Z}.Abs()
	same := func(a, b float64) bool { return math.Abs(a-b) <= 1e-6*max(a, b) }
	total := stretch.X.Abs().Add(stretch.Y.Abs()).Add(stretch.Z.Abs())
	keepsForm := same(total.X, scale.X) && same(total.Y, scale.Y) && same(total.Z, scale.Z) &&
		(kind == bindings.Box || same(scale.X, scale.Z) && (kind == bindings.Cylinder || same(scale.X, scale.Y)))
	if !keepsForm {
		return bakeHull(world, outline(kind, half), stretch)
	}
	half = half.Mul(scale)
	if err := checkSize(half); err != nil {
		return nil, err
	}
	shape := &space.Shape{Type: kind, Half: half}
	switch kind {
	case bindings.Cylinder:
		shape.Hull = world.Prism(half)
	case bindings.Sphere:
		shape.Half = geom.Splat(half.X)
	case bindings.Capsule:
		shape.Half.Y = max(half.X, half.Y)
	}
	return shape, nil
}

func tidy(scale float64) float64 {
	if rounded := math.Round(scale*1e6) / 1e6; math.Abs(rounded-scale) < 1e-12 {
		return rounded + 0 // never -0
	}
	return scale
}

// outline returns points on a primitive, for when a stretch makes it something else.
func outline(kind bindings.ShapeType, half geom.Vec) []geom.Vec {
	switch kind {
	case bindings.Box:
		return geom.BoxHull(geom.Around(geom.Vec{}, half)).Vertices
	case bindings.Cylinder:
		return geom.CylinderHull(half.X, 2*half.Y).Vertices
	}
	points := space.SpherePoints(400)
	for i, p := range points {
		points[i] = p.Scale(half.X).Add(geom.Vec{Y: math.Copysign(half.Y-half.X, p.Y)})
	}
	return points
}

func bakeHull(world *space.Space, points []geom.Vec, stretch link.Affine) (*space.Shape, error) {
	for i, p := range points {
		if points[i] = stretch.Linear(p); !points[i].Within(largestSize) {
			return nil, fmt.Errorf("hull vertex %d is %v: it must be a number within the limit of ±%g m", i, p, largestSize)
		}
	}
	hull, err := world.Hulls.Get(points, nil, func() (*geom.Hull, error) { return space.HullAround(points) })
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errFlat, err)
	}
	return &space.Shape{Type: bindings.Hull, Hull: hull}, checkSize(hull.Bounds.Half())
}

func bakeMesh(world *space.Space, m Mesh, stretch link.Affine, convex bool) (*space.Shape, error) {
	if err := m.Mesh.Validate(); err != nil {
		return nil, err
	}
	vertices := vecs(m.Mesh.Vertices)
	if convex {
		return bakeHull(world, usedVertices(vertices, m.Mesh.Triangles), stretch)
	}
	for i, v := range vertices {
		vertices[i] = stretch.Linear(v)
	}
	triangles, _ := world.Meshes.Get(vertices, m.Mesh.Triangles, func() (*geom.TriMesh, error) {
		return geom.NewTriMesh(vertices, m.Mesh.Triangles), nil
	})
	if len(triangles.Triangles) == 0 {
		return nil, errors.New("none of the mesh's triangles has an area")
	}
	if b := triangles.Bounds; !b.Min.Within(geom.MaxCoordinate) || !b.Max.Within(geom.MaxCoordinate) {
		return nil, fmt.Errorf("the mesh reaches past the limit of ±%g m", geom.MaxCoordinate)
	}
	return &space.Shape{Mesh: triangles}, nil
}

func usedVertices(vertices []geom.Vec, triangles [][3]uint32) (used []geom.Vec) {
	seen := make([]bool, len(vertices))
	for _, t := range triangles {
		for _, i := range t {
			if !seen[i] {
				seen[i], used = true, append(used, vertices[i])
			}
		}
	}
	return used
}
