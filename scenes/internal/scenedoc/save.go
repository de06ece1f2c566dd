package scenedoc

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// Save writes the document to path. In another folder than the one that it came
// from, its relative paths are rewritten to name the same files.
func (d *Document) Save(path string) error {
	text, err := d.textIn(filepath.Dir(path))
	if err != nil {
		return files.Error(path, err)
	}
	return files.Replace(path, text, nil)
}

func (d *Document) textIn(dir string) ([]byte, error) {
	dir, err := filepath.Abs(dir)
	if err != nil || d.source.FS != nil || len(d.paths) == 0 || dir == d.source.Dir {
		return d.Text(), err
	}
	text, encoding := files.Decode(d.Text())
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
		moved = jsontree.AppendString(append(moved, text[done:value.Offset()]...), filepath.ToSlash(cmp.Or(relative, file)))
		done = value.Offset() + len(value.Raw())
	}
	return encoding.Encode(append(moved, text[done:]...)), nil
}
