package model

import (
	"fmt"
	"image"

	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/texture"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// clarity is what a picture's alpha does.
type clarity uint8

const (
	solid       clarity = iota
	holed               // each pixel is solid or clear
	translucent         // some are in between
)

// Alphas this near the ends, which lossy tools leave, count as clear and solid.
const clearAlpha, solidAlpha = 3, 252

type picture struct {
	texture *texture.Texture2D
	clarity clarity
}

func newPicture(u use, halve bool) (picture, error) {
	pixels, err := decode(u.source.Data)
	if err != nil {
		return picture{}, damaged(u.source, err)
	}
	switch p := pixels.Pix; {
	case u.transmission > 0:
		for i := 0; i < len(p); i += 4 {
			p[i+3] = 255 - uint8(u.transmission*float32(p[i]))
		}
	case u.mask && pixels.Opaque():
		for i := 0; i < len(p); i += 4 {
			p[i+3] = uint8((int(p[i]) + int(p[i+1]) + int(p[i+2])) / 3)
		}
	}
	clarity := clarityOf(pixels) // first, since halving blurs the edges of holes
	if halve {
		pixels = halved(pixels)
	}
	return picture{samplingOf(u.source).newTexture(pixels), clarity}, nil
}

func damaged(source *mesh.Texture, err error) error {
	return fmt.Errorf("texture %q is damaged (%w): save it again as PNG or JPEG", source.Name, err)
}

func clarityOf(pixels *image.NRGBA) clarity {
	found := solid
	for i := 3; i < len(pixels.Pix); i += 4 {
		if alpha := pixels.Pix[i]; alpha <= clearAlpha {
			found = holed
		} else if alpha < solidAlpha {
			return translucent
		}
	}
	return found
}

// sampling holds OpenGL's numbers for how a texture is read.
type sampling struct{ magnify, minify, wrapU, wrapV uint32 }

func samplingOf(source *mesh.Texture) sampling {
	s := sampling{gls.LINEAR, gls.LINEAR_MIPMAP_LINEAR, wrapMode(source.WrapU), wrapMode(source.WrapV)}
	if source.Pixelated {
		s.magnify = gls.NEAREST
	}
	switch source.MinFilter {
	case gls.NEAREST, gls.LINEAR, gls.NEAREST_MIPMAP_NEAREST, gls.LINEAR_MIPMAP_NEAREST, gls.NEAREST_MIPMAP_LINEAR:
		s.minify = uint32(source.MinFilter)
	}
	return s
}

func (s sampling) newTexture(pixels *image.NRGBA) *texture.Texture2D {
	t := texture.NewTexture2DFromRGBA((*image.RGBA)(pixels))
	t.SetMagFilter(s.magnify)
	t.SetMinFilter(s.minify)
	t.SetWrapS(s.wrapU)
	t.SetWrapT(s.wrapV)
	return t
}

func wrapMode(wrap mesh.Wrap) uint32 {
	switch wrap {
	case mesh.Clamp:
		return gls.CLAMP_TO_EDGE
	case mesh.Mirror:
		return gls.MIRRORED_REPEAT
	}
	return gls.REPEAT
}
