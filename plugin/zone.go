package plugin

import (
	"errors"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// ZoneType says what a zone does to a character in it.
type ZoneType = voxel.ZoneType

// The types of zone. All send [OnEnter] and [OnExit].
const (
	Trigger = voxel.Trigger // only sends the events
	Ladder  = voxel.Ladder  // holds a character, and lets it climb
	Water   = voxel.Water   // floats a character, and lets it swim
)

// ZoneSettings describe a zone.
type ZoneSettings struct {
	// Type is Trigger, Ladder or Water. It is a trigger unless set.
	Type ZoneType
	// Shape is scaled with the node. Nil takes what the node draws. A mesh counts as its convex hull.
	Shape Shape
	// Layer and Ignores are as in [BodySettings]: a character that passes through its layer does not notice it.
	Layer   string
	Ignores []string
	// Bodies makes dynamic bodies send [OnEnter] and [OnExit] too, asleep or not, and float if it is Water.
	Bodies bool
}

// Zone is the component that makes a node a volume which blocks nothing. It
// meets a character from feet to head, all along the character's way, so even
// a thin one is never missed. Subscribe to it for [OnEnter] and [OnExit].
type Zone struct {
	component
	inside []*sim.Collider // working memory
}

// AttachZone makes a node a zone. Under the node of a moving body, it moves with that.
// Under a character's node it is a hit box: it goes and turns with that character, never senses it, and only sends events.
func AttachZone(w *World, node core.INode, settings ZoneSettings) (*Zone, error) {
	z := &Zone{}
	return attached(z, z.attach(w, node, settings), "a zone", node)
}

func (z *Zone) attach(w *World, node core.INode, s ZoneSettings) error {
	at, err := z.init(w, z, node)
	if err != nil {
		return err
	}
	if s.Type > Water {
		return errors.New("its type is not Trigger, Ladder or Water")
	}
	collider, err := z.newCollider(at, s.Shape, true, s.Layer, s.Ignores)
	if errors.Is(err, errFlat) { // a flat mesh has no hull, but can still be crossed
		collider, err = z.newCollider(at, s.Shape, false, s.Layer, s.Ignores)
	}
	if err != nil {
		return err
	}
	collider.Zone, collider.Shape.Source = uint8(max(s.Type, Trigger)), nil
	collider.Senses = s.Bodies
	return z.attachFixed(collider, at)
}

// Inside appends the nodes of the characters that are in the zone now, and with Bodies those of the dynamic bodies.
// Unlike a count of its events, it is right after one of them has been removed, and after a Restore or a Load.
func (z *Zone) Inside(dst []core.INode) []core.INode {
	if z.link.Check() != nil {
		return dst
	}
	s := z.link.Stage
	z.inside = s.Sim.AppendInside(z.inside[:0], z.link.Member.(*sim.Collider))
	for _, c := range z.inside {
		if !s.Stale(c) {
			dst = append(dst, link.OwnerOf(c))
		}
	}
	clear(z.inside)
	return dst
}
