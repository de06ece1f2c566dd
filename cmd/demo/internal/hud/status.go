package hud

// Status is the card in the top left corner.
type Status struct {
	Title    string // the controller's type
	Speed    string // in m/s, without the unit
	Footing  string // the ground state or the mode
	Grounded bool
	Timing   string
	Flag     string // a word that stands out, such as "paused"
}

func (h *HUD) status(s Status) {
	c := h.cached("status", s, func() *canvas {
		const w, pad = 188, 12
		c := h.card(w, 80)
		c.text(pad, 17, strong, gold, s.Title)
		c.flushRight(w-pad, 17, small, white, s.Flag)
		c.text(pad+4+c.text(pad, 41, large, white, s.Speed), 45, small, muted, "m/s")
		lamp := gold
		if s.Grounded {
			lamp = green
		}
		c.dot(w-pad-c.width(body, s.Footing)-9, 44, 3.5, lamp)
		c.flushRight(w-pad, 44, body, white, s.Footing)
		c.text(pad, 66, small, muted, s.Timing)
		return c
	})
	h.place("status", c, margin, margin, 1)
}

func (h *HUD) crosshair() {
	const size = 16
	c := h.cached("crosshair", nil, func() *canvas {
		c := newCanvas(h.typesetter, size, size)
		shadow := dark
		shadow.A = 120
		c.stroke(c.bounds, size, 3.5, shadow)
		c.stroke(c.bounds.inset(1), size, 1.5, white)
		c.dot(size/2, size/2, 2, shadow)
		c.dot(size/2, size/2, 1, white)
		return c
	})
	h.place("crosshair", c, (h.w-size)/2, (h.h-size)/2, 0.9)
}
