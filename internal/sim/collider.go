package sim

import (
	"errors"
	"slices"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Collider is anything that a cast can meet: a shape, voxels or an actor.
type Collider struct {
	Membership
	Layers Layers
	// Exactly one of these three is set.
	*Solid
	Voxels *blocks.Store
	Actor  *Actor
	// Body carries the collider. It is nil for one that is fixed.
	Body *Body

	revision uint64 // of Voxels, at the last tick
}

// Solid is a collider's shape, place and material.
type Solid struct {
	Shape *Shape
	// Local is its pose on its body, or in the world if it has none.
	Local                 geom.Pose
	Friction, Restitution float64
	Grip                  float64
	Belt                  geom.Vec // m/s
	// Zone is zero unless the shape is a volume that blocks nothing.
	Zone uint8

	pose   geom.Pose
	piece  geom.Piece // in the world; only its bounds for a mesh
	box    *geom.Hull // a box's own hull, once it has been off the axes
	turned *geom.Hull
	swept  geom.Box // what it may pass through in this tick
	slot   int32    // in its index
	native bindings.Shape
	center geom.Vec // of the native shape, in the collider's frame
}

// Zone types, as in package voxel.
const (
	Trigger = iota + 1
	Ladder
	Water
)

func (c *Collider) enter(w *World) error {
	switch {
	case c.Voxels != nil:
		c.revision, w.edited = c.Voxels.Revision, true
		return nil
	case c.Body == nil:
		c.place(c.Local)
		w.indexOf(c).add(c)
	default:
		if !c.Body.Present {
			return errors.New("the body that carries it is not in the world")
		}
		if err := c.mount(w); err != nil {
			return err
		}
	}
	w.disturb(c.piece.Bounds)
	return nil
}

// mount makes the collider a part of its body.
func (c *Collider) mount(w *World) (err error) {
	if !c.Body.Kinematic && c.Zone == 0 {
		if c.Shape.Mesh != nil {
			return errors.New("a part of a dynamic body must be convex")
		}
		c.center = c.Shape.center()
		if c.native, err = w.Native.NewShape(c.Shape.native(c.center)); err != nil {
			return err
		}
	}
	c.Body.colliders = append(c.Body.colliders, c)
	slices.SortFunc(c.Body.colliders, func(a, b *Collider) int { return int(a.ID) - int(b.ID) })
	c.place(c.Body.Pose.Mul(c.Local))
	w.moving.stale = true
	return nil
}

func (c *Collider) leave(w *World) {
	switch {
	case c.Voxels != nil:
		w.edited = true
		return
	case c.Body == nil:
		w.indexOf(c).remove(c)
	default:
		c.place(c.Body.Pose.Mul(c.Local))
		_ = w.Native.FreeShape(c.native) // fails only where there is none
		c.Body.colliders = slices.DeleteFunc(c.Body.colliders, func(other *Collider) bool { return other == c })
		w.moving.stale = true
	}
	w.disturb(c.piece.Bounds)
}

func (w *World) indexOf(c *Collider) *fixedIndex {
	if c.Zone != 0 {
		return &w.zones
	}
	return &w.solids
}

// Copy returns a collider of the same shape and material that is not in the world.
func (c *Collider) Copy() *Collider {
	solid := *c.Solid
	solid.turned, solid.native = nil, bindings.Shape{}
	return &Collider{Membership: Membership{Owner: c.Owner}, Layers: c.Layers, Solid: &solid}
}

// Pose returns where the shape is in the world.
func (c *Collider) Pose() geom.Pose {
	if c.Body != nil {
		return c.Body.Pose.Mul(c.Local)
	}
	return c.Local
}

func (s *Solid) place(pose geom.Pose) {
	s.pose = pose
	shape, p := s.Shape, &s.piece
	switch {
	case shape.Mesh != nil:
		p.Bounds = shape.Mesh.Bounds.Placed(pose)
	case shape.Type == bindings.Sphere || shape.Type == bindings.Capsule:
		half := pose.Rot.Rotate(geom.Vec{Y: shape.Half.Y - shape.Half.X})
		p.Kind = geom.RoundPiece
		p.SetRound(pose.Pos.Sub(half), pose.Pos.Add(half), shape.Half.X)
	case shape.Type == bindings.Box && alongAxes(pose.Rot):
		p.Kind, p.Bounds = geom.BoxPiece, geom.Around(pose.Pos, alignedExtent(pose.Rot, shape.Half))
	default:
		p.Kind = geom.HullPiece
		p.SetHull(s.turnedHull(pose.Rot), pose.Pos)
	}
}

func (s *Solid) turnedHull(rotation geom.Quat) *geom.Hull {
	hull := s.Shape.Hull
	if hull == nil {
		if s.box == nil {
			s.box = geom.BoxHull(geom.Around(geom.Vec{}, s.Shape.Half))
		}
		hull = s.box
	}
	if rotation == geom.NoTurn() {
		return hull
	}
	if s.turned == nil {
		s.turned = new(geom.Hull)
	}
	s.turned.SetTurned(hull, rotation)
	return s.turned
}

// alongAxes reports whether a rotation is quarter turns only, as nearly as a float32 can say.
func alongAxes(q geom.Quat) bool { return q.Extent(geom.Splat(1)).Largest() < 1+4e-7 }

func alignedExtent(q geom.Quat, half geom.Vec) (extent geom.Vec) {
	for from := range 3 {
		turned := q.Rotate(geom.AlongAxis(from, 1)).Abs()
		for to := range 3 {
			if turned.Axis(to) > 0.5 {
				extent = extent.Add(geom.AlongAxis(to, half.Axis(from)))
			}
		}
	}
	return extent
}

// Fixed reports whether the collider never moves.
func (c *Collider) Fixed() bool { return c.Body == nil && c.Actor == nil }

// Dynamic reports whether impulses move the collider.
func (c *Collider) Dynamic() bool { return c.Body != nil && !c.Body.Kinematic }

// VelocityAt returns the mean velocity, over a tick, of the collider's point
// at a place. An actor's is that of its ground.
func (c *Collider) VelocityAt(point geom.Vec, dt float64) geom.Vec {
	switch {
	case c.Body != nil:
		return c.Body.VelocityAt(point, dt)
	case c.Actor != nil:
		return *c.Actor.Carrier
	}
	return geom.Vec{}
}

// Surface returns what a character feels on one of the collider's pieces.
func (c *Collider) Surface(cell uint16) (grip float64, belt geom.Vec) {
	switch {
	case c.Solid != nil:
		return c.Grip, c.Belt
	case c.Voxels != nil && cell < blocks.Unloaded:
		t := c.Voxels.TypeOf(cell)
		return t.Grip, t.Belt
	}
	return 1, geom.Vec{}
}

// ZoneAt returns the zone type of one of the collider's pieces.
func (c *Collider) ZoneAt(cell uint16) uint8 {
	switch {
	case c.Solid != nil:
		return c.Zone
	case c.Voxels != nil:
		return c.Voxels.TypeOf(cell).Zone
	}
	return 0
}
