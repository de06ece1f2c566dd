package link

import (
	"slices"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/prefetch"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// g3n does not tell of a move, so the stage looks at the nodes of bodies for what the game has done to them.

// adopt teleports a dynamic body whose node the game has moved, and turns one whose node it has only turned.
func (c *Component) adopt(b *sim.Body) {
	if b.Kinematic || !c.touched() {
		return
	}
	at := c.Affine()
	if at.Check() != nil {
		c.Stage.Sim.Redraw(b)
		return
	}
	previous := at.Pos
	if c.Displaced() {
		b.Velocity, b.Spin, b.Impulse, b.Twist = geom.Vec{}, geom.Vec{}, geom.Vec{}, geom.Vec{}
	} else {
		at.Pos, previous = b.Pose.Pos, b.Previous.Pos // the node is drawn up to a tick behind
	}
	b.Jump(at.Pose)
	b.Previous.Pos, c.wrote = previous, c.place()
}

// adoptMoved looks at all bodies that are awake, and at those whose turn it is. It returns the body whose turn comes next.
func (s *Stage) adoptMoved() (next uint32) {
	if s.Sim.ShareBodies(s.Sim.Awake(), s.runs.findTouched); s.stragglers.Swap(false) {
		for _, b := range s.Sim.Awake() {
			b.Owner.(*Component).adopt(b)
		}
	}
	return s.eachTouched(s.watch.turn.body, bodiesPerTick, (*Component).adopt)
}

func (s *Stage) findTouched(bodies []*sim.Body) {
	for run := range slices.Chunk(bodies, fetched) {
		var components [fetched]*Component
		for i, c := range fetch(&components, run) {
			if c.touched() && !run[i].Kinematic {
				s.stragglers.Store(true)
			}
		}
	}
}

// fetched is how many nodes are loaded at one go. Short loops let the processor wait for them all at once.
const fetched = 32

// A g3n node's transform lies between these bytes.
const transformStart, transformEnd = 104, 184

// fetch returns the components of some bodies, and starts loading their nodes.
func fetch(components *[fetched]*Component, bodies []*sim.Body) []*Component {
	var nodes [fetched]*core.Node
	for i, b := range bodies {
		components[i] = b.Owner.(*Component)
		nodes[i] = components[i].node
	}
	prefetch.Each(nodes[:len(bodies)], transformStart, transformEnd)
	return components[:len(bodies)]
}

// drivenNode names the node of a body beside its component, so that both can be loaded at once.
type drivenNode struct {
	node      *core.Node
	component *Component
}

// eachTouched looks at up to most bodies from an ID on, and visits those whose nodes the game has moved. It returns the ID that comes next, or 0.
func (s *Stage) eachTouched(first uint32, most int, visit func(*Component, *sim.Body)) (next uint32) {
	var nodes [fetched]*core.Node
	var components [fetched]*Component
	count := 0
	look := func() {
		prefetch.Each(nodes[:count], transformStart, transformEnd)
		prefetch.Each(components[:count], 0, componentSpan)
		for _, c := range components[:count] {
			if c.touched() {
				visit(c, c.Member.(*sim.Body))
			}
		}
		count = 0
	}
	for id, driven := range s.driven.From(first) {
		if most--; most < 0 {
			next = id
			break
		}
		nodes[count], components[count] = driven.node, driven.component
		if count++; count == fetched {
			look()
		}
	}
	look()
	return next
}

// Sync takes in what the next tick would of what the game has done to the scene: nodes removed or put back, and dynamic bodies moved.
func (s *Stage) Sync() {
	s.look()
	s.adoptMoved()
}
