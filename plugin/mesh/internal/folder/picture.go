package folder

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for image.DecodeConfig, as are the other formats
	_ "image/png"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"
)

const (
	maxTextures = 10_000
	maxSide     = 16384   // pixels; what graphics cards take
	maxPixels   = 1 << 30 // in all the pictures of a model
	// Deflate packs 1032 bytes into one at best, and a byte holds 8 pixels at most.
	maxPixelsPerByte = 1032 * 8
	smallPicture     = 4096 * 4096 // pixels; harmless even if the header lies
)

// Texture checks a picture without decoding it, given the result of reading it. One
// that is missing or unreadable gives nil and a warning; one that is past a
// limit gives an error.
func (f *Folder) Texture(name string, data []byte, readErr error) (*mesh.Texture, error) {
	if f.textures++; f.textures > maxTextures {
		return nil, fmt.Errorf("it is past the limit of %d textures: join some", maxTextures)
	}
	err := readErr
	if err == nil {
		err = f.checkPicture(data)
	}
	if errors.Is(err, files.ErrLimit) {
		return nil, fmt.Errorf("texture %q: %w", name, err)
	}
	if err != nil {
		f.Warn("drawn without texture %q: %v", name, err)
		return nil, nil
	}
	return &mesh.Texture{Name: name, Data: data}, nil
}

func (f *Folder) checkPicture(data []byte) error {
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || header.Width < 1 || header.Height < 1 {
		return errors.New("it is damaged, or not a PNG, JPEG, WebP or BMP picture: save it as PNG")
	}
	if max(header.Width, header.Height) > maxSide {
		return fmt.Errorf("%d × %d pixels is %w of %d a side: scale it down", header.Width, header.Height, files.ErrLimit, maxSide)
	}
	pixels := int64(header.Width) * int64(header.Height)
	if pixels > smallPicture && pixels > int64(len(data))*maxPixelsPerByte {
		return fmt.Errorf("its %d bytes cannot hold %d × %d pixels: save it again", len(data), header.Width, header.Height)
	}
	if !whole(format, data) {
		return errors.New("it is cut off or damaged: save or copy it again")
	}
	if f.pixels += pixels; f.pixels > maxPixels {
		return fmt.Errorf("the model's textures are %w of %d pixels in all: scale them down", files.ErrLimit, maxPixels)
	}
	return nil
}
