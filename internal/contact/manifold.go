// Package contact finds where a convex collider touches the pieces around it,
// and keeps that as a few manifolds from tick to tick.
//
// A Finder takes each piece through four steps: it separates the two along a
// normal, gives that normal up if it belongs to a seam, clips their faces to
// get points, and reduces the points that share a normal to four.
package contact

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Manifold is up to four points at which a body touches another, or soon may,
// with one normal and one material. Its vectors are along the other's axes.
type Manifold struct {
	// Normal points to the body.
	Normal geom.Vec
	Surface
	// Rub (N·s) and Twist (N·m·s) are what friction did in the last tick.
	Rub    geom.Vec
	Twist  float64
	Count  int
	Points [4]Point
}

// Surface is what the materials of two colliders come to.
type Surface struct {
	Friction, Restitution float64
	Belt                  geom.Vec // m/s, along the world's axes
}

// Point lies on the body's surface.
type Point struct {
	Arm     geom.Vec // from its centre of mass
	Gap     float64  // m; negative for an overlap
	Impulse float64  // N·s, in the last tick
}

// Inherit gives new manifolds the impulses of the old ones that they continue,
// for the solver to start from. A point within near metres counts as the same.
func Inherit(fresh, old []Manifold, near float64) {
	var spent uint64
	for i := range fresh {
		best, closest := -1, sameManifold
		for j := range old {
			if cos := fresh[i].Normal.Dot(old[j].Normal); cos > closest && spent>>j&1 == 0 {
				best, closest = j, cos
			}
		}
		if best >= 0 {
			spent |= 1 << best
			fresh[i].inherit(&old[best], near)
		}
	}
}

func (m *Manifold) inherit(old *Manifold, near float64) {
	m.Rub, m.Twist = old.Rub, old.Twist
	for _, from := range old.Points[:old.Count] {
		best, nearest := -1, near*near
		for i := range m.Points[:m.Count] {
			if squared := m.Points[i].Arm.Sub(from.Arm).Len2(); squared < nearest {
				best, nearest = i, squared
			}
		}
		if best >= 0 {
			m.Points[best].Impulse += from.Impulse
		}
	}
}

// Load returns the sum of the points' impulses.
func (m *Manifold) Load() (impulse float64) {
	for i := range m.Points[:m.Count] {
		impulse += m.Points[i].Impulse
	}
	return impulse
}

// Fields visits all of the manifold.
func (m *Manifold) Fields(v *fields.Visitor) {
	v.Vec(&m.Normal, &m.Belt, &m.Rub)
	v.Float(&m.Friction, &m.Restitution, &m.Twist)
	fields.Whole(v, &m.Count, len(m.Points))
	for i := range m.Points[:m.Count] {
		v.Vec(&m.Points[i].Arm)
		v.Float(&m.Points[i].Gap, &m.Points[i].Impulse)
	}
}

// Approach is how a body moves in a tick, as seen from what it may touch.
type Approach struct {
	// Stride is the move of its centre, in metres.
	Stride geom.Vec
	// Margin is added on every side. It covers turning, and what the solver may yet do.
	Margin float64
}

// reach returns the widest gap along a normal that is worth a contact.
func (a *Approach) reach(normal geom.Vec) float64 {
	closing := -a.Stride.Dot(normal)
	return a.Margin + (closing+math.Abs(closing))/2
}
