package main

import (
	"os"
	"strings"
	"testing"
)

func TestAResumedRunEndsAsOneThatNeverStopped(t *testing.T) {
	inFolder(t)
	whole, _ := demo(t, exitDone, "run fall.json --seconds 1")
	demo(t, exitDone, "run fall.json --seconds 0.4 --save a.save")
	if rest, _ := demo(t, exitDone, "run fall.json --resume a.save --seconds 0.6"); rest != whole {
		t.Errorf("it ends with %s, want %s", rest, whole)
	}
	saved, _ := os.ReadFile("a.save")
	for line, named := range map[string]string{
		"run minimal --resume a.save":                  "a.save",
		"run fall.json --resume none.save":             "none.save",
		"run fall.json --resume bad.json":              "bad.json",
		"run fall.json --resume a.save --trace a.save": "a.save",
		"run fall.json --resume a.save --save a.save":  "a.save",
		"run fall.json --save a.save --trace ./a.save": "a.save",
		"run fall.json --save fall.json":               "fall.json",
	} {
		if _, log := demo(t, exitRefused, line+" --seconds 1"); !strings.Contains(log, named) {
			t.Errorf("demo %s: %q", line, log)
		}
	}
	if now, _ := os.ReadFile("a.save"); string(now) != string(saved) {
		t.Error("the saved game was written over")
	}
}
