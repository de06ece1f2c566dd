package mesh

import (
	"sort"

	"github.com/go-gl/mathgl/mgl32"
)

// Clip is an animation.
type Clip struct {
	// Name is the file's name for it, or "clip0", "clip1" and so on.
	Name string
	// Duration is the time of its last key, in seconds.
	Duration float64
	// Channels are what it moves.
	Channels []Channel
}

// Channel moves one property of one node.
type Channel struct {
	// Node indexes the model's nodes.
	Node int
	// Property is what the values set.
	Property Property
	// Interpolation fills the time between keys.
	Interpolation Interpolation
	// Times are the keys' times in seconds, in rising order.
	Times []float32
	// Values has x, y, z for each key, and w for a rotation. For [Cubic] a key
	// has three: its slope in (per second), its value and its slope out.
	Values []mgl32.Vec4
}

// Property is the field of a [Node] that a channel moves.
type Property uint8

// The properties that a channel can move.
const (
	Position Property = iota // metres
	Rotation                 // a unit quaternion
	Scale                    // a factor along each axis
)

// Interpolation is how a channel gets from one key to the next.
type Interpolation uint8

// The ways from one key to the next.
const (
	Linear Interpolation = iota // at a steady rate; a rotation by the shorter way
	Step                        // all at once, at the later key
	Cubic                       // along a Hermite spline
)

// At returns the value of a valid model's channel at a time in seconds. Before
// the first key and after the last, it is that key's value.
func (c *Channel) At(seconds float64) mgl32.Vec4 {
	now := float32(seconds)
	next := sort.Search(len(c.Times), func(i int) bool { return c.Times[i] > now })
	if next == 0 || next == len(c.Times) || c.Interpolation == Step {
		return c.key(max(next-1, 0))
	}
	span := c.Times[next] - c.Times[next-1]
	t := (now - c.Times[next-1]) / span
	from, to := c.key(next-1), c.key(next)
	switch {
	case c.Interpolation == Cubic:
		out, in := c.Values[3*next-1].Mul(span), c.Values[3*next].Mul(span)
		value := from.Add(to.Sub(from).Mul(t * t * (3 - 2*t))).Add(out.Mul(t * (1 - t) * (1 - t))).Sub(in.Mul(t * t * (1 - t)))
		if c.Property == Rotation && value.Len() > 0 {
			return value.Normalize()
		}
		return value
	case c.Property == Rotation:
		if from.Dot(to) < 0 {
			to = to.Mul(-1)
		}
		turn := mgl32.QuatSlerp(from.Quat(), to.Quat(), t)
		return turn.V.Vec4(turn.W)
	}
	return from.Add(to.Sub(from).Mul(t))
}

func (c *Channel) key(i int) mgl32.Vec4 {
	if c.Interpolation == Cubic {
		return c.Values[3*i+1]
	}
	return c.Values[i]
}
