package jsontree

import (
	"fmt"
	"unicode/utf8"
)

// Lines turns offsets into lines and columns. The zero value is ready.
type Lines struct{ offset, line, column int }

// Find returns the line and the column, in characters, both from 1. Offsets
// have to come in rising order, so that one pass serves them all.
func (l *Lines) Find(text []byte, offset int) (line, column int) {
	for ; l.offset < min(offset, len(text)); l.offset++ {
		switch c := text[l.offset]; {
		case c == '\n' && l.offset > 0 && text[l.offset-1] == '\r':
		case c == '\n' || c == '\r':
			l.line, l.column = l.line+1, 0
		case utf8.RuneStart(c):
			l.column++
		}
	}
	return l.line + 1, l.column + 1
}

// Paths names the innermost value around each of the rising offsets, as in
// "nodes[2].shape". A key belongs to its object, whose path is "" at the root.
func (v Value) Paths(offsets []int) []string {
	paths := make([]string, 0, len(offsets))
	var walk func(v Value, path string)
	// claim gives path to the offsets that lie before end.
	claim := func(end int, path string) {
		for len(paths) < len(offsets) && offsets[len(paths)] < end {
			paths = append(paths, path)
		}
	}
	holdsNext := func(child Value, path string) bool {
		claim(child.Offset(), path)
		return len(paths) < len(offsets) && offsets[len(paths)] < child.end()
	}
	walk = func(v Value, path string) {
		if v.Kind() == Array {
			index := 0
			for child := range v.Items() {
				if holdsNext(child, path) {
					walk(child, fmt.Sprintf("%s[%d]", path, index))
				}
				index++
			}
		}
		for key, child := range v.Members() {
			if holdsNext(child, path) {
				walk(child, memberPath(path, key))
			}
		}
		claim(v.end(), path)
	}
	walk(v, "")
	return append(paths, make([]string, len(offsets)-len(paths))...)
}

func memberPath(path string, key Value) string {
	name, _ := key.Text()
	if path == "" {
		return fmt.Sprintf("%.40s", name)
	}
	return fmt.Sprintf("%s.%.40s", path, name)
}
