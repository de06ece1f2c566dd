package view

import (
	"cmp"
	"image/color"
	"math"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/texture"

	"github.com/surefoot-go/surefoot/plugin/view/internal/paint"
)

// Look describes a [Material]. The zero Look is plain white.
type Look struct {
	// Color is sRGB and multiplies the textures. Zero means white; an alpha
	// under 255 makes the surface see-through.
	Color color.NRGBA
	// Texture is one of [TextureNames], projected along the mesh's own axes and
	// centred on its origin. Any other name draws no texture.
	Texture string
	// TextureSize is how far one block of Texture reaches along each axis, in
	// the mesh's units. A part that is zero counts as 1.
	TextureSize math32.Vector3
	// Flow turns Texture on level faces to point along this velocity and moves
	// it with the [Atmosphere]'s time, in the mesh's units a second.
	Flow math32.Vector3
	// Image is a texture placed by the geometry's gls.VertexTexcoord, with v = 0
	// at its top row. The material disposes it: Incref it to share it.
	Image *texture.Texture2D
	// SolidImage leaves Image's alpha out.
	SolidImage bool
	// Mask is placed and disposed as Image is, and only its alpha counts. One
	// texture cannot serve as both.
	Mask *texture.Texture2D
	// VertexColors multiplies Color by the geometry's gls.VertexColor, which
	// may have an alpha as its fourth number.
	VertexColors bool
	// Cutout leaves holes where the alpha of the textures and vertices is under Cutoff.
	Cutout bool
	// Cutoff is a half if it is zero.
	Cutoff float32
	// Translucent lets that alpha make the surface see-through, whatever Color's.
	Translucent bool
	// DoubleSided draws and lights the back of each triangle too.
	DoubleSided bool
	// Glow shows the colour as it is, whatever the lights.
	Glow bool
}

const defaultCutoff = 0.5

// Atmosphere is what the materials of one scene share. Changes to it show in
// the next frame.
type Atmosphere struct {
	// FogColor is sRGB.
	FogColor math32.Color
	// Fog thickens from none at FogNear to full at FogFar, in metres from the
	// eye. There is none unless FogFar is the greater.
	FogNear, FogFar float32
	// Time, in seconds, moves conveyors' and water's textures.
	Time float64
}

// Material is a matt, fogged g3n material that is cheap enough for a software
// renderer. It is lit by the scene's ambient, directional and point lights, and
// evenly if there are none; spot lights are ignored. Its geometry needs
// positions and normals. On a graphic.RiggedMesh it skins both.
type Material struct {
	material.Material
	atmosphere *Atmosphere
	values     [5]math32.Vector4
	uniform    gls.Uniform
}

// NewMaterial makes a material. Like any g3n material it is disposed with its
// mesh: call Incref for each further mesh that shares it.
func NewMaterial(look Look) *Material {
	var own Atlases
	defer own.Dispose()
	return own.NewMaterial(look)
}

// NewMaterial is as the function [NewMaterial], with the shared textures.
func (a *Atlases) NewMaterial(look Look) *Material {
	m := newLitMaterial()
	tint := look.Color
	if tint == (color.NRGBA{}) {
		tint = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	}
	size := look.TextureSize
	m.values[0] = unitColor(tint)
	m.values[1] = math32.Vector4{X: inverse(size.X), Y: inverse(size.Y), Z: inverse(size.Z)}
	m.values[2] = math32.Vector4{X: look.Flow.X, Y: look.Flow.Z, W: cmp.Or(look.Cutoff, defaultCutoff)}
	if look.Glow {
		m.values[1].W = 1
	}
	painted, place := paint.Find(look.Texture)
	if place != 0 {
		m.define("ATLAS", true)
		m.AddTexture(a.share(painted))
	}
	if look.Image != nil {
		m.define("IMAGE", true)
		look.Image.SetUniformNames("Image", "ImageInfo")
		m.define("SOLID_IMAGE", look.SolidImage)
		m.AddTexture(look.Image)
	}
	if look.Mask != nil {
		m.define("MASK", true)
		look.Mask.SetUniformNames("Mask", "MaskInfo")
		m.AddTexture(look.Mask)
	}
	if tint.A < 255 || look.Translucent || painted.Holes && !look.Cutout {
		m.makeSeeThrough()
		m.define("SHEEN", look.Texture == "water")
	}
	if look.DoubleSided {
		m.SetSide(material.SideDouble)
	}
	m.define("DOUBLE_SIDED", look.DoubleSided)
	m.define("VERTEX_COLORS", look.VertexColors)
	m.define("CUTOUT", look.Cutout)
	return m
}

func newLitMaterial() *Material {
	m := &Material{}
	m.Init()
	m.SetShader(litProgram)
	m.SetUseLights(material.UseLightAmbient | material.UseLightDirectional | material.UseLightPoint)
	m.SetBlending(material.BlendNone)
	m.uniform.Init("Look")
	m.values[0] = math32.Vector4{X: 1, Y: 1, Z: 1, W: 1}
	m.values[2].W = defaultCutoff
	return m
}

func (m *Material) define(name string, on bool) {
	if on {
		m.ShaderDefines.Set(name, "1")
	}
}

func (m *Material) makeSeeThrough() {
	m.define("SEE_THROUGH", true)
	m.SetTransparent(true)
	m.SetBlending(material.BlendNormal)
	m.SetDepthMask(false)
}

// RenderSetup is called by g3n's renderer before each draw.
func (m *Material) RenderSetup(gs *gls.GLS) {
	m.Material.RenderSetup(gs)
	m.values[4] = math32.Vector4{}
	if a := m.atmosphere; a != nil {
		// A float32 holds an hour to a quarter of a millisecond.
		m.values[2].Z = float32(math.Mod(a.Time, 3600))
		m.values[3] = math32.Vector4{X: a.FogColor.R, Y: a.FogColor.G, Z: a.FogColor.B}
		if depth := a.FogFar - a.FogNear; depth > 0 {
			m.values[4] = math32.Vector4{X: 1 / depth, Y: -a.FogNear / depth}
		}
	}
	gs.Uniform4fv(m.uniform.Location(gs), int32(len(m.values)), &m.values[0].X)
}

// SetAtmosphere makes every [Material] and [Terrain] at or under root follow
// a; nil takes the fog away. Call it again for nodes that are added later.
func SetAtmosphere(root core.INode, a *Atmosphere) {
	switch node := root.(type) {
	case *Terrain:
		node.solid.atmosphere, node.seeThrough.atmosphere = a, a
	case graphic.IGraphic:
		for _, part := range node.GetGraphic().Materials() {
			if m, ok := part.IMaterial().(*Material); ok {
				m.atmosphere = a
			}
		}
	}
	for _, child := range root.Children() {
		SetAtmosphere(child, a)
	}
}

func unitColor(c color.NRGBA) math32.Vector4 {
	return math32.Vector4{X: float32(c.R) / 255, Y: float32(c.G) / 255, Z: float32(c.B) / 255, W: float32(c.A) / 255}
}

func inverse(size float32) float32 {
	if size == 0 {
		return 1
	}
	return 1 / size
}
