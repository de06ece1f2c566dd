package vox

import (
	"bytes"
	"cmp"
	"image/color"
	"math"
	"strconv"
)

// palette is indexed by a voxel's fourth byte. Entry 0 is not used.
type palette struct {
	colors       [256][3]uint8
	transparency [256]float64
	order        []byte // the entries as the editor shows them, or nil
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

// readOrder notes how the user has dragged the colours about. The editor leaves
// the voxels as they were, and only shows their entries in other places.
func (p *palette) readOrder(in *cursor) { p.order = in.take(256) }

// number is what the editor calls an entry.
func (p *palette) number(index byte) int {
	for entry := 1; entry < len(p.colors); entry++ {
		if bytes.IndexByte(p.order, byte(entry)) < 0 {
			return int(index) // only a whole order gives each entry a number of its own
		}
	}
	return 1 + bytes.IndexByte(p.order, index)
}

// readMaterial notes how clear a glass is. Older versions call that its weight.
func (p *palette) readMaterial(in *cursor) {
	index, keys := in.int(), in.dictionary()
	var share float64
	switch keys.material {
	case "_glass":
		share, _ = strconv.ParseFloat(cmp.Or(keys.transparency, keys.weight), 64)
	case "_blend":
		share, _ = strconv.ParseFloat(keys.transparency, 64)
	}
	p.setTransparency(index, share)
}

// readOldMaterial does the same for the chunk of MagicaVoxel 0.98.
func (p *palette) readOldMaterial(in *cursor) {
	const glass = 2
	if index, kind, weight := in.int(), in.int(), in.int(); kind == glass {
		p.setTransparency(index, float64(math.Float32frombits(uint32(weight))))
	}
}

func (p *palette) setTransparency(index int, share float64) {
	// A wall must stay visible, even where only a ray tracer's refraction showed it.
	const clearest = 0.7
	if index >= 0 && index < len(p.colors) && share > 0 {
		p.transparency[index] = min(share, clearest)
	}
}

func (p *palette) color(index byte) color.NRGBA {
	rgb := p.colors[index]
	return color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: uint8(255*(1-p.transparency[index]) + 0.5)}
}
