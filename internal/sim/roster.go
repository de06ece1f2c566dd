package sim

import "slices"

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

type entry struct {
	member Member
	id     uint32
	home   any
}

// roster lists the members. Snapshots share its entries until it next changes.
type roster struct {
	entries []entry
	shared  bool
	untidy  bool // entries, and the world's lists by type, are out of date
}

func (r *roster) own() {
	if r.shared {
		r.entries, r.shared = slices.Clone(r.entries), false
	}
}

// Add puts a member in the world.
func (w *World) Add(m Member) error {
	e := entry{m, w.lastID + 1, m.membership().Home}
	if err := w.admit(e); err != nil {
		return err
	}
	w.lastID++
	w.roster.own()
	w.roster.entries = append(w.roster.entries, e)
	w.list(m)
	return nil
}

func (w *World) admit(e entry) error {
	m := e.member.membership()
	m.ID, m.Home = e.id, e.home
	err := e.member.enter(w)
	m.Present = err == nil
	switch member := e.member.(type) {
	case *Collider:
		w.byID[m.ID] = member
	case *Body:
		w.byID[m.ID] = &member.Collider
	case *Actor:
		w.byID[m.ID] = &member.Collider
	}
	return err
}

// Remove takes a member out of the world, with whatever cannot stay without it.
func (w *World) Remove(m Member) {
	if m.membership().Present {
		m.membership().Present = false
		m.leave(w)
		delete(w.byID, m.membership().ID)
		w.roster.untidy = true
	}
}

// Members calls visit for each member, in the order of entering. visit may remove members.
func (w *World) Members(visit func(Member)) {
	for _, e := range w.roster.entries {
		if e.current() {
			visit(e.member)
		}
	}
}

func (e entry) current() bool {
	m := e.member.membership()
	return m.Present && m.ID == e.id
}

// tidy drops the members that have left, many at a time.
func (w *World) tidy() {
	if !w.roster.untidy {
		return
	}
	w.roster.own()
	w.roster.entries = slices.DeleteFunc(w.roster.entries, func(e entry) bool { return !e.current() })
	w.relist()
}

func (w *World) relist() {
	w.roster.untidy = false
	w.bodies, w.joints, w.terrains = emptied(w.bodies), emptied(w.joints), emptied(w.terrains)
	w.crowd.actors, w.crowd.Stale, w.moving.stale = emptied(w.crowd.actors), true, true
	for _, e := range w.roster.entries {
		w.list(e.member)
	}
}

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

func (w *World) list(m Member) {
	switch m := m.(type) {
	case *Body:
		w.bodies = append(w.bodies, m)
	case *Joint:
		w.joints = append(w.joints, m)
	case *Actor:
		m.index = int32(len(w.crowd.actors))
		w.crowd.actors, w.crowd.Stale = append(w.crowd.actors, m), true
	case *Collider:
		if m.Voxels != nil {
			w.terrains = append(w.terrains, m)
		}
	}
}

// Bodies returns the moving bodies, in the order of entering.
func (w *World) Bodies() []*Body {
	w.tidy()
	return w.bodies
}

// Actors returns the characters, in the order of entering.
func (w *World) Actors() []*Actor {
	w.tidy()
	return w.crowd.actors
}
