package blocks

import (
	"testing"

	"github.com/surefoot-go/surefoot/internal/geom"
)

func TestAFenceIsFoundFromTheCellAbove(t *testing.T) {
	s := storeOfCubes(1)
	fence := s.Define(Type{Shape: Custom(&Surface{Boxes: []geom.Box{box(0, 0, 0.25, 1, 1.5, 0.75)}})})
	fill(t, s, Cell{2, 15, 0}, Cell{2, 15, 0}, fence) // at the top of its chunk, and of the store
	fill(t, s, Cell{3, 15, 0}, Cell{3, 15, 0}, 1)
	for region, want := range map[geom.Box]int{
		box(2.1, 16.2, 0.1, 3.9, 16.9, 0.9): 1, box(2.1, 15.2, 0.1, 2.9, 16.9, 0.9): 1, box(2.1, 17.1, 0.1, 3.9, 18, 0.9): 0,
	} {
		var list geom.Pieces
		for tile := range s.Tiles(region) {
			s.AppendSolid(&list, &tile, 0)
		}
		if len(list) != want || want == 1 && list[0].Bounds != box(2, 15, 0.25, 3, 16.5, 0.75) {
			t.Fatalf("%v finds %+v", region, list)
		}
		if want == 1 && s.CellOf(&list[0], geom.Vec{X: 2.5, Y: 16.5, Z: 0.5}, geom.Vec{Y: 1}) != (Cell{2, 15, 0}) {
			t.Error("the fence's top does not belong to its cell")
		}
	}
	before := s.Revision
	fill(t, s, Cell{2, 15, 0}, Cell{2, 15, 0}, 0)
	wantEdits(t, s, before, box(2, 15, 0, 3, 17, 1))
}

func TestAPlantIsFoundByQueriesAlone(t *testing.T) {
	s := storeOfCubes(1)
	plant := s.Define(Type{Shape: Slab(), Passable: true})
	fill(t, s, Cell{}, Cell{}, plant)
	var solid, picked geom.Pieces
	region := box(-1, -1, -1, 2, 2, 2)
	s.AppendSolid(&solid, &region, 0)
	s.AppendZones(&solid, &region, 0)
	s.AppendPassable(&picked, &region, 0)
	if len(solid) != 0 || len(picked) != 1 || picked[0].Bounds != box(0, 0, 0, 1, 0.5, 1) || !s.HasPassable() {
		t.Errorf("solid: %v; passable: %v", solid, picked)
	}
}
