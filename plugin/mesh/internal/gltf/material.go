package gltf

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/surefoot-go/surefoot/plugin/mesh"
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
	if source.AlphaMode != gltf.AlphaBlend {
		factor[3] = 1
	}
	level := func(x float64) uint8 { return uint8(min(max(x, 0), 1)*255 + 0.5) }
	m := &material{Material: mesh.Material{
		Name:        source.Name,
		Color:       color.NRGBA{R: level(sRGB(factor[0])), G: level(sRGB(factor[1])), B: level(sRGB(factor[2])), A: level(factor[3])},
		Cutout:      source.AlphaMode == gltf.AlphaMask,
		Translucent: source.AlphaMode == gltf.AlphaBlend,
		DoubleSided: source.DoubleSided,
		Glow:        glows,
	}}
	if texture != nil {
		m.uvSet, m.uvTransform = uvMapping(texture)
		m.Texture, err = r.readTexture(texture.Index)
	}
	return m, err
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
	// What gives off more light than it reflects is shown as that light. A glow
	// map usually lights small patches, so it counts only on black.
	light, reflected := source.EmissiveFactor, max(factor[0], factor[1], factor[2])
	plain := source.EmissiveTexture == nil && texture == nil
	if bright := max(light[0], light[1], light[2]); bright > 0 && (reflected == 0 || plain && bright >= reflected) {
		return [4]float64{light[0], light[1], light[2], factor[3]}, source.EmissiveTexture, true
	}
	_, unlit := source.Extensions["KHR_materials_unlit"]
	return factor, texture, unlit
}

// sRGB turns a linear level into one for the screen, from 0 to 1.
func sRGB(linear float64) float64 {
	switch {
	case linear >= 1:
		return 1
	case linear > 0.0031308:
		return 1.055*math.Pow(linear, 1/2.4) - 0.055
	case linear > 0:
		return 12.92 * linear
	}
	return 0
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
