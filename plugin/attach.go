package plugin

import (
	"errors"
	"fmt"
	"math"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/internal/space"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// BodyType says what moves a body.
type BodyType uint8

// The types of body.
const (
	Static    BodyType = iota // nothing, unless it hangs under a body that moves
	Kinematic                 // the game: it pushes and carries, and nothing stops it
	Dynamic                   // gravity, contacts, forces and impulses
)

// Surface is what a character feels underfoot: ice, or a conveyor.
type Surface = voxel.Surface

// BodySettings describe a body. Start from [DefaultBodySettings].
type BodySettings struct {
	// Type says what moves it.
	Type BodyType
	// Shape is scaled with the node. Nil takes what the node and its children
	// draw. A dynamic body takes the convex hull of a mesh.
	Shape Shape
	// Mass counts while it is dynamic, from 0.000001 to 1e9 kg.
	Mass float64
	// Friction acts between bodies, as the geometric mean of theirs; voxels have 0.5. A
	// grip under 1 lessens it. A character feels Surface alone.
	Friction float64
	// Restitution is the share of its speed that a body bounces back with, from 0 to 1. The greater of two counts.
	Restitution float64
	// Velocity (m/s) and Spin (degrees/s about the world's axes) are what a
	// kinematic body keeps and a dynamic one starts with.
	Velocity, Spin math32.Vector3
	// Surface is nil for plain ground.
	Surface *Surface
	// Layer names its layer; empty is "default". A world has at most 64 names.
	Layer string
	// Ignores names the layers that it passes through. Either side's word is enough.
	Ignores []string
}

// DefaultBodySettings returns a body of 1 kg and friction 0.5, shaped as it is drawn.
func DefaultBodySettings(t BodyType) BodySettings {
	return BodySettings{Type: t, Mass: 1, Friction: 0.5}
}

const (
	radian  = math.Pi / 180 // per degree
	maxSpin = 1e5           // degrees/s
)

func (s *BodySettings) check() error {
	_, velocity := link.Vector("velocity", s.Velocity, geom.MaxSpeed)
	_, spin := link.Vector("spin", s.Spin, maxSpin)
	switch {
	case s.Type > Dynamic:
		return errors.New("its type is not Static, Kinematic or Dynamic")
	case s.Type == Dynamic && !(s.Mass >= 1e-6 && s.Mass <= 1e9):
		return fmt.Errorf("the mass is %v: it must be from 0.000001 to 1e9 kg", s.Mass)
	case !(s.Friction >= 0 && s.Friction <= 1e6):
		return fmt.Errorf("the friction is %v: it must be from 0 to 1e6", s.Friction)
	case !(s.Restitution >= 0 && s.Restitution <= 1):
		return fmt.Errorf("the restitution is %v: it must be from 0 to 1", s.Restitution)
	case s.Type == Static && (s.Velocity != math32.Vector3{} || s.Spin != math32.Vector3{}):
		return errors.New("a static body cannot have a velocity or a spin: make it Kinematic")
	}
	var surface error
	if s.Surface != nil {
		surface = blocks.CheckSurface(s.Surface.Grip, s.Surface.Slide, geom.Widen(s.Surface.Velocity))
	}
	return errors.Join(velocity, spin, surface)
}

// AttachStatic makes a node and its children solid, as they are drawn now. It leaves
// out a child that has a component of its own, or gets one later.
func AttachStatic(w *World, node core.INode) (*Body, error) {
	return AttachBody(w, node, DefaultBodySettings(Static))
}

// AttachBody gives a node a body. A static body under the node of a moving
// one becomes a part of that, without adding to its mass, so attach parents first.
func AttachBody(w *World, node core.INode, settings BodySettings) (*Body, error) {
	b := new(Body)
	return attached(b, b.attach(w, node, settings), "a body", node)
}

func (b *Body) attach(w *World, node core.INode, s BodySettings) error {
	at, err := b.init(w, b, node)
	if err != nil {
		return err
	}
	if err := s.check(); err != nil {
		return err
	}
	collider, err := b.newCollider(at, s.Shape, s.Type == Dynamic, s.Layer, s.Ignores)
	if err != nil {
		return err
	}
	collider.Friction, collider.Restitution = s.Friction, s.Restitution
	if s.Surface != nil {
		collider.Grip, collider.Slide, collider.Belt = s.Surface.Grip, s.Surface.Slide, geom.Widen(s.Surface.Velocity)
	}
	if s.Type == Static {
		if collider.Shape.Source != nil {
			b.link.Exclude = b.exclude
		}
		return b.attachFixed(collider, at)
	}
	collider.Shape.Source = nil
	b.moving = &sim.Body{Kinematic: s.Type == Kinematic, Mass: s.Mass, Collider: *collider}
	b.moving.Pose, b.moving.Previous = at.Pose, at.Pose
	b.moving.Velocity, b.moving.Spin = geom.Widen(s.Velocity), geom.Widen(s.Spin).Scale(radian)
	b.link.Return = func(at link.Affine) error {
		b.moving.Pose, b.moving.Previous, b.moving.Target = at.Pose, at.Pose, at.Pose
		return nil
	}
	return b.link.Attach(b.moving)
}

func (c *component) newCollider(at link.Affine, shape Shape, convex bool, layer string, ignores []string) (*sim.Collider, error) {
	var source *drawing
	if shape == nil {
		var err error
		if source, err = drawingOf(c.link.Owner); err != nil {
			return nil, err
		}
		shape = Mesh{source.mesh}
	}
	if carrier, _ := c.link.Carrier(at); carrier != nil && !carrier.Kinematic {
		convex = true
	}
	baked, err := bake(c.link.Stage.Sim.Space, shape, at.Stretch(), convex)
	if err != nil {
		return nil, err
	}
	if source != nil && source.hasChildren() {
		source.stretch, source.convex, baked.Source = at.Stretch(), convex, source
	}
	layers, err := c.link.Stage.Sim.Layers(layer, ignores)
	return &sim.Collider{Collider: space.Collider{Layers: layers, Solid: &space.Solid{Shape: baked, Material: space.Material{Grip: 1}}}}, err
}

// attachFixed adds a collider that stays where its node is, or rides on the body above it. A zone also rides on a character.
func (c *component) attachFixed(collider *sim.Collider, at link.Affine) error {
	c.carry(collider, at)
	c.link.Return = func(at link.Affine) error {
		// A copy, since a snapshot may hold the collider where it stood before.
		moved := c.link.Member.(*sim.Collider).Copy()
		c.carry(moved, at)
		c.link.Member = moved
		return nil
	}
	return c.link.Attach(collider)
}

func (c *component) carry(collider *sim.Collider, at link.Affine) {
	body, local := c.link.Carrier(at)
	if collider.Wearer = nil; collider.Zone != 0 {
		if wearer, on := c.link.Wearer(at); wearer != nil {
			collider.Wearer, body, local = wearer, nil, on
		}
	}
	collider.Body, collider.Local = body, &local
}
