package mesh

import "image/color"

// Material is how a part looks.
type Material struct {
	// Name may be empty.
	Name string
	// Color is sRGB and multiplies the texture. An alpha under 255 is see-through.
	Color color.NRGBA
	// Texture is nil for a plain colour.
	Texture *Texture
	// Cutout leaves holes where the texture's alpha is under a half.
	Cutout bool
	// Translucent lets the texture's alpha make it see-through.
	Translucent bool
	// DoubleSided draws the back of each face too.
	DoubleSided bool
	// Glow shows the colour as it is, without shading.
	Glow bool
}

// Texture is a picture on a part. It is kept as it was in the file, so that a
// program that draws nothing pays nothing to decode it.
type Texture struct {
	// Name says where the picture came from, for messages.
	Name string
	// Data is a PNG, JPEG, WebP or BMP file.
	Data []byte
	// Pixelated shows enlarged pixels as sharp squares.
	Pixelated bool
	// WrapU and WrapV say what lies beyond the picture's edges.
	WrapU, WrapV Wrap
}

// Wrap says what lies beyond the edges of a texture.
type Wrap uint8

// The ways in which a texture wraps.
const (
	Repeat Wrap = iota // the picture again
	Clamp              // the colour of its edge
	Mirror             // the picture again, flipped every other time
)
