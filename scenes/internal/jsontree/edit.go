package jsontree

import (
	"bytes"
	"slices"
	"strings"
)

// Replace returns the whole text with raw in place of v.
func (v Value) Replace(raw string) []byte {
	return slices.Concat(v.tree.text[:v.Offset()], []byte(raw), v.tree.text[v.end():])
}

// Append returns the whole text with items, which are values or `"key": value`,
// at the end of the array or object v. They get a line each if ownLines is set
// or the last item has one, in the indentation and line ends of the text.
func (v Value) Append(items []string, ownLines bool) []byte {
	text := v.tree.text
	closer := v.end() - 1
	lastStart, lastEnd, empty := v.lastItem()
	comma, insertAt := tail(text, lastEnd, closer)

	gap, closing := " ", text[insertAt:closer]
	switch {
	case !empty && startsLine(text, lastStart):
		gap = lineEnd(text) + indentAt(text, lastStart)
	case ownLines || bytes.ContainsAny(closing, "\r\n"):
		gap = lineEnd(text) + indentAt(text, v.Offset()) + indentUnit(text)
		if !bytes.ContainsAny(closing, "\r\n") {
			closing = []byte(lineEnd(text) + indentAt(text, v.Offset()))
		}
	}
	added := gap + strings.Join(items, ","+gap)
	if empty && gap == " " {
		added = added[1:]
	}
	var afterLast []byte
	if comma {
		added += ","
	} else if !empty {
		afterLast = []byte(",")
	}
	return slices.Concat(text[:lastEnd], afterLast, text[lastEnd:insertAt], []byte(added), closing, text[closer:])
}

// lastItem returns the span of a container's last item or member, or of its
// opening bracket if it is empty.
func (v Value) lastItem() (start, end int, empty bool) {
	start, end, empty = v.Offset(), v.Offset()+1, true
	isValue := false
	for child := range v.Items() {
		if !isValue {
			start = child.Offset()
		}
		end, empty, isValue = child.end(), false, !isValue && v.Kind() == Object
	}
	return start, end, empty
}

// tail looks at what lies between a container's last item and its closing
// bracket: whether it has a comma, and where that or the last comment ends.
func tail(text []byte, from, to int) (comma bool, end int) {
	end = from
	for at := from; at < to; {
		c := text[at]
		at += max(1, spaceAt(text[at:]))
		if c == ',' || c == '/' {
			comma, end = comma || c == ',', at
		}
	}
	return comma, end
}

func lineStart(text []byte, offset int) int {
	return bytes.LastIndexAny(text[:offset], "\r\n") + 1
}

func indentAt(text []byte, offset int) string {
	line := text[lineStart(text, offset):offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func startsLine(text []byte, offset int) bool {
	return lineStart(text, offset)+len(indentAt(text, offset)) == offset
}

func lineEnd(text []byte) string {
	switch rest := text[lineLength(text):]; {
	case bytes.HasPrefix(rest, []byte("\r\n")):
		return "\r\n"
	case bytes.HasPrefix(rest, []byte("\r")):
		return "\r"
	}
	return "\n"
}

// indentUnit is the indentation of the first indented key.
func indentUnit(text []byte) string {
	for line := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		if rest := bytes.TrimLeft(line, " \t"); len(rest) < len(line) && bytes.HasPrefix(rest, []byte(`"`)) {
			return string(line[:len(line)-len(rest)])
		}
	}
	return "  "
}
