package link

import (
	"slices"
	"weak"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/sim"
)

// home is where a component's node hung when it entered the world. It never changes.
type home struct {
	chain []core.INode
	place *written // of a fixed collider; what moves has its pose in its state
}

// absence is a component that has left with its node, and may come back with
// it. Snapshots hold these too, or a replay could not add that node again.
type absence struct {
	// component is weak, since most removed nodes never return.
	component weak.Pointer[Component]
	// cut counts the levels from the component up to the node that was removed: -1 if none was.
	cut   int
	place written
	state sim.Parked
}

func (c *Component) place() written { return written{c.node.Position(), c.node.Quaternion()} }

func (c *Component) setPlace(place written) {
	c.node.SetQuaternionQuat(&place.rotation)
	c.node.SetPositionVec(&place.position)
}

// level returns the component itself for 0, then its node, then that node's ancestors.
func (c *Component) level(i int) core.INode {
	if i == 0 {
		return c.Self
	}
	return c.chain[i-1]
}

// cut returns the lowest level that no longer hangs from the next, or -1.
func (c *Component) cut() int {
	for i, parent := range c.chain {
		if child := c.level(i); child.Parent() == nil || indexIn(parent.GetNode(), child) < 0 {
			return i
		}
	}
	return -1
}

// rehang puts the levels under top back under their parents.
func (c *Component) rehang(top int) {
	for i := top - 1; i >= 0; i-- {
		parent, child := c.level(i+1), c.level(i)
		if indexIn(parent.GetNode(), child) < 0 && !child.IsAncestorOf(parent) {
			detach(child)
			parent.GetNode().Add(child)
		}
	}
}

// noteAbsences brings the list up to date, in a copy, since snapshots share it.
func (s *Stage) noteAbsences(left []*Component) {
	over := func(a absence) bool {
		c := a.component.Value()
		return c == nil || c.disposed || c.present()
	}
	if slices.ContainsFunc(s.absent, over) {
		s.absent = slices.DeleteFunc(slices.Clone(s.absent), over)
	}
	for _, c := range left {
		if !c.present() {
			s.absent = append(s.absent, absence{weak.Make(c), c.cut(), c.place(), sim.Park(c.Member)})
		}
	}
}

// resume makes a component absent again as it was then. The nodes in needed stay in the scene.
func (a *absence) resume(c *Component, needed map[*core.Node]bool) {
	cut := min(a.cut, len(c.chain)-1)
	for cut > 0 && needed[c.level(cut).GetNode()] {
		cut--
	}
	c.disposed, c.Member = false, a.state.Resume(c.Member)
	if cut < 0 {
		c.rehang(1)
		return
	}
	c.rehang(cut)
	detach(c.level(cut))
	if cut > 0 {
		c.setPlace(a.place)
	}
}
