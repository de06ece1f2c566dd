package scenery

import (
	"math"
	"math/rand/v2"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/texture"

	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// sky fills the pixels that nothing else has covered.
type sky struct {
	graphic.Graphic
	values               [4]math32.Vector4 // named in sky.frag
	rays                 [3]math32.Vector3
	valuesName, raysName gls.Uniform
}

func newSky(look *scenedoc.Look) *sky {
	m := newUnlit("sky", false)
	if look.Sky.Clouds > 0 {
		m.ShaderDefines.Set("CLOUDS", "1")
		m.AddTexture(newCloudTexture())
	}
	if look.Sky.Stars {
		m.ShaderDefines.Set("STARS", "1")
	}
	s := &sky{}
	s.Init(s, newSquare(), gls.TRIANGLES)
	s.AddMaterial(s, m, 0, 0)
	s.SetCullable(false)
	s.SetRenderOrder(math.MinInt) // g3n draws opaque things from the highest order down
	s.valuesName.Init("Sky")
	s.raysName.Init("Rays")

	top, sun, toSun := colorOf(look.Sky.Top), colorOf(look.Sun.Color), sunDirection(look)
	sun.MultiplyScalar(float32(min(2*look.Sun.Intensity, 1)))
	s.values[0] = math32.Vector4{X: top.R, Y: top.G, Z: top.B, W: float32(look.Sky.Clouds)}
	s.values[2] = math32.Vector4{X: toSun.X, Y: toSun.Y, Z: toSun.Z}
	s.values[3] = math32.Vector4{X: sun.R, Y: sun.G, Z: sun.B}
	return s
}

func (s *sky) update(a *view.Atmosphere, submerged bool) {
	const secondsAcross = 900 // for the clouds to drift by one repeat of their texture
	s.values[1] = math32.Vector4{X: a.FogColor.R, Y: a.FogColor.G, Z: a.FogColor.B, W: float32(math.Mod(a.Time/secondsAcross, 1))}
	s.values[2].W = 1
	if submerged {
		s.values[2].W = 0.3
	}
}

func (s *sky) RenderSetup(gs *gls.GLS, info *core.RenderInfo) {
	v, p := &info.ViewMatrix, &info.ProjMatrix
	for i, scale := range [3]float32{1 / p[0], 1 / p[5], -1} {
		s.rays[i] = math32.Vector3{X: v[i] * scale, Y: v[4+i] * scale, Z: v[8+i] * scale}
	}
	gs.Uniform3fv(s.raysName.Location(gs), int32(len(s.rays)), &s.rays[0].X)
	gs.Uniform4fv(s.valuesName.Location(gs), int32(len(s.values)), &s.values[0].X)
}

// newCloudTexture sums a few octaves of value noise that repeats.
func newCloudTexture() *texture.Texture2D {
	const side = 256
	random := rand.New(rand.NewPCG(4, 9))
	sums := make([]float64, side*side)
	for knots, weight := 8, 0.27; knots <= 128; knots, weight = 2*knots, weight/2 {
		values := make([]float64, knots*knots)
		for i := range values {
			values[i] = weight * (2*random.Float64() - 1)
		}
		at := func(x, y int) float64 { return values[y%knots*knots+x%knots] }
		span := side / knots
		for i := range sums {
			x, y := i%side/span, i/side/span
			u, v := ease(float64(i%span)/float64(span)), ease(float64(i/side%span)/float64(span))
			sums[i] += (at(x, y)*(1-u)+at(x+1, y)*u)*(1-v) + (at(x, y+1)*(1-u)+at(x+1, y+1)*u)*v
		}
	}
	pixels := make([]byte, len(sums))
	for i, sum := range sums {
		pixels[i] = byte(255 * min(max(0.5+sum, 0), 1))
	}
	t := texture.NewTexture2DFromData(side, side, gls.RED, gls.UNSIGNED_BYTE, gls.R8, pixels)
	t.SetWrapS(gls.REPEAT)
	t.SetWrapT(gls.REPEAT)
	t.SetMinFilter(gls.LINEAR)
	return t
}

func ease(x float64) float64 { return x * x * (3 - 2*x) }
