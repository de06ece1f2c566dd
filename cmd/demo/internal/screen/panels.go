package screen

import (
	"image"

	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/renderer"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/hud"
)

const panelVertexShader = `
uniform vec4 Place; // left, top, width, height in clip space
out vec2 texel;
void main() {
	texel = vec2(gl_VertexID & 1, gl_VertexID >> 1);
	gl_Position = vec4(Place.xy + texel * Place.zw, 0.0, 1.0);
}`

const panelFragmentShader = `
uniform sampler2D Picture;
uniform float Opacity;
in vec2 texel;
out vec4 color;
void main() { color = texture(Picture, texel) * Opacity; }`

// panelDrawer lays images over the scene, pixel for pixel.
type panelDrawer struct {
	renderer       *renderer.Renderer
	gs             *gls.GLS
	vao            uint32
	place, opacity gls.Uniform
	textures       map[string]*panelTexture
}

type panelTexture struct {
	handle uint32
	holds  *image.RGBA
}

func (d *panelDrawer) init(r *renderer.Renderer, gs *gls.GLS) {
	r.AddShader("panel vertex", panelVertexShader)
	r.AddShader("panel fragment", panelFragmentShader)
	r.AddProgram("hud panel", "panel vertex", "panel fragment")
	*d = panelDrawer{renderer: r, gs: gs, vao: gs.GenVertexArray(), textures: map[string]*panelTexture{}}
	d.place.Init("Place")
	d.opacity.Init("Opacity")
}

func (d *panelDrawer) draw(panels []hud.Panel, width, height int) error {
	if _, err := d.renderer.SetProgram(&renderer.ShaderSpecs{Name: "hud panel"}); err != nil {
		return err
	}
	gs := d.gs
	gs.Disable(gls.DEPTH_TEST)
	gs.Disable(gls.CULL_FACE)
	gs.PolygonMode(gls.FRONT_AND_BACK, gls.FILL)
	gs.Enable(gls.BLEND)
	gs.BlendEquation(gls.FUNC_ADD)
	gs.BlendFunc(gls.ONE, gls.ONE_MINUS_SRC_ALPHA) // image.RGBA is premultiplied
	gs.BindVertexArray(d.vao)
	gs.ActiveTexture(gls.TEXTURE0)
	x, y := 2/float32(width), -2/float32(height)
	for _, p := range panels {
		d.bind(p)
		size := p.Image.Bounds().Size()
		gs.Uniform4f(d.place.Location(gs), float32(p.At.X)*x-1, float32(p.At.Y)*y+1, float32(size.X)*x, float32(size.Y)*y)
		gs.Uniform1f(d.opacity.Location(gs), p.Opacity)
		gs.DrawArrays(gls.TRIANGLE_STRIP, 0, 4)
	}
	return nil
}

// bind uploads the panel's image if it is new.
func (d *panelDrawer) bind(p hud.Panel) {
	t := d.textures[p.Name]
	if t == nil {
		t = &panelTexture{handle: d.gs.GenTexture()}
		d.textures[p.Name] = t
	}
	d.gs.BindTexture(gls.TEXTURE_2D, t.handle)
	if t.holds == p.Image {
		return
	}
	t.holds = p.Image
	size := p.Image.Bounds().Size()
	d.gs.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_MIN_FILTER, gls.NEAREST)
	d.gs.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_MAG_FILTER, gls.NEAREST)
	d.gs.TexImage2D(gls.TEXTURE_2D, 0, gls.RGBA8, int32(size.X), int32(size.Y), gls.RGBA, gls.UNSIGNED_BYTE, p.Image.Pix)
}
