package mover

import (
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// FitsAt reports whether it would be clear of all that it collides with, other characters too, with its feet at a place.
func (m *Mover) FitsAt(feet geom.Vec) (fits bool) {
	f, a := &m.figure, &m.Actor
	filter := sim.Filter{Skip: &a.Collider, Hides: func(c *sim.Collider) bool { return !c.Layers.Meets(a.Layers) }}
	center := feet.Step(m.Up, f.Rise)
	_, sunk := m.World.Cast(geom.Volume{}, center, m.Up.Scale(min(tolerance.Feel-f.Rise, -geom.Graze)), filter) // a capsule's leg
	fits = !sunk
	m.World.Overlaps(f.Body, center, filter, func(found sim.Found) { fits = fits && found.T < 2*geom.Graze })
	return fits
}
