package controllers

import (
	"errors"
	"fmt"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
)

func attachError(what string, node core.INode, err error) error {
	return fmt.Errorf("attaching %s to %s: %w", what, link.Describe(node), err)
}

func (c *character) attach(w *plugin.World, self, node core.INode, settings Settings) error {
	if err := c.init(link.Of(w), self, node, settings); err != nil {
		return err
	}
	return c.mover.link.Attach(&c.mover.actor)
}

func (c *character) init(stage *link.Stage, self, node core.INode, settings Settings) error {
	m := &c.mover
	c.node.Init(self)
	c.node.Dispatcher.Initialize() // drops g3n's relay for children, which a character has none of: 400 bytes
	c.tie = link.TieTo(&m.link)
	at, err := m.link.Init(stage, self, node)
	if err != nil {
		return err
	}
	if m.rules, err = rulesFor(stage, settings); err != nil {
		return err
	}
	gravity := stage.Sim.Gravity
	if err := checkBoxGravity(gravity); err != nil && m.capsule == nil {
		return err
	}
	m.actor.Mover, m.actor.Carrier = m, &m.carrier
	m.height, m.gravity, m.up = settings.Height, gravity.Len(), geom.UnitY()
	if m.gravity > 0 {
		m.up = gravity.Neg().Unit()
	}
	m.link.Return = m.putAt
	return m.putAt(at)
}

// putAt starts the character afresh where its node is.
func (m *mover) putAt(at link.Affine) error {
	m.faceAs(at.Rot)
	m.fit()
	m.teleport(at.Pos)
	return nil
}

// faceAs stands the character upright, as near to a rotation as that allows.
func (m *mover) faceAs(rotation geom.Quat) {
	m.facing = rotation
	m.turn(geom.TurnBetween(rotation.Rotate(geom.UnitY()), m.up))
	m.previousFacing = m.facing
}

// Swap replaces a character by one of the other type, on the same node, with
// its settings, motion, input and subscribers. It disposes of the old one. It
// fails, and changes nothing, where a box would not have +Y up.
func Swap(old Character) (Character, error) {
	if link.IsNil(old) {
		return nil, errors.New("swapping a character: it is nil")
	}
	from := &old.base().mover
	var fresh Character = new(Box)
	err := from.link.Check()
	if from.capsule == nil {
		capsule := new(Capsule)
		capsule.mover.capsule, fresh = &capsule.own, capsule
	} else if err == nil {
		if err = checkBoxGravity(from.up.Neg()); from.capsule.planet {
			err = checkBoxGravity(geom.Splat(1))
		}
	}
	c := fresh.base()
	if err == nil {
		err = c.init(from.link.Stage, fresh, from.link.Owner, from.rules.Settings)
	}
	if err != nil {
		return nil, fmt.Errorf("swapping the character of %s: %w", link.Describe(from.link.Owner), err)
	}
	m := &c.mover
	m.state, m.zones, m.actor.Probes = from.state, append(m.zones, from.zones...), from.actor.Probes
	c.node.Dispatcher = old.base().node.Dispatcher
	m.fit()
	old.Dispose()
	if err := m.link.Attach(&m.actor); err != nil {
		return nil, err
	}
	return fresh, nil
}
