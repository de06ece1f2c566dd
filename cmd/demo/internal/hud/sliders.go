package hud

import "image"

// Slider shows one setting.
type Slider struct {
	Name, Value string
	Share       float64 // where the knob is, from 0 to 1
	Changed     bool    // it differs from the scene's file
}

const (
	slidersWidth = 276
	sliderRow    = 22
	slidersTop   = 34
	trackLeft    = 106
	trackWidth   = 96
	trackReach   = 8 // a click this far past either end still takes the knob
)

// SliderAt returns the slider whose track is at a pixel.
func (h *HUD) SliderAt(p image.Point) (int, bool) { return h.find(h.tracks, p) }

// SliderShare returns where along the tracks a pixel's column lies, from 0 to 1.
func (h *HUD) SliderShare(p image.Point) float64 {
	return clamp((float64(p.X)/h.scale - (h.w - margin - slidersWidth + trackLeft)) / trackWidth)
}

func (h *HUD) sliders(sliders []Slider) {
	if len(sliders) == 0 {
		return
	}
	c := h.cached("sliders", sliders, func() *canvas {
		c := newCanvas(h.typesetter, slidersWidth, slidersTop+float64(len(sliders))*sliderRow+8)
		c.fill(c.bounds, 9, solid)
		c.text(12, 18, strong, gold, "Tuning")
		c.flushRight(slidersWidth-12, 18, small, muted, "right click resets a slider")
		for i, s := range sliders {
			c.slider(slidersTop+(float64(i)+0.5)*sliderRow, s)
		}
		return c
	})
	x := h.w - margin - slidersWidth
	h.place("sliders", c, x, margin, 1)
	h.covered = append(h.covered, box{x, margin, c.bounds.w, c.bounds.h})
	for i := range sliders {
		top := margin + slidersTop + float64(i)*sliderRow
		h.tracks = append(h.tracks, box{x + trackLeft - trackReach, top, trackWidth + 2*trackReach, sliderRow})
	}
}

func (c *canvas) slider(middle float64, s Slider) {
	paint := muted
	if s.Changed {
		paint = gold
	}
	filled := trackWidth * clamp(s.Share)
	c.text(12, middle, body, white, s.Name)
	c.fill(box{trackLeft, middle - 2, trackWidth, 4}, 2, keycap)
	c.fill(box{trackLeft, middle - 2, filled, 4}, 2, paint)
	c.dot(trackLeft+filled, middle, 5.5, white)
	c.flushRight(slidersWidth-12, middle, small, paint, s.Value)
}
