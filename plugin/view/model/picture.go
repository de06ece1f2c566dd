package model

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // for image.Decode, as are the other formats
	_ "image/png"

	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/texture"
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// clarity is what a picture's alpha does.
type clarity uint8

const (
	solid clarity = iota
	holed
	translucent
)

type picture struct {
	*image.NRGBA
	clarity clarity
}

// pictures decodes each file once, known by its first byte's address.
type pictures struct {
	decoded  map[*byte]picture
	textures map[sampling]*texture.Texture2D
}

type sampling struct {
	pixels       *image.NRGBA
	pixelated    bool
	wrapU, wrapV mesh.Wrap
}

func newPictures() pictures {
	return pictures{map[*byte]picture{}, map[sampling]*texture.Texture2D{}}
}

func (all pictures) texture(source *mesh.Texture) (*texture.Texture2D, clarity, error) {
	if len(source.Data) == 0 {
		return nil, solid, fmt.Errorf("texture %q is empty", source.Name)
	}
	p, ok := all.decoded[&source.Data[0]]
	if !ok {
		decoded, _, err := image.Decode(bytes.NewReader(source.Data))
		if err != nil {
			return nil, solid, fmt.Errorf("texture %q is damaged (%w): save it again as PNG or JPEG", source.Name, err)
		}
		p = newPicture(decoded)
		all.decoded[&source.Data[0]] = p
	}
	key := sampling{p.NRGBA, source.Pixelated, source.WrapU, source.WrapV}
	if all.textures[key] == nil {
		all.textures[key] = key.newTexture()
	}
	return all.textures[key], p.clarity, nil
}

func newPicture(decoded image.Image) picture {
	area := image.Rectangle{Max: decoded.Bounds().Size()}
	pixels, ok := decoded.(*image.NRGBA)
	if !ok {
		pixels = image.NewNRGBA(area)
		var into draw.Image = pixels
		// Without alpha the two layouts agree, and drawing into RGBA is far faster.
		if opaque, ok := decoded.(interface{ Opaque() bool }); ok && opaque.Opaque() {
			into = (*image.RGBA)(pixels)
		}
		draw.Draw(into, area, decoded, decoded.Bounds().Min, draw.Src)
	}
	var holes, hazy, full int
	for i := 3; i < len(pixels.Pix); i += 4 {
		switch alpha := pixels.Pix[i]; {
		case alpha < 8:
			holes++
		case alpha < 248:
			hazy++
		default:
			full++
		}
	}
	switch {
	case 3*hazy > full: // more than the soft edges of holes
		return picture{pixels, translucent}
	case holes+hazy > 0:
		return picture{pixels, holed}
	}
	return picture{pixels, solid}
}

func (s sampling) newTexture() *texture.Texture2D {
	t := texture.NewTexture2DFromRGBA((*image.RGBA)(s.pixels))
	t.SetWrapS(wrapMode(s.wrapU))
	t.SetWrapT(wrapMode(s.wrapV))
	if s.pixelated {
		t.SetMagFilter(gls.NEAREST)
	}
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
