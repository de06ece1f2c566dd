package sim

import (
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/prefetch"
)

// crowd finds which actors are within reach of each other. Each gets a roomy
// box, and the pairs whose rooms touch are found anew only when one has left its room.
type crowd struct {
	actors []*Actor
	// free and bound are this tick's awake actors that are not lone, group by group. A group is
	// those within each other's reach, and is bound if any is near a body.
	free, bound []*Actor
	// Stale says that some actor has changed since the rooms were checked.
	Stale    bool
	standIns standIns

	rooms columns
	pairs []pair // in rising order, so that no result depends on when they were found
	// firstLink starts each actor's list of the neighbours within its reach.
	firstLink []int32
	links     []link
	marks     []mark
}

// link is an element of an actor's list of neighbours.
type link struct{ actor, next int32 }

type mark uint8

const (
	awakeNeighbour mark = 1 << iota
	nearBodies
	listed
)

func resized[T any](list []T, size int) []T { return slices.Grow(list[:0], size)[:size] }

// refresh makes each actor's room hold its reach.
func (c *crowd) refresh() {
	if !c.Stale {
		return
	}
	c.Stale = false
	fits := len(c.rooms.boxes) == len(c.actors)
	for i := 0; fits && i < len(c.actors); i++ {
		if i+8 < len(c.actors) {
			prefetch.Range(c.actors[i+8], 1)
		}
		fits = c.rooms.boxes[i].Holds(&c.actors[i].Reach)
	}
	if fits {
		return
	}
	const strides = 5 // of room on each side
	c.rooms.boxes = resized(c.rooms.boxes, len(c.actors))
	for i, a := range c.actors {
		// Even one at rest gets room to start running, and more to jump.
		width := min(a.Reach.Max.X-a.Reach.Min.X, a.Reach.Max.Z-a.Reach.Min.Z)
		side := max(strides*float64(a.Stride), 0.8*width)
		var room geom.Box
		room.Set(a.Reach.Min.Lerp(a.Reach.Max, 0.5), a.Reach.Max.Sub(a.Reach.Min).Scale(0.5).Add(geom.Vec{X: side, Y: 3 * side, Z: side}))
		c.rooms.boxes[i].Set(&room)
	}
	c.pairs = c.rooms.appendPairs(c.pairs[:0])
	slices.Sort(c.pairs)
	c.pairs = slices.Compact(c.pairs)
}

// appendIn appends the indices of the actors whose reach touches a region, in no fixed order.
func (c *crowd) appendIn(dst []int32, region *geom.Box) []int32 {
	first := len(dst)
	dst = c.rooms.appendIn(dst, region)
	return dst[:first+len(slices.DeleteFunc(dst[first:], func(i int32) bool { return !c.actors[i].Reach.Touches(region) }))]
}

// meet wakes the actors that something has come near, and sorts the awake into groups.
func (c *crowd) meet(w *World) {
	c.refresh()
	c.free, c.bound = c.free[:0], c.bound[:0]
	c.marks = resized(c.marks, len(c.actors))
	clear(c.marks)
	if w.edited || w.changed.Min.X <= w.changed.Max.X {
		changed := w.changed.Grown(widestCell) // an actor may remember that far
		for _, a := range c.actors {
			if w.edited || changed.Touches(&a.Reach) {
				a.Asleep, a.Disturbed = false, true
			}
		}
	}
	c.markBodies(w)
	c.linkNeighbours()
	for i := range c.actors {
		if !c.lone(i) && c.due(int32(i)) {
			c.listGroup(int32(i))
		}
	}
}

// lone reports whether nothing that moves is near an actor. Most are, and the threads list those themselves.
func (c *crowd) lone(i int) bool { return c.marks[i] == 0 && c.firstLink[i] < 0 }

// appendLone appends the awake, lone actors of a range of indices.
func (c *crowd) appendLone(dst []*Actor, from, to int) []*Actor {
	for i := from; i < to; i++ {
		if a := c.actors[i]; c.lone(i) && !a.Asleep {
			a.NearBodies, a.InCompany = false, false
			dst = append(dst, a)
		}
	}
	return dst
}

// due reports whether an actor takes part in this tick and is not listed yet.
func (c *crowd) due(i int32) bool {
	return c.marks[i]&listed == 0 && (c.marks[i]&awakeNeighbour != 0 || !c.actors[i].Asleep)
}

func (c *crowd) listGroup(first int32) {
	start, bound := len(c.free), false
	list := func(i int32) {
		a := c.actors[i]
		a.NearBodies, a.InCompany, a.follows = c.marks[i]&nearBodies != 0, c.firstLink[i] >= 0, i != first
		a.Asleep, bound, c.free = false, bound || a.NearBodies, append(c.free, a)
		c.marks[i] |= listed
	}
	list(first)
	for next := start; next < len(c.free); next++ {
		for l := c.firstLink[c.free[next].index]; l >= 0; l = c.links[l].next {
			if i := c.links[l].actor; c.due(i) {
				list(i)
			}
		}
	}
	if bound {
		c.bound, c.free = append(c.bound, c.free[start:]...), c.free[:start]
	}
}

func (c *crowd) linkNeighbours() {
	c.links, c.firstLink = c.links[:0], resized(c.firstLink, len(c.actors))
	for i := range c.firstLink {
		c.firstLink[i] = -1
	}
	for _, p := range c.pairs {
		i, j := p.split()
		if a, b := c.actors[i], c.actors[j]; a.Reach.Touches(&b.Reach) {
			c.link(i, j, b)
			c.link(j, i, a)
		}
	}
}

func (c *crowd) link(from, to int32, neighbour *Actor) {
	c.links = append(c.links, link{to, c.firstLink[from]})
	if c.firstLink[from] = int32(len(c.links) - 1); !neighbour.Asleep {
		c.marks[from] |= awakeNeighbour
	}
}

func (c *crowd) markBodies(w *World) {
	if len(c.actors) == 0 {
		return
	}
	s := w.workers.main()
	for _, collider := range w.moving.colliders {
		s.ids = c.appendIn(s.ids[:0], &collider.swept)
		for _, i := range s.ids {
			if c.marks[i] |= nearBodies; !collider.Body.resting() {
				c.marks[i] |= awakeNeighbour
			}
		}
	}
}

// Crowd returns the number of actors, as of the last call of Actors.
func (w *World) Crowd() int { return len(w.crowd.actors) }
