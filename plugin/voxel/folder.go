package voxel

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/surefoot-go/surefoot/internal/files"
)

// ChunkStore keeps the bytes of edited chunks, by their low cell. A [Streamer]
// calls it from its workers, and never twice at once for one chunk.
type ChunkStore interface {
	// Load returns what was last saved. found is false if nothing ever was.
	Load(chunk Cell) (data []byte, found bool, err error)
	// Save replaces the bytes, whole or not at all. It may keep data.
	Save(chunk Cell, data []byte) error
}

// Folder is a [ChunkStore] in the folder of that name, which is made at the
// first save. Each chunk is a file that is replaced all at once, so a crash
// leaves the old chunk or the new. Use a folder for one grid at a time.
type Folder string

// place spreads the files over subfolders of 32 by 32 chunks, since file systems slow down on vast ones.
func (f Folder) place(chunk Cell) (folder, name string) {
	return filepath.Join(string(f), fmt.Sprintf("%d_%d", chunk.X>>9, chunk.Z>>9)), fmt.Sprintf("%d_%d_%d.chunk", chunk.X, chunk.Y, chunk.Z)
}

// Load reads a chunk's file.
func (f Folder) Load(chunk Cell) (data []byte, found bool, err error) {
	const limit = 4 << 20 // bytes: 4,096 different blocks with names of 1,000
	folder, name := f.place(chunk)
	data, err = files.Read(os.DirFS(folder), name, limit)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	if err != nil {
		return nil, false, files.Error(filepath.Join(folder, name), err)
	}
	return data, true, nil
}

// Save writes a chunk's file.
func (f Folder) Save(chunk Cell, data []byte) error {
	folder, name := f.place(chunk)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return files.Replace(filepath.Join(folder, name), data, nil)
}
