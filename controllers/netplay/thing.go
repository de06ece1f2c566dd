package netplay

import (
	"errors"
	"math"
	"slices"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/internal/mover"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/plugin"
)

// thing is a component that the server and its clients know by one ID. The simulation's own
// IDs do not serve, since they depend on what else each world has held.
type thing struct {
	id   uint32
	kind wire.Kind
	*link.Component
}

func newThing(id uint32, c *link.Component) thing {
	t := thing{id: id, Component: c}
	switch m := c.Member.(type) {
	case *sim.Actor:
		t.kind = wire.Character
	case *sim.Body:
		t.kind = bodyKind(m.Kinematic)
	}
	return t
}

func bodyKind(kinematic bool) wire.Kind {
	if kinematic {
		return wire.Kinematic
	}
	return wire.Dynamic
}

// madeThing is newThing with the type that a body was made with, which is how a client first has it.
func madeThing(id uint32, c *link.Component) thing {
	t := newThing(id, c)
	if b, ok := c.Member.(*sim.Body); ok {
		t.kind = bodyKind(b.MadeKinematic())
	}
	return t
}

func (t *thing) present() bool { return sim.MembershipOf(t.Member).Present }

func (t *thing) body() *sim.Body { return t.Member.(*sim.Body) }

func (t *thing) mover() *mover.Mover { return t.Member.(*sim.Actor).Mover.(driver).Self() }

func (t *thing) character() controllers.Character { return t.Self.(controllers.Character) }

// grid returns nil for a thing that is not voxels.
func (t *thing) grid() *blocks.Store {
	if c, ok := t.Member.(*sim.Collider); ok {
		return c.Voxels
	}
	return nil
}

// pose returns that of a character's feet or of a body.
func (t *thing) pose() geom.Pose {
	if t.kind != wire.Character {
		return t.body().Pose
	}
	return t.Member.(*sim.Actor).Mover.(driver).Stance()
}

// successor returns the character that has taken its node, as after a swap, or nil.
func (t *thing) successor() *link.Component {
	if t.kind != wire.Character || t.present() {
		return nil
	}
	for _, child := range t.Owner.Children() {
		if c, ok := child.(controllers.Character); ok {
			if next := link.ComponentOf(c.(link.Tied)); next != t.Component && next.Stage == t.Stage {
				return next
			}
		}
	}
	return nil
}

// componentAt returns the component with one of the simulation's IDs, or nil.
func componentAt(stage *link.Stage, id uint32) *link.Component {
	if c := stage.Sim.Collider(id); c != nil {
		return c.Owner.(*link.Component)
	}
	return nil
}

// componentsUnder appends those of a node and of all below it, but for joints, which follow their bodies.
func componentsUnder(dst []*link.Component, node core.INode) []*link.Component {
	if tied, ok := node.(link.Tied); ok {
		if c := link.ComponentOf(tied); c != nil && !isJoint(c.Member) {
			dst = append(dst, c)
		}
	}
	for _, child := range node.Children() {
		dst = componentsUnder(dst, child)
	}
	return dst
}

func isJoint(m sim.Member) bool {
	_, joint := m.(*sim.Joint)
	return joint
}

// level is what a server and its clients have each built for themselves.
type level struct {
	timing
	stage      *link.Stage
	components []*link.Component // in the order of their IDs, from 1
	digest     uint64
}

func levelOf(world *plugin.World) (l level, err error) {
	l.stage = link.Of(world)
	if err := l.stage.Check(); err != nil {
		return l, err
	}
	if l.timing, err = timingOf(world.Settings().TickRate); err != nil {
		return l, err
	}
	l.stage.Sync()
	l.stage.Settle()
	var digest geom.Hash
	digest.Floats(l.dt)
	digest.Vecs(l.stage.Sim.Gravity)
	for m := range l.stage.Sim.Members(0) {
		if !isJoint(m) {
			l.components = append(l.components, sim.MembershipOf(m).Owner.(*link.Component))
			new(madeThing(0, l.components[len(l.components)-1])).addTo(&digest)
		}
	}
	l.components, l.digest = slices.Clip(l.components), uint64(digest)
	return l, nil
}

// addTo digests what a thing is, but not where it has moved to. Bounds are rounded, since processors may differ in their last bits.
func (t *thing) addTo(digest *geom.Hash) {
	digest.Word(uint64(t.kind))
	for _, letter := range t.Owner.Name() {
		digest.Word(uint64(letter))
	}
	switch m := t.Member.(type) {
	case *sim.Actor:
		var settings fields.Visitor
		t.mover().Rules.Settings.Fields(&settings)
		digest.Word(settings.Sum())
	case *sim.Body:
		digest.Floats(m.Mass)
		addRounded(digest, geom.Splat(m.Collider.Shape.RadiusAbout(geom.Vec{})))
	case *sim.Collider:
		if m.Voxels != nil && m.Voxels.Endless() { // its chunks come from the server
			digest.Floats(m.Voxels.Size)
			digest.Vecs(m.Voxels.Origin)
		} else if m.Voxels != nil {
			digest.Word(m.Voxels.Digest())
		} else if m.Body == nil && m.Zone == 0 { // a character may wear a zone
			addRounded(digest, m.Bounds().Min)
			addRounded(digest, m.Bounds().Max)
		}
	}
}

func addRounded(digest *geom.Hash, v geom.Vec) {
	const perMetre, odd = 1000, 1 / math.Pi // no round number lies where the rounding turns
	for _, x := range v.Array() {
		digest.Word(uint64(int64(math.Floor(x*perMetre + odd))))
	}
}

var errOtherLevel = errors.New("the server has another level: both must build the same, in the same order")

// send returns the first failure.
func send(conn Conn, frames [][]byte) error {
	for _, frame := range frames {
		if err := conn.SendFrame(frame); err != nil {
			return err
		}
	}
	return nil
}
