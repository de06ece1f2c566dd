package link

import (
	"slices"

	"github.com/g3n/engine/core"
)

// branch is what the stage last saw of a node of the scene. g3n tells a node that its
// children have changed, but not how, so the branch keeps the list to compare with.
type branch struct {
	node     core.INode
	parent   *branch
	children []twig
	// length and last are those of the node's children at its last event.
	length int
	last   *core.Node
	// queued says that its children have changed, and shuffled that this was more than adding at the end.
	queued, shuffled bool
	pruned           bool
	// group is its place in watch.groups, plus one, if it is above a component's node.
	group int
	// frame is its place in the world at the last Draw, if a child has had a dynamic body.
	frame *Affine
}

// twig is a child: a branch, or one of the stage's components.
type twig struct {
	node      *core.Node
	branch    *branch
	component *Component
}

func nodeAt(children []core.INode, i int) *core.Node {
	if i < 0 || children[i] == nil {
		return nil
	}
	return children[i].GetNode()
}

// notify is called when the branch's children have changed, or those of a node below it.
func (w *watch) notify(b *branch) {
	children := b.node.Children()
	last := nodeAt(children, len(children)-1)
	if len(children) == b.length && last == b.last {
		return
	}
	appended := len(children) == b.length+1 && nodeAt(children, b.length-1) == b.last
	b.length, b.last = len(children), last
	w.queue(b, !appended)
}

func (w *watch) queue(b *branch, shuffled bool) {
	if !b.queued {
		b.queued, w.queued = true, append(w.queued, b)
	}
	b.shuffled, w.shuffled = b.shuffled || shuffled, w.shuffled || shuffled
}

// sprout starts to watch a node, and all below it.
func (s *Stage) sprout(node core.INode, parent *branch) *branch {
	b := &branch{node: node, parent: parent}
	node.GetNode().SubscribeID(core.OnDescendant, b, func(string, any) { s.watch.notify(b) })
	s.grow(b)
	return b
}

// grow takes in the children that come after those that the branch knows.
func (s *Stage) grow(b *branch) {
	children := b.node.Children()
	for i := len(b.children); i < len(children); i++ {
		t := twig{node: nodeAt(children, i)}
		if tied, ok := children[i].(Tied); ok && tied.tied().Stage == s {
			t.component = tied.tied()
			s.found(t.component, b)
		} else if t.node != nil {
			t.branch = s.sprout(children[i], b)
		}
		b.children = append(b.children, t)
	}
	b.length, b.last = len(children), nodeAt(children, len(children)-1)
}

// trim drops the twigs that are not among the node's children any more, or not in their order.
func (w *watch) trim(b *branch) {
	children, kept := b.node.Children(), 0
	for i := range b.children {
		if t := &b.children[i]; kept == len(children) || t.node != nodeAt(children, kept) {
			w.prune(t)
		} else if kept++; kept <= i {
			b.children[kept-1] = *t
		}
	}
	b.children = slices.Delete(b.children, kept, len(b.children))
}

// prune stops watching a twig. Its components have left the scene, unless they are found again.
func (w *watch) prune(t *twig) {
	if t.component != nil {
		w.suspects = append(w.suspects, t.component)
	}
	b := t.branch
	if b == nil {
		return
	}
	b.pruned = true
	b.node.GetNode().UnsubscribeID(core.OnDescendant, b)
	if last := len(w.groups) - 1; b.group != 0 {
		w.groups[b.group-1], w.groups[last].group = w.groups[last], b.group
		w.groups[last], w.groups = nil, w.groups[:last]
	}
	for i := range b.children {
		w.prune(&b.children[i])
	}
}

// chain returns the branch's node and its ancestors.
func (b *branch) chain() (nodes []core.INode) {
	for ; b != nil; b = b.parent {
		nodes = append(nodes, b.node)
	}
	return nodes
}
