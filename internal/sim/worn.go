package sim

import (
	"cmp"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Wearer returns the actor that wears a zone, and the pose of its feet and facing. With no actor, the zone senses nothing.
type Wearer func() (*Actor, geom.Pose)

// worn is a zone on an actor. It is not in the space, since actors move while others read that.
type worn struct {
	*Collider
	actor *Actor
	travel
}

func (w *World) wear(c *Collider) {
	n := &w.sensors
	i, _ := slices.BinarySearchFunc(n.worn, c.ID, func(z worn, id uint32) int { return cmp.Compare(z.ID, id) })
	n.worn = slices.Insert(n.worn, i, worn{Collider: c})
}

func (w *World) takeOff(c *Collider) {
	w.sensors.worn = slices.DeleteFunc(w.sensors.worn, func(z worn) bool { return z.Collider == c })
}

// follow takes the zone to its wearer.
func (z *worn) follow() {
	z.from = z.to
	if z.actor, z.to = z.Wearer(); z.actor != nil {
		z.Place(z.to.Mul(*z.Local))
	}
}

// placeWorn comes before a tick too, so that what the game has done at once, such as a teleport, is not swept.
func (w *World) placeWorn() {
	for i := range w.sensors.worn {
		w.sensors.worn[i].follow()
	}
}

func (w *World) senseWorn() {
	n, s := &w.sensors, w.workers.main()
	n.gone = n.gone[:0]
	for id := range n.ofWorn.From(0) {
		if w.Collider(id) == nil {
			n.gone = append(n.gone, id)
		}
	}
	for _, id := range n.gone {
		w.endStays(&n.ofWorn, id, n.ofWorn.Get(id).own)
	}
	for i := range n.worn {
		z := &n.worn[i]
		if z.follow(); z.actor != nil {
			region := *z.Bounds()
			if z.from.Rot != z.to.Rot {
				region = geom.Around(z.to.Pos, geom.Splat(z.Shape.RadiusAbout(z.Local.Local(geom.Vec{}))))
			}
			for _, who := range w.visitorsOf(z.Collider, z.actor, region.Swept(z.from.Pos.Sub(z.to.Pos))) {
				w.note(n.ofWorn.Get(z.ID), who, z.Collider, who, z.meeting(s.Pieces, z.Layers, who))
			}
		}
		w.endStays(&n.ofWorn, z.ID, z.Collider)
	}
}

// visitorsOf gathers the pieces of a zone, and returns by ID those whom it could sense in a region.
func (w *World) visitorsOf(zone *Collider, wearer *Actor, region geom.Box) []*Collider {
	n, s := &w.sensors, w.workers.main()
	w.Refresh()
	n.visitors, s.ids = emptied(n.visitors), w.crowd.appendIn(s.ids[:0], &region)
	for _, i := range s.ids {
		if a := w.crowd.actors[i]; a != wearer {
			n.visitors = append(n.visitors, &a.Collider)
		}
	}
	if zone.Senses {
		w.listBodies(&region)
	}
	s.Begin()
	s.Add(&zone.Collider, &region)
	return n.sortedVisitors()
}

// AppendInside appends, by ID, those whom a zone senses and who are in it now.
func (w *World) AppendInside(dst []*Collider, zone *Collider) []*Collider {
	z := worn{Collider: zone}
	if zone.Wearer != nil {
		if z.follow(); z.actor == nil {
			return dst
		}
	}
	still := travel{geom.At(geom.Vec{}), geom.At(geom.Vec{})}
	for _, who := range w.visitorsOf(zone, z.actor, *zone.Bounds()) {
		if (who.Body == nil || who.Body != zone.Body) && still.meeting(w.workers.main().Pieces, zone.Layers, who) == within {
			dst = append(dst, who)
		}
	}
	return dst
}

// addWorn gathers the worn zones in a region, for a query.
func (s *Scratch) addWorn(region *geom.Box, f *Filter) {
	for i := range s.World.sensors.worn {
		z := &s.World.sensors.worn[i]
		if z.actor != nil && z.Bounds().Touches(region) && z.Layers.Meets(Layers{Ignores: f.Ignores}) && f.sees(&z.Collider.Collider) && f.sees(&z.actor.Collider.Collider) {
			s.Add(&z.Collider.Collider, region)
		}
	}
}
