//go:build headless

package main

import "flag"

func defineVisit(*flag.FlagSet, console) func(string, joiner) error {
	return func(string, joiner) error { return usageError("this build has no window, so --seconds is needed") }
}
