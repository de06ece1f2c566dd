package sim

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// advance moves a dynamic body by its solved motion.
func (s *Scratch) advance(b *Body, m *bindings.Motion) {
	w := s.World
	velocity, spin, shift, turn := geom.Vec(m.Velocity), geom.Vec(m.Spin), geom.Vec(m.Shift), geom.Vec(m.Turn)
	if !(velocity.Len2()+spin.Len2()+shift.Len2()+turn.Len2() < 1e30) {
		velocity, spin, shift, turn = geom.Vec{}, geom.Vec{}, geom.Vec{}, geom.Vec{}
	}
	if around := s.embedded(b); around != nil {
		velocity, spin = around.VelocityAt(b.position, w.Dt), geom.Vec{}
	}
	velocity, spin = velocity.Capped(geom.MaxSpeed), spin.Capped(maxSpin)
	share := shareWithin(shift.Len()+turn.Len()*b.radius, pushSpeed*w.Dt)
	move, turn := velocity.Scale(w.Dt).Step(shift, share), spin.Scale(w.Dt).Step(turn, share)
	if move.Len2() > tunnelShare*tunnelShare*b.inner*b.inner {
		move = move.Scale(s.clearShare(b, move))
	}

	next := geom.Pose{Pos: b.position.Add(move), Rot: turned(b.Pose.Rot, turn)}
	if !b.center.IsZero() {
		next.Pos = next.Pos.Sub(next.Rot.Rotate(b.center))
	}
	b.Velocity, b.Spin, b.Impulse, b.Twist = velocity, spin.Scale(1/(1+spinDrag*w.Dt)), geom.Vec{}, geom.Vec{}
	if shape := b.Collider.Shape; shape.Round() {
		for i := range b.contacts.manifolds {
			b.Spin = b.Spin.Sub(b.Spin.Capped(rollingResistance * b.contacts.manifolds[i].Load() / (b.heft * shape.Half.X)))
		}
	}
	s.move(b, next)
}

// shareWithin returns the share of a size that fits a bound.
func shareWithin(size, bound float64) float64 {
	if size <= bound {
		return 1
	}
	return bound / size
}

// turned returns a rotation after a further turn, in radians.
func turned(q geom.Quat, by geom.Vec) geom.Quat {
	const series = 0.01 // rad²: under this, the terms left out are below 1e-9
	squared := by.Len2()
	switch {
	case squared < 1e-24:
		return q
	case squared > series:
		return geom.Turn(by).Mul(q).Unit()
	}
	by = by.Scale(0.5 - squared/48 + squared*squared/3840)
	q = geom.Quat{X: by.X, Y: by.Y, Z: by.Z, W: 1 - squared/8 + squared*squared/384}.Mul(q)
	scale := 1 / math.Sqrt(q.Dot(q))
	return geom.Quat{X: q.X * scale, Y: q.Y * scale, Z: q.Z * scale, W: q.W * scale}
}

// move ends a body's tick. It stops at the edge of the world, where one bad number would fail every later tick.
func (s *Scratch) move(b *Body, next geom.Pose) {
	if b.Previous = b.Pose; !next.Pos.Within(2*geom.MaxCoordinate) || !b.Velocity.Within(1e9) || !b.Spin.Within(1e9) {
		b.Velocity, b.Spin = geom.Vec{}, geom.Vec{}
		return
	}
	b.Pose = next
	b.place()
	if slices.ContainsFunc(b.colliders, func(c *Collider) bool { return !c.Covered() }) {
		s.outgrew = append(s.outgrew, b)
	}
}

// clearShare returns the share of a move that a body's centre can make without passing through
// what does not give way. Contacts see to that, unless the solve has sent the body somewhere new.
func (s *Scratch) clearShare(b *Body, move geom.Vec) (share float64) {
	w, own, q := s.World, &b.Collider, &s.Query
	if own.Swept().Holds(new(own.Bounds().Moved(move))) && len(b.contacts.manifolds) == 0 && b.stride.Len2() < b.inner*b.inner {
		return 1
	}
	// The ray goes on by the body's inner radius, and the centre stops that far from what it hits.
	share = 1
	longer := 1 + b.inner/move.Len()
	stop := func(t float64, normal, move geom.Vec) {
		share = min(share, max(t*longer+b.inner/min(move.Dot(normal), -1e-12), 0))
	}
	filter := space.Filter{Layers: own.Layers, Fixed: true, Sees: func(c *space.Collider) bool { return !b.joinedTo(colliderOf(c)) }}
	path := q.GatherAlong(b.position, geom.Vec{}, move.Scale(longer), &filter)
	if found := q.Cast(geom.Volume{}, b.position, move.Scale(longer), &filter); found.Collider != nil {
		stop(found.T, found.Normal, move)
	}
	for _, c := range q.Moving(&path, own.Layers) {
		if other := colliderOf(c); other.Body.Kinematic && c.Zone == 0 && !b.joinedTo(other) {
			relative := move.Step(other.Body.VelocityAt(b.position, w.Dt), -w.Dt)
			q.Begin()
			q.Add(c, &path)
			// One that presses on the body must not pin it in the air, so here only passing through counts.
			if hit := q.Pieces.Ray(b.position, relative); hit.Found() {
				stop(hit.T/longer, hit.Normal, relative)
			}
		}
	}
	return share
}

// advanceKinematic moves a run of the awake bodies that are kinematic. One that has stopped falls asleep.
func (s *Scratch) advanceKinematic(from, to int) {
	dt := s.World.Dt
	for _, b := range s.World.kinematic[from:to] {
		if b.Path != nil {
			b.PathTime = b.Path.after(b.PathTime, dt)
		}
		if b.Due = max(b.Due-1, 0); b.Steered || b.Due == 1 {
			s.move(b, b.Target)
		} else {
			s.move(b, geom.Pose{Pos: b.Pose.Pos.Step(b.Velocity, dt), Rot: turned(b.Pose.Rot, b.Spin.Scale(dt))})
		}
		if b.asleep = b.Path == nil && b.Due == 0 && b.Velocity.IsZero() && b.Spin.IsZero(); b.asleep {
			s.lulled = append(s.lulled, b)
		}
	}
}
