package link

import (
	"cmp"
	"slices"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/sim"
)

// watch finds the components that have left the scene. g3n announces Add and
// Remove, which start a walk of the scene. RemoveAll is silent, so each tick
// also looks at one component under every parent, and at a few others in turn.
type watch struct {
	dirty     bool
	epoch     uint32
	searches  int // by hangs, since the last walk
	sentinels []*Component
	others    []*Component
	next      int // in others
	parents   map[*core.Node]bool
	path      []core.INode
	returning []*Component
}

// othersPerTick keeps a world of any size from paying for all its components in every tick.
const othersPerTick = 64

// intact reports whether the component still hangs where it was last seen.
func (c *Component) intact() bool {
	if c.Self.Parent() == nil || c.drawn && !hasGeometry(c.Owner) {
		return false
	}
	for i, node := range c.chain[:len(c.chain)-1] {
		if parentOf(node.GetNode()) != c.chain[i+1].GetNode() {
			return false
		}
	}
	return true
}

// hangs is intact, but also sees through RemoveAt, which leaves a node thinking that it has a parent.
func (c *Component) hangs() bool {
	const perWalk = 64 // searches among siblings that cost about as much as one walk of the scene
	w := &c.Stage.watch
	if !w.dirty || !c.intact() {
		return c.intact()
	}
	if w.searches++; w.searches > perWalk {
		c.Stage.Notice()
		return c.seen == w.epoch
	}
	return c.cut() < 0
}

// Stale reports whether a collider's node has left the scene. If so, it has now left the world too.
func (s *Stage) Stale(c *sim.Collider) bool {
	component := c.Owner.(*Component)
	if !component.hangs() {
		component.InWorld()
	}
	return !c.Present
}

// Patrol is Notice for the start of a tick: it also looks for silent removals.
func (s *Stage) Patrol() {
	s.look()
	s.watch.next += othersPerTick
}

// look finds what the next Patrol will.
func (s *Stage) look() {
	w := &s.watch
	if w.next >= len(w.others) {
		w.next = 0
	}
	gone := func(c *Component) bool { return !c.intact() && c.present() }
	turn := w.others[w.next:min(w.next+othersPerTick, len(w.others))]
	w.dirty = w.dirty || slices.ContainsFunc(w.sentinels, gone) || slices.ContainsFunc(turn, gone)
	s.Notice()
}

// Notice takes out the components whose nodes have left the scene, and puts back those that have returned.
func (s *Stage) Notice() {
	w := &s.watch
	if !w.dirty {
		return
	}
	w.epoch, w.searches = w.epoch+1, 0
	s.visit(s.Root)
	var atRisk []*Component
	s.Sim.Members(func(m sim.Member) {
		if c := componentOf(m); c.seen != w.epoch || needsOthers(m) {
			atRisk = append(atRisk, c)
		}
	})
	for _, c := range atRisk {
		if c.seen != w.epoch {
			c.leave()
		}
	}
	// Bodies come back before what rides on them.
	slices.SortFunc(w.returning, func(a, b *Component) int {
		return cmp.Compare(sim.MembershipOf(a.Member).ID, sim.MembershipOf(b.Member).ID)
	})
	for _, c := range w.returning {
		c.comeBack()
	}
	s.noteAbsences(atRisk)
	clear(w.returning)
	w.returning, w.dirty = w.returning[:0], false
	s.post()
}

// comeBack leaves the component out if it no longer fits, as a joint whose other body is gone.
func (c *Component) comeBack() {
	at := c.Stage.AffineOf(c.node)
	if at.Check() == nil && (c.Return == nil || c.Return(at) == nil) {
		_ = c.enter()
	}
}

func (s *Stage) visit(node core.INode) {
	w := &s.watch
	w.path = append(w.path, node)
	for _, child := range node.Children() {
		if t, ok := child.(Tied); ok && t.tied().Stage == s {
			t.tied().found(w)
		} else if child != nil && len(child.Children()) > 0 {
			s.visit(child)
		}
	}
	w.path[len(w.path)-1] = nil
	w.path = w.path[:len(w.path)-1]
}

func (c *Component) found(w *watch) {
	if c.disposed || w.path[len(w.path)-1].GetNode() != c.node || c.drawn && !hasGeometry(c.Owner) {
		return
	}
	moved := !c.intact()
	if _, fixed := c.Member.(*sim.Collider); fixed && moved && c.Return != nil {
		c.leave() // it has a new parent, so a new place
	}
	c.seen, c.parent = w.epoch, parentOf(c.node)
	if moved {
		c.chain = slices.Clone(w.path)
		slices.Reverse(c.chain)
	}
	if !c.present() {
		w.returning = append(w.returning, c)
	}
}

// post chooses the components that each tick looks at.
func (s *Stage) post() {
	w := &s.watch
	clear(w.sentinels)
	clear(w.others)
	w.sentinels, w.others = w.sentinels[:0], w.others[:0]
	if w.parents == nil {
		w.parents = make(map[*core.Node]bool)
	}
	var last *core.Node
	s.Sim.Members(func(m sim.Member) {
		c := componentOf(m)
		if c.parent != nil && c.parent == last || w.parents[c.parent] {
			w.others = append(w.others, c)
			return
		}
		last, w.parents[c.parent], w.sentinels = c.parent, true, append(w.sentinels, c)
	})
	clear(w.parents)
}
