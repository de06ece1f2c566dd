package vox_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/plugin/voxel/vox"
)

func ints(values ...int) string {
	var data []byte
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(value))
	}
	return string(data)
}

func dictionary(pairs ...string) string {
	text := ints(len(pairs) / 2)
	for _, word := range pairs {
		text += ints(len(word)) + word
	}
	return text
}

func chunk(id, content string) string { return id + ints(len(content), 0) + content }

func file(chunks ...string) string {
	all := strings.Join(chunks, "")
	return "VOX " + ints(200) + "MAIN" + ints(0, len(all)) + all
}

func model(x, y, z int, voxels ...byte) string {
	return chunk("SIZE", ints(x, y, z)) + chunk("XYZI", ints(len(voxels)/4)+string(voxels))
}

func move(id, child, layer int, hidden string, frame ...string) string {
	return chunk("nTRN", ints(id)+dictionary("_hidden", hidden)+ints(child, -1, layer, 1)+dictionary(frame...))
}

func group(id int, children ...int) string {
	return chunk("nGRP", ints(id, 0, len(children))+ints(children...))
}

func shape(id, model int) string { return chunk("nSHP", ints(id, 0, 1, model, 0)) }

func load(data string, at voxel.Cell) (*voxel.Grid, error) {
	grid, err := voxel.NewGrid(1, mgl64.Vec3{})
	if err != nil {
		return nil, err
	}
	return grid, vox.Load(fstest.MapFS{"a.vox": {Data: []byte(data)}}, "a.vox", grid, at)
}

type cells map[[3]int]string

func expect(t *testing.T, data string, want cells) *voxel.Grid {
	t.Helper()
	grid, err := load(data, voxel.Cell{})
	if err != nil {
		t.Fatal(err)
	}
	got := cells{}
	for c := range want {
		got[c] = grid.Block(grid.At(voxel.Cell{X: c[0], Y: c[1], Z: c[2]}).Block).Name
	}
	if !maps.Equal(got, want) || grid.Count() != int64(len(want)) {
		t.Errorf("got %v among %d blocks, want %v", got, grid.Count(), want)
	}
	return grid
}

// axes has colour 1 at a corner, and colours 2, 3 and 4 beside it along x, y and z.
func axes() string { return model(4, 4, 4, 1, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 3, 1, 1, 2, 4) }

func TestTurnsZUpToYUp(t *testing.T) {
	expect(t, file(axes()), cells{{0, 0, 1}: "vox1", {1, 0, 1}: "vox2", {0, 0, 0}: "vox3", {0, 1, 1}: "vox4"})
}

func TestRunsAlongEachAxis(t *testing.T) {
	runs := model(3, 3, 3, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0, 1, 1, 2, 0, 1, 1, 2, 1, 2, 1, 2, 2, 2, 2, 2, 2, 0)
	expect(t, file(runs), cells{{0, 0, 2}: "vox1", {1, 0, 2}: "vox1", {1, 0, 1}: "vox1", {1, 0, 0}: "vox1", {1, 1, 0}: "vox2", {1, 2, 0}: "vox2"})
}

// scene has one plain voxel in cell (0,0,0), and a bar of two in cells (-1,0,0)
// and (0,0,0), moved 3 along x and then turned 90° about z: into (-1,2,0) and (-1,3,0).
func scene() string {
	return file(model(1, 1, 1, 0, 0, 0, 9), model(2, 1, 1, 0, 0, 0, 1, 1, 0, 0, 2),
		move(0, 1, -1, "0"), group(1, 2, 3, 7, 8), shape(2, 0),
		move(3, 4, 0, "0", "_r", "17"), group(4, 5), move(5, 6, 0, "0", "_t", "3 0 0"), shape(6, 1),
		move(7, 6, 0, "1", "_t", "9 9 9"), move(8, 6, 1, "0", "_t", "-9 9 9"),
		chunk("LAYR", ints(0)+dictionary()+ints(-1)), chunk("LAYR", ints(1)+dictionary("_hidden", "1")+ints(-1)),
		chunk("rCAM", "ignored"), chunk("MATL", ints(9)+dictionary("_type", "_glass", "_trans", "0.6")))
}

func TestSceneGraph(t *testing.T) {
	grid := expect(t, scene(), cells{{1, 0, 3}: "vox9", {0, 0, 1}: "vox1", {0, 0, 0}: "vox2"})
	if id, _ := grid.Lookup("vox9"); grid.Block(id).Color.A != 102 {
		t.Errorf("glass is %v", grid.Block(id).Color)
	}
}

func TestAnAnimationShowsItsFirstFrame(t *testing.T) {
	expect(t, file(chunk("PACK", ints(2)), model(1, 1, 1, 0, 0, 0, 7), axes()), cells{{}: "vox7"})
}

