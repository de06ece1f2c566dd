// Package avatar is the demo's humanoid: one skinned mesh, modelled and
// animated in code.
//
// A character's state is a cue (avatar.go). Cues move the weights and clocks of
// a motion (motion.go), which blends poses (poses.go, gait.go). A pose places
// the bones (skeleton.go) that bend the mesh (surface.go). Far avatars
// are drawn together (throng.go).
//
// The mesh is drawn up as tubes of rings (body.go, accessories.go, tube.go).
// Lofting sews the body's tubes into one closed skin (loft.go, net.go).
package avatar

import (
	"image/color"

	"github.com/g3n/engine/geometry"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/footing"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view"
)

// Wardrobe holds what the avatars of one world share.
type Wardrobe struct {
	world    *plugin.World
	cloth    *view.Material
	surfaces [detailCount]*surface
	costumes map[outfit]*costume
	throng   *throng
	dressed  int
}

// costume is an outfit's geometry at each level of detail that has been needed.
type costume struct {
	outfit   outfit
	geometry [detailCount]*geometry.Geometry
}

// NewWardrobe returns an empty wardrobe. Its avatars need view.RegisterShaders.
func NewWardrobe(world *plugin.World) *Wardrobe {
	w := &Wardrobe{world: world, cloth: view.NewMaterial(view.Look{VertexColors: true}), costumes: map[outfit]*costume{}}
	for level := range detailCount {
		w.surfaces[level] = newSurface(level)
	}
	w.throng = newThrong(w.surfaces[far], w.cloth) // which takes the first reference
	return w
}

// Dress adds an avatar under the node of a character that is in the world. For
// a zero shirt it picks a colour.
func (w *Wardrobe) Dress(character controllers.Character, shirt color.NRGBA) *Avatar {
	colors := newOutfit(shirt, w.dressed)
	if w.costumes[colors] == nil {
		w.costumes[colors] = &costume{outfit: colors}
	}
	a := &Avatar{wardrobe: w, costume: w.costumes[colors], footing: footing.New(w.world)}
	const goldenRatio = 1.618 // spreads the clocks, so that a crowd does not breathe in step
	a.motion = newMotion(stand, goldenRatio*float32(w.dressed%1000))
	w.dressed++
	w.cloth.Incref()
	a.init(a, w.geometry(a.costume, middle), w.cloth)
	a.Follow(character)
	w.throng.join(a)
	return a
}

func (w *Wardrobe) geometry(c *costume, level detail) *geometry.Geometry {
	if c.geometry[level] == nil {
		c.geometry[level] = w.surfaces[level].geometry(&c.outfit)
	}
	return c.geometry[level]
}

// Dispose frees the geometry. Dispose the avatars first.
func (w *Wardrobe) Dispose() {
	for _, c := range w.costumes {
		for _, g := range c.geometry {
			if g != nil {
				g.Dispose()
			}
		}
	}
	clear(w.costumes)
	w.throng.Dispose()
}
