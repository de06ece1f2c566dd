package vox_test

import (
	"math"
	"testing"
)

func TestGlassOfEveryVersion(t *testing.T) {
	old := func(kind int) string { return chunk("MATT", ints(9, kind, int(math.Float32bits(0.6)), 0)) }
	with := func(pairs ...string) string { return chunk("MATL", ints(9)+dictionary(pairs...)) }
	for material, alpha := range map[string]uint8{
		with("_type", "_glass", "_weight", "0.6"):                102,
		with("_type", "_glass", "_alpha", "0.6", "_weight", "1"): 102,
		with("_type", "_metal", "_weight", "0.6"):                255,
		old(2): 102,
		old(1): 255,
	} {
		grid := expect(t, file(model(1, 1, 1, 0, 0, 0, 9), material), cells{{}: "vox9"})
		if id, _ := grid.Lookup("vox9"); grid.Block(id).Color.A != alpha {
			t.Errorf("%q gives %v, want an alpha of %d", material, grid.Block(id).Color, alpha)
		}
	}
}

func TestBlocksHaveTheEditorsNumbers(t *testing.T) {
	order := make([]byte, 256)
	for i := range order {
		order[i] = byte(i + 1)
	}
	order[0], order[1], order[2] = 2, 3, 1 // the first colour was dragged to the third place
	voxels := model(2, 1, 1, 0, 0, 0, 1, 1, 0, 0, 2)
	grid := expect(t, file(voxels, chunk("IMAP", string(order))), cells{{}: "vox3", {1, 0, 0}: "vox1"})
	if id, _ := grid.Lookup("vox1"); grid.Block(id).Color.B != 0xcc {
		t.Errorf("the second colour became %v", grid.Block(id).Color)
	}
	expect(t, file(voxels, chunk("IMAP", string(make([]byte, 256)))), cells{{}: "vox1", {1, 0, 0}: "vox2"})
}
