package hud

import (
	"image"
	"strconv"
)

// Inventory is the bar of materials and shapes.
type Inventory struct {
	Materials, Shapes []*image.RGBA // icons; replace one rather than paint over it
	Material, Shape   int           // the chosen ones
	Label             string        // shown above the bar, unless empty
	ShapeKey          string
}

const (
	slotSize = 40
	slotGap  = 4
	barPad   = 6
	groupGap = 12
)

// SlotAt returns the slot at a pixel. Materials count first, then shapes.
func (h *HUD) SlotAt(p image.Point) (int, bool) { return h.find(h.slots, p) }

func (inv Inventory) slot(i int) box {
	x := barPad + float64(i)*(slotSize+slotGap)
	if i >= len(inv.Materials) {
		x += groupGap
	}
	return box{x, barPad, slotSize, slotSize}
}

func (h *HUD) inventory(inv Inventory) {
	count := len(inv.Materials) + len(inv.Shapes)
	c := h.cached("inventory", inv, func() *canvas {
		c := h.card(inv.slot(count-1).x+slotSize+barPad, slotSize+2*barPad)
		for i, icon := range inv.Materials {
			c.slot(inv.slot(i), icon, strconv.Itoa((i+1)%10), i == inv.Material)
		}
		for i, icon := range inv.Shapes {
			key := ""
			if i == (inv.Shape+1)%len(inv.Shapes) {
				key = inv.ShapeKey
			}
			c.slot(inv.slot(len(inv.Materials)+i), icon, key, i == inv.Shape)
		}
		return c
	})
	x, y := (h.w-c.bounds.w)/2, h.h-margin-c.bounds.h
	h.place("inventory", c, x, y, 1)
	h.covered = append(h.covered, box{x, y, c.bounds.w, c.bounds.h})
	for i := range count {
		b := inv.slot(i)
		h.slots = append(h.slots, box{x + b.x, y + b.y, b.w, b.h})
	}
	if inv.Label != "" {
		label := h.pill("held", inv.Label, 300)
		h.place("held", label, (h.w-label.bounds.w)/2, y-label.bounds.h-5, 1)
	}
}

func (c *canvas) slot(b box, icon *image.RGBA, key string, chosen bool) {
	c.fill(b, 6, well)
	c.picture(b.inset(4), icon)
	if chosen {
		c.stroke(b.inset(-1), 7, 2, gold)
	}
	c.text(b.x+4, b.y+9, small, dark, key)
	c.text(b.x+3, b.y+8, small, white, key)
}
