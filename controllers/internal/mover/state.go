package mover

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// State is all of a character that changes, but for its place and its lists. It is a plain value.
type State struct {
	// lag is how far the drawn feet are below the real ones after a step, in metres.
	lag, previousLag float64
	previousFacing   geom.Quat

	placed bool // it has looked for the ground since it was put here
	// crowded says that it overlapped another character in the last tick.
	crowded bool
	// planet makes gravity pull toward center.
	planet bool
	// support names the collider of footing, whose pointer only saves looking it up.
	support uint32
	footing walk.Footing
	belt    geom.Vec // m/s, of its ground's surface
	// crusher names what it cannot get out of the way of, and side is the way from that to the character.
	crusher uint32
	ledge   uint32 // names the one that it holds
	side    geom.Vec
	Rules   *Rules
	motor.State
	// bearing is the last impulse of the feet on a dynamic body, in N·s. The solver starts from it.
	bearing geom.Vec
	center  geom.Vec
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
	s.touches, s.zones = append(s.touches[:0], m.touches...), append(s.zones[:0], m.zones...)
	return s
}

// Load implements sim.Mover. It also takes what a mover of the other type has saved.
func (m *Mover) Load(from any) {
	s := from.(*saved)
	m.State, m.figure.Place, m.figure.Previous = s.State, s.place, s.previous
	m.touches, m.zones = append(m.touches[:0], s.touches...), append(m.zones[:0], s.zones...)
	m.restored()
}

// restored brings all that follows from the state up to date.
func (m *Mover) restored() {
	m.figure.Intent = geom.Vec{}
	m.fit()
	m.Type.reset(m, true)
}

// view returns its state with its own lists, for reading only.
func (m *Mover) view() saved {
	return saved{State: m.State, place: m.figure.Place, touches: m.touches, zones: m.zones}
}

// fields lists all but the settings, and what only drawing reads. Its order
// is the format of saved games: see package fields before you change it.
func (s *saved) fields(v *fields.Visitor) {
	f := &s.footing
	s.State.State.Fields(v, &s.Rules.Rules)
	v.Within(fields.Furthest, &s.place, &s.center)
	v.Within(fields.Fastest, &s.belt)
	v.Within(fields.Hardest, &s.bearing)
	v.Within(1e4, &f.Foothold)
	v.Within(2, &s.side)
	v.Between(-1e3, 1e3, &f.Perch, &s.lag)
	tilted := f.Normal != s.Normal
	if v.Bool(&s.placed, &s.crowded, &s.planet, &f.Flat, &tilted); tilted {
		v.Within(2, &f.Normal)
	} else {
		f.Normal = s.Normal
	}
	v.ID(&s.support, &s.crusher, &s.ledge)
	fields.Whole(v, &f.Ground, motor.Grounded)
	fields.Whole(v, &f.Cell, math.MaxUint16)
	fields.List(v, &s.touches, mostTouches, (*touch).fields)
	fields.List(v, &s.zones, math.MaxUint16, (*zone).fields)
	if v.Reading() {
		s.previous, s.previousLag, s.previousFacing = s.place, s.lag, s.Facing
		s.Height = min(s.Height, s.Rules.Height)
	}
}

// Fields implements sim.Mover. It never reads: that is for ReadUnder, once the settings have been checked.
func (m *Mover) Fields(v *fields.Visitor) {
	m.Rules.Settings.Fields(v)
	s := m.view()
	s.fields(v)
}

// ReadUnder returns, for Load, the state that follows the settings in what Fields wrote.
func (m *Mover) ReadUnder(v *fields.Visitor, r *Rules) any {
	s := &saved{State: State{Rules: r}}
	s.fields(v)
	m.checkUp(v, s)
	return s
}

// checkUp fails a state whose way up this type cannot have.
func (m *Mover) checkUp(v *fields.Visitor, s *saved) {
	_, box := m.Type.(Box)
	v.Require(!box || s.Up == geom.UnitY() && !s.planet)
}

// Rejoin implements sim.Portable.
func (m *Mover) Rejoin() {
	c, f := m.World.Collider(m.support), &m.footing
	if f.Support = c; c == nil && m.support == 0 && m.Ground == motor.Airborne && f.Ground == motor.Airborne {
		f.Cell = 0
	} else if c == nil || c == &m.Actor.Collider || !hasCell(c, f.Cell) || c.ZoneAt(f.Cell) != 0 || f.Ground != m.Ground {
		// Ground that this world calls by another ID is found again, and ground that has gone is not.
		m.placed = m.placed && m.Ground != motor.Grounded
		m.stand(&walk.Footing{})
		m.publish()
	}
	m.Loose = m.Loose && f.Support != nil && f.Support.Dynamic()
	kept := m.zones[:0]
	for _, z := range m.zones {
		if z.collider = m.World.Collider(z.id); z.collider != nil && hasCell(z.collider, z.cell) && z.collider.ZoneAt(z.cell) != 0 {
			kept = append(kept, z)
		}
	}
	m.zones = kept
}

// hasCell reports whether a piece of a collider can have that value.
func hasCell(c *sim.Collider, cell uint16) bool {
	if c.Voxels == nil {
		return cell == 0
	}
	return cell >= blocks.Unloaded || int(cell>>blocks.FacingBits) < len(c.Voxels.Types)
}
