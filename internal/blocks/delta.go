package blocks

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"unsafe"
)

// A delta's body, after the palette:
//
//	flags     1 if the store is endless, 2 if the delta has a base, 4 if a cell was ever unloaded
//	placement the cell's size and the origin, as four float64
//	base      its digest, as a uint64, if there is one
//	range     the low and the high cell of all that was ever written
//	count     of chunks, which follow in order of X, Z and Y
//
// A chunk is its coordinates less those of the one before, and a number: 0 for
// no chunk, or 1 more than the place of its cells among the different ones so
// far. Cells that are new follow. Coordinates are signed varints.
const deltaMark = "SFDL"

const (
	endlessFlag = 1 << iota
	baseFlag
	unloadedFlag
)

// Delta is the checked outcome of a delta's bytes, not yet applied.
type Delta struct{ state State }

func compareCells(a, b Cell) int {
	return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z), cmp.Compare(a.Y, b.Y))
}

func sortedKeys(m map[Cell]*Chunk) []Cell { return slices.SortedFunc(maps.Keys(m), compareCells) }

func (s *State) appendPlacement(dst []byte) []byte {
	for _, x := range [...]float64{s.Size, s.Origin.X, s.Origin.Y, s.Origin.Z} {
		if x == 0 {
			x = 0 // the two zeros count as one
		}
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(x))
	}
	return dst
}

func appendCell(dst []byte, c Cell) []byte {
	return binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(dst, int64(c.X)), int64(c.Y)), int64(c.Z))
}

func (r *reader) cell() Cell {
	signed := func() int {
		zigzag := r.upTo(8 * MaxCoordinate)
		return zigzag>>1 ^ -(zigzag & 1)
	}
	return Cell{signed(), signed(), signed()}
}

// AppendDelta appends all that differs between a saved state and the store now.
// With a nil base, or one that CopyFrom has since replaced with other types, it appends the whole store.
func (s *Store) AppendDelta(dst []byte, base *State) []byte {
	now, then := &s.contents, &Contents{}
	based := base != nil && s.extends(base)
	body := s.appendPlacement([]byte{byte(one(s.Endless())*endlessFlag | one(based)*baseFlag | one(now.unloaded)*unloadedFlag)})
	if based {
		then = &base.contents
		body = binary.LittleEndian.AppendUint64(body, base.digest(nil))
	}
	changed := slices.DeleteFunc(slices.Collect(now.unshared(then)), func(at Cell) bool { return now.held(at).equal(then.held(at)) })
	slices.SortFunc(changed, compareCells)
	body = binary.AppendUvarint(appendCell(appendCell(body, now.low), now.high), uint64(len(changed)))

	p := s.Kinds().newPalette()
	var last Cell
	var cells Cells
	var encoded []byte
	byChunk, byBytes := map[*Chunk]int{nil: 0}, map[string]int{}
	for _, at := range changed {
		c := now.held(at)
		number, known := byChunk[c]
		if !known {
			c.Read(&cells)
			encoded = p.appendCells(encoded[:0], &cells)
			if number, known = byBytes[string(encoded)]; !known {
				number = len(byBytes) + 1
				byBytes[string(encoded)] = number
			}
			byChunk[c] = number
		}
		body = binary.AppendUvarint(appendCell(body, Cell{at.X - last.X, at.Y - last.Y, at.Z - last.Z}), uint64(number))
		if last = at; !known {
			body = append(body, encoded...)
		}
	}
	return s.Kinds().seal(dst, deltaMark, p, body)
}

// ReadDelta checks what AppendDelta wrote, and changes nothing. base must have
// the cells of the writer's base; it may be nil if that was. Blocks are found by
// name among the store's types. Bytes that ask for more than memory bytes are
// refused when they get there, and time grows no faster than that and the bytes.
func (s *Store) ReadDelta(data []byte, base *State, memory int) (*Delta, error) {
	r, err := s.Kinds().open(data, deltaMark, "changes to voxels")
	if err != nil {
		return nil, err
	}
	flags := r.upTo(endlessFlag | baseFlag | unloadedFlag)
	if placement := r.take(32); r.bad {
		return nil, ErrDamaged
	} else if string(placement) != string(s.appendPlacement(nil)) || flags&endlessFlag != one(s.Endless()) {
		return nil, errors.New("the bytes are of another grid: its cell size, its origin or whether it is endless differs")
	}
	next := &Store{State: s.Save()}
	next.contents = Contents{missing: s.contents.missing}
	if flags&baseFlag != 0 {
		if digest := r.take(8); r.bad {
			return nil, ErrDamaged
		} else if base == nil || !s.extends(base) || binary.LittleEndian.Uint64(digest) != base.digest(nil) {
			return nil, errors.New("the bytes are changes to other voxels than these")
		}
		next.contents = base.contents
	}
	written := Edit{From: r.cell(), To: r.cell()}.ordered()
	if err := next.readChunks(r, &written, memory); err != nil {
		return nil, err
	}
	next.contents.low, next.contents.high = written.From, written.To
	next.contents.unloaded = next.contents.unloaded || flags&unloadedFlag != 0 || r.sawUnloaded || s.Endless()
	return &Delta{next.Save()}, nil
}

// readChunks widens the written range wherever the bytes understate it.
func (s *Store) readChunks(r *reader, written *Edit, memory int) error {
	type known struct {
		chunk *Chunk
		span  [2]Cell
	}
	cover := func(low, high Cell) { written.From, written.To = written.From.least(low), written.To.most(high) }
	if s.contents.regions > 0 {
		cover(s.contents.low, s.contents.high)
	}
	chunks, cells, left := []known{{}}, new(Cells), memory
	var at Cell
	for i := range r.upTo(2 * maxChunks) {
		last := at
		at = at.add(r.cell())
		number := r.upTo(len(chunks))
		if number == len(chunks) {
			r.cells(cells)
		}
		if r.bad || !InRange(at) || i > 0 && compareCells(last, at) >= 0 {
			return ErrDamaged
		}
		if number == len(chunks) {
			c := s.Kinds().Build(cells)
			chunks = append(chunks, known{c, c.span(0)})
			left -= int(unsafe.Sizeof(*c)) + len(c.patterns)*int(unsafe.Sizeof(pattern{}))
		}
		if home := s.contents.regionAt(at.shr(regionBits)); home == nil || home.owner != s.me() {
			left -= int(unsafe.Sizeof(region{}))
		}
		if left < 0 {
			return fmt.Errorf("the voxels would take over %d bytes of memory", memory)
		}
		k := chunks[number]
		if s.put(at, k.chunk); k.chunk != nil && k.chunk.nonzero > 0 {
			cover(at.Low().add(k.span[0]), at.Low().add(k.span[1]))
		}
	}
	if r.bad || len(r.data) > 0 {
		return ErrDamaged
	}
	return checkCounts(s.contents.regions, s.contents.chunks, s.contents.detailed)
}

// ApplyDelta gives the store the cells that the delta's writer had, whatever it
// holds now. An endless store gets the writer's loaded chunks and no others,
// and counts as edited those that its source may have otherwise.
func (s *Store) ApplyDelta(d *Delta) {
	if !s.Endless() || !s.extends(&d.state) {
		s.Rewind(d.state)
		return
	}
	for _, at := range slices.SortedFunc(s.contents.unshared(&d.state.contents), compareCells) {
		if c := d.state.contents.held(at); c == nil {
			s.Unload(at)
		} else if !c.equal(s.contents.held(at)) {
			s.impose(at, c, nil)
		}
	}
}
