package paint

import (
	"crypto/sha256"
	"image"
	"math/bits"

	"golang.org/x/image/draw"
)

// The size of a sheet, in pixels. Any card that runs OpenGL 3.3 takes it.
const (
	sheetWidth     = 2048
	maxSheetHeight = 8192
)

// Tile is a square's place on a sheet: from the low bits up, its left edge (7
// bits) and its top (9) in sixteens of pixels, the logarithm of its side (4),
// and whether it spans four blocks and not one (1).
type Tile uint32

// TileBits is how many bits a Tile takes.
const TileBits = 21

// Rect returns the tile's pixels on its sheet.
func (t Tile) Rect() image.Rectangle {
	low, side := image.Pt(int(t&127), int(t>>7&511)).Mul(BlockPixels), 1<<(t>>16&15)
	return image.Rectangle{low, low.Add(image.Pt(side, side))}
}

// Sheet packs all of a terrain's pictures into one, so that they cost one draw
// call. Each tile's side is a power of two, and it lies at a multiple of that,
// so no level of a mipmap mixes two tiles.
type Sheet struct {
	// Image grows downward as tiles are added.
	Image *image.NRGBA
	// Full is set once a tile has found no room.
	Full bool
	// Large is set once a tile has over BlockPixels for a block's side.
	Large bool

	mostSide, bottom int
	next             map[int]image.Point // the free place on the shelf for each side
	painted          map[string][faceCount]Tile
	own              map[[sha256.Size]byte]Tile
}

// NewSheet returns an empty sheet that scales pictures down to a side of at most mostSide.
func NewSheet(mostSide int) *Sheet {
	return &Sheet{
		Image: image.NewNRGBA(image.Rect(0, 0, sheetWidth, BlockPixels)), mostSide: mostSide,
		next: map[int]image.Point{}, painted: map[string][faceCount]Tile{}, own: map[[sha256.Size]byte]Tile{},
	}
}

// Smaller returns an empty sheet that holds four times as many large pictures.
func (s *Sheet) Smaller() *Sheet { return NewSheet(s.mostSide / 2) }

func (s *Sheet) place(side int) Tile {
	roundUp := func(n int) int { return (n + side - 1) / side * side }
	at, started := s.next[side]
	if !started || at.X == sheetWidth {
		at = image.Pt(0, roundUp(s.bottom))
		if s.Full = s.Full || at.Y+side > maxSheetHeight; s.Full {
			return 0
		}
		s.bottom = at.Y + side
	}
	s.next[side] = at.Add(image.Pt(side, 0))
	// A height that is a power of two halves evenly at every level.
	if height := 1 << bits.Len(uint(s.bottom-1)); height > s.Image.Rect.Max.Y {
		s.Image.Rect.Max.Y = height
		s.Image.Pix = append(s.Image.Pix, make([]uint8, height*s.Image.Stride-len(s.Image.Pix))...)
	}
	return Tile(at.X/BlockPixels | at.Y/BlockPixels<<7 | (bits.Len(uint(side))-1)<<16)
}

// AddTexture returns the tiles of a built-in texture, by Face.
func (s *Sheet) AddTexture(t Texture) [faceCount]Tile {
	tiles, known := s.painted[t.Name]
	if !known {
		img := Atlas(t)
		for face := range tiles {
			tiles[face] = s.place(TilePixels) | 1<<(TileBits-1)
			draw.Draw(s.Image, tiles[face].Rect(), img, image.Pt(0, face*TilePixels), draw.Src)
		}
		s.painted[t.Name] = tiles
	}
	return tiles
}

// AddImage returns the tile of a picture of one face, and whether any of it is
// not opaque. Unless blend is set, its alpha becomes all or nothing.
func (s *Sheet) AddImage(img image.Image, blend bool) (tile Tile, holes bool) {
	size := max(img.Bounds().Dx(), img.Bounds().Dy())
	side, scaler := max(1<<bits.Len(uint(size-1)), BlockPixels), draw.NearestNeighbor
	if side > s.mostSide {
		side, scaler = s.mostSide, draw.BiLinear
	}
	square := image.NewNRGBA(image.Rect(0, 0, side, side))
	if img.Bounds().Size() == square.Rect.Size() {
		draw.Draw(square, square.Rect, img, img.Bounds().Min, draw.Src)
	} else {
		scaler.Scale(square, square.Rect, img, img.Bounds(), draw.Src, nil)
	}
	for i := 3; !blend && i < len(square.Pix); i += 4 {
		square.Pix[i] = square.Pix[i] >> 7 * 255
	}
	fillHoles(square.Pix)

	sum := sha256.Sum256(square.Pix)
	tile, known := s.own[sum]
	if !known {
		tile = s.place(side)
		s.own[sum], s.Large = tile, s.Large || side > BlockPixels
		for y, r := 0, tile.Rect(); y < side && !s.Full; y++ { // by rows, as Draw would blacken the holes
			copy(s.Image.Pix[s.Image.PixOffset(r.Min.X, r.Min.Y+y):], square.Pix[y*square.Stride:][:square.Stride])
		}
	}
	return tile, !square.Opaque()
}

// fillHoles gives invisible pixels the mean colour of the rest, which they would otherwise darken from afar.
func fillHoles(pixels []uint8) {
	var sum [3]int
	visible := 0
	for i := 0; i < len(pixels); i += 4 {
		if p := pixels[i : i+4]; p[3] > 0 {
			sum[0], sum[1], sum[2], visible = sum[0]+int(p[0]), sum[1]+int(p[1]), sum[2]+int(p[2]), visible+1
		}
	}
	for i := 0; i < len(pixels) && visible > 0; i += 4 {
		if p := pixels[i : i+4]; p[3] == 0 {
			p[0], p[1], p[2] = uint8(sum[0]/visible), uint8(sum[1]/visible), uint8(sum[2]/visible)
		}
	}
}
