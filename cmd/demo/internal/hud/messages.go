package hud

import (
	"image/color"
	"strconv"
	"time"
)

// Message is a line that fades.
type Message struct {
	Text  string
	Until time.Time // when it is gone
	Faded float64   // 0 is opaque, 1 is gone
}

// Problem is a mistake that stays on screen until it is mended.
type Problem struct{ Title, Text string }

// Question is a choice to be answered with a key.
type Question struct {
	Text    string
	Answers []Binding
}

// Feed keeps the latest messages for a while.
type Feed struct {
	Keep     int
	Lifetime time.Duration
	messages []Message
	last     string
}

// Add shows text from now on. A repeat of the last message only prolongs it.
func (f *Feed) Add(text string, now time.Time) {
	if n := len(f.messages); n > 0 && f.messages[n-1].Text == text {
		f.messages = f.messages[:n-1]
	}
	f.last = text
	f.messages = append(f.messages, Message{Text: text, Until: now.Add(f.Lifetime)})
	f.messages = f.messages[max(0, len(f.messages)-f.Keep):]
}

// Last returns the latest message, also once it has faded.
func (f *Feed) Last() string { return f.last }

// Clear drops all messages.
func (f *Feed) Clear() { f.messages = nil }

// Messages returns what is still in sight, oldest first.
func (f *Feed) Messages(now time.Time) []Message {
	const fade = 0.5 // s
	for len(f.messages) > 0 && !now.Before(f.messages[0].Until) {
		f.messages = f.messages[1:]
	}
	for i := range f.messages {
		f.messages[i].Faded = 1 - clamp(f.messages[i].Until.Sub(now).Seconds()/fade)
	}
	return f.messages
}

func (h *HUD) pill(name, text string, maxWidth float64) *canvas {
	return h.cached(name, text, func() *canvas {
		line := h.shorten(body, text, maxWidth)
		c := h.card(h.width(body, line)+20, 22)
		c.text(10, 11, body, white, line)
		return c
	})
}

func (h *HUD) events(messages []Message) {
	for i, m := range messages {
		name := "event " + strconv.Itoa(i)
		c := h.pill(name, m.Text, 200)
		h.place(name, c, h.w-margin-c.bounds.w, margin+float64(i)*25, 1-m.Faded)
	}
}

// paragraph paints a card that is as wide as its wrapped text needs.
func (h *HUD) paragraph(title, text string, maxLines int, ground color.NRGBA) *canvas {
	const pad, lineHeight, maxWidth = 14, 17, 500
	lines := h.wrap(body, text, maxWidth, maxLines)
	title = h.shorten(strong, title, maxWidth)
	w, top := h.width(strong, title), 8.0
	if title != "" {
		top += 21
	}
	for _, line := range lines {
		w = max(w, h.width(body, line))
	}
	c := newCanvas(h.typesetter, w+2*pad, top+float64(len(lines))*lineHeight+8)
	c.fill(c.bounds, 9, ground)
	c.text(pad, 18, strong, gold, title)
	for i, line := range lines {
		c.text(pad, top+(float64(i)+0.5)*lineHeight, body, white, line)
	}
	return c
}

// problem returns where the free room under it starts.
func (h *HUD) problem(p Problem) float64 {
	if p.Text == "" {
		return margin
	}
	c := h.cached("problem", p, func() *canvas { return h.paragraph(p.Title, p.Text, 9, alarm) })
	h.place("problem", c, (h.w-c.bounds.w)/2, margin, 1)
	return margin + c.bounds.h + 6
}

func (h *HUD) notice(m Message, top float64) {
	if m.Text == "" {
		return
	}
	c := h.cached("notice", m.Text, func() *canvas { return h.paragraph("", m.Text, 4, solid) })
	h.place("notice", c, (h.w-c.bounds.w)/2, top, 1-m.Faded)
}

func (h *HUD) question(q Question) {
	if q.Text == "" {
		return
	}
	c := h.cached("question", q, func() *canvas {
		_, w := h.columnWidths(q.Answers)
		c := newCanvas(h.typesetter, max(w, h.width(strong, q.Text))+48, 66+float64(len(q.Answers))*rowHeight)
		c.fill(c.bounds, 12, solid)
		c.stroke(c.bounds, 12, 1.5, gold)
		c.text(24, 28, strong, gold, q.Text)
		c.column(24, 46, q.Answers)
		return c
	})
	h.place("question", c, (h.w-c.bounds.w)/2, (h.h-c.bounds.h)/2, 1)
}
