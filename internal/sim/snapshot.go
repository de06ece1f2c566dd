package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/idmap"
)

// Snapshot is a world's whole state. Its size depends on what is awake: it shares
// the voxels, the roster and the states of the sleeping bodies with the world.
type Snapshot struct {
	World *World
	clock
	changes []geom.Box
	roster  idmap.Map[entry]
	bodies  idmap.Map[bodyEntry]
	motors  idmap.Map[Motor]
	stays   stays
	awake   []savedBody
	actors  []savedActor
	grids   []savedGrid
	kept    []keptState
}

// bodyEntry has the state in which a body last slept at a Save. While it is awake or unsaved, that is out of date.
type bodyEntry struct {
	body   *Body
	asleep *savedBody
}

type savedBody struct {
	id uint32
	BodyState
	contacts contacts
}

func (s *savedBody) save(b *Body) {
	s.id, s.BodyState = b.ID, b.BodyState
	s.contacts.copyFrom(&b.contacts)
}

type savedActor struct {
	asleep, disturbed bool
	mover             any
}

type savedGrid struct {
	blocks.State
	edits []geom.Box
	lost  bool
}

// Save writes the state to s, reusing its memory.
func (w *World) Save(s *Snapshot) {
	for _, b := range w.unsaved.all() {
		if b.asleep {
			saved := new(savedBody)
			saved.save(b)
			w.bodies.Set(b.ID, bodyEntry{b, saved})
		}
	}
	w.unsaved.empty()
	s.World, s.clock, s.changes = w, w.clock, append(s.changes[:0], w.changes...)
	s.roster, s.bodies, s.motors, s.stays = w.roster.Share(), w.bodies.Share(), w.motors.Share(), w.sensors.share()
	s.awake = resized(s.awake, len(w.awake.all()))
	for i, b := range w.awake.all() {
		s.awake[i].save(b)
	}
	s.grids = resized(s.grids, len(w.grids))
	for i := range w.grids {
		g := &w.grids[i]
		g.readEdits()
		s.grids[i] = savedGrid{g.Voxels.Save(), append(s.grids[i].edits[:0], g.edits...), g.lost}
	}
	s.actors = resized(s.actors, len(w.Actors()))
	for i, a := range w.crowd.actors {
		s.actors[i] = savedActor{a.Asleep, a.Disturbed, a.Mover.Save(s.actors[i].mover)}
	}
	s.kept = w.saveKept(s.kept)
}

// Load goes back to a saved state. It returns the members that it took out and those that it put back.
func (w *World) Load(s *Snapshot) (gone, back []Member, err error) {
	bodies := w.bodies.Share()
	if gone, back, err = w.loadRoster(s.roster); err != nil {
		return gone, back, err
	}
	w.clock, w.changes = s.clock, append(w.changes[:0], s.changes...)

	// Only the bodies that have been awake since can differ.
	w.wave = append(append(w.wave, w.awake.all()...), w.unsaved.all()...)
	idmap.Compare(bodies, s.bodies, func(_ uint32, _, wanted bodyEntry) {
		if wanted.body != nil {
			w.wave = append(w.wave, wanted.body)
		}
	})
	w.bodies, w.motors, w.sensors.stays = s.bodies, s.motors.Share(), s.stays.share()
	w.awake.empty()
	w.unsaved.empty()
	for i := range s.awake {
		b := w.bodies.Get(s.awake[i].id).body
		b.load(&s.awake[i])
		w.awake.add(b)
	}
	for _, b := range w.wave {
		if b.sets&awake == 0 {
			b.load(w.bodies.Get(b.ID).asleep)
			w.undrawn.add(b)
		}
	}
	w.wave = emptied(w.wave)

	for i := range w.grids {
		g, saved := &w.grids[i], &s.grids[i]
		g.Voxels.Rewind(saved.State)
		g.revision, g.edits, g.lost = g.Voxels.Revision, append(g.edits[:0], saved.edits...), saved.lost
	}
	for i, a := range w.Actors() {
		a.Mover.Load(s.actors[i].mover)
		a.Asleep, a.Disturbed = s.actors[i].asleep, s.actors[i].disturbed
		a.Forget()
	}
	w.crowd.Stale = true
	return gone, back, w.loadKept(s.kept)
}

func (b *Body) load(saved *savedBody) {
	b.BodyState = saved.BodyState
	b.takeRole()
	b.contacts.copyFrom(&saved.contacts)
	b.place()
	b.rest()
}

func (w *World) loadRoster(wanted idmap.Map[entry]) (gone, back []Member, err error) {
	w.loading = true
	defer func() { w.loading = false }()
	idmap.Compare(w.roster.Share(), wanted, func(_ uint32, now, _ entry) {
		if now.member != nil {
			gone = append(gone, now.member)
		}
	})
	for _, m := range slices.Backward(gone) {
		w.Remove(m)
	}
	idmap.Compare(w.roster.Share(), wanted, func(id uint32, _, e entry) {
		if err == nil && e.member != nil {
			if err = w.admit(id, e); err == nil {
				back = append(back, e.member)
			}
		}
	})
	if err != nil {
		return gone, back, fmt.Errorf("putting back what was removed: %w", err)
	}
	w.roster = wanted
	return gone, back, nil
}

// Parked is what a member that is out of the world would come back with. It does not keep the member alive.
type Parked struct {
	id        uint32
	body      BodyState
	inB, left geom.Pose // of a joint
	motor     Motor
}

// Park returns the state of a member that has left.
func Park(m Member) Parked {
	p := Parked{id: m.membership().ID}
	switch m := m.(type) {
	case *Body:
		p.body = m.BodyState
	case *Joint:
		p.inB, p.left, p.motor = m.inB, m.left, m.Motor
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
		joint.inB, joint.left, joint.Motor, m = p.inB, p.left, p.motor, &joint
	}
	m.membership().ID = p.id
	return m
}

// Digest hashes the state.
func (w *World) Digest() uint64 {
	var v fields.Visitor
	fields.Whole(&v, &w.Tick, math.MaxUint64)
	for id, e := range w.roster.From(0) {
		fields.Whole(&v, &id, math.MaxUint32)
		switch m := e.member.(type) {
		case *Body:
			m.BodyState.Fields(&v)
			m.contacts.fields(&v)
		case *Actor:
			m.Mover.Fields(&v)
		case *Joint:
			new(m.motor()).fields(&v)
		}
		w.stayFields(&v, e.member)
	}
	for _, g := range w.grids {
		fields.Whole(&v, new(g.Voxels.Digest()), math.MaxUint64)
	}
	for _, k := range w.keepers {
		k.list(&v)
	}
	return v.Sum()
}
