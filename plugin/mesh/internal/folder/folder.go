// Package folder finds the files that a model refers to, and keeps count of
// what one model takes.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/surefoot-go/surefoot/internal/files"
	"golang.org/x/text/unicode/norm"
)

const (
	// MaxBytes is the most that a model and the files it refers to may hold.
	MaxBytes    = 1 << 30
	maxWarnings = 20
)

// Folder is the surroundings of one model file while it is read.
type Folder struct {
	// Warnings each start with the model's name.
	Warnings []string

	fsys     fs.FS
	model    string
	bytes    int64
	pixels   int64
	textures int
	read     map[string][]byte
	listings map[string]map[string]string // folder, then folded name, to the real name
}

// Open reads the model file of that name.
func Open(fsys fs.FS, name string) (*Folder, []byte, error) {
	f := &Folder{fsys: fsys, model: name, read: map[string][]byte{}, listings: map[string]map[string]string{}}
	data, err := f.readOnce(name)
	return f, data, err
}

// Model returns the model file's path.
func (f *Folder) Model() string { return f.model }

// Warn notes something that was left out of the model.
func (f *Folder) Warn(format string, args ...any) {
	if len(f.Warnings) == maxWarnings {
		return
	}
	warning := path.Base(f.model) + ": " + fmt.Sprintf(format, args...)
	if !slices.Contains(f.Warnings, warning) {
		f.Warnings = append(f.Warnings, warning)
	}
}

// Read returns the file that ref names from within the file at from, and its
// path. Exporters write paths that held only on their own machine, so it also
// tries other letter case, and the bare name nearby.
func (f *Folder) Read(from, ref string) (data []byte, name string, err error) {
	dir := path.Dir(from)
	ref = strings.ReplaceAll(ref, `\`, "/")
	for _, candidate := range []string{ref, path.Base(ref), "textures/" + path.Base(ref)} {
		if name, ok := f.find(path.Join(dir, candidate)); ok {
			data, err := f.readOnce(name)
			return data, name, err
		}
	}
	return nil, "", fmt.Errorf("%w: put it beside the model", fs.ErrNotExist)
}

func (f *Folder) readOnce(name string) ([]byte, error) {
	if data, ok := f.read[name]; ok {
		return data, nil
	}
	data, err := files.Read(f.fsys, name, MaxBytes-f.bytes)
	if errors.Is(err, files.ErrLimit) {
		return nil, fmt.Errorf("the model and its files are %w of %d MiB: simplify or split it", files.ErrLimit, MaxBytes>>20)
	}
	if err != nil {
		return nil, err
	}
	f.bytes += int64(len(data))
	f.read[name] = data
	return data, nil
}

// find returns the real spelling of a path that Windows or macOS would open.
func (f *Folder) find(name string) (string, bool) {
	const longestPath = 4096
	if !fs.ValidPath(name) || len(name) > longestPath {
		return "", false
	}
	if _, err := fs.Stat(f.fsys, name); err == nil || name == "." {
		return name, true
	}
	dir, ok := f.find(path.Dir(name))
	if !ok {
		return "", false
	}
	base, ok := f.listing(dir)[fold(path.Base(name))]
	return path.Join(dir, base), ok
}

func (f *Folder) listing(dir string) map[string]string {
	if f.listings[dir] == nil {
		f.listings[dir] = map[string]string{}
		entries, _ := fs.ReadDir(f.fsys, dir) // a folder that cannot be listed offers nothing
		for _, entry := range entries {
			f.listings[dir][fold(entry.Name())] = entry.Name()
		}
	}
	return f.listings[dir]
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
