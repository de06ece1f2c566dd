package link

import (
	"cmp"
	"slices"

	"github.com/surefoot-go/surefoot/internal/sim"
)

// watch finds the components that have left the scene or come back, at a cost that follows
// what has changed. g3n announces Add and Remove. RemoveAll is silent, so each tick also
// counts the children of every group, and looks at a few components in turn.
type watch struct {
	root   *branch
	groups []*branch
	queued []*branch
	// shuffled says that some queued branch may have lost a child.
	shuffled bool
	searches int // by hangs, since the last Notice
	epoch    uint32
	// suspects leave the world at the next Notice, unless it finds them. returning then try to come back.
	suspects, returning []*Component
	// stranded are in the scene, but could not come back without a body that is gone.
	stranded []*Component
	turn     turn
}

// turn is the IDs from which the next tick looks at members for silent removals, and at bodies for moved nodes.
type turn struct{ member, body uint32 }

// membersPerTick and bodiesPerTick keep a world of any size from paying for all that it holds in every tick.
const membersPerTick, bodiesPerTick = 64, 512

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
	const perNotice = 64 // searches among siblings that cost about as much as one Notice
	w := &c.Stage.watch
	if !w.shuffled || !c.intact() {
		return c.intact()
	}
	if w.searches++; w.searches > perNotice {
		c.Stage.Notice()
		return c.present()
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
func (s *Stage) Patrol() { s.watch.turn.member = s.look() }

// look finds what the next Patrol will, and returns the member whose turn comes after.
func (s *Stage) look() (next uint32) {
	w := &s.watch
	for _, b := range w.groups {
		if len(b.node.Children()) != b.length {
			w.queue(b, true)
		}
	}
	s.Notice()
	count := 0
	for m := range s.Sim.Members(w.turn.member) {
		if count++; count > membersPerTick {
			next = sim.MembershipOf(m).ID
			break
		}
		if c := componentOf(m); !c.intact() {
			c.suspect()
		}
	}
	s.Notice()
	s.Settle()
	return next
}

// suspect has the next Notice look for a component that does not hang where it did.
func (c *Component) suspect() {
	w := &c.Stage.watch
	for b := c.branch; b != nil; b = b.parent {
		if len(b.node.Children()) != b.length {
			w.queue(b, true)
		}
	}
	w.suspects = append(w.suspects, c)
}

// Notice takes out the components whose nodes have left the scene, and puts back those that have returned.
func (s *Stage) Notice() {
	w := &s.watch
	if len(w.queued)+len(w.suspects)+len(w.returning) == 0 {
		return
	}
	w.epoch, w.searches, w.shuffled = w.epoch+1, 0, false
	for _, b := range w.queued {
		if !b.pruned && (b.shuffled || len(b.node.Children()) != b.length) {
			w.trim(b)
		}
	}
	for _, b := range w.queued {
		if b.queued, b.shuffled = false, false; !b.pruned {
			s.grow(b)
		}
	}
	for _, c := range w.suspects {
		if c.seen != w.epoch && c.present() {
			c.leave()
		}
	}
	s.bringBack()
	for _, c := range w.suspects {
		if c.seen != w.epoch {
			c.branch = nil
		}
		s.noteAbsence(c)
	}
	clear(w.queued)
	clear(w.suspects)
	w.queued, w.suspects = w.queued[:0], w.suspects[:0]
}

// bringBack lets the returning components in, bodies before what rides on them.
func (s *Stage) bringBack() {
	w := &s.watch
	if slices.ContainsFunc(w.returning, func(c *Component) bool { return !needsOthers(c.Member) }) {
		w.returning, w.stranded = append(w.returning, w.stranded...), nil
	}
	slices.SortStableFunc(w.returning, func(a, b *Component) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(sim.MembershipOf(a.Member).ID, sim.MembershipOf(b.Member).ID))
	})
	for _, c := range slices.Compact(w.returning) {
		if c.disposed || c.present() || c.branch == nil || c.branch.pruned || !c.intact() {
			continue
		}
		if c.comeBack(); !c.present() {
			w.stranded = append(w.stranded, c)
			s.noteAbsence(c)
		}
	}
	clear(w.returning)
	w.returning = w.returning[:0]
}

func rank(c *Component) int {
	if needsOthers(c.Member) {
		return 1
	}
	return 0
}

// comeBack leaves the component out if it no longer fits, as a joint whose other body is gone.
func (c *Component) comeBack() {
	at := c.Stage.AffineOf(c.node)
	if at.Check() == nil && (c.Return == nil || c.Return(at) == nil) {
		_ = c.enter()
	}
}

// found takes note of a component under a branch.
func (s *Stage) found(c *Component, b *branch) {
	w := &s.watch
	if c.disposed || b.node.GetNode() != c.node || c.drawn && !hasGeometry(c.Owner) {
		return
	}
	moved := !c.intact()
	if _, fixed := c.Member.(*sim.Collider); fixed && moved && c.Return != nil {
		c.leave() // it has a new parent, so a new place
	}
	c.seen, c.parent, c.branch = w.epoch, parentOf(c.node), b
	if moved {
		c.chain = b.chain()
	}
	for group := b.parent; group != nil && group.group == 0; group = group.parent {
		w.groups = append(w.groups, group)
		group.group = len(w.groups)
	}
	if body, ok := c.Member.(*sim.Body); ok && !body.Kinematic && b.parent != nil && (moved || b.parent.frame == nil) {
		b.parent.frame = new(Affine) // unlike any, so that the next Draw puts its nodes right
	}
	if !c.present() {
		w.returning = append(w.returning, c)
	}
}
