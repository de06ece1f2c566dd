package link

import (
	"math"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/idmap"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Snapshot is the simulation's, and the nodes that steer its bodies.
type Snapshot struct {
	Sim     sim.Snapshot
	steered []steeredNode
	absent  idmap.Map[*absence]
	turn    turn
	origin  geom.Vec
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
	into.origin = s.Origin
	into.steered, into.absent, into.turn = into.steered[:0], s.absent.Share(), s.watch.turn
	for _, c := range s.kinematic.From(0) {
		into.steered = append(into.steered, steeredNode{c, c.place(), c.wrote, *c.steering})
	}
}

// Load goes back to a snapshot, and the scene with it.
func (s *Stage) Load(from *Snapshot) error {
	s.look()
	s.MoveOrigin(from.origin)
	absent := s.absent.Share()
	gone, back, err := s.Sim.Load(&from.Sim)
	s.rearrange(gone, back, absent, from.absent)
	s.watch.turn = from.turn
	for _, b := range s.Sim.AppendMoved(s.moved[:0]) { // no other has been loaded
		b.Owner.(*Component).Retype()
		s.Sim.Redraw(b)
	}
	s.eachTouched(0, math.MaxInt, func(c *Component, b *sim.Body) {
		c.wrote = c.place()
		s.Sim.Redraw(b)
	})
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
func (s *Stage) rearrange(gone, back []sim.Member, absent, wanted idmap.Map[*absence]) {
	var resumed []uint32
	idmap.Compare(absent, wanted, func(id uint32, now, then *absence) {
		if c := now.of(); c != nil {
			c.absence = 0
		}
		if then.of() != nil {
			resumed = append(resumed, id)
		}
	})
	if s.absent = wanted; len(gone)+len(back)+len(resumed) == 0 {
		return
	}
	for _, m := range gone {
		componentOf(m).retire()
	}
	for _, m := range back {
		componentOf(m).reinstate(m)
	}
	needed := map[*core.Node]bool{s.Root.GetNode(): true}
	for m := range s.Sim.Members(0) {
		for _, node := range componentOf(m).chain {
			needed[node.GetNode()] = true
		}
	}
	for _, m := range gone {
		if c := componentOf(m); !needed[c.node] {
			detach(c.Owner)
		}
	}
	for _, id := range resumed {
		a := wanted.Get(id)
		if c := a.of(); c != nil && !c.present() {
			c.absence = id
			a.resume(c, needed)
		}
	}
	s.Notice()
}

// retire takes a component off its node, after its member has left the simulation.
func (c *Component) retire() {
	c.left()
	c.disposed = true
	detach(c.Self)
}

// reinstate hangs a component where it was, after its member has come back to the simulation.
func (c *Component) reinstate(m sim.Member) {
	home := sim.MembershipOf(m).Home.(*home)
	if _, fixed := m.(*sim.Collider); fixed && c.Return != nil && c.Stage.carriers[c.node] == nil {
		c.setSpot(*home.place)
	}
	c.Member, c.disposed, c.drawn, c.chain = m, false, hasGeometry(c.Owner), home.chain
	c.rehang(len(c.chain))
	c.parent = parentOf(c.node)
	c.entered()
}
