package window

import (
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/builder"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/hud"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/tuning"
	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// panels is what the game keeps for its HUD.
type panels struct {
	hud                   hud.HUD
	events, notices, held hud.Feed
	tickTime, frameTime   meter
	icons                 map[iconKey]*image.RGBA
	saveError             error // shown until a save or a reload succeeds
}

type iconKey struct {
	block voxel.Block
	turns int
}

func newPanels() panels {
	return panels{
		events:  hud.Feed{Keep: 5, Lifetime: 2500 * time.Millisecond},
		notices: hud.Feed{Keep: 1},
		held:    hud.Feed{Keep: 1, Lifetime: 2 * time.Second},
		icons:   map[iconKey]*image.RGBA{},
	}
}

// meter is a mean that changes slowly enough to be read.
type meter struct {
	sum     time.Duration
	count   int
	shown   float64 // ms
	shownAt time.Time
}

func (m *meter) add(total time.Duration, count int) {
	m.sum, m.count = m.sum+total, m.count+count
}

func (m *meter) read(now time.Time) float64 {
	if m.count > 0 && now.Sub(m.shownAt) > time.Second/2 {
		*m = meter{shown: m.sum.Seconds() * 1000 / float64(m.count), shownAt: now}
	}
	return m.shown
}

// hudState says what the HUD shows. Mistakes and questions show even when it is hidden.
func (g *game) hudState(now time.Time) hud.State {
	s := hud.State{Problem: g.problem()}
	if g.asking {
		s.Question = g.question()
	}
	if g.bare {
		return s
	}
	if notices := g.notices.Messages(now); len(notices) > 0 {
		s.Notice = notices[0]
	}
	s.Status, s.Events = g.status(now), g.events.Messages(now)
	s.Crosshair = g.controls == nil || g.controls.Captured()
	s.Hints = []hud.Binding{{Keys: "H", Does: "help"}, {Keys: "Tab", Does: "swap"}}
	if !s.Crosshair {
		s.Hints[1] = hud.Binding{Keys: "Click", Does: "play"}
	} else if g.session.Player() == nil {
		s.Hints[1] = hud.Binding{Keys: "Space", Does: "rise"}
	}
	if g.building {
		s.Inventory = g.inventory(now)
	} else {
		s.Hints = append(s.Hints, hud.Binding{Keys: "B", Does: "build"})
	}
	if g.tuning {
		s.Sliders = g.sliders()
	}
	if g.helping {
		s.Help = help()
	}
	g.showOnline(&s)
	return s
}

func (g *game) problem() hud.Problem {
	switch mistake := g.session.Problem(); {
	case mistake != nil && g.saveError != nil:
		return hud.Problem{Title: "Not saved: mend the file, then save again", Text: mistake.Error()}
	case mistake != nil:
		return hud.Problem{Title: "The file has a mistake; the last good scene runs on", Text: mistake.Error()}
	case g.saveError != nil:
		return hud.Problem{Title: "Not saved", Text: g.saveError.Error()}
	case g.session.JournalError() != nil:
		return hud.Problem{Title: "A crash would lose what is unsaved; Ctrl+S saves it", Text: g.session.JournalError().Error()}
	case g.failure != nil:
		return hud.Problem{Title: "The scene has stopped; F5 starts it again", Text: g.failure.Error()}
	}
	return hud.Problem{}
}

func (g *game) status(now time.Time) *hud.Status {
	s := &hud.Status{Title: "Spectator", Speed: "–", Footing: "flying"}
	s.Timing = fmt.Sprintf("tick %.2f ms", g.tickTime.read(now))
	if frame := g.frameTime.read(now); frame > 0 {
		s.Timing += fmt.Sprintf("  ·  frame %.0f ms", frame)
	}
	if g.paused {
		s.Flag = fmt.Sprintf("paused at %d", g.session.Live().Ticks())
	} else if g.session.Unsaved() {
		s.Flag = "unsaved"
	}
	if player := g.session.Player(); player != nil {
		velocity := player.Velocity()
		s.Title, s.Speed = typeName(player), fmt.Sprintf("%.1f", velocity.Length())
		s.Footing, s.Grounded = footing(player), player.Ground() == controllers.Grounded
	}
	return s
}

func typeName(c controllers.Character) string {
	if _, box := c.(*controllers.Box); box {
		return "Box"
	}
	return "Capsule"
}

func footing(c controllers.Character) string {
	if c.Mode() != controllers.Walking {
		return c.Mode().String()
	}
	return c.Ground().String()
}

func (g *game) inventory(now time.Time) *hud.Inventory {
	b := g.builder
	inv := &hud.Inventory{Material: b.Material, Shape: b.Shape, ShapeKey: "Q"}
	// The name covers the player's feet, so it shows only just after a change.
	if name := b.Held().Name; name != g.held.Last() {
		g.held.Add(name, now)
	}
	if g.controls != nil && len(g.held.Messages(now)) > 0 {
		inv.Label = g.held.Last()
	}
	for _, material := range b.Materials {
		inv.Materials = append(inv.Materials, g.icon(material, 0))
	}
	for _, shape := range b.Shapes {
		plain := voxel.Block{Shape: shape.Shape, Color: color.NRGBA{R: 222, G: 228, B: 238, A: 255}}
		inv.Shapes = append(inv.Shapes, g.icon(plain, b.Turns))
	}
	return inv
}

func (g *game) icon(block voxel.Block, turns int) *image.RGBA {
	key := iconKey{block, turns}
	if g.icons[key] == nil {
		g.icons[key] = builder.Icon(block, turns)
	}
	return g.icons[key]
}

func (g *game) sliders() (sliders []hud.Slider) {
	player := g.session.Player()
	if player == nil {
		return nil
	}
	for _, k := range tuning.Knobs() {
		value := k.Get(player.Settings())
		changed := value != k.Get(g.session.SavedSettings())
		sliders = append(sliders, hud.Slider{Name: k.Name, Value: k.Text(value), Share: k.Share(value), Changed: changed})
	}
	return sliders
}
