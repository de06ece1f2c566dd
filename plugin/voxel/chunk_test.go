package voxel_test

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("the error is %v, want one with %q", err, part)
	}
}

func named(t testing.TB, grid *voxel.Grid, names ...string) *voxel.Grid {
	for _, name := range names {
		_, err := grid.Define(voxel.Block{Name: name})
		ok(t, err)
	}
	return grid
}

// hillside has stone, two of dirt and a turned block of grass, up to a height that varies.
func hillside(grid *voxel.Grid) *voxel.Chunk {
	stone, _ := grid.Lookup("stone")
	dirt, _ := grid.Lookup("dirt")
	grass, _ := grid.Lookup("grass")
	c := new(voxel.Chunk)
	for x := range voxel.ChunkSize {
		for z := range voxel.ChunkSize {
			top := 3 + (2*x+z)/4
			for y := range top - 2 {
				c.Set(x, y, z, voxel.Voxel{Block: stone})
			}
			c.Set(x, top-2, z, voxel.Voxel{Block: dirt})
			c.Set(x, top-1, z, voxel.Voxel{Block: dirt})
			c.Set(x, top, z, voxel.Voxel{Block: grass, Facing: voxel.Facing(x / 4)})
		}
	}
	return c
}

func noise(dice *rand.Rand, voxels []voxel.Voxel) []voxel.Voxel {
	for i := range voxels {
		if voxels[i].Block = voxel.BlockID(dice.IntN(4)); voxels[i].Block != voxel.Air {
			voxels[i].Facing = voxel.Facing(dice.IntN(4))
		}
	}
	return voxels
}

func TestSetVoxelsAgreesWithSet(t *testing.T) {
	dice := rand.New(rand.NewPCG(7, 8))
	atOnce := named(t, &voxel.Grid{}, "stone", "dirt", "grass")
	ok(t, atOnce.SetLoaded(voxel.Cell{X: -3}, voxel.Cell{X: 3, Y: 3}, false))
	oneByOne := atOnce.Clone()
	for range 12 {
		from := voxel.Cell{X: dice.IntN(20) - 20, Y: dice.IntN(20) - 20, Z: dice.IntN(20) - 20}
		w, h, d := 1+dice.IntN(30), 1+dice.IntN(30), 1+dice.IntN(30)
		voxels := noise(dice, make([]voxel.Voxel, w*h*d))
		ok(t, atOnce.SetVoxels(from, voxel.Cell{X: from.X + w - 1, Y: from.Y + h - 1, Z: from.Z + d - 1}, voxels))
		for i, v := range voxels {
			ok(t, oneByOne.Set(voxel.Cell{X: from.X + i/h/d, Y: from.Y + i%h, Z: from.Z + i/h%d}, v))
		}
	}
	from, to := voxel.Cell{X: -20, Y: -20, Z: -20}, voxel.Cell{X: 30, Y: 30, Z: 30}
	if !slices.Equal(atOnce.AppendVoxels(nil, from, to), oneByOne.AppendVoxels(nil, from, to)) || atOnce.Count() != oneByOne.Count() {
		t.Error("the grids differ")
	}
	if atOnce.Loaded(voxel.Cell{X: -2}) || !atOnce.Loaded(voxel.Cell{X: -4}) {
		t.Error("what is loaded has changed")
	}
	revision := atOnce.Revision()
	wantError(t, atOnce.SetVoxels(from, from, nil), "0 voxels for the 1 cells")
	wantError(t, atOnce.SetVoxels(to, from, nil), "not a low and a high corner")
	wantError(t, atOnce.SetVoxels(from, from, []voxel.Voxel{{Block: 4}}), "block 4 is not defined")
	wantError(t, atOnce.SetVoxels(from, voxel.Cell{X: math.MaxInt}, nil), "past the limit")
	if atOnce.Revision() != revision {
		t.Error("a refused edit changed the grid")
	}
}

func TestAStoredChunkOpensAfterBlocksAreAdded(t *testing.T) {
	data, err := os.ReadFile("testdata/format1.chunk")
	ok(t, err)
	grid := named(t, &voxel.Grid{}, "lava", "grass", "moss", "dirt", "stone")
	var got voxel.Chunk
	if ok(t, grid.DecodeChunk(data, &got)); got != *hillside(grid) {
		t.Error("the chunk differs")
	}
	wantError(t, named(t, &voxel.Grid{}, "dirt").DecodeChunk(data, &got), `does not define: "stone" "grass"`)

	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1
		for _, bad := range [][]byte{data[:i], flipped} {
			if err := grid.DecodeChunk(bad, &got); !errors.Is(err, voxel.ErrDamaged) || got != *hillside(grid) {
				t.Fatalf("damage at byte %d gives %v", i, err)
			}
		}
	}
	data[4] = 2
	wantError(t, grid.DecodeChunk(sealed(data[:len(data)-4]), &got), "in format 2")
}

// The bytes are worked out from the manual.
func TestTheBytesOfAFloor(t *testing.T) {
	grid := named(t, &voxel.Grid{}, "", "ice")
	var c voxel.Chunk
	for i := range 256 {
		c.Set(i/16, 0, i, voxel.Voxel{Block: 2, Facing: voxel.PlusZ})
	}
	got, err := grid.EncodeChunk(nil, &c)
	if want := sealed([]byte("SFCK\x01\x01\x03ice" + "\x01\xff" + "\xa0\x01" + "\x0e")); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	c[0].Block = 1
	_, err = grid.EncodeChunk(nil, &c)
	wantError(t, err, "block 1 has no name")
}

func sealed(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(data), crc32.ChecksumIEEE(data))
}

