// Package files reads the files that users bring, with care for their size
// and their encoding, and writes files whole or not at all.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// ErrLimit is wrapped by the error for a file that is too large.
var ErrLimit = errors.New("past the limit")

// Read returns a file of at most limit bytes. Its errors leave out the file's
// name, and wrap those of the file system.
func Read(fsys fs.FS, name string, limit int64) ([]byte, error) {
	if fsys == nil {
		return nil, errors.New("the file system is nil")
	}
	// Look first: opening a pipe would wait for ever.
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is a folder or a device: name a file")
	}
	tooLarge := fmt.Errorf("the file is %w of %d MiB: simplify or split it", ErrLimit, limit>>20)
	if info.Size() > limit {
		return nil, tooLarge
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, max(info.Size(), 0)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, withoutPath(err)
	}
	if int64(data.Len()) > limit {
		return nil, tooLarge
	}
	return data.Bytes(), checkContent(data.Bytes())
}

func checkContent(data []byte) error {
	if len(data) == 0 {
		return errors.New("the file is empty: export it again")
	}
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return errors.New(`the file is only a Git LFS pointer: fetch it with "git lfs pull"`)
	}
	return nil
}

func withoutPath(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: check its path", fs.ErrNotExist)
	}
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		return inPath.Err
	}
	return err
}
