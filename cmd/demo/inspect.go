package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes"
	"github.com/surefoot-go/surefoot/scenes/editor"
	"github.com/surefoot-go/surefoot/scenes/scenery"
)

// defineCheck builds each scene too, since some faults, such as a flat hull, show only then.
func defineCheck(_ *flag.FlagSet, c console) func([]string) error {
	return func(names []string) error {
		var refusals []error
		for _, name := range names {
			scene, err := c.build(name, 0)
			if err == nil {
				err = scenery.Check((*scenes.Scene)(scene))
				scene.Close()
			}
			if err == nil {
				_, err = fmt.Fprintf(c.out, "%s: ok\n", files.Printable(name))
			}
			refusals = append(refusals, err)
		}
		return errors.Join(refusals...)
	}
}

func defineInfo(_ *flag.FlagSet, c console) func([]string) error {
	return func(operands []string) error {
		var summary any
		err := c.load(operands[0], func(doc *editor.Document, stage func(string)) error {
			stage("measuring")
			summary = doc.Summary()
			return nil
		})
		if err != nil {
			return err
		}
		return json.NewEncoder(c.out).Encode(summary)
	}
}

func defineList(_ *flag.FlagSet, c console) func([]string) error {
	return func([]string) error {
		for _, name := range embeddedNames() {
			doc, err := editor.Parse(editor.Source{Name: name, Text: embeddedText(name)})
			if err != nil {
				return err
			}
			if _, err := fmt.Fprintf(c.out, "%-10s %s\n", name, doc.Title); err != nil {
				return err
			}
		}
		return nil
	}
}

func defineSchema(_ *flag.FlagSet, c console) func([]string) error {
	return func([]string) error {
		_, err := c.out.Write(scenes.Schema())
		return err
	}
}
