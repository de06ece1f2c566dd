package hud

import (
	"image"
	"image/color"
	"math"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

type style int

const (
	small style = iota
	body
	strong
	large
	styleCount
)

// typesetter measures and draws text at one scale, in pixels a point.
type typesetter struct {
	scale float64
	faces [styleCount]font.Face
	sizes [styleCount]float64
}

func newTypesetter(scale float64) *typesetter {
	t := &typesetter{scale: scale, sizes: [...]float64{small: 11, body: 12.5, strong: 13, large: 22}}
	for s, ttf := range [...][]byte{small: gomedium.TTF, body: gomedium.TTF, strong: gobold.TTF, large: gobold.TTF} {
		// Neither call can fail: the fonts are compiled in.
		parsed, _ := opentype.Parse(ttf)
		t.faces[s], _ = opentype.NewFace(parsed, &opentype.FaceOptions{Size: t.sizes[s] * scale, DPI: 72})
	}
	return t
}

// width is in points.
func (t *typesetter) width(s style, text string) float64 {
	return float64(font.MeasureString(t.faces[s], printable(text))) / 64 / t.scale
}

// wrap breaks text into at most maxLines lines, and ends with an ellipsis if more is left.
func (t *typesetter) wrap(s style, text string, width float64, maxLines int) []string {
	var lines []string
	for rest := strings.TrimSpace(text); rest != ""; {
		if len(lines) == maxLines {
			last := lines[maxLines-1]
			lines[maxLines-1] = last[:t.fit(s, last, width-t.width(s, "…"))] + "…"
			break
		}
		line, _, _ := strings.Cut(rest, "\n")
		end := t.fit(s, line, width)
		if space := strings.LastIndexByte(line[:end], ' '); end < len(line) && space > 0 {
			end = space
		}
		lines = append(lines, strings.TrimSpace(line[:end]))
		rest = strings.TrimSpace(rest[end:])
	}
	return lines
}

// shorten makes text fit on one line.
func (t *typesetter) shorten(s style, text string, width float64) string {
	return strings.Join(t.wrap(s, strings.ReplaceAll(text, "\n", " "), width, 1), "")
}

// fit returns how many bytes of text fit in width: one character at least.
func (t *typesetter) fit(s style, text string, width float64) int {
	for i, r := range text {
		if width -= t.width(s, string(r)); width < 0 && i > 0 {
			return i
		}
	}
	return len(text)
}

// text draws one line whose capitals are centred on middle, and returns its width.
func (c *canvas) text(x, middle float64, s style, paint color.NRGBA, text string) float64 {
	const halfCapHeight = 0.36 // of the font's size
	baseline := math.Round((middle + halfCapHeight*c.sizes[s]) * c.scale)
	start := fixed.P(int(math.Round(x*c.scale)), int(baseline))
	d := font.Drawer{Dst: c.image, Src: image.NewUniform(paint), Face: c.faces[s], Dot: start}
	d.DrawString(printable(text))
	return float64(d.Dot.X-start.X) / 64 / c.scale
}

func (c *canvas) centred(x, middle float64, s style, paint color.NRGBA, text string) {
	c.text(x-c.width(s, text)/2, middle, s, paint, text)
}

func (c *canvas) flushRight(x, middle float64, s style, paint color.NRGBA, text string) {
	c.text(x-c.width(s, text), middle, s, paint, text)
}

// printable blanks the control characters that a name from a scene may hold.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
