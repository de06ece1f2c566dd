package link

import (
	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Stander is the mover of an actor that can wear zones.
type Stander interface {
	// Stance returns the pose of its feet and facing after the last tick.
	Stance() geom.Pose
}

// Wearer returns the character at or above the component's node, unless a moving body is nearer, and the node's pose on it.
func (c *Component) Wearer(world Affine) (sim.Wearer, geom.Pose) {
	for node := c.node; node != nil && c.Stage.carriers[node] == nil; node = parentOf(node) {
		actor := c.Stage.actorAt(node)
		if actor == nil {
			continue
		}
		return func() (*sim.Actor, geom.Pose) {
			if actor == nil || !actor.Present { // another may have taken its place
				if actor = c.Stage.actorAt(node); actor == nil {
					return nil, geom.At(geom.Vec{})
				}
			}
			return actor, actor.Mover.(Stander).Stance()
		}, c.poseUnder(node)
	}
	return nil, world.Pose
}

// poseUnder returns the node's pose on an ancestor. It leaves out where that is drawn, whose rounding differs from frame to frame.
func (c *Component) poseUnder(ancestor *core.Node) geom.Pose {
	var under func(node *core.Node) Affine
	under = func(node *core.Node) Affine {
		if node == ancestor {
			return c.Stage.stretchOf(node)
		}
		return new(under(parentOf(node))).times(c.Stage.transformOf(node))
	}
	return under(c.node).Pose
}

// stretchOf returns the scales of a node and its ancestors.
func (s *Stage) stretchOf(node *core.Node) Affine {
	if node == nil {
		return Identity()
	}
	return new(s.stretchOf(parentOf(node))).times(transform{geom.At(geom.Vec{}), s.transformOf(node).scale})
}

func (s *Stage) actorAt(node *core.Node) *sim.Actor {
	if node == s.Root.GetNode() {
		return nil // no character drives it, and it has many children
	}
	for _, child := range node.Children() {
		if t, ok := child.(Tied); ok && t.tied().Stage == s {
			if a, ok := t.tied().Member.(*sim.Actor); ok && a.Present {
				return a
			}
		}
	}
	return nil
}
