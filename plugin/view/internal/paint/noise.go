package paint

import (
	"image/color"
	"math"
)

// random gives a fixed value in [-1, 1) for each point and seed.
func random(x, y, seed int) float64 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + uint32(seed)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64((h^h>>15)>>8)/(1<<23) - 1
}

// smooth is value noise in [-1, 1) with blobs of w by h pixels, which must
// divide the tile so that it repeats without a seam.
func smooth(x, y, w, h, seed int) float64 {
	at := func(i, j int) float64 { return random((x/w+i)%(TilePixels/w), (y/h+j)%(TilePixels/h), seed) }
	u, v := float64(x%w)/float64(w), float64(y%h)/float64(h)
	return (at(0, 0)*(1-u)+at(1, 0)*u)*(1-v) + (at(0, 1)*(1-u)+at(1, 1)*u)*v
}

// cells scatters a point in each square of the given side. It returns a value
// in [-1, 1) for the nearest point, and how much further the second nearest
// is, in pixels: near zero on the border between two cells.
func cells(x, y, side, seed int) (value, border float64) {
	count := TilePixels / side
	first, second := math.Inf(1), math.Inf(1)
	for i := x/side - 1; i <= x/side+1; i++ {
		for j := y/side - 1; j <= y/side+1; j++ {
			wi, wj := (i+count)%count, (j+count)%count
			dx := (float64(i)+0.5+0.33*random(wi, wj, seed))*float64(side) - float64(x)
			dy := (float64(j)+0.5+0.33*random(wi, wj, seed+1))*float64(side) - float64(y)
			d := dx*dx + dy*dy
			if d < first {
				first, second, value = d, first, random(wi, wj, seed+2)
			} else {
				second = min(second, d)
			}
		}
	}
	return value, math.Sqrt(second) - math.Sqrt(first)
}

// tone is the opaque colour 0xrrggbb, brighter by the given share.
func tone(rgb uint32, brighter float64) color.NRGBA {
	channel := func(shift int) uint8 { return uint8(min(255, float64(rgb>>shift&255)*(1+brighter))) }
	return color.NRGBA{R: channel(16), G: channel(8), B: channel(0), A: 255}
}

// inset is how many pixels lie between a pixel and the edge of its block.
func inset(x, y int) int {
	x, y = x%BlockPixels, y%BlockPixels
	return min(x, y, BlockPixels-1-x, BlockPixels-1-y)
}
