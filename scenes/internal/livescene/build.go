package livescene

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/g3n/engine/core"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// Options are how a scene is built.
type Options struct {
	// Threads is how many share a tick. 0 is the world's default.
	Threads int
	// Record keeps every entry that is applied, for Recording.
	Record bool
	// Camera makes a camera even if the document asks for none.
	Camera bool
}

// builder holds what is needed only while building.
type builder struct {
	*Scene
	// byDoc holds only the nodes that are referred to: the player, and what joints are tied to.
	byDoc    map[*scenedoc.Node]*Entity
	joints   []pendingJoint
	refusals []scenedoc.Refusal
	stopped  bool // by a limit, which all that follows would only meet again
}

type pendingJoint struct {
	entity *Entity
	world  mgl64.Mat4
}

// Build makes a scene at tick 0. What the engine refuses comes back as
// [scenedoc.Mistakes], with its place in the file.
func Build(doc *scenedoc.Document, options Options) (*Scene, error) {
	settings := plugin.DefaultSettings()
	settings.Gravity, settings.TickRate = scenedoc.Narrow(doc.Gravity), doc.TickRate
	if options.Threads != 0 {
		settings.Threads = options.Threads
	}
	s := &Scene{doc: doc, root: core.NewNode(), grid: doc.Grid()}
	s.journal = journal{recording: recording{on: options.Record}, built: doc.Grid()}
	var err error
	if s.world, err = plugin.NewWorld(s.root, settings); err != nil {
		return nil, err
	}
	b := builder{Scene: s}
	if s.navigator, err = navigate.New(s.world); err == nil {
		err = b.build(options)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	link.Of(s.world).Notice() // or the first frame would stall for a look at every node
	s.cue()
	s.wander()
	s.world.OnTick(func(float64) {
		s.playDue()
		s.workGates()
	})
	s.world.AfterTick(s.afterTick)
	return s, nil
}

// reserve sizes the indices once, since growing them costs more than filling them.
func (b *builder) reserve() {
	b.byDoc = map[*scenedoc.Node]*Entity{b.doc.Player(): nil}
	nodes, names := 0, 0
	for n := range b.doc.All() {
		if nodes++; n.Name != "" {
			names++
		}
		if n.Joint != nil {
			b.byDoc[n.Joint.Other], b.byDoc[n.Joint.Switch] = nil, nil
		}
	}
	b.entities, b.byNode, b.named = make([]*Entity, 0, nodes), make(map[*core.Node]*Entity, nodes), make(map[string]*Entity, names)
}

func (b *builder) build(options Options) error {
	b.reserve()
	b.voxelsNode = b.addNode(b.root, "voxels")
	if _, err := plugin.AttachVoxels(b.world, b.voxelsNode, b.grid); err != nil {
		b.refuse(scenedoc.Refusal{Object: b.doc, Key: "voxels", Problem: err})
	}
	if b.addEntities(b.doc.Nodes, nil, mgl64.Ident4(), false); len(b.refusals) > 0 {
		return b.doc.Locate(b.refusals...)
	}
	for _, j := range b.joints {
		b.refuse(scenedoc.Refusal{Object: j.entity.Doc, Key: "joint", Problem: b.attachJoint(j.entity, j.world)})
	}
	b.player = b.byDoc[b.doc.Player()]
	movesCamera := func(e scenedoc.Entry) bool { return e.Look != nil || e.Distance != nil }
	if b.player != nil && (options.Camera || b.doc.Camera != nil || slices.ContainsFunc(b.doc.Script, movesCamera)) {
		b.refuse(scenedoc.Refusal{Object: b.doc, Key: "camera", Problem: b.attachCamera()})
	}
	return b.doc.Locate(b.refusals...)
}

// refuse keeps r if it has a problem. Building goes on, so that all are
// reported, but not past a limit.
func (b *builder) refuse(r scenedoc.Refusal) {
	if r.Problem != nil && !b.stopped {
		b.refusals, b.stopped = append(b.refusals, r), strings.Contains(r.Problem.Error(), "limit")
	}
}

func (b *builder) addNode(parent *core.Node, name string) *core.Node {
	node := core.NewNode()
	node.SetName(name)
	parent.Add(node)
	return node
}

// addEntities builds nodes under parent, whose frame is given. Worn is true under a character.
func (b *builder) addEntities(nodes []scenedoc.Node, parent *Entity, frame mgl64.Mat4, worn bool) {
	for i := 0; i < len(nodes) && !b.stopped; i++ {
		n := &nodes[i]
		world, worn := frame.Mul4(n.Transform()), worn || n.Controller != nil
		e := b.addEntity(n, parent, world)
		key, err := b.attach(e, frame, worn)
		b.refuse(scenedoc.Refusal{Object: n, Key: key, Problem: err})
		if n.Joint != nil {
			b.joints = append(b.joints, pendingJoint{e, world})
		}
		b.addEntities(n.Children, e, world, worn)
	}
}

func (b *builder) addEntity(n *scenedoc.Node, parent *Entity, world mgl64.Mat4) *Entity {
	e := &Entity{Doc: n, Parent: parent, Shape: shapeOf(b.doc, n.Shape), Start: world.Col(3).Vec3()}
	e.Node = b.addNode(b.nodeAbove(e), n.Name)
	link.Place(b.world, e.Node, n.Position, scenedoc.Turn(n.Rotation), n.Scale)
	if n.Wander != nil {
		b.wanderers = append(b.wanderers, newWanderer(e, len(b.wanderers), b.doc.TickRate))
	}
	if b.doc.Respawn != nil && (n.Controller != nil || n.BodyType() == "dynamic" && n.Joint == nil) {
		b.addFaller(e)
	}
	if n.Name != "" {
		b.named[n.Name] = e
	}
	if _, referred := b.byDoc[n]; referred {
		b.byDoc[n] = e
	}
	b.entities, b.byNode[e.Node] = append(b.entities, e), e
	return e
}

func (b *builder) addFaller(e *Entity) {
	b.fallers = append(b.fallers, e)
	if below := b.doc.Respawn.Below; e.Start[1] < below {
		problem := fmt.Errorf(`it starts at a height of %g, under the %g of "respawn.below", so it could never move; lower that`, e.Start[1], below)
		b.refuse(scenedoc.Refusal{Object: e.Doc, Key: "position", Problem: problem})
	}
}

func (s *Scene) nodeAbove(e *Entity) *core.Node {
	if e.Parent == nil {
		return s.root
	}
	return e.Parent.Node
}

// attach gives an entity its component. On failure it names the key at fault.
func (b *builder) attach(e *Entity, frame mgl64.Mat4, worn bool) (key string, err error) {
	switch n := e.Doc; {
	case n.Controller != nil:
		return "controller", b.attachCharacter(e)
	case n.Zone != nil:
		err = b.attachZone(e)
	case n.Shape == nil && n.Moves():
		e.Body, err = plugin.AttachBody(b.world, e.Node, bodySettings(n, plugin.Empty{}))
	case n.Solid(worn):
		e.Body, err = plugin.AttachBody(b.world, e.Node, bodySettings(n, e.Shape))
	}
	if err == nil && e.Doc.Voxels != nil {
		e.Grid = b.doc.GridOf(e.Doc)
		if _, err := plugin.MountVoxels(b.world, e.Node, e.Grid); err != nil {
			return "voxels", err
		}
	}
	if err == nil && e.Doc.Path != nil {
		return "path", e.Body.FollowPath(pathOf(e.Doc.Path, frame))
	}
	return "shape", err
}

func (b *builder) attachCharacter(e *Entity) error {
	c, settings := e.Doc.Controller, settingsOf(*e.Doc.Controller)
	settings.Layer, settings.Ignores = e.Doc.Layer, e.Doc.Ignores
	var err error
	if c.Type == "box" {
		e.character, err = controllers.AttachBox(b.world, e.Node, settings)
	} else {
		e.character, err = controllers.AttachCapsule(b.world, e.Node, settings)
	}
	if err != nil {
		return err
	}
	return setGravity(e.character, c)
}

func (b *builder) attachCamera() (err error) {
	settings := controllers.DefaultCameraSettings()
	if c := b.doc.Camera; c != nil {
		settings.Distance, settings.Yaw, settings.Pitch = c.Distance, c.Yaw, c.Pitch
		settings.Offset, settings.Rise, settings.Lag, settings.Ignores = c.Offset, c.Rise, c.Lag, c.Ignores
		// To the settings, two zeros mean no limit; in a file they hold the view level.
		settings.MinPitch, settings.MaxPitch = c.MinPitch, cmp.Or(c.MaxPitch, math.SmallestNonzeroFloat64)
	}
	b.cameraNode = b.addNode(b.root, "camera")
	b.camera, err = controllers.AttachCamera(b.world, b.cameraNode, b.player.character, settings)
	return err
}
