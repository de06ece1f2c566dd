package sim

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// floatBodies gives the awake bodies that are in water its lift and drag, for this tick's solve.
func (w *World) floatBodies() {
	if w.sensors.ofBodies.Len() == 0 || w.Gravity.IsZero() {
		return
	}
	for _, b := range w.awake.all() {
		if zones := w.sensors.ofBodies.Get(b.ID).all(); len(zones) > 0 && b.gives() {
			b.float(zones)
		}
	}
}

// waterAt returns the zone of water that holds a point, and the highest level of any, above the point.
func (w *World) waterAt(zones []stay, point, up geom.Vec) (holder *Collider, level float64) {
	var p geom.Piece
	level = math.Inf(-1)
	for _, z := range zones {
		if c := w.Collider(z.id); c != nil && c.Zone == Water && c.Shape.Mesh == nil {
			c.Piece(&p, space.Faced)
			level = max(level, p.Reach(up)-point.Dot(up))
			if distance, _, _ := p.Nearest(point, point); distance <= geom.Graze {
				holder = c
			}
		}
	}
	return holder, level
}

// float is a backward Euler step, which holds for a balloon too: the body counts as heavier by as much as the water resists.
func (b *Body) float(zones []stay) {
	w := b.world
	up, g, dt := w.Gravity.Neg().Unit(), w.Gravity.Len(), w.Dt
	_, level := w.waterAt(zones, b.position, up)
	if level < -b.radius {
		return
	}
	var wet space.Immersion
	for _, part := range b.parts {
		wet.Immerse(part.Solid, b.position, up, min(level, 2*b.radius))
	}
	if wet.Volume <= 0 {
		return
	}
	water, _ := w.waterAt(zones, b.position.Step(wet.Moment, 1/wet.Volume), up)
	if water == nil {
		return
	}
	displaced, stiffness := waterDensity*wet.Volume, waterDensity*g*wet.Area/b.heft // kg, 1/s²
	drag := 1 + dt*waterDrag*displaced/b.heft
	resistance := drag + dt*2*bobDamping*math.Sqrt(stiffness) + dt*dt*stiffness

	flow, free := water.VelocityAt(b.position, dt), b.freeVelocity()
	own := free.Sub(flow)
	rise := (own.Dot(up) + dt*g*(displaced-b.Mass)/b.heft) / resistance
	b.lift = own.Without(up).Scale(1/drag).Step(up, rise+g*dt).Sub(own)
	b.heft *= resistance

	spin := b.freeSpin()
	righting := b.spinOf(wet.Moment.Cross(up).Scale(waterDensity * g * dt / b.heft))
	b.swirl = spin.Scale(1/resistance - 1).Add(righting)
	b.contacts.driven = b.contacts.driven || !flow.IsZero()
}
