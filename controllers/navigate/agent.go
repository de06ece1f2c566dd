package navigate

import (
	"cmp"
	"math"
	"slices"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate/internal/steer"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
)

// agent is a character that has an order, or settings of its own.
type agent struct {
	steer.Agent
	self, target member
	preferences  preferences
	// held is the input that the order last gave.
	held steer.Input
	mesh *mesh
}

func (a *agent) visit(v *fields.Visitor) {
	v.ID(&a.self.id, &a.target.id)
	a.preferences.visit(v)
	a.State.Visit(v)
	v.Within(1e30, &a.held.Move)
	v.Bool(&a.held.Jump, &a.held.Stoop)
}

// visit lists the navigator's fields, for snapshots, the hash and saved games. The world's members are in place when it reads.
func (n *Navigator) visit(v *fields.Visitor) {
	if v.Reading() {
		clear(n.byNode)
	} else {
		n.refresh()
	}
	n.crowd.Visit(v)
	last := uint32(0)
	fields.List(v, &n.agents, math.MaxInt32, func(slot **agent, v *fields.Visitor) {
		if v.Reading() {
			*slot = new(agent)
		}
		a := *slot
		if a.visit(v); v.Reading() {
			v.Require(a.self.id > last)
			if a.self, a.target, last = n.core.member(a.self.id), n.core.member(a.target.id), a.self.id; a.self.present() {
				n.byNode[a.self.node().GetNode()] = a
			}
		}
	})
}

// refresh finds the characters that have been swapped for the other type, and puts the agents in order.
func (n *Navigator) refresh() {
	for _, a := range n.agents {
		n.unsorted = a.self.renew() || n.unsorted
		a.target.renew()
	}
	if n.unsorted {
		slices.SortFunc(n.agents, func(a, b *agent) int { return cmp.Compare(a.self.id, b.self.id) })
		n.unsorted = false
	}
}

// prune drops the agents that have left the world, or hold nothing. It ends the orders that the game has overruled.
func (n *Navigator) prune() {
	plain := preferencesOf(DefaultSettings())
	n.agents = slices.DeleteFunc(n.agents, func(a *agent) bool {
		if a.self.character == nil {
			return true
		}
		if !a.self.present() || a.overruled() {
			a.release()
		}
		spent := !a.self.present() || a.Status == steer.Idle && a.preferences == plain
		if spent {
			delete(n.byNode, a.self.node().GetNode())
		}
		return spent
	})
}

// agentOf returns nil for a character that has none.
func (n *Navigator) agentOf(c controllers.Character) *agent {
	if n == nil || n.world == nil || link.IsNil(c) {
		return nil
	}
	self := memberOf(c)
	if !self.present() {
		return nil
	}
	a := n.byNode[self.node().GetNode()]
	if a != nil && a.self != self && a.self.renew() {
		n.unsorted = true
	}
	return a
}

func (n *Navigator) agentFor(c controllers.Character) *agent {
	a := n.agentOf(c)
	if a == nil {
		a = &agent{self: memberOf(c), preferences: preferencesOf(DefaultSettings())}
		n.agents, n.unsorted, n.byNode[a.self.node().GetNode()] = append(n.agents, a), true, a
	}
	return a
}

func (a *agent) order(goal geom.Vec, target controllers.Character) {
	if a.overruled() {
		a.release()
	}
	a.Order(goal)
	a.held.Move, a.target = geom.From32(a.self.character.Input().Move), member{}
	if target != nil {
		a.target = memberOf(target)
	}
}

// overruled reports whether the game has given a move of its own.
func (a *agent) overruled() bool {
	return a.Status != steer.Idle && geom.From32(a.self.character.Input().Move) != a.held.Move
}

// release drops the order, and lets go of what it holds.
func (a *agent) release() {
	if a.Status != steer.Idle && !a.overruled() {
		a.self.character.Move(math32.Vector3{})
	}
	a.press(steer.Input{})
	a.Halt()
	a.target, a.held = member{}, steer.Input{}
}

// press touches a button only when the order changes it, so that the game may use it too.
func (a *agent) press(in steer.Input) {
	c := a.self.character
	if in.Press {
		c.Jump()
	} else if a.held.Jump && !in.Jump {
		c.ReleaseJump()
	}
	if in.Stoop != a.held.Stoop {
		c.Crouch(in.Stoop)
	}
	a.held.Jump, a.held.Stoop = in.Press || a.held.Jump && in.Jump, in.Stoop
}
