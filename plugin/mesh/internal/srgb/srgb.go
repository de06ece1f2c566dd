// Package srgb turns the colours in model files into those of the screen.
package srgb

import (
	"image/color"
	"math"
)

// FromLinear turns a level of light into an sRGB level, from 0 to 1.
func FromLinear(linear float64) float64 {
	switch {
	case linear >= 1:
		return 1
	case linear > 0.0031308:
		return 1.055*math.Pow(linear, 1/2.4) - 0.055
	case linear > 0:
		return 12.92 * linear
	}
	return 0
}

// Color rounds sRGB levels and an alpha, each held within 0 and 1.
func Color(r, g, b, a float64) color.NRGBA {
	level := func(x float64) uint8 { return uint8(min(max(x, 0), 1)*255 + 0.5) }
	return color.NRGBA{R: level(r), G: level(g), B: level(b), A: level(a)}
}