// The checksum is put right, or no changed byte would get past it.
func FuzzDecodeChunk(f *testing.F) {
	grid := named(f, &voxel.Grid{}, "stone", "dirt", "grass")
	for _, c := range []*voxel.Chunk{hillside(grid), {}, (*voxel.Chunk)(noise(rand.New(rand.NewPCG(1, 2)), make([]voxel.Voxel, 4096)))} {
		data, err := grid.EncodeChunk(nil, c)
		var read voxel.Chunk
		if ok(f, errors.Join(err, grid.DecodeChunk(data, &read))); read != *c {
			f.Error("the chunk does not come back")
		}
		f.Add(data[:min(len(data)-4, 600)])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second voxel.Chunk
		if grid.DecodeChunk(sealed(data), &first) != nil {
			return
		}
		again, err := grid.EncodeChunk(nil, &first)
		if ok(t, errors.Join(err, grid.DecodeChunk(again, &second))); first != second {
			t.Error("the chunk does not come back")
		}
	})
}

func TestEditedChunksAreToldFromLoadedOnes(t *testing.T) {
	grid, at := endless(t), voxel.Cell{X: -5, Y: 30, Z: 100}
	ok(t, grid.LoadChunk(at, hillside(grid)))
	wantError(t, grid.LoadChunk(at, hillside(grid)), "already loaded")
	was := grid.At(at)
	for _, v := range []voxel.Voxel{was, {Block: 3}, was} {
		if ok(t, grid.Set(at, v)); grid.Edited(at.Chunk()) != (v != was) {
			t.Errorf("with %v in place of %v, Edited is wrong", v, was)
		}
	}
	var read voxel.Chunk
	if grid.ReadChunk(at, &read); read != *hillside(grid) || at.Chunk() != (voxel.Cell{X: -16, Y: 16, Z: 96}) {
		t.Error("the chunk differs")
	}
	if ok(t, grid.UnloadChunk(at)); grid.Loaded(at) || grid.Count() != 0 || !errors.Is(grid.Set(at, was), voxel.ErrNotLoaded) {
		t.Error("the chunk is still there")
	}
	wantError(t, new(voxel.Grid).LoadChunk(at, &read), "not endless")
}

func fenceShape(t *testing.T) voxel.Shape {
	fence, err := voxel.Boxes(voxel.Box{Min: mgl64.Vec3{0, 0, 0.4}, Max: mgl64.Vec3{1, 1.5, 0.6}})
	ok(t, err)
	return fence
}

func TestBadBlocksAreRefused(t *testing.T) {
	fence, dot := fenceShape(t), image.NewGray(image.Rect(0, 0, 1, 1))
	for want, b := range map[string]voxel.Block{
		`texture "gras" is not built in: use one of grass,`: {Texture: "gras"},
		"both a Texture and Images":                         {Texture: "grass", Images: &voxel.Images{Sides: dot}},
		"no Sides":                                          {Images: &voxel.Images{Top: dot}},
		"257 by 1 pixels":                                   {Images: &voxel.Images{Sides: dot, Top: image.NewGray(image.Rect(0, 0, 257, 1))}},
		"from 1 to 256":                                     {Images: &voxel.Images{Sides: image.NewUniform(color.White)}},
		"only its Collision":                                {Shape: fence},
		"only a solid block":                                {Collision: &fence, Passable: true},
		"both a zone and passable":                          {Zone: voxel.Water, Passable: true},
	} {
		_, err := new(voxel.Grid).Define(b)
		wantError(t, err, want)
	}
	_, err := endless(t).Define(voxel.Block{})
	wantError(t, err, "no name")
	for _, b := range []voxel.Box{{}, {Max: mgl64.Vec3{1.1, 1, 1}}, {Min: mgl64.Vec3{0, 1, 0}, Max: mgl64.Vec3{1, 2, 1}}, {Max: mgl64.Vec3{1, math.NaN(), 1}}} {
		_, err := voxel.Boxes(b)
		wantError(t, err, "box 0")
	}
}

func TestTheCasterMeetsAFenceAboveItsCell(t *testing.T) {
	fence := fenceShape(t)
	caster := voxel.Caster{Size: 1, Solid: func(c voxel.Cell) (voxel.Shape, voxel.Facing, bool) { return fence, voxel.PlusX, c == voxel.Cell{} }}
	stop, err := caster.BoxCast(mgl64.Vec3{0.2, 1.3, 2}, mgl64.Vec3{0.8, 3, 2.6}, mgl64.Vec3{0, 0, -5})
	if ok(t, err); !stop.Hit || math.Abs(stop.Moved[2]+1.4) > 1e-3 || stop.Cell != (voxel.Cell{}) {
		t.Errorf("the cast ends with %+v", stop)
	}
}

func BenchmarkChunk(b *testing.B) {
	grid := named(b, &voxel.Grid{}, "stone", "dirt", "grass")
	for _, c := range []struct {
		name  string
		chunk *voxel.Chunk
	}{{"hillside", hillside(grid)}, {"noise", (*voxel.Chunk)(noise(rand.New(rand.NewPCG(1, 2)), make([]voxel.Voxel, 4096)))}} {
		data, err := grid.EncodeChunk(nil, c.chunk)
		ok(b, err)
		b.Run(c.name+"/set", func(b *testing.B) {
			for b.Loop() {
				ok(b, grid.SetVoxels(voxel.Cell{}, voxel.Cell{X: 15, Y: 15, Z: 15}, c.chunk[:]))
			}
		})
		b.Run(c.name+"/encode", func(b *testing.B) {
			for b.Loop() {
				data, _ = grid.EncodeChunk(data[:0], c.chunk)
			}
			b.ReportMetric(float64(len(data)), "bytes")
		})
		b.Run(c.name+"/decode", func(b *testing.B) {
			for b.Loop() {
				ok(b, grid.DecodeChunk(data, c.chunk))
			}
		})
	}
}
