package hud

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	xdraw "golang.org/x/image/draw"
)

// The HUD's colours.
var (
	glass  = color.NRGBA{R: 16, G: 22, B: 34, A: 190}
	solid  = color.NRGBA{R: 16, G: 22, B: 34, A: 236}
	well   = color.NRGBA{R: 255, G: 255, B: 255, A: 30}
	keycap = color.NRGBA{R: 255, G: 255, B: 255, A: 44}
	white  = color.NRGBA{R: 245, G: 247, B: 250, A: 255}
	muted  = color.NRGBA{R: 178, G: 189, B: 206, A: 255}
	gold   = color.NRGBA{R: 255, G: 200, B: 87, A: 255}
	green  = color.NRGBA{R: 116, G: 222, B: 140, A: 255}
	alarm  = color.NRGBA{R: 128, G: 26, B: 34, A: 240}
	dark   = color.NRGBA{R: 16, G: 22, B: 34, A: 255}
)

// box is a rectangle in points. A point is one pixel of a 960×540 window.
type box struct{ x, y, w, h float64 }

func (b box) inset(by float64) box { return box{b.x + by, b.y + by, b.w - 2*by, b.h - 2*by} }

func (b box) contains(x, y float64) bool {
	return x >= b.x && x < b.x+b.w && y >= b.y && y < b.y+b.h
}

// canvas paints one panel. Its methods take points.
type canvas struct {
	*typesetter
	image  *image.RGBA
	bounds box
}

func newCanvas(t *typesetter, w, h float64) *canvas {
	size := image.Rect(0, 0, int(math.Ceil(w*t.scale)), int(math.Ceil(h*t.scale)))
	return &canvas{typesetter: t, image: image.NewRGBA(size), bounds: box{0, 0, w, h}}
}

func (c *canvas) pixels(b box) image.Rectangle {
	at := func(v float64) int { return int(math.Round(v * c.scale)) }
	return image.Rect(at(b.x), at(b.y), at(b.x+b.w), at(b.y+b.h))
}

// fill paints a box with rounded corners.
func (c *canvas) fill(b box, radius float64, paint color.NRGBA) {
	c.stroke(b, radius, math.Inf(1), paint)
}

// stroke paints the outer width points of a box with rounded corners.
func (c *canvas) stroke(b box, radius, width float64, paint color.NRGBA) {
	r := c.pixels(b)
	halfW, halfH := float64(r.Dx())/2, float64(r.Dy())/2
	radius = min(radius*c.scale, halfW, halfH)
	mask := image.NewAlpha(r)
	for y := range r.Dy() {
		dy := math.Abs(float64(y)+0.5-halfH) - halfH + radius
		for x := range r.Dx() {
			dx := math.Abs(float64(x)+0.5-halfW) - halfW + radius
			depth := radius - max(dx, dy) // pixels inside the edge
			if dx > 0 && dy > 0 {
				depth = radius - math.Sqrt(dx*dx+dy*dy)
			}
			cover := clamp(depth+0.5) - clamp(depth+0.5-width*c.scale)
			mask.Pix[y*mask.Stride+x] = uint8(cover * 255)
		}
	}
	draw.DrawMask(c.image, r, image.NewUniform(paint), image.Point{}, mask, r.Min, draw.Over)
}

func (c *canvas) dot(x, y, radius float64, paint color.NRGBA) {
	c.fill(box{x - radius, y - radius, 2 * radius, 2 * radius}, radius, paint)
}

func (c *canvas) picture(b box, source image.Image) {
	if source != nil {
		xdraw.BiLinear.Scale(c.image, c.pixels(b), source, source.Bounds(), draw.Over, nil)
	}
}

// key paints a key cap whose left edge is at x and returns its width.
func (c *canvas) key(x, middle float64, name string) float64 {
	w := c.keyWidth(name)
	c.fill(box{x, middle - 8.5, w, 17}, 4, keycap)
	c.centred(x+w/2, middle, small, white, name)
	return w
}

func (t *typesetter) keyWidth(name string) float64 { return max(17, t.width(small, name)+10) }

func clamp(v float64) float64 { return min(max(v, 0), 1) }
