package scenery

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Longer text is cut short, which bounds the size of a label's picture.
const (
	maxLines      = 8
	maxLineLength = 64
)

// linesOf splits a label into lines that are safe to show anywhere.
func linesOf(text string) (lines []string) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		if len(lines) == maxLines {
			lines[maxLines-1] = "…"
			break
		}
		var kept []rune
		for _, r := range strings.TrimSpace(line) {
			if len(kept) == maxLineLength {
				kept[maxLineLength-1] = '…'
				break
			}
			if !unicode.IsGraphic(r) {
				r = ' '
			}
			kept = append(kept, r)
		}
		lines = append(lines, string(kept))
	}
	return lines
}

// labelPainter paints a title and hints on a dark plate.
type labelPainter struct{ title, hint font.Face }

const marginX, marginY = 22, 10 // pixels

func (p *labelPainter) measure(lines []string) image.Point {
	if p.title == nil {
		p.title, p.hint = newFace(gobold.TTF, 40), newFace(gomedium.TTF, 27)
	}
	width, height := 0, 0
	for i, line := range lines {
		face, _ := p.style(i)
		width, height = max(width, font.MeasureString(face, line).Ceil()), height+face.Metrics().Height.Ceil()
	}
	return image.Pt(width+2*marginX, height+2*marginY)
}

func (p *labelPainter) paint(lines []string) *image.NRGBA {
	size := p.measure(lines)
	picture := newPlate(size.X, size.Y)
	top := marginY
	for i, line := range lines {
		face, ink := p.style(i)
		pen := font.Drawer{Dst: picture, Src: image.NewUniform(ink), Face: face}
		pen.Dot = fixed.P((picture.Rect.Dx()-pen.MeasureString(line).Ceil())/2, top+face.Metrics().Ascent.Ceil())
		pen.DrawString(line)
		top += face.Metrics().Height.Ceil()
	}
	return picture
}

func (p *labelPainter) style(line int) (font.Face, color.Color) {
	if line == 0 {
		return p.title, color.NRGBA{R: 255, G: 226, B: 130, A: 255}
	}
	return p.hint, color.White
}

func newFace(ttf []byte, pixels float64) font.Face {
	// The fonts are part of the program, so neither call can fail.
	parsed, _ := opentype.Parse(ttf)
	face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: pixels, DPI: 72})
	return face
}

// newPlate paints a see-through rectangle with round corners.
func newPlate(width, height int) *image.NRGBA {
	const radius = 18
	ink := color.NRGBA{R: 20, G: 28, B: 44, A: 185}
	plate := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(plate, plate.Rect, image.NewUniform(ink), image.Point{}, draw.Src)
	for y := range radius {
		for x := range radius {
			inside := radius - math.Hypot(radius-0.5-float64(x), radius-0.5-float64(y))
			edge := ink
			edge.A = uint8(float64(ink.A) * min(max(inside+0.5, 0), 1))
			for _, p := range [4]image.Point{{X: x, Y: y}, {X: width - 1 - x, Y: y}, {X: x, Y: height - 1 - y}, {X: width - 1 - x, Y: height - 1 - y}} {
				plate.SetNRGBA(p.X, p.Y, edge)
			}
		}
	}
	return plate
}
