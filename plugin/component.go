package plugin

import (
	"fmt"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/link"
)

type node = core.Node

// component is what bodies, zones, voxels and joints share.
type component struct {
	node
	tie
	link link.Component
}

// init readies the component for a node, and returns that node's place in the world.
func (c *component) init(w *World, self, owner core.INode) (link.Affine, error) {
	c.node.Init(self)
	c.tie = link.TieTo(&c.link)
	return c.link.Init(w.stage(), self, owner)
}

// InWorld reports whether the component takes part in the next tick.
func (c *component) InWorld() bool { return c.link.InWorld() }

// Dispose takes the component out of the world and off its node. It can be repeated.
func (c *component) Dispose() { c.link.Dispose() }

// Clone returns an empty node: attach a new component to a cloned node.
func (c *component) Clone() core.INode { return core.NewNode() }

// attached returns a component, or says what could not be attached to what.
func attached[T any](made *T, err error, what string, owner core.INode) (*T, error) {
	if err != nil {
		return nil, fmt.Errorf("attaching %s to %s: %w", what, link.Describe(owner), err)
	}
	return made, nil
}
