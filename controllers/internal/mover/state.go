package mover

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// State is all of a character that changes, but for its place and its lists. It is a plain value.
type State struct {
	// lag is how far the drawn feet are below the real ones after a step, in metres.
	lag, previousLag float64
	previousFacing   geom.Quat
	motor.State
	Rules *Rules

	placed bool // it has looked for the ground since it was put here
	// crowded says that it overlapped another character in the last tick.
	crowded bool
	// planet makes gravity pull toward center.
	planet bool
	// support names the collider of footing, whose pointer only saves looking it up.
	support uint32
	footing walk.Footing
	belt    geom.Vec // m/s, of its ground's surface
	// bearing is the last impulse of the feet on a dynamic body, in N·s. The solver starts from it.
	bearing geom.Vec
	center  geom.Vec
	// crusher names what it cannot get out of the way of, and side is the way from that to the character.
	crusher uint32
	side    geom.Vec
}

// saved is a character in a snapshot.
type saved struct {
	State
	place, previous geom.Vec
	touches         []touch
	zones           []zone
}

// Save implements sim.Mover.
func (m *Mover) Save(reuse any) any {
	s, ok := reuse.(*saved)
	if !ok {
		s = new(saved)
	}
	s.State, s.place, s.previous = m.State, m.figure.Place, m.figure.Previous
	s.touches, s.zones = append(s.touches[:0], m.touches.list...), append(s.zones[:0], m.zones...)
	return s
}

// Load implements sim.Mover. It also takes what a mover of the other type has saved.
func (m *Mover) Load(from any) {
	s := from.(*saved)
	m.State, m.figure.Place, m.figure.Previous = s.State, s.place, s.previous
	m.touches.list, m.zones = append(m.touches.list[:0], s.touches...), append(m.zones[:0], s.zones...)
	m.restored()
}

// restored brings all that follows from the state up to date.
func (m *Mover) restored() {
	m.figure.Intent = geom.Vec{}
	m.fit()
	m.Type.reset(m, true)
}

// Fields implements sim.Mover.
func (m *Mover) Fields(v *fields.Visitor) {
	m.State.State.Fields(v)
	v.Vec(&m.figure.Place, &m.footing.Foothold, &m.belt, &m.bearing, &m.center, &m.side)
	v.Float(&m.footing.Perch)
	v.Bool(&m.placed, &m.crowded, &m.planet, &m.footing.Flat)
	fields.Whole(v, &m.support, math.MaxUint32)
	fields.Whole(v, &m.crusher, math.MaxUint32)
	fields.Whole(v, &m.footing.Cell, math.MaxUint16)
	fields.List(v, &m.touches.list, mostTouches, (*touch).fields)
	fields.List(v, &m.zones, math.MaxUint16, (*zone).fields)
	if !v.Reading() {
		settings := m.Rules.Settings
		settings.Fields(v)
	}
}
