package netplay

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/internal/mover"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// stillsPerSurvey is how many things that never move are checked for removal at each snapshot.
const stillsPerSurvey = 2048

// catalog is what a server tells its clients of.
type catalog struct {
	stage          *link.Stage
	lastID         uint32
	byComponent    map[*link.Component]*published
	movers, stills []*published
	turn           int // in stills
	grids          []*publishedGrid
	shares         []*share
}

// published is a thing, and what clients have been told of it.
type published struct {
	thing
	// altered says that a client needs its status, since that may not be as the client built it.
	altered, gone bool
	*tracked      // nil if it never moves
}

// tracked is the part of published that only what moves has.
type tracked struct {
	player *Player
	rules  *mover.Rules
	// layers are a body's. recast says that those, or its type, have changed.
	layers sim.Layers
	recast bool
	motion
	views []view // by seat
}

type publishedGrid struct {
	*published
	// Clients start from base, and have been brought up to sent.
	base, sent         blocks.State
	revision, turnover uint64
	behind             bool // sent lacks chunks that were loaded before it was published
	edited             bool
	whole              [][]byte // from base to sent, once a player has needed it
}

// share is a node that came after the level.
type share struct {
	node   core.INode
	spawn  wire.Spawn
	things []*published
}

// Share has every client, now and later, make a node like one that the server has added to its scene.
// Attach its components first. kind is up to [MaxMessage] bytes that tell the clients' Make function what to build.
// Removing the node from the scene removes it from the clients, and ends the sharing. Sharing it again makes it anew.
func (s *Server) Share(node core.INode, kind []byte) error {
	if err := s.share(node, kind); err != nil {
		return fmt.Errorf("sharing %s: %w", link.Describe(node), err)
	}
	return nil
}

func (s *Server) share(node core.INode, kind []byte) error {
	if err := errors.Join(s.stage.Check(), checkMessage(kind)); err != nil {
		return err
	}
	if link.IsNil(node) || s.cutAbove(node) > 0 {
		return errors.New("it is not in the world's scene")
	}
	components := componentsUnder(nil, node)
	if len(components) == 0 {
		return errors.New("it has no component: attach one first")
	}
	s.unshare(node) // one from a pool may be back before its removal was seen
	for _, c := range components {
		if s.byComponent[c] != nil || !c.InWorld() || c.Stage != s.stage {
			return errors.New("it is part of the level or of another shared node, or is not in this world")
		}
	}
	shared := &share{node: node, spawn: wire.Spawn{ID: s.lastID + 1, Count: uint32(len(components)), Kind: slices.Clone(kind)}}
	shared.things, s.shares = s.publish(components, false), append(s.shares, shared)
	s.broadcast(&shared.spawn)
	for _, t := range shared.things {
		if t.tracked != nil {
			s.announce(t)
		}
	}
	return nil
}

func (s *Server) publish(components []*link.Component, inLevel bool) []*published {
	things := make([]*published, len(components))
	for i, c := range components {
		s.lastID++
		t := &published{thing: madeThing(s.lastID, c), altered: !inLevel}
		things[i], s.byComponent[c] = t, t
		if grid := t.grid(); grid != nil {
			base := grid.Common()
			s.grids = append(s.grids, &publishedGrid{published: t, base: base, sent: base, revision: grid.Revision, turnover: grid.Turnover, behind: grid.Endless()})
		}
		if t.kind == wire.Still {
			s.stills = append(s.stills, t)
			continue
		}
		if t.tracked, s.movers = new(tracked), append(s.movers, t); t.kind == wire.Character {
			t.rules = t.mover().Rules
		} else {
			t.layers = t.body().Collider.Layers
		}
	}
	return things
}

// rename turns one of the simulation's IDs into a thing's, or 0.
func (c *catalog) rename(id uint32) uint32 {
	if t := c.at(id); t != nil {
		return t.id
	}
	return 0
}

// at returns the thing with one of the simulation's IDs, or nil.
func (c *catalog) at(id uint32) *published { return c.byComponent[componentAt(c.stage, id)] }

// cutAbove returns 0 for a node in the scene, 1 for one with no parent, 2 if its parent has none, and so on.
func (c *catalog) cutAbove(node core.INode) int {
	for cut := 1; node.GetNode() != c.stage.Root.GetNode(); cut++ {
		if node = node.Parent(); node == nil {
			return cut
		}
	}
	return 0
}

// follow moves a thing on to the character that has replaced its own.
func (c *catalog) follow(t *published) {
	if next := t.successor(); next != nil && c.byComponent[t.Component] == t {
		delete(c.byComponent, t.Component)
		t.Component, t.rules, c.byComponent[next] = next, nil, t
	}
}

