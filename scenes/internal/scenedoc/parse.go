package scenedoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"unicode/utf8"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// Source is a scene's text and where its files are.
type Source struct {
	// Name stands for the scene in messages.
	Name string
	// Text is the file as it is stored. The document keeps it.
	Text []byte
	// Dir is the folder that paths in the scene start from.
	Dir string
	// FS holds Dir. Nil is the operating system's files.
	FS fs.FS
	Loader

	path string // of the file that Text was read from, if any
}

// Loader is how scenes are read. The zero value reads no compressed glTF.
type Loader struct {
	// Decoders unpack compressed glTF.
	Decoders meshfile.Decoders
	// Progress, if not nil, is told of each stage of the work as it starts.
	Progress func(stage string)
}

func (s Source) report(format string, arguments ...any) {
	if s.Progress != nil {
		s.Progress(fmt.Sprintf(format, arguments...))
	}
}

// Load reads the scene file at path, and the files that it names.
func (l Loader) Load(path string) (*Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, files.Error(path, err)
	}
	defer file.Close()
	text, err := readAll(path, file)
	if err != nil {
		return nil, err
	}
	full, _ := filepath.Abs(path)
	return Parse(Source{Name: path, Text: text, Dir: filepath.Dir(path), Loader: l, path: full})
}

// LoadFS is like [Loader.Load] for a scene and its files in fsys.
func (l Loader) LoadFS(fsys fs.FS, name string) (*Document, error) {
	if fsys == nil {
		return nil, files.Error(name, errors.New("the file system is nil"))
	}
	// Look first: opening a pipe would wait for ever.
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
		return nil, files.Error(name, errors.New("it is a folder or a device; name a file"))
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, files.Error(name, err)
	}
	defer file.Close()
	text, err := readAll(name, file)
	if err != nil {
		return nil, err
	}
	return Parse(Source{Name: name, Text: text, Dir: filepath.ToSlash(filepath.Dir(name)), FS: fsys, Loader: l, path: name})
}

// readAll refuses a file that is too large before reading it, if its size is known.
func readAll(name string, file fs.File) ([]byte, error) {
	tooLarge := Mistakes{{name, 1, 1, "scene", fmt.Sprintf(
		"the file is larger than the limit of %d MiB; move its meshes into .glb files", jsontree.MaxSize>>20)}}
	info, err := file.Stat()
	if err != nil {
		return nil, files.Error(name, err)
	}
	if info.Size() > jsontree.MaxSize {
		return nil, tooLarge
	}
	text := bytes.NewBuffer(make([]byte, 0, max(0, info.Size())+bytes.MinRead))
	if _, err := text.ReadFrom(io.LimitReader(file, jsontree.MaxSize+1)); err != nil {
		return nil, files.Error(name, err)
	}
	if text.Len() > jsontree.MaxSize {
		return nil, tooLarge
	}
	return text.Bytes(), nil
}

// Parse reads and validates a scene, and loads the files that it names. An error
// is always [Mistakes].
func Parse(source Source) (*Document, error) {
	if dir, err := filepath.Abs(source.Dir); err == nil && source.FS == nil {
		source.Dir = dir // so that saving works after a change of directory
	}
	return read(source, func(r *reader, d *Document) {
		r.loadModels(d)
		source.report("checking")
		r.checkNodes(d)
		r.loadVoxels(d)
		r.checkScript(d)
	})
}

// read decodes and expands a text, and calls finish while the reader can still report.
func read(source Source, finish func(*reader, *Document)) (*Document, error) {
	source.report("reading")
	text, err := files.Text(source.Text)
	if err != nil {
		return nil, Mistakes{{source.Name, 1, 1, "scene", err.Error()}}
	}
	root, problems, ok := jsontree.Parse(text)
	r := &reader{format: theFormat(), root: root}
	for _, problem := range problems {
		r.addAt(problem.Offset, "%s", problem.Message)
	}
	if !ok {
		return nil, r.mistakes(source.Name, text, nil)
	}
	d := new(defaultOf[Document]())
	d.source = source
	d.saves = new(sync.Map)
	if !utf8.Valid(text) {
		d.warn("it is not in UTF-8, so its letters beyond ASCII are kept as bytes and may look wrong; save it as UTF-8")
	}
	if r.checkVersion() {
		source.report("decoding")
		r.indexPrefabs()
		r.decode(root, nil, reflect.ValueOf(d).Elem())
		r.expandNodes(d)
		finish(r, d)
	}
	if r.faultCount > 0 {
		return nil, r.mistakes(source.Name, text, &root)
	}
	d.source.Progress, d.assets.loader, d.paths = nil, nil, r.paths
	return d, nil
}

// checkVersion refuses a newer format before its new keys can count as mistakes.
func (r *reader) checkVersion() bool {
	version, found := r.root.Find("version")
	if found && version.Kind() == jsontree.Number && version.Number() >= Version+1 {
		r.fail(version, "the file is in format version %.20s, and this program reads up to version %d; use a newer Surefoot", version.Raw(), Version)
		return false
	}
	return true
}

func (d *Document) warn(format string, arguments ...any) {
	d.warnings = append(d.warnings, files.Printable(d.source.Name+": warning: "+fmt.Sprintf(format, arguments...)))
}

// Warnings are lines, safe to print, on what loaded but may not be as meant.
func (d *Document) Warnings() []string { return d.warnings }

// SourceName returns what stands for the scene in messages.
func (d *Document) SourceName() string { return d.source.Name }

// Text returns the file as it is stored. The caller must not change it.
func (d *Document) Text() []byte { return d.source.Text }

// Node returns the node of that name, or nil.
func (d *Document) Node(name string) *Node { return d.named[name] }

// All yields every node, parents before their children.
func (d *Document) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { walk(d.Nodes, yield) }
}

func walk(nodes []Node, yield func(*Node) bool) bool {
	for i := range nodes {
		if !yield(&nodes[i]) || !walk(nodes[i].Children, yield) {
			return false
		}
	}
	return true
}

// Player returns the character that the camera follows. If the file names none,
// it is the first that does not wander, or else the first, or else nil.
func (d *Document) Player() *Node {
	if d.Camera != nil && d.Camera.Follow != "" {
		return d.named[d.Camera.Follow]
	}
	var first *Node
	for n := range d.All() {
		if n.Controller != nil && n.Wander == nil {
			return n
		}
		if n.Controller != nil && first == nil {
			first = n
		}
	}
	return first
}

// Refusal is a fault that only shows when a scene is built or run. Key is the
// key of Object that is at fault, or "".
type Refusal struct {
	Object  placed
	Key     string
	Problem error
}

// Locate returns refusals as [Mistakes], or nil for none. It reads the text again
// to find their lines.
func (d *Document) Locate(refusals ...Refusal) error {
	if len(refusals) == 0 {
		return nil
	}
	text, _ := files.Text(d.source.Text)
	root, _, _ := jsontree.Parse(text)
	r := &reader{root: root}
	for _, refusal := range refusals {
		r.failIn(*refusal.Object.origin(), refusal.Key, "%v", refusal.Problem)
	}
	return r.mistakes(d.source.Name, text, &root)
}
