package scenery

import (
	"embed"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/material"

	"github.com/surefoot-go/surefoot/plugin/view"
)

//go:embed shaders
var shaders embed.FS

// RegisterShaders gives a renderer the shaders of a [Scenery], those of package
// view included. Call it before the first frame.
func RegisterShaders(r view.ShaderRegistry) {
	view.RegisterShaders(r)
	for _, name := range []string{"sky", "label", "shadow"} {
		program := "surefoot." + name
		for _, stage := range []string{".vert", ".frag"} {
			source, _ := shaders.ReadFile("shaders/" + name + stage) // embedded, so it is there
			r.AddShader(program+stage, string(source))
		}
		r.AddProgram(program, program+".vert", program+".frag")
	}
}

// The order of see-through things, which is otherwise by distance.
const (
	shadowOrder = -2
	waterOrder  = -1 // a sea's centre says nothing about what is in front of it
	labelOrder  = 10
)

// newUnlit makes a material for one of this package's shaders.
func newUnlit(name string, seeThrough bool) *material.Material {
	m := material.NewMaterial()
	m.SetShader("surefoot." + name)
	m.SetUseLights(material.UseLightNone)
	m.SetSide(material.SideDouble)
	m.SetDepthMask(false)
	m.SetTransparent(seeThrough)
	if !seeThrough {
		m.SetBlending(material.BlendNone)
	}
	return m
}

// newSquare makes the square from -1 to 1 in X and Y.
func newSquare() *geometry.Geometry {
	g := geometry.NewGeometry()
	g.AddVBO(gls.NewVBO([]float32{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}).AddAttrib(gls.VertexPosition))
	g.SetIndices([]uint32{0, 1, 2, 0, 2, 3})
	return g
}
