package scenedoc

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/surefoot-go/surefoot/internal/files"
)

// location is a file that a scene names.
type location struct {
	fsys  fs.FS
	name  string
	shown string // as the user would write it
}

// sibling returns another name of the same file system as the user would write it.
func (at location) sibling(name string) string {
	if at.shown == at.name {
		return name
	}
	return strings.TrimSuffix(at.shown, filepath.FromSlash(at.name)) + filepath.FromSlash(name)
}

// locate finds a file. A name in the wrong letter case is accepted, because it
// works where the scene was written if that was Windows or macOS.
func (d *Document) locate(file Path) (location, error) {
	at, err := d.source.resolve(file)
	if err != nil {
		return at, err
	}
	info, err := fs.Stat(at.fsys, at.name)
	if errors.Is(err, fs.ErrNotExist) || !utf8.ValidString(at.name) {
		if name, found := findAnyCase(at.fsys, at.name); found {
			at.shown, at.name = at.sibling(name), name
			info, err = fs.Stat(at.fsys, name)
		}
	}
	switch {
	case err != nil && !utf8.ValidString(string(file)): // on Windows, resolving has replaced the bad bytes
		return at, fmt.Errorf("the path %q is not in UTF-8, and no one file fits it; save the scene as UTF-8", file)
	case errors.Is(err, fs.ErrNotExist):
		return at, fmt.Errorf("the file %q is missing: there is no %s; a path starts from the scene's own folder", file, at.shown)
	case err != nil:
		return at, files.Error(string(file), err)
	case !info.Mode().IsRegular():
		return at, fmt.Errorf("%q is a folder or a device; name a file", file)
	}
	return at, nil
}

func (s Source) resolve(file Path) (location, error) {
	if s.FS != nil {
		name := path.Join(s.Dir, string(file))
		if path.IsAbs(string(file)) || !fs.ValidPath(strings.ToValidUTF8(name, "?")) {
			return location{}, fmt.Errorf("the file %q is outside the files that came with the scene; give a path from the scene's own folder", file)
		}
		return location{s.FS, name, name}, nil
	}
	full := filepath.FromSlash(string(file))
	if !filepath.IsAbs(full) {
		full = filepath.Join(s.Dir, full)
	}
	full, err := filepath.Abs(full)
	if err != nil {
		return location{}, files.Error(string(file), err)
	}
	root := filepath.VolumeName(full) + string(filepath.Separator)
	return location{os.DirFS(root), path.Clean(filepath.ToSlash(full[len(root):])), full}, nil
}

// findAnyCase returns the one path that differs from name only in what [spells] allows.
func findAnyCase(fsys fs.FS, name string) (string, bool) {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		if _, err := fs.Stat(fsys, path.Join(found, part)); err != nil {
			entries, _ := fs.ReadDir(fsys, found)
			entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !spells(part, e.Name()) })
			if len(entries) != 1 {
				return "", false
			}
			part = entries[0].Name()
		}
		found = path.Join(found, part)
	}
	return found, true
}

// spells reports whether written may stand for name: in any letter case, with
// accents composed or apart, and with a byte that is not UTF-8 for any letter beyond ASCII.
func spells(written, name string) bool {
	return slices.EqualFunc([]rune(norm.NFC.String(written)), []rune(norm.NFC.String(name)), func(w, n rune) bool {
		return w == utf8.RuneError && n >= utf8.RuneSelf || strings.EqualFold(string(w), string(n))
	})
}
