package scenes_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/surefoot-go/surefoot/scenes"
)

func TestFormat1Art(t *testing.T) {
	_, scene := run(t, "testdata/format1/art.json", 120)
	id, _ := scene.Grid().Lookup("stump")
	stump, lamp := scene.Grid().Block(id), scene.Grid().Block(id+2)
	for what, holds := range map[string]bool{
		"the hero passed the fern and met the fence": math.Abs(float64(scene.Character("hero").Feet().X)-3.1) < 0.01,
		"the fence is 1.5 high":                      math.Abs(float64(scene.Character("sitter").Feet().Y)-1.5) < 0.01,
		"the stump's side starts green":              stump.Images.Sides.At(0, 0) == color.NRGBA{R: 60, G: 170, B: 60, A: 255},
		"its top is its own":                         stump.Images.Top.At(7, 7) == color.NRGBA{R: 230, G: 190, B: 110, A: 255},
		"it is not tinted":                           stump.Color == color.NRGBA{R: 255, G: 255, B: 255, A: 255},
		"only the lamp glows":                        lamp.Glow && !stump.Glow,
	} {
		if !holds {
			t.Errorf("not so: %s", what)
		}
	}
}

func TestBadBlocksAreRefusedOnceAndByName(t *testing.T) {
	picture := func(side int) []byte {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	const header = 33 // bytes of a PNG file
	fsys := fstest.MapFS{
		"ok.png": {Data: picture(256)}, "wide.png": {Data: picture(257)[:header]}, "cut.png": {Data: picture(16)[:header+9]},
		"text.png": {Data: []byte("words")}, "long.png": {Data: make([]byte, 4<<20+1)},
	}
	many := `{"images": "ok.png"}`
	for i := range 1030 {
		many += fmt.Sprintf(`, "b%d": {"images": "ok.png"}`, i)
	}
	for block, want := range map[string]string{
		`{"images": "wide.png"}`:                                           "257 × 257 pixels is past the limit",
		`{"images": "cut.png"}`:                                            "cut off",
		`{"images": "text.png"}`:                                           "not a PNG or JPEG",
		`{"images": "long.png"}`:                                           "4 MiB",
		`{"images": "none.png"}`:                                           "is missing",
		`{"images": "../ok.png"}`:                                          "outside the files",
		`{"images": {"top": "ok.png"}}`:                                    `"sides"`,
		`{"images": "ok.png", "texture": "brick"}`:                         "not both",
		`{"passable": true, "zone": "water"}`:                              "both a zone and passable",
		`{"shape": {"boxes": []}}`:                                         "0 boxes",
		`{"shape": {"boxes": [{"from": [0, 0, 0], "to": [1, 2, 1]}]}}`:     "cell above",
		`{"collision": {"boxes": [{"from": [0, 0, 0], "to": [2, 1, 1]}]}}`: "lies from 0 to 1",
		many: "more pixels than the limit",
	} {
		fsys["s.json"] = &fstest.MapFile{Data: []byte(`{"voxels": {"blocks": {"a": ` + block + `}, "fills": [{"block": "a", "from": [0, 0, 0]}]}}`)}
		if _, err := scenes.LoadFS(fsys, "s.json"); err == nil || !strings.Contains(err.Error(), want) || strings.Count(err.Error(), "voxels.") != 1 {
			t.Errorf("%.60s: %v", block, err)
		}
	}
}
