package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

const defaultScene = "island"

func embeddedNames() []string {
	names, _ := fs.Glob(scenes.Embedded(), "*.json")
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".json")
	}
	return names
}

// embeddedText returns nil if there is no embedded scene of that name.
func embeddedText(name string) []byte {
	text, _ := fs.ReadFile(scenes.Embedded(), name+".json")
	return text
}

// findScene returns the file of that name or, failing that, the embedded scene.
func findScene(name string) (session.Source, error) {
	info, err := os.Stat(name)
	if text := embeddedText(name); text != nil && (err != nil || info.IsDir()) {
		return session.Source{Name: name, Data: text}, nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return session.Source{}, fmt.Errorf("%s: there is no such file, and the embedded scenes are %s", files.Printable(name), strings.Join(embeddedNames(), ", "))
	}
	return session.Source{Name: name, Path: name}, notAScene(name)
}

// notAScene shows how to open a model file that was given in place of a scene.
func notAScene(name string) error {
	var scene string
	switch strings.ToLower(filepath.Ext(name)) {
	case ".glb", ".gltf", ".obj":
		scene = `{"nodes": [{"shape": {"type": "mesh", "file": %q}}]}`
	case ".vox":
		scene = `{"voxels": {"file": %q}}`
	default:
		return nil
	}
	return files.Error(name, fmt.Errorf("this is a model, not a scene; open a .json file beside it that holds "+scene, filepath.Base(name)))
}

// load reads a scene and hands it to then, showing progress until that returns.
func (c console) load(name string, then func(doc *editor.Document, stage func(string)) error) error {
	source, err := findScene(name)
	if err != nil {
		return err
	}
	return c.watch(name, func(stage func(string)) (*editor.Document, error) {
		doc, err := source.Read(stage)
		if err != nil {
			return nil, err
		}
		return doc, then(doc, stage)
	})
}

// watch shows the progress of a load, and then the scene's warnings. It fails if
// the command would write over a file that was read.
func (c console) watch(name string, load func(stage func(string)) (*editor.Document, error)) error {
	p := c.startProgress(name, progressDelay)
	doc, err := load(p.setStage)
	p.stop()
	if err == nil {
		err = c.outputs.spare(doc)
	}
	if err == nil {
		for _, warning := range doc.Warnings() {
			fmt.Fprintln(c.log, warning)
		}
	}
	return err
}

func (c console) build(name string, threads int) (scene *editor.Scene, err error) {
	err = c.load(name, func(doc *editor.Document, stage func(string)) (err error) {
		stage("building")
		scene, err = editor.Build(doc, editor.Options{Threads: threads})
		return err
	})
	if err != nil && scene != nil {
		scene.Close()
	}
	return scene, err
}
