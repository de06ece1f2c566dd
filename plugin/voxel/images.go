package voxel

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
)

// MaxImageSize is the most pixels that a block's image may have along a side.
const MaxImageSize = 256

// Images are a block's own pictures, in sRGB. Each is stretched over a whole
// face of the cell, and a smaller shape shows the part that it covers. Pixels
// whose alpha is under a half are cut out. [Grid.Define] copies the images.
type Images struct {
	// Sides is for the upright faces, and is needed.
	Sides image.Image
	// Top and Bottom are the same as Sides unless set.
	Top, Bottom image.Image
	// Blend makes alpha see-through, as in stained glass, in place of cutting out.
	Blend bool
}

// copied returns the images as *image.NRGBA from the origin, with none missing.
func (im Images) copied() (*Images, error) {
	if im.Sides == nil {
		return nil, errors.New("its Images have no Sides")
	}
	for _, face := range []*image.Image{&im.Sides, &im.Top, &im.Bottom} {
		if *face == nil {
			*face = im.Sides
			continue
		}
		bounds := (*face).Bounds()
		if bounds.Empty() || max(bounds.Dx(), bounds.Dy()) > MaxImageSize {
			return nil, fmt.Errorf("an image has %d by %d pixels: it needs from 1 to %d along each side", bounds.Dx(), bounds.Dy(), MaxImageSize)
		}
		own := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
		draw.Draw(own, own.Rect, *face, bounds.Min, draw.Src)
		*face = own
	}
	return &im, nil
}
