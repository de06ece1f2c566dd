// Package fields lets one list of a state's fields serve its hash, its saved
// bytes and the reading of those. A state has a method that hands each field
// to a Visitor, and the visitor decides what happens to it.
package fields

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// ErrDamaged is the result of reading bytes that no writer made.
var ErrDamaged = errors.New("the state is damaged or cut short")

type mode uint8

const (
	hashing mode = iota
	writing
	reading
)

// Visitor hashes, writes or reads the fields that it is shown. The zero Visitor hashes.
type Visitor struct {
	mode mode
	hash geom.Hash
	data []byte // written so far, or left to read
	// flags indexes the byte that takes the next booleans, of which bit is the next one's mask.
	flags int
	bit   byte
	read  byte
	err   error
}

// Writer returns a visitor that appends to dst.
func Writer(dst []byte) Visitor { return Visitor{mode: writing, data: dst} }

// Reader returns a visitor that sets the fields from data. After a fault it sets zeros.
func Reader(data []byte) Visitor { return Visitor{mode: reading, data: data} }

// Sum returns the hash so far.
func (v *Visitor) Sum() uint64 { return uint64(v.hash) }

// Bytes returns what has been written, or what is left to read.
func (v *Visitor) Bytes() []byte { return v.data }

// Reading reports whether the fields are being set.
func (v *Visitor) Reading() bool { return v.mode == reading }

// Err returns ErrDamaged if a read has failed.
func (v *Visitor) Err() error { return v.err }

// Require fails a read whose values cannot be.
func (v *Visitor) Require(holds bool) {
	if !holds && v.mode == reading {
		v.err, v.data = ErrDamaged, nil
	}
}

// Bool visits flags, eight to a byte.
func (v *Visitor) Bool(values ...*bool) {
	for _, x := range values {
		switch v.mode {
		case hashing:
			var word uint64
			if *x {
				word = 1
			}
			v.hash.Word(word)
		case writing:
			if v.bit == 0 {
				v.flags, v.bit, v.data = len(v.data), 1, append(v.data, 0)
			}
			if *x {
				v.data[v.flags] |= v.bit
			}
		case reading:
			if v.bit == 0 {
				v.read, v.bit = v.take(1)[0], 1
			}
			*x = v.read&v.bit != 0
		}
		v.bit <<= 1
	}
}

func (v *Visitor) take(size int) []byte {
	if v.Require(len(v.data) >= size); v.err != nil {
		return make([]byte, size)
	}
	taken := v.data[:size]
	v.data = v.data[size:]
	return taken
}

// Float visits numbers, which must be finite. A zero takes one bit.
func (v *Visitor) Float(values ...*float64) {
	for _, x := range values {
		if v.mode == hashing {
			v.hash.Floats(*x)
			continue
		}
		set := math.Float64bits(*x) != 0
		switch v.Bool(&set); {
		case v.mode == writing && set:
			v.data = binary.LittleEndian.AppendUint64(v.data, math.Float64bits(*x))
		case set:
			*x = math.Float64frombits(binary.LittleEndian.Uint64(v.take(8)))
			v.Require(*x-*x == 0)
		case v.mode == reading:
			*x = 0
		}
	}
}

// Vec visits vectors.
func (v *Visitor) Vec(values ...*geom.Vec) {
	for _, x := range values {
		v.Float(&x.X, &x.Y, &x.Z)
	}
}

// Quat visits rotations, which must have length 1.
func (v *Visitor) Quat(values ...*geom.Quat) {
	for _, q := range values {
		v.Float(&q.X, &q.Y, &q.Z, &q.W)
		v.Require(math.Abs(q.Dot(*q)-1) < 1e-4)
	}
}

// Whole visits a whole number from 0 to most, in as few bytes as it needs.
func Whole[T ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int32 | ~int](v *Visitor, x *T, most T) {
	switch v.mode {
	case hashing:
		v.hash.Word(uint64(*x))
	case writing:
		v.data = binary.AppendUvarint(v.data, uint64(*x))
	case reading:
		value, size := binary.Uvarint(v.data)
		if v.Require(size > 0 && value <= uint64(most)); v.err != nil {
			value, size = 0, 0
		}
		*x, v.data = T(value), v.data[size:]
	}
}

// List visits a list of up to most items. Reading reuses its memory, and grows it only as items arrive.
func List[T any](v *Visitor, list *[]T, most int, visit func(*T, *Visitor)) {
	count := len(*list)
	if Whole(v, &count, most); v.mode == reading {
		*list = (*list)[:0]
	}
	for i := 0; i < count && v.err == nil; i++ {
		if v.mode == reading {
			var zero T
			*list = append(*list, zero)
		}
		visit(&(*list)[i], v)
	}
}
