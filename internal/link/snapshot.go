package link

import (
	"slices"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/sim"
)

// Snapshot is the simulation's, and the nodes that steer its bodies.
type Snapshot struct {
	Sim     sim.Snapshot
	steered []steeredNode
	absent  []absence
}

type steeredNode struct {
	component   *Component
	node, wrote written
	steering    steering
}

// Save writes the state to a snapshot.
func (s *Stage) Save(into *Snapshot) {
	s.Sync()
	s.Sim.Save(&into.Sim)
	into.steered, into.absent = into.steered[:0], slices.Clip(s.absent)
	for _, b := range s.Sim.Bodies() {
		if c := b.Owner.(*Component); c.steering != nil {
			into.steered = append(into.steered, steeredNode{c, c.place(), c.wrote, *c.steering})
		}
	}
}

// Load goes back to a snapshot, and the scene with it.
func (s *Stage) Load(from *Snapshot) error {
	s.look()
	gone, back, err := s.Sim.Load(&from.Sim)
	s.rearrange(gone, back, from.absent)
	for _, b := range s.Sim.Bodies() {
		c := b.Owner.(*Component)
		c.wrote = c.place()
	}
	for _, a := range s.Sim.Actors() {
		c := a.Owner.(*Component)
		c.wrote.position = c.node.Position()
	}
	s.Draw(sim.Frame{Share: 1}, 0)
	for _, saved := range from.steered {
		c := saved.component
		c.setPlace(saved.node)
		c.wrote, *c.steering = saved.wrote, saved.steering
	}
	return err
}

// rearrange makes the scene match a simulation that has been loaded.
func (s *Stage) rearrange(gone, back []sim.Member, absent []absence) {
	sameAbsences := len(absent) == len(s.absent) && (len(absent) == 0 || &absent[0] == &s.absent[0])
	if len(gone)+len(back) == 0 && sameAbsences {
		return
	}
	for _, m := range gone {
		componentOf(m).retire()
	}
	for _, m := range back {
		componentOf(m).reinstate(m)
	}
	needed := map[*core.Node]bool{s.Root.GetNode(): true}
	s.Sim.Members(func(m sim.Member) {
		for _, node := range componentOf(m).chain {
			needed[node.GetNode()] = true
		}
	})
	for _, m := range gone {
		if c := componentOf(m); !needed[c.node] {
			detach(c.Owner)
		}
	}
	s.absent = absent
	for i := range absent {
		if c := absent[i].component.Value(); c != nil && !c.present() {
			absent[i].resume(c, needed)
		}
	}
	s.Notice()
}

// retire takes a component off its node, after its member has left the simulation.
func (c *Component) retire() {
	if c.Stage.carriers[c.node] == c {
		delete(c.Stage.carriers, c.node)
	}
	c.disposed = true
	detach(c.Self)
}

// reinstate hangs a component where it was, after its member has come back to the simulation.
func (c *Component) reinstate(m sim.Member) {
	home := sim.MembershipOf(m).Home.(*home)
	if _, fixed := m.(*sim.Collider); fixed && c.Return != nil && c.Stage.carriers[c.node] == nil {
		c.setPlace(*home.place)
	}
	c.Member, c.disposed, c.drawn, c.chain = m, false, hasGeometry(c.Owner), home.chain
	c.rehang(len(c.chain))
	c.parent = parentOf(c.node)
	c.entered()
}
