package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/surefoot-go/surefoot/scenes/editor"
)

// outputs are the files that a command will write. Every flag that names one is
// made by [console.outputFlag], and every load ends in [outputs.spare], so no
// command can write over what it has read.
type outputs struct {
	paths []*string
	// inputs are the files that it reads beside the scene and its own.
	inputs []*string
}

// outputFlag adds a flag that names a file to write.
func (c console) outputFlag(flags *flag.FlagSet, name, usage string) *string {
	path := flags.String(name, "", usage)
	c.outputs.paths = append(c.outputs.paths, path)
	return path
}

// inputFlag adds a flag that names a file to read.
func (c console) inputFlag(flags *flag.FlagSet, name, usage string) *string {
	path := flags.String(name, "", usage)
	c.outputs.inputs = append(c.outputs.inputs, path)
	return path
}

// spare refuses an output that is the scene, one of its files, an input or another output, by any path or link.
func (o *outputs) spare(doc *editor.Document) error {
	for i, path := range o.paths {
		for _, other := range slices.Concat(o.inputs, o.paths[:i]) {
			if *path != "" && sameFile(*path, *other) {
				return fmt.Errorf("%s: another flag names this file too; write to another", *path)
			}
		}
		target, err := os.Stat(*path)
		if err != nil || !target.Mode().IsRegular() {
			continue
		}
		for _, input := range slices.Concat([]string{doc.SourceName()}, doc.Files()) {
			if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
				return fmt.Errorf("%s: the scene is read from this file; write to another", *path)
			}
		}
	}
	return nil
}

// sameFile reports whether two paths lead to one regular file, or would make the same one.
func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		a, _ = filepath.Abs(a)
		b, _ = filepath.Abs(b)
		return a == b
	}
	second, err := os.Stat(b)
	return err == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}
