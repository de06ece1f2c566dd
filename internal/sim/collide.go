package sim

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/contact"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// contacts are those that a body keeps: with the scenery, then with other bodies by ID.
type contacts struct {
	pairs     []pair
	manifolds []contact.Manifold // of the first pair, then of the next

	// The rest lasts for a tick.
	links  []link // one for each pair
	driven bool   // by a belt, a motor or a kinematic body, however slowly
}

// pair is how a body stood to another when their manifolds were found. They serve until that has changed.
type pair struct {
	other   uint32 // a body's ID; 0 for the scenery
	count   uint8  // of manifolds
	expired bool
	pose    geom.Pose // of the centre of mass, from the other's and along its axes
	stride  geom.Vec
}

// link is a pair in this tick.
type link struct {
	other *Body
	// shift and turn are how far the body has moved since, along the other's axes.
	shift, turn geom.Vec
}

func (c *contacts) reset() {
	clear(c.links)
	c.pairs, c.manifolds, c.links, c.driven = c.pairs[:0], c.manifolds[:0], c.links[:0], false
}

func (c *contacts) expire() {
	for i := range c.pairs {
		c.pairs[i].expired = true
	}
}

func (c *contacts) copyFrom(from *contacts) {
	c.pairs, c.manifolds = append(c.pairs[:0], from.pairs...), append(c.manifolds[:0], from.manifolds...)
}

// find returns the pair with another body, or nil, and its manifolds.
func (c *contacts) find(other uint32) (*pair, []contact.Manifold) {
	first := 0
	for i := range c.pairs {
		if p := &c.pairs[i]; p.other == other {
			return p, c.manifolds[first : first+int(p.count)]
		}
		first += int(c.pairs[i].count)
	}
	return nil, nil
}

// fields is in saved games: a change to it, or to a manifold's, needs a new CacheVersion.
func (c *contacts) fields(v *fields.Visitor) {
	const most = mostCached
	fields.List(v, &c.pairs, most, func(p *pair, v *fields.Visitor) {
		fields.Whole(v, &p.other, math.MaxUint32)
		fields.Whole(v, &p.count, contact.MostManifolds)
		v.Bool(&p.expired)
		v.Vec(&p.pose.Pos, &p.stride)
		v.Quat(&p.pose.Rot)
	})
	fields.List(v, &c.manifolds, most, (*contact.Manifold).Fields)
}

// collide brings the contacts of the awake bodies up to date. Those that they touch wake, and follow in the next wave.
func (w *World) collide() {
	for _, b := range w.wave { // roused by actors
		b.sweep()
		b.renew()
	}
	w.wave = append(w.wave[:0], w.awake.all()...)
	for len(w.wave) > 0 {
		_ = w.pairBodies(false) // fails only if it may refuse
		w.workers.run((*Scratch).collideBodies, len(w.wave), bodyPortion)
		w.wave = emptied(w.wave)
		for _, s := range w.workers.scratch {
			for _, b := range s.touched {
				b.rouse()
			}
			s.touched = emptied(s.touched)
		}
		for _, b := range w.wave {
			b.sweep()
			b.renew()
		}
	}
}

func (s *Scratch) collideBodies(from, to int) {
	run := s.World.wave[from:to] // other threads write the contacts of the rest
	for i, b := range run {
		s.World.prefetchBodies(run, i)
		s.collide(b)
	}
}

func (s *Scratch) collide(b *Body) {
	fresh := &s.contacts
	if fresh.reset(); b.gives() {
		s.meet(b, nil)
	}
	kept := 0
	s.near = resized(s.near, len(b.near))
	count := 0
	for _, n := range b.near { // most are out of reach, in no order that a branch could foresee
		s.near[count], count = n, count+b.swept.Meets(&n.body.swept)
	}
	for _, n := range s.near[:count] {
		switch other := n.body; {
		case b.keeps(other):
			if kept < mostNeighbours && b.mayTouch(other) && s.meet(b, other) {
				if other.gives() {
					kept++
				}
				s.touch(other)
				fresh.driven = fresh.driven || other.Kinematic && other.speed() > 0
			}
		case other.asleep && other.keeps(b) && (b.gives() || b.speed() > 0) && other.mayTouch(b):
			// The sleeper will keep the contacts, if this trial finds any.
			pairs, manifolds := len(fresh.pairs), len(fresh.manifolds)
			if s.meet(other, b) {
				s.touch(other)
			}
			fresh.pairs, fresh.links, fresh.manifolds = fresh.pairs[:pairs], fresh.links[:pairs], fresh.manifolds[:manifolds]
		}
	}
	for _, j := range b.joints {
		fresh.driven = fresh.driven || j.driving()
		if other := j.across(b); other != nil && (b.gives() || b.speed() > 0) {
			s.touch(other)
			fresh.driven = fresh.driven || other.Kinematic && other.speed() > 0
		}
	}
	clear(s.near)
	b.contacts.copyFrom(fresh)
	b.contacts.links, b.contacts.driven = append(emptied(b.contacts.links), fresh.links...), fresh.driven
}

