// Package shop has one of each kind of export. Some lack a comment on purpose.
package shop

import (
	"io"
	"strings"

	"sample/internal/money"
)

// Sizes.
const (
	Small Size = iota + 1
	Large
)

const Tax = 0.25 // of the price

var Open bool

// Size is a named number.
type Size uint8

// Price is declared out of users' sight.
type Price = money.Price

// Reader is declared in plain sight.
type Reader = io.Reader

// A Cart holds Count things.
type Cart struct {
	io.Closer
	*wheels
	label
	Count int
	Owner string
	_     int
}

type label = strings.Builder

type wheels struct {
	Wheels int // how many
}

// Roll is promoted.
func (wheels) Roll(by float64, done func(ok bool)) {}

func (c *Cart) Weigh() (grams int, err error) { return 0, nil }

// Till can be implemented by users.
type Till interface {
	// Ring adds things up.
	Ring(sizes ...Size)
}

// Sealed cannot.
type Sealed interface {
	io.Closer
	seal()
}

// First is generic.
func First[T comparable](things []T) T { return things[0] }
