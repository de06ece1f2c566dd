// Package paint computes the built-in textures, and packs pictures for a terrain.
package paint

import (
	"image"
	"image/color"
)

const (
	// BlockPixels is the side of one block's face in a tile.
	BlockPixels = 16
	// TilePixels is the side of a tile. It spans several blocks, each painted
	// a little differently, so that wide ground does not look stamped.
	TilePixels = 4 * BlockPixels
)

// Face picks one of a texture's tiles. The shaders use the same order.
type Face int

// The tiles of a texture.
const (
	Top Face = iota
	Side
	Bottom
	faceCount
)

// A painter gives the colour of a tile's pixel; y runs down.
type painter func(x, y int) color.NRGBA

// Texture is a way to paint every face of a block.
type Texture struct {
	Name  string
	Holes bool // some pixels are not opaque
	faces [faceCount]painter
}

// All lists the textures. The first has no name and is nearly white: it is
// what a block with only a colour wears.
func All() []Texture {
	same := func(p painter) [faceCount]painter { return [faceCount]painter{p, p, p} }
	return []Texture{
		{faces: same(plain)},
		{Name: "grass", faces: [faceCount]painter{grass, turf, dirt}},
		{Name: "lawn", faces: same(grass)},
		{Name: "dirt", faces: same(dirt)},
		{Name: "stone", faces: same(stone)},
		{Name: "cobble", faces: same(cobble)},
		{Name: "sand", faces: same(sand)},
		{Name: "planks", faces: same(planks)},
		{Name: "log", faces: [faceCount]painter{rings, bark, rings}},
		{Name: "brick", faces: same(brick)},
		{Name: "ice", faces: same(ice)},
		{Name: "metal", faces: same(metal)},
		{Name: "leaves", faces: same(leaves)},
		{Name: "conveyor", faces: [faceCount]painter{belt, rollers, rollers}},
		{Name: "crate", faces: same(crate)},
		{Name: "ladder", Holes: true, faces: [faceCount]painter{nothing, ladder, nothing}},
		{Name: "water", faces: same(water)},
		{Name: "glass", Holes: true, faces: same(glass)},
		{Name: "tiles", faces: same(tiles)},
		{Name: "hazard", faces: same(hazard)},
	}
}

// Ripples is water with no colour, for a liquid that brings its own.
func Ripples() Texture {
	return Texture{Name: "ripples", faces: [faceCount]painter{ripples, ripples, ripples}}
}

// Find returns a texture and its place in All. An unknown name gives the
// plain texture, at place 0.
func Find(name string) (Texture, int) {
	all := All()
	for i, t := range all {
		if t.Name == name {
			return t, i
		}
	}
	return all[0], 0
}

// Block paints one block's face.
func (t Texture) Block(face Face) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, BlockPixels, BlockPixels))
	for y := range BlockPixels {
		for x := range BlockPixels {
			img.SetNRGBA(x, y, t.faces[face](x, y))
		}
	}
	return img
}

// Atlas stacks the tiles of the textures in one column, three for each.
func Atlas(textures ...Texture) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, TilePixels, TilePixels*int(faceCount)*len(textures)))
	top := 0
	for _, t := range textures {
		for _, paint := range t.faces {
			for y := range TilePixels {
				for x := range TilePixels {
					img.SetNRGBA(x, top+y, paint(x, y))
				}
			}
			top += TilePixels
		}
	}
	return img
}
