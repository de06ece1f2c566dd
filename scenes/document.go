package scenes

import (
	"embed"
	"errors"
	"io/fs"
	"slices"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// Document is a valid scene file together with the models and voxels that it
// names. Make one with [Load] or [LoadFS].
type Document struct{ doc *scenedoc.Document }

var errNotLoaded = errors.New("the document is empty: make one with Load or LoadFS")

// Mistake is one thing that is wrong with a scene file. File is the scene's
// name, Line and Column count from 1, Where is the path in the document, as in
// "nodes[2].shape.size", and Problem says what is wrong and what would do.
type Mistake struct {
	File           string
	Line, Column   int
	Where, Problem string
}

// Error returns "FILE:LINE:COLUMN: where: problem" on one line, with control
// characters escaped.
func (m Mistake) Error() string { return scenedoc.Mistake(m).Error() }

// Mistakes is the error for a file that was read and refused. It lists them in
// the file's order.
type Mistakes []Mistake

// Error returns one mistake a line.
func (all Mistakes) Error() string {
	inner := make(scenedoc.Mistakes, len(all))
	for i, m := range all {
		inner[i] = scenedoc.Mistake(m)
	}
	return inner.Error()
}

func public(err error) error {
	inner, ok := errors.AsType[scenedoc.Mistakes](err)
	if !ok {
		return err
	}
	all := make(Mistakes, len(inner))
	for i, m := range inner {
		all[i] = Mistake(m)
	}
	return all
}

func wrap(doc *scenedoc.Document, err error) (*Document, error) {
	if err != nil {
		return nil, public(err)
	}
	return &Document{doc}, nil
}

// Load reads the scene file at path and every file that it names, which may be
// anywhere on the machine; [LoadFS] confines a scene that is not trusted. The
// error is [Mistakes], or wraps the system's if the scene's own file cannot be read.
func Load(path string) (*Document, error) { return Loader{}.Load(path) }

// LoadFS is like [Load], but takes the scene and its files from fsys alone. For a
// scene that is not trusted, pass the FS of an os.Root: os.DirFS follows symbolic
// links out of its folder.
func LoadFS(fsys fs.FS, name string) (*Document, error) { return Loader{}.LoadFS(fsys, name) }

// Loader reads scenes whose models need more than this package links.
type Loader struct {
	// Decoders unpack glTF that is compressed with Draco or meshopt. Package
	// plugin/mesh/compressed provides them.
	Decoders meshfile.Decoders
}

// Load is like the function [Load].
func (l Loader) Load(path string) (*Document, error) {
	return wrap(scenedoc.Loader{Decoders: l.Decoders}.Load(path))
}

// LoadFS is like the function [LoadFS].
func (l Loader) LoadFS(fsys fs.FS, name string) (*Document, error) {
	return wrap(scenedoc.Loader{Decoders: l.Decoders}.LoadFS(fsys, name))
}

// Warnings returns a line for each thing that loaded but may not be as meant,
// such as a model whose texture is missing.
func (d *Document) Warnings() []string {
	if d == nil || d.doc == nil {
		return nil
	}
	return slices.Clone(d.doc.Warnings())
}

// ErrEditedOutside is wrapped by the error of a [Document.Save] that would have
// written over someone else's change. Load the file again, or save under another name.
var ErrEditedOutside = files.ErrEditedOutside

// Save writes the scene file with its comments and order, all at once or not at
// all. If the document came from [Load], its relative paths are rewritten to name
// the same files from the new place. It never replaces a file that the scene
// reads, nor one that has changed since the document was loaded from it or saved to it.
func (d *Document) Save(path string) error {
	if d == nil || d.doc == nil {
		return errNotLoaded
	}
	return d.doc.Save(path)
}

// Options are how a scene is built. The zero value is the usual choice.
type Options struct {
	// Threads is how many goroutines share a tick, as in plugin.Settings. The
	// result is the same for any number. 0 is the default.
	Threads int
}

// Build makes a new scene at its start, independent of any other. It builds
// nothing to draw. Close the scene when done.
func (d *Document) Build(options Options) (*Scene, error) {
	if d == nil || d.doc == nil {
		return nil, errNotLoaded
	}
	live, err := livescene.Build(d.doc, livescene.Options{Threads: options.Threads})
	return (*Scene)(live), public(err)
}

// Schema returns the format's JSON Schema, with descriptions and defaults.
func Schema() []byte { return scenedoc.Schema() }

//go:embed embedded/*.json
var embedded embed.FS

// Embedded returns the demo's scenes, each as NAME.json, for [LoadFS].
// "minimal.json" is the one to start from.
func Embedded() fs.FS {
	folder, _ := fs.Sub(embedded, "embedded") // fails only on a malformed name
	return folder
}
