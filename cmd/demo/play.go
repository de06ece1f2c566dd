//go:build !headless

package main

import (
	"flag"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/window"
)

// windowFlags adds the flags that play and shot share. The function that it
// returns gives the options for a scene.
func windowFlags(flags *flag.FlagSet, c console) func(scene string) (window.Options, error) {
	options := window.Options{Report: c.out}
	sizeFlag(flags, &options.Width, &options.Height)
	flags.BoolVar(&options.Overlay, "overlay", false, "draw the player's shapes, casts and contacts, and everyone's paths")
	threads := threadsFlag(flags)
	return func(scene string) (window.Options, error) {
		source, err := findScene(scene)
		options.Threads, options.Source = *threads, source
		options.Loading = func(load window.Load) error { return c.watch(scene, load) }
		return options, err
	}
}

func definePlay(flags *flag.FlagSet, c console) func([]string) error {
	optionsFor := windowFlags(flags, c)
	return func(operands []string) error {
		options, err := optionsFor(append(operands, defaultScene)[0])
		if err != nil {
			return err
		}
		return window.Play(options)
	}
}

func defineShot(flags *flag.FlagSet, c console) func([]string) error {
	optionsFor, seconds := windowFlags(flags, c), secondsFlag(flags)
	frames := wholeFlag(flags, "frames", "also time `N` frames and print the result", 1_000_000)
	var shot window.ShotOptions
	output := c.outputFlag(flags, "o", "save the picture as `FILE.png`")
	flags.BoolVar(&shot.HUD, "hud", false, "draw the help, the status and the inventory too")
	flags.StringVar(&shot.Station, "station", "", "start the player at the station `NAME`")
	return func(operands []string) (err error) {
		if shot.Output = *output; shot.Output == "" {
			return usageError("-o is missing")
		}
		if shot.Options, err = optionsFor(operands[0]); err != nil {
			return err
		}
		shot.Seconds, shot.Frames = max(0, *seconds), *frames
		return window.Shot(shot)
	}
}
