// Package wire is netplay's protocol as bytes. Each packet has one list of
// fields, which both writes and reads it. Reading checks every range, and takes
// time and memory in proportion to the bytes.
package wire

import (
	"errors"
	"math"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Version changes with the protocol.
const Version = 1

// Limits, in bytes.
const (
	MaxGame  = 16 << 10 // a game's own message
	MaxFrame = MaxGame + 16
	MaxName  = 64
)

const (
	lastTick = math.MaxInt / 4
	lastID   = math.MaxUint32
)

// ErrDamaged is the result of reading bytes that no writer made.
var ErrDamaged = errors.New("a packet is damaged")

// finish returns the outcome of a read that must have used all its bytes.
func finish(v *fields.Visitor) error {
	if v.Err() != nil || len(v.Bytes()) > 0 {
		return ErrDamaged
	}
	return nil
}

// signed visits a number within ±most.
func signed(v *fields.Visitor, x *int64, most int64) {
	zigzag := uint64(*x<<1 ^ *x>>63)
	fields.Whole(v, &zigzag, uint64(2*most))
	*x = int64(zigzag>>1) ^ -int64(zigzag&1)
}

// fixed visits a number within ±limit as a whole number of steps, of which perUnit make 1. Writing clamps it.
func fixed(v *fields.Visitor, x *float64, perUnit, limit float64) {
	var steps int64
	if !math.IsNaN(*x) {
		steps = int64(math.Round(min(max(*x, -limit), limit) * perUnit))
	}
	if signed(v, &steps, int64(limit*perUnit)); v.Reading() {
		*x = float64(steps) / perUnit
	}
}

func vector(v *fields.Visitor, x *geom.Vec, perUnit, limit float64) {
	fixed(v, &x.X, perUnit, limit)
	fixed(v, &x.Y, perUnit, limit)
	fixed(v, &x.Z, perUnit, limit)
}

// rounded returns what vector reads back.
func rounded(x geom.Vec, perUnit float64) geom.Vec {
	round := func(x float64) float64 { return math.Round(x*perUnit)/perUnit + 0 }
	return geom.Vec{X: round(x.X), Y: round(x.Y), Z: round(x.Z)}
}

// optional visits a vector that is mostly zero, and then takes one bit.
func optional(v *fields.Visitor, x *geom.Vec, perUnit, limit float64) {
	set := !rounded(*x, perUnit).IsZero()
	if v.Bool(&set); set {
		vector(v, x, perUnit, limit)
	}
}

// blob visits bytes. Reading makes a copy.
func blob(v *fields.Visitor, data *[]byte, most int) {
	if v.Data(data); v.Reading() {
		v.Require(len(*data) <= most)
		*data = append([]byte(nil), *data...)
	}
}
