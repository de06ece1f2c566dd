package sim

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/contact"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// CacheVersion names the layout and the meaning of the contacts in a saved game. Raise it with any
// change to either. The contacts of another version are dropped, and the next tick finds them anew.
const CacheVersion = 1

// mostCached bounds the pairs, and the manifolds, that are saved of one body. One that has more saves none.
const mostCached = 512

func (c *contacts) write(v *fields.Visitor) {
	if max(len(c.pairs), len(c.manifolds)) > mostCached {
		c = new(contacts)
	}
	c.fields(v)
}

// readFor reads a body's contacts, and drops them if they cannot be its own, as after a change to its shape.
func (c *contacts) readFor(b *Body, v *fields.Visitor) {
	c.fields(v)
	count, fit := 0, true
	for i := range c.pairs {
		count += int(c.pairs[i].count)
		fit = fit && c.pairs[i].pose.Pos.Within(fields.Furthest) && c.pairs[i].stride.Within(fields.Furthest)
	}
	v.Require(count == len(c.manifolds))
	for i := range c.manifolds {
		fit = fit && plausible(&c.manifolds[i], b)
	}
	if !fit || v.Err() != nil {
		*c = contacts{}
	}
}

func plausible(m *contact.Manifold, b *Body) bool {
	reach := 4*b.radius + furthestLook
	if !b.Present {
		reach = geom.MaxCoordinate // it has no colliders to measure
	}
	ok := m.Count > 0 && math.Abs(m.Normal.Len2()-1) < 1e-4 && m.Friction >= 0 && m.Friction <= 1e12 && m.Restitution >= 0 && m.Restitution <= 1 &&
		m.Belt.Within(fields.Fastest) && m.Rub.Within(hardest) && math.Abs(m.Twist) <= hardest
	for _, p := range m.Points[:m.Count] {
		ok = ok && p.Arm.Within(reach) && math.Abs(p.Gap) <= reach+geom.MaxSpeed && p.Impulse >= 0 && p.Impulse <= hardest
	}
	return ok
}
