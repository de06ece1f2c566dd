package blocks

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Choose leaves in a list of the store's pieces only the unloaded cells and the blocks that pass
// a test. It cuts a run of cubes where that holds others. The order of the pieces changes.
func (s *Store) Choose(list *geom.Pieces, wanted func(*Type) bool) {
	count := len(*list)
	for i := range count {
		p := (*list)[i]
		if p.Cell >= Unloaded || s.forms[p.Cell>>FacingBits] > slab {
			if p.Cell >= Unloaded || wanted(s.TypeOf(p.Cell)) {
				*list = append(*list, p)
			}
			continue
		}
		at, open := s.CellAt(p.Bounds.Min.Add(geom.Splat(s.Size/4))), false
		for range int(math.Ceil((p.Bounds.Max.Y-p.Bounds.Min.Y)/s.Size - 0.25)) {
			value, before := s.At(at), open
			if open = wanted(s.TypeOf(value)); open && !before {
				*list = append(*list, p)
				(*list)[len(*list)-1].Bounds.Min.Y = s.Corner(at).Y
			}
			if at.Y++; open {
				run := &(*list)[len(*list)-1]
				run.Cell, run.Bounds.Max.Y = value, min(s.Corner(at).Y, p.Bounds.Max.Y)
			}
		}
	}
	*list = append((*list)[:0], (*list)[count:]...)
}
