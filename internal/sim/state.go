package sim

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Fields visits the state. Previous is left out, since only drawing reads it before a tick has set it.
func (b *BodyState) Fields(v *fields.Visitor) {
	v.Pose(&b.Pose)
	v.Within(fields.Fastest, &b.Velocity, &b.Spin)
	v.Within(fields.Hardest, &b.Force, &b.Impulse, &b.Twist)
	v.Between(0, 1e3, &b.stillFor)
	drifted, onPath := b.bed != b.Pose, b.Path != nil
	if v.Bool(&b.Steered, &b.asleep, &b.waiting, &drifted, &onPath); v.Reading() {
		b.Previous, b.Target, b.bed = b.Pose, b.Pose, b.Pose
	}
	if drifted {
		v.Pose(&b.bed)
	}
	if onPath {
		v.Between(-1e16, 1e20, &b.PathTime)
		pathFields(v, &b.Path)
	}
	due := b.Due != 0
	if v.Bool(&due); due {
		fields.Whole(v, &b.Due, math.MaxInt32)
		v.Pose(&b.Target)
	}
	b.role.fields(v)
	v.Require(b.asleep || !b.waiting)
}

func pathFields(v *fields.Visitor, path **Path) {
	var p Path
	if !v.Reading() {
		p = **path
	}
	v.Between(1e-6, geom.MaxSpeed, &p.speed)
	v.Between(0, 1e9, &p.pause)
	fields.List(v, &p.points, math.MaxInt32, func(point *geom.Vec, v *fields.Visitor) {
		v.Within(geom.MaxCoordinate, point)
		fields.Whole(v, new(0), 0) // a byte for each, so that few bytes cannot ask for much memory
	})
	if v.Reading() && v.Err() == nil {
		*path = NewPath(p.points, p.speed, p.pause)
		v.Require((*path).duration > 1e-100)
	}
}

// ReadState returns a state that was written for a body like this one. It changes nothing.
func (b *Body) ReadState(v *fields.Visitor) (state BodyState) {
	state.Fields(v)
	kinematic := b.readRole(v, &state.role)
	v.Require(kinematic && !state.waiting || !kinematic && !state.Steered && state.Path == nil && state.Due == 0)
	if old, fresh := b.Path, state.Path; old != nil && fresh != nil && old.speed == fresh.speed && old.pause == fresh.pause && slices.Equal(old.points, fresh.points) {
		state.Path = old
	}
	return state
}

// Resume takes on a state of some ticks ago, and coasts from there along its path or at its velocity, through whatever is in the way.
func (b *Body) Resume(state BodyState, ticks int) {
	w, before := b.world, b.Pose
	if was := (nature{b.Kinematic, b.Collider.Layers}); state.role != b.role {
		b.role = state.role
		if b.takeRole(); was != (nature{b.Kinematic, b.Collider.Layers}) {
			b.contacts.reset()
			b.stir()
		}
	}
	if !state.asleep && ticks > 0 {
		state.coast(ticks, w.Dt, b.center)
	}
	if turn := state.Pose.Rot.Mul(before.Rot.Inverse()); state.Pose.Pos.Sub(before.Pos).Len()+turn.Vector().Len()*b.radius > geom.Graze {
		b.Jump(state.Pose)
	}
	b.BodyState = state
	b.place()
	if b.rest(); b.asleep {
		w.awake.remove(b)
		w.undrawn.add(b)
		w.unsaved.add(b)
	} else {
		w.awake.add(b)
	}
}

func (b *BodyState) coast(ticks int, dt float64, center geom.Vec) {
	b.Steered = false
	for range ticks {
		if b.Path != nil {
			b.PathTime = b.Path.after(b.PathTime, dt)
			b.Velocity = b.Path.At(b.PathTime).Sub(b.Pose.Pos).Scale(1 / dt).Capped(b.Path.speed * (1 + 1e-9))
		}
		b.approach(dt)
		b.Due = max(b.Due-1, 0)
		rotation := turned(b.Pose.Rot, b.Spin.Scale(dt))
		next := geom.Pose{Pos: b.Pose.Apply(center).Step(b.Velocity, dt).Sub(rotation.Rotate(center)), Rot: rotation}
		if b.Previous = b.Pose; next.Pos.Within(2 * geom.MaxCoordinate) {
			b.Pose = next
		}
	}
}
