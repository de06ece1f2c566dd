package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// schemaFile is put beside a new scene, where an editor finds it with no network.
const schemaFile = "scene.schema.json"

func defineNew(_ *flag.FlagSet, c console) func([]string) error {
	return func(operands []string) error {
		path, name := operands[0], append(operands, "minimal")[1]
		text := embeddedText(name)
		if text == nil {
			return fmt.Errorf("there is no embedded scene %q; there are %s", name, strings.Join(embeddedNames(), ", "))
		}
		if filepath.Base(path) == schemaFile {
			return fmt.Errorf("%s: this name is the schema's; choose another", path)
		}
		text, err := editor.WithSchema(text, "./"+schemaFile)
		if err != nil {
			return err
		}
		if err := files.Create(path, text, 0o666); errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s: it exists already, and is left as it is; choose another name", path)
		} else if err != nil {
			return err
		}
		fmt.Fprintf(c.out, "wrote %s; `demo play %[1]s` opens it, and reloads it whenever it is saved\n", files.Printable(path))
		return c.writeSchema(filepath.Join(filepath.Dir(path), schemaFile))
	}
}

func (c console) writeSchema(path string) error {
	err := files.Create(path, scenes.Schema(), 0o666)
	if err == nil {
		fmt.Fprintf(c.out, "wrote %s, for completion in editors\n", files.Printable(path))
	}
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if old, _ := os.ReadFile(path); !bytes.Equal(old, scenes.Schema()) {
		fmt.Fprintf(c.log, "%s is not this program's schema, and is left as it is; `demo schema` prints the current one\n", files.Printable(path))
	}
	return nil
}
