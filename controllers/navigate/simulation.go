package navigate

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate/internal/navmesh"
	"github.com/surefoot-go/surefoot/controllers/navigate/internal/steer"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/internal/space"
)

// simulation is all that the navigator reads from below the public API.
type simulation struct {
	stage   *link.Stage
	scratch *sim.Scratch
	// changed covers the fixed colliders that have come, gone or changed since the last look.
	changed []geom.Box
	grids   []grid
}

type grid struct {
	store    *blocks.Store
	revision uint64
}

type layers = sim.Layers

func navigatorOf(stage *link.Stage) *Navigator {
	n, _ := stage.Pilot.Owner.(*Navigator)
	return n
}

func (s *simulation) join(stage *link.Stage, n *Navigator) {
	s.stage, s.scratch = stage, stage.Sim.NewScratch()
	stage.Pilot = link.Pilot{Owner: n, Steer: n.tick}
	stage.Sim.Space.Watcher = s.note
	stage.Sim.Keep("navigation", n.visit)
}

func everywhere() geom.Box { return geom.Around(geom.Vec{}, geom.Splat(math.MaxFloat32)) }

func (s *simulation) note(changed geom.Box) {
	const most = 4096 // past this, building anew is quicker, and the list must not grow while no one looks
	if len(s.changed) > 0 && s.changed[0] == everywhere() {
		return
	}
	if len(s.changed) == most {
		s.changed, changed = s.changed[:0], everywhere()
	}
	s.changed = append(s.changed, changed)
}

// sync takes in the nodes that the game has removed or put back.
func (s *simulation) sync() { s.stage.Notice() }

// changes reports where the fixed geometry has changed since the last call.
func (s *simulation) changes(report func(geom.Box)) {
	s.stage.Sim.Refit()
	now := s.stage.Sim.Grids()
	if !slices.EqualFunc(s.grids, now, func(g grid, c *space.Collider) bool { return g.store == c.Voxels }) {
		s.grids = s.grids[:0]
		for _, c := range now {
			s.grids = append(s.grids, grid{c.Voxels, c.Voxels.Revision})
		}
		s.note(everywhere())
	}
	for i := range s.grids {
		g, complete := &s.grids[i], false
		if s.changed, complete = g.store.AppendEdits(s.changed, g.revision); !complete {
			s.changed = append(s.changed, everywhere())
		}
		g.revision = g.store.Revision
	}
	for _, box := range s.changed {
		report(box)
	}
	s.changed = s.changed[:0]
}

// source returns the fixed pieces that a character on some layers meets, with their costs.
func (s *simulation) source(meets layers, blockCosts, layerCosts map[string]float64) navmesh.Source {
	scratch := s.scratch
	zones := [...]navmesh.Zone{0: navmesh.Solid, sim.Trigger: navmesh.Plain, sim.Ladder: navmesh.Ladder, sim.Water: navmesh.Water}
	return func(region geom.Box, add func(*geom.Piece, navmesh.Surface)) {
		scratch.Begin()
		scratch.AddVoxels(&region, meets)
		scratch.AddFixed(&region, meets)
		scratch.AddZones(nil, &region, meets)
		var last *sim.Collider
		var ofLayer float64
		for i := range scratch.Pieces {
			p, owner := &scratch.Pieces[i], scratch.OwnerOf(i)
			if owner != last {
				last, ofLayer = owner, 1
				for name, cost := range layerCosts {
					if s.stage.Sim.LayerBit(name)&owner.Layers.Is != 0 {
						ofLayer = max(ofLayer, cost)
					}
				}
			}
			cost := ofLayer
			if owner.Voxels != nil && p.Cell >= blocks.Unloaded {
				cost = Banned
			} else if owner.Voxels != nil && blockCosts != nil {
				cost = max(cost, blockCosts[owner.Voxels.TypeOf(p.Cell).Name])
			}
			if cost == Banned {
				cost = math.Inf(1)
			}
			grip := owner.MaterialAt(p.Cell).Grip
			if zone := zones[owner.ZoneAt(p.Cell)]; zone != navmesh.Plain || cost > 1 {
				add(p, navmesh.Surface{Zone: zone, Cost: float32(cost), Grip: float32(grip)})
			}
		}
	}
}

// member is a character with the ID that it had in the world. The zero member is none.
type member struct {
	id        uint32
	character controllers.Character
	actor     *sim.Actor
}

func componentOf(c controllers.Character) *link.Component { return link.ComponentOf(c.(link.Tied)) }

func memberOf(c controllers.Character) member {
	actor, _ := componentOf(c).Member.(*sim.Actor)
	if actor == nil {
		return member{}
	}
	return member{actor.ID, c, actor}
}

func layersOf(c controllers.Character) layers { return memberOf(c).actor.Layers }

func (m *member) present() bool { return m.actor != nil && m.actor.Present && m.actor.ID == m.id }

func (m *member) node() core.INode {
	if m.character == nil {
		return nil
	}
	return componentOf(m.character).Owner
}

// renew turns to the character that has taken this one's place on its node, if any has.
func (m *member) renew() bool {
	if m.character == nil || m.present() {
		return false
	}
	for _, child := range m.node().Children() {
		if c, ok := child.(controllers.Character); ok && new(memberOf(c)).present() {
			*m = memberOf(c)
			return true
		}
	}
	return false
}

// indexOf returns the place of a character among the bodies, or -1.
func (s *simulation) indexOf(id uint32) int {
	i, found := slices.BinarySearchFunc(s.stage.Sim.Actors(), id, func(a *sim.Actor, id uint32) int { return cmp.Compare(a.ID, id) })
	if !found {
		return -1
	}
	return i
}

func characterOf(a *sim.Actor) controllers.Character {
	return a.Owner.(*link.Component).Self.(controllers.Character)
}

// member returns one with no character if the ID names none in the world.
func (s *simulation) member(id uint32) member {
	if i := s.indexOf(id); i >= 0 {
		return memberOf(characterOf(s.stage.Sim.Actors()[i]))
	}
	return member{id: id}
}

func (s *simulation) appendBodies(bodies []steer.Body) []steer.Body {
	for _, a := range s.stage.Sim.Actors() {
		feet, velocity := characterOf(a).State()
		half := a.Volume.Extent()
		bodies = append(bodies, steer.Body{
			Feet: geom.FromArray(feet), Velocity: geom.FromArray(velocity), Half: half.X, Height: 2 * half.Y,
			Square: a.Volume.Radius == 0, Layer: a.Layers.Is, Ignores: a.Layers.Ignores,
		})
	}
	return bodies
}

// touchesBody reports whether a moving body is within a hand's breadth of a character's sides.
func (s *simulation) touchesBody(m *member) bool {
	half := m.actor.Volume.Extent()
	around := geom.Around(m.actor.Center, half.Add(geom.Vec{X: half.X / 4, Y: -half.Y / 20, Z: half.Z / 4}))
	return slices.ContainsFunc(s.scratch.Moving(&around, m.actor.Layers), func(c *space.Collider) bool {
		return c.Solid != nil && c.Zone == 0 && c.Bounds().Touches(&around)
	})
}

// gravityOf returns a character's in m/s², or zero unless it is along -Y everywhere.
func gravityOf(c controllers.Character) float64 {
	return memberOf(c).actor.Mover.(interface{ DownwardGravity() float64 }).DownwardGravity()
}

func (s *simulation) check(c controllers.Character) error {
	if memberOf(c).actor == nil || componentOf(c).Stage != s.stage {
		return errors.New("the character is not of this world")
	}
	return componentOf(c).Check()
}
