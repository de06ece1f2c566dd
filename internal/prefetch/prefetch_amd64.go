package prefetch

import "unsafe"

//go:noescape
func lines(from unsafe.Pointer, size uintptr)

//go:noescape
func each(addresses *unsafe.Pointer, count int)
