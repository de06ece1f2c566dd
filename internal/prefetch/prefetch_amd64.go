package prefetch

import "unsafe"

//go:noescape
func lines(from unsafe.Pointer, size uintptr)

//go:noescape
func three(a, b, c unsafe.Pointer)
