package model

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // for image.Decode, as are the other formats
	_ "image/png"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"
)

// decode returns a picture's pixels with their alpha apart. Package draw
// multiplies by alpha on the way and so loses the colour of clear pixels, which
// a solid material shows: it is given only pictures without alpha.
func decode(data []byte) (*image.NRGBA, error) {
	decoded, format, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if pixels, ok := decoded.(*image.NRGBA); ok {
		return pixels, nil
	}
	if solid, ok := decoded.(*image.RGBA); ok && solid.Opaque() {
		return (*image.NRGBA)(solid), nil
	}
	pixels := image.NewNRGBA(decoded.Bounds())
	switch from := decoded.(type) {
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range from.Palette[:min(len(from.Palette), len(palette))] {
			palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		fill(pixels, func(x, y int) color.NRGBA { return palette[from.ColorIndexAt(x, y)] })
	case *image.NRGBA64:
		for i := range pixels.Pix {
			pixels.Pix[i] = from.Pix[2*i] // the high byte
		}
	case *image.NYCbCrA: // only WebP has it
		fill(pixels, func(x, y int) color.NRGBA { return fromVideo(from.YCbCrAt(x, y), from.A[from.AOffset(x, y)]) })
	default:
		if video, ok := from.(*image.YCbCr); ok && format == "webp" {
			fill(pixels, func(x, y int) color.NRGBA { return fromVideo(video.YCbCrAt(x, y), 255) })
		} else {
			draw.Draw((*image.RGBA)(pixels), pixels.Rect, from, pixels.Rect.Min, draw.Src)
		}
	}
	return pixels, nil
}

func fill(pixels *image.NRGBA, at func(x, y int) color.NRGBA) {
	for y := pixels.Rect.Min.Y; y < pixels.Rect.Max.Y; y++ {
		for x := pixels.Rect.Min.X; x < pixels.Rect.Max.X; x++ {
			pixels.SetNRGBA(x, y, at(x, y))
		}
	}
}

// fromVideo converts by BT.601, in which black is 16 and white 235. Lossy WebP
// is stored so, but Go's colour types take it for JPEG's full range.
func fromVideo(c color.YCbCr, alpha uint8) color.NRGBA {
	y, cb, cr := 1.164384*(float32(c.Y)-16), float32(c.Cb)-128, float32(c.Cr)-128
	level := func(x float32) uint8 { return uint8(min(max(int(x+0.5), 0), 255)) }
	return color.NRGBA{R: level(y + 1.596027*cr), G: level(y - 0.391762*cb - 0.812968*cr), B: level(y + 2.017232*cb), A: alpha}
}
