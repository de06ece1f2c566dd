package controllers

import (
	"errors"
	"fmt"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers/internal/mover"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
)

// Capsule is the character that is a Bullet rigid body, floating on a ray a
// step above its feet. It moves by impulses alone, slides round corners, and
// stands against any gravity.
type Capsule struct {
	body mover.Capsule // first, next to what else a tick reads
	character
}

// AttachCapsule makes a node a capsule character, with its feet at the node's origin.
func AttachCapsule(w *plugin.World, node core.INode, settings Settings) (*Capsule, error) {
	c := new(Capsule)
	if err := c.attach(link.Of(w), c, &c.body, node, settings); err != nil {
		return nil, attachError("a capsule", node, err)
	}
	return c, nil
}

// SetGravity gives the character a gravity of its own, in m/s², and stands it
// up against that. With zero it keeps the up that it has.
func (c *Capsule) SetGravity(gravity math32.Vector3) error {
	g, err := c.driver.link.Take("gravity", gravity, geom.MaxSpeed)
	if err == nil {
		c.driver.SetGravity(g)
	}
	return err
}

// SetGravityCenter pulls the character toward a point of the world, with a
// strength in m/s² that is the same at any distance, until gravity is set again.
func (c *Capsule) SetGravityCenter(center math32.Vector3, strength float64) error {
	point, err := c.driver.link.Take("gravity's centre", center, geom.MaxCoordinate)
	if err != nil {
		return err
	}
	if !(strength >= 0 && strength <= geom.MaxSpeed) {
		return fmt.Errorf("the gravity's strength is %v: it must be from 0 to %g m/s²", strength, geom.MaxSpeed)
	}
	c.driver.SetGravityCenter(point, strength)
	return nil
}

// Box is the character that is an axis-aligned box, moved by four casts: a
// step up, X, Z, and Y. It is the cheaper type, and fits voxels exactly.
type Box struct{ character }

var errBoxGravity = errors.New("the box needs +Y up, so gravity must point along -Y: use a capsule for any other")

// AttachBox makes a node a box character, with its feet at the node's origin.
// It fails unless the world's gravity is along -Y, or zero.
func AttachBox(w *plugin.World, node core.INode, settings Settings) (*Box, error) {
	b, stage := new(Box), link.Of(w)
	err := stage.Check()
	if err == nil {
		if g := stage.Sim.Gravity; g.X != 0 || g.Z != 0 || g.Y > 0 {
			err = errBoxGravity
		} else {
			err = b.attach(stage, b, mover.Box{}, node, settings)
		}
	}
	if err != nil {
		return nil, attachError("a box", node, err)
	}
	return b, nil
}

// Swap replaces a character by one of the other type, on the same node, with
// its settings, motion, input and subscribers. It disposes of the old one. It
// fails, and changes nothing, where a box would not have +Y up.
func Swap(old Character) (Character, error) {
	if link.IsNil(old) {
		return nil, errors.New("swapping a character: it is nil")
	}
	from := &old.base().driver
	var fresh Character = new(Box)
	var kind mover.Type = mover.Box{}
	err := from.link.Check()
	if _, isBox := old.(*Box); isBox {
		capsule := new(Capsule)
		fresh, kind = capsule, &capsule.body
	} else if err == nil && (from.Up != geom.UnitY() || from.OnPlanet()) {
		err = errBoxGravity
	}
	c := fresh.base()
	if err == nil {
		err = c.init(from.link.Stage, fresh, kind, from.link.Owner, old.Settings())
	}
	if err != nil {
		return nil, fmt.Errorf("swapping the character of %s: %w", link.Describe(from.link.Owner), err)
	}
	c.driver.Load(from.Save(nil))
	c.driver.Actor.Probes, c.node.Dispatcher = from.Actor.Probes, old.base().node.Dispatcher
	old.Dispose()
	if err := c.driver.link.Attach(&c.driver.Actor); err != nil {
		return nil, err
	}
	return fresh, nil
}
