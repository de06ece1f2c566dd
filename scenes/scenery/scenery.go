package scenery

import (
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/scenes"
	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// terrainBudget is how long a frame may spend on meshing voxels.
const terrainBudget = 6 * time.Millisecond

// Options says what [New] leaves to the game.
type Options struct {
	// OwnCharacters leaves a character that has no model undrawn but for its
	// shadow. Otherwise it is drawn as its capsule or box.
	OwnCharacters bool
}

// Scenery is everything that is drawn of one live scene.
type Scenery struct {
	live       *livescene.Scene
	atmosphere view.Atmosphere
	added      []core.INode // all that Dispose takes out of the scene
	stations   []Station
	options    Options
	drawn      int // how many of the entities; guests come later

	terrain  *view.Terrain
	ships    []*view.Terrain // under their nodes
	nextShip int
	sky      *sky
	props    *props
	lamps    *lamps
	labels   *labels
	shadows  *shadows
	zones    *zones
	figures  []figure
	unloaded []unloadedRegion
}

// New adds what is drawn to a live scene, under its root and its nodes, so a
// node that is removed or restored takes its looks along. The simulation is not
// affected. It fails only if a model cannot be drawn or the scene is past a
// limit, and then adds nothing.
func New(scene *scenes.Scene, options Options) (*Scenery, error) {
	s := &Scenery{live: (*livescene.Scene)(scene), options: options}
	root, look := s.live.Root(), &s.live.Document().Look
	root.UpdateMatrixWorld()
	s.props = newProps(s.live.Document())
	if err := reserve(s.live, &s.props.library); err != nil {
		return nil, err
	}
	s.terrain, s.sky, s.shadows = view.NewTerrain(s.live.Grid()), newSky(look), newShadows(s.live.World())
	s.labels, s.lamps, s.zones = &labels{texts: map[string][]string{}}, &lamps{}, &zones{live: s.live, water: map[materialKey]water{}}
	for _, node := range append(daylight(look), s.terrain, s.sky, s.shadows) {
		s.add(root, node)
	}
	if err := s.drawNew(); err != nil {
		s.Dispose()
		return nil, err
	}
	for _, lamp := range s.lamps.makeLights() {
		s.add(root, lamp)
	}
	for _, f := range s.figures {
		f.update(0)
	}
	s.markUnloaded()
	s.setWeather(false)
	return s, nil
}

func (s *Scenery) add(parent *core.Node, node core.INode) {
	parent.Add(node)
	s.Adopt(node)
	s.added = append(s.added, node)
}

func (s *Scenery) drawNew() error {
	for _, e := range s.live.Entities()[s.drawn:] {
		s.drawn++
		if err := s.draw(e); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scenery) draw(e *livescene.Entity) error {
	if e.Doc.Station != nil {
		s.stations = append(s.stations, stationOf(e))
	}
	if e.Doc.Hidden {
		e.Node.SetVisible(false) // for what the game adds, too
	}
	if hidden(e) {
		return nil
	}
	if e.Grid != nil {
		ship := view.NewTerrain(e.Grid)
		s.add(e.Node, ship)
		s.ships = append(s.ships, ship)
	}
	s.lamps.note(e)
	if label := s.labels.note(e); label != nil {
		s.add(e.Node, label)
	}
	if e.Doc.Controller != nil { // asking for its Character would search the scene after each Add
		s.shadows.casters = append(s.shadows.casters, e)
		if s.options.OwnCharacters && e.Doc.Model == nil {
			return nil
		}
		return s.drawCharacter(e)
	}
	return s.drawProp(e)
}

func hidden(e *livescene.Entity) bool {
	for ; e != nil; e = e.Parent {
		if e.Doc.Hidden {
			return true
		}
	}
	return false
}

// Adopt puts a node of the game's own, and its children, in the scene's fog.
// It affects the materials of package view alone. The game still disposes it.
func (s *Scenery) Adopt(node core.INode) { view.SetAtmosphere(node, &s.atmosphere) }

// Far is the distance, in metres, past which nothing can be seen: the camera's
// far plane.
func (s *Scenery) Far() float32 { return float32(s.live.Document().Fog.Far) }

// Update follows the scene. Call it each frame, after the scene has been
// stepped, with the time that passed in it and the camera's place in the scene.
// After a large edit or a long jump, terrain appears over several frames.
func (s *Scenery) Update(elapsed time.Duration, eye math32.Vector3) {
	if s.added == nil {
		return
	}
	_ = s.drawNew() // a guest has no model, which is all that can fail
	s.atmosphere.Time += elapsed.Seconds()
	s.mesh(eye, terrainBudget)
	s.setWeather(s.zones.update(elapsed, eye))
	s.lamps.update(eye)
	var forward math32.Vector3
	if camera := s.live.Camera(); camera != nil {
		forward = camera.Forward()
		if _, right := camera.Heading(); s.labels.toView == nil {
			s.labels.toView = viewFrom(eye, forward, right)
		}
	}
	s.labels.update(eye, forward)
	s.shadows.update(eye)
	s.Animate(elapsed)
	for _, region := range s.unloaded {
		region.marker.SetVisible(!s.live.Grid().Loaded(region.middle))
	}
}

// Animate moves the characters' models alone, for time that passes without being
// drawn. [Scenery.Update] includes it.
func (s *Scenery) Animate(elapsed time.Duration) {
	for _, f := range s.figures {
		f.update(elapsed)
	}
}

// Settle builds all the terrain that can be seen from eye, however long it takes.
func (s *Scenery) Settle(eye math32.Vector3) { s.mesh(eye, math.MaxInt64) }

// mesh shares a budget among the grids. The ships come first, since they are small.
func (s *Scenery) mesh(eye math32.Vector3, budget time.Duration) {
	start := time.Now()
	for range s.ships {
		if left := budget - time.Since(start); left > 0 {
			s.nextShip = (s.nextShip + 1) % len(s.ships)
			s.ships[s.nextShip].UpdateNear(eye, s.Far(), left)
		}
	}
	s.terrain.UpdateNear(eye, s.Far(), max(budget-time.Since(start), budget/2))
}

// setWeather sets the fog and the sky for an eye in air or under water.
func (s *Scenery) setWeather(submerged bool) {
	look, a := &s.live.Document().Look, &s.atmosphere
	a.FogColor, a.FogNear, a.FogFar = colorOf(look.Sky.Horizon), float32(look.Fog.Near), float32(look.Fog.Far)
	if submerged {
		// Fog that starts behind the eye tints even what is nearest.
		a.FogColor, a.FogNear, a.FogFar = math32.Color{R: 0.12, G: 0.47, B: 0.68}, -12, min(24, a.FogFar)
	}
	s.sky.update(a, submerged)
}

// Dispose takes out and frees all that New added, also under nodes that have
// left the scene. Call it before the scene is closed. It may be repeated.
func (s *Scenery) Dispose() {
	if s.added == nil {
		return
	}
	s.zones.dispose()
	for _, f := range s.figures {
		f.dispose()
	}
	for _, node := range slices.Backward(s.added) {
		if parent := node.Parent(); parent != nil {
			parent.GetNode().Remove(node)
		}
		node.Dispose()
	}
	s.props.dispose()
	s.added, s.figures = nil, nil
}

// placeOf is where a node is drawn. Unlike g3n's WorldPosition it leaves the
// node's children alone, which in a crowd are thousands of bones.
func placeOf(node *core.Node) math32.Vector3 { return inWorld(node.Position(), node.Parent()) }

func inWorld(at math32.Vector3, parent core.INode) math32.Vector3 {
	if parent != nil {
		frame := parent.GetNode().MatrixWorld()
		at.ApplyMatrix4(&frame)
	}
	return at
}

func colorOf(c color.NRGBA) math32.Color {
	return math32.Color{R: float32(c.R) / 255, G: float32(c.G) / 255, B: float32(c.B) / 255}
}

func vectorOf(v scenedoc.Vec) math32.Vector3 {
	return math32.Vector3{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])}
}
