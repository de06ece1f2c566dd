package prefetch

import "unsafe"

//go:noescape
func lines(from unsafe.Pointer, size uintptr)

//go:noescape
func three(a, b, c unsafe.Pointer)

//go:noescape
func each(list unsafe.Pointer, count int, offset, size uintptr)
