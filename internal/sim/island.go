package sim

import (
	"cmp"
	"slices"
)

// islands sorts bodies and actors into sets that act on each other and on no others.
type islands struct {
	// bodies and actors are by ID, and then island by island.
	bodies []*Body
	actors []*Actor
	ends   []islandEnd

	parents     []int32 // a forest over the bodies and then the actors
	spareBodies []*Body
	spareActors []*Actor
}

type islandEnd struct{ bodies, actors int32 }

// at returns the members of one island.
func (s *islands) at(i int) ([]*Body, []*Actor) {
	var start islandEnd
	if i > 0 {
		start = s.ends[i-1]
	}
	return s.bodies[start.bodies:s.ends[i].bodies], s.actors[start.actors:s.ends[i].actors]
}

// build finds the islands of the dynamic ones among some bodies, which are by ID, and of those actors that have joined.
func (s *islands) build(bodies []*Body, actors []*Actor) {
	s.bodies, s.actors, s.parents = emptied(s.bodies), emptied(s.actors), s.parents[:0]
	for _, b := range bodies {
		if b.gives() {
			b.index, s.bodies = s.plant(), append(s.bodies, b)
		}
	}
	for _, a := range actors {
		if a.Joined() {
			s.actors = append(s.actors, a)
		}
	}
	slices.SortFunc(s.actors, func(a, b *Actor) int { return cmp.Compare(a.index, b.index) })
	for _, a := range s.actors {
		a.part.slot = s.plant()
	}
	s.link()
	s.arrange()
}

func (s *islands) plant() int32 {
	s.parents = append(s.parents, int32(len(s.parents)))
	return int32(len(s.parents) - 1)
}

func (s *islands) link() {
	for _, b := range s.bodies {
		for i := range b.contacts.links {
			if other := b.contacts.links[i].other; b.contacts.pairs[i].count > 0 && other != nil && other.gives() {
				s.unite(b.index, other.index)
			}
		}
		for _, j := range b.joints {
			if other := j.across(b); other != nil && other.gives() {
				s.unite(b.index, other.index)
			}
		}
	}
	for _, a := range s.actors {
		for i := range a.part.rows {
			if other := a.part.rows[i].partner(); other >= 0 {
				s.unite(a.part.slot, other)
			}
		}
	}
}

func (s *islands) root(i int32) int32 {
	for s.parents[i] != i {
		s.parents[i] = s.parents[s.parents[i]]
		i = s.parents[i]
	}
	return i
}

// unite keeps every parent below its children, so that a root is its island's first member.
func (s *islands) unite(i, j int32) {
	i, j = s.root(i), s.root(j)
	s.parents[max(i, j)] = min(i, j)
}

// arrange is a counting sort by island, which keeps the order within each.
func (s *islands) arrange() {
	numbers := s.parents
	s.ends = s.ends[:0]
	for i, parent := range s.parents {
		if int(parent) == i {
			numbers[i], s.ends = int32(len(s.ends)), append(s.ends, islandEnd{})
		} else {
			numbers[i] = numbers[parent]
		}
		if i < len(s.bodies) {
			s.ends[numbers[i]].bodies++
		} else {
			s.ends[numbers[i]].actors++
		}
	}
	var start islandEnd
	for i, size := range s.ends {
		s.ends[i], start = start, islandEnd{start.bodies + size.bodies, start.actors + size.actors}
	}
	s.bodies, s.spareBodies = resized(s.spareBodies, len(s.bodies)), s.bodies
	s.actors, s.spareActors = resized(s.spareActors, len(s.actors)), s.actors
	for _, b := range s.spareBodies {
		end := &s.ends[numbers[b.index]]
		s.bodies[end.bodies] = b
		end.bodies++
	}
	for _, a := range s.spareActors {
		end := &s.ends[numbers[a.part.slot]]
		s.actors[end.actors] = a
		end.actors++
	}
	clear(s.spareBodies)
	clear(s.spareActors)
}
