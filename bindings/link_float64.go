//go:build !bullet_float32

package bindings

// #cgo pkg-config: bullet-float64
import "C"
