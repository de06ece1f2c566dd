package mover

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/plane"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// How hard a character's own moves push what is in their way.

// shove pushes the characters that it has pressed against, up to the speed that it would go at.
// They share its force by how squarely it meets each.
func (m *Mover) shove() {
	if m.World.Replaying() {
		return
	}
	wanted := m.Wanted(&m.Rules.Rules)
	direction, total := wanted.Unit(), 0.0
	squareness := func(t *touch) float64 {
		if !t.presses || t.other.Actor == nil {
			return 0
		}
		return max(-direction.Dot(t.normal), 0)
	}
	for i := range m.touches {
		total += squareness(&m.touches[i])
	}
	for i := range m.touches {
		t := &m.touches[i]
		if square := squareness(t); square > 0 {
			other := t.other.Actor.Mover.(interface{ Self() *Mover }).Self()
			// Half aside, as with a shoulder. Pushed straight on, a crowd that presses in would pile up in front.
			away, aside := other.Feet().Sub(m.Feet()).Without(m.Up).Unit(), direction.Cross(m.Up)
			away = other.alongWalls(away.Step(aside, math.Copysign(1, away.Dot(aside))))
			lack := wanted.Len() - other.Next().Sub(m.Carrier).Dot(away)
			if impulse := min(m.Rules.Shove*m.Rules.Dt*square/max(total, 1), lack*other.Rules.Mass); impulse > 0 {
				other.State.Push(&other.Rules.Rules, away.Scale(impulse))
				other.Actor.Asleep = false
				other.publish()
			}
		}
	}
}

// alongWalls returns the level unit vector nearest to a way that the walls which it touches leave open, or zero.
func (m *Mover) alongWalls(way geom.Vec) geom.Vec {
	var planes [mostTouches]plane.Plane
	walls := planes[:0]
	for i := range m.touches {
		t := &m.touches[i]
		if c := m.World.Collider(t.id); c != nil && c.Actor == nil && !c.Dynamic() {
			walls = append(walls, plane.Plane{Normal: t.normal.Without(m.Up).Unit()})
		}
	}
	if way = plane.Nearest(way, walls); way.Len() < tolerance.Still {
		return geom.Vec{}
	}
	return way.Unit()
}

// spareBodies keeps a drive from pressing on a dynamic body harder than a walk does, given what was
// pending before the drive. To regain its whole speed in every tick, it would push any mass aside.
func (m *Mover) spareBodies(before geom.Vec) {
	for i := range m.touches {
		t := &m.touches[i]
		if other := m.World.Collider(t.id); t.pause == 0 && other != nil && other.Dynamic() {
			m.Apply(t.normal.Scale(max(before.Sub(m.Pending).Dot(t.normal)-m.Rules.Acceleration*m.Rules.Dt, 0)))
		}
	}
}
