package space

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Collider is a shape, a grid of voxels, or both for a mounted grid. With neither, it only names the pieces that Query.AddVolume makes.
type Collider struct {
	// Key orders the colliders in an answer. No two share one.
	Key    uint32
	Layers Layers
	*Solid
	Voxels *blocks.Store
	// User is for whoever added it.
	User any
}

// Material is what a surface does to that which touches it.
type Material struct {
	Friction, Restitution float64
	Grip, Slide           float64
	Belt                  geom.Vec // m/s
}

// Solid is a collider's shape, material and place.
type Solid struct {
	Shape *Shape
	Material
	// Zone is zero unless the shape is a volume that blocks nothing.
	Zone uint8
	// Senses says that the zone notices dynamic bodies too.
	Senses bool

	moving, sensing, zoned bool // as it was added
	leaf                   int32
	room                   geom.Coarse // its leaf's box
	swept                  geom.Box    // what it may pass through in this tick
	travel                 float64     // the furthest that a point of it moves in this tick, m
	piece                  geom.Piece  // only its bounds for a mesh, and without the hull of a HullPiece
	pose                   geom.Pose
	frame                  geom.OrientedBox
	turned                 turnedHull
}

// turnedHull is a shape's hull at its present rotation. It is made when first
// asked for, since most bodies move on before any cast has come near them.
type turnedHull struct {
	ready atomic.Uint32 // its Detail
	mutex sync.Mutex
	hull  *geom.Hull
}

// Detail says how much of a turned hull a reader needs.
type Detail uint32

const (
	// Bare leaves boxes and cylinders without one, since their Frame tells all. Other hulls are Faced.
	Bare Detail = iota
	// Faced serves all but an axis-aligned box.
	Faced
	Bevelled
)

// Zone types, as in package voxel.
const (
	Trigger = iota + 1
	Ladder
	Water
)

// Bounds returns the box around the shape.
func (s *Solid) Bounds() *geom.Box { return &s.piece.Bounds }

// Swept returns what the shape may pass through in this tick.
func (s *Solid) Swept() *geom.Box { return &s.swept }

// Placement returns the pose that it was last given.
func (s *Solid) Placement() geom.Pose { return s.pose }

// Frame returns its axes, and the box of its Half about its origin.
func (s *Solid) Frame() *geom.OrientedBox { return &s.frame }

// Place gives the shape a pose in the world. Different colliders may be placed at once.
func (s *Solid) Place(pose geom.Pose) {
	if pose.Rot != s.pose.Rot {
		if s.frame.Axes.Set(pose.Rot); s.turned.ready.Load() != 0 {
			s.turned.ready.Store(0)
		}
	}
	shape, p := s.Shape, &s.piece
	s.pose, s.frame.Center, s.frame.Half = pose, pose.Pos, shape.Half
	switch {
	case shape.Mesh != nil:
		p.Bounds = shape.Mesh.Bounds.Placed(pose)
	case shape.Type == bindings.Sphere || shape.Type == bindings.Capsule:
		half := s.frame.Axes[1].Scale(shape.Half.Y - shape.Half.X)
		p.Kind = geom.RoundPiece
		p.SetRound(pose.Pos.Sub(half), pose.Pos.Add(half), shape.Half.X)
	case shape.Type == bindings.Cylinder && math.Abs(s.frame.Axes[1].Y) < 1-1e-9: // one that stands has the bounds of its prism
		axis, corner := s.frame.Axes[1], shape.Hull.Vertices[0]
		across := geom.Splat(1).Sub(axis.Mul(axis)).Max(geom.Vec{}).Scale(corner.X*corner.X + corner.Z*corner.Z)
		p.Kind, p.A = geom.HullPiece, pose.Pos
		p.Bounds.Set(pose.Pos, geom.Vec{X: math.Sqrt(across.X), Y: math.Sqrt(across.Y), Z: math.Sqrt(across.Z)}.Step(axis.Abs(), shape.Half.Y))
	case shape.Type != bindings.Box:
		p.Kind, p.A = geom.HullPiece, pose.Pos
		p.Bounds = s.hullBounds()
	case alongAxes(&s.frame.Axes):
		p.Kind = geom.BoxPiece
		p.Bounds.Set(pose.Pos, alignedExtent(&s.frame))
	default:
		p.Kind, p.A = geom.HullPiece, pose.Pos
		p.Bounds.Set(pose.Pos, s.frame.Extent())
	}
}

func (s *Solid) hullBounds() geom.Box {
	low, high := geom.NoBox().Min, geom.NoBox().Max
	for _, v := range s.Shape.Hull.Vertices {
		v = s.frame.Axes.Rotate(v)
		low, high = low.Min(v), high.Max(v)
	}
	return geom.Box{Min: low.Add(s.pose.Pos), Max: high.Add(s.pose.Pos)}
}

// alongAxes reports whether a rotation is quarter turns only, as nearly as a float32 can say.
func alongAxes(axes *geom.Basis) bool {
	const most = 1 + 4e-7
	sum := axes[0].Abs().Add(axes[1].Abs()).Add(axes[2].Abs())
	return sum.X < most && sum.Y < most && sum.Z < most
}

func alignedExtent(box *geom.OrientedBox) (extent geom.Vec) {
	for from := range box.Axes {
		a := box.Axes[from].Abs()
		extent = extent.Step(geom.Vec{X: float64(int(a.X + 0.5)), Y: float64(int(a.Y + 0.5)), Z: float64(int(a.Z + 0.5))}, box.Half.Axis(from))
	}
	return extent
}

func (s *Solid) hull(detail Detail) *geom.Hull {
	if s.Shape.Hull != nil && s.pose.Rot == geom.NoTurn() {
		return s.Shape.Hull
	}
	if Detail(s.turned.ready.Load()) < detail {
		s.turn(detail)
	}
	return s.turned.hull
}

func (s *Solid) turn(detail Detail) {
	t := &s.turned
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.hull == nil {
		t.hull = new(geom.Hull)
	}
	ready := Detail(t.ready.Load())
	if ready < Faced && s.Shape.Hull == nil {
		t.hull.SetBox(s.frame)
		ready = Bevelled
	} else if ready < Faced {
		t.hull.SetTurned(s.Shape.Hull, s.pose.Rot)
	}
	if ready < Bevelled && detail == Bevelled {
		t.hull.Bevel()
	}
	t.ready.Store(uint32(max(ready, detail)))
}

// Piece sets p to a convex shape.
func (s *Solid) Piece(p *geom.Piece, detail Detail) {
	if *p = s.piece; p.Kind == geom.HullPiece && (detail > Bare || s.Shape.Type == bindings.Hull) {
		p.Hull = s.hull(max(detail, Faced))
	}
}

// MaterialAt returns the material of one of the collider's pieces.
func (c *Collider) MaterialAt(cell uint16) Material {
	switch {
	case c.Voxels == nil && c.Solid != nil:
		return c.Material
	case c.Voxels != nil && cell < blocks.Unloaded:
		t := c.Voxels.TypeOf(cell)
		belt := t.Belt
		if c.Solid != nil {
			belt = c.frame.Axes.Rotate(belt)
		}
		return Material{Friction: 0.5, Grip: t.Grip, Slide: t.Slide, Belt: belt}
	}
	return Material{Friction: 0.5, Grip: 1}
}

// ZoneAt returns the zone type of one of the collider's pieces.
func (c *Collider) ZoneAt(cell uint16) uint8 {
	switch {
	case c.Voxels != nil:
		return c.Voxels.TypeOf(cell).Zone
	case c.Solid != nil:
		return c.Zone
	}
	return 0
}
