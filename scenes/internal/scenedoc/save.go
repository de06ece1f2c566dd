package scenedoc

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// Save writes the document to path. In another folder than the one that it came
// from, its relative paths are rewritten to name the same files. It fails with
// [files.ErrEditedOutside] if the file has changed since it was loaded or last saved.
func (d *Document) Save(path string) error {
	text, err := d.textIn(filepath.Dir(path))
	if err != nil {
		return files.Error(path, err)
	}
	var expected []byte
	if target, err := os.Stat(path); err == nil {
		is := func(name string) bool { return d.source.holdsAt(name, target) }
		if slices.ContainsFunc(d.Files(), is) {
			return files.Error(path, errors.New("the scene reads this file; save it under another name"))
		}
		if last, saved := d.saves.Load(realPath(path)); saved {
			expected = last.([]byte)
		} else if is(d.source.path) {
			expected = d.Text()
		}
	}
	if err := files.Replace(path, text, expected); err != nil {
		return err
	}
	d.saves.Store(realPath(path), text)
	return nil
}

// holdsAt reports whether a path of the source's file system leads to file.
func (s Source) holdsAt(name string, file fs.FileInfo) bool {
	stat := os.Stat
	if s.FS != nil {
		stat = func(name string) (fs.FileInfo, error) { return fs.Stat(s.FS, name) }
	}
	info, err := stat(name)
	return err == nil && os.SameFile(info, file)
}

func realPath(path string) string {
	full, _ := filepath.Abs(path)
	target, _ := filepath.EvalSymlinks(full)
	return cmp.Or(target, full)
}

func (d *Document) textIn(dir string) ([]byte, error) {
	dir, err := filepath.Abs(dir)
	if err != nil || d.source.FS != nil || len(d.paths) == 0 || dir == d.source.Dir {
		return d.Text(), err
	}
	text, _ := files.Text(d.Text())
	root, _, _ := jsontree.Parse(text)
	var moved []byte
	done := 0
	for _, id := range slices.Compact(slices.Sorted(slices.Values(d.paths))) {
		value := root.At(id)
		file := filepath.FromSlash(value.PathText())
		if filepath.IsAbs(file) {
			continue
		}
		file = filepath.Join(d.source.Dir, file)
		relative, _ := filepath.Rel(dir, file) // "" if it is on another drive
		moved = jsontree.AppendSource(append(moved, text[done:value.Offset()]...), filepath.ToSlash(cmp.Or(relative, file)))
		done = value.Offset() + len(value.Raw())
	}
	return restore(d.Text(), text, append(moved, text[done:]...)), nil
}
