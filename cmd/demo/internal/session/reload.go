package session

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/tuning"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// Refresh reloads the scene if its file, or a model that it uses, has changed,
// and reports whether it did. Call it every frame.
func (s *Session) Refresh(now time.Time) bool {
	file, assets := s.file.Changed(now), s.assets.Changed(now)
	if !file && !assets || s.delegate != nil {
		return false
	}
	if edited, _ := s.editedOutside(); !edited && !assets {
		s.problem = nil // our own save, or a mistake that was taken back
		return false
	}
	return s.Reload()
}

// Reload builds the scene again from its file, and reports whether it could.
// The player, the view and all that is unsaved carry over. If it could not,
// the old scene runs on and Problem says why.
func (s *Session) Reload() bool {
	s.problem = s.load(func(string) {})
	return s.problem == nil
}

// Problem returns what is wrong with the file as it is now, or nil.
func (s *Session) Problem() error { return s.problem }

// SetAside returns the file in which the last reload kept unsaved tuning,
// because the new scene has no character to take it, or "".
func (s *Session) SetAside() string { return s.setAside }

func (s *Session) load(progress func(stage string)) error {
	doc, err := s.source.Read(progress)
	if err != nil {
		return err
	}
	progress("building")
	live, err := editor.Build(doc, editor.Options{Threads: s.options.Threads, Record: true, Camera: true})
	if err != nil {
		return err
	}
	// Work on a copy, so that a failure leaves the session as it was.
	next := *s
	next.start(live)
	if s.live != nil {
		err = next.carryOver(s)
	}
	if err == nil && s.options.Show != nil {
		err = s.options.Show(live)
	}
	if err != nil {
		live.Close()
		return err
	}
	if s.live != nil {
		s.live.Close()
	}
	*s = next
	s.keep()
	for _, path := range doc.Files() {
		s.assets.Watch(path)
	}
	return nil
}

func (s *Session) start(live *editor.Scene) {
	s.live, s.text, s.bounds, s.setAside = live, live.Document().Text(), nil, ""
	s.unsaved, s.saved = map[Spot]edit{}, controllerOf(s.Player())
	s.forgetSent()
}

func (s *Session) carryOver(old *Session) error {
	for _, cell := range slices.SortedFunc(maps.Keys(old.unsaved), compareCells) {
		if err := s.put(cell, old.unsaved[cell].now); err != nil {
			return fmt.Errorf("%s: the unsaved building does not fit in it: %w", s.Name(), err)
		}
	}
	if err := s.carryTuning(old); err != nil {
		return fmt.Errorf("%s: it does not go with the unsaved tuning: %w", s.Name(), err)
	}
	if old.Player() == nil || s.Player() == nil {
		return nil
	}
	feet, _ := old.Player().State()
	entry := editor.Entry{Teleport: &feet, Face: new(round(editor.Widen(old.Player().Facing())))}
	if old.Player().Input().Fly {
		entry.Fly = new(true)
	}
	return s.send(entry, s.carriedView(old))
}

func (s *Session) carryTuning(old *Session) (err error) {
	if s.Player() == nil && old.tuned() {
		s.setAside, err = old.SaveCopy()
	}
	if s.Player() == nil || old.tunable() == nil {
		return err
	}
	now := controllerOf(old.tunable())
	if now.box != old.saved.box && now.box != s.saved.box {
		_ = s.live.Swap(s.live.Player()) // the new scene may not allow the type; a swap is one key to redo
	}
	if settings, turned := tuning.Carry(old.saved.settings, now.settings, s.saved.settings); turned {
		return s.live.Tune(s.live.Player(), settings)
	}
	return nil
}

// carriedView keeps the camera as it is, but for the keys that the edit changed.
func (s *Session) carriedView(old *Session) view {
	v, fresh := old.view(), s.view()
	if was, is := old.live.Document().Camera, s.live.Document().Camera; was != nil && is != nil {
		if was.Yaw != is.Yaw || was.Pitch != is.Pitch {
			v.angles = fresh.angles
		}
		if was.Distance != is.Distance {
			v.distance = fresh.distance
		}
	}
	return v
}
