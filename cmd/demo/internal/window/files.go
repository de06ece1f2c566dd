package window

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/g3n/engine/window"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/hud"
	"github.com/surefoot-go/surefoot/internal/files"
)

// announce names a file that was written, on the screen and where it can be copied from.
func (g *game) announce(text string) {
	g.say(text)
	fmt.Fprintln(g.Report, files.Printable(text))
}

func (g *game) save() bool {
	path, err := g.session.Save()
	if g.saveError = err; err == nil {
		g.announce("Saved " + path)
	}
	return err == nil
}

func (g *game) saveRecording() {
	path, seconds, err := g.session.SaveRecording()
	if err != nil {
		g.complain(err)
		return
	}
	// Six decimals name the tick at any rate.
	length := strconv.FormatFloat(math.Round(seconds*1e6)/1e6, 'f', -1, 64)
	if strings.ContainsAny(path, " '&()") {
		path = `"` + path + `"`
	}
	g.announce(fmt.Sprintf("Recorded. To replay: demo run %s --seconds %s", path, length))
}

func (g *game) sayReloaded() {
	g.saveError = nil
	text := "Reloaded " + g.session.Name()
	if g.session.Unsaved() {
		text += ", with your unsaved changes on top"
	}
	if path := g.session.SetAside(); path != "" {
		g.announce(text + ". It has no character, so your tuning is kept in " + path)
	} else {
		g.say(text + "\n" + g.warning())
	}
}

// warning returns the first of the scene's warnings, or "".
func (g *game) warning() string {
	switch warnings := g.session.Live().Document().Warnings(); len(warnings) {
	case 0:
		return ""
	case 1:
		return warnings[0]
	default:
		return fmt.Sprintf("%s (and %d more: see demo check)", warnings[0], len(warnings)-1)
	}
}

// askToQuit quits at once if there is nothing to lose, or if it has asked already.
func (g *game) askToQuit() {
	g.quitting = g.asking || !g.session.Unsaved()
	g.setAsking(true)
}

func (g *game) setAsking(on bool) {
	g.asking, g.dragged = on, -1
	g.controls.SetEnabled(!on)
}

func (g *game) question() hud.Question {
	if g.session.Recoverable() {
		return hud.Question{Text: "An earlier run left building or tuning unsaved", Answers: []hud.Binding{
			{Keys: "R", Does: "bring it back"},
			{Keys: "X", Does: "throw it away"},
			{Keys: "Esc", Does: "ask again next time"},
		}}
	}
	return hud.Question{Text: "Your building or tuning is not saved", Answers: []hud.Binding{
		{Keys: "S", Does: "save and quit"},
		{Keys: "K", Does: "keep it in a separate file and quit"},
		{Keys: "X", Does: "throw it away and quit"},
		{Keys: "Esc", Does: "play on"},
	}}
}

func (g *game) answerRecovery(key window.Key) {
	switch key {
	case window.KeyR, window.KeyEnter:
		g.say("Brought back. Ctrl+S saves it")
		g.complain(g.session.Recover())
	case window.KeyX:
		g.session.DiscardEarlier()
	case window.KeyEscape:
		g.session.Postpone()
	}
	g.setAsking(g.session.Recoverable())
}

func (g *game) answer(key window.Key) {
	if g.session.Recoverable() {
		g.answerRecovery(key)
		return
	}
	switch key {
	case window.KeyS, window.KeyEnter:
		g.quitting = g.save()
	case window.KeyK:
		g.quitting, g.keepingApart = true, true
	case window.KeyX:
		g.quitting, g.discarding = true, true
	case window.KeyEscape:
		g.setAsking(false)
	}
}

// rescue writes what is unsaved to a scene of its own as the game ends with
// cause. The journal stays too, unless the player has said what to do.
func (g *game) rescue(cause error) error {
	if g.discarding || !g.session.Unsaved() {
		g.session.Discard()
		return cause
	}
	path, err := g.session.SaveCopy()
	if err != nil {
		return errors.Join(cause, err)
	}
	if g.keepingApart {
		g.session.Discard()
	}
	g.announce("Kept the unsaved changes in " + path)
	return cause
}
