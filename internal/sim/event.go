package sim

import "github.com/surefoot-go/surefoot/internal/geom"

// EventType says what happened to an actor.
type EventType uint8

const (
	Jumped EventType = iota
	Landed
	Bumped
	Entered
	Exited
	Crushed
	Mantled
)

// Event is something that happened in a tick to an Actor, or else to a Body.
type Event struct {
	Type          EventType
	Cell          uint16 // the voxel concerned, if any
	Actor         *Actor
	Body          *Body
	Other         *Collider
	Point, Normal geom.Vec
	Speed         float64 // m/s
}

// Subject returns the collider of the one that it happened to.
func (e *Event) Subject() *Collider {
	if e.Actor == nil {
		return &e.Body.Collider
	}
	return &e.Actor.Collider
}

// Report adds an event to the tick.
func (s *Scratch) Report(e Event) { s.events = append(s.events, e) }

// ProbeKind says how to read a Probe.
type ProbeKind uint8

const (
	ProbeBody    ProbeKind = iota // the capsule: From to To is its segment, Half.X its radius
	ProbeRay                      // from From, ending at To
	ProbeCast                     // a box of size 2·Half, its centre moved from From to To
	ProbeContact                  // at From, with the normal To - From
)

// Probe is one thing that a character did to feel its way, for drawing.
type Probe struct {
	Kind           ProbeKind
	From, To, Half geom.Vec
	Hit            bool
}
