package folder

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for image.DecodeConfig, as are the other formats
	_ "image/png"
	"sync"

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

// Pictures keeps one copy of each sound picture, however many models hold it.
// Its zero value is ready, and goroutines may share it.
type Pictures struct {
	known sync.Map // from the SHA-256 of a file to its *picture
}

type picture struct {
	data   []byte
	pixels int64
}

func (all *Pictures) add(data []byte) (*picture, error) {
	sum := sha256.Sum256(data)
	p, ok := all.known.Load(sum)
	if !ok {
		pixels, err := checkPicture(data)
		if err != nil {
			return nil, err
		}
		p, _ = all.known.LoadOrStore(sum, &picture{data, pixels})
	}
	return p.(*picture), nil
}

// Texture checks a picture without decoding it, given the result of reading it. One
// that is missing or unreadable gives nil and a warning; one that is past a
// limit gives an error.
func (f *Folder) Texture(name string, data []byte, readErr error) (*mesh.Texture, error) {
	if f.textures++; f.textures > maxTextures {
		return nil, fmt.Errorf("it is past the limit of %d textures: join some", maxTextures)
	}
	var p *picture
	err := readErr
	if err == nil {
		p, err = f.pictures.add(data)
	}
	if errors.Is(err, files.ErrLimit) {
		return nil, fmt.Errorf("texture %q: %w", name, err)
	}
	if err != nil {
		f.Warn("drawn without texture %q: %v", name, err)
		return nil, nil
	}
	if !f.counted[p] {
		f.counted[p] = true
		f.pixels += p.pixels
	}
	if f.pixels > maxPixels {
		return nil, fmt.Errorf("texture %q: the model's textures are %w of %d pixels in all: scale them down", name, files.ErrLimit, maxPixels)
	}
	return &mesh.Texture{Name: name, Data: p.data}, nil
}

func checkPicture(data []byte) (pixels int64, err error) {
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || header.Width < 1 || header.Height < 1 {
		return 0, errors.New("it is damaged, or not a PNG, JPEG, WebP or BMP picture: save it as PNG")
	}
	if max(header.Width, header.Height) > maxSide {
		return 0, fmt.Errorf("%d × %d pixels is %w of %d a side: scale it down", header.Width, header.Height, files.ErrLimit, maxSide)
	}
	pixels = int64(header.Width) * int64(header.Height)
	if pixels > smallPicture && pixels > int64(len(data))*maxPixelsPerByte {
		return 0, fmt.Errorf("its %d bytes cannot hold %d × %d pixels: save it again", len(data), header.Width, header.Height)
	}
	if !whole(format, data) {
		return 0, errors.New("it is cut off or damaged: save or copy it again")
	}
	return pixels, nil
}
