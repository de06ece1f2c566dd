package blocks

import (
	"errors"
	"fmt"
	"iter"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// An endless store holds only the part of its world that is loaded. The rest
// lies with a source, such as a generator or a disk, and reads as unloaded.

// ErrNotLoaded is the cause when an edit reaches a chunk that an endless store does not hold.
var ErrNotLoaded = errors.New("the chunk is not loaded")

// stay is what is known of a loaded chunk once it has been written to.
type stay struct {
	arrived *Chunk
	saved   *Chunk // what the source holds; nil if that is not known
}

// departure is a finished stay, kept so that a Rewind can undo edits that have
// left the store. The log links forward and the store holds only its end, so an
// entry lives just as long as a state that was saved before it.
type departure struct {
	stay
	at   Cell
	next *departure
	log  *writer // the same in all of one log
}

func newLog() *departure { return &departure{log: new(writer)} }

func (d *departure) sameLog(other *departure) bool {
	return d == other || d != nil && other != nil && d.log == other.log
}

// NewEndlessStore returns a store in which no chunk is loaded.
func NewEndlessStore(size float64, origin geom.Vec) *Store {
	s, cells := NewStore(size, origin), new(Cells)
	for i := range cells {
		for y := range ChunkSize {
			cells[i][y] = Unloaded
		}
	}
	s.contents.missing, s.contents.unloaded, s.log = s.Kinds().Build(cells), true, newLog()
	return s
}

// Endless reports whether chunks that are not held are unloaded, and not air.
func (s *State) Endless() bool { return s.contents.missing != nil }

// Common saves what two processes that have built the same store agree on.
// That is none of an endless store's chunks, since each loads those that it needs.
func (s *Store) Common() State {
	common := s.Save()
	if s.Endless() {
		common.contents = Contents{missing: s.contents.missing, unloaded: true}
	}
	return common
}

// Holds reports whether a chunk of an endless store is loaded.
func (s *Store) Holds(at Cell) bool { return s.contents.held(at) != nil }

// Held yields the coordinates of the loaded chunks.
func (s *Store) Held() iter.Seq[Cell] { return s.contents.unshared(&Contents{}) }

// InRange reports whether a store can hold the chunk with these coordinates.
func InRange(at Cell) bool {
	const most = MaxCoordinate >> chunkBits
	return min(at.X, at.Y, at.Z) >= -most && max(at.X, at.Y, at.Z) <= most
}

// Load brings in a chunk as its source has it. The place must be empty.
func (s *Store) Load(at Cell, c *Chunk) error {
	if !InRange(at) {
		return fmt.Errorf("the chunk at %v is past the limit of ±%d along each axis", at.Low(), MaxCoordinate)
	}
	if s.Holds(at) {
		return fmt.Errorf("the chunk at %v is already loaded", at.Low())
	}
	now := &s.contents
	if err := checkCounts(now.regions+one(now.regionAt(at.shr(regionBits)) == nil), now.chunks+1, now.detailed+one(!c.uniform)); err != nil {
		return err
	}
	s.swap(at, c)
	return nil
}

// Unload frees a chunk, with any edits that are not saved.
func (s *Store) Unload(at Cell) {
	if !s.Holds(at) {
		return
	}
	if stayed, touched := s.stays[at]; touched {
		s.log.next = &departure{stay: stayed, at: at, log: s.log.log}
		s.log = s.log.next
		delete(s.stays, at)
	}
	s.swap(at, nil)
}

// swap is put as a change of its own.
func (s *Store) swap(at Cell, c *Chunk) {
	whole := Edit{From: at.Low(), To: at.Low().plus(ChunkSize - 1), Set: 1}
	if !s.Holds(at) || c == nil {
		s.Turnover++
	}
	s.contents.extend(whole)
	s.put(at, c)
	s.Revision++
	s.note(s.boxOf(whole.From, whole.To))
}

// touchAll readies the chunks that an edit is about to write, if all are loaded.
func (s *Store) touchAll(e Edit) (err error) {
	e.each(chunkBits, func(at Cell) {
		if err == nil && !s.Holds(at) {
			err = fmt.Errorf("cell %v: %w", at.Low().most(e.From), ErrNotLoaded)
		}
	})
	if err == nil {
		e.each(chunkBits, s.touch)
	}
	return err
}

func (s *Store) touch(at Cell) {
	if _, touched := s.stays[at]; !touched {
		s.setStay(at, stay{s.contents.held(at), s.contents.held(at)})
	}
}

func (s *Store) setStay(at Cell, st stay) {
	if s.stays == nil {
		s.stays = map[Cell]stay{}
	}
	s.stays[at] = st
}

// Edited reports whether a loaded chunk may differ from what its source holds.
func (s *Store) Edited(at Cell) bool {
	st, touched := s.stays[at]
	return touched && !st.saved.equal(s.contents.held(at))
}

// AllEdited yields each chunk for which Edited holds.
func (s *Store) AllEdited() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for at := range s.stays {
			if s.Edited(at) && !yield(at) {
				return
			}
		}
	}
}

// SetSaved records what the source now holds for an edited chunk. Nil means that it is not known.
func (s *Store) SetSaved(at Cell, c *Chunk) {
	if st, touched := s.stays[at]; touched {
		s.stays[at] = stay{st.arrived, c}
	}
}

// undo gives every chunk, loaded or not, the cells that it had in an earlier
// state. Those that have left since come back, as edited if the source has other cells.
func (s *Store) undo(to *State) {
	wanted, sources := map[Cell]*Chunk{}, map[Cell]*Chunk{}
	// Unless the state holds a chunk, it then was as it next arrived.
	wasAs := func(at Cell, arrived *Chunk) {
		if wanted[at] == nil && to.contents.held(at) == nil {
			wanted[at] = arrived
		}
	}
	for left := to.log.next; left != nil; left = left.next {
		wasAs(left.at, left.arrived)
		sources[left.at] = left.saved
	}
	for at, st := range s.stays {
		wasAs(at, st.arrived)
	}
	for low, c := range to.contents.differing(&s.contents) {
		wanted[low.Chunk()] = c
	}
	for _, at := range sortedKeys(wanted) {
		source, logged := sources[at]
		if !logged {
			source = wanted[at]
		}
		s.impose(at, wanted[at], source)
	}
}

// impose gives a chunk other cells, as an edit. If it is not loaded, it arrives as the source, which may be nil, has it.
func (s *Store) impose(at Cell, c, source *Chunk) {
	switch held := s.contents.held(at); {
	case held == c:
		return
	case held != nil:
		s.touch(at)
	case source == nil:
		s.setStay(at, stay{c, nil})
	case source != c:
		s.setStay(at, stay{source, source})
	}
	s.swap(at, c)
}
