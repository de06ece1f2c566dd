// Package jsontree reads JSON as people write it, with comments and trailing
// commas, and edits it without disturbing the rest of the text.
//
// A tree costs 12 bytes a value beside its text, has a bounded depth, and goes
// on after the common slips of the hand so that all of them can be reported.
// General JSON-with-comments libraries offer none of the three, and a scene may
// hold tens of millions of numbers.
package jsontree

import (
	"iter"
	"strconv"
	"strings"
)

// Kind is the type of a value.
type Kind uint8

// The kinds. A Damaged value has been reported by [Parse] already.
const (
	Damaged Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// item is one value or key. A container's contents follow it directly.
type item struct {
	start, end uint32
	// link holds the kind in its top bits and, in the rest, the index of the
	// first item after this one's contents.
	link uint32
}

const kindShift = 29

func (it item) kind() Kind   { return Kind(it.link >> kindShift) }
func (it item) next() uint32 { return it.link & (1<<kindShift - 1) }

type tree struct {
	text  []byte
	items []item
}

// Value is a value or a key in a parsed text.
type Value struct {
	tree *tree
	id   uint32
}

// ID numbers the values of one text in the order in which they start. The root is 0.
func (v Value) ID() uint32 { return v.id }

// At returns the value of the same text that has the given ID.
func (v Value) At(id uint32) Value { return Value{v.tree, id} }

// Kind returns the value's type.
func (v Value) Kind() Kind { return v.tree.items[v.id].kind() }

// Offset returns the index of the value's first byte in the text.
func (v Value) Offset() int { return int(v.tree.items[v.id].start) }

func (v Value) end() int { return int(v.tree.items[v.id].end) }

// Raw returns the value as it is written.
func (v Value) Raw() []byte { return v.tree.text[v.Offset():v.end()] }

// Bool reports whether the value is true.
func (v Value) Bool() bool { return v.Kind() == Bool && v.Raw()[0]|0x20 == 't' }

// Number returns a number's value, which is infinite if it is too large.
func (v Value) Number() float64 {
	if x, ok := shortDecimal(v.Raw()); ok {
		return x
	}
	x, _ := strconv.ParseFloat(string(v.Raw()), 64)
	return x
}

// shortDecimal reads a number of up to 15 digits with no exponent. Both its digits
// and its power of ten are exact in a float64, so one division rounds correctly.
func shortDecimal(raw []byte) (x float64, ok bool) {
	if len(raw) > 15 {
		return 0, false
	}
	digits, divisor, sign, growth := 0.0, 1.0, 1.0, 1.0
	for _, c := range raw {
		switch {
		case isDigit(c):
			digits, divisor = digits*10+float64(c-'0'), divisor*growth
		case c == '.':
			growth = 10
		case c == '-':
			sign = -1
		default:
			return 0, false
		}
	}
	return sign * digits / divisor, true
}

// Items yields the items of an array, or the keys and values of an object in turn.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		items := v.tree.items
		for id, end := v.id+1, items[v.id].next(); id < end; id = items[id].next() {
			if !yield(Value{v.tree, id}) {
				return
			}
		}
	}
}

// Members yields the keys and values of an object, and nothing for another kind.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		if v.Kind() != Object {
			return
		}
		items := v.tree.items
		for id, end := v.id+1, items[v.id].next(); id < end; id = items[id+1].next() {
			if !yield(Value{v.tree, id}, Value{v.tree, id + 1}) {
				return
			}
		}
	}
}

// Len counts the items of an array or the members of an object.
func (v Value) Len() int {
	count := 0
	for range v.Items() {
		count++
	}
	if v.Kind() == Object {
		return count / 2
	}
	return count
}

// Find returns the value of an object's first member whose key is name, in any letter case.
func (v Value) Find(name string) (Value, bool) {
	for key, value := range v.Members() {
		if text, _ := key.Text(); strings.EqualFold(text, name) {
			return value, true
		}
	}
	return Value{}, false
}
