// Package blocks stores voxels and hands them to the casts as convex pieces.
//
// Cells lie in chunks, chunks in regions, and regions in a hash table. All
// three are shared between copies until one is written, so a snapshot of any
// world costs nothing and an edit after it copies one path.
package blocks

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// A cell's value is its facing (2 bits), its block (13 bits) and the Unloaded bit.
const (
	FacingBits = 2
	Unloaded   = 1 << 15
)

const (
	chunkBits  = 4
	ChunkSize  = 1 << chunkBits
	regionBits = 3
	regionSize = 1 << regionBits // in chunks
)

// Cell is a place in the grid.
type Cell struct{ X, Y, Z int }

// Chunk returns the chunk coordinates of a cell.
func (c Cell) Chunk() Cell { return c.shr(chunkBits) }

// Low returns the low cell of the chunk with these chunk coordinates.
func (c Cell) Low() Cell { return c.shl(chunkBits) }

func (c Cell) shr(bits int) Cell { return Cell{c.X >> bits, c.Y >> bits, c.Z >> bits} }
func (c Cell) shl(bits int) Cell { return Cell{c.X << bits, c.Y << bits, c.Z << bits} }
func (c Cell) add(d Cell) Cell   { return Cell{c.X + d.X, c.Y + d.Y, c.Z + d.Z} }
func (c Cell) plus(n int) Cell   { return c.add(Cell{n, n, n}) }
func (c Cell) least(d Cell) Cell { return Cell{min(c.X, d.X), min(c.Y, d.Y), min(c.Z, d.Z)} }
func (c Cell) most(d Cell) Cell  { return Cell{max(c.X, d.X), max(c.Y, d.Y), max(c.Z, d.Z)} }

// index numbers a cell within a cube of 2^bits. Y runs fastest, since characters read columns.
func (c Cell) index(bits int) int {
	mask := 1<<bits - 1
	return ((c.X&mask)<<bits|c.Z&mask)<<bits | c.Y&mask
}

func cellOfIndex(i, bits int) Cell {
	mask := 1<<bits - 1
	return Cell{i >> (2 * bits), i & mask, i >> bits & mask}
}

// writer marks what one store may change in place. It has a size so that each has its own address.
type writer struct{ _ byte }

// Contents are the cells of a store at one moment.
type Contents struct {
	table    *table // nil until a cell is written
	regions  int
	chunks   int
	detailed int  // chunks that are not uniform
	low      Cell // with high, the range of all that was ever written
	high     Cell
	unloaded bool   // some cell has been marked so
	missing  *Chunk // stands for each chunk that is not held: nil for air, or unloaded in an endless store
}

// Store is a sparse grid of cells.
type Store struct {
	State
	// Revision rises with each change.
	Revision uint64
	// Turnover rises whenever a chunk of an endless store arrives or leaves.
	Turnover uint64
	// Streamed is set while a streamer loads and unloads the chunks.
	Streamed bool
	// World is the simulation that it is in, if any. Two would undo each other's edits on a restore.
	World   interface{ Edited() }
	journal journal
	scratch *Cells        // for Write
	stays   map[Cell]stay // of the loaded chunks that have been written to
	source  *departure    // in a clone, the end of its source's log when it was made
	writer  atomic.Pointer[writer]
	uniform map[uint16]*Chunk // the one chunk that stands for all those of a single value
}

// State is all that a store holds at one moment.
type State struct {
	Size     float64 // of a cell, in metres
	Origin   geom.Vec
	Types    []Type
	forms    []form // Types' forms, packed for the inner loop
	has      [formCount]bool
	perMetre float64
	contents Contents
	log      *departure // the latest; nil unless the store is endless
	// spare holds chunks that nothing points to: a solid built column by column needs each only until it is full.
	// Clones share it. As a field by value, it would keep a dropped store from the collector.
	spare *sync.Pool
}

