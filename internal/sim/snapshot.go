package sim

import (
	"fmt"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Snapshot is a world's whole state. Its size depends on what moves, not on
// the voxels or the fixed colliders, which it shares with the world.
type Snapshot struct {
	World *World
	clock
	entries  []entry
	bodies   []BodyState
	actors   []actorState
	terrains []blocks.State
	warm     []warmPoint
}

type actorState struct {
	asleep, disturbed bool
	mover             any
}

// Save writes the state to s, reusing its memory.
func (w *World) Save(s *Snapshot) {
	w.tidy()
	w.noteEdits()
	s.World, s.clock, s.entries, w.roster.shared = w, w.clock, w.roster.entries, true
	s.bodies, s.terrains, s.warm = s.bodies[:0], s.terrains[:0], append(s.warm[:0], w.props.warm...)
	for _, b := range w.bodies {
		s.bodies = append(s.bodies, b.BodyState)
	}
	for _, t := range w.terrains {
		s.terrains = append(s.terrains, t.Voxels.Save())
	}
	s.actors = resized(s.actors, len(w.crowd.actors))
	for i, a := range w.crowd.actors {
		s.actors[i] = actorState{a.Asleep, a.Disturbed, a.Mover.Save(s.actors[i].mover)}
	}
}

// Load goes back to a saved state. It returns the members that it took out and those that it put back.
func (w *World) Load(s *Snapshot) (gone, back []Member, err error) {
	w.tidy()
	if now := w.roster.entries; len(now) != len(s.entries) || len(now) > 0 && &now[0] != &s.entries[0] {
		if gone, back, err = w.loadRoster(s.entries); err != nil {
			return gone, back, err
		}
	}
	w.clock, w.props.warm = s.clock, append(w.props.warm[:0], s.warm...)
	for i, b := range w.bodies {
		b.BodyState, b.fresh = s.bodies[i], false
	}
	for i, t := range w.terrains {
		t.Voxels.Rewind(s.terrains[i])
		t.revision = t.Voxels.Revision
	}
	for i, a := range w.crowd.actors {
		a.Mover.Load(s.actors[i].mover)
		a.Asleep, a.Disturbed = s.actors[i].asleep, s.actors[i].disturbed
		a.Forget()
	}
	w.crowd.Stale = true
	return gone, back, nil
}

func (w *World) loadRoster(wanted []entry) (gone, back []Member, err error) {
	next := 0
	for _, e := range w.roster.entries {
		for next < len(wanted) && wanted[next].id < e.id {
			next++
		}
		if next == len(wanted) || wanted[next] != e {
			w.Remove(e.member)
			gone = append(gone, e.member)
		}
	}
	w.roster.entries, w.roster.shared = wanted, true
	for _, e := range wanted {
		if e.current() {
			continue
		}
		if err := w.admit(e); err != nil {
			w.roster.untidy = true
			return gone, back, fmt.Errorf("putting back what was removed: %w", err)
		}
		back = append(back, e.member)
	}
	w.relist()
	return gone, back, nil
}

// Parked is what a member that is out of the world would come back with. It does not keep the member alive.
type Parked struct {
	id        uint32
	body      BodyState
	inB, left geom.Pose // of a joint
}

// Park returns the state of a member that has left.
func Park(m Member) Parked {
	p := Parked{id: m.membership().ID}
	switch m := m.(type) {
	case *Body:
		p.body = m.BodyState
	case *Joint:
		p.inB, p.left = m.inB, m.left
	}
	return p
}

// Resume gives that state back. It returns a copy of a joint, since a snapshot may hold the present one.
func (p *Parked) Resume(m Member) Member {
	switch same := m.(type) {
	case *Body:
		same.BodyState = p.body
	case *Joint:
		joint := *same
		joint.inB, joint.left, m = p.inB, p.left, &joint
	}
	m.membership().ID = p.id
	return m
}

// Digest hashes the state.
func (w *World) Digest() uint64 {
	w.tidy()
	h := geom.Hash(w.Tick)
	for _, e := range w.roster.entries {
		h.Word(uint64(e.id))
	}
	for _, b := range w.bodies {
		q := b.Pose.Rot
		h.Vecs(b.Pose.Pos, b.Velocity, b.Spin, b.Force, b.Impulse, b.Twist)
		h.Floats(q.X, q.Y, q.Z, q.W, b.PathTime, b.stillFor)
	}
	for _, point := range w.props.warm {
		h.Floats(point.impulse)
	}
	for _, t := range w.terrains {
		h.Word(t.Voxels.Digest())
	}
	var v fields.Visitor
	for _, a := range w.crowd.actors {
		a.Mover.Fields(&v)
	}
	h.Word(v.Sum())
	return uint64(h)
}
