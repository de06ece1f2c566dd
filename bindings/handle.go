package bindings

import (
	"errors"
	"math/rand/v2"
)

// Errors of use, for [errors.Is].
var (
	// ErrClosed is the result of using a world after Close.
	ErrClosed = errors.New("the world is closed")
	// ErrStale is the result of using a handle that was freed, is zero, or belongs to another world.
	ErrStale = errors.New("the handle is stale")
)

type handle struct{ index, stamp uint32 }

// table hands out handles for the entries of one native table.
type table[T any] struct {
	stamps []uint32 // zero: free
	values []T
	free   []uint32
	last   uint32
}

func (t *table[T]) add(value T) handle {
	if t.last == 0 {
		t.last = rand.Uint32() | 1 // so that a handle of another world does not fit
	}
	t.last += 2
	if len(t.free) == 0 {
		t.free = append(t.free, uint32(len(t.stamps)))
		t.stamps, t.values = append(t.stamps, 0), append(t.values, value)
	}
	index := t.free[len(t.free)-1]
	t.free = t.free[:len(t.free)-1]
	t.stamps[index], t.values[index] = t.last, value
	return handle{index, t.last}
}

// get returns nil for a stale handle.
func (t *table[T]) get(h handle) *T {
	if int64(h.index) >= int64(len(t.stamps)) || h.stamp == 0 || t.stamps[h.index] != h.stamp {
		return nil
	}
	return &t.values[h.index]
}

func (t *table[T]) remove(h handle) {
	t.stamps[h.index] = 0
	t.free = append(t.free, h.index)
}
