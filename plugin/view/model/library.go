package model

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"image"
	"maps"
	"runtime"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

const (
	// defaultMaxPixels is, once halved, 1 GiB of memory, and a third more on the graphics card.
	defaultMaxPixels = 1 << 30
	// smallPicture is the most pixels of one that is never halved, such as a palette.
	smallPicture = 128 * 128
	// vastPicture is the fewest pixels of one whose garbage is collected at once.
	vastPicture = 8192 * 8192
)

// Library makes models that share their textures: a picture is decoded and
// uploaded once, whichever files it came from. The zero Library is ready.
type Library struct {
	// MaxPixels is the budget for all its textures. Zero means 2³⁰. A picture
	// counts again for each further way that it is sampled. Once a quarter of the
	// budget is passed, those over 128 × 128 pixels are kept at half their width and height.
	MaxPixels int64

	files    map[fileID]file
	pictures map[pictureKey]picture // with no texture while it is only reserved
	pixels   int64
}

// fileID knows a slice of bytes again without reading it.
type fileID struct {
	first  *byte
	length int
}

type file struct {
	sum    [sha256.Size]byte
	pixels int64
}

// use is a texture and what is taken from it.
type use struct {
	source *mesh.Texture // nil for none
	role
}

type role struct {
	mask         bool    // only an alpha is made of it
	transmission float32 // for a transmission map, its factor
}

type pictureKey struct {
	file
	role
	sampling
}

// usesOf returns what becomes a part's Look.Image and Look.Mask.
func usesOf(part *mesh.Part) (colors, mask use) {
	if part == nil || part.Material == nil || len(part.UVs) == 0 {
		return colors, mask
	}
	m := part.Material
	if m.Mask == nil && m.TransmissionMap != nil && m.Transmission > 0 {
		return use{source: m.Texture}, use{m.TransmissionMap, role{true, min(m.Transmission, 1)}}
	}
	return use{source: m.Texture}, use{m.Mask, role{mask: true}}
}

// Reserve counts the models' textures against the budget from their headers
// alone, and counts none if they do not all fit. [Library.New] does so for its
// own model: reserve a whole level first to refuse it before any memory is taken.
func (l *Library) Reserve(models ...*mesh.Model) error {
	if l.pictures == nil {
		l.files, l.pictures = map[fileID]file{}, map[pictureKey]picture{}
	}
	limit, pixels, added := cmp.Or(l.MaxPixels, defaultMaxPixels), l.pixels, map[pictureKey]picture{}
	for _, u := range usesIn(models) {
		key, err := l.key(u)
		if err != nil {
			return err
		}
		_, old := l.pictures[key]
		if _, again := added[key]; old || again {
			continue
		}
		added[key] = picture{}
		if pixels += key.pixels; pixels > limit {
			return fmt.Errorf("with %q, the models' textures are past the limit of %d pixels in all: scale them down", u.source.Name, limit)
		}
	}
	maps.Copy(l.pictures, added)
	l.pixels = pixels
	return nil
}

func usesIn(models []*mesh.Model) (uses []use) {
	seen := map[use]bool{}
	for _, m := range models {
		if m == nil {
			continue
		}
		for _, node := range m.Nodes {
			for _, part := range node.Parts {
				colors, mask := usesOf(part)
				for _, u := range [...]use{colors, mask} {
					if u.source != nil && !seen[u] {
						seen[u], uses = true, append(uses, u)
					}
				}
			}
		}
	}
	return uses
}

func (l *Library) key(u use) (pictureKey, error) {
	data := u.source.Data
	if len(data) == 0 {
		return pictureKey{}, fmt.Errorf("texture %q is empty", u.source.Name)
	}
	id := fileID{&data[0], len(data)}
	if _, ok := l.files[id]; !ok {
		header, _, err := image.DecodeConfig(bytes.NewReader(data))
		if err != nil {
			return pictureKey{}, damaged(u.source, err)
		}
		l.files[id] = file{sha256.Sum256(data), int64(header.Width) * int64(header.Height)}
	}
	return pictureKey{l.files[id], u.role, samplingOf(u.source)}, nil
}

// picture decodes a reserved texture on its first use.
func (l *Library) picture(u use) (picture, error) {
	if u.source == nil {
		return picture{}, nil
	}
	key, err := l.key(u)
	if err == nil && l.pictures[key].texture == nil {
		crowded := l.pixels > cmp.Or(l.MaxPixels, defaultMaxPixels)/4
		l.pictures[key], err = newPicture(u, crowded && key.pixels > smallPicture)
		if key.pixels >= vastPicture {
			runtime.GC() // or the next one is decoded beside this one's gigabyte
		}
	}
	return l.pictures[key], err
}

// Dispose empties the library. Its nodes keep their textures until they are
// disposed themselves.
func (l *Library) Dispose() {
	for _, p := range l.pictures {
		if p.texture != nil {
			p.texture.Dispose()
		}
	}
	*l = Library{MaxPixels: l.MaxPixels}
}
