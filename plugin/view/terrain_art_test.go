package view

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/plugin/view/internal/paint"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func flatImage(side int, c color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(5, 5, 5+side, 5+side))
	img.Pix = slices.Repeat([]uint8{c.R, c.G, c.B, c.A}, side*side)
	return img
}

func put(t testing.TB, grid *voxel.Grid, b voxel.Block, at ...voxel.Cell) {
	t.Helper()
	id, err := grid.Define(b)
	check(t, err)
	for _, c := range at {
		check(t, grid.Set(c, voxel.Voxel{Block: id}))
	}
}

// texel returns the last pixel of a face's tile.
func texel(terrain *Terrain, f face) color.NRGBA {
	corner := f.tile.Rect().Max
	return terrain.mesher.Sheet.Image.NRGBAAt(corner.X-1, corner.Y-1)
}

func TestBlocksMayNameEveryBuiltInTexture(t *testing.T) {
	if !slices.Equal(blocks.TextureNames(), TextureNames()) {
		t.Errorf("blocks take %v, and %v are painted", blocks.TextureNames(), TextureNames())
	}
}

func TestHundredsOfKindsKeepTheirPicturesInOneMesh(t *testing.T) {
	grid := &voxel.Grid{}
	terrain := NewTerrain(grid)
	colorOf := func(i int, face uint8) color.NRGBA {
		return color.NRGBA{R: uint8(i), G: uint8(i >> 8), B: face, A: 255}
	}
	for i := range 512 {
		side := []int{16, 3, 24, 64}[i%4]
		put(t, grid, voxel.Block{Images: &voxel.Images{
			Top: flatImage(side, colorOf(i, 2)), Sides: flatImage(16, colorOf(i, 1)), Bottom: flatImage(side, colorOf(i, 0)),
		}}, cell(i&7*2, i>>3&7*2, i>>6*2))
		if i%100 == 0 {
			terrain.Update()
		}
	}
	terrain.Update()
	faces := facesOf(terrain)
	if len(terrain.Children()) != 1 || len(faces) != 512*12 {
		t.Errorf("%d meshes have %d triangles", len(terrain.Children()), len(faces))
	}
	for _, f := range faces {
		p := f.corners[0].Add(f.corners[1]).Add(f.corners[2]).Mul(1.0 / 3)
		want := colorOf(int(p[0]/2)|int(p[1]/2)<<3|int(p[2]/2)<<6, uint8(1+math.Round(f.area().Normalize()[1])))
		if got := texel(terrain, f); got != want {
			t.Fatalf("the face at %v shows %v, want %v", p, got, want)
		}
	}
}

func TestPicturesShrinkWhenTheSheetIsFull(t *testing.T) {
	grid := &voxel.Grid{}
	terrain := NewTerrain(grid)
	put(t, grid, voxel.Block{Images: &voxel.Images{Sides: flatImage(256, color.NRGBA{R: 200, A: 255})}}, cell(0, 0, 0))
	terrain.Update()
	for i := range 30 * 8 { // all but one of the 32 shelves of 8; the first holds air's
		terrain.mesher.Sheet.AddImage(flatImage(256, color.NRGBA{G: uint8(1 + i), A: 255}), false)
	}
	for i := range 8 {
		put(t, grid, voxel.Block{Images: &voxel.Images{Sides: flatImage(256, color.NRGBA{B: uint8(i), A: 255})}}, cell(100, 0, 0))
	}
	terrain.Update()
	for _, f := range facesOf(terrain) {
		want := color.NRGBA{R: 200, A: 255}
		if f.corners[0][0] > 50 {
			want = color.NRGBA{B: 7, A: 255}
		}
		if got := texel(terrain, f); got != want || f.tile.Rect().Dx() != 128 {
			t.Fatalf("a tile of %v shows %v, want %v", f.tile.Rect(), got, want)
		}
	}
}

