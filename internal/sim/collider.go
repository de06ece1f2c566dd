package sim

import (
	"cmp"
	"errors"
	"slices"

	"github.com/surefoot-go/surefoot/internal/contact"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// Layers says what a collider is and what it passes through.
type Layers = space.Layers

// Zone types, as in package voxel.
const (
	Trigger = space.Trigger
	Ladder  = space.Ladder
	Water   = space.Water
)

// Collider is anything that a cast can meet: a shape, voxels or an actor.
type Collider struct {
	Membership
	// One of Solid, Voxels and Actor is set, or the first two for a mounted grid.
	space.Collider
	Actor *Actor
	// Body carries the collider. It is nil for one that is fixed.
	Body *Body
	// Local is a shape's pose on its body, or in the world if it has none. An actor has none, which keeps it small.
	Local *geom.Pose
	// Wearer is set, in place of Body, for a zone on an actor. Local is its pose on that.
	Wearer Wearer
}

func colliderOf(c *space.Collider) *Collider { return c.User.(*Collider) }

func (c *Collider) name() { c.Key, c.User = c.ID, c }

func (c *Collider) enter(w *World) error {
	if c.name(); c.Voxels != nil {
		return w.addGrid(c)
	}
	return c.enterSolid(w)
}

func (c *Collider) enterSolid(w *World) error {
	switch {
	case c.Wearer != nil:
		w.wear(c)
		return nil
	case c.Body == nil:
		c.Place(*c.Local)
		w.Space.Add(&c.Collider, false)
	case !c.Body.Present:
		return errors.New("the body that carries it is not in the world")
	default:
		if err := c.mount(w); err != nil {
			return err
		}
	}
	w.disturb(*c.Bounds())
	return nil
}

// mount makes the collider a part of its body.
func (c *Collider) mount(w *World) error {
	b := c.Body
	if c.convex() {
		if err := c.addPart(w); err != nil {
			return err
		}
	} else if !b.Kinematic && c.Zone == 0 && !w.loading { // a load has yet to give the body its type
		return errors.New("a part of a dynamic body must be convex")
	}
	b.colliders = append(b.colliders, c)
	slices.SortFunc(b.colliders, func(p, q *Collider) int { return cmp.Compare(p.ID, q.ID) })
	c.Place(c.Pose())
	w.Space.Add(&c.Collider, true)
	w.unpaired.add(b)
	b.measure()
	b.Wake()
	return nil
}

// addPart gives a solid on a dynamic body its shape in Bullet.
func (c *Collider) addPart(w *World) (err error) {
	b := c.Body
	if b.Kinematic || c.Zone != 0 {
		return nil
	}
	part := contact.Part{Collider: &c.Collider, Center: c.Shape.Center()}
	if part.Native, err = w.Native.NewShape(c.Shape.Native(part.Center)); err == nil {
		b.parts = append(b.parts, part)
		slices.SortFunc(b.parts, func(p, q contact.Part) int { return cmp.Compare(p.Key, q.Key) })
	}
	return err
}

func (c *Collider) dropPart(w *World) {
	b := c.Body
	if i := slices.IndexFunc(b.parts, func(p contact.Part) bool { return p.Collider == &c.Collider }); i >= 0 {
		_ = w.Native.FreeShape(b.parts[i].Native) // fails only once the world is closed
		b.parts = slices.Delete(b.parts, i, i+1)
	}
}

func (c *Collider) leave(w *World) {
	if c.Wearer != nil {
		w.takeOff(c)
		return
	}
	if c.Voxels != nil {
		w.removeGrid(c)
	}
	if c.Solid == nil {
		w.Space.Remove(&c.Collider)
		w.disturb(everywhere())
		return
	}
	if b := c.Body; b != nil {
		c.dropPart(w)
		b.colliders = slices.DeleteFunc(b.colliders, func(other *Collider) bool { return other == c })
		w.unpaired.add(b)
		b.measure()
		b.Wake()
	}
	w.Space.Remove(&c.Collider)
	w.disturb(*c.Bounds())
}

// Copy returns a collider of the same shape, material and place that is not in the world.
func (c *Collider) Copy() *Collider {
	solid := &space.Solid{Shape: c.Shape, Material: c.Material, Zone: c.Zone, Senses: c.Senses}
	return &Collider{Membership: Membership{Owner: c.Owner}, Collider: space.Collider{Layers: c.Layers, Solid: solid, Voxels: c.Voxels}, Body: c.Body, Local: c.Local, Wearer: c.Wearer}
}

// Pose returns where the shape is in the world.
func (c *Collider) Pose() geom.Pose {
	switch {
	case c.Body == nil:
		return *c.Local
	case c == &c.Body.Collider:
		return c.Body.Pose
	}
	return c.Body.Pose.Mul(*c.Local)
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
