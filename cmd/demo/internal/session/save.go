package session

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/disk"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/tuning"
	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// Unsaved reports whether there is building or tuning that the file lacks.
func (s *Session) Unsaved() bool { return s.delegate == nil && (len(s.unsaved) > 0 || s.tuned()) }

func (s *Session) tuned() bool {
	_, turned := tuning.Carry(s.saved.settings, controllerOf(s.tunable()).settings, s.saved.settings)
	return turned
}

// SavedSettings returns the player's settings as the file has them.
func (s *Session) SavedSettings() controllers.Settings { return s.saved.settings }

// Save writes building and tuning to the scene's file and returns its path.
// An embedded scene gets a new file in the working folder, which is the
// scene's file from then on. An edit made outside is loaded first, so that the
// file ends up with both.
func (s *Session) Save() (string, error) {
	if s.source.Path == "" {
		return s.saveAsNew()
	}
	edited, err := s.editedOutside()
	if edited && !errors.Is(err, fs.ErrNotExist) && !s.Reload() {
		return "", fmt.Errorf("%s was changed outside and cannot be loaded; mend it, then save again", s.source.Path)
	}
	text, err := s.edited()
	if err != nil {
		return "", err
	}
	if err := files.Replace(s.source.Path, text, s.text); err != nil {
		return "", err
	}
	s.markSaved(text)
	return s.source.Path, nil
}

func (s *Session) saveAsNew() (string, error) {
	text, err := s.edited()
	if err != nil {
		return "", err
	}
	path, err := disk.Create(s.stem(), ".json", text, disk.Shared)
	if err != nil {
		return "", err
	}
	s.source = Source{Name: path, Path: path}
	s.file.Watch(path)
	s.markSaved(text)
	return path, nil
}

// edited starts from the text that was loaded, not from the last save, so
// that saving often does not pile up fills.
func (s *Session) edited() ([]byte, error) {
	return editor.Edit(s.live.Document().Text(), s.live.Building())
}

func (s *Session) markSaved(text []byte) {
	s.text, s.problem, s.saved = text, nil, controllerOf(s.tunable())
	clear(s.unsaved)
	s.keep()
}

// SaveCopy writes the scene with all that is unsaved to a new file, for when
// the scene's own cannot take it, and returns its path.
func (s *Session) SaveCopy() (string, error) {
	text, err := s.edited()
	if err != nil {
		return "", err
	}
	return disk.CreateAnywhere(s.stem()+"-unsaved", ".json", text)
}

// SaveRecording writes a new scene file whose script is all play since the
// scene was last loaded. It returns the path and how many seconds it lasts.
func (s *Session) SaveRecording() (path string, seconds float64, err error) {
	text, err := s.live.Recording()
	if err != nil {
		return "", 0, err
	}
	path, err = disk.Create(s.stem()+"-recording", ".json", text, disk.Private)
	return path, float64(s.live.Ticks()) / s.live.Document().TickRate, err
}