func (s *Scratch) touch(b *Body) {
	if b.asleep {
		s.touched = append(s.touched, b)
	}
}

// meet adds b's pair with another body, or for nil with the scenery, and reports whether it has manifolds.
func (s *Scratch) meet(b, other *Body) (touching bool) {
	w, fresh := s.World, &s.contacts
	// These are filled in place. A copy would wait for each field that has just been written.
	fresh.pairs, fresh.links = append(fresh.pairs, pair{}), append(fresh.links, link{})
	now, l := &fresh.pairs[len(fresh.pairs)-1], &fresh.links[len(fresh.links)-1]
	approach := contact.Approach{Stride: b.stride, Margin: b.margin + b.swing}
	if other == nil || !other.gives() {
		approach.Stride = approach.Stride.Step(w.Gravity, w.Dt*w.Dt)
	} else {
		approach.Margin += w.fall // either may be held up while the other drops
	}
	axes := axesOf(other)
	if now.pose.Pos, now.pose.Rot, l.other = b.position, b.Pose.Rot, other; other != nil {
		now.other, now.pose.Pos, now.pose.Rot = other.ID, axes.Local(b.position.Sub(other.position)), other.Pose.Rot.Inverse().Mul(b.Pose.Rot)
		approach.Stride, approach.Margin = approach.Stride.Sub(other.stride), approach.Margin+other.swing
	}
	now.stride = approach.Stride

	old, manifolds := b.contacts.find(now.other)
	if old != nil && old.serves(now, l, b, other) {
		*now, fresh.manifolds = *old, append(fresh.manifolds, manifolds...)
		return old.count > 0
	}
	first := len(fresh.manifolds)
	s.findContacts(b, other, approach)
	fresh.manifolds = s.finder.AppendManifolds(fresh.manifolds, b.position, axes)
	contact.Inherit(fresh.manifolds[first:], manifolds, samePointShare*b.radius)
	now.count, l.shift, l.turn = uint8(len(fresh.manifolds)-first), geom.Vec{}, geom.Vec{}
	return now.count > 0
}

// serves reports whether the bodies stand and move so nearly as they did that the manifolds still hold. It sets the link's move.
func (p *pair) serves(now *pair, l *link, b, other *Body) bool {
	leeway, swing := reuseShare*b.margin, b.swing
	if l.shift = now.pose.Pos.Sub(p.pose.Pos); p.expired || l.shift.Len2() > leeway*leeway {
		return false
	}
	if other != nil {
		swing += other.swing * min(now.pose.Pos.Len()+b.radius, other.radius) / other.radius
	}
	turned := now.pose.Rot.Mul(p.pose.Rot.Inverse())
	l.turn = geom.Vec{X: turned.X, Y: turned.Y, Z: turned.Z}.Scale(math.Copysign(2, turned.W))
	return l.shift.Len()+l.turn.Len()*b.radius <= leeway && now.stride.Sub(p.stride).Len()+swing <= b.margin/2
}

func (s *Scratch) findContacts(b, other *Body, approach contact.Approach) {
	q := &s.bare
	if other == nil {
		approach.Stride = approach.Stride.Capped(s.World.look)
	}
	s.finder.Begin(approach, other != nil && !other.Kinematic)
	for _, part := range b.parts {
		var region geom.Box
		region.SetSwept(part.Bounds().Center(), part.Bounds().Half().Add(geom.Splat(approach.Margin)), approach.Stride)
		q.Begin()
		q.Detail = space.Bare
		if other == nil {
			tall := region // or the cut end of a column would pass for a way out of rock
			if b.sunken() {
				tall.Min.Y, tall.Max.Y = tall.Min.Y-2*b.radius-1, tall.Max.Y+2*b.radius+1
			}
			q.AddVoxels(&tall, part.Layers)
			q.AddFixed(&region, part.Layers)
			for i := 0; len(b.joints) > 0 && i < len(q.Pieces); i++ {
				q.Pieces[i].Skip = b.joinedTo(colliderOf(q.Owners[q.Pieces[i].Owner]))
			}
		} else {
			for _, c := range other.colliders {
				if mayTouch(colliderOf(part.Collider), c) {
					q.Add(&c.Collider, &region)
				}
			}
		}
		s.finder.Collide(part, q)
	}
}
