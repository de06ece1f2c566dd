package builder

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

const iconSize = 96 // pixels; the HUD scales it down, which smooths the edges

// Icon draws a block from above and to one side, as it would be placed.
func Icon(b voxel.Block, turns int) *image.RGBA {
	icon := iconPainter{block: b, image: image.NewRGBA(image.Rect(0, 0, iconSize, iconSize))}
	shape := b.Shape.Mesh([...]voxel.Facing{voxel.MinusZ, voxel.PlusX, voxel.PlusZ, voxel.MinusX}[turns&3])
	for _, t := range shape.Triangles {
		icon.triangle(shape.Vertices[t[0]], shape.Vertices[t[1]], shape.Vertices[t[2]])
	}
	return icon.image
}

type iconPainter struct {
	block    voxel.Block
	image    *image.RGBA
	nearness [iconSize * iconSize]float64
}

// project returns a point's pixel and, as Z, how near it is: always over 0.
func project(p mgl64.Vec3) mgl64.Vec3 {
	turn := mgl64.Rotate3DX(mgl64.DegToRad(26)).Mul3(mgl64.Rotate3DY(mgl64.DegToRad(-38)))
	v := turn.Mul3x1(p.Sub(mgl64.Vec3{0.5, 0.5, 0.5}))
	return mgl64.Vec3{iconSize * (0.5 + 0.64*v[0]), iconSize * (0.5 - 0.64*v[1]), v[2] + 1}
}

func (p *iconPainter) triangle(a, b, c mgl64.Vec3) {
	pa, pb, pc := project(a), project(b), project(c)
	area := func(u, v, w mgl64.Vec3) float64 { return (v[0]-u[0])*(w[1]-u[1]) - (v[1]-u[1])*(w[0]-u[0]) }
	whole := area(pa, pb, pc)
	if whole >= 0 { // it faces away
		return
	}
	normal := b.Sub(a).Cross(c.Sub(a)).Normalize()
	texture := p.picture(normal)
	for i := range p.nearness {
		x, y := i%iconSize, i/iconSize
		at := mgl64.Vec3{float64(x) + 0.5, float64(y) + 0.5}
		wa, wb, wc := area(at, pb, pc)/whole, area(pa, at, pc)/whole, area(pa, pb, at)/whole
		near := wa*pa[2] + wb*pb[2] + wc*pc[2]
		if min(wa, wb, wc) >= -1e-9 && near > p.nearness[i] {
			if shade := p.shade(texture, a.Mul(wa).Add(b.Mul(wb)).Add(c.Mul(wc)), normal); shade.A > 0 {
				p.nearness[i] = near
				p.image.Set(x, y, shade)
			}
		}
	}
}

// picture returns what a face shows, or nil. An icon never shows the bottom.
func (p *iconPainter) picture(normal mgl64.Vec3) image.Image {
	if own := p.block.Images; own != nil {
		if normal[1] > 0.6 && own.Top != nil {
			return own.Top
		}
		return own.Sides
	}
	if painted := view.TextureImage(p.block.Texture, editor.Narrow(normal)); painted != nil {
		return painted
	}
	return nil
}

func (p *iconPainter) shade(texture image.Image, point, normal mgl64.Vec3) color.NRGBA {
	texel := color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	tint := p.block.Color
	if tint == (color.NRGBA{}) {
		tint = texel
	}
	if texture != nil {
		u, v := point[0], 1-point[1]
		if math.Abs(normal[1]) > 0.7 {
			v = point[2]
		} else if math.Abs(normal[0]) > math.Abs(normal[2]) {
			u = point[2]
		}
		size := texture.Bounds().Size()
		texel = color.NRGBAModel.Convert(texture.At(min(max(int(u*float64(size.X)), 0), size.X-1), min(max(int(v*float64(size.Y)), 0), size.Y-1))).(color.NRGBA)
	}
	if own := p.block.Images; own != nil && !own.Blend {
		texel.A = texel.A / 128 * 255
	}
	light := min(1, 0.64+0.36*normal[1]+0.2*normal[2])
	if p.block.Glow {
		light = 1
	}
	mix := func(a, b uint8) uint8 { return uint8(float64(a) * float64(b) / 255 * light) }
	return color.NRGBA{R: mix(texel.R, tint.R), G: mix(texel.G, tint.G), B: mix(texel.B, tint.B), A: texel.A}
}
