//go:build !headless

package main

import (
	"flag"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/online"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/window"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// defineVisit adds the flags for joining in a window, and returns what does that.
func defineVisit(flags *flag.FlagSet, c console) func(scene string, join joiner) error {
	optionsFor := windowFlags(flags, c)
	return func(scene string, join joiner) error {
		options, err := optionsFor(scene)
		if err != nil {
			return err
		}
		options.Join = func(live *editor.Scene) (*online.Visit, error) { return join(live, true) }
		return window.Play(options)
	}
}
