package main

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"
)

// parseAnywhere reads flags from before, between and after the operands, which
// it returns. All that follows "--" is an operand.
func parseAnywhere(flags *flag.FlagSet, arguments []string) (operands []string, err error) {
	for {
		if err := flags.Parse(arguments); err != nil {
			return nil, err
		}
		rest := flags.Args()
		if taken := len(arguments) - len(rest); len(rest) == 0 || taken > 0 && arguments[taken-1] == "--" {
			return append(operands, rest...), nil
		}
		operands, arguments = append(operands, rest[0]), rest[1:]
	}
}

// secondsFlag gives -1 if it is left out.
func secondsFlag(flags *flag.FlagSet) *float64 {
	const most = 1e9
	seconds := -1.0
	flags.Func("seconds", "run for `S` seconds of the scene's time", func(text string) (err error) {
		if seconds, err = strconv.ParseFloat(text, 64); err != nil || !(seconds >= 0 && seconds <= most) {
			return fmt.Errorf("give a number from 0 to %g, as in 2.5", most)
		}
		return nil
	})
	return &seconds
}

// wholeFlag gives 0 if it is left out.
func wholeFlag(flags *flag.FlagSet, name, usage string, most int) *int {
	var value int
	flags.Func(name, usage, func(text string) (err error) {
		if value, err = strconv.Atoi(text); err != nil || value < 1 || value > most {
			return fmt.Errorf("give a whole number from 1 to %d", most)
		}
		return nil
	})
	return &value
}

func threadsFlag(flags *flag.FlagSet) *int {
	return wholeFlag(flags, "threads", "share each tick among `N` threads; the result is the same (default 1)", 256)
}

func sizeFlag(flags *flag.FlagSet, width, height *int) {
	flags.Func("size", "the picture's size, as `WxH` (default 960x540)", func(text string) error {
		w, h, _ := strings.Cut(strings.ToLower(text), "x")
		*width, _ = strconv.Atoi(w)
		*height, _ = strconv.Atoi(h)
		if *width < 1 || *height < 1 {
			return errors.New("give a width and a height in pixels, as in 1280x720")
		}
		return nil
	})
}
