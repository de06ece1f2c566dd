package scenedoc

import (
	"encoding/hex"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// expect reports a value that is not of the given kind.
func (r *reader) expect(from jsontree.Value, kind jsontree.Kind, what string) bool {
	if from.Kind() == kind {
		return true
	}
	found := fmt.Sprintf("%.40s", from.Raw())
	switch from.Kind() {
	case jsontree.Object:
		found = "an object"
	case jsontree.Array:
		found = "a list"
	case jsontree.String:
		found = "the text " + found
	}
	r.fail(from, "expected %s, found %s", what, found)
	return false
}

func (r *reader) decodeNumber(from jsontree.Value, k *key, into reflect.Value) {
	if !r.expect(from, jsontree.Number, "a number") {
		return
	}
	switch x := from.Number(); {
	case x < k.low || x > k.high || k.aboveLow && x == k.low:
		r.fail(from, "%.40s is out of range: it must be %s", from.Raw(), k.rangeText())
	case into.CanFloat():
		into.SetFloat(x)
	case x != math.Trunc(x):
		r.fail(from, "expected a whole number, found %.40s", from.Raw())
	case into.CanInt():
		into.SetInt(int64(x))
	default:
		into.SetUint(uint64(x))
	}
}

func (k *key) rangeText() string {
	low, high := strconv.FormatFloat(k.low, 'f', -1, 64), strconv.FormatFloat(k.high, 'f', -1, 64)
	switch {
	case k.low == k.high:
		return low
	case k.aboveLow:
		return fmt.Sprintf("above %s, up to the limit of %s", low, high)
	}
	return fmt.Sprintf("from %s up to the limit of %s", low, high)
}

func (r *reader) decodeVector(from jsontree.Value, k *key, into reflect.Value) {
	length := into.Len()
	if from.Kind() != jsontree.Array {
		what := fmt.Sprintf("a list of %d numbers", length)
		if k.typ == into.Type() && k.def != "" {
			what += ", as in " + strings.ReplaceAll(k.def, ",", ", ")
		}
		r.expect(from, jsontree.Array, what)
		return
	}
	var items [3]jsontree.Value // no vector is longer
	count := 0
	for item := range from.Items() {
		items[min(count, len(items)-1)] = item
		count++
	}
	if count != length {
		hint := ""
		if count > length {
			hint = "; a fraction takes a point, as in 1.5"
		}
		r.fail(from, "expected %d numbers, found %d%s", length, count, hint)
		return
	}
	for i, item := range items[:length] {
		r.decode(item, k, into.Index(i))
	}
}

func (r *reader) decodeString(from jsontree.Value, k *key, into reflect.Value) {
	if from.Kind() != jsontree.String {
		if k.words != nil {
			r.expect(from, jsontree.String, listed(k.words))
		} else {
			r.expect(from, jsontree.String, "text in double quotes")
		}
		return
	}
	text, ok := from.Text()
	if into.Type() == pathType || k.name == "$schema" {
		text, ok = from.PathText(), true
	}
	if into.Type() == pathType {
		r.paths = append(r.paths, from.ID())
	}
	switch {
	case !ok:
		r.fail(from, `a backslash in text has to be doubled: \\`)
	case len(text) > maxText:
		r.fail(from, "%d bytes of text are past the limit of %d", len(text), maxText)
	case k.words != nil:
		r.decodeWord(from, text, k, into)
	case text == "" && into.Type() == pathType:
		r.fail(from, "the file's name is empty")
	default:
		into.SetString(text)
	}
}

func (r *reader) decodeWord(from jsontree.Value, text string, k *key, into reflect.Value) {
	if i := slices.IndexFunc(k.words, func(word string) bool { return strings.EqualFold(word, text) }); i >= 0 {
		into.SetString(k.words[i])
	} else if best, isSlip := r.nearest(text, slices.Values(k.words)); isSlip && len(text) > 2 {
		r.fail(from, "%.60q is unknown; did you mean %q? Give %s", text, best, listed(k.words))
	} else {
		r.fail(from, "%.60q is unknown; give %s", text, listed(k.words))
	}
}

func (r *reader) decodeColor(from jsontree.Value, into reflect.Value) {
	if !r.expect(from, jsontree.String, `a colour, as in "#ff8800"`) {
		return
	}
	text, _ := from.Text()
	digits, hasMark := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if rgb, err := hex.DecodeString(digits); hasMark && err == nil && len(rgb) == 3 {
		into.Set(reflect.ValueOf(Color{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}))
	} else {
		r.fail(from, `%.40q is not a colour; write "#rrggbb", as in "#ff8800"`, text)
	}
}

func (r *reader) checkName(at jsontree.Value, name string) {
	if name == "" {
		r.fail(at, "the name is empty")
	} else if len(name) > maxName {
		r.fail(at, nameTooLong, name, maxName)
	}
}
