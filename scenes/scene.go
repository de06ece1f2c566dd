package scenes

import (
	"time"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
)

// Scene is a running world with its g3n nodes and its script. Make one with
// [Document.Build].
type Scene livescene.Scene

func (s *Scene) live() *livescene.Scene { return (*livescene.Scene)(s) }

// Step applies the script's entries that are due and runs exactly one tick. It
// fails after Close, or with [Mistakes] if the world refuses an entry.
func (s *Scene) Step() error { return public(s.live().Step()) }

// Update runs the ticks that elapsed calls for, as Step does, and then places
// the nodes between the last two. Call it once a frame.
func (s *Scene) Update(elapsed time.Duration) error { return public(s.live().Update(elapsed)) }

// Save is [plugin.World.Save] for a scene. It also keeps the script's clock, the camera, and the blocks defined since the start.
func (s *Scene) Save(dst, data []byte) ([]byte, error) { return s.live().Save(dst, data) }

// Load goes on from what Save wrote, and returns the game's own data. It refuses
// a game of another scene, or of this one with other nodes or voxels.
func (s *Scene) Load(saved []byte) (data []byte, err error) { return s.live().Load(saved) }

// Close frees the world. It can be repeated.
func (s *Scene) Close() { s.live().Close() }

// World returns the simulation. Restoring one of its snapshots does not turn
// the script's clock back.
func (s *Scene) World() *plugin.World { return s.live().World() }

// Root returns the g3n node that holds the whole scene.
func (s *Scene) Root() *core.Node { return s.live().Root() }

// Grid returns the scene's own voxels, to edit between ticks. It is never nil.
func (s *Scene) Grid() *voxel.Grid { return s.live().Grid() }

// Camera returns the following camera, or nil if the file has no "camera" or no
// character. Its Parent is the node that it moves: add a g3n camera to that.
func (s *Scene) Camera() *controllers.Camera { return s.live().Camera() }

// Node returns the g3n node of that name, or nil.
func (s *Scene) Node(name string) *core.Node { return s.find(name).Node }

// Character returns the named node's controller, or nil. A swap of type
// replaces it, so ask again after one.
func (s *Scene) Character(name string) controllers.Character { return s.find(name).Character() }

// Body returns the named node's body, static ones included, or nil.
func (s *Scene) Body(name string) *plugin.Body { return s.find(name).Body }

// Zone returns the named node's zone, or nil.
func (s *Scene) Zone(name string) *plugin.Zone { return s.find(name).Zone }

func (s *Scene) find(name string) *livescene.Entity {
	if e := s.live().Entity(name); e != nil {
		return e
	}
	return new(livescene.Entity)
}
