package model

import (
	"image/color"

	"github.com/g3n/engine/geometry"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view"
)

// surface is a part made ready to draw.
type surface struct {
	geometry *geometry.Geometry
	joints   []uint16 // those of the skin that the geometry's indices stand for
	finish   *finish
}

// finish is a material, and the look that it was made from.
type finish struct {
	look     view.Look
	material *view.Material
}

func newFinish(look view.Look) *finish {
	if look.Image != nil {
		look.Image.Incref()
	}
	return &finish{look, view.NewMaterial(look)}
}

// workshop makes each geometry, material and texture of a model once. It holds
// one reference to each until release.
type workshop struct {
	surfaces map[surfaceKey]surface
	finishes map[view.Look]*finish
	pictures pictures
}

type surfaceKey struct {
	part    *mesh.Part
	skinned bool
}

func newWorkshop() *workshop {
	return &workshop{map[surfaceKey]surface{}, map[view.Look]*finish{}, newPictures()}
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
	if s.geometry, s.joints, err = newGeometry(part, look.Image != nil, key.skinned); err == nil {
		w.surfaces[key] = s
	}
	return s, err
}

func (w *workshop) look(part *mesh.Part) (view.Look, error) {
	look := view.Look{VertexColors: len(part.Colors) > 0}
	m := part.Material
	if m == nil {
		if look.DoubleSided = true; !look.VertexColors {
			look.Color = color.NRGBA{R: 0xc8, G: 0xc8, B: 0xc8, A: 0xff}
		}
		return look, nil
	}
	look.Color, look.DoubleSided, look.Glow = m.Color, m.DoubleSided, m.Glow
	look.Color.A = max(look.Color.A, 1) // to a Look, clear black means white
	if m.Texture == nil || len(part.UVs) == 0 {
		return look, nil
	}
	image, clarity, err := w.pictures.texture(m.Texture)
	look.Image = image
	// Exporters call many textures translucent that are solid or merely have
	// holes. Those are drawn as solids are, which needs no sorting.
	look.Cutout = clarity != solid && (m.Cutout || m.Translucent && clarity == holed)
	if m.Translucent && clarity == translucent {
		look.Color.A = min(look.Color.A, 254)
	}
	return look, err
}

func (w *workshop) release() {
	for _, s := range w.surfaces {
		s.geometry.Dispose()
	}
	for _, f := range w.finishes {
		f.material.Dispose()
	}
	for _, t := range w.pictures.textures {
		t.Dispose()
	}
}
