package sim

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/idmap"
)

// stays say who is in which zone. They are kept by the side that looks, so that a tick visits only what has moved.
type stays struct {
	ofBodies idmap.Map[*stayList] // the zones that each is in
	ofWorn   idmap.Map[*stayList] // who is in each
}

func (s *stays) share() stays { return stays{s.ofBodies.Share(), s.ofWorn.Share()} }

// stayList never changes once it is in a map.
type stayList struct {
	own  *Collider
	list []stay
}

type stay struct {
	id uint32
	// other is the collider of id. It is kept for the event of leaving a zone that has been removed.
	other *Collider
}

func (l *stayList) all() []stay {
	if l == nil {
		return nil
	}
	return l.list
}

// listsOf returns the map that has a member's stays, or nil.
func (s *stays) listsOf(member Member) *idmap.Map[*stayList] {
	switch m := member.(type) {
	case *Body:
		return &s.ofBodies
	case *Collider:
		if m.Wearer != nil {
			return &s.ofWorn
		}
	}
	return nil
}

// stayFields hashes or writes a member's stays, but for those with what has been removed.
func (w *World) stayFields(v *fields.Visitor, member Member) {
	lists := w.sensors.listsOf(member)
	if lists == nil {
		return
	}
	for _, s := range lists.Get(member.membership().ID).all() {
		if w.Collider(s.id) != nil {
			v.ID(&s.id)
		}
	}
	v.ID(new(uint32(0)))
}

// readStays reads what stayFields wrote. The colliders are left for rejoin.
func (s *stays) readStays(v *fields.Visitor, member Member, id uint32) {
	lists := s.listsOf(member)
	if lists == nil {
		return
	}
	var list []stay
	for {
		var other uint32
		if fields.Whole(v, &other, math.MaxUint32); other == 0 {
			break
		}
		list = append(list, stay{id: other})
	}
	if list != nil {
		lists.Set(id, &stayList{list: list})
	}
}

// rejoin finds the colliders of stays that have been read, and drops those that cannot be.
func (s *stays) rejoin(w *World) {
	for _, lists := range [...]*idmap.Map[*stayList]{&s.ofBodies, &s.ofWorn} {
		for id, l := range lists.From(0) {
			l.own = w.Collider(id)
			for i := range l.list {
				l.list[i].other = w.Collider(l.list[i].id)
			}
			l.list = slices.DeleteFunc(l.list, func(stay stay) bool {
				c := stay.other
				return c == nil || lists == &s.ofWorn && c.Actor == nil && c.Body == nil || lists == &s.ofBodies && (c.Solid == nil || !c.Senses)
			})
		}
	}
}
