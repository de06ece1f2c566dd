// Package fields lets one list of a state's fields serve its hash, its saved
// bytes and the reading of those. A state has a method that hands each field
// to a Visitor, and the visitor decides what happens to it.
//
// The bytes hold no names, so the order of a list is the format of users' saved
// games. To add a field, raise [Version] and list the field under it:
//
//	if v.Since(2) {
//		v.Float(&s.Stamina)
//	}
//
// Older bytes leave the field as it is, which is zero; an else branch can give it
// another value. To retire a field, go on reading it into a local variable
// unless v.Since the version that dropped it. To widen the range of a number,
// raise Version too. Then add a fixture beside the old ones, which all stay:
// see TestEveryVersionOpens in the packages plugin and livescene.
package fields

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// ErrDamaged is the result of reading bytes that no writer made.
var ErrDamaged = errors.New("the state is damaged or cut short")

// Version is that of the bytes which this release writes.
const Version = 1

type mode uint8

const (
	hashing mode = iota
	writing
	reading
)

// Visitor hashes, writes or reads the fields that it is shown. The zero Visitor hashes.
type Visitor struct {
	// Rename, if set, turns the IDs of this world into those of the bytes, or back. It gives 0 for an unknown one.
	Rename func(id uint32) uint32

	mode  mode
	age   int  // versions by which the bytes are behind
	blank bool // there are no bytes, and every field reads as zero
	hash  geom.Hash
	data  []byte // written so far, or left to read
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

// Blank returns a visitor that sets every field to zero.
func Blank() Visitor { return Visitor{mode: reading, blank: true} }

// Part returns a reader of other bytes of the same version.
func (v *Visitor) Part(data []byte) Visitor { return Visitor{mode: reading, data: data, age: v.age} }

// Header visits the version of the bytes. It fails on that of a later release.
func (v *Visitor) Header() error {
	version := Version
	if Whole(v, &version, math.MaxUint16); version > Version {
		return fmt.Errorf("it is of version %d, from a later release: this one reads up to version %d", version, Version)
	}
	v.Require(version > 0)
	v.age = Version - version
	return v.err
}

// Since reports whether the bytes are of that version or a later one.
func (v *Visitor) Since(version int) bool { return Version-v.age >= version }

// End returns Err, and fails a read that has left bytes over.
func (v *Visitor) End() error {
	v.Require(len(v.data) == 0)
	return v.err
}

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
	if !holds && v.mode == reading && !v.blank {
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
	if len(v.data) < size {
		v.Require(false)
		return make([]byte, min(size, 8))
	}
	taken := v.data[:size]
	v.data = v.data[size:]
	return taken
}

// Float visits numbers, which must be finite. Two flags give each one's form: neither is set for 0,
// both are for 1, the first alone is for a float32 that follows, and the second for a float64.
func (v *Visitor) Float(values ...*float64) { v.Between(-math.MaxFloat64, math.MaxFloat64, values...) }

func nearest(x, low, high float64) float64 {
	if math.IsNaN(x) {
		x = 0
	}
	return min(max(x, low), high)
}

func (v *Visitor) writeFloat(x float64) {
	zero, fits := math.Float64bits(x) == 0, float64(float32(x)) == x
	short, long := fits && !zero, !fits || x == 1
	switch v.Bool(&short, &long); {
	case short == long:
	case short:
		v.data = binary.LittleEndian.AppendUint32(v.data, math.Float32bits(float32(x)))
	default:
		v.data = binary.LittleEndian.AppendUint64(v.data, math.Float64bits(x))
	}
}

func (v *Visitor) readFloat() (x float64) {
	var short, long bool
	switch v.Bool(&short, &long); {
	case short && long:
		x = 1
	case short:
		x = float64(math.Float32frombits(binary.LittleEndian.Uint32(v.take(4))))
	case long:
		x = math.Float64frombits(binary.LittleEndian.Uint64(v.take(8)))
	}
	if x-x != 0 {
		v.Require(false)
		return 0
	}
	return x
}

// Between visits numbers from low to high. It writes the nearest of those, so that all that is written can be read.
func (v *Visitor) Between(low, high float64, values ...*float64) {
	for _, x := range values {
		switch v.mode {
		case hashing:
			v.hash.Floats(*x)
		case writing:
			if *x >= low && *x <= high {
				v.writeFloat(*x)
			} else {
				v.writeFloat(nearest(*x, low, high))
			}
		case reading:
			*x = v.readFloat()
			v.Require(*x >= low && *x <= high)
		}
	}
}

// Usually visits a number that mostly has a value which the reader knows, and then takes one bit.
func (v *Visitor) Usually(usual float64, x *float64) {
	other := *x != usual
	if v.Bool(&other); other {
		v.Float(x)
	} else if v.mode == reading {
		*x = usual
	}
}

// Within visits vectors whose coordinates are within ±limit. A zero vector takes one bit.
func (v *Visitor) Within(limit float64, values ...*geom.Vec) {
	for _, x := range values {
		set := v.mode == hashing || math.Float64bits(x.X)|math.Float64bits(x.Y)|math.Float64bits(x.Z) != 0
		if v.mode != hashing {
			v.Bool(&set)
		}
		if set {
			v.Between(-limit, limit, &x.X, &x.Y, &x.Z)
		} else if v.mode == reading {
			*x = geom.Vec{}
		}
	}
}

// Vec visits vectors.
func (v *Visitor) Vec(values ...*geom.Vec) { v.Within(math.MaxFloat64, values...) }

// Quat visits rotations, which must have length 1.
func (v *Visitor) Quat(values ...*geom.Quat) {
	for _, q := range values {
		v.Float(&q.X, &q.Y, &q.Z, &q.W)
		v.Require(math.Abs(q.Dot(*q)-1) < 1e-4)
	}
}

// Pose visits poses within the world's bounds.
func (v *Visitor) Pose(values ...*geom.Pose) {
	for _, p := range values {
		v.Within(Furthest, &p.Pos)
		v.Quat(&p.Rot)
	}
}

// These bounds are far beyond play: places in m, velocities in m/s, and impulses and forces.
const Furthest, Fastest, Hardest = 100 * geom.MaxCoordinate, 2 * geom.MaxSpeed, 1e17

// ID visits the IDs of members of a world. 0 is none.
func (v *Visitor) ID(ids ...*uint32) {
	for _, id := range ids {
		outside := *id
		if v.mode == writing && v.Rename != nil && outside != 0 {
			outside = v.Rename(outside)
		}
		if Whole(v, &outside, math.MaxUint32); v.mode == reading {
			if *id = outside; v.Rename != nil && outside != 0 {
				*id = v.Rename(outside)
			}
		}
	}
}

// Data visits bytes. Those that are read are part of the reader's own.
func (v *Visitor) Data(data *[]byte) {
	size := len(*data)
	switch Whole(v, &size, math.MaxInt); v.mode {
	case hashing:
		for _, b := range *data {
			v.hash.Word(uint64(b))
		}
	case writing:
		v.data = append(v.data, *data...)
	case reading:
		*data = slices.Clip(v.take(size))
	}
}

// Text visits a string of up to most bytes.
func (v *Visitor) Text(text *string, most int) {
	data := []byte(*text)
	if v.Data(&data); v.mode == reading {
		v.Require(len(data) <= most)
		*text = string(data)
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