func TestCutOutsHideNothingAndAreNotBlended(t *testing.T) {
	img := flatImage(16, color.NRGBA{G: 180, A: 200})
	img.SetNRGBA(20, 20, color.NRGBA{A: 100})
	for blend, want := range map[bool][2]float64{false: {6 + 6 + 5, 0}, true: {6, 5 + 4}} {
		grid := newGrid(t)
		check(t, grid.Set(cell(0, 0, 0), voxel.Voxel{Block: cube}))
		put(t, grid, voxel.Block{Images: &voxel.Images{Sides: img, Blend: blend}}, cell(1, 0, 0), cell(2, 0, 0))
		terrain := NewTerrain(grid)
		terrain.Update()
		if solid, seeThrough := areas(facesOf(terrain)); math.Abs(solid-want[0]) > 0.05 || math.Abs(seeThrough-want[1]) > 0.05 {
			t.Errorf("with blend %v, drew %.2f m² solid and %.2f m² see-through, want %v", blend, solid, seeThrough, want)
		}
		hole := slices.IndexFunc(facesOf(terrain), func(f face) bool { return texel(terrain, f) == color.NRGBA{G: 180} })
		if (hole < 0) != blend || terrain.mesher.CutOuts == blend {
			t.Errorf("with blend %v, the hole is wrong: it must have no alpha, and the colour of the rest", blend)
		}
	}
}

func TestOrangeLavaIsOrange(t *testing.T) {
	for _, glow := range []bool{false, true} {
		grid := &voxel.Grid{}
		put(t, grid, voxel.Block{Zone: voxel.Water, Color: color.NRGBA{R: 255, G: 120, A: 255}, Glow: glow}, cell(0, 0, 0), cell(1, 0, 0))
		terrain := NewTerrain(grid)
		terrain.Update()
		for _, f := range facesOf(terrain) {
			if c := texel(terrain, f); c.R < 220 || c.R != c.B || f.rgb != 0xff7800 || f.seeThrough == glow || (f.tile>>paint.TileBits == 1) != glow {
				t.Fatalf("with glow %v, %v is tinted on %+v", glow, c, f)
			}
		}
		if solid, seeThrough := areas(facesOf(terrain)); math.Abs(solid+seeThrough-10) > 0.05 {
			t.Errorf("drew %.2f m²", solid+seeThrough)
		}
	}
}

func TestLightFadesSmoothlyAndNotThroughWalls(t *testing.T) {
	grid := newGrid(t)
	check(t, grid.Fill(cell(0, -1, 0), cell(31, -1, 3), voxel.Voxel{Block: cube}))
	check(t, grid.Fill(cell(20, 0, 0), cell(20, 0, 3), voxel.Voxel{Block: cube}))
	terrain := NewTerrain(grid)
	terrain.Update()
	dusk := 16
	terrain.SetLight(func(c voxel.Cell) CellLight {
		if c.X < dusk || c.X >= 20 {
			return CellLight{Sky: 7}
		}
		return CellLight{Sky: float32(math.NaN()), Lamp: math32.Color{R: 1}}
	})
	// The sky's light on the floor, at each x where it has a vertex.
	floor := func() string {
		terrain.Update()
		skies := map[int]uint8{}
		for _, f := range facesOf(terrain) {
			for i, p := range f.corners {
				if x := int(math.Round(p[0])); f.area()[1] > 0 && math.Abs(p[1]) < 0.01 {
					skies[x] = f.skies[i]
				}
			}
		}
		return fmt.Sprint(skies[16], skies[17], skies[20], skies[21])
	}
	if got := floor(); got != "127 0 0 255" {
		t.Errorf("the light at 16, 17, 20 and 21 is %s", got)
	}
	if !slices.ContainsFunc(facesOf(terrain), func(f face) bool { return f.lamp == 0xff0000 }) {
		t.Error("no face has the lamp's light")
	}
	dusk = 17
	terrain.Relight(cell(16, 0, 3), cell(16, 0, 0))
	if got := floor(); got != "255 127 0 255" {
		t.Errorf("after Relight, the light is %s", got)
	}
}
