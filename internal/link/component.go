package link

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/graphic"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// ErrGone is the result of using a component that is out of its world.
var ErrGone = errors.New("the component is not in the world: its node was removed or disposed")

// Component ties a member of the simulation to the node that it drives.
type Component struct {
	node   *core.Node
	parent *core.Node
	wrote  written

	Stage *Stage
	// Self is the public component, which is a child of Owner.
	Self   core.INode
	Owner  core.INode
	Member sim.Member
	// Return, if set, fits the member to its node before it comes back into the world.
	Return func(at Affine) error

	// Exclude, if set, takes a node below the owner out of a shape that was made from what they draw.
	Exclude func(*core.Node)

	chain                   []core.INode // the owner and its ancestors, up to the root; replaced, never changed
	steering                *steering    // of a kinematic body
	branch                  *branch      // the owner's, once the stage has seen it
	seen                    uint32       // the Notice that last found it
	drives, listed, absence uint32       // its keys in the stage's driven, kinematic and absent, if it is in them
	disposed                bool
	drawn                   bool          // the owner had geometry
	original                bool          // it was attached before the first tick
	birth                   uint32        // tells it from others in a saved game
	base                    *blocks.State // a grid's cells when it was attached
}

// Tie lets a public component carry a Component without exporting it.
type Tie struct{ component *Component }

// Tied is a type that embeds a Tie.
type Tied interface{ tied() *Component }

func (t Tie) tied() *Component { return t.component }

// TieTo wraps a component.
func TieTo(c *Component) Tie { return Tie{c} }

// ComponentOf returns the component that t carries.
func ComponentOf(t Tied) *Component { return t.tied() }

func componentOf(m sim.Member) *Component { return sim.MembershipOf(m).Owner.(*Component) }

func (c *Component) present() bool { return sim.MembershipOf(c.Member).Present }

// OwnerOf returns the node of a collider, or nil for no collider.
func OwnerOf(c *sim.Collider) core.INode {
	if c == nil {
		return nil
	}
	return c.Owner.(*Component).Owner
}

