package sim

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// A kinematic body would press without bound on what it has pinned, and a rigid wedge would fire
// that out sideways, as a character would a ball. Two rules prevent it. What nothing stops yields: its
// impulse is bounded. And a push gives no body more energy than a blow from the pusher could.

// most returns the bound on the impulse of what advances at a speed: enough to stop the whole island and carry it along.
func (l *load) most(speed float64, w *World) float64 {
	return l.momentum + l.mass*(speed+crushAcceleration*w.Dt+w.fall/w.Dt)
}

// pusherOf returns the speed of the fastest surface among some manifolds, if a kinematic body pushes through any, or else 0.
func pusherOf(manifolds []bindings.Manifold) (speed float64) {
	for i := range manifolds {
		for j := 0; manifolds[i].Most < math.MaxFloat64 && j < int(manifolds[i].Count); j++ {
			if p := &manifolds[i].Points[j]; p.Impulse > 0 {
				speed = max(speed, p.Speed)
			}
		}
	}
	for i := 0; speed > 0 && i < len(manifolds); i++ {
		speed = max(speed, geom.Vec(manifolds[i].Belt).Len())
	}
	return speed
}

// pushSpeed returns an actor's speed if it has pushed a body other than by its weight, or else 0.
func (a *Actor) pushSpeed(before float64, gravity geom.Vec) float64 {
	for i := range a.part.rows {
		r := &a.part.rows[i]
		if down := r.Normal.Dot(gravity); r.Other != nil && r.Other.Dynamic() && r.Impulse > 0 && r.Low == 0 && (down > 0 || 2*down*down <= gravity.Len2()) {
			return max(before, a.part.Velocity.Len())
		}
	}
	return 0
}

// vigour returns the speed at which the body would have the kinetic energy that it has with a velocity and a spin.
func (b *Body) vigour(velocity, spin geom.Vec) float64 {
	spin = b.Pose.Rot.Mul(b.axes).Inverse().Rotate(spin)
	return math.Sqrt(velocity.Len2() + spin.Mul(spin).Dot(b.moments))
}

// restrain slows the bodies that have gained more than elastic blows could give: one from the
// pusher, and one from the island's fastest body or from that with most momentum.
func restrain(bodies []*Body, motions []bindings.Motion, pusher float64) {
	fastest, strongest := bodies[0], bodies[0]
	for _, b := range bodies {
		b.vigourBefore = b.vigour(b.freeVelocity().Step(b.world.Gravity, b.world.Dt), b.freeSpin())
		if b.vigourBefore > fastest.vigourBefore {
			fastest = b
		}
		if b.vigourBefore*b.heft > strongest.vigourBefore*strongest.heft {
			strongest = b
		}
	}
	for i, b := range bodies {
		blow := func(from *Body) float64 {
			if from == b {
				return 0
			}
			return 2 * from.vigourBefore * from.heft / (from.heft + b.heft)
		}
		m := &motions[i]
		velocity, spin := geom.Vec(m.Velocity), geom.Vec(m.Spin)
		// Gravity's part in its own energy counts only as far as it does fall. Otherwise each tick would add some.
		fall := b.world.Gravity.Scale(b.world.Dt)
		own := b.vigourBefore * b.vigourBefore
		own = math.Sqrt(max(own-2*max(fall.Dot(b.freeVelocity().Add(fall).Sub(velocity)), 0), 0))
		share := shareWithin(b.vigour(velocity, spin), max(own, 2*pusher, blow(fastest), blow(strongest), harmlessSpeed))
		m.Velocity, m.Spin = bindings.Vec(velocity.Scale(share)), bindings.Vec(spin.Scale(share))
	}
}

// sunken reports whether the body's last contacts with the scenery were deep.
func (b *Body) sunken() bool { return b.sunkenIn(0) }

// sunkenIn is the same for another body.
func (b *Body) sunkenIn(other uint32) bool {
	_, manifolds := b.contacts.find(other)
	for i := range manifolds {
		for j := range manifolds[i].Points[:manifolds[i].Count] {
			if manifolds[i].Points[j].Gap < -b.inner/2 {
				return true
			}
		}
	}
	return false
}

// embedded returns the collider, of the scenery or a moving grid, that a body's centre is inside, or nil. No contact
// can hold it there, since the faces between blocks are no surfaces, so it sticks until it is pushed out.
func (s *Scratch) embedded(b *Body) *Collider {
	s.Begin()
	var center geom.Box
	center.Set(b.position, geom.Vec{})
	if b.sunken() {
		s.AddVoxels(&center, b.Collider.Layers)
		s.AddFixed(&center, b.Collider.Layers)
	}
	for _, l := range b.contacts.links {
		if l.other == nil || !l.other.Kinematic {
			continue
		}
		for _, c := range l.other.colliders {
			if c.Voxels != nil && mayTouch(&b.Collider, c) && b.sunkenIn(l.other.ID) {
				s.Add(&c.Collider, &center)
			}
		}
	}
	for i := range s.Pieces {
		if gap, _, _ := s.Pieces[i].Nearest(b.position, b.position); gap <= 0 && !b.joinedTo(s.OwnerOf(i)) {
			return s.OwnerOf(i)
		}
	}
	return nil
}
