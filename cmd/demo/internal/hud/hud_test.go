package hud

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

func everything() State {
	icons := make([]*image.RGBA, 15)
	for i := range icons {
		icons[i] = image.NewRGBA(image.Rect(0, 0, 8, 8))
	}
	long := strings.Repeat("a-very-long-name\x1b[31m\x00 ", 500)
	keys := []Binding{{"W A S D", "walk"}}
	return State{
		Status:    &Status{Title: "Capsule", Speed: "5.0", Footing: "grounded"},
		Crosshair: true,
		Inventory: &Inventory{Materials: icons[:10], Shapes: icons[10:], Label: long},
		Hints:     keys,
		Help:      []Section{{"Move", keys}},
		Sliders:   []Slider{{Name: "maxSpeed"}, {Name: "jumps", Share: 7}},
		Notice:    Message{Text: long},
		Problem:   Problem{Title: long, Text: strings.Repeat("x", 9000)},
		Question:  Question{Text: "Quit?", Answers: keys},
	}
}

func TestPanelsStayInsideTheWindow(t *testing.T) {
	for _, size := range []image.Point{{960, 540}, {640, 480}, {3840, 2160}, {600, 1200}} {
		var h HUD
		h.Resize(size.X, size.Y, 2)
		panels := h.Paint(everything())
		if len(panels) != 10 {
			t.Errorf("%v: %d panels, want 10", size, len(panels))
		}
		for _, p := range panels {
			if r := p.Image.Bounds().Add(p.At); !r.In(image.Rectangle{Max: size}) {
				t.Errorf("%v: %s is at %v", size, p.Name, r)
			}
		}
	}
}

func TestOnlyWhatChangedIsPaintedAgain(t *testing.T) {
	var h HUD
	h.Resize(960, 540, 1)
	s := everything()
	before := slices.Clone(h.Paint(s))
	s.Status.Speed, s.Notice.Faded = "4.9", 0.5
	h.Resize(960, 540, 1)
	for i, p := range h.Paint(s) {
		if repainted := p.Image != before[i].Image; repainted != (p.Name == "status") {
			t.Errorf("%s: repainted = %v", p.Name, repainted)
		}
	}
}

func TestClicksFindSlidersAtAnyDensity(t *testing.T) {
	for _, density := range []int{1, 2} {
		var h HUD
		h.Resize(960*density, 540*density, float64(density))
		h.Paint(everything())
		quarter := image.Pt(960-12-276+106+24, 12+34+33).Mul(density) // along the second track
		if i, ok := h.SliderAt(quarter); !ok || i != 1 || math.Abs(h.SliderShare(quarter)-0.25) > 1e-9 {
			t.Errorf("density %d: slider %d, %v, share %v", density, i, ok, h.SliderShare(quarter))
		}
		if middle := image.Pt(480, 270).Mul(density); h.Covers(middle) || !h.Covers(quarter) {
			t.Errorf("density %d: the wrong pixels take clicks", density)
		}
	}
}

func TestWrapBreaksAtSpacesAndLineEnds(t *testing.T) {
	set := newTypesetter(1)
	got := set.wrap(body, "one two three\r\nfour\nfive", set.width(body, "one two th"), 3)
	if want := []string{"one two", "three", "four…"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFeedKeepsTheLatestAndFadesThem(t *testing.T) {
	f, start := Feed{Keep: 2, Lifetime: 2 * time.Second}, time.Unix(0, 0)
	f.Add("a", start)
	f.Add("b", start)
	f.Add("c", start)
	f.Add("c", start.Add(time.Second))
	got := f.Messages(start.Add(1750 * time.Millisecond))
	if len(got) != 2 || got[0].Text != "b" || got[0].Faded != 0.5 || got[1].Faded != 0 {
		t.Errorf("got %v", got)
	}
	if got := f.Messages(start.Add(3 * time.Second)); len(got) != 0 {
		t.Errorf("still shows %v", got)
	}
}
