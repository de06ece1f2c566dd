// Package prefetch asks the processor to start loading memory that will soon
// be read. A large crowd does not fit in the cache, and would otherwise spend
// most of a tick waiting. It changes no result, and any address is safe.
package prefetch

import "unsafe"

// Range starts loading size bytes from an address.
func Range[T any](from *T, size uintptr) { lines(unsafe.Pointer(from), size) }

// Each starts loading the cache line at each address.
func Each(addresses []unsafe.Pointer) {
	if len(addresses) > 0 {
		each(&addresses[0], len(addresses))
	}
}
