package space

import (
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Sensors returns the zones that sense bodies and may touch a region in this tick, by Key. The next call reuses the list.
func (q *Query) Sensors(region *geom.Box) []*Collider {
	blind := func(c *Collider) bool { return !c.Senses }
	q.sensors = slices.DeleteFunc(append(q.sensors[:0], q.find(&q.space.zones, region, Layers{})...), blind)
	if q.space.movingSensors > 0 {
		q.sensors = slices.DeleteFunc(append(q.sensors, q.Moving(region, Layers{})...), blind)
		slices.SortFunc(q.sensors, byKey)
	}
	return q.sensors
}

// HasSensors reports whether any zone senses bodies.
func (s *Space) HasSensors() bool { return s.fixedSensors+s.movingSensors > 0 }
