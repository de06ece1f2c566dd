package scenedoc

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// nearest returns the known name that is most like name, and whether it is so
// like it that a slip of the hand explains the difference.
func (f *faults) nearest(name string, known iter.Seq[string]) (best string, isSlip bool) {
	const maxCompared = 200_000_000
	typed := []rune(strings.ToLower(fmt.Sprintf("%.60s", name)))
	least := 0
	for candidate := range known {
		if f.compared += 100 + len(typed)*len(candidate); f.compared > maxCompared || f.full() {
			return "", false
		}
		if candidate == "" { // refused as a name, and it would pass for none found
			continue
		}
		distance := editDistance(typed, []rune(strings.ToLower(candidate)))
		if best == "" || distance < least || distance == least && candidate < best {
			best, least = candidate, distance
		}
	}
	return best, best != "" && least <= (len(typed)+2)/4
}

// suggest returns the end of a message about a name that is not among known.
func (f *faults) suggest(name string, known iter.Seq[string]) string {
	switch best, isSlip := f.nearest(name, known); {
	case isSlip:
		return fmt.Sprintf("; did you mean %q?", best)
	case best != "":
		return fmt.Sprintf("; the nearest is %q", best)
	}
	return ""
}

// editDistance counts the letters to add, drop, change or swap to make a into b.
func editDistance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			row[j+1] = min(old[j], old[j+1], row[j]) + 1
			if a[i] == b[j] {
				row[j+1] = old[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// listed joins words as in `"a", "b" or "c"`.
func listed(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	if last := len(quoted) - 1; last > 0 {
		return strings.Join(quoted[:last], ", ") + " or " + quoted[last]
	}
	return strings.Join(quoted, "")
}