// NewStore returns an empty store whose only type is air.
func NewStore(size float64, origin geom.Vec) *Store {
	spare := &sync.Pool{New: func() any { return new(Chunk) }}
	return &Store{State: State{Size: size, Origin: origin, perMetre: 1 / size, Types: []Type{{}}, forms: []form{air}, spare: spare}}
}

// Save returns the state as it is now; later edits do not reach it.
func (s *Store) Save() State {
	s.writer.Store(nil)
	saved := s.State
	saved.Types, saved.forms = slices.Clip(s.Types), slices.Clip(s.forms)
	return saved
}

// Rewind goes back to a saved state. Types defined since then stay, and so do
// the chunks that an endless store has loaded since, less their edits.
func (s *Store) Rewind(to State) {
	if !s.extends(&to) || !s.log.sameLog(to.log) {
		s.take(to)
		return
	}
	s.writer.Store(nil)
	if s.Endless() {
		s.undo(&to)
		return
	}
	if s.contents.table != to.contents.table {
		s.Revision++
		s.noteDifferences(new(to)) // a copy, or every call would allocate
	}
	s.contents = to.contents
}

// extends reports whether s differs from an earlier state by edits and new types alone.
func (s *State) extends(earlier *State) bool {
	return s.Size == earlier.Size && s.Origin == earlier.Origin && s.Endless() == earlier.Endless() &&
		earlier.Kinds().Within(s)
}

// CopyFrom makes s the same as other. For an endless store and its own clone, that is a Rewind.
func (s *Store) CopyFrom(other *Store) {
	state := other.Save()
	if s.Endless() && s.log.sameLog(other.source) && s.extends(&state) {
		state.log = other.source
		s.Rewind(state)
	} else if s != other {
		s.take(state)
	}
}

func (s *Store) take(state State) {
	s.writer.Store(nil)
	s.Revision++
	switch {
	case s.Types == nil: // a new clone has no past
		s.journal.lost = s.Revision
	case s.extends(&state) || state.extends(&s.State):
		s.noteDifferences(&state)
	default:
		s.noteAll(&state)
	}
	s.State, s.uniform, s.stays, s.source = state, nil, nil, state.log
	if s.Endless() {
		s.log = newLog()
		s.Turnover++
	}
	if s.Endless() && s.Streamed { // the streamer's source has none of this
		for at := range s.Held() {
			s.setStay(at, stay{arrived: s.contents.held(at)})
		}
	}
}

// held returns the chunk with the given chunk coordinates, or nil if there is none.
func (c *Contents) held(at Cell) *Chunk {
	if r := c.regionAt(at.shr(regionBits)); r != nil {
		return r.chunks[at.index(regionBits)]
	}
	return nil
}

// chunkAt returns what the cells of a chunk read as: nil if they are all air.
func (c *Contents) chunkAt(at Cell) *Chunk {
	if found := c.held(at); found != nil {
		return found
	}
	return c.missing
}

// At returns a cell's value.
func (s *Store) At(c Cell) uint16 {
	if found := s.contents.chunkAt(c.shr(chunkBits)); found != nil {
		return found.cell(c.index(chunkBits))
	}
	return 0
}

// Uniform reports whether the chunk that holds a cell is known to be all one value.
func (s *Store) Uniform(c Cell) (value uint16, ok bool) {
	if found := s.contents.chunkAt(c.shr(chunkBits)); found != nil {
		return found.cell(0), found.uniform
	}
	return 0, true
}

// Column returns the values from a cell up to the top of its chunk, or nil if they are all air.
func (s *Store) Column(c Cell) []uint16 {
	if found := s.contents.chunkAt(c.shr(chunkBits)); found != nil {
		return found.column(c.index(chunkBits))[c.Y&(ChunkSize-1):]
	}
	return nil
}

// Handle lets a public type carry a store without exporting it.
type Handle struct{ store *Store }

// Holder is a type that embeds a Handle.
type Holder interface{ held() *Store }

func (h Handle) held() *Store { return h.store }

// Hold wraps a store.
func Hold(s *Store) Handle { return Handle{s} }

// Of returns the store that h carries.
func Of(h Holder) *Store { return h.held() }
