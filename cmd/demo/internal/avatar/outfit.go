package avatar

import "image/color"

// paint is a place in an outfit.
type paint uint8

const (
	skin paint = iota
	hair
	shirt
	trim // a darker shade of the shirt
	trousers
	leather
	canvas
	cream
	dark
	lips
	paintCount
)

// outfit gives each paint its sRGB colour.
type outfit [paintCount]color.NRGBA

// newOutfit varies skin, hair and trousers with the number, and the shirt too
// if none is given. Few enough outfits come up that a crowd shares its geometry.
func newOutfit(shirtColor color.NRGBA, number int) outfit {
	shirts := []uint32{0xe8553c, 0x2f8fdd, 0xf2b632, 0x3fb56b, 0x9a62d6, 0xee7fae, 0x23b5b0}
	if shirtColor == (color.NRGBA{}) {
		shirtColor = rgb(shirts[number%len(shirts)])
	}
	people := []struct{ skin, hair, trousers uint32 }{
		{0xf3c39c, 0x6b4026, 0x3b5283}, {0xb97d52, 0x2a211e, 0x4d5560},
		{0xf7d3b5, 0xd9a441, 0x56693f}, {0x8a5638, 0x1f1a19, 0x3f6390},
	}
	person := people[number%len(people)]
	shade := func(level uint8) uint8 { return uint8(int(level) * 7 / 10) }
	return outfit{
		skin: rgb(person.skin), hair: rgb(person.hair), trousers: rgb(person.trousers),
		shirt: shirtColor, trim: {R: shade(shirtColor.R), G: shade(shirtColor.G), B: shade(shirtColor.B), A: 255},
		leather: rgb(0x70472b), canvas: rgb(0xd9b56c), cream: rgb(0xf6f1e4), dark: rgb(0x20191c), lips: rgb(0x8f3f38),
	}
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}
