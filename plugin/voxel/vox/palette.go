package vox

import (
	"image/color"
	"strconv"
)

// palette is indexed by a voxel's fourth byte. Entry 0 is not used.
type palette struct {
	colors       [256][3]uint8
	transparency [256]float64
}

// defaultPalette is MagicaVoxel's, for files without their own: a cube of six
// levels without its black, then ten steps each of red, green, blue and grey.
func defaultPalette() (p palette) {
	for i := range 215 {
		p.colors[1+i] = [3]uint8{uint8(255 - i/36*51), uint8(255 - i/6%6*51), uint8(255 - i%6*51)}
	}
	for i, level := range []uint8{0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11} {
		p.colors[216+i][0], p.colors[226+i][1], p.colors[236+i][2] = level, level, level
		p.colors[246+i] = [3]uint8{level, level, level}
	}
	return p
}

// readColors ignores the fourth byte of each, as MagicaVoxel does.
func (p *palette) readColors(in *cursor) {
	for i := 1; i < len(p.colors); i++ {
		copy(p.colors[i][:], in.take(4))
	}
}

// readMaterial notes how clear a glass is.
func (p *palette) readMaterial(in *cursor) {
	index, keys := in.int(), in.dictionary()
	if index < 0 || index >= len(p.colors) || keys.material != "_glass" && keys.material != "_blend" {
		return
	}
	// A wall must stay visible, even where only a ray tracer's refraction showed it.
	const clearest = 0.7
	if share, err := strconv.ParseFloat(keys.transparency, 64); err == nil && share > 0 {
		p.transparency[index] = min(share, clearest)
	}
}

func (p *palette) color(index byte) color.NRGBA {
	rgb := p.colors[index]
	return color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: uint8(255*(1-p.transparency[index]) + 0.5)}
}
