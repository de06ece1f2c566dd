package scenedoc

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
	"golang.org/x/text/unicode/norm"
)

// nearest returns the known name that is most like name, and whether it is so
// like it that a slip of the hand explains the difference.
func (f *faults) nearest(name string, known iter.Seq[string]) (best string, isSlip bool) {
	const maxCompared = 200_000_000
	typed := strings.ToLower(norm.NFC.String(fmt.Sprintf("%.60s", name)))
	least := 0
	for candidate := range known {
		if f.compared += 100 + len(typed)*len(candidate); f.compared > maxCompared || f.full() {
			return "", false
		}
		if candidate == "" { // refused as a name, and it would pass for none found
			continue
		}
		distance := edlib.OSADamerauLevenshteinDistance(typed, strings.ToLower(norm.NFC.String(candidate)))
		if best == "" || distance < least || distance == least && candidate < best {
			best, least = candidate, distance
		}
	}
	return best, best != "" && least <= (utf8.RuneCountInString(typed)+2)/4
}

// suggest returns the end of a message about a name that is not among known.
func (f *faults) suggest(name string, known iter.Seq[string]) string {
	switch best, isSlip := f.nearest(name, known); {
	case best != name && norm.NFC.String(best) == norm.NFC.String(name):
		return fmt.Sprintf("; it looks like %q but its accents are encoded differently, so copy that name here", best)
	case isSlip:
		return fmt.Sprintf("; did you mean %q?", best)
	case best != "":
		return fmt.Sprintf("; the nearest is %q", best)
	}
	return ""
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
