package sim

import (
	"unsafe"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/prefetch"
	"github.com/surefoot-go/surefoot/internal/space"
)

// Actor is a character as the world sees it. Its Mover keeps it up to date.
type Actor struct {
	// Reach covers all that it may touch in its next tick.
	Reach geom.Box
	// Stride is about how far it may move in a tick, in metres.
	Stride float32
	index  int32
	// Asleep leaves it out of ticks until something comes near.
	Asleep bool
	// Disturbed says that something may have appeared inside it. The Mover clears it.
	Disturbed bool
	// NearBodies and InCompany say that a moving collider, or another actor, is within Reach.
	NearBodies, InCompany bool
	// Pushes says that it may push other actors in this tick. The Mover sets it in Plan.
	// Coupled, set before Meet, says that any of its group Pushes or is NearBodies.
	Pushes, Coupled bool
	// WillGather guesses that its next tick reads the world. It only guides prefetching.
	WillGather bool
	// follows says that it is in one group with the actor listed before it.
	follows bool

	// Volume is the whole character, feet to head, around Center.
	Volume geom.Volume
	Center geom.Vec
	// Carrier is the velocity of its ground.
	Carrier *geom.Vec
	// Figure is for the movers: what one sees of another.
	Figure any
	// Probes, if not nil, gets what it cast in the last tick.
	Probes  *[]Probe
	nearby  space.Nearby
	lookout space.Lookout
	part    *part // nil outside its tick
	// What Draw reads comes last, next to the Mover's own fields.
	Mover Mover
	Collider
}

// A Mover's state follows its Actor in memory. These are how many bytes are
// worth prefetching: for a tick from the Actor's start, and for Draw from its Mover field.
const tickSpan, drawSpan = 1408, 192

// PrefetchForDraw starts loading what the Mover's Draw reads.
func (a *Actor) PrefetchForDraw() { prefetch.Part(a, unsafe.Offsetof(a.Mover), drawSpan) }

// FitsCache is about the largest crowd on voxels for which prefetching costs more than it saves.
const FitsCache = 500

// Mover is a controller. Its tick may run on any thread, and writes only to its group and the scratch.
type Mover interface {
	// Plan runs before Bullet's step. It reports whether the tick is over for it.
	Plan(*Scratch) (done bool)
	// Meet runs once all of its group have planned. It may Join, and then AddRow.
	Meet(*Scratch)
	// Carry runs after the step, for all actors that are not alone, before any finishes.
	Carry(*Scratch)
	Finish(*Scratch)

	// Draw moves its node.
	Draw(Frame)

	Enter(*World) error
	Leave(*World)
	// Push adds an impulse in N·s.
	Push(geom.Vec)
	// Save returns its state, reusing what an earlier Save returned.
	Save(reuse any) any
	Load(any)
	Fields(*fields.Visitor)
}

// Frame is a moment to draw.
type Frame struct {
	// Share is how much of the last tick has passed.
	Share float64
	// Smooth lets a character lag behind the steps that it takes.
	Smooth bool
}

// Alone reports whether nothing that moves is within its reach.
func (a *Actor) Alone() bool { return !a.NearBodies && !a.InCompany }

// Forget drops what it remembers of its surroundings, as after a change of layers.
func (a *Actor) Forget() { a.nearby.Forget() }

func (a *Actor) enter(w *World) error {
	a.Collider.Actor, a.Asleep, a.Disturbed = a, false, true
	a.name()
	a.Forget()
	if err := a.Mover.Enter(w); err != nil {
		return err
	}
	c := &w.crowd
	c.untidy = c.untidy || len(c.actors) > 0 && c.actors[len(c.actors)-1].ID >= a.ID
	a.index, c.actors, c.Stale = int32(len(c.actors)), append(c.actors, a), true
	return nil
}

func (a *Actor) leave(w *World) {
	w.crowd.untidy = true
	w.changes = append(w.changes, geom.Around(a.Center, a.Volume.Extent())) // another may stand on it
	a.Mover.Leave(w)
}

// ActorMoved must be called when an actor's Reach changes between ticks.
func (w *World) ActorMoved() { w.crowd.Stale = true }
