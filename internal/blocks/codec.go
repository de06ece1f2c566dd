package blocks

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
)

// A chunk's format is in docs/voxels.md, and a delta's in delta.go. Both are a mark,
// a version, a palette, a body and a checksum, and both hold cells in the same way.

const (
	chunkMark = "SFCK"
	version   = 1
	// shownName is how much of a name an error repeats, in bytes.
	shownName = 255
)

// ErrDamaged is the cause when bytes are cut short or altered.
var ErrDamaged = errors.New("the bytes are damaged")

// UnknownBlocksError lists blocks that bytes hold and the store does not define.
type UnknownBlocksError struct{ Names []string }

func (e *UnknownBlocksError) Error() string {
	const shown = 5
	list := strings.Trim(fmt.Sprintf("%q", e.Names[:min(len(e.Names), shown)]), "[]")
	if len(e.Names) > shown {
		list += fmt.Sprintf(" and %d more", len(e.Names)-shown)
	}
	return "the bytes hold blocks that the grid does not define: " + list
}

// palette numbers blocks from 1 in the order in which they are written. Air is 0.
type palette struct {
	blocks []uint16
	places []uint16 // by block
}

func (k Kinds) newPalette() *palette { return &palette{places: make([]uint16, len(k.types))} }

func (p *palette) place(block uint16) uint64 {
	if p.places[block] == 0 && block != 0 {
		p.blocks = append(p.blocks, block)
		p.places[block] = uint16(len(p.blocks))
	}
	return uint64(p.places[block])
}

// appendCells writes each different column once, as runs, and then refers to it.
func (p *palette) appendCells(dst []byte, cells *Cells) []byte {
	numbers, firsts, _ := cells.distinct()
	for i := 0; i < len(cells); {
		repeats := 0
		for i+repeats+1 < len(cells) && numbers[i+repeats+1] == numbers[i] {
			repeats++
		}
		dst = binary.AppendUvarint(dst, uint64(numbers[i])<<1|uint64(one(repeats > 0)))
		if repeats > 0 {
			dst = append(dst, byte(repeats))
		}
		for y := 0; int(firsts[numbers[i]]) == i && y < ChunkSize; {
			value, start := cells[i][y], y
			for y < ChunkSize && cells[i][y] == value {
				y++
			}
			dst = binary.AppendUvarint(dst, p.place(blockOf(value))<<7|uint64(value>>15)<<6|uint64(value&3)<<4|uint64(y-start-1))
		}
		i += 1 + repeats
	}
	return dst
}

// seal appends a whole message. A block with no name goes by its number.
func (k Kinds) seal(dst []byte, mark string, p *palette, body []byte) []byte {
	start := len(dst)
	dst = binary.AppendUvarint(append(append(dst, mark...), version), uint64(len(p.blocks)))
	for _, block := range p.blocks {
		name := k.types[block].Name
		if dst = append(binary.AppendUvarint(dst, uint64(len(name))), name...); name == "" {
			dst = binary.AppendUvarint(dst, uint64(block))
		}
	}
	dst = append(dst, body...)
	return binary.LittleEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start:]))
}

// Encode appends the bytes of a chunk, whose cells must be loaded. It fails on a block that has no name.
func (k Kinds) Encode(dst []byte, cells *Cells) ([]byte, error) {
	p := k.newPalette()
	body := p.appendCells(make([]byte, 0, 1024), cells)
	for _, block := range p.blocks {
		if k.types[block].Name == "" {
			return dst, fmt.Errorf("block %d has no name, and a stored chunk needs one for each of its blocks", block)
		}
	}
	return k.seal(dst, chunkMark, p, body), nil
}

// Decode reads what Encode wrote. After an error, the cells hold nothing of use.
func (k Kinds) Decode(data []byte, cells *Cells) error {
	r, err := k.open(data, chunkMark, "a chunk of voxels")
	if err != nil {
		return err
	}
	if r.cells(cells); r.bad || r.sawUnloaded || len(r.data) > 0 {
		return ErrDamaged
	}
	return nil
}

