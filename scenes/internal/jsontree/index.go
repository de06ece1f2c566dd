package jsontree

import (
	"cmp"
	"math/bits"
	"slices"
)

// tree is a text with the first and the last byte of each value and key marked.
// The marks nest as brackets do, and that is all the structure there is.
type tree struct {
	text  []byte
	marks []marks
	root  int // its offset
	// bytewise is set for a text that is not UTF-8, in which an escape up to \u00ff stands for one byte.
	bytewise bool
	// long lists, by their start, the arrays and objects that are too long to find the end of by their marks.
	long []extent
	// misspelt holds, by their first mark, the values and keys that have a problem.
	misspelt map[int]misspelling
}

// marks has a bit for each of 64 bytes.
type marks struct{ first, last uint64 }

// longSpan is in bytes. It is well over 2×MaxDepth, so that brackets alone make nothing long.
const longSpan = 1024

type extent struct{ start, end, items uint32 }

// misspelling is what the marks and the first byte cannot tell.
type misspelling struct {
	kind       Kind
	start, end int
}

func (t *tree) markFirst(at int) { t.marks[at>>6].first |= 1 << (at & 63) }
func (t *tree) markLast(at int)  { t.marks[at>>6].last |= 1 << (at & 63) }

func (t *tree) misspellingAt(at int) (m misspelling, found bool) {
	if t.misspelt != nil {
		m, found = t.misspelt[at]
	}
	return m, found
}

func (t *tree) longAt(start int) (_ extent, found bool) {
	i, found := slices.BinarySearchFunc(t.long, uint32(start), func(e extent, start uint32) int { return cmp.Compare(e.start, start) })
	if !found {
		return extent{}, false
	}
	return t.long[i], true
}

// following returns the first mark from an offset on, and whether that starts a
// value. If not, it is the bracket that closes the container.
func (t *tree) following(from int) (at int, starts bool) {
	for word, mask := from>>6, ^uint64(0)<<(from&63); ; word, mask = word+1, ^uint64(0) {
		m := t.marks[word]
		if both := (m.first | m.last) & mask; both != 0 {
			return word<<6 | bits.TrailingZeros64(both), both&-both&m.first != 0
		}
	}
}

// past returns the offset after the last mark of the value whose first is at start.
func (t *tree) past(start int) int {
	open := 0 // values that have started and not ended
	for word, mask := start>>6, ^uint64(0)<<(start&63); ; word, mask = word+1, ^uint64(0) {
		first := t.marks[word].first & mask
		for last := t.marks[word].last & mask; last != 0; last &= last - 1 {
			if open--; open+bits.OnesCount64(first&(last^(last-1))) == 0 {
				return word<<6 + bits.TrailingZeros64(last) + 1
			}
		}
		open += bits.OnesCount64(first)
		if word == (start+longSpan)>>6 {
			if long, found := t.longAt(start); found {
				return int(long.end)
			}
		}
	}
}