// IsNil reports whether an interface is nil or holds a nil pointer.
func IsNil(value any) bool {
	v := reflect.ValueOf(value)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// Describe names a node in a message.
func Describe(node core.INode) string {
	if IsNil(node) || node.Name() == "" {
		return "a node"
	}
	return fmt.Sprintf("node %q", node.Name())
}

// Init checks that owner can take a component, and returns its place in the world.
func (c *Component) Init(s *Stage, self, owner core.INode) (Affine, error) {
	if err := s.Check(); err != nil {
		return Affine{}, err
	}
	if IsNil(owner) {
		return Affine{}, errors.New("the node is nil")
	}
	c.Stage, c.Self, c.Owner, c.node, c.drawn = s, self, owner, owner.GetNode(), hasGeometry(owner)
	for node := owner; ; node = node.Parent() {
		if node == nil {
			return Affine{}, errors.New("it is not in the world's scene: add it to the scene first")
		}
		if c.chain = append(c.chain, node); node.GetNode() == s.Root.GetNode() {
			break
		}
	}
	c.parent = parentOf(c.node)
	at := s.AffineOf(c.node)
	return at, at.Check()
}

func hasGeometry(node core.INode) bool {
	drawn, ok := node.(graphic.IGraphic)
	return ok && !IsNil(drawn.IGeometry()) && len(drawn.GetGeometry().VBOs()) > 0
}

// Drives reports whether a member moves its node.
func Drives(m sim.Member) bool {
	switch m.(type) {
	case *sim.Body, *sim.Actor:
		return true
	}
	return false
}

// Attach puts the member in the world, and the component under its owner.
func (c *Component) Attach(m sim.Member) error {
	if Drives(m) {
		if c.node == c.Stage.Root.GetNode() {
			return errors.New("the scene itself cannot be moved: use a node in it")
		}
		if slices.ContainsFunc(c.node.Children(), isDriver) {
			return errors.New("a character or a moving body drives it already: dispose of that first")
		}
	}
	c.Member, sim.MembershipOf(m).Owner = m, c
	if err := c.enter(); err != nil {
		return err
	}
	c.noteBirth()
	c.node.Add(c.Self)
	c.Stage.watch.suspects = append(c.Stage.watch.suspects, c) // its node may be removed before the stage has seen it
	c.leaveBakedAncestors()
	return nil
}

// leaveBakedAncestors keeps a static body above from holding the triangles of a node that now has its own component.
func (c *Component) leaveBakedAncestors() {
	for _, node := range c.chain[1:] {
		for _, above := range c.Stage.baked[node.GetNode()] {
			above.Exclude(c.node)
		}
	}
}

func isDriver(node core.INode) bool {
	t, ok := node.(Tied)
	return ok && Drives(t.tied().Member) && !t.tied().Stage.Closed
}

func (c *Component) enter() error {
	from := &home{chain: c.chain}
	if !Drives(c.Member) {
		from.place = new(c.spot())
	}
	sim.MembershipOf(c.Member).Home = from
	if err := c.Stage.Sim.Add(c.Member); err != nil {
		return err
	}
	c.entered()
	return nil
}

func (c *Component) entered() {
	s := c.Stage
	c.wrote = c.place()
	s.endAbsence(c)
	if c.Exclude != nil {
		s.baked[c.node] = append(s.baked[c.node], c)
	}
	if b, ok := c.Member.(*sim.Body); ok {
		s.carriers[c.node], c.drives = c, b.ID
		s.driven.Set(b.ID, drivenNode{c.node, c})
		c.Retype()
	}
}

// leave takes the member out of the world. What depended on it tries to come back at the next Notice.
func (c *Component) leave() {
	if !c.present() {
		return
	}
	if b, ok := c.Member.(*sim.Body); ok {
		for _, m := range b.Dependents() {
			componentOf(m).left()
			c.Stage.watch.returning = append(c.Stage.watch.returning, componentOf(m))
		}
	}
	c.left()
	c.Stage.Sim.Remove(c.Member)
}

// left undoes entered.
func (c *Component) left() {
	s := c.Stage
	if s.carriers[c.node] == c {
		delete(s.carriers, c.node)
	}
	if c.Exclude != nil {
		if s.baked[c.node] = slices.DeleteFunc(s.baked[c.node], func(other *Component) bool { return other == c }); len(s.baked[c.node]) == 0 {
			delete(s.baked, c.node)
		}
	}
	s.driven.Delete(c.drives)
	s.kinematic.Delete(c.listed)
	c.drives, c.listed = 0, 0
}

// Replace puts another fixed collider in the place of the component's own.
func (c *Component) Replace(collider *sim.Collider) error {
	present := c.present()
	c.leave()
	sim.MembershipOf(collider).ID = sim.MembershipOf(c.Member).ID
	if c.Member = collider; !present {
		return nil
	}
	return c.enter()
}

// Dispose takes the component out of the world and off its node. It can be repeated.
func (c *Component) Dispose() {
	c.disposed = true
	if !c.Stage.Closed {
		c.leave()
		c.Stage.endAbsence(c)
	}
	detach(c.Self)
}

// detach is Remove for a node that may have been added under another of its interfaces.
func detach(node core.INode) {
	if parent := parentOf(node.GetNode()); parent != nil {
		if i := indexIn(parent, node); i >= 0 {
			parent.Remove(parent.ChildAt(i))
		}
	}
}

func indexIn(parent *core.Node, child core.INode) int {
	wanted := child.GetNode()
	return slices.IndexFunc(parent.Children(), func(other core.INode) bool { return other != nil && other.GetNode() == wanted })
}

// Check readies a component for a change, or reports that it is out of its world.
func (c *Component) Check() error {
	if err := c.Stage.Check(); err != nil {
		return err
	}
	if !c.InWorld() {
		return ErrGone
	}
	if b, ok := c.Member.(*sim.Body); ok {
		c.adopt(b) // or the move would undo what the game does next
	}
	return nil
}

// InWorld reports whether the component takes part in the next tick.
func (c *Component) InWorld() bool {
	if c.Stage.Closed {
		return false
	}
	switch {
	case !c.hangs():
		if c.present() {
			c.suspect()
		}
	case c.present() && !needsOthers(c.Member):
		return true
	}
	c.Stage.Notice()
	return c.present()
}

// needsOthers reports whether a member may leave the world because another does.
func needsOthers(m sim.Member) bool {
	switch m := m.(type) {
	case *sim.Joint:
		return true
	case *sim.Collider:
		return m.Body != nil
	}
	return false
}

// Carrier returns the moving body at or above the component's node, if there is one, and the node's pose on it.
func (c *Component) Carrier(world Affine) (*sim.Body, geom.Pose) {
	for node := c.node; node != nil && len(c.Stage.carriers) > 0; node = parentOf(node) {
		if carrier := c.Stage.carriers[node]; carrier != nil && carrier != c {
			return carrier.Member.(*sim.Body), c.Stage.AffineOf(node).Pose.Inverse().Mul(world.Pose)
		}
	}
	return nil, world.Pose
}

// RecordProbes starts or stops keeping what a character casts in each tick.
func RecordProbes(character any, on bool) {
	if a := actorOf(character); a != nil {
		if a.Probes = nil; on {
			a.Probes = new([]sim.Probe)
		}
	}
}

// Probes returns what a character cast in its last tick.
func Probes(character any) []sim.Probe {
	if a := actorOf(character); a != nil && a.Probes != nil {
		return *a.Probes
	}
	return nil
}

func actorOf(character any) *sim.Actor {
	if t, ok := character.(Tied); ok && !IsNil(t) {
		a, _ := t.tied().Member.(*sim.Actor)
		return a
	}
	return nil
}
