package plugin

import (
	"fmt"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/internal/link"
)

// Save appends a saved game to dst: all that a [Snapshot] holds, and data, which
// is the game's own. It changes nothing. Every later release loads it.
func (w *World) Save(dst, data []byte) ([]byte, error) {
	if err := w.stage().Check(); err != nil {
		return dst, err
	}
	return w.stage().Write(dst, data), nil
}

// Load goes on from a saved game, bit for bit, and returns the game's own data.
// A saved game holds no nodes or shapes, so build the level first, in any order.
// Components are known by their type, their node's name and where they were
// attached. Those that had been removed by then, or were attached later, leave the scene.
// Bytes that are damaged, or need a component that is missing, get an error and change nothing.
func (w *World) Load(saved []byte) (data []byte, err error) {
	if err := w.stage().Check(); err != nil {
		return nil, err
	}
	data, err = w.stage().Read(saved)
	return data, loadError(err)
}

// SavedData returns the game's own data in a saved game, so that the game can make the nodes that [World.Load] will need.
func SavedData(saved []byte) ([]byte, error) {
	data, err := link.SavedData(saved)
	return data, loadError(err)
}

func loadError(err error) error {
	if err != nil {
		return fmt.Errorf("loading a saved game: %w", err)
	}
	return nil
}

// WriteSaved writes a saved game to a file. If that fails, or the program dies, the file holds what it did before.
func WriteSaved(path string, saved []byte) error { return files.Replace(path, saved, nil) }

// Save appends the state of a moving body to dst: its pose, its velocities, its force and its path.
func (b *Body) Save(dst []byte) []byte { return b.link.Save(dst, nil) }

// Load takes what Save wrote, for this body or another of its type. Bytes that it cannot use get an error and change nothing.
func (b *Body) Load(state []byte) error { return b.link.Replay(state, nil, 0, nil) }
