package link

import (
	"maps"
	"slices"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/light"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// The scene's origin may lie anywhere in the world. The simulation knows nothing of it.

// MoveOrigin puts the scene's origin at a point of the world, and moves the nodes so that they stay where they are in the world.
func (s *Stage) MoveOrigin(to geom.Vec) {
	if to == s.Origin {
		return
	}
	atRest := map[*Component]bool{}
	for _, c := range s.kinematic.From(0) {
		if c.Affine().Pose == c.steering.to {
			atRest[c] = true
		}
	}
	maps.DeleteFunc(s.exact, func(node *core.Node, t transform) bool { return node.Parent() == nil || !t.describes(node) })
	shift := s.shiftFrom(to).Neg()
	s.Origin = to
	s.shiftChildren(s.Root.GetNode(), shift)
	for c := range atRest {
		c.steering.to = c.Affine().Pose // or the rounding would pass for a move by the game
	}
	for _, driven := range s.driven.From(0) {
		if b := driven.component.Member.(*sim.Body); !b.Kinematic || !b.Steered && atRest[driven.component] {
			s.Sim.Redraw(b)
		}
	}
	s.Draw(s.Frame, 0)
}

// shiftFrom returns how far a child of the root has moved since the origin was somewhere else.
func (s *Stage) shiftFrom(origin geom.Vec) geom.Vec {
	root := s.AffineOf(s.Root.GetNode())
	root.Pos = geom.Vec{}
	return root.local(origin.Sub(s.Origin))
}

func (s *Stage) shiftChildren(parent *core.Node, shift geom.Vec) {
	for _, child := range parent.Children() {
		_, component := child.(Tied)
		switch {
		case component || placeless(child):
		case opens(child):
			s.shiftChildren(child.GetNode(), shift)
		default:
			s.shift(child.GetNode(), shift)
		}
	}
}

func (s *Stage) shift(node *core.Node, by geom.Vec) {
	t, before := s.transformOf(node), node.Position()
	t.Pos = t.Pos.Add(by)
	node.SetPositionVec(new(t.Pos.Narrow()))
	if delete(s.exact, node); transformOf(node) != t {
		s.exact[node] = t
	}
	for _, child := range node.Children() {
		tied, ok := child.(Tied)
		if !ok || tied.tied().Stage != s || tied.tied().wrote.position != before {
			continue
		}
		c := tied.tied()
		c.wrote.position = node.Position()
		if b, body := c.Member.(*sim.Body); Drives(c.Member) && !(body && b.Steered) {
			delete(s.exact, node) // the simulation has its digits
		}
	}
}

// placeless reports whether a node's position is no place: a sun's is a direction, and a GUI panel's is in pixels.
func placeless(node core.INode) bool {
	switch node.(type) {
	case *light.Directional, interface{ ContentWidth() float32 }:
		return true
	}
	return false
}

// opens reports whether a node is a mere group whose children move in its stead, which keeps their numbers small.
func opens(node core.INode) bool {
	return isGroup(node) && holdsAny(node)
}

// isGroup reports whether a node is a plain one, with no transform and no component.
func isGroup(node core.INode) bool {
	group, plain := node.(*core.Node)
	return plain && transformOf(group) == transform{geom.At(geom.Vec{}), geom.Splat(1)} &&
		!slices.ContainsFunc(group.Children(), func(child core.INode) bool { _, component := child.(Tied); return component })
}

// holdsAny reports whether a component, or something placeless, is at or under a node.
func holdsAny(node core.INode) bool {
	_, found := node.(Tied)
	for _, child := range node.Children() {
		found = found || holdsAny(child)
	}
	return found || placeless(node)
}

// shifts reports whether MoveOrigin moves the component's own node, and not one above it.
func (c *Component) shifts() bool {
	for i := 1; i < len(c.chain)-1; i++ {
		if !isGroup(c.chain[i]) {
			return false
		}
	}
	return len(c.chain) > 1
}

// spot is a node's place at some time, with the origin as it was then.
type spot struct {
	written
	origin geom.Vec
}

func (c *Component) spot() spot { return spot{c.place(), c.Stage.Origin} }

func (c *Component) setSpot(at spot) {
	if at.origin != c.Stage.Origin && c.shifts() {
		at.position = geom.Widen(at.position).Add(c.Stage.shiftFrom(at.origin)).Narrow()
	}
	c.setPlace(at.written)
}
