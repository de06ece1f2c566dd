package scenedoc

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode, as is the other format
	_ "image/png"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// BlockImages are a block's own pictures.
type BlockImages struct {
	place
	Sides  Path `key:"sides" short:"yes" need:"yes" doc:"A PNG or JPEG file of up to 256 pixels a side, for the upright faces. Pixels under half alpha are cut out."`
	Top    Path `key:"top" doc:"The picture for the top. Left out, the same as sides."`
	Bottom Path `key:"bottom" doc:"The picture for the bottom. Left out, the same as sides."`
	Blend  bool `key:"blend" def:"false" doc:"Makes alpha see-through, as in stained glass, in place of cutting out."`
}

// imageFile is a picture that has been read, or why it could not be.
type imageFile struct {
	image image.Image
	err   error
}

var errImagePixels = fmt.Errorf("the blocks' images, counted for each use, have more pixels than the limit of %d; scale them down", maxImagePixels)

// blockImages returns nil if there are none, or after a mistake.
func (r *reader) blockImages(d *Document, wanted *BlockImages) *voxel.Images {
	if wanted == nil || wanted.flawed || d.assets.imagePixels > maxImagePixels {
		return nil
	}
	sound := true
	load := func(key string, file Path) image.Image {
		if file == "" || !sound {
			return nil
		}
		loaded, err := d.useImage(file)
		if err != nil {
			sound = false
			r.failIn(wanted.place, key, "%v", err)
		}
		return loaded
	}
	images := &voxel.Images{Sides: load("sides", wanted.Sides), Top: load("top", wanted.Top), Bottom: load("bottom", wanted.Bottom), Blend: wanted.Blend}
	if !sound {
		return nil
	}
	return images
}

// useImage decodes a file once, and counts each use, since a grid copies it for each.
func (d *Document) useImage(file Path) (image.Image, error) {
	a := &d.assets
	at, err := d.locate(file)
	if err != nil {
		return nil, err
	}
	loaded, known := a.images[at.shown]
	if !known {
		a.files = append(a.files, at.shown)
		if loaded.image, err = readImage(at); err != nil {
			loaded.err = files.Error(string(file), err)
		}
		a.images[at.shown] = loaded
	}
	if loaded.err != nil {
		return nil, loaded.err
	}
	size := loaded.image.Bounds().Size()
	if a.imagePixels += size.X * size.Y; a.imagePixels > maxImagePixels {
		return nil, errImagePixels
	}
	return loaded.image, nil
}

func readImage(at location) (image.Image, error) {
	data, err := files.Read(at.fsys, at.name, maxImageBytes)
	if err != nil {
		return nil, err
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || format != "png" && format != "jpeg" { // other packages register other formats
		return nil, errors.New("it is damaged, or not a PNG or JPEG picture; save it as PNG")
	}
	if max(header.Width, header.Height) > voxel.MaxImageSize {
		return nil, fmt.Errorf("%d × %d pixels is past the limit of %d a side; scale it down", header.Width, header.Height, voxel.MaxImageSize)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is cut off or damaged (%w); save it again", err)
	}
	return decoded, nil
}
