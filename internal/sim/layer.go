package sim

import (
	"fmt"
	"slices"
)

// maxLayers is how many layer names a world can tell apart.
const maxLayers = 64

// Layers says what a collider is and what it passes through, a bit for each name.
type Layers struct{ Is, Ignores uint64 }

// Meets reports whether neither ignores the other.
func (a Layers) Meets(b Layers) bool { return a.Ignores&b.Is|b.Ignores&a.Is == 0 }

// Layers turns names into bits. The empty name is "default".
func (w *World) Layers(layer string, ignores []string) (Layers, error) {
	known := len(w.layers)
	for _, name := range append([]string{layer}, ignores...) {
		if w.LayerBit(name) == 0 {
			if len(w.layers) == maxLayers {
				w.layers = w.layers[:known]
				return Layers{}, fmt.Errorf("layer %q is past the limit of %d layer names in a world", name, maxLayers)
			}
			w.layers = append(w.layers, name)
		}
	}
	return Layers{w.LayerBit(layer), w.LayerBits(ignores)}, nil
}

// LayerBit returns the bit of a name, or zero if nothing has used it.
func (w *World) LayerBit(name string) uint64 {
	if name == "" {
		return 1
	}
	if i := slices.Index(w.layers, name); i >= 0 {
		return 1 << i
	}
	return 0
}

// LayerBits is LayerBit for several names.
func (w *World) LayerBits(names []string) (bits uint64) {
	for _, name := range names {
		bits |= w.LayerBit(name)
	}
	return bits
}
