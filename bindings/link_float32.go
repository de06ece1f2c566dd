//go:build bullet_float32

package bindings

// #cgo pkg-config: bullet
import "C"
