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
	// Mask, unless nil, multiplies the texture's alpha: by its own alpha if it
	// has any, or else by its brightness.
	Mask *Texture
	// Cutout leaves holes where the alpha of the texture, the mask and the
	// vertices together is under Cutoff.
	Cutout bool
	// Cutoff is a half if it is zero. Above 1, nothing is left.
	Cutoff float32
	// Translucent lets that alpha make it see-through.
	Translucent bool
	// Transmission is the share of light, from 0 to 1, that passes through, as
	// it does through glass.
	Transmission float32
	// TransmissionMap, unless nil, multiplies Transmission by its red.
	TransmissionMap *Texture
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
	// MinFilter is how shrunken pixels are sampled, by glTF's and OpenGL's number.
	// Zero means LINEAR_MIPMAP_LINEAR.
	MinFilter uint16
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
