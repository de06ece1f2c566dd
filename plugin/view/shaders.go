package view

import (
	_ "embed"

	"github.com/surefoot-go/surefoot/internal/fade"
)

// ShaderRegistry takes shaders. g3n's *renderer.Renderer is one.
type ShaderRegistry interface {
	// AddShader stores GLSL source under a name.
	AddShader(name, source string)
	// AddProgram joins stored shaders under a name.
	AddProgram(name, vertexName, fragmentName string, others ...string)
}

const (
	litProgram   = fade.DitheredProgram
	linesProgram = "surefoot.lines"
)

var (
	//go:embed shaders/lit.vert
	litVertex string
	//go:embed shaders/lit.frag
	litFragment string
	//go:embed shaders/lines.vert
	linesVertex string
	//go:embed shaders/lines.frag
	linesFragment string
)

// RegisterShaders gives a renderer the shaders of [Material], [Terrain] and
// [Lines]. Call it before the first frame; without it, Render returns an error
// that a "surefoot" program is not found. Calling it again does no harm.
func RegisterShaders(r ShaderRegistry) {
	add := func(name, vertex, fragment string) {
		r.AddShader(name+".vert", vertex)
		r.AddShader(name+".frag", fragment)
		r.AddProgram(name, name+".vert", name+".frag")
	}
	add(litProgram, litVertex, litFragment)
	add(terrainProgram, terrainVertex, terrainFragment)
	add(linesProgram, linesVertex, linesFragment)
}
