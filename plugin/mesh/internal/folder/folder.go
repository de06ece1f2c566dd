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
	"unicode/utf8"

	"github.com/surefoot-go/surefoot/internal/files"
	"golang.org/x/text/unicode/norm"
)

const (
	// MaxBytes is the most that a model and the files it refers to may hold.
	MaxBytes    = 1 << 30
	maxWarnings = 20
)

// ErrTooLarge is the error for a model past [MaxBytes].
var ErrTooLarge = fmt.Errorf("the model and its files, unpacked, are %w of %d MiB: simplify or split it", files.ErrLimit, MaxBytes>>20)

// Folder is the surroundings of one model file while it is read.
type Folder struct {
	// Warnings each start with the model's name.
	Warnings []string
	// Files are the paths that were opened.
	Files []string

	fsys     fs.FS
	model    string
	bytes    int64
	pixels   int64
	textures int
	pictures *Pictures
	counted  map[*picture]bool
	read     map[string]contents
	listings map[string]map[string]string // folder, then folded name, to the real name
}

type contents struct {
	data []byte
	err  error
}

// Open reads the model file of that name. Its textures will join pictures.
func Open(fsys fs.FS, name string, pictures *Pictures) (*Folder, []byte, error) {
	f := &Folder{
		fsys: fsys, model: name, pictures: pictures,
		counted: map[*picture]bool{}, read: map[string]contents{}, listings: map[string]map[string]string{},
	}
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
	if !utf8.ValidString(ref) {
		return nil, "", fmt.Errorf("%w: its name is not UTF-8, so save %s as UTF-8", fs.ErrNotExist, path.Base(from))
	}
	return nil, "", fmt.Errorf("%w: put it beside the model", fs.ErrNotExist)
}

// Room returns how many more bytes the model may hold.
func (f *Folder) Room() int64 { return MaxBytes - f.bytes }

// Take counts bytes that are about to be unpacked.
func (f *Folder) Take(bytes int64) error {
	if bytes > f.Room() {
		return ErrTooLarge
	}
	f.bytes += bytes
	return nil
}

func (f *Folder) readOnce(name string) ([]byte, error) {
	file, ok := f.read[name]
	if !ok {
		if file.data, file.err = files.Read(f.fsys, name, f.Room()); errors.Is(file.err, files.ErrLimit) {
			file.err = ErrTooLarge
		}
		f.bytes += int64(len(file.data))
		f.read[name], f.Files = file, append(f.Files, name)
	}
	return file.data, file.err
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
