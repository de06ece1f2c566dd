// Package hud paints the demo's on-screen panels as plain images.
//
// A panel is painted again only when what it shows has changed, so a frame
// costs a few small textured rectangles. The package needs no window.
package hud

import (
	"fmt"
	"image"
	"math"
)

const margin = 12 // points between a panel and the window's edge

// State is everything that the HUD shows. A zero field shows nothing.
type State struct {
	Status    *Status
	Crosshair bool
	Inventory *Inventory
	Hints     []Binding // a few keys, always in sight
	Help      []Section
	Sliders   []Slider
	Events    []Message
	Notice    Message
	Problem   Problem
	Question  Question
}

// Panel is one image to lay over the scene.
type Panel struct {
	Name    string      // the same from frame to frame
	Image   *image.RGBA // a new image whenever the content changes
	At      image.Point // its top left corner, in pixels
	Opacity float32
}

// HUD lays out and paints panels. Call Resize before anything else.
type HUD struct {
	*typesetter
	w, h    float64 // the window, in points
	painted map[string]painting
	panels  []Panel
	slots   []box // of the last Paint, in the window's points
	tracks  []box
	covered []box
}

type painting struct {
	content string
	canvas  *canvas
}

// Resize sets the window's size in pixels and the monitor's HiDPI factor.
func (h *HUD) Resize(width, height int, density float64) {
	scale := min(float64(width)/960, float64(height)/540, 1.5*density)
	scale = max(scale, 0.5)
	w, ht := float64(width)/scale, float64(height)/scale
	if h.typesetter != nil && scale == h.scale && w == h.w && ht == h.h {
		return
	}
	h.typesetter, h.w, h.h = newTypesetter(scale), w, ht
	h.painted = map[string]painting{}
}

// Paint returns the panels for s, back to front. They are valid until the next call.
func (h *HUD) Paint(s State) []Panel {
	h.panels, h.slots, h.tracks, h.covered = h.panels[:0], h.slots[:0], h.tracks[:0], h.covered[:0]
	if s.Crosshair {
		h.crosshair()
	}
	if s.Status != nil {
		h.status(*s.Status)
	}
	if s.Inventory != nil {
		h.inventory(*s.Inventory)
	}
	h.hints(s.Hints)
	if len(s.Sliders) == 0 { // they share the right edge
		h.events(s.Events)
	}
	h.sliders(s.Sliders)
	h.help(s.Help)
	h.notice(s.Notice, h.problem(s.Problem))
	h.question(s.Question)
	return h.panels
}

// Covered returns the pixels that panels hide. The crosshair hides none.
func Covered(panels []Panel) (covered []image.Rectangle) {
	for _, p := range panels {
		if p.Name != "crosshair" {
			covered = append(covered, image.Rectangle{Min: p.At, Max: p.At.Add(p.Image.Rect.Size())})
		}
	}
	return covered
}

// Covers reports whether a panel that takes clicks lies at the pixel.
func (h *HUD) Covers(p image.Point) bool {
	_, ok := h.find(h.covered, p)
	return ok
}

func (h *HUD) find(boxes []box, p image.Point) (int, bool) {
	for i, b := range boxes {
		if b.contains(float64(p.X)/h.scale, float64(p.Y)/h.scale) {
			return i, true
		}
	}
	return 0, false
}

// cached returns the named panel's canvas, and calls paint only if content has changed.
func (h *HUD) cached(name string, content any, paint func() *canvas) *canvas {
	text := fmt.Sprint(content)
	if old, ok := h.painted[name]; ok && old.content == text {
		return old.canvas
	}
	c := paint()
	h.painted[name] = painting{text, c}
	return c
}

// place shows a canvas with its top left corner at x, y.
func (h *HUD) place(name string, c *canvas, x, y, opacity float64) {
	at := image.Pt(int(math.Round(x*h.scale)), int(math.Round(y*h.scale)))
	h.panels = append(h.panels, Panel{Name: name, Image: c.image, At: at, Opacity: float32(opacity)})
}

func (h *HUD) card(w, height float64) *canvas {
	c := newCanvas(h.typesetter, w, height)
	c.fill(c.bounds, 9, glass)
	return c
}
