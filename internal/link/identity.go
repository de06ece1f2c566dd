package link

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// How a saved game finds its components in another process, where their IDs may differ.

// kind says what a component is. The numbers are in saved games.
type kind uint8

const (
	staticKind kind = iota
	zoneKind
	voxelsKind
	kinematicKind
	dynamicKind
	jointKind
	capsuleKind
	boxKind
)

func (k kind) String() string {
	return [...]string{"static body", "zone", "grid", "kinematic body", "dynamic body", "joint", "capsule", "box"}[k]
}

func kindOf(member sim.Member) kind {
	switch m := member.(type) {
	case *sim.Actor:
		if m.Volume.Radius > 0 {
			return capsuleKind
		}
		return boxKind
	case *sim.Body:
		if m.MadeKinematic() {
			return kinematicKind
		}
		return dynamicKind
	case *sim.Collider:
		if m.Voxels != nil {
			return voxelsKind
		} else if m.Zone != 0 {
			return zoneKind
		}
		return staticKind
	}
	return jointKind
}

// noteBirth digests what tells a new component from others of its name: its place, to a millimetre.
func (c *Component) noteBirth() {
	s := c.Stage
	s.scribble = append(append(s.scribble[:0], byte(kindOf(c.Member))), c.Owner.Name()...)
	for _, x := range c.Affine().Pos.Array() {
		s.scribble = binary.AppendVarint(s.scribble, int64(math.Round(x*1000)))
	}
	if c.birth, c.original = crc32.ChecksumIEEE(s.scribble), s.Sim.Tick == 0; c.original {
		s.level = append(s.level, c.birth)
	}
	if grid, ok := c.Member.(*sim.Collider); ok && grid.Voxels != nil && !grid.Voxels.Endless() {
		c.base = new(grid.Voxels.Save())
	}
}

// identity is a line of a saved game's roster.
type identity struct {
	id    uint32
	kind  kind
	name  string
	birth uint32
	// original says that it was attached before the first tick, and so belongs to the level.
	original bool
}

func (c *Component) identity() identity {
	return identity{sim.MembershipOf(c.Member).ID, kindOf(c.Member), c.Owner.Name(), c.birth, c.original}
}

func (i *identity) fields(v *fields.Visitor) {
	v.ID(&i.id)
	fields.Whole(v, &i.kind, boxKind)
	v.Text(&i.name, math.MaxInt)
	fields.Whole(v, &i.birth, math.MaxUint32)
	v.Bool(&i.original)
}

func (i identity) String() string {
	if i.name == "" {
		return fmt.Sprintf("the %v of a node with no name", i.kind)
	}
	return fmt.Sprintf("the %v of node %.80q", i.kind, i.name)
}

// matching pairs the lines of a roster with components.
type matching struct {
	roster []identity
	found  []*Component // one for each line, or nil
	left   int
}

// pass pairs lines and components that have equal keys, each in their order. It returns the components that are over.
func (m *matching) pass(components []*Component, key func(identity) (identity, bool), admits func(*Component) bool) []*Component {
	if m.left == 0 {
		return components
	}
	waiting := make(map[identity][]int, m.left)
	for i, line := range m.roster {
		if k, ok := key(line); ok && m.found[i] == nil {
			waiting[k] = append(waiting[k], i)
		}
	}
	return slices.DeleteFunc(components, func(c *Component) bool {
		k, _ := key(c.identity())
		lines := waiting[k]
		if len(lines) == 0 || admits != nil && !admits(c) {
			return false
		}
		m.found[lines[0]], waiting[k], m.left = c, lines[1:], m.left-1
		return true
	})
}

// match returns a component for each line of a roster, and those of the world that are over. level has the births of the saved level.
func (s *Stage) match(roster []identity, level map[uint32]bool) (found, over []*Component, err error) {
	m := matching{roster, make([]*Component, len(roster)), len(roster)}
	next := 0
	for member := range s.Sim.Members(0) { // most often nothing has a new ID
		c := componentOf(member)
		own := c.identity()
		for next < len(roster) && roster[next].id < own.id {
			next++
		}
		if next < len(roster) && roster[next] == own {
			m.found[next], m.left = c, m.left-1
		} else {
			over = append(over, c)
		}
	}
	byBirth := func(i identity) (identity, bool) { return identity{kind: i.kind, name: i.name, birth: i.birth}, true }
	byName := func(i identity) (identity, bool) { return identity{kind: i.kind, name: i.name}, i.name != "" }
	byKind := func(i identity) (identity, bool) { return identity{kind: i.kind, name: i.name}, true }
	// One that the saved level had, and its roster lacks, had most likely been removed.
	fresh := func(c *Component) bool { return !c.original || !level[c.birth] }
	over = m.pass(over, byBirth, nil)
	over = m.pass(over, byName, fresh)
	m.pass(slices.DeleteFunc(slices.Clone(s.held), (*Component).present), byBirth, nil)
	over = m.pass(over, byKind, fresh)
	over = m.pass(over, byKind, func(c *Component) bool { return c.Owner.Name() != "" || kindOf(c.Member) >= capsuleKind })
	if i := slices.Index(m.found, nil); i >= 0 {
		return nil, nil, fmt.Errorf("it has %v, which this world lacks", roster[i])
	}
	return m.found, over, nil
}

// hold keeps what is in the world now, and the level, so that a load can bring back what has been removed since.
func (s *Stage) hold() {
	s.held = slices.DeleteFunc(s.held, func(c *Component) bool { return !c.original || c.present() })
	for member := range s.Sim.Members(0) {
		s.held = append(s.held, componentOf(member))
	}
}
