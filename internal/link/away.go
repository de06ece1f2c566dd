package link

import (
	"weak"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/sim"
)

// home is where a component's node hung when it entered the world. It never changes.
type home struct {
	chain []core.INode
	place *spot // of a fixed collider; what moves has its pose in its state
}

// absence is a component that has left with its node, and may come back with
// it. Snapshots hold these too, or a replay could not add that node again.
type absence struct {
	// component is weak, since most removed nodes never return.
	component weak.Pointer[Component]
	// cut counts the levels from the component up to the node that was removed: -1 if none was.
	cut   int
	place spot
	state sim.Parked
}

// of returns the absent component, or nil if there is none any more.
func (a *absence) of() *Component {
	if a == nil {
		return nil
	}
	return a.component.Value()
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

// noteAbsence keeps the state of a component that has left, under the ID that it had.
func (s *Stage) noteAbsence(c *Component) {
	if c.disposed || c.present() || c.absence != 0 {
		return
	}
	// Looking at two for each that is added keeps those whose nodes are gone for good from piling up.
	for range 2 {
		from, dead := s.swept, uint32(0)
		s.swept = 0
		for id, a := range s.absent.From(from) {
			if s.swept = id + 1; a.component.Value() == nil {
				dead = id
			}
			break
		}
		s.absent.Delete(dead)
	}
	c.absence = sim.MembershipOf(c.Member).ID
	s.absent.Set(c.absence, &absence{weak.Make(c), c.cut(), c.spot(), sim.Park(c.Member)})
}

func (s *Stage) endAbsence(c *Component) {
	s.absent.Delete(c.absence)
	c.absence = 0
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
		c.Stage.watch.stranded = append(c.Stage.watch.stranded, c)
		return
	}
	c.rehang(cut)
	detach(c.level(cut))
	if cut > 0 {
		c.setSpot(a.place)
	}
}
