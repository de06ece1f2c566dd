// Package livescene builds a running world from a scene document, plays its
// script, and writes its trace. It draws nothing.
//
// Whatever a player does goes through [Scene.Apply], the same way as the script,
// so that a recording replays bit for bit.
package livescene

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/g3n/engine/core"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

var errClosed = errors.New("the scene is closed")

// Scene is one running copy of a document. Use it from one goroutine at a time.
type Scene struct {
	doc       *scenedoc.Document
	world     *plugin.World
	root      *core.Node
	navigator *navigate.Navigator
	closed    bool

	grid       *voxel.Grid
	voxelsNode *core.Node
	camera     *controllers.Camera
	cameraNode *core.Node

	entities []*Entity
	named    map[string]*Entity
	byNode   map[*core.Node]*Entity
	player   *Entity

	script
	journal
	remote
	wanderers []wanderer
	fallers   []*Entity // what respawns
	gates     []gate
	inside    []core.INode // working memory
}

// Entity is a node of the document as it was built.
type Entity struct {
	Doc    *scenedoc.Node
	Parent *Entity // nil at the top
	Node   *core.Node
	Shape  plugin.Shape // unscaled; nil if it has none
	Body   *plugin.Body
	Zone   *plugin.Zone
	Joint  *plugin.Joint
	Grid   *voxel.Grid // its own voxels, or nil
	Start  mgl64.Vec3  // where it began, in the world

	character controllers.Character
}

// Character returns the entity's controller as it is now, or nil.
func (e *Entity) Character() controllers.Character {
	// InWorld would go over the whole scene after every removal.
	if e.character == nil || e.character.Parent() != nil {
		return e.character
	}
	// A swap, or a restore that undid one, has put another in its place.
	for _, child := range e.Node.Children() {
		if c, ok := child.(controllers.Character); ok {
			e.character = c
		}
	}
	return e.character
}

// InScene reports whether neither the entity nor one above it has been removed.
func (e *Entity) InScene() bool {
	for ; e != nil; e = e.Parent {
		if e.Node.Parent() == nil {
			return false
		}
	}
	return true
}

// Document returns what the scene was built from.
func (s *Scene) Document() *scenedoc.Document { return s.doc }

// Root returns the g3n node that holds everything.
func (s *Scene) Root() *core.Node { return s.root }

// World returns the simulation.
func (s *Scene) World() *plugin.World { return s.world }

// Navigator returns what steers the characters that find their own way.
func (s *Scene) Navigator() *navigate.Navigator { return s.navigator }

// Grid returns the voxels, which are there even if the document has none.
func (s *Scene) Grid() *voxel.Grid { return s.grid }

// Camera returns the following camera, or nil.
func (s *Scene) Camera() *controllers.Camera { return s.camera }

// CameraNode returns the node that the camera moves, or nil.
func (s *Scene) CameraNode() *core.Node { return s.cameraNode }

// Entities returns every entity, parents first, removed ones included.
func (s *Scene) Entities() []*Entity { return s.entities }

// Entity returns the entity of that name, or nil.
func (s *Scene) Entity(name string) *Entity { return s.named[name] }

// EntityOf returns the entity whose node is node or the nearest one above it, or nil.
func (s *Scene) EntityOf(node core.INode) *Entity {
	for ; node != nil; node = node.Parent() {
		if e := s.byNode[node.GetNode()]; e != nil {
			return e
		}
	}
	return nil
}

// Player returns the entity of the document's player, or nil.
func (s *Scene) Player() *Entity { return s.player }

// Ticks returns the script's clock, which a restore does not turn back.
func (s *Scene) Ticks() uint64 { return s.ticks }

// Step applies the entries that are due and runs one tick.
func (s *Scene) Step() error {
	if s.closed {
		return errClosed
	}
	s.playDue()
	return s.outcome(s.world.Step())
}

// Update runs the ticks that elapsed calls for, with their entries, and smooths the nodes.
func (s *Scene) Update(elapsed time.Duration) error {
	if s.closed {
		return errClosed
	}
	return s.outcome(s.world.Update(elapsed))
}

// outcome returns, once, the first failure of the script or else of the world.
func (s *Scene) outcome(err error) error {
	if err != nil {
		err = fmt.Errorf("%s: after %d ticks: %w", files.Printable(s.doc.SourceName()), s.ticks, err)
	}
	err, s.failure = cmp.Or(s.failure, err), nil
	return err
}

func (s *Scene) afterTick() {
	s.ticks++
	s.respawn()
	s.wander()
}

func (s *Scene) respawn() {
	for _, e := range s.fallers {
		m := e.mover()
		if place, _ := m.State(); place[1] < s.doc.Respawn.Below && m.InWorld() {
			s.failure = cmp.Or(s.failure, m.Teleport(scenedoc.Narrow(e.Start)))
		}
	}
}

// Close frees the world. It can be repeated.
func (s *Scene) Close() {
	s.closed = true
	s.world.Close()
}
