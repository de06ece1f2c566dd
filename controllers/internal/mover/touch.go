package mover

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// touch is a contact that lasts from tick to tick.
type touch struct {
	id uint32
	// pause is how many ticks ago it last pressed, if it is felt: one that has never pressed is only near.
	pause   uint16
	felt    bool
	normal  geom.Vec
	impulse float64 // N·s, in the last tick
	passing
}

// passing is the part of a touch that lasts for one tick.
type passing struct {
	other              *sim.Collider
	presses, silent    bool
	firstRow, rowCount int16
	speed              float32 // m/s at which the other came, before the solve
}

func (t *touch) fields(v *fields.Visitor) {
	v.ID(&t.id)
	fields.Whole(v, &t.pause, math.MaxUint16)
	v.Bool(&t.felt)
	v.Within(2, &t.normal)
	v.Between(0, fields.Hardest, &t.impulse)
}

const mostTouches = 24

// touchOf returns the touch of a collider with about that normal, which it makes if there is room.
func (m *Mover) touchOf(other *sim.Collider, normal geom.Vec) *touch {
	i := slices.IndexFunc(m.touches, func(t touch) bool { return t.id == other.ID && t.normal.Dot(normal) > tolerance.Alike })
	if i < 0 {
		if i = len(m.touches); i == mostTouches {
			return nil
		}
		m.touches = append(m.touches, touch{id: other.ID})
	}
	t := &m.touches[i]
	if t.normal = normal; t.other == nil {
		t.other, t.speed = other, float32(other.VelocityAt(m.Actor.Center, m.Rules.Dt).Dot(normal))
	}
	return t
}

// press notes that a collider has stopped or pushed the character in this tick.
func (m *Mover) press(other *sim.Collider, normal geom.Vec) {
	if t := m.touchOf(other, normal); t != nil {
		t.presses, t.silent = true, false
	}
}

// takeImpulses reads the touches' solved rows.
func (m *Mover) takeImpulses(rows []sim.Row) {
	for i := range m.touches {
		t := &m.touches[i]
		t.impulse = 0
		for _, row := range rows[t.firstRow : t.firstRow+t.rowCount] {
			if t.presses = t.presses || row.Impulse > 0; row.High == math.Inf(1) {
				t.impulse += row.Impulse
			}
		}
	}
}

// endTouches reports the touches that have begun, and forgets those that have ended.
func (m *Mover) endTouches(s *sim.Scratch) {
	list := m.touches
	for i := range list {
		t := &list[i]
		if t.presses && !t.silent && !t.felt {
			known := slices.ContainsFunc(list, func(o touch) bool { return o.id == t.id && o.felt })
			speed := float64(t.speed) - m.figure.Intent.Dot(t.normal)
			if t.felt = known || speed > tolerance.Stopped || t.other.Body != nil && t.impulse > tolerance.Still*m.Rules.Mass; t.felt && !known {
				m.report(s, sim.Bumped, t.other, t.normal, max(speed, 0))
			}
		}
	}
	kept := 0
	for i := range list {
		t := &list[i]
		if t.pause++; t.presses {
			t.pause = 0
		}
		if t.presses || t.felt && float64(t.pause)*m.Rules.Dt < tolerance.Linger {
			if kept != i {
				list[kept] = *t
			}
			list[kept].passing, kept = passing{}, kept+1
		}
	}
	m.touches = list[:kept]
}

// report sends an event about a collider that the character touches.
func (m *Mover) report(s *sim.Scratch, kind sim.EventType, other *sim.Collider, normal geom.Vec, speed float64) {
	c := m.walker(s).Nearest(other)
	if c.Other == nil {
		c.Point = m.figure.Place
	}
	s.Report(sim.Event{Type: kind, Cell: c.Cell, Actor: &m.Actor, Other: other, Point: c.Point, Normal: normal, Speed: speed})
}

// WallNormal returns the way out from a wall that it pressed against in the last tick, or zero.
func (m *Mover) WallNormal() geom.Vec {
	const upright = 0.5
	for i := range m.touches {
		if t := &m.touches[i]; t.felt && t.pause == 0 && math.Abs(t.normal.Dot(m.Up)) < upright {
			return t.normal
		}
	}
	return geom.Vec{}
}

// showTouches records the body and what presses on it, for the overlay.
func (m *Mover) showTouches(s *sim.Scratch) {
	probes, f := m.Actor.Probes, &m.figure
	for _, t := range m.touches {
		if t.presses {
			if c := m.walker(s).Nearest(t.other); c.Other != nil {
				*probes = append(*probes, sim.Probe{Kind: sim.ProbeContact, From: c.Point, To: c.Point.Add(t.normal), Hit: true})
			}
		}
	}
	if center := f.Place.Step(m.Up, f.Rise); f.Body.Radius > 0 {
		*probes = append(*probes, sim.Probe{Kind: sim.ProbeBody, From: center.Sub(f.Body.Half), To: center.Add(f.Body.Half), Half: geom.Splat(f.Body.Radius)})
	}
}
