package sim

import (
	"errors"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// role is how a body differs from what it was made as.
type role struct {
	// switched makes a kinematic body dynamic, or the reverse.
	switched bool
	layers   *namedLayers // nil for its first
}

// namedLayers never change. A saved game has the names, since each world numbers them for itself.
type namedLayers struct {
	Layers
	layer   string
	ignores []string
}

func (r *role) fields(v *fields.Visitor) {
	named := r.layers != nil
	if v.Bool(&r.switched, &named); !named {
		return
	}
	if v.Reading() {
		r.layers = new(namedLayers)
	}
	v.Text(&r.layers.layer, math.MaxInt)
	fields.List(v, &r.layers.ignores, math.MaxUint16, func(name *string, v *fields.Visitor) { v.Text(name, math.MaxInt) })
}

// nature is what a body was made as.
type nature struct {
	kinematic bool
	layers    Layers
}

// MadeKinematic reports whether the body was kinematic when it first entered the world.
func (b *Body) MadeKinematic() bool { return b.made.kinematic }

// checkDynamic says why the body could not be dynamic.
func (b *Body) checkDynamic() error {
	if !(b.Mass >= 1e-6 && b.Mass <= 1e9) {
		return errors.New("its mass must be from 0.000001 to 1e9 kg")
	}
	if !b.Collider.convex() {
		return errors.New("its shape must be convex")
	}
	return nil
}

func (c *Collider) convex() bool { return c.Shape.Mesh == nil }

// SetKinematic changes the body's type. It stops one that becomes kinematic.
func (b *Body) SetKinematic(kinematic bool) error {
	if kinematic == b.Kinematic {
		return nil
	}
	if kinematic {
		b.Halt()
	} else if err := b.checkDynamic(); err != nil {
		return err
	} else if slices.ContainsFunc(b.colliders, func(c *Collider) bool { return c.Zone == 0 && !c.convex() }) {
		return errors.New("all its parts must be convex")
	}
	b.switched, b.Steered, b.Path, b.Due = !b.switched, false, nil, 0
	b.takeRole()
	b.contacts.reset()
	b.stir()
	return nil
}

// SetLayers changes those of the body's own collider.
func (b *Body) SetLayers(layer string, ignores []string) error {
	layers, err := b.world.Layers(layer, ignores)
	if err == nil && layers != b.Collider.Layers {
		b.layers = &namedLayers{layers, layer, slices.Clone(ignores)}
		b.takeRole()
		b.stir()
	}
	return err
}

// stir has the body and its surroundings look at each other anew.
func (b *Body) stir() {
	for _, c := range b.colliders {
		b.world.disturb(*c.Bounds())
	}
	for _, j := range b.joints {
		if other := j.across(b); other != nil {
			other.Wake()
		}
	}
	b.Wake()
}

// Halt ends all of the body's motion, but for a held force.
func (b *Body) Halt() {
	b.BodyState = BodyState{Pose: b.Pose, Previous: b.Previous, Target: b.Pose, Force: b.Force, role: b.role}
}

// takeRole brings what follows from the role up to date.
func (b *Body) takeRole() {
	if b.Collider.Layers = b.made.layers; b.layers != nil {
		b.Collider.Layers = b.layers.Layers
	}
	if kinematic := b.made.kinematic != b.switched; kinematic != b.Kinematic {
		b.Kinematic = kinematic
		b.weigh()
		for _, c := range b.colliders {
			if c.dropPart(b.world); c.convex() {
				_ = c.addPart(b.world) // fails only once the world is closed
			}
		}
		b.measure()
		b.position = b.CenterOfMass()
	}
}

// weigh finds the centre of mass and the inertia. A kinematic body turns about its origin.
func (b *Body) weigh() {
	b.center, b.axes = geom.Vec{}, geom.NoTurn()
	if c := &b.Collider; !b.Kinematic && c.convex() {
		b.center, b.inner = c.Shape.Center(), c.Shape.InnerRadius()
		b.axes, b.moments = c.Shape.Inertia()
	}
}

// readRole checks a state's role, and numbers its layers. It returns the type that the body would have.
func (b *Body) readRole(v *fields.Visitor, r *role) (kinematic bool) {
	kinematic = b.made.kinematic != r.switched
	v.Require(kinematic || b.checkDynamic() == nil)
	if r.layers != nil && v.Err() == nil {
		var err error
		r.layers.Layers, err = b.world.Layers(r.layers.layer, r.layers.ignores)
		v.Require(err == nil)
	}
	return kinematic
}
