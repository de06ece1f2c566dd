package mover

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// alone is a character's state without its settings, for a world that may differ from the one that it was saved in.
type alone struct {
	saved
	// seat is where its feet are on the body that bears it, in that body's frame. It has a float32's precision.
	seat      geom.Vec
	seated    bool
	disturbed bool
}

func (a *alone) fields(v *fields.Visitor) {
	a.saved.fields(v)
	if v.Bool(&a.disturbed, &a.seated); a.seated {
		v.Within(fields.Furthest, &a.seat)
	}
}

// WriteAlone implements sim.Portable.
func (m *Mover) WriteAlone(v *fields.Visitor) {
	a := alone{saved: m.view(), disturbed: m.Actor.Disturbed}
	if b := m.Bearer(); b != nil {
		a.seat, a.seated = geom.From32(b.Pose.Local(a.place).Narrow()), true
	}
	a.fields(v)
}

// ReadAlone implements sim.Portable.
func (m *Mover) ReadAlone(v *fields.Visitor) any {
	a := new(alone)
	a.Rules = m.Rules
	a.fields(v)
	m.checkUp(v, &a.saved)
	return a
}

// Resume implements sim.Portable.
func (m *Mover) Resume(s *sim.Scratch, state any, ago int) {
	const rounding = 1e-6 // of a seat's coordinates
	a := state.(*alone)
	if b := a.bearer(m.World); a.seated && b != nil {
		if seat := b.PoseAgo(ago).Apply(a.seat); seat.Sub(a.place).Len() > rounding*(1+a.seat.Len()) {
			a.place, a.previous = seat, seat
		}
	}
	m.Load(&a.saved)
	m.Rejoin()
	// Something may have been built, or unloaded, where it then stood.
	m.Actor.Asleep = false
	m.Actor.Disturbed = m.Actor.Disturbed || a.disturbed || !m.placed || m.Mode == motor.Waiting || !m.walker(s).Fits(m.figure.Place)
}

// Bearer implements sim.Portable.
func (m *Mover) Bearer() *sim.Body { return m.bearer(m.World) }

func (s *State) bearer(w *sim.World) *sim.Body {
	id := s.support
	if s.OnLedge() {
		id = s.ledge
	} else if s.Ground != motor.Grounded {
		return nil
	}
	if c := w.Collider(id); c != nil {
		return c.Body
	}
	return nil
}

// Places implements sim.Portable.
func (m *Mover) Places() (place, previous *geom.Vec) { return &m.figure.Place, &m.figure.Previous }

// coarsen rounds what only guides the next solve to a float32's precision, which halves its bytes.
func (m *Mover) coarsen() {
	m.bearing, m.footing.Foothold = geom.From32(m.bearing.Narrow()), geom.From32(m.footing.Foothold.Narrow())
	for i := range m.touches {
		t := &m.touches[i]
		t.normal, t.impulse = geom.From32(t.normal.Narrow()), float64(float32(t.impulse))
	}
}
