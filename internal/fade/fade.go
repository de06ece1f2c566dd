// Package fade draws the graphics under a node faintly. It changes no material
// between draws, so other things that share one are drawn as ever.
package fade

import (
	"math"
	"reflect"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
)

// DitheredProgram is the shader program that leaves out pixels by the uniform
// "Veil" where VEILED is defined.
const DitheredProgram = "surefoot.lit"

// Veil fades one tree of nodes at a time. The zero Veil is ready.
type Veil struct {
	opacity float32
	covers  []*cover // those in use, then spare ones up to the capacity
	uniform gls.Uniform
}

// cover stands in for a graphic in one of its draws. g3n sets a graphic up
// after its material, so a cover has the last word.
type cover struct {
	graphic.IGraphic
	veil     *Veil
	index    int // among the graphic's materials
	original graphic.GraphicMaterial
	order    int // the graphic's render order before
}

// lastOfSolids is the render order that g3n draws after all other solids.
const lastOfSolids = math.MinInt32

// Cover fades the graphics at and under root, but for those at and under spared,
// until the next call. An opacity of 1 leaves them as they were.
func (v *Veil) Cover(root core.INode, spared *core.Node, opacity float32) {
	v.Lift()
	if v.opacity = opacity; opacity < 1 {
		v.uniform.Init("Veil")
		v.descend(root, spared)
	}
}

func (v *Veil) descend(node core.INode, spared *core.Node) {
	if node.GetNode() == spared {
		return
	}
	if g, ok := node.(graphic.IGraphic); ok {
		for i := range g.GetGraphic().Materials() {
			v.cover(g.GetGraphic(), i)
		}
	}
	for _, child := range node.Children() {
		v.descend(child, spared)
	}
}

func (v *Veil) cover(g *graphic.Graphic, index int) {
	draw := &g.Materials()[index]
	if _, taken := draw.IGraphic().(*cover); taken || draw.IGraphic().GetGraphic() != g {
		return // another veil has it, or it is a clone that draws its original
	}
	var c *cover
	if n := len(v.covers); n < cap(v.covers) {
		c = v.covers[:n+1][n]
	}
	if c == nil {
		c = &cover{}
	}
	*c = cover{draw.IGraphic(), v, index, *draw, g.RenderOrder()}
	v.covers = append(v.covers, c)

	// g3n has no way to read or to edit a draw, only to add one.
	fields := reflect.ValueOf(draw).Elem()
	var spare graphic.Graphic
	spare.AddMaterial(c, draw.IMaterial(), int(fields.FieldByName("start").Int()), int(fields.FieldByName("count").Int()))
	*draw = spare.Materials()[0]

	if m := draw.IMaterial().GetMaterial(); m.Shader() == DitheredProgram {
		g.ShaderDefines.Set("VEILED", "1")
	} else if !m.Transparent() {
		g.SetRenderOrder(lastOfSolids) // it is blended with what is behind it
	}
}

// Lift leaves every graphic as it was.
func (v *Veil) Lift() {
	for i := len(v.covers) - 1; i >= 0; i-- {
		c := v.covers[i]
		g := c.GetGraphic()
		if draws := g.Materials(); c.index < len(draws) && draws[c.index].IGraphic() == graphic.IGraphic(c) {
			draws[c.index] = c.original
		}
		if g.RenderOrder() == lastOfSolids {
			g.SetRenderOrder(c.order)
		}
		g.ShaderDefines.Unset("VEILED")
		*c = cover{}
	}
	v.covers = v.covers[:0]
}

// RenderSetup is called by g3n's renderer before each draw, after the material's.
func (c *cover) RenderSetup(gs *gls.GLS, info *core.RenderInfo) {
	m, opacity := c.original.IMaterial(), c.veil.opacity
	switch {
	case m.GetMaterial().Shader() == DitheredProgram:
		gs.Uniform1f(c.veil.uniform.Location(gs), opacity)
	case thinned(m, opacity, func() { m.RenderSetup(gs) }):
		if gs.Enable(gls.BLEND); !m.GetMaterial().Transparent() {
			gs.BlendEquation(gls.FUNC_ADD)
			gs.BlendFunc(gls.SRC_ALPHA, gls.ONE_MINUS_SRC_ALPHA)
		}
	case opacity < 0.5: // a shader with no known alpha; the next material resets this state
		gs.Enable(gls.DEPTH_TEST)
		gs.DepthFunc(gls.NEVER)
	}
	c.IGraphic.RenderSetup(gs, info)
}

// thinned calls use while one of g3n's own materials has its alpha multiplied
// by opacity. It returns false for any other material. g3n has no getters for alpha.
func thinned(m material.IMaterial, opacity float32, use func()) bool {
	read := func(path ...string) float32 {
		value := reflect.ValueOf(m).Elem().FieldByName("udata")
		for _, name := range path {
			value = value.FieldByName(name)
		}
		return float32(value.Float())
	}
	switch m := m.(type) {
	case *material.Standard:
		whole := read("opacity")
		m.SetOpacity(whole * opacity)
		defer m.SetOpacity(whole)
	case *material.Physical:
		const base = "baseColorFactor"
		whole := math32.Color4{R: read(base, "R"), G: read(base, "G"), B: read(base, "B"), A: read(base, "A")}
		m.SetBaseColorFactor(&math32.Color4{R: whole.R, G: whole.G, B: whole.B, A: whole.A * opacity})
		defer m.SetBaseColorFactor(&whole)
	default:
		return false
	}
	use()
	return true
}
