package steer

import (
	"math"
	"math/bits"

	"github.com/surefoot-go/surefoot/internal/geom"
)

const (
	// sight is how far an agent minds others, from feet to feet, in the widths of the widest.
	sight = 5
	// mostNeighbours is how many of the nearest it minds.
	mostNeighbours = 8
)

// neighbour is a body as one agent sees it.
type neighbour struct {
	*Body
	offset  geom.Vec // level
	squared float64
	// touch is the distance at which the two meet: along X or Z if either is square.
	touch  float64
	square bool
}

// gap returns the room between the two, in metres.
func (n *neighbour) gap() float64 {
	if n.square {
		return max(math.Abs(n.offset.X), math.Abs(n.offset.Z)) - n.touch
	}
	return math.Sqrt(n.squared) - n.touch
}

// toward returns the direction in which the two would touch.
func (n *neighbour) toward() geom.Vec {
	switch {
	case !n.square:
		return n.offset.Unit()
	case math.Abs(n.offset.X) > math.Abs(n.offset.Z):
		return geom.Vec{X: math.Copysign(1, n.offset.X)}
	}
	return geom.Vec{Z: math.Copysign(1, n.offset.Z)}
}

// grid is a spatial hash of bodies. Its cells are twice the range of sight, so a search reads four.
type grid struct {
	bodies   []Body
	heads    []int32 // of each bucket's list, plus one
	entries  []entry
	perMetre float64
	shift    int
}

type entry struct {
	x, z         float64
	cellX, cellZ int32
	next         int32
}

func (g *grid) bucket(x, z int32) *int32 {
	return &g.heads[(uint32(x)*0x9e3779b1+uint32(z)*0x85ebca6b)>>g.shift]
}

func (g *grid) cell(x float64) int32 { return int32(int64(math.Floor(x * g.perMetre))) }

func (g *grid) fill(bodies []Body) {
	size := bits.Len(uint(2 * len(bodies)))
	g.bodies, g.shift, g.entries = bodies, 32-size, g.entries[:0]
	g.heads = append(g.heads[:0], make([]int32, 1<<size)...)
	widest := 0.0
	for i := range bodies {
		widest = max(widest, 2*bodies[i].Half)
	}
	g.perMetre = 1 / (2 * sight * widest)
	for i := range bodies {
		feet := &bodies[i].Feet
		x, z := g.cell(feet.X), g.cell(feet.Z)
		head := g.bucket(x, z)
		g.entries = append(g.entries, entry{feet.X, feet.Z, x, z, *head})
		*head = int32(i + 1)
	}
}

// appendNear appends the bodies that an agent can run into, nearest first.
func (g *grid) appendNear(near []neighbour, a *Agent) []neighbour {
	me, far := a.Body, 0.5/g.perMetre
	x0, z0 := g.cell(me.Feet.X-far), g.cell(me.Feet.Z-far)
	for corner := range int32(4) {
		x, z := x0+corner&1, z0+corner>>1
		for i := *g.bucket(x, z); i != 0; i = g.entries[i-1].next {
			e := &g.entries[i-1]
			dx, dz := e.x-me.Feet.X, e.z-me.Feet.Z
			squared := dx*dx + dz*dz
			if squared > far*far || e.cellX != x || e.cellZ != z || len(near) == mostNeighbours && squared >= near[len(near)-1].squared {
				continue
			}
			other := &g.bodies[i-1]
			touch := me.Half + other.Half
			if other == me || squared > sight*sight*touch*touch || !me.meets(other) ||
				other.Feet.Y >= me.Feet.Y+me.Height || me.Feet.Y >= other.Feet.Y+other.Height {
				continue
			}
			if len(near) < mostNeighbours {
				near = append(near, neighbour{})
			}
			at := len(near) - 1
			for ; at > 0 && near[at-1].squared > squared; at-- {
				near[at] = near[at-1]
			}
			near[at] = neighbour{other, geom.Vec{X: dx, Z: dz}, squared, touch, me.Square || other.Square}
		}
	}
	return near
}

// inLeap returns a body that is on the way of an agent's leap from its feet to a point, or nil.
func (g *grid) inLeap(a *Agent, to geom.Vec, minds func(*Body) bool) *Body {
	me := a.Body
	way := level(to.Sub(me.Feet))
	length, ahead := way.Len(), way.Unit()
	low, high := me.Feet.Min(to), me.Feet.Max(to)
	margin := 1 / g.perMetre / sight
	for z, lastZ := g.cell(low.Z-margin), g.cell(high.Z+margin); z <= lastZ; z++ {
		for x, lastX := g.cell(low.X-margin), g.cell(high.X+margin); x <= lastX; x++ {
			for i := *g.bucket(x, z); i != 0; i = g.entries[i-1].next {
				other := &g.bodies[i-1]
				offset, touch := level(other.Feet.Sub(me.Feet)), me.Half+other.Half
				along, above := offset.Dot(ahead), other.Feet.Y > me.Feet.Y+me.Height/2
				if other != me && me.meets(other) && (along > touch/2 || above && along > -touch) && along < length+touch &&
					offset.Without(ahead).Len() < touch && other.Feet.Y < high.Y+me.Height && other.Feet.Y+other.Height > low.Y && minds(other) {
					return other
				}
			}
		}
	}
	return nil
}

func (b *Body) meets(other *Body) bool { return b.Ignores&other.Layer|other.Ignores&b.Layer == 0 }
