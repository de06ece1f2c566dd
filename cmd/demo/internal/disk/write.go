// Package disk makes new files without writing over old ones, keeps logs that
// outlive the process, and watches files for changes.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/surefoot-go/surefoot/internal/files"
)

// The permissions of a new file, before the user's umask.
const (
	Private fs.FileMode = 0o600
	Shared  fs.FileMode = 0o666
)

// Create writes data to a new file named stem+ext, or stem-2+ext and so on if
// that is taken, and returns its path.
func Create(stem, ext string, data []byte, mode fs.FileMode) (string, error) {
	path := stem + ext
	for n := 2; ; n++ {
		switch err := files.Create(path, data, mode); {
		case err == nil:
			return path, nil
		case !errors.Is(err, fs.ErrExist):
			return "", fmt.Errorf("cannot write a new file: %w", err)
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
}

// CreateAnywhere is Create for a private file, with the temporary folder as a last resort.
func CreateAnywhere(stem, ext string, data []byte) (string, error) {
	path, err := Create(stem, ext, data, Private)
	if err != nil {
		return Create(filepath.Join(os.TempDir(), filepath.Base(stem)), ext, data, Private)
	}
	return path, nil
}
