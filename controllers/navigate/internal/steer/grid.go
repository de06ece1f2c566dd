package steer

import (
	"math"
	"math/bits"

	"github.com/surefoot-go/surefoot/internal/geom"
)

const (
	// sight is how far an agent minds others, as a multiple of the distance at which they would touch.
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

// grid is a spatial hash of bodies. Its cells are twice the range of sight, so most searches read four.
type grid struct {
	bodies  []Body
	heads   []int32 // of each bucket's list, plus one
	entries []entry
	// giants are left out of the hash, since cells for them would hold too many of the others.
	giants   []int32
	widest   float64 // of those others
	perMetre float64
	shift    int
	found    []int32
}

type entry struct {
	x, z         float64
	cellX, cellZ int32
	next         int32
}

func (g *grid) bucket(x, z int32) *int32 {
	return &g.heads[(uint32(x)*0x9e3779b1+uint32(z)*0x85ebca6b)>>g.shift]
}

func (g *grid) cell(x float64) int64 { return int64(math.Floor(x * g.perMetre)) }

func (g *grid) fill(bodies []Body) {
	const giant = 3 // times the mean width
	size := bits.Len(uint(2 * len(bodies)))
	g.bodies, g.shift, g.entries, g.giants, g.widest = bodies, 32-size, g.entries[:0], g.giants[:0], 0
	g.heads = append(g.heads[:0], make([]int32, 1<<size)...)
	mean := 0.0
	for i := range bodies {
		mean += 2 * bodies[i].Half / float64(len(bodies))
	}
	for i := range bodies {
		if width := 2 * bodies[i].Half; width > giant*mean {
			g.giants = append(g.giants, int32(i))
		} else {
			g.widest = max(g.widest, width)
		}
	}
	g.perMetre = 1 / (2 * sight * g.widest)
	for i := range bodies {
		feet := &bodies[i].Feet
		x, z := int32(g.cell(feet.X)), int32(g.cell(feet.Z))
		head := g.bucket(x, z)
		if g.entries = append(g.entries, entry{feet.X, feet.Z, x, z, *head}); 2*bodies[i].Half <= g.widest {
			*head = int32(i + 1)
		}
	}
}

// around returns the giants, and the other bodies within a level distance of a point. The list lasts until the next call.
func (g *grid) around(at *geom.Vec, far float64) []int32 {
	const mostCells = 64 // to a side: beyond that, reading every body is quicker
	g.found = append(g.found[:0], g.giants...)
	x0, x1, z0, z1 := g.cell(at.X-far), g.cell(at.X+far), g.cell(at.Z-far), g.cell(at.Z+far)
	if x1-x0 > mostCells {
		for i := range g.bodies {
			if 2*g.bodies[i].Half <= g.widest {
				g.found = append(g.found, int32(i))
			}
		}
		return g.found
	}
	for z := z0; z <= z1; z++ {
		for x := x0; x <= x1; x++ {
			for i := *g.bucket(int32(x), int32(z)); i != 0; i = g.entries[i-1].next {
				e := &g.entries[i-1]
				if dx, dz := e.x-at.X, e.z-at.Z; dx*dx+dz*dz <= far*far && e.cellX == int32(x) && e.cellZ == int32(z) {
					g.found = append(g.found, i-1)
				}
			}
		}
	}
	return g.found
}

// appendNear appends the bodies that an agent can run into, nearest first.
func (g *grid) appendNear(near []neighbour, a *Agent) []neighbour {
	me := a.Body
	for _, i := range g.around(&me.Feet, sight*(me.Half+g.widest/2)) {
		other := &g.bodies[i]
		dx, dz, touch := other.Feet.X-me.Feet.X, other.Feet.Z-me.Feet.Z, me.Half+other.Half
		squared := dx*dx + dz*dz
		if other == me || len(near) == mostNeighbours && squared >= near[len(near)-1].squared || squared > sight*sight*touch*touch ||
			!me.meets(other) || other.Feet.Y >= me.Feet.Y+me.Height || me.Feet.Y >= other.Feet.Y+other.Height {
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
	return near
}

// inLeap returns a body that is on the way of an agent's leap from its feet to a point, or nil.
func (g *grid) inLeap(a *Agent, to geom.Vec, minds func(*Body) bool) *Body {
	me := a.Body
	way := level(to.Sub(me.Feet))
	length, ahead := way.Len(), way.Unit()
	low, high := min(me.Feet.Y, to.Y), max(me.Feet.Y, to.Y)+me.Height
	for _, i := range g.around(new(me.Feet.Lerp(to, 0.5)), length/2+2*me.Half+g.widest) {
		other := &g.bodies[i]
		offset, touch := level(other.Feet.Sub(me.Feet)), me.Half+other.Half
		along, above := offset.Dot(ahead), other.Feet.Y > me.Feet.Y+me.Height/2
		if other != me && me.meets(other) && (along > touch/2 || above && along > -touch) && along < length+touch &&
			offset.Without(ahead).Len() < touch && other.Feet.Y < high && other.Feet.Y+other.Height > low && minds(other) {
			return other
		}
	}
	return nil
}

func (b *Body) meets(other *Body) bool { return b.Ignores&other.Layer|other.Ignores&b.Layer == 0 }
