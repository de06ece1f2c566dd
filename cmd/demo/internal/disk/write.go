// Package disk makes new files without writing over old ones, and watches
// files for changes.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/surefoot-go/surefoot/internal/files"
)

// Create writes data to a new file named stem+ext, or stem-2+ext and so on if
// that is taken, and returns its path.
func Create(stem, ext string, data []byte) (string, error) {
	path := stem + ext
	for n := 2; ; n++ {
		switch err := files.Create(path, data); {
		case err == nil:
			return path, nil
		case !errors.Is(err, fs.ErrExist):
			return "", fmt.Errorf("cannot write a new file: %w", err)
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
}

// CreateAnywhere is Create, with the temporary folder as a last resort.
func CreateAnywhere(stem, ext string, data []byte) (string, error) {
	path, err := Create(stem, ext, data)
	if err != nil {
		return Create(filepath.Join(os.TempDir(), filepath.Base(stem)), ext, data)
	}
	return path, nil
}