// reader gives zeros once it has met something bad.
type reader struct {
	data             []byte
	blocks           []uint16 // by place in the palette
	bad, sawUnloaded bool
}

// open checks a message and reads up to its body.
func (k Kinds) open(data []byte, mark, what string) (*reader, error) {
	end := len(data) - crc32.Size
	switch {
	case !bytes.HasPrefix(data, []byte(mark)):
		return nil, fmt.Errorf("%w, or are not %s", ErrDamaged, what)
	case end <= len(mark) || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, fmt.Errorf("%w: their checksum is wrong", ErrDamaged)
	case data[len(mark)] != version:
		return nil, fmt.Errorf("the bytes are in format %d, and this release reads format %d", data[len(mark)], version)
	}
	r := &reader{data: data[len(mark)+1 : end]}
	return r, r.palette(k.types)
}

func (r *reader) palette(types []Type) error {
	names := make([]string, 1+r.upTo(min(len(r.data), blockMask>>FacingBits)))
	r.blocks = make([]uint16, len(names))
	places := map[string]int{}
	for i := 1; i < len(names) && !r.bad; i++ {
		if names[i] = string(r.take(r.upTo(len(r.data)))); names[i] != "" {
			r.bad = r.bad || places[names[i]] != 0
			places[names[i]] = i
		} else if number := r.upTo(blockMask >> FacingBits); number < len(types) && types[number].Name == "" {
			r.blocks[i] = uint16(number)
		} else {
			names[i] = fmt.Sprint("#", number)
		}
	}
	if r.bad {
		return ErrDamaged
	}
	for block := range types {
		if place := places[types[block].Name]; place != 0 {
			r.blocks[place] = uint16(block)
		}
	}
	var unknown []string
	for i := 1; i < len(names); i++ {
		if r.blocks[i] == 0 {
			unknown = append(unknown, names[i][:min(len(names[i]), shownName)])
		}
	}
	if unknown != nil {
		return &UnknownBlocksError{unknown}
	}
	return nil
}

func (r *reader) take(count int) (taken []byte) {
	if r.bad = r.bad || count > len(r.data); r.bad {
		return make([]byte, min(count, 8))
	}
	taken, r.data = r.data[:count], r.data[count:]
	return taken
}

// upTo reads a number from 0 to most.
func (r *reader) upTo(most int) int {
	value, size := binary.Uvarint(r.data)
	if r.bad = r.bad || size <= 0 || value > uint64(most); r.bad {
		return 0
	}
	r.data = r.data[size:]
	return int(value)
}

func (r *reader) cells(cells *Cells) {
	var firsts [len(cells)]uint8
	for i, known := 0, 0; i < len(cells) && !r.bad; {
		head, count := r.upTo(known<<1|1), 1
		if head&1 != 0 {
			count += int(r.take(1)[0])
		}
		if head>>1 == known {
			firsts[known] = uint8(i)
			known++
			r.column(&cells[i])
		}
		r.bad = r.bad || i+count > len(cells)
		for end := min(i+count, len(cells)); i < end; i++ {
			cells[i] = cells[firsts[head>>1]]
		}
	}
}

func (r *reader) column(column *[ChunkSize]uint16) {
	for y := 0; y < ChunkSize; {
		run := r.upTo(len(r.blocks)<<7 - 1)
		block, facing, unloaded, end := r.blocks[run>>7], uint16(run>>4&3), uint16(run>>6&1), y+run&15+1
		r.bad = r.bad || end > ChunkSize || block == 0 && facing != 0
		r.sawUnloaded = r.sawUnloaded || unloaded != 0
		for ; y < min(end, ChunkSize); y++ {
			column[y] = unloaded<<15 | block<<FacingBits | facing
		}
	}
}
