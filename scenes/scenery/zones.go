package scenery

import (
	"image/color"
	"time"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
)

// flashTime is how long a visible trigger lights up when it sends an event.
const flashTime = 500 * time.Millisecond

// zones draws water and triggers, and knows when the eye is under water.
type zones struct {
	live     *livescene.Scene
	water    map[materialKey]water // apart from the props' materials, because update changes their side
	triggers []*trigger
	hits     []plugin.Hit
}

type water struct {
	material *view.Material
	outside  material.Side
}

type trigger struct {
	entity *livescene.Entity
	flash  *graphic.Mesh
	left   time.Duration
}

func (s *Scenery) drawZone(e *livescene.Entity, shape *geometry.Geometry, look view.Look, mirrored bool) {
	z := s.zones
	switch e.Doc.Zone.Live() {
	case plugin.Water:
		look.DoubleSided = false
		key := materialKey{look, mirrored}
		m := z.water[key].material
		if m == nil {
			m = s.props.newMaterial(look, mirrored)
			z.water[key] = water{m, m.Side()}
		} else {
			m.Incref()
		}
		drawn := graphic.NewMesh(shape, m)
		drawn.SetRenderOrder(waterOrder)
		s.add(e.Node, drawn)
		return
	case plugin.Trigger:
		bright := view.Look{Color: color.NRGBA{R: 255, G: 245, B: 170, A: 130}, Glow: true, DoubleSided: true}
		t := &trigger{entity: e, flash: graphic.NewMesh(shape.Incref(), s.props.material(bright, false))}
		t.flash.SetVisible(false)
		for _, event := range []string{plugin.OnEnter, plugin.OnExit} {
			e.Zone.SubscribeID(event, z, func(string, any) { t.left = flashTime })
		}
		z.triggers = append(z.triggers, t)
		s.add(e.Node, t.flash)
	}
	s.add(e.Node, graphic.NewMesh(shape, s.props.material(look, mirrored)))
}

// update reports whether the eye is under water.
func (z *zones) update(elapsed time.Duration, eye math32.Vector3) (submerged bool) {
	for _, t := range z.triggers {
		t.flash.SetVisible(t.left > 0)
		t.left = max(t.left-elapsed, 0)
	}
	submerged = z.inWater(eye)
	for _, w := range z.water {
		// From outside, the far sides of water would only darken it and cost time.
		w.material.SetSide(w.outside)
		if submerged {
			w.material.SetSide(material.SideDouble)
		}
	}
	return submerged
}

func (z *zones) inWater(point math32.Vector3) bool {
	probe := math32.Box3{Min: point, Max: point}
	probe.ExpandByScalar(0.005)
	z.hits = z.live.World().Overlap(z.hits[:0], probe, plugin.Filter{Zones: true, Origin: z.live.World().Origin()})
	for _, hit := range z.hits {
		if hit.Voxel.Block != voxel.Air {
			if hit.Grid.Block(hit.Voxel.Block).Zone == voxel.Water {
				return true
			}
		} else if e := z.live.EntityOf(hit.Node); e != nil && e.Doc.Zone.Live() == plugin.Water {
			return true
		}
	}
	return false
}

func (z *zones) dispose() {
	for _, t := range z.triggers {
		t.entity.Zone.UnsubscribeAllID(z)
	}
}
