package blocks

import "github.com/surefoot-go/surefoot/internal/geom"

// journalSize is how many changes a store remembers.
const journalSize = 1024

// journal is a ring of the latest changes.
type journal struct {
	entries []entry
	count   int    // of all that were ever noted
	lost    uint64 // the revision of the latest change that is forgotten
}

type entry struct {
	revision uint64
	bounds   geom.Box
}

// note records a change that belongs to the present Revision.
func (s *Store) note(bounds geom.Box) {
	if s.World != nil {
		s.World.Edited()
	}
	j := &s.journal
	if len(j.entries) < journalSize {
		j.entries = append(j.entries, entry{})
	}
	oldest := &j.entries[j.count%journalSize]
	j.lost = max(j.lost, oldest.revision)
	*oldest = entry{s.Revision, bounds}
	j.count++
}

// noteDifferences records the chunks in which the store and a state of the same cells and types differ.
func (s *Store) noteDifferences(other *State) {
	noted := 0
	for at := range s.contents.unshared(&other.contents) {
		if noted++; noted > journalSize/4 {
			s.noteAll(other)
			return
		}
		low := at.shl(chunkBits)
		s.note(s.boxOf(low, low.plus(ChunkSize-1)))
	}
}

// noteAll records that anything in the store or in a state may change.
func (s *Store) noteAll(other *State) {
	s.note(s.Extent())
	s.note(other.Extent())
}

// AppendEdits appends the bounds, in the store's metres, of every change made
// since Revision was since, oldest first. If the journal no longer reaches
// back that far, it appends nothing, and complete is false.
func (s *Store) AppendEdits(dst []geom.Box, since uint64) (boxes []geom.Box, complete bool) {
	j := &s.journal
	if since < j.lost {
		return dst, false
	}
	first := j.count
	for first > j.count-len(j.entries) && j.entries[(first-1)%journalSize].revision > since {
		first--
	}
	for i := first; i < j.count; i++ {
		dst = append(dst, j.entries[i%journalSize].bounds)
	}
	return dst, true
}
