package sim

import (
	"iter"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Put ends a body's tick where another machine says, in place of where the solver did.
// Unlike Jump it keeps the contacts, and lets a body that is put in one place sleep.
func (b *Body) Put(previous, pose geom.Pose, velocity, spin geom.Vec) {
	moves := pose != b.Pose
	b.Previous, b.Pose, b.Velocity, b.Spin = previous, pose, velocity, spin
	b.Impulse, b.Twist = geom.Vec{}, geom.Vec{}
	if moves {
		b.place()
		b.rest()
	}
	if previous != pose {
		b.Wake()
	} else if moves {
		b.world.undrawn.add(b)
		b.world.unsaved.add(b)
	}
}

// Touching yields the IDs of bodies that it has contacts with. Of two dynamic bodies, only one lists the other.
func (b *Body) Touching() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for _, p := range b.contacts.pairs {
			if p.other != 0 && p.count > 0 && !yield(p.other) {
				return
			}
		}
	}
}
