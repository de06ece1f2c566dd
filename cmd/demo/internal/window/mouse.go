package window

import (
	"image"

	"github.com/g3n/engine/window"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/tuning"
)

func (g *game) click(e window.MouseEvent) {
	switch {
	case g.asking:
	case !g.controls.Captured():
		g.clickPanels(g.screen.Pixel(e.Xpos, e.Ypos), e.Button)
	case !g.building:
	case e.Button == window.MouseButtonLeft:
		g.complain(g.builder.Remove(g.aim()))
	case e.Button == window.MouseButtonRight:
		g.complain(g.builder.Place(g.aim()))
	case e.Button == window.MouseButtonMiddle:
		g.complain(g.builder.Pick(g.aim()))
	}
}

// clickPanels takes a click with the pointer showing. One that misses the HUD
// captures the mouse and builds nothing.
func (g *game) clickPanels(at image.Point, button window.MouseButton) {
	if slot, ok := g.hud.SlotAt(at); ok {
		g.choose(slot)
	} else if i, ok := g.hud.SliderAt(at); ok && button == window.MouseButtonRight {
		knob := tuning.Knobs()[i]
		g.turn(knob, knob.Get(g.session.SavedSettings()))
	} else if ok {
		g.dragged = i
		g.slide(at)
	} else if !g.hud.Covers(at) {
		g.helping = false
		g.controls.Capture(true)
	}
}

func (g *game) drag(e window.CursorEvent) {
	if g.dragged >= 0 && !g.controls.Captured() {
		g.slide(g.screen.Pixel(e.Xpos, e.Ypos))
	}
}

func (g *game) slide(to image.Point) {
	knob := tuning.Knobs()[g.dragged]
	g.turn(knob, knob.At(g.hud.SliderShare(to)))
}

func (g *game) turn(knob tuning.Knob, value float64) {
	player := g.session.Player()
	if player == nil || knob.Get(player.Settings()) == value {
		return
	}
	settings := player.Settings()
	knob.Set(&settings, value)
	g.complain(g.session.Tune(settings))
}

func (g *game) toggleTuning() error {
	g.tuning, g.bare = !g.tuning, false
	g.controls.Capture(!g.tuning)
	return nil
}

// choose takes a slot of the bar: a material, or past those a shape.
func (g *game) choose(slot int) {
	g.building = true
	if count := len(g.builder.Materials); slot < count {
		g.builder.Material = slot
	} else {
		g.builder.Shape = slot - count
	}
}
