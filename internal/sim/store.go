package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// The simulation's part of a saved game. The order of each list is the format: see package fields before you change one.

// voxelMemory is the most bytes that one grid of a saved game may take.
const voxelMemory = 1 << 31

// mostID leaves room for the members that come after a load.
const mostID = math.MaxUint32 - 1<<24

func (c *clock) fields(v *fields.Visitor) {
	fields.Whole(v, &c.Tick, 1<<62)
	fields.Whole(v, &c.lastID, mostID)
}

func regionFields(v *fields.Visitor, regions *[]geom.Box) {
	if all := *regions; !v.Reading() && len(all) > mostChanges {
		regions = &[]geom.Box{everywhere()}
	}
	fields.List(v, regions, mostChanges, func(b *geom.Box, v *fields.Visitor) { v.Within(1e30, &b.Min, &b.Max) })
}

func (k *keptState) fields(v *fields.Visitor) {
	v.Text(&k.name, 256)
	v.Data(&k.data)
}

// Write writes what belongs to no member.
func (w *World) Write(v *fields.Visitor) {
	v.Float(&w.Dt)
	w.clock.fields(v)
	regionFields(v, &w.changes)
	fields.List(v, new(w.saveKept(nil)), math.MaxInt, (*keptState).fields)
}

// WriteMember writes a member's state, and apart from that its caches. Voxels are written as their changes since base.
func (w *World) WriteMember(v, caches *fields.Visitor, member Member, base *blocks.State) {
	switch m := member.(type) {
	case *Body:
		m.BodyState.Fields(v)
		m.contacts.write(caches)
	case *Joint:
		v.Pose(&m.inA, &m.inB)
		new(m.motor()).fields(v)
	case *Actor:
		v.Bool(&m.Asleep, &m.Disturbed)
		m.Mover.Fields(v)
	case *Collider:
		if g := w.gridOf(m); g != nil {
			g.readEdits()
			v.Bool(&g.lost)
			regionFields(v, &g.edits)
			v.Data(new(g.Voxels.AppendDelta(nil, base)))
		}
	}
	w.stayFields(v, member)
}

func (w *World) gridOf(c *Collider) *grid {
	if i := slices.IndexFunc(w.grids, func(g grid) bool { return g.Collider == c }); i >= 0 {
		return &w.grids[i]
	}
	return nil
}

// Reading makes a snapshot from what Write and WriteMember wrote. It changes nothing until Finish.
type Reading struct {
	*Snapshot
	last   uint32 // the ID of the last member so far
	added  map[*Body]role
	deltas []*blocks.Delta // one for each of grids
}

// Read begins with what Write wrote, and puts it into an empty snapshot.
func (w *World) Read(v *fields.Visitor, into *Snapshot) (*Reading, error) {
	var dt float64
	v.Float(&dt)
	into.World = w
	into.clock.fields(v)
	regionFields(v, &into.changes)
	if fields.List(v, &into.kept, 64, (*keptState).fields); v.Err() != nil {
		return nil, v.Err()
	}
	if dt != w.Dt {
		return nil, fmt.Errorf("it ran at %.6g ticks a second, and this world runs at %.6g", 1/dt, 1/w.Dt)
	}
	for _, state := range into.kept {
		if !slices.ContainsFunc(w.keepers, func(k *keeper) bool { return k.name == state.name }) {
			return nil, fmt.Errorf("it has a state of %q, which this world does not use", state.name)
		}
	}
	return &Reading{Snapshot: into, added: map[*Body]role{}}, nil
}

// Free reports whether an ID has been given out, and no member of the snapshot has it.
func (r *Reading) Free(id uint32) bool { return id <= r.lastID && r.roster.Get(id).member == nil }

// Member reads the state that a member is to have under an ID. IDs must rise. caches is nil if they have been dropped.
func (r *Reading) Member(v, caches *fields.Visitor, id uint32, member Member, home any, base *blocks.State) (err error) {
	if id <= r.last || id > r.lastID {
		return fields.ErrDamaged
	}
	switch m := member.(type) {
	case *Body:
		r.body(v, caches, id, m)
	case *Joint:
		joint := *m
		if v.Pose(&joint.inA, &joint.inB); joint.inA != m.inA || joint.inB != m.inB || id != m.ID {
			joint.Present, member = false, &joint // a snapshot may hold the present one
		}
		var motor Motor
		motor.fields(v)
		r.motors.Set(id, motor)
	case *Actor:
		var a savedActor
		v.Bool(&a.asleep, &a.disturbed)
		a.mover, err = m.portable().Read(v)
		r.actors = append(r.actors, a)
	case *Collider:
		if m.Voxels != nil {
			err = r.grid(v, m.Voxels, base)
		}
	}
	if r.stays.readStays(v, member, id); err == nil {
		err = v.Err()
	}
	if err != nil {
		return err
	}
	return r.enrol(id, member, home)
}

// Kinematic reports whether a member that has been read is to be a kinematic body.
func (r *Reading) Kinematic(member Member) bool {
	b, ok := member.(*Body)
	return ok && b.made.kinematic != r.added[b].switched
}

// Append adds a fixed shape that the saved game knows nothing of.
func (r *Reading) Append(c *Collider, home any) error {
	r.lastID++
	return r.enrol(r.lastID, c, home)
}

func (r *Reading) enrol(id uint32, member Member, home any) error {
	var needs [2]*Body
	switch m := member.(type) {
	case *Joint:
		needs = [2]*Body{m.A, m.b()}
	case *Collider:
		needs[0] = m.Body
	}
	for _, b := range needs {
		if _, added := r.added[b]; b != nil && !added {
			return errors.New("it hangs from a body that it did not hang from when it was saved")
		}
	}
	r.last = id
	r.roster.Set(id, entry{member, home})
	return nil
}

func (r *Reading) body(v, caches *fields.Visitor, id uint32, b *Body) {
	saved := savedBody{id: id, BodyState: b.ReadState(v)}
	if caches != nil {
		saved.contacts.readFor(b, caches)
	}
	if r.added[b] = saved.role; saved.asleep {
		r.bodies.Set(id, bodyEntry{b, new(saved)})
	} else {
		r.bodies.Set(id, bodyEntry{body: b})
		r.awake = append(r.awake, saved)
	}
}

func (r *Reading) grid(v *fields.Visitor, store *blocks.Store, base *blocks.State) error {
	var data []byte
	g := savedGrid{State: store.Save()}
	v.Bool(&g.lost)
	regionFields(v, &g.edits)
	if v.Data(&data); v.Err() != nil {
		return v.Err()
	}
	delta, err := store.ReadDelta(data, base, voxelMemory)
	r.grids, r.deltas = append(r.grids, g), append(r.deltas, delta)
	return err
}

// Finish follows the loading of the snapshot.
func (r *Reading) Finish() {
	w := r.World
	for i, delta := range r.deltas {
		w.grids[i].Voxels.ApplyDelta(delta)
	}
	for i := range w.grids {
		w.grids[i].revision = w.grids[i].Voxels.Revision // what was asleep then was at rest on these very cells
	}
	for _, a := range w.Actors() {
		a.portable().Rejoin()
	}
	w.sensors.rejoin(w)
}
