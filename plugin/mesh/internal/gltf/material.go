package gltf

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/srgb"
)

// material also knows how its texture is laid on the vertices.
type material struct {
	mesh.Material
	uvSet       int
	uvTransform mgl64.Mat3
}

func (m *material) uv(v mgl64.Vec4) mgl32.Vec2 {
	uv := m.uvTransform.Mul3x1(mgl64.Vec3{v[0], v[1], 1})
	if !finite(uv[:]...) {
		return mgl32.Vec2{}
	}
	return mgl32.Vec2{float32(uv[0]), float32(uv[1])}
}

func (r *reader) readMaterial(index int) (*material, error) {
	source, err := entry(r.doc.Materials, index, "material")
	if err != nil {
		return nil, err
	}
	factor, texture, glows := baseColor(source)
	m := &material{Material: mesh.Material{Name: source.Name, DoubleSided: source.DoubleSided, Glow: glows}}
	alpha := 1.0
	switch source.AlphaMode {
	case gltf.AlphaBlend:
		m.Translucent, alpha = true, factor[3]
	case gltf.AlphaMask:
		// The factor's alpha is folded into the cutoff: what is left is solid.
		if cutoff := source.AlphaCutoffOrDefault(); cutoff > 0 {
			m.Cutout, m.Cutoff = true, float32(min(max(cutoff/unit(factor[3]), 1e-6), 2))
		}
	}
	m.Color = srgb.Color(srgb.FromLinear(factor[0]), srgb.FromLinear(factor[1]), srgb.FromLinear(factor[2]), alpha)
	if texture != nil {
		m.uvSet, m.uvTransform = uvMapping(texture)
		if m.Texture, err = r.readTexture(texture.Index); err != nil {
			return nil, err
		}
	}
	return m, r.readTransmission(m, source, factor)
}

// readTransmission makes glass see-through, with no refraction or blur.
func (r *reader) readTransmission(m *material, source *gltf.Material, color [4]float64) (err error) {
	var glass struct {
		TransmissionFactor  float64
		TransmissionTexture *gltf.TextureInfo
	}
	if m.Glow || !extension(source.Extensions, "KHR_materials_transmission", &glass) {
		return nil
	}
	// Metal lets nothing through. Where a map says which parts are metal, the glass is not.
	metal := 1.0
	if pbr := source.PBRMetallicRoughness; pbr != nil && pbr.MetallicRoughnessTexture != nil {
		metal = 0
	} else if pbr != nil {
		metal = pbr.MetallicFactorOrDefault()
	}
	// Blending cannot filter each colour apart, so the deeper a tint, the more it covers.
	const clearest = 0.85 // what is left stands for reflections, by which a pane is seen
	passes := (max(color[0], color[1], color[2]) + (color[0]+color[1]+color[2])/3) / 2
	share := clearest * unit(glass.TransmissionFactor) * (1 - unit(metal)) * unit(passes)
	if place := glass.TransmissionTexture; place != nil && share > 0 {
		set, matrix := uvMapping(place)
		if m.Texture != nil && (set != m.uvSet || matrix != m.uvTransform) {
			r.around.Warn("material %.60q is drawn solid: give its transmission and colour textures the same coordinates", m.Name)
			return nil
		}
		m.uvSet, m.uvTransform = set, matrix
		m.TransmissionMap, err = r.readTexture(place.Index)
	}
	m.Transmission = float32(share)
	return err
}

// unit holds x within 0 and 1, and takes NaN for 0.
func unit(x float64) float64 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