// survey finds what has changed, and tells the players of all but motion.
func (s *Server) survey() {
	s.unshare(nil)
	for _, t := range s.movers {
		s.checkRole(t)
	}
	s.findFrames()
	for _, t := range s.movers {
		s.follow(t)
		if t.gone == t.present() || t.kind == wire.Character && t.rules != t.mover().Rules {
			s.announce(t)
		} else if !t.gone && s.observe(t) && len(t.sample.State) > snapshotSize/2 {
			s.announce(t) // a long path does not fit a snapshot
		}
	}
	for range min(len(s.stills), stillsPerSurvey) {
		if s.turn = (s.turn + 1) % len(s.stills); s.stills[s.turn].gone == s.stills[s.turn].present() {
			s.announce(s.stills[s.turn])
		}
	}
	for _, g := range s.grids {
		if grid := g.grid(); g.behind || grid.Revision != g.revision || grid.Turnover != g.turnover {
			s.broadcast(&wire.Voxels{ID: g.id, Delta: grid.AppendDelta(nil, &g.sent)})
			g.sent, g.revision, g.turnover, g.behind, g.edited, g.whole = grid.Save(), grid.Revision, grid.Turnover, false, true, nil
		}
	}
}

// checkRole announces a body that has a new type or new layers, as a crate does when it is picked up.
func (s *Server) checkRole(t *published) {
	if t.kind == wire.Character {
		return
	}
	if b := t.body(); b.Kinematic != (t.kind == wire.Kinematic) || b.Collider.Layers != t.layers {
		t.thing, t.layers, t.recast, t.motion = newThing(t.id, t.Component), b.Collider.Layers, true, motion{}
		s.announce(t)
	}
}

// unshare ends the sharing of the nodes that have left the scene, and of one more unless that is nil.
func (s *Server) unshare(also core.INode) {
	before := len(s.shares)
	s.shares = slices.DeleteFunc(s.shares, func(shared *share) bool {
		if s.cutAbove(shared.node) == 0 && (also == nil || also.GetNode() != shared.node.GetNode()) {
			return false
		}
		for _, t := range shared.things {
			if delete(s.byComponent, t.Component); t.tracked != nil && t.player != nil {
				t.player.own, t.player = nil, nil
			}
		}
		s.broadcast(&wire.Despawn{ID: shared.spawn.ID})
		return true
	})
	if len(s.shares) < before {
		s.movers, s.stills = slices.DeleteFunc(s.movers, s.unknown), slices.DeleteFunc(s.stills, s.unknown)
		s.grids = slices.DeleteFunc(s.grids, func(g *publishedGrid) bool { return s.unknown(g.published) })
	}
}

func (c *catalog) unknown(t *published) bool { return c.byComponent[t.Component] != t }

// announce sends a thing's status to all.
func (s *Server) announce(t *published) {
	if s.unknown(t) || s.stage.Closed {
		return
	}
	if t.altered, t.gone = true, !t.present(); t.kind == wire.Character {
		t.rules = t.mover().Rules
	}
	if t.tracked != nil && !t.gone {
		s.observe(t)
	}
	s.broadcast(s.status(t))
}

func (s *Server) status(t *published) *wire.Status {
	status := &wire.Status{ID: t.id, Gone: t.gone, Tick: s.tick}
	if t.gone {
		status.Cut = s.cutAbove(t.Owner)
	} else if t.tracked != nil {
		if status.Sample = *t.current(); t.recast {
			status.Body = t.coasting(nil)
		}
	}
	if t.kind == wire.Character {
		_, status.Box = t.character().(*controllers.Box)
		status.Settings, _ = json.Marshal(t.character().Settings()) // they are all finite
		if status.Steered = t.player != nil; status.Steered {
			status.Name = t.player.name
		}
	}
	return status
}

// changes yields the messages that bring the level up to the last survey.
func (s *Server) changes() iter.Seq[[][]byte] {
	return func(yield func([][]byte) bool) {
		for _, shared := range s.shares {
			if !yield(wire.Frames(&shared.spawn)) {
				return
			}
		}
		for _, g := range s.grids {
			if g.edited && g.whole == nil {
				g.whole = wire.Frames(&wire.Voxels{ID: g.id, Delta: g.grid().AppendDelta(nil, &g.base)})
			}
			if !yield(g.whole) {
				return
			}
		}
		for _, things := range [...][]*published{s.stills, s.movers} {
			for _, t := range things {
				// Platforms are all sent, since the player may start on one.
				if (t.altered || t.kind == wire.Kinematic) && !yield(wire.Frames(s.status(t))) {
					return
				}
			}
		}
	}
}
