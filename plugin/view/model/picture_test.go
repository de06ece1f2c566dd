package model

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/g3n/engine/gls"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

func encoded(t *testing.T, pixels image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func materialOf(source *mesh.Model) *mesh.Material { return source.Nodes[0].Parts[0].Material }

func TestClearPixelsKeepTheirColour(t *testing.T) {
	one, yellow := image.Rect(0, 0, 1, 1), color.NRGBA{R: 255, G: 200}
	deep := image.NewNRGBA64(one)
	deep.SetNRGBA64(0, 0, color.NRGBA64{R: 0xffff, G: 200 << 8})
	for _, source := range []image.Image{image.NewPaletted(one, color.Palette{yellow}), deep} {
		if pixels, err := decode(encoded(t, source)); err != nil || pixels.NRGBAAt(0, 0) != yellow {
			t.Errorf("%T: %v, %v", source, pixels, err)
		}
	}
}

// cwebp made the files from bands of black, white and red, each 16 pixels wide.
func TestLossyWebPHasItsFullRange(t *testing.T) {
	for name, alpha := range map[string]int{"bands": 255, "bands-clear": 128} {
		data, err := os.ReadFile("testdata/" + name + ".webp")
		if err != nil {
			t.Fatal(err)
		}
		pixels, err := decode(data)
		if err != nil {
			t.Fatal(err)
		}
		for band, want := range [][]int{{0, 0, 0, alpha}, {255, 255, 255, alpha}, {200, 40, 40, alpha}} {
			got := pixels.Pix[pixels.PixOffset(16*band+8, 8):][:4]
			if !slices.EqualFunc(got, want, func(a uint8, b int) bool { return max(int(a)-b, b-int(a)) <= 2 }) {
				t.Errorf("%s: got %v, want %v", name, got, want)
			}
		}
	}
}

func TestOneHazyPixelIsBlendedAndTheRestHideWhatIsBehind(t *testing.T) {
	f := mustNew(t, textured(t, append(bytes.Repeat([]byte{255}, 99), 110)...)).pieces[0].finish
	if len(f.passes) != 2 || f.passes[0].Transparent() || !f.passes[1].Transparent() {
		t.Errorf("%d passes for %+v", len(f.passes), f.look)
	}
}

func TestAlphaComesFromEverySource(t *testing.T) {
	grey := image.NewGray(image.Rect(0, 0, 2, 1))
	grey.Pix[1] = 255
	blackAndWhite := &mesh.Texture{Data: encoded(t, grey)}
	type drawn struct {
		cutout, translucent, solidImage bool
		cutoff                          float32
		alpha                           uint8
	}
	for name, c := range map[string]struct {
		edit func(*mesh.Part, *mesh.Material)
		want drawn
	}{
		"vertices": {func(p *mesh.Part, _ *mesh.Material) { p.Alphas = []float32{1, 0.15, 1} }, drawn{translucent: true, alpha: 255}},
		"a mask":   {func(_ *mesh.Part, m *mesh.Material) { m.Mask = blackAndWhite }, drawn{cutout: true, alpha: 255}},
		"a cutoff above all": {
			func(_ *mesh.Part, m *mesh.Material) { m.Cutout, m.Cutoff, m.Texture = true, 2, nil },
			drawn{cutout: true, cutoff: 2, alpha: 255},
		},
		"glass": {func(_ *mesh.Part, m *mesh.Material) { m.Translucent, m.Transmission = false, 0.8 }, drawn{solidImage: true, alpha: 51}},
		"glass in places": {
			func(_ *mesh.Part, m *mesh.Material) { m.Transmission, m.TransmissionMap = 0.8, blackAndWhite },
			drawn{translucent: true, alpha: 255},
		},
	} {
		source := textured(t, 255)
		c.edit(source.Nodes[0].Parts[0], materialOf(source))
		p := mustNew(t, source).pieces[0]
		look := p.finish.look
		if got := (drawn{look.Cutout, look.Translucent, look.SolidImage, look.Cutoff, look.Color.A}); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
		if colors := p.geometry.VBO(gls.VertexColor); colors != nil && (colors.Stride() != 4 || (*colors.Buffer())[7] != 0.15) {
			t.Errorf("%s: the vertex colours are %v", name, *colors.Buffer())
		}
	}
}

func TestALibraryMakesEachPictureOnce(t *testing.T) {
	library := Library{MaxPixels: 4}
	nearest := textured(t, 255, 0)
	materialOf(nearest).Texture.MinFilter = gls.NEAREST
	var nodes []*Node
	for _, source := range []*mesh.Model{textured(t, 255, 0), textured(t, 255, 0), nearest} {
		n, err := library.New(source)
		if err != nil {
			t.Fatal(err)
		}
		nodes = append(nodes, n)
	}
	if a, b, c := nodes[0].pieces[0].finish.look, nodes[1].pieces[0].finish.look, nodes[2].pieces[0].finish.look; a.Image != b.Image || a.Image == c.Image {
		t.Error("only equal pictures that are sampled alike should share a texture")
	}
	if _, err := library.New(textured(t, 7)); err == nil || !strings.Contains(err.Error(), "limit of 4 pixels") {
		t.Errorf("a fifth pixel: %v", err)
	}
}

func TestTheBudgetIsCheckedBeforeAnythingIsDecoded(t *testing.T) {
	var level []*mesh.Model
	for width := range 3 {
		level = append(level, textured(t, 255))
		materialOf(level[width]).Texture.Data = encoded(t, image.NewGray(image.Rect(0, 0, 1000+width, 1000)))
	}
	library := Library{MaxPixels: 3e6}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := library.Reserve(level...)
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; err == nil || taken > 500_000 {
		t.Errorf("%v, after %d bytes", err, taken)
	}
	if err := library.Reserve(level[1:]...); err != nil {
		t.Errorf("the refusal used up the budget: %v", err)
	}
}
