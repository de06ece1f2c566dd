package netplay

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// mirror is a client's copy of the server's catalog.
type mirror struct {
	stage       *link.Stage
	byID        map[uint32]*replica
	byComponent map[*link.Component]*replica
	movers      []*replica
	spawns      map[uint32]*spawned
}

// replica is a thing on a client.
type replica struct {
	thing
	// While it is gone, cut is the node that was taken from parent.
	cut, parent core.INode
	// voxels are what the server's next delta starts from.
	voxels    *blocks.State
	*follower // nil if it never moves
}

type spawned struct {
	node   core.INode
	things []*replica
}

// adopt makes replicas with IDs from first on.
func (c *Client) adopt(first uint32, components []*link.Component) []*replica {
	things := make([]*replica, len(components))
	for i, component := range components {
		r := &replica{thing: newThing(first+uint32(i), component)}
		things[i], c.byID[r.id], c.byComponent[component] = r, r, r
		if grid := r.grid(); grid != nil {
			r.voxels = new(grid.Common())
		}
		if r.kind != wire.Still {
			r.follower, c.movers = newFollower(r.pose()), append(c.movers, r)
			c.capture(r)
		}
	}
	return things
}

// thingID turns one of the simulation's IDs into a thing's, or 0.
func (m *mirror) thingID(id uint32) uint32 {
	if r := m.byComponent[componentAt(m.stage, id)]; r != nil {
		return r.id
	}
	return 0
}

// simID is the reverse.
func (m *mirror) simID(id uint32) uint32 {
	if r := m.byID[id]; r != nil && r.present() {
		return sim.MembershipOf(r.Member).ID
	}
	return 0
}

func (c *Client) spawn(m *wire.Spawn) error {
	if c.byID[m.ID] != nil || m.ID == 0 {
		return wire.ErrDamaged
	}
	if c.settings.Make == nil {
		return errors.New("the server shares a node, and the client has no Make function")
	}
	node, err := c.settings.Make(m.Kind)
	if err != nil {
		return fmt.Errorf("making a shared node: %w", err)
	}
	if link.IsNil(node) {
		return errors.New("making a shared node: it is nil")
	}
	components := componentsUnder(nil, node)
	unfit := func(made *link.Component) bool {
		return made.Stage != c.stage || !made.InWorld() || c.byComponent[made] != nil
	}
	if len(components) != int(m.Count) || slices.ContainsFunc(components, unfit) {
		return fmt.Errorf("making a shared node: %s must have %d new components in this world, as the server's has", link.Describe(node), m.Count)
	}
	c.spawns[m.ID] = &spawned{node, c.adopt(m.ID, components)}
	return nil
}

func (c *Client) despawn(id uint32) error {
	gone := c.spawns[id]
	if gone == nil {
		return wire.ErrDamaged
	}
	delete(c.spawns, id)
	for _, r := range gone.things {
		delete(c.byID, r.id)
		delete(c.byComponent, r.Component)
		if r.free(); r == c.own {
			c.own = nil
		}
	}
	c.movers = slices.DeleteFunc(c.movers, func(r *replica) bool { return c.byComponent[r.Component] != r })
	detach(gone.node)
	if c.stage.Notice(); c.settings.Drop != nil {
		c.settings.Drop(gone.node)
	}
	return nil
}

// detach takes a node from its parent, under whichever of its interfaces it was added, and returns that one.
func detach(node core.INode) (child, parent core.INode) {
	if parent = node.Parent(); parent != nil {
		for _, child := range parent.Children() {
			if child.GetNode() == node.GetNode() {
				parent.GetNode().Remove(child)
				return child, parent
			}
		}
	}
	return nil, nil
}

func (c *Client) update(m *wire.Status) error {
	r := c.byID[m.ID]
	if r == nil {
		return wire.ErrDamaged
	}
	if m.Gone {
		c.remove(r, m.Cut)
		return nil
	}
	if r.cut != nil && r.cut.Parent() == nil {
		r.parent.GetNode().Add(r.cut)
	}
	if r.cut, r.parent = nil, nil; m.Body != nil && r.InWorld() {
		if err := r.recast(m, c.in); err != nil {
			return err
		}
	}
	if m.Sample.Kind != wire.Still {
		c.note(m.Tick, &m.Sample)
	}
	if r.kind != wire.Character || !r.InWorld() {
		return nil
	}
	if err := checkName(m.Name); err != nil {
		return err
	}
	r.name, r.steered = m.Name, m.Steered
	return c.tune(r, m)
}

// recast gives a body the server's type and layers. If it glides, it is drawn doing so from where it was.
func (r *replica) recast(m *wire.Status, glides bool) error {
	if r.kind != wire.Dynamic && r.kind != wire.Kinematic {
		return wire.ErrDamaged
	}
	was := r.offset.now.apply(r.body().Pose)
	if err := r.Replay(m.Body, nil, 0, nil); err != nil {
		return err
	}
	r.thing, r.follower = newThing(r.id, r.Component), newFollower(r.body().Pose)
	if back := between(r.body().Pose, was); glides {
		r.offset.add(back.shift, back.turn)
	}
	r.heard, r.guessed, r.stateTick = glides, true, m.Tick-1
	return nil
}

// remove does to a thing what the server's game has done.
func (c *Client) remove(r *replica, cut int) {
	if cut == 0 {
		r.Self.Dispose()
		return
	}
	node := r.Owner
	for ; cut > 1 && node != nil; cut-- {
		node = node.Parent()
	}
	if node == nil || node.GetNode() == c.stage.Root.GetNode() {
		return
	}
	if child, parent := detach(node); child != nil {
		r.cut, r.parent = child, parent
	}
}

// tune gives a character the server's type and settings.
func (c *Client) tune(r *replica, m *wire.Status) error {
	var settings controllers.Settings
	if err := json.Unmarshal(m.Settings, &settings); err != nil {
		return wire.ErrDamaged
	}
	if _, box := r.character().(*controllers.Box); box != m.Box {
		r.free()
		if capsule, ok := r.character().(*controllers.Capsule); ok { // it may still lean as it last did
			_ = capsule.SetGravity(geom.UnitY().Scale(-r.mover().Gravity).Narrow())
		}
		swapped, err := controllers.Swap(r.character())
		if err != nil {
			return err
		}
		delete(c.byComponent, r.Component)
		r.Component = link.ComponentOf(swapped.(link.Tied))
		c.byComponent[r.Component] = r
		c.capture(r)
	}
	if reflect.DeepEqual(settings, r.character().Settings()) {
		return nil
	}
	return r.character().SetSettings(settings)
}

// edit brings a grid up to the server's, which undoes whatever the client has done to it.
func (c *Client) edit(m *wire.Voxels) error {
	r := c.byID[m.ID]
	if r == nil || r.voxels == nil {
		return wire.ErrDamaged
	}
	grid := r.grid()
	delta, err := grid.ReadDelta(m.Delta, r.voxels, voxelMemory)
	if err != nil {
		return fmt.Errorf("taking the server's voxels: %w", err)
	}
	grid.ApplyDelta(delta)
	*r.voxels = grid.Save()
	return nil
}
