package sim

import (
	"cmp"
	"slices"
)

// setBit is a body's mark of being in one of the world's sets.
type setBit uint8

const (
	awake    setBit = 1 << iota // takes part in the next tick
	undrawn                     // has fallen asleep since the last AppendMoved
	unsaved                     // has fallen asleep since the last Save
	unpaired                    // has got or lost a leaf since its neighbours were found
)

// named is a body with its ID, so that ordering a list reads no body.
type named struct {
	id   uint32
	body *Body
}

func byID(a, b named) int { return cmp.Compare(a.id, b.id) }

func findID(list []named, id uint32) (index int, found bool) {
	return slices.BinarySearchFunc(list, id, func(n named, id uint32) int { return cmp.Compare(n.id, id) })
}

// bodySet is a list by ID. Changes are cheap, and are put in order together when it is next read.
type bodySet struct {
	bit setBit
	// ordered and added have no body where one has been removed.
	ordered, added []named
	changed        bool
	bodies         []*Body // those of ordered
}

func (s *bodySet) add(b *Body) {
	if b.sets&s.bit == 0 {
		b.sets, s.added, s.changed = b.sets|s.bit, append(s.added, named{b.ID, b}), true
	}
}

func (s *bodySet) remove(b *Body) {
	const searchable = 256
	if b.sets&s.bit == 0 {
		return
	}
	if len(s.added) > searchable {
		s.order()
	}
	if i, found := findID(s.ordered, b.ID); found && s.ordered[i].body == b {
		s.ordered[i].body = nil
	} else {
		s.added[slices.Index(s.added, named{b.ID, b})].body = nil
	}
	b.sets, s.changed = b.sets&^s.bit, true
}

func (s *bodySet) empty() {
	for _, b := range s.all() {
		b.sets &^= s.bit
	}
	s.ordered, s.bodies = emptied(s.ordered), emptied(s.bodies)
}

// all returns the bodies. Adding and removing do not change that list until the next call.
func (s *bodySet) all() []*Body {
	if s.changed {
		s.order()
		s.bodies, s.changed = resized(emptied(s.bodies), len(s.ordered)), false
		for i, n := range s.ordered {
			s.bodies[i] = n.body
		}
	}
	return s.bodies
}

func (s *bodySet) order() {
	removed := func(n named) bool { return n.body == nil }
	s.ordered, s.added = slices.DeleteFunc(s.ordered, removed), slices.DeleteFunc(s.added, removed)
	slices.SortFunc(s.added, byID)
	old, fresh := len(s.ordered), len(s.added)
	for s.ordered = append(s.ordered, s.added...); fresh > 0; { // merges from the end
		if old > 0 && s.ordered[old-1].id > s.added[fresh-1].id {
			s.ordered[old+fresh-1], old = s.ordered[old-1], old-1
		} else {
			s.ordered[old+fresh-1], fresh = s.added[fresh-1], fresh-1
		}
	}
	s.added = emptied(s.added)
}
