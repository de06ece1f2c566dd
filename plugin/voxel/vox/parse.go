package vox

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
)

const (
	maxSide  = 256 // a voxel's coordinates are bytes
	maxNodes = 1_000_000
)

// file is what the chunks say.
type file struct {
	models       []*model
	size         *vector // of the next model
	isAnimation  bool    // its models are frames, not pieces
	nodes        map[int]*node
	hiddenLayers map[int]bool
	palette      palette
}

// model is a box of voxels.
type model struct {
	size      vector
	voxels    []byte // x, y, z and palette index of each
	low, high vector // of the filled cells
	chunks    int    // how many 16³ cubes hold any
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("the file is damaged: %s; save it again", fmt.Sprintf(format, args...))
}

func parse(data []byte) (*file, error) {
	if !bytes.HasPrefix(data, []byte("VOX ")) {
		return nil, errors.New("this is not a MagicaVoxel file: save it from MagicaVoxel as .vox")
	}
	in := &cursor{rest: data[4:]}
	if version := in.int(); !in.short && (version < 1 || version > 200) {
		return nil, fmt.Errorf("it is version %d: save it as version 150 or 200", version)
	}
	id := string(in.take(4))
	own, children := in.int(), in.int()
	in.take(own)
	chunks := &cursor{rest: in.take(children)}
	if in.short {
		return nil, damaged("it is cut off after %d bytes", len(data))
	}
	if id != "MAIN" {
		return nil, damaged("it has no MAIN chunk")
	}
	f := &file{nodes: map[int]*node{}, hiddenLayers: map[int]bool{}, palette: defaultPalette()}
	for len(chunks.rest) > 0 {
		if err := f.readChunk(chunks); err != nil {
			return nil, err
		}
		if max(len(f.nodes), len(f.models), len(f.hiddenLayers)) > maxNodes {
			return nil, fmt.Errorf("it is past the limit of %d nodes: join some models", maxNodes)
		}
	}
	return f, nil
}

func (f *file) readChunk(chunks *cursor) (err error) {
	id := string(chunks.take(4))
	own, children := chunks.int(), chunks.int()
	in := &cursor{rest: chunks.take(own)}
	chunks.take(children)
	switch id {
	case "PACK":
		f.isAnimation = true
	case "SIZE":
		f.size = &vector{in.int(), in.int(), in.int()}
	case "XYZI":
		err = f.readModel(in)
	case "RGBA":
		f.palette.readColors(in)
	case "MATL":
		f.palette.readMaterial(in)
	case "MATT":
		f.palette.readOldMaterial(in)
	case "IMAP":
		f.palette.readOrder(in)
	case "LAYR":
		f.hiddenLayers[in.int()] = in.dictionary().hidden == "1"
	case "nTRN", "nGRP", "nSHP":
		err = f.readNode(id, in)
	}
	if in.short || chunks.short {
		return damaged("a %q chunk claims more than it holds", id)
	}
	return err
}

func (f *file) readModel(in *cursor) error {
	if f.size == nil {
		return damaged("model %d has no size", len(f.models))
	}
	m := &model{size: *f.size, voxels: in.list(4), low: vector{maxSide, maxSide, maxSide}}
	var chunks big.Int
	last := -1
	for rest := m.voxels; len(rest) > 0; rest = rest[4:] {
		if rest[3] == 0 { // not a colour
			continue
		}
		p := place(rest)
		m.low, m.high = m.low.least(p), vector{max(m.high[0], p[0]), max(m.high[1], p[1]), max(m.high[2], p[2])}
		if chunk := p[0]>>4<<8 | p[1]>>4<<4 | p[2]>>4; chunk != last && chunks.Bit(chunk) == 0 {
			chunks.SetBit(&chunks, chunk, 1)
			m.chunks, last = m.chunks+1, chunk
		}
	}
	for axis, side := range m.size {
		if m.chunks > 0 && (side > maxSide || m.high[axis] >= side) {
			return damaged("model %d has the size %v, which must hold its voxels and be within the limit of %d", len(f.models), m.size, maxSide)
		}
	}
	f.models, f.size = append(f.models, m), nil
	return nil
}

// cursor reads little-endian values. Past the end it is short, and gives zeros.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(count int) []byte {
	if count < 0 || count > len(c.rest) {
		c.rest, c.short = nil, true
		return nil
	}
	taken := c.rest[:count]
	c.rest = c.rest[count:]
	return taken
}

func (c *cursor) int() int {
	if data := c.take(4); data != nil {
		return int(int32(binary.LittleEndian.Uint32(data)))
	}
	return 0
}

// count reads the length of a list whose entries take at least size bytes.
func (c *cursor) count(size int) int {
	count := c.int()
	if count < 0 || count > len(c.rest)/size {
		c.rest, c.short = nil, true
		return 0
	}
	return count
}

// list reads a length, and that many entries of one size.
func (c *cursor) list(size int) []byte { return c.take(size * c.count(size)) }

// dictionary holds the keys that matter here, as text.
type dictionary struct {
	hidden, rotation, translation  string
	material, transparency, weight string
}

func (c *cursor) dictionary() (d dictionary) {
	for range c.count(8) {
		switch key, value := c.list(1), c.list(1); string(key) {
		case "_hidden":
			d.hidden = string(value)
		case "_r":
			d.rotation = string(value)
		case "_t":
			d.translation = string(value)
		case "_type":
			d.material = string(value)
		case "_alpha", "_trans":
			d.transparency = string(value)
		case "_weight":
			d.weight = string(value)
		}
	}
	return d
}
