package link

import (
	"cmp"
	"slices"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/prefetch"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// written is what the world last gave a node, so that a change by the game shows.
type written struct {
	position math32.Vector3
	rotation math32.Quaternion
}

// parentFrame keeps the last parent's place, since siblings are mostly drawn in a row.
type parentFrame struct {
	node  *core.Node
	plain bool
	Affine
}

func (s *Stage) frameOf(parent *core.Node) *parentFrame {
	if s.parent.node != parent {
		s.readFrame(parent)
	}
	return &s.parent
}

func (s *Stage) readFrame(parent *core.Node) {
	s.parent.node, s.parent.Affine = parent, s.AffineOf(parent)
	s.parent.plain = s.parent.Affine == Identity() || s.parent.Check() != nil
}

// componentSpan is how many bytes from the start of a component a write needs.
const componentSpan = 56

// Draw moves the nodes to a moment within the last tick, bodies before the characters that may be their children.
func (s *Stage) Draw(frame sim.Frame, elapsed float64) {
	s.Frame, s.moved = frame, s.Sim.AppendMoved(s.moved[:0])
	s.drawBodies()
	if drawn := len(s.moved); s.appendCarried() > drawn {
		slices.SortFunc(s.moved, func(a, b *sim.Body) int { return cmp.Compare(a.ID, b.ID) })
		s.moved = slices.Compact(s.moved)
		s.drawBodies()
		s.appendCarried()
	}
	clear(s.moved)
	s.readFrame(nil)
	s.drawActors()
	for follow := range s.Cameras.All {
		follow(elapsed)
	}
}

// drawBodies goes as drawActors does. No node is moved on a thread while another reads it as a parent.
func (s *Stage) drawBodies() {
	if len(s.moved) == 0 {
		return
	}
	first := s.moved[0].Owner.(*Component)
	s.readFrame(first.parent)
	shared := !slices.ContainsFunc(first.chain[1:], func(above core.INode) bool { return s.carriers[above.GetNode()] != nil })
	if shared {
		if s.Sim.ShareBodies(s.moved, s.runs.drawBodies); !s.stragglers.Swap(false) {
			return
		}
	}
	for _, b := range s.moved {
		if c := b.Owner.(*Component); !shared || c.parent != first.parent || c.touched() {
			c.drawBody(b, s.Frame.Share)
		}
	}
}

func (s *Stage) drawSiblingBodies(bodies []*sim.Body) {
	for run := range slices.Chunk(bodies, fetched) {
		var components [fetched]*Component
		for i, c := range fetch(&components, run) {
			switch b := run[i]; {
			case c.parent != s.parent.node || c.touched():
				s.stragglers.Store(true)
			case !b.Steered:
				c.WritePose(b.Previous.Blend(b.Pose, s.Frame.Share))
			}
		}
	}
}

// appendCarried adds to moved the sleeping bodies whose nodes' parents have moved, and must not take them along.
func (s *Stage) appendCarried() (count int) {
	for _, group := range s.watch.groups {
		if group.frame == nil {
			continue
		}
		now := s.AffineOf(group.node.GetNode())
		if now == *group.frame {
			continue
		}
		*group.frame = now
		for _, child := range group.children {
			if c := s.carriers[child.node]; c != nil && c.steering == nil && c.Member.(*sim.Body).Asleep() {
				s.moved = append(s.moved, c.Member.(*sim.Body))
			}
		}
	}
	return len(s.moved)
}

// drawActors first moves, on all threads, the nodes that share the first one's
// parent and that the game has left alone. Any others need the stage's one frame, and come after.
func (s *Stage) drawActors() {
	actors := s.Sim.Actors()
	if len(actors) == 0 {
		return
	}
	first := s.frameOf(actors[0].Owner.(*Component).parent).node
	if s.Sim.ShareActors(s.runs.drawActors); !s.stragglers.Swap(false) {
		return
	}
	for _, a := range actors {
		if c := a.Owner.(*Component); c.parent != first || c.Displaced() {
			a.Mover.Draw(s.Frame)
		}
	}
}

// drawSiblings goes backward: the last that the tick has left are still in the cache, and the first will be for the next.
func (s *Stage) drawSiblings(actors []*sim.Actor) {
	large := s.Sim.Crowd() > 4*sim.FitsCache // a draw reads a quarter of what a tick does
	for i, a := range slices.Backward(actors) {
		if large && i >= 20 {
			actors[i-20].PrefetchForDraw()
			prefetch.Range(actors[i-12].Owner.(*Component), componentSpan)
			prefetch.Part(actors[i-6].Owner.(*Component).node, transformStart, transformEnd-transformStart)
		}
		if c := a.Owner.(*Component); c.parent != s.parent.node || c.Displaced() {
			s.stragglers.Store(true)
		} else {
			a.Mover.Draw(s.Frame)
		}
	}
}

func (c *Component) drawBody(b *sim.Body, share float64) {
	if b.Steered || b.Kinematic && c.touched() {
		return // the next tick steers it to its node
	}
	c.adopt(b)
	c.WritePose(b.Previous.Blend(b.Pose, share))
}

func (c *Component) touched() bool {
	return c.node.Position() != c.wrote.position || c.node.Quaternion() != c.wrote.rotation
}

// Displaced reports whether the game has moved the node since the last write.
func (c *Component) Displaced() bool { return c.node.Position() != c.wrote.position }

// Affine returns the node's place in the world.
func (c *Component) Affine() Affine { return c.Stage.AffineOf(c.node) }

// Forget makes the next write look at the parent again. Writes outside Draw need it.
func (c *Component) Forget() { c.Stage.readFrame(nil) }

// WritePose puts the node at a pose in the world.
func (c *Component) WritePose(pose geom.Pose) {
	c.WritePosition(pose.Pos)
	c.WriteRotation(pose.Rot)
	if c.steering != nil {
		c.steering.rest(c.Stage.frameOf(c.parent).place(c.Stage.transformOf(c.node).Pose))
	}
}

// WritePosition puts the node at a point of the world.
func (c *Component) WritePosition(position geom.Vec) {
	if frame := c.Stage.frameOf(c.parent); !frame.plain {
		position = frame.local(position)
	}
	p := position.Narrow()
	c.wrote.position = p
	c.node.SetPosition(p.X, p.Y, p.Z)
}

// WriteRotation turns the node to a rotation in the world.
func (c *Component) WriteRotation(rotation geom.Quat) {
	if frame := c.Stage.frameOf(c.parent); !frame.plain {
		rotation = frame.mirrored(frame.Rot.Inverse().Mul(rotation))
	}
	q := narrow(rotation)
	c.wrote.rotation = q
	c.node.SetQuaternion(q.X, q.Y, q.Z, q.W)
	c.node.SetChanged(true) // g3n forgets a new quaternion once Rotation is called
}

// Put places a node that no component drives at a pose in the world.
func (s *Stage) Put(node *core.Node, pose geom.Pose) {
	c := Component{Stage: s, node: node, parent: parentOf(node)}
	c.Forget()
	c.WritePose(pose)
}
