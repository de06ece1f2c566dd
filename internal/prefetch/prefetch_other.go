//go:build !amd64

package prefetch

import "unsafe"

func lines(unsafe.Pointer, uintptr)              {}
func three(a, b, c unsafe.Pointer)               {}
func each(unsafe.Pointer, int, uintptr, uintptr) {}
