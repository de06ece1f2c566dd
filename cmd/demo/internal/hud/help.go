package hud

import "strings"

// Binding says what some keys do. Spaces separate the keys.
type Binding struct{ Keys, Does string }

// Section is one column of the help.
type Section struct {
	Title    string
	Bindings []Binding
}

const rowHeight = 22

func (c *canvas) keys(x, middle float64, keys string) {
	for name := range strings.FieldsSeq(keys) {
		x += c.key(x, middle, name) + 3
	}
}

// columnWidths returns the room that the keys need, and the keys with their words.
func (t *typesetter) columnWidths(bindings []Binding) (keys, whole float64) {
	var words float64
	for _, b := range bindings {
		w := 5.0
		for name := range strings.FieldsSeq(b.Keys) {
			w += t.keyWidth(name) + 3
		}
		keys, words = max(keys, w), max(words, t.width(body, b.Does))
	}
	return keys, keys + words
}

func (c *canvas) column(x, top float64, bindings []Binding) {
	indent, _ := c.columnWidths(bindings)
	for i, b := range bindings {
		middle := top + (float64(i)+0.5)*rowHeight
		c.keys(x, middle, b.Keys)
		c.text(x+indent, middle, body, white, b.Does)
	}
}

func (h *HUD) hints(bindings []Binding) {
	if len(bindings) == 0 {
		return
	}
	c := h.cached("hints", bindings, func() *canvas {
		_, w := h.columnWidths(bindings)
		c := h.card(w+20, float64(len(bindings))*rowHeight+12)
		c.column(9, 6, bindings)
		return c
	})
	h.place("hints", c, margin, h.h-margin-c.bounds.h, 1)
}

func (h *HUD) help(sections []Section) {
	if len(sections) == 0 {
		return
	}
	c := h.cached("help", sections, func() *canvas {
		const pad, heading = 22, 42
		lefts, rows := []float64{pad}, 0
		for i, s := range sections {
			_, w := h.columnWidths(s.Bindings)
			lefts, rows = append(lefts, lefts[i]+w+pad), max(rows, len(s.Bindings))
		}
		c := newCanvas(h.typesetter, lefts[len(sections)], heading+float64(rows)*rowHeight+16)
		c.fill(c.bounds, 12, solid)
		for i, s := range sections {
			c.text(lefts[i], 25, strong, gold, s.Title)
			c.column(lefts[i], heading, s.Bindings)
		}
		return c
	})
	h.place("help", c, (h.w-c.bounds.w)/2, (h.h-c.bounds.h)/2, 1)
}
