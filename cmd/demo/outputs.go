package main

import (
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/surefoot-go/surefoot/scenes/editor"
)

// outputs are the files that a command will write. Every flag that names one is
// made by [console.outputFlag], and every load ends in [outputs.spare], so no
// command can write over what it has read.
type outputs struct{ paths []*string }

// outputFlag adds a flag that names a file to write.
func (c console) outputFlag(flags *flag.FlagSet, name, usage string) *string {
	path := flags.String(name, "", usage)
	c.outputs.paths = append(c.outputs.paths, path)
	return path
}

// spare refuses an output that is the scene or one of its files, by any path or link.
func (o *outputs) spare(doc *editor.Document) error {
	for _, path := range o.paths {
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
