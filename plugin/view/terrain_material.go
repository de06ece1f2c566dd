package view

import (
	_ "embed"
	"math"

	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/texture"
)

const terrainProgram = "surefoot.terrain"

var (
	//go:embed shaders/terrain.vert
	terrainVertex string
	//go:embed shaders/terrain.frag
	terrainFragment string
)

// terrainMaterial draws the meshes of package mesher.
type terrainMaterial struct {
	material.Material
	atmosphere *Atmosphere
	weather    [2]math32.Vector4
	uniform    gls.Uniform
}

func newTerrainMaterial(sheet *texture.Texture2D) *terrainMaterial {
	m := &terrainMaterial{}
	m.Init()
	m.SetShader(terrainProgram)
	m.SetUseLights(material.UseLightAmbient | material.UseLightDirectional | material.UseLightPoint)
	m.SetBlending(material.BlendNone)
	m.AddTexture(sheet)
	m.uniform.Init("Weather")
	return m
}

func (t *Terrain) makeMaterials() {
	t.sheet = texture.NewTexture2DFromData(0, 0, gls.RGBA, gls.UNSIGNED_BYTE, gls.RGBA8, nil)
	t.sheet.SetUniformNames("Sheet", "SheetInfo")
	t.solid, t.seeThrough = newTerrainMaterial(t.sheet), newTerrainMaterial(t.sheet.Incref())
	t.seeThrough.ShaderDefines.Set("SEE_THROUGH", "1")
	t.seeThrough.SetTransparent(true)
	t.seeThrough.SetBlending(material.BlendNormal)
	t.seeThrough.SetDepthMask(false)
	t.seeThrough.SetSide(material.SideDouble) // water's surface is seen from below too
}

// uploadSheet hands the mesher's pictures to the materials. Only a grid that has
// cut-outs or large pictures pays for them.
func (t *Terrain) uploadSheet() {
	sheet := t.mesher.Sheet
	t.sheet.SetData(sheet.Image.Rect.Dx(), sheet.Image.Rect.Dy(), gls.RGBA, gls.UNSIGNED_BYTE, gls.RGBA8, sheet.Image.Pix)
	if t.mesher.CutOuts {
		t.solid.ShaderDefines.Set("CUT_OUTS", "1")
	}
	if sheet.Large {
		t.solid.ShaderDefines.Set("LARGE_TILES", "1")
		t.seeThrough.ShaderDefines.Set("LARGE_TILES", "1")
	}
}

// RenderSetup is called by g3n's renderer before each draw.
func (m *terrainMaterial) RenderSetup(gs *gls.GLS) {
	m.Material.RenderSetup(gs)
	m.weather = [2]math32.Vector4{}
	if a := m.atmosphere; a != nil {
		// A float32 holds an hour to a quarter of a millisecond.
		m.weather[0] = math32.Vector4{X: a.FogColor.R, Y: a.FogColor.G, Z: a.FogColor.B, W: float32(math.Mod(a.Time, 3600))}
		if depth := a.FogFar - a.FogNear; depth > 0 {
			m.weather[1] = math32.Vector4{X: 1 / depth, Y: -a.FogNear / depth}
		}
	}
	gs.Uniform4fv(m.uniform.Location(gs), int32(len(m.weather)), &m.weather[0].X)
}
