package builder

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

func TestAPickedPlantOrFenceIsPlacedAsItIs(t *testing.T) {
	b, s := open(t, `{"voxels": {
		"blocks": {"lawn": {}, "fern": {"shape": "cross", "passable": true},
			"fence": {"shape": "slab", "collision": {"boxes": [{"from": [0, 0, 0], "to": [1, 1.5, 1]}]}}},
		"fills": [{"block": "lawn", "from": [0, -1, 0], "to": [3, -1, 3]}, {"block": "fern", "from": [0, 0, 0]}, {"block": "fence", "from": [2, 0, 0]}]}}`)
	b.Shape = 2
	for x, name := range map[int]string{0: "fern", 2: "fence"} {
		must(t, b.Pick(Target{OnBlock: true, Block: voxel.Cell{X: x}}))
		must(t, b.Place(b.above(x, 3)))
		placed := s.At(session.Spot{Cell: voxel.Cell{X: x, Z: 3}}).Block
		kept, err := editor.DecodeBlock(editor.EncodeBlock(placed))
		if placed.Name != name || err != nil || kept.Passable != placed.Passable || (kept.Collision == nil) != (placed.Collision == nil) {
			t.Errorf("placed %q for %q; the journal gives %+v, %v", placed.Name, name, kept, err)
		}
	}
	across := b.Aim(editor.Narrow([3]float64{-2, 0.5, 0.3}), editor.Narrow([3]float64{1, 0, 0}), 9)
	if !across.OnBlock || across.Block != (voxel.Cell{}) {
		t.Errorf("a look through the fern aims at %v", across.Block)
	}
}

func TestAnIconShowsTheBlocksOwnImages(t *testing.T) {
	plain := func(c color.RGBA) image.Image {
		picture := image.NewRGBA(image.Rect(0, 0, 2, 2))
		draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		return picture
	}
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	icon := Icon(voxel.Block{Glow: true, Images: &voxel.Images{Sides: plain(red), Top: plain(blue)}}, 0)
	if top, side := icon.RGBAAt(48, 20), icon.RGBAAt(30, 60); top != blue || side != red {
		t.Errorf("the top is %v, and a side %v", top, side)
	}
}
