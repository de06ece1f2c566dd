//go:build !headless

package main

import "github.com/g3n/engine/gui"

// g3n's renderer imports its widgets, which unpack 3 MB of fonts at every start. The demo draws none, so its scene can have that memory.
func init() { gui.SetStyleDefault(nil) }
