package sim

import (
	"cmp"
	"iter"
	"slices"
)

// Member is a thing that can be in a world: a *Collider, *Body, *Joint or *Actor.
type Member interface {
	membership() *Membership
	enter(w *World) error
	leave(w *World)
}

// Membership is what every member embeds.
type Membership struct {
	// ID rises in the order of entering, which is the order of every loop whose order matters.
	ID      uint32
	Present bool
	// Owner is the component that the member stands for.
	Owner any
	// Home is the owner's note of where it entered. It comes back with the member on a Load.
	Home any
}

func (m *Membership) membership() *Membership { return m }

// MembershipOf returns the part that every member has.
func MembershipOf(m Member) *Membership { return m.membership() }

// entry is a line of the roster.
type entry struct {
	member Member
	home   any
}

// Add puts a member in the world.
func (w *World) Add(m Member) error {
	err := w.admit(w.lastID+1, entry{m, m.membership().Home})
	if err == nil {
		w.lastID++
	}
	return err
}

func (w *World) admit(id uint32, e entry) error {
	m := e.member.membership()
	m.ID, m.Home = id, e.home
	if err := e.member.enter(w); err != nil {
		return err
	}
	m.Present = true
	w.roster.Set(id, e)
	return nil
}

// Remove takes a member out of the world, with whatever cannot stay without it.
func (w *World) Remove(member Member) {
	if m := member.membership(); m.Present {
		m.Present = false
		w.roster.Delete(m.ID)
		member.leave(w)
	}
}

// Members yields the members from an ID on, in the order of entering.
func (w *World) Members(first uint32) iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for _, e := range w.roster.From(first) {
			if !yield(e.member) {
				return
			}
		}
	}
}

// Collider returns the collider, a body's own or the actor with an ID, or nil if it has gone.
func (w *World) Collider(id uint32) *Collider {
	switch m := w.roster.Get(id).member.(type) {
	case *Collider:
		return m
	case *Body:
		return &m.Collider
	case *Actor:
		return &m.Collider
	}
	return nil
}

// Actors returns the characters, in the order of entering.
func (w *World) Actors() []*Actor {
	if c := &w.crowd; c.untidy { // many that leave cost one pass
		c.actors = slices.DeleteFunc(c.actors, func(a *Actor) bool { return !a.Present })
		slices.SortFunc(c.actors, func(a, b *Actor) int { return cmp.Compare(a.ID, b.ID) })
		c.actors = slices.Compact(c.actors)
		for i, a := range c.actors {
			a.index = int32(i)
		}
		c.untidy, c.Stale, c.rooms.boxes = false, true, c.rooms.boxes[:0]
	}
	return w.crowd.actors
}
