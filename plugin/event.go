package plugin

import (
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// The events of a character, for Subscribe. Each is sent once, after its tick,
// to the character and its node, then to the component that it met and that
// one's node, then to the world. The handler's second argument is an [*Event].
// A handler may add and remove nodes, the character's own included.
// A dynamic body sends OnEnter and OnExit in the same way, for a zone that asks for Bodies.
const (
	OnJump   = "surefoot.jump"   // it left the ground, or jumped again in the air
	OnLand   = "surefoot.land"   // it came down on Other, at Speed
	OnHit    = "surefoot.hit"    // it met Other as a wall or a ceiling, at Speed
	OnEnter  = "surefoot.enter"  // some part of it entered the zone Other
	OnExit   = "surefoot.exit"   // all of it left the zone Other
	OnCrush  = "surefoot.crush"  // Other began to squeeze it, with no way out
	OnMantle = "surefoot.mantle" // it began to climb onto Other, at Point
)

// Event tells what happened to a character. The next one reuses it, so copy what you keep.
type Event struct {
	// Node is the one that the character or the body drives.
	Node core.INode
	// Other is the node of the ground, obstacle or zone. It is nil for a jump.
	Other core.INode
	// Block is the kind of voxel that was met, or Air if Other is not voxels.
	Block voxel.BlockID
	// Point is where they touch, in the world; for a jump or a zone it is the feet.
	Point math32.Vector3
	// Normal points from Other to the character. It is zero for a zone.
	Normal math32.Vector3
	// Speed is how fast they closed, or a jump's upward speed, in m/s.
	Speed float64
}

func (w *World) dispatchEvents(events []sim.Event) {
	names := [...]string{sim.Jumped: OnJump, sim.Landed: OnLand, sim.Bumped: OnHit, sim.Entered: OnEnter, sim.Exited: OnExit, sim.Crushed: OnCrush, sim.Mantled: OnMantle}
	for i := range events {
		e := &events[i]
		character, name := e.Subject().Owner.(*link.Component), names[e.Type]
		w.event = Event{Node: character.Owner, Other: link.OwnerOf(e.Other), Point: e.Point.Narrow(), Normal: e.Normal.Narrow(), Speed: e.Speed}
		if e.Cell < blocks.Unloaded {
			w.event.Block = voxel.BlockID(e.Cell >> blocks.FacingBits)
		}
		w.notify(character, name)
		// Another character is left out: a handler on it would take the event for its own.
		if e.Other != nil && e.Other.Actor == nil {
			if other := e.Other.Owner.(*link.Component); other.Owner.GetNode() != character.Owner.GetNode() {
				w.notify(other, name)
			}
		}
		w.Dispatch(name, &w.event)
	}
}

func (w *World) notify(c *link.Component, name string) {
	c.Self.Dispatch(name, &w.event)
	c.Owner.Dispatch(name, &w.event)
}
