package model

import (
	"image/color"
	"slices"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view"
)

// surface is a part made ready to draw.
type surface struct {
	geometry *geometry.Geometry
	joints   []uint16 // those of the skin that the geometry's indices stand for
	finish   *finish
}

// finish is the materials that draw a look, one after another.
type finish struct {
	look   view.Look
	passes []*view.Material
}

// newFinish draws the solid pixels of a translucent look first, as solids are
// drawn. They then hide what is behind them in any order, which matters when
// one texture holds a house and its windows.
func newFinish(look view.Look) *finish {
	f := &finish{look: look}
	if look.Translucent && !look.Cutout && look.Color.A == 255 {
		solid := look
		solid.Translucent, solid.Cutout, solid.Cutoff = false, true, solidAlpha/255.0
		f.addPass(solid)
		f.addPass(look).SetDepthFunc(gls.LESS)
	} else {
		f.addPass(look)
	}
	return f
}

func (f *finish) addPass(look view.Look) *view.Material {
	if look.Image != nil {
		look.Image.Incref()
	}
	if look.Mask != nil {
		look.Mask.Incref()
	}
	pass := view.NewMaterial(look)
	f.passes = append(f.passes, pass)
	return pass
}

func (f *finish) release() {
	for _, pass := range f.passes {
		pass.Dispose()
	}
}

// workshop makes each geometry and material of a model once. It holds one
// reference to each until release.
type workshop struct {
	surfaces map[surfaceKey]surface
	finishes map[view.Look]*finish
	library  *Library
}

type surfaceKey struct {
	part    *mesh.Part
	skinned bool
}

func newWorkshop(library *Library) *workshop {
	return &workshop{map[surfaceKey]surface{}, map[view.Look]*finish{}, library}
}

func (w *workshop) surface(part *mesh.Part, hasSkin bool) (surface, error) {
	key := surfaceKey{part, hasSkin && len(part.Joints) > 0}
	if s, ok := w.surfaces[key]; ok {
		return s, nil
	}
	look, err := w.look(part)
	if err != nil {
		return surface{}, err
	}
	if w.finishes[look] == nil {
		w.finishes[look] = newFinish(look)
	}
	s := surface{finish: w.finishes[look]}
	s.geometry, s.joints = newGeometry(part, look.Image != nil || look.Mask != nil, key.skinned)
	w.surfaces[key] = s
	return s, nil
}

func (w *workshop) look(part *mesh.Part) (view.Look, error) {
	look := view.Look{VertexColors: len(part.Colors) > 0 || len(part.Alphas) > 0}
	m := part.Material
	if m == nil {
		if look.DoubleSided = true; !look.VertexColors {
			look.Color = color.NRGBA{R: 0xc8, G: 0xc8, B: 0xc8, A: 0xff}
		}
		return look, nil
	}
	colors, mask := usesOf(part)
	image, err := w.library.picture(colors)
	if err != nil {
		return look, err
	}
	cover, err := w.library.picture(mask)
	if err != nil {
		return look, err
	}
	look.Image, look.Mask = image.texture, cover.texture
	look.Color, look.DoubleSided, look.Glow = m.Color, m.DoubleSided, m.Glow
	if mask.transmission == 0 {
		look.Color.A = uint8(float32(m.Color.A)*(1-min(max(m.Transmission, 0), 1)) + 0.5)
	}
	look.Color.A = max(look.Color.A, 1) // to a Look, clear black means white

	// Exporters call many textures translucent that are solid or merely have
	// holes. Those are drawn as solids are, which needs no sorting.
	alpha := cover.clarity
	if look.SolidImage = !m.Cutout && !m.Translucent; !look.SolidImage {
		alpha = max(alpha, image.clarity)
	}
	if slices.ContainsFunc(part.Alphas, func(a float32) bool { return a < 1 }) {
		alpha = translucent
	}
	if m.Cutout {
		look.Cutout, look.Cutoff = alpha != solid || m.Cutoff > 1, m.Cutoff
	} else {
		look.Cutout, look.Translucent = alpha == holed, alpha == translucent
	}
	return look, nil
}

func (w *workshop) release() {
	for _, s := range w.surfaces {
		s.geometry.Dispose()
	}
	for _, f := range w.finishes {
		f.release()
	}
}
