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
	untidy bool // actors has some that have left, or is out of order
	// grouped are this tick's awake actors that are not lone, group by group. A group is those within each other's reach.
	grouped []*Actor
	// Stale says that some actor has changed since the rooms were checked.
	Stale bool
	// thronged is one of a crowd that has too many pairs to list, and widest the longest side of any room.
	thronged *Actor
	widest   float64

	rooms   columns
	pairs   []couple // in rising order, so that no result depends on when they were found
	reached []couple // those of them within reach
	// firstTie starts each actor's list of the neighbours within its reach.
	firstTie []int32
	ties     []tie
	marks    []mark
}

// tie is an element of an actor's list of neighbours.
type tie struct{ actor, next int32 }

type mark uint8

const (
	awakeNeighbour mark = 1 << iota
	listed
)

// refresh makes each actor's room hold its reach.
func (c *crowd) refresh() {
	if !c.Stale {
		return
	}
	c.Stale = false
	fits := len(c.rooms.boxes) == len(c.actors) && c.thronged == nil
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
	c.rooms.boxes, c.widest = resized(c.rooms.boxes, len(c.actors)), 0
	for i, a := range c.actors {
		// Even one at rest gets room to start running, and more to jump.
		width := min(a.Reach.Max.X-a.Reach.Min.X, a.Reach.Max.Z-a.Reach.Min.Z)
		side := max(strides*float64(a.Stride), 0.8*width)
		var room geom.Box
		room.Set(a.Reach.Min.Lerp(a.Reach.Max, 0.5), a.Reach.Max.Sub(a.Reach.Min).Scale(0.5).Add(geom.Vec{X: side, Y: 3 * side, Z: side}))
		c.rooms.boxes[i].Set(&room)
		c.widest = max(c.widest, room.Max.Y-room.Min.Y, room.Max.X-room.Min.X, room.Max.Z-room.Min.Z)
	}
	if c.pairs, c.thronged = c.rooms.appendPairs(c.pairs[:0], c.mostPairs()), nil; len(c.pairs) > c.mostPairs() {
		_, last := c.pairs[len(c.pairs)-1].split()
		c.pairs, c.thronged = nil, c.actors[last]
	}
	slices.Sort(c.pairs)
	c.pairs = slices.Compact(c.pairs)
}

func (c *crowd) mostPairs() int { return mostPairs + mostPairsEach*len(c.actors) }

// appendIn appends the indices of the actors whose reach touches a region, in no fixed order.
func (c *crowd) appendIn(dst []int32, region *geom.Box) []int32 {
	first := len(dst)
	dst = c.rooms.appendIn(dst, region)
	return dst[:first+len(slices.DeleteFunc(dst[first:], func(i int32) bool { return !c.actors[i].Reach.Touches(region) }))]
}

// meet wakes the actors that something has come near, and sorts the awake into groups.
func (c *crowd) meet(w *World) {
	c.grouped, c.marks = c.grouped[:0], resized(c.marks, len(c.actors))
	clear(c.marks)
	c.wakeByBodies(w)
	c.tieNeighbours()
	for i := range c.actors {
		if !c.lone(i) && c.due(int32(i)) {
			c.listGroup(int32(i))
		}
	}
}

// lone reports whether no other is near an actor. Most are, and the threads list those themselves.
func (c *crowd) lone(i int) bool { return c.firstTie[i] < 0 }

// appendLone appends the awake, lone actors of a range of indices.
func (c *crowd) appendLone(dst []*Actor, from, to int) []*Actor {
	for i := from; i < to; i++ {
		if a := c.actors[i]; c.lone(i) && !a.Asleep {
			a.InCompany = false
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
	start := len(c.grouped)
	list := func(i int32) {
		a := c.actors[i]
		a.Asleep, a.InCompany, a.follows, c.grouped = false, true, i != first, append(c.grouped, a)
		c.marks[i] |= listed
	}
	list(first)
	for next := start; next < len(c.grouped); next++ {
		for l := c.firstTie[c.grouped[next].index]; l >= 0; l = c.ties[l].next {
			if i := c.ties[l].actor; c.due(i) {
				list(i)
			}
		}
	}
}

func (c *crowd) tieNeighbours() {
	c.ties, c.firstTie = c.ties[:0], resized(c.firstTie, len(c.actors))
	for i := range c.firstTie {
		c.firstTie[i] = -1
	}
	c.reached = resized(c.reached, len(c.pairs))
	count := 0
	for _, p := range c.pairs { // which are within reach is as good as random, so this has no branch
		i, j := p.split()
		c.reached[count], count = p, count+c.actors[i].Reach.Meets(&c.actors[j].Reach)
	}
	for _, p := range c.reached[:count] {
		i, j := p.split()
		c.tie(i, j, c.actors[j])
		c.tie(j, i, c.actors[i])
	}
}

func (c *crowd) tie(from, to int32, neighbour *Actor) {
	c.ties = append(roomy(c.ties), tie{to, c.firstTie[from]})
	if c.firstTie[from] = int32(len(c.ties) - 1); !neighbour.Asleep {
		c.marks[from] |= awakeNeighbour
	}
}

// wakeByBodies wakes the actors within whose reach a body moves.
func (c *crowd) wakeByBodies(w *World) {
	if len(w.awake.all()) == 0 || !slices.ContainsFunc(c.actors, func(a *Actor) bool { return a.Asleep }) {
		return
	}
	s := w.workers.main()
	for _, b := range w.awake.all() {
		if b.Kinematic && b.speed() == 0 || !b.Kinematic && b.stillFor > 0 && b.speed() < noticeSpeed {
			continue
		}
		for _, collider := range b.colliders {
			s.ids = c.appendIn(s.ids[:0], collider.Swept())
			for _, i := range s.ids {
				c.actors[i].Asleep = false
			}
		}
	}
}

// Crowd returns the number of actors, as of the last call of Actors.
func (w *World) Crowd() int { return len(w.crowd.actors) }
