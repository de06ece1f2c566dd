package sim

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/contact"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// The manifolds that a body keeps, on their way to the solver and back.

// axesOf returns those that a pair's manifolds lie along.
func axesOf(other *Body) *geom.Basis {
	if other == nil {
		return &worldAxes
	}
	return other.frame
}

func (s *Scratch) addContacts(b *Body, motions []bindings.Motion) {
	rest := b.contacts.manifolds
	for i := range b.contacts.pairs {
		count := b.contacts.pairs[i].count
		for j := range rest[:count] {
			s.addManifold(b, &rest[j], &b.contacts.links[i], motions)
		}
		rest = rest[count:]
	}
}

func (s *Scratch) addManifold(b *Body, m *contact.Manifold, l *link, motions []bindings.Motion) {
	w, axes := s.World, axesOf(l.other)
	s.batch.Manifolds = append(roomy(s.batch.Manifolds), bindings.Manifold{})
	out := &s.batch.Manifolds[len(s.batch.Manifolds)-1]
	out.A, out.B, out.Count, out.Friction, out.Most, out.Twist = b.index, -1, int32(m.Count), m.Friction, math.Inf(1), m.Twist
	out.Normal, out.Belt, out.Rub = bindings.Vec(axes.Rotate(m.Normal)), bindings.Vec(m.Belt), bindings.Vec(axes.Rotate(m.Rub))

	shift, deepest, rate := l.shift.Dot(m.Normal), math.Inf(1), 1/w.Dt
	tilt := m.Normal.Cross(l.turn)
	for i := range m.Points[:m.Count] {
		p, o := &m.Points[i], &out.Points[i]
		o.Arm, o.Gap, o.Impulse = bindings.Vec(axes.Rotate(p.Arm)), p.Gap+shift+tilt.Dot(p.Arm), p.Impulse
		if deepest = min(deepest, o.Gap); o.Gap > touchingGap {
			o.Speed = -o.Gap * rate
		}
	}
	var center geom.Vec
	var total float64
	for i := range m.Points[:m.Count] {
		if weight := 1 - (out.Points[i].Gap-deepest)*(1/bearingGap); weight > 0 {
			center, total = center.Step(geom.Vec(out.Points[i].Arm), weight), total+weight
		}
	}
	out.Center = bindings.Vec(center.Scale(1 / total))
	if !m.Belt.IsZero() && deepest < b.margin {
		b.contacts.driven = true
	}
	if other := l.other; other != nil && other.gives() {
		out.B, out.Offset = other.index, bindings.Vec(b.position.Sub(other.position))
	}
	if m.Restitution > 0 {
		s.bounce(out, b, l.other, m.Restitution, motions)
	}
	if other := l.other; other != nil && other.Kinematic && !other.asleep {
		s.drive(out, b, other)
	}
}

// bounce makes the points that will hit in this tick turn round.
func (s *Scratch) bounce(m *bindings.Manifold, b, other *Body, restitution float64, motions []bindings.Motion) {
	w, normal := s.World, geom.Vec(m.Normal)
	velocityAt := func(i int32, arm geom.Vec) geom.Vec {
		return geom.Vec(motions[i].Velocity).Add(geom.Vec(motions[i].Spin).Cross(arm))
	}
	for i := range m.Points[:m.Count] {
		p := &m.Points[i]
		arm, gained := geom.Vec(p.Arm), 0.0
		closing := -velocityAt(m.A, arm).Dot(normal)
		switch {
		case m.B >= 0:
			closing += velocityAt(m.B, arm.Add(geom.Vec(m.Offset))).Dot(normal)
		case other != nil:
			closing += other.VelocityAt(b.position.Add(arm), w.Dt).Dot(normal)
			fallthrough
		default:
			gained = max(-w.Gravity.Dot(normal)*w.Dt, 0) // to reflect this tick's gravity too would add energy with each bounce
		}
		if closing > max(p.Gap/w.Dt, bounceSpeed) {
			p.Speed, p.Impulse = restitution*max(closing-gained, 0), 0
		}
	}
}

// drive adds a kinematic body's motion to a manifold, so that the solver sees only what does not move.
func (s *Scratch) drive(m *bindings.Manifold, b, other *Body) {
	w, normal, advance := s.World, geom.Vec(m.Normal), 0.0
	for i := range m.Points[:m.Count] {
		p := &m.Points[i]
		speed := other.VelocityAt(b.position.Add(geom.Vec(p.Arm)), w.Dt).Dot(normal)
		p.Speed, p.Gap = p.Speed+speed, p.Gap-speed*w.Dt
		advance = max(advance, p.Speed)
	}
	m.Belt = bindings.Vec(geom.Vec(m.Belt).Add(other.VelocityAt(b.position.Add(geom.Vec(m.Center)), w.Dt)))
	if m.Swirl = other.Spin.Dot(normal); advance > 0 {
		m.Most = s.load.most(advance, w)
	}
}

// read keeps the impulses of the first of some solved manifolds, and returns the others.
func (c *contacts) read(solved []bindings.Manifold) []bindings.Manifold {
	next := 0
	for i := range c.pairs {
		for range c.pairs[i].count {
			m, from, axes := &c.manifolds[next], &solved[next], axesOf(c.links[i].other)
			if m.Rub, m.Twist = axes.Local(geom.Vec(from.Rub)), sane(from.Twist); !m.Rub.Within(hardest) {
				m.Rub = geom.Vec{}
			}
			for j := range m.Points[:m.Count] {
				m.Points[j].Impulse = sane(from.Points[j].Impulse)
			}
			next++
		}
	}
	return solved[next:]
}

var worldAxes = geom.Basis{{X: 1}, {Y: 1}, {Z: 1}}
