// Package session is a scene being played and edited, without a window.
//
// Whatever the player does goes through the live scene's Apply as a script
// entry, so a recording replays exactly. The session keeps what is not saved
// yet across reloads and, in a journal on disk, across runs. It never writes
// over an edit made outside.
package session

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/disk"
	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/mesh/compressed"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// Source says where a scene comes from.
type Source struct {
	Name string // for messages and the window's title
	Path string // the file on disk; empty for an embedded scene
	Data []byte // an embedded scene's text
}

// Read loads the scene with its models, compressed ones too, and tells progress of each stage of that.
func (s Source) Read(progress func(stage string)) (*editor.Document, error) {
	loader := editor.Loader{Decoders: compressed.Decoders(), Progress: progress}
	if s.Path == "" {
		return editor.Parse(editor.Source{Name: s.Name, Text: s.Data, Loader: loader})
	}
	return loader.Load(s.Path)
}

// Options are how a session builds its scenes.
type Options struct {
	Threads int
	// Journal keeps what is unsaved on disk, and looks for what earlier runs left there.
	Journal bool
	// Show is given each new live scene while the one before it is still
	// open. If it fails, that one runs on.
	Show func(*editor.Scene) error
}

// Session is one scene file and the live scene that was last built from it.
type Session struct {
	source  Source
	options Options
	live    *editor.Scene

	text         []byte // what the file held when it was last loaded or saved
	problem      error  // why what it holds now could not be loaded
	file, assets disk.Watcher

	unsaved  map[Spot]edit
	saved    controller // the player's, as the file has it
	setAside string
	journal  journal

	bounds *[2]mgl64.Vec3 // worked out when first needed

	delegate func(voxel.Cell, Piece) error // set on a client

	sent     controllers.Input
	sentView view
}

// controller is what can be tuned about a character.
type controller struct {
	box      bool
	settings controllers.Settings
}

func controllerOf(c controllers.Character) controller {
	if c == nil {
		return controller{}
	}
	_, box := c.(*controllers.Box)
	return controller{box, c.Settings()}
}

// Open loads a scene, and tells progress of each stage of that.
func Open(source Source, options Options, progress func(stage string)) (*Session, error) {
	s := &Session{source: source, options: options}
	if source.Path != "" {
		s.file.Watch(source.Path)
	}
	if err := s.load(progress); err != nil {
		return nil, err
	}
	if options.Journal {
		s.journal.abandoned = disk.AbandonedLogs(s.journalStems())
	}
	if options.Journal && source.Path != "" {
		files.ClearDrafts(filepath.Dir(s.realPath()))
	}
	return s, nil
}

// Close frees the live scene. What is unsaved stays in the journal, for the next run.
func (s *Session) Close() {
	if s.journal.log != nil {
		s.journal.log.Close()
	}
	s.Postpone()
	s.live.Close()
}

// Live returns the scene that is running. A reload or a save may replace it.
func (s *Session) Live() *editor.Scene { return s.live }

// Name is what to call the scene.
func (s *Session) Name() string { return s.source.Name }

// Player returns the character that the camera follows, or nil.
func (s *Session) Player() controllers.Character {
	if e := s.live.Player(); e == nil || !e.InScene() {
		return nil
	}
	return s.tunable()
}

// tunable is Player, even after the script has removed it.
func (s *Session) tunable() controllers.Character {
	if e := s.live.Player(); e != nil {
		return e.Character()
	}
	return nil
}

// editedOutside reports whether the file holds something that the session has not loaded.
func (s *Session) editedOutside() (bool, error) {
	text, err := os.ReadFile(s.source.Path)
	return err != nil || string(text) != string(s.text), err
}

// stem is the scene's path without its extension. Files that are made from the
// scene go beside it, where the paths inside them still hold.
func (s *Session) stem() string {
	path := s.source.Path
	if path == "" {
		path = filepath.Base(s.source.Name)
	}
	return strings.TrimSuffix(path, filepath.Ext(path))
}
