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

// Event is something that happened to an actor in a tick.
type Event struct {
	Type          EventType
	Cell          uint16 // the voxel concerned, if any
	Actor         *Actor
	Other         *Collider
	Point, Normal geom.Vec
	Speed         float64 // m/s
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
