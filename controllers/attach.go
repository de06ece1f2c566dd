package controllers

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/mover"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// driver is a mover that drives a node.
type driver struct {
	mover.Mover
	link link.Component
}

// Draw implements sim.Mover.
func (d *driver) Draw(frame sim.Frame) {
	if d.link.Displaced() {
		if at := d.link.Affine(); at.Check() == nil {
			d.Teleport(at.Pos)
		}
	}
	feet, facing := d.Feet(), d.Facing
	if frame.Smooth {
		feet, facing = d.Drawn(frame.Share)
	}
	if d.link.WritePosition(feet); d.Rules.TurnSpeed > 0 {
		d.link.WriteRotation(facing)
	}
}

// putAt starts the character afresh where its node is.
func (d *driver) putAt(at link.Affine) error {
	d.FaceAs(at.Rot)
	d.Teleport(at.Pos)
	return nil
}

func attachError(what string, node core.INode, err error) error {
	return fmt.Errorf("attaching %s to %s: %w", what, link.Describe(node), err)
}

func (c *character) attach(stage *link.Stage, self core.INode, kind mover.Type, node core.INode, settings Settings) error {
	if err := c.init(stage, self, kind, node, settings); err != nil {
		return err
	}
	return c.driver.link.Attach(&c.driver.Actor)
}

func (c *character) init(stage *link.Stage, self core.INode, kind mover.Type, node core.INode, settings Settings) error {
	d := &c.driver
	c.node.Init(self)
	c.node.Dispatcher.Initialize() // drops g3n's relay for children, which a character has none of: 400 bytes
	c.tie = link.TieTo(&d.link)
	at, err := d.link.Init(stage, self, node)
	if err != nil {
		return err
	}
	rules, err := rulesFor(stage, settings)
	if err != nil {
		return err
	}
	d.Init(stage.Sim, d, kind, rules)
	d.link.Return = d.putAt
	return d.putAt(at)
}

// rulesFor checks settings and returns their rules.
func rulesFor(stage *link.Stage, s Settings) (*mover.Rules, error) {
	if last, ok := stage.Memo.(*mover.Rules); ok && reflect.DeepEqual(last.Settings, motor.Settings(s)) {
		return last, nil
	}
	if err := s.Validate(); err != nil {
		return nil, err
	}
	layers, err := stage.Sim.Layers(s.Layer, s.Ignores)
	if err != nil {
		return nil, err
	}
	s.Ignores = slices.Clone(s.Ignores)
	rules := &mover.Rules{Rules: motor.NewRules(motor.Settings(s), stage.Sim.Dt), Layers: layers}
	stage.Memo = rules
	return rules, nil
}
