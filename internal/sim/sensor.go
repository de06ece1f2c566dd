package sim

import (
	"cmp"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/idmap"
	"github.com/surefoot-go/surefoot/internal/space"
)

// An actor finds the zones in the space for itself. The rest is found here, once all has moved:
// which of those zones a dynamic body is in, and who is in a zone that an actor wears.

// sensors is the world's memory of that.
type sensors struct {
	stays
	worn []worn // by ID

	// These are working memory.
	now      []stay
	visitors []*Collider
	gone     []uint32
}

// meeting is how something has met a zone in a tick.
type meeting uint8

const (
	missed meeting = iota
	crossed
	within
)

// travel is the way of a zone's frame through a tick.
type travel struct{ from, to geom.Pose }

// meets sweeps a piece, which has just made a move, against one of a zone. As seen from a zone that turns, that is an arc, taken in chords.
func (t *travel) meets(zone, p *geom.Piece, move geom.Vec) meeting {
	if p.Bounds.Touches(&zone.Bounds) {
		if gap, _ := p.GapTo(zone, geom.Vec{}); gap < -geom.Graze {
			return within
		}
	}
	turn, center := t.to.Rot.Mul(t.from.Rot.Inverse()).Vector(), p.Bounds.Center()
	chords, end := int(turn.Len()/sensorChord)+1, geom.Vec{}
	for i := range chords {
		back := float64(i+1) / float64(chords) // the share of the tick, from its end
		then := geom.Pose{Pos: t.to.Pos.Lerp(t.from.Pos, back), Rot: geom.Turn(turn.Scale(-back)).Mul(t.to.Rot)}
		start := t.to.Apply(then.Local(center.Step(move, -back))).Sub(center)
		if way := end.Sub(start); way.Len2() > geom.Graze*geom.Graze && new(p.Bounds.Moved(start).Swept(way)).Touches(&zone.Bounds) {
			if _, _, hit := p.SweepTo(zone, start, way, 1); hit {
				return crossed
			}
		}
		end = start
	}
	return missed
}

// meeting returns how an actor, or any solid part of a body, has met the pieces of a zone.
func (t *travel) meeting(zone geom.Pieces, layers Layers, who *Collider) (most meeting) {
	var p geom.Piece
	try := func(move geom.Vec) {
		for i := 0; i < len(zone) && most != within; i++ {
			most = max(most, t.meets(&zone[i], &p, move))
		}
	}
	if a := who.Actor; a != nil {
		if !a.Layers.Meets(layers) {
			return missed
		}
		if p.Bounds.Set(a.Center, a.Volume.Half); a.Volume.Radius > 0 {
			p.Kind = geom.RoundPiece
			p.SetRound(a.Center.Sub(a.Volume.Half), a.Center.Add(a.Volume.Half), a.Volume.Radius)
		}
		place, previous := a.portable().Places()
		try(place.Sub(*previous))
		return most
	}
	b := who.Body
	for _, part := range b.parts {
		if part.Layers.Meets(layers) {
			part.Piece(&p, space.Bevelled)
			try(b.position.Sub(b.Previous.Apply(b.center)))
		}
	}
	return most
}

// sense reports the comings and goings of a tick.
func (w *World) sense() {
	n := &w.sensors
	if w.HasSensors() || n.ofBodies.Len() > 0 {
		n.visitors = emptied(n.visitors)
		for _, b := range w.awake.all() {
			w.listVisitors(b)
		}
		for _, c := range n.sortedVisitors() {
			w.senseBody(c.Body)
		}
	}
	if len(n.worn) > 0 || n.ofWorn.Len() > 0 {
		w.senseWorn()
	}
}

func (n *sensors) sortedVisitors() []*Collider {
	slices.SortFunc(n.visitors, func(a, b *Collider) int { return cmp.Compare(a.ID, b.ID) })
	n.visitors = slices.Compact(n.visitors)
	return n.visitors
}

// listVisitors lists a body that is awake, and those that the zones on it may have come to or left.
func (w *World) listVisitors(b *Body) {
	w.sensors.visitors = append(w.sensors.visitors, &b.Collider)
	for _, zone := range b.colliders {
		if zone.Senses {
			w.listBodies(zone.Swept())
		}
	}
}

func (w *World) listBodies(region *geom.Box) {
	for _, c := range w.workers.main().Moving(region, Layers{}) {
		if c := colliderOf(c); c.Dynamic() {
			w.sensors.visitors = append(w.sensors.visitors, &c.Body.Collider)
		}
	}
}

func (w *World) senseBody(b *Body) {
	n, s := &w.sensors, w.workers.main()
	before := n.ofBodies.Get(b.ID)
	if !b.Kinematic {
		region := geom.Around(b.position, geom.Splat(b.radius)).Swept(b.Previous.Apply(b.center).Sub(b.position))
		for _, c := range s.Sensors(&region) {
			zone := colliderOf(c)
			t := travel{geom.At(geom.Vec{}), geom.At(geom.Vec{})}
			if zone.Body == b {
				continue
			} else if zone.Body != nil {
				t = travel{zone.Body.Previous, zone.Body.Pose}
			}
			s.Begin()
			s.Add(c, &region)
			met := t.meeting(s.Pieces, c.Layers, &b.Collider)
			if w.note(before, zone, zone, &b.Collider, met); met != missed && c.Zone == Water && t.from != t.to && !b.waiting {
				b.Wake()
			}
		}
	}
	w.endStays(&n.ofBodies, b.ID, &b.Collider)
}

// note takes in how someone has met a zone. other is the one of the two that a list would name.
func (w *World) note(before *stayList, other, zone, who *Collider, met meeting) {
	known := slices.ContainsFunc(before.all(), func(s stay) bool { return s.id == other.ID })
	if met != missed && !known {
		if w.reportStay(Entered, zone, who); met == crossed {
			w.reportStay(Exited, zone, who)
		}
	}
	if met == within {
		w.sensors.now = append(w.sensors.now, stay{other.ID, other})
	}
}

// endStays puts what has been noted in the place of a list, and reports those who have left.
func (w *World) endStays(lists *idmap.Map[*stayList], id uint32, own *Collider) {
	n, before := &w.sensors, lists.Get(id).all()
	for _, old := range before {
		switch {
		case slices.ContainsFunc(n.now, func(s stay) bool { return s.id == old.id }):
		case lists == &n.ofBodies:
			w.reportStay(Exited, old.other, own)
		case w.Collider(old.id) != nil:
			w.reportStay(Exited, own, w.Collider(old.id))
		}
	}
	if len(n.now) == 0 {
		lists.Delete(id)
	} else if !slices.Equal(before, n.now) {
		lists.Set(id, &stayList{own, slices.Clone(n.now)})
	}
	n.now = emptied(n.now)
}

func (w *World) reportStay(kind EventType, zone, who *Collider) {
	e := Event{Type: kind, Actor: who.Actor, Body: who.Body, Other: zone}
	if who.Actor != nil {
		feet, _ := who.Actor.portable().Places()
		e.Point = *feet
	} else {
		e.Point = who.Body.Pose.Pos
	}
	w.Events = append(w.Events, e)
}
