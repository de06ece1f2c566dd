// Package prefetch asks the processor to start loading memory that will soon
// be read. A large crowd does not fit in the cache, and would otherwise spend
// most of a tick waiting. It changes no result, and any address is safe.
package prefetch

import "unsafe"

// Range starts loading size bytes from an address.
func Range[T any](from *T, size uintptr) { lines(unsafe.Pointer(from), size) }

// Part is Range from an offset into a value. Taking a field's address would wait for the value's first line, to check for nil.
func Part[T any](of *T, offset, size uintptr) { lines(unsafe.Add(unsafe.Pointer(of), offset), size) }

// Three starts loading the cache lines at three addresses.
func Three[T any](a, b, c *T) { three(unsafe.Pointer(a), unsafe.Pointer(b), unsafe.Pointer(c)) }

// Each starts loading the same bytes of several values.
func Each[T any](list []*T, start, end uintptr) {
	each(unsafe.Pointer(unsafe.SliceData(list)), len(list), start, end-start)
}

// At is the address of a value's first byte, so that Each can take values of several types.
func At[T any](value *T) *byte { return (*byte)(unsafe.Pointer(value)) }
