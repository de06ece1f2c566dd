package session

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"slices"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// largestGame is the most bytes of a saved game that are read.
const largestGame = 1 << 30

// Resume loads the saved game in a file into a scene. An error names the file.
func Resume(scene *editor.Scene, path string) error {
	saved, err := readGame(path)
	if err == nil {
		_, err = scene.Load(saved)
	}
	if err != nil {
		return files.Error(path, err)
	}
	return nil
}

func readGame(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > largestGame {
		return nil, fmt.Errorf("a saved game is a file of at most %d bytes", largestGame)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, largestGame))
}

// SaveGame writes a scene's saved game to a file.
func SaveGame(scene *editor.Scene, path string) error {
	saved, err := scene.Save(nil, nil)
	if err != nil {
		return err
	}
	return plugin.WriteSaved(path, saved)
}

func (s *Session) quickPath() string { return s.stem() + "-quick.save" }

// QuickSave writes a saved game beside the scene, over the last one, and returns its path.
func (s *Session) QuickSave() (string, error) { return s.quickPath(), SaveGame(s.live, s.quickPath()) }

// QuickLoad goes back to the last quick save, building and tuning included. If that
// undoes any that is unsaved, it is first kept in a scene of its own, whose path is returned.
func (s *Session) QuickLoad() (keptIn string, err error) {
	if _, err := os.Stat(s.quickPath()); errors.Is(err, fs.ErrNotExist) {
		return "", errors.New("there is no quick save of this scene yet")
	}
	// A trial in a second scene shows what would be lost, before anything is.
	trial, err := editor.Build(s.live.Document(), editor.Options{})
	if err != nil {
		return "", err
	}
	defer trial.Close()
	if err := Resume(trial, s.quickPath()); err != nil {
		return "", err
	}
	now, then := s.live.Building(), trial.Building()
	cells, err := cellsOf(slices.Concat(now.Fills, then.Fills))
	if err != nil {
		return "", files.Error(s.quickPath(), err)
	}
	if s.Unsaved() && !reflect.DeepEqual(now, then) {
		if keptIn, err = s.SaveCopy(); err != nil {
			return "", err
		}
	}
	before := make([]Piece, len(cells))
	for i, cell := range cells {
		before[i] = s.At(cell)
	}
	if err := Resume(s.live, s.quickPath()); err != nil {
		return keptIn, err
	}
	for i, cell := range cells {
		s.note(cell, before[i])
	}
	if s.forgetSent(); s.Player() != nil {
		s.sent = s.Player().Input() // so that the keys which are not held now are let go
	}
	s.keep()
	return keptIn, nil
}

func cellsOf(fills []editor.Fill) (cells []Spot, err error) {
	const most = 1 << 22 // the player builds a cell at a time
	for _, f := range fills {
		from, to := f.Corners()
		for x := from.X; x <= to.X; x++ {
			for y := from.Y; y <= to.Y; y++ {
				for z := from.Z; z <= to.Z; z++ {
					if cells = append(cells, Spot{f.On, voxel.Cell{X: x, Y: y, Z: z}}); len(cells) > most {
						return nil, fmt.Errorf("its building is past the limit of %d cells", most)
					}
				}
			}
		}
	}
	slices.SortFunc(cells, compareCells)
	return slices.Compact(cells), nil
}
