package files

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// ErrEditedOutside means that a file no longer holds what was last read from it.
var ErrEditedOutside = errors.New("the file was changed by another program since it was read")

// draftName is that of the file that [Replace] writes first.
const draftName = ".scene-%016x.tmp"

// Replace replaces a file all at once, or leaves it as it was. It keeps the
// file's permissions and writes through a symbolic link. If expected is not nil,
// it fails with [ErrEditedOutside] unless the file is gone or holds just that.
func Replace(path string, text, expected []byte) error {
	if err := replace(path, text, expected); err != nil {
		return Error(path, err)
	}
	return nil
}

func replace(path string, text, expected []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return errors.New("it is a folder or a device; name a file")
	}
	if err == nil && old.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	ClearDrafts(filepath.Dir(path))
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(draftName, rand.Uint64()))
	if err := Create(draft, text, mode); err != nil {
		return err
	}
	defer os.Remove(draft)
	if old != nil {
		if err := os.Chmod(draft, mode); err != nil { // the umask may have narrowed it
			return err
		}
	}
	// Looking last leaves the least time for an edit to slip in between.
	if expected != nil {
		if now, err := os.ReadFile(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		} else if err == nil && !bytes.Equal(now, expected) {
			return ErrEditedOutside
		}
	}
	return os.Rename(draft, path)
}

// Create writes a new file in full or not at all. It fails with
// [fs.ErrExist] if the name is taken.
func Create(path string, text []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		os.Remove(path)
	}
	return err
}

// ClearDrafts removes what a process that died during [Replace] left in a folder.
func ClearDrafts(dir string) {
	const stale = time.Minute // a younger one may still be in use
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		var number uint64
		if _, err := fmt.Sscanf(entry.Name(), draftName, &number); err != nil || entry.Name() != fmt.Sprintf(draftName, number) {
			continue
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > stale {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
