package window

import (
	"github.com/g3n/engine/window"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/hud"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/screen"
)

// help is the on-screen list of controls.
func help() []hud.Section {
	section := func(title string, rows ...string) hud.Section {
		s := hud.Section{Title: title}
		for i := 0; i < len(rows); i += 2 {
			s.Bindings = append(s.Bindings, hud.Binding{Keys: rows[i], Does: rows[i+1]})
		}
		return s
	}
	return []hud.Section{
		section("Move",
			"W A S D", "walk, climb, swim",
			"Space", "jump, rise",
			"C", "crouch, sink",
			"Shift", "sprint",
			"F", "fly",
			"Mouse", "look",
			"Wheel", "zoom",
			"V", "first or third person",
			"N", "next station (Shift: back)",
			"Backspace", "respawn",
			"Esc", "release the mouse"),
		section("Build",
			"Right-click", "place",
			"Left-click", "remove",
			"Middle-click", "pick",
			"1–0", "material",
			"Q", "shape",
			"R", "rotate",
			"Ctrl Z", "undo",
			"Ctrl Y", "redo",
			"Ctrl S", "save",
			"B", "building on or off",
			"Ctrl Q", "quit"),
		section("Try",
			"Tab", "swap capsule and box",
			"E", "fire a ray",
			"X", "set off a blast",
			"G", "call the wanderers",
			"O", "overlay",
			"T", "tuning sliders",
			"P", "pause",
			".", "one tick",
			"F5", "reload the scene",
			"F6", "quick save",
			"F7", "quick load",
			"F9", "save a recording",
			"F2", "hide the HUD",
			"F11", "full screen"),
	}
}

// key handles the demo's own keys. Package input has those that move the player.
func (g *game) key(e window.KeyEvent, repeated bool) {
	shift := e.Mods&window.ModShift != 0
	switch {
	case g.asking:
		if !repeated {
			g.answer(screen.Letter(e.Key))
		}
	case g.refusesOnline(e):
	case e.Mods&(window.ModControl|window.ModSuper) != 0:
		g.shortcut(screen.Letter(e.Key), shift, repeated)
	case e.Key == window.KeyPeriod:
		g.step()
	case repeated || e.Mods&window.ModAlt != 0: // Alt+Tab is the desktop's
	case e.Key >= window.Key0 && e.Key <= window.Key9:
		g.choose((int(e.Key-window.Key0) + 9) % 10)
	default:
		g.playKey(e.Key, shift)
		g.viewKey(e.Key)
	}
}

func (g *game) shortcut(key window.Key, shift, repeated bool) {
	switch {
	case key == window.KeyY, key == window.KeyZ && shift:
		g.complain(g.builder.Redo())
	case key == window.KeyZ:
		g.complain(g.builder.Undo())
	case repeated:
	case key == window.KeyS:
		g.save()
	case key == window.KeyQ:
		g.askToQuit()
	}
}

func (g *game) playKey(key window.Key, shift bool) {
	way := 1
	if shift {
		way = -1
	}
	switch key {
	case window.KeyQ:
		count := len(g.builder.Shapes)
		g.choose(len(g.builder.Materials) + (g.builder.Shape+1)%count)
	case window.KeyR:
		g.builder.Turns = (g.builder.Turns + 1) % 4
	case window.KeyE:
		g.fireRay()
	case window.KeyX:
		g.blast()
	case window.KeyG:
		g.withPlayer(g.call)
	case window.KeyTab:
		g.withPlayer(g.swap)
	case window.KeyN:
		g.complain(g.hop(way))
	case window.KeyBackspace:
		g.withPlayer(g.session.Respawn)
	case window.KeyF5:
		if g.session.Reload() {
			g.sayReloaded()
		}
	case window.KeyF6:
		g.quickSave()
	case window.KeyF7:
		g.quickLoad()
	case window.KeyF9:
		g.saveRecording()
	}
}

func (g *game) viewKey(key window.Key) {
	switch key {
	case window.KeyH, window.KeyF1:
		g.helping = !g.helping
	case window.KeyEscape:
		g.helping, g.tuning = false, false
	case window.KeyB:
		g.building = !g.building
	case window.KeyO:
		g.Overlay = !g.Overlay
	case window.KeyP:
		g.paused = !g.paused
	case window.KeyT:
		g.withPlayer(g.toggleTuning)
	case window.KeyV:
		g.togglePerson()
	case window.KeyF2:
		g.bare = !g.bare
	case window.KeyF11:
		g.screen.ToggleFullscreen()
	}
}