// baseColor returns the linear colour and the texture that stand for a material.
func baseColor(source *gltf.Material) (factor [4]float64, texture *gltf.TextureInfo, glows bool) {
	older := struct {
		DiffuseFactor  [4]float64
		DiffuseTexture *gltf.TextureInfo
	}{DiffuseFactor: [4]float64{1, 1, 1, 1}}
	factor = older.DiffuseFactor
	if extension(source.Extensions, "KHR_materials_pbrSpecularGlossiness", &older) {
		factor, texture = older.DiffuseFactor, older.DiffuseTexture
	} else if pbr := source.PBRMetallicRoughness; pbr != nil {
		factor, texture = pbr.BaseColorFactorOrDefault(), pbr.BaseColorTexture
	}
	if _, unlit := source.Extensions["KHR_materials_unlit"]; unlit {
		return factor, texture, true
	}
	// What gives off more light than it reflects is shown as that light. A glow
	// map usually lights small patches, so it counts only on black.
	glow := struct{ EmissiveStrength float64 }{1}
	extension(source.Extensions, "KHR_materials_emissive_strength", &glow)
	light, reflected := mgl64.Vec3(source.EmissiveFactor).Mul(glow.EmissiveStrength), max(factor[0], factor[1], factor[2])
	plain := source.EmissiveTexture == nil && texture == nil
	if bright := max(light[0], light[1], light[2]); bright > 0 && (reflected == 0 || plain && bright >= reflected) {
		return light.Mul(1 / max(bright, 1)).Vec4(factor[3]), source.EmissiveTexture, true // too bright a light keeps its hue
	}
	return factor, texture, false
}

func uvMapping(texture *gltf.TextureInfo) (set int, matrix mgl64.Mat3) {
	t := struct {
		Offset, Scale [2]float64
		Rotation      float64
		TexCoord      int
	}{Scale: [2]float64{1, 1}, TexCoord: texture.TexCoord}
	extension(texture.Extensions, transform, &t)
	// V points down, so the format's counter-clockwise is a negative angle.
	turned := mgl64.HomogRotate2D(-t.Rotation).Mul3(mgl64.Scale2D(t.Scale[0], t.Scale[1]))
	return t.TexCoord, mgl64.Translate2D(t.Offset[0], t.Offset[1]).Mul3(turned)
}

// readTexture returns nil, with a warning, for a picture that cannot be had.
func (r *reader) readTexture(index int) (*mesh.Texture, error) {
	source, err := entry(r.doc.Textures, index, "texture")
	if err != nil {
		return nil, err
	}
	from := struct{ Source *int }{source.Source}
	if from.Source == nil && (!extension(source.Extensions, webp, &from) || from.Source == nil) {
		r.around.Warn("drawn without texture %d: export it as PNG or JPEG", index)
		return nil, nil
	}
	picture, err := once(&r.pictures, *from.Source, r.readPicture)
	if picture == nil || source.Sampler == nil {
		return picture, err
	}
	sampler, err := entry(r.doc.Samplers, *source.Sampler, "sampler")
	if err != nil {
		return nil, err
	}
	wraps := map[gltf.WrappingMode]mesh.Wrap{gltf.WrapClampToEdge: mesh.Clamp, gltf.WrapMirroredRepeat: mesh.Mirror}
	texture := *picture
	texture.Pixelated, texture.WrapU, texture.WrapV = sampler.MagFilter == gltf.MagNearest, wraps[sampler.WrapS], wraps[sampler.WrapT]
	texture.MinFilter = map[gltf.MinFilter]uint16{
		gltf.MinNearest: 9728, gltf.MinLinear: 9729,
		gltf.MinNearestMipMapNearest: 9984, gltf.MinLinearMipMapNearest: 9985, gltf.MinNearestMipMapLinear: 9986,
	}[sampler.MinFilter]
	return &texture, nil
}

func (r *reader) readPicture(index int) (*mesh.Texture, error) {
	source, err := entry(r.doc.Images, index, "image")
	if err != nil {
		return nil, err
	}
	name := strings.TrimSpace(fmt.Sprintf("image %d %.60s", index, source.Name))
	if source.BufferView == nil {
		if !strings.HasPrefix(source.URI, "data:") {
			name = fmt.Sprintf("%.200s", source.URI)
		}
		data, err := r.fetch(source.URI)
		return r.around.Texture(name, data, err)
	}
	data, _, err := r.view(*source.BufferView)
	if err != nil {
		return nil, err
	}
	// A copy lets go of the rest of the file, unless images overlap to multiply it.
	if r.copied += len(data); r.copied <= len(r.binary) {
		data = bytes.Clone(data)
	}
	return r.around.Texture(name, data, nil)
}
