//go:build headless

package main

import "flag"

// A headless build links no window system, so these commands have no definition.
var definePlay, defineShot func(*flag.FlagSet, console) func([]string) error
