// Package jsontree reads JSON as people write it, with comments and trailing
// commas, and edits it without disturbing the rest of the text.
//
// A tree costs a quarter of the size of its text, has a bounded depth, and goes
// on after the common slips of the hand so that all of them can be reported.
//
// The scanner is its own because neither library serves scenes, which may hold
// tens of millions of numbers. On a scene of a million triangles (30 MiB), hujson
// takes 2.9 s of processor time and 1.1 GiB, where this takes 0.15 s and 40 MiB.
// jsontext takes 0.11 s, but refuses comments and stops at the first mistake.
package jsontree

import (
	"bytes"
	"iter"
	"math"
	"strconv"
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

// Value is a value or a key in a parsed text.
type Value struct {
	tree *tree
	// at is its first mark, and past the offset after its last.
	at, past int
}

func (t *tree) valueAt(at int) Value { return Value{t, at, t.past(at)} }

// ID stands for the value within its text. IDs rise in the order in which values
// start, and do not depend on what follows. The root's is 0.
func (v Value) ID() uint32 { return uint32(v.at - v.tree.root) }

// At returns the value of the same text that has the given ID.
func (v Value) At(id uint32) Value { return v.tree.valueAt(v.tree.root + int(id)) }

// Kind returns the value's type.
func (v Value) Kind() Kind {
	if m, found := v.tree.misspellingAt(v.at); found {
		return m.kind
	}
	return kindByFirstByte[v.tree.text[v.at]]
}

var kindByFirstByte = [256]Kind{
	'n': Null, 'N': Null, 't': Bool, 'T': Bool, 'f': Bool, 'F': Bool, '"': String, '[': Array, '{': Object, '-': Number,
	'0': Number, '1': Number, '2': Number, '3': Number, '4': Number, '5': Number, '6': Number, '7': Number, '8': Number, '9': Number,
}

// Offset returns the index of the value's first byte in the text.
func (v Value) Offset() int {
	if m, found := v.tree.misspellingAt(v.at); found {
		return m.start
	}
	return v.at
}

func (v Value) end() int {
	if m, found := v.tree.misspellingAt(v.at); found {
		return m.end
	}
	return v.past
}

// Raw returns the value as it is written.
func (v Value) Raw() []byte {
	if m, found := v.tree.misspellingAt(v.at); found {
		return v.tree.text[m.start:m.end]
	}
	return v.tree.text[v.at:v.past]
}

// Bool reports whether the value is true.
func (v Value) Bool() bool { return v.Kind() == Bool && v.Raw()[0]|0x20 == 't' }

// Number returns a number's value, which is infinite if it is too large.
func (v Value) Number() float64 {
	raw := v.Raw()
	if x, ok := shortDecimal(raw); ok {
		return x
	}
	x, _ := strconv.ParseFloat(string(raw), 64)
	return x
}

// shortDecimal reads a number of up to 15 digits with no exponent. Both its digits
// and its power of ten are exact in a float64, so one division rounds correctly.
func shortDecimal(raw []byte) (x float64, ok bool) {
	if len(raw) == 0 || len(raw) > 15 {
		return 0, false
	}
	digits, point := int64(0), len(raw)-1
	for i, c := range raw {
		switch {
		case isDigit(c):
			digits = digits*10 + int64(c-'0')
		case c == '.':
			point = i
		case c != '-':
			return 0, false
		}
	}
	if x = float64(digits); point < len(raw)-1 {
		x /= math.Pow10(len(raw) - 1 - point)
	}
	if raw[0] == '-' {
		x = -x
	}
	return x, true
}

// Items yields the items of an array, or the keys and values of an object in turn.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if kind := v.Kind(); kind != Array && kind != Object {
			return
		}
		t := v.tree
		for at, more := t.following(v.at + 1); more; {
			past := t.past(at)
			if !yield(Value{t, at, past}) {
				return
			}
			at, more = t.following(past)
		}
	}
}

// Members yields the keys and values of an object, and nothing for another kind.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		if v.Kind() != Object {
			return
		}
		t := v.tree
		for at, more := t.following(v.at + 1); more; {
			key := Value{t, at, t.past(at)}
			at, _ = t.following(key.past)
			value := Value{t, at, t.past(at)}
			if !yield(key, value) {
				return
			}
			at, more = t.following(value.past)
		}
	}
}

// Len counts the items of an array or the members of an object.
func (v Value) Len() int {
	if long, found := v.tree.longAt(v.at); found {
		return int(long.items)
	}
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
		if text, _ := key.Bytes(); bytes.EqualFold(text, []byte(name)) {
			return value, true
		}
	}
	return Value{}, false
}
