// Package idmap is an ordered map from IDs whose copies share their memory. A
// copy costs nothing, a change after it copies one path, and comparing two
// copies costs only what they differ in.
package idmap

import (
	"iter"
	"math/bits"
)

const (
	digit = 5 // bits of an ID that each level takes
	fan   = 1 << digit
)

// Map is a radix tree. The zero Map is empty, and the zero T stands for no value.
// Copy it only by Share.
type Map[T comparable] struct {
	root   *node[T]
	shift  int // of the root's digit
	count  int
	writer *writer
}

// writer marks the nodes that one map may change in place. It has a size so that each has its own address.
type writer struct{ _ byte }

type node[T comparable] struct {
	writer   *writer
	used     uint32
	children *[fan]*node[T] // nil in a leaf
	values   *[fan]T
}

// Len returns the number of values.
func (m *Map[T]) Len() int { return m.count }

// Share returns a copy, which later changes to either do not reach.
func (m *Map[T]) Share() Map[T] {
	m.writer = nil
	return *m
}

// Get returns the value of an ID.
func (m *Map[T]) Get(id uint32) (value T) {
	if uint64(id)>>m.shift >= fan {
		return value
	}
	n := m.root
	for shift := m.shift; n != nil && shift > 0; shift -= digit {
		n = n.children[id>>shift%fan]
	}
	if n == nil {
		return value
	}
	return n.values[id%fan]
}

// Set gives an ID a value.
func (m *Map[T]) Set(id uint32, value T) {
	if m.Get(id) == value {
		return
	}
	if m.writer == nil {
		m.writer = new(writer)
	}
	for uint64(id)>>m.shift >= fan {
		m.deepen()
	}
	m.root = m.set(m.root, m.shift, id, value)
}

// Delete takes an ID's value away.
func (m *Map[T]) Delete(id uint32) { m.Set(id, *new(T)) }

func (m *Map[T]) deepen() {
	if m.shift += digit; m.root != nil {
		m.root = &node[T]{writer: m.writer, used: 1, children: &[fan]*node[T]{m.root}}
	}
}

func (m *Map[T]) set(n *node[T], shift int, id uint32, value T) *node[T] {
	var none T
	n = m.own(n, shift)
	i, present := id>>shift%fan, value != none
	if shift > 0 {
		n.children[i] = m.set(n.children[i], shift-digit, id, value)
		present = n.children[i] != nil
	} else {
		n.values[i] = value
		if m.count -= int(n.used >> i & 1); present {
			m.count++
		}
	}
	if n.used &^= 1 << i; present {
		n.used |= 1 << i
	}
	if n.used == 0 {
		return nil
	}
	return n
}

// own returns a node like n that the map may change.
func (m *Map[T]) own(n *node[T], shift int) *node[T] {
	switch {
	case n == nil && shift > 0:
		return &node[T]{writer: m.writer, children: new([fan]*node[T])}
	case n == nil:
		return &node[T]{writer: m.writer, values: new([fan]T)}
	case n.writer == m.writer:
		return n
	case shift > 0:
		return &node[T]{writer: m.writer, used: n.used, children: new(*n.children)}
	}
	return &node[T]{writer: m.writer, used: n.used, values: new(*n.values)}
}

// From yields the IDs from first on, in rising order, with their values. The map must not change meanwhile.
func (m *Map[T]) From(first uint32) iter.Seq2[uint32, T] {
	return func(yield func(uint32, T) bool) { m.root.walk(m.shift, 0, first, yield) }
}

func (n *node[T]) walk(shift int, base, first uint32, yield func(uint32, T) bool) bool {
	if n == nil {
		return true
	}
	used := n.used
	if first > base {
		used &^= 1<<((first-base)>>shift) - 1
	}
	for ; used != 0; used &= used - 1 {
		i := uint32(bits.TrailingZeros32(used))
		if shift == 0 && !yield(base+i, n.values[i]) || shift > 0 && !n.children[i].walk(shift-digit, base+i<<shift, first, yield) {
			return false
		}
	}
	return true
}

// Compare calls visit for each ID whose value differs between two maps, in rising order.
func Compare[T comparable](a, b Map[T], visit func(id uint32, inA, inB T)) {
	for a.shift < b.shift {
		a.deepen()
	}
	for b.shift < a.shift {
		b.deepen()
	}
	compare(a.root, b.root, a.shift, 0, visit)
}

func compare[T comparable](a, b *node[T], shift int, base uint32, visit func(uint32, T, T)) {
	for i := uint32(0); a != b && i < fan; i++ {
		if shift > 0 {
			compare(a.child(i), b.child(i), shift-digit, base+i<<shift, visit)
		} else if inA, inB := a.value(i), b.value(i); inA != inB {
			visit(base+i, inA, inB)
		}
	}
}

func (n *node[T]) child(i uint32) *node[T] {
	if n == nil {
		return nil
	}
	return n.children[i]
}

func (n *node[T]) value(i uint32) (value T) {
	if n == nil {
		return value
	}
	return n.values[i]
}