func TestColors(t *testing.T) {
	colorOf := func(index byte, chunks ...string) color.NRGBA {
		grid, err := load(file(append(chunks, model(1, 1, 1, 0, 0, 0, index))...), voxel.Cell{X: 5, Y: -6})
		if err != nil {
			t.Fatal(err)
		}
		return grid.Block(grid.At(voxel.Cell{X: 5, Y: -6}).Block).Color
	}
	for index, want := range map[byte]string{1: "ffffff", 2: "ffffcc", 7: "ffccff", 37: "ccffff", 215: "000033", 216: "ee0000", 235: "001100", 236: "0000ee", 255: "111111"} {
		if c := colorOf(index); fmt.Sprintf("%02x%02x%02x%02x", c.R, c.G, c.B, c.A) != want+"ff" {
			t.Errorf("default colour %d is %v, want %s", index, c, want)
		}
	}
	if c := colorOf(2, chunk("RGBA", "....\x01\x02\x03\x00"+strings.Repeat(".", 1016))); c != (color.NRGBA{R: 1, G: 2, B: 3, A: 255}) {
		t.Errorf("the palette's second colour is %v", c)
	}
}

// doubling shows model 0 2^levels times.
func doubling(levels int, model string) string {
	for i := range levels {
		model += group(i, i+1, i+1)
	}
	return file(model, shape(levels, 0))
}

func TestRefusalsLeaveTheGridAlone(t *testing.T) {
	var scattered []byte
	for i := range 4096 {
		scattered = append(scattered, byte(i<<4), byte(i>>4<<4), byte(i>>8<<4), 1)
	}
	for want, data := range map[string]string{
		"the file is empty":      "",
		"not a MagicaVoxel":      "Voxels",
		"version 300":            "VOX " + ints(300),
		"cut off":                scene()[:100],
		`"XYZI" chunk claims`:    file(chunk("SIZE", ints(1, 1, 1)), chunk("XYZI", ints(1<<30))),
		`"nGRP" chunk claims`:    file(chunk("nGRP", ints(0, 0, -1))),
		"has no size":            file(chunk("XYZI", ints(0))),
		"must hold its voxels":   file(model(1, 1, 1, 5, 0, 0, 1)),
		"cycle":                  file(axes(), move(0, 1, -1, "0"), group(1, 0)),
		"model 3 is used":        file(axes(), shape(0, 3)),
		"node 1 is used":         file(axes(), group(0, 1)),
		`rotation "5"`:           file(axes(), move(0, 1, -1, "0", "_r", "5")),
		"three whole numbers":    file(axes(), move(0, 1, -1, "0", "_t", "1 2")),
		"no visible model":       file(axes(), move(0, 1, -1, "1"), shape(1, 0)),
		"limit of 1000000 nodes": doubling(60, model(1, 1, 1)),
		"262144 chunks":          doubling(6, model(256, 256, 256, scattered...)),
		"along each axis":        file(axes(), group(0, 1, 2), move(1, 3, 0, "0", "_t", "-4000000 0 0"), move(2, 3, 0, "0", "_t", "4000000 0 0"), shape(3, 0)),
	} {
		grid, err := load(data, voxel.Cell{})
		if err == nil || !strings.HasPrefix(err.Error(), "a.vox: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if grid.Count() != 0 || grid.BlockCount() != 1 {
			t.Errorf("%s: the grid has changed", want)
		}
	}
	grid, _ := load("", voxel.Cell{})
	if err := vox.Load(fstest.MapFS{}, "a.vox", grid, voxel.Cell{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(scene()[20:])
	f.Add(doubling(3, axes())[20:])
	f.Add(axes() + chunk("RGBA", strings.Repeat(".", 1024)))
	f.Fuzz(func(t *testing.T, chunks string) {
		for _, data := range []string{chunks, file(chunks)} {
			grid, err := load(data, voxel.Cell{})
			if low, _, filled := grid.Bounds(); filled != (err == nil) || filled && low != (voxel.Cell{}) {
				t.Fatalf("%d blocks from %v, and the error %v", grid.Count(), low, err)
			}
		}
	})
}

// BenchmarkLoad times copies of a model of 100³ voxels whose colour changes at each.
func BenchmarkLoad(b *testing.B) {
	var voxels []byte
	for i := range 1_000_000 {
		voxels = append(voxels, byte(i%100), byte(i/100%100), byte(i/10000), byte(1+i%7))
	}
	for _, count := range []int{1, 10} {
		var chunks []string
		var children []int
		for i := range count {
			chunks = append(chunks, model(100, 100, 100, voxels...), move(2*i+1, 2*i+2, 0, "0", "_t", fmt.Sprint(100*i, " 0 0")), shape(2*i+2, i))
			children = append(children, 2*i+1)
		}
		data := file(append(chunks, group(0, children...))...)
		b.Run(fmt.Sprint(count, "-million-voxels"), func(b *testing.B) {
			fsys := fstest.MapFS{"a.vox": {Data: []byte(data)}}
			b.ReportAllocs()
			for b.Loop() {
				grid, _ := voxel.NewGrid(1, mgl64.Vec3{})
				if err := vox.Load(fsys, "a.vox", grid, voxel.Cell{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
