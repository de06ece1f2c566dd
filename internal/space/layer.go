package space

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
func (s *Space) Layers(layer string, ignores []string) (Layers, error) {
	known := len(s.layers)
	for _, name := range append([]string{layer}, ignores...) {
		if s.LayerBit(name) == 0 {
			if len(s.layers) == maxLayers {
				s.layers = s.layers[:known]
				return Layers{}, fmt.Errorf("layer %q is past the limit of %d layer names in a world", name, maxLayers)
			}
			s.layers = append(s.layers, name)
		}
	}
	return Layers{s.LayerBit(layer), s.LayerBits(ignores)}, nil
}

// LayerBit returns the bit of a name, or zero if nothing has used it.
func (s *Space) LayerBit(name string) uint64 {
	if name == "" {
		return 1
	}
	if i := slices.Index(s.layers, name); i >= 0 {
		return 1 << i
	}
	return 0
}

// LayerBits is LayerBit for several names.
func (s *Space) LayerBits(names []string) (bits uint64) {
	for _, name := range names {
		bits |= s.LayerBit(name)
	}
	return bits
}

// MarkLayers returns a function that forgets the names which come after this call. Nothing may have their bits by then.
func (s *Space) MarkLayers() (forget func()) {
	known := len(s.layers)
	return func() { s.layers = s.layers[:known] }
}
