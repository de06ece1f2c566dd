package meshfile_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
)

// painted loads the square with a material's members, which may use texture 0.
func painted(t *testing.T, material string, edits ...string) *mesh.Part {
	t.Helper()
	text := square(append([]string{`"POSITION":0`, `"POSITION":0,"TEXCOORD_0":1,"COLOR_0":6`, mode, `"material":0`, oneNode,
		oneNode + `,"materials":[{` + material + `}],"textures":[{"source":0,"sampler":0}],"samplers":[{}],"images":[{"uri":"a.png"}]`}, edits...)...)
	model, _ := load(t, "a.glb", glb(text, squareBuffer()), "a.png", picture(1))
	return model.Nodes[0].Parts[0]
}

func base(members string) string { return `"pbrMetallicRoughness":{` + members + `}` }

func TestGLTFCutoffTakesInTheFactorsAlpha(t *testing.T) {
	for members, want := range map[string]float32{
		`"alphaCutoff":0.1`:                   0.1,
		`"alphaCutoff":0`:                     0,
		base(`"baseColorFactor":[1,0,0,0.8]`): 0.625,
		base(`"baseColorFactor":[1,0,0,0]`):   2,
	} {
		if m := painted(t, `"alphaMode":"MASK",`+members).Material; m.Cutoff != want || m.Cutout != (want > 0) || m.Color.A != 255 {
			t.Errorf("%s: %+v", members, m)
		}
	}
}

func TestGLTFVertexAlphaCountsUnlessOpaque(t *testing.T) {
	fourth := []string{`"byteOffset":64`, `"byteOffset":61`} // the first byte of each weight becomes an alpha
	if got := painted(t, `"alphaMode":"BLEND"`, fourth...).Alphas; !slices.Equal(got, []float32{1, 0, 0.2}) {
		t.Errorf("blended: %v", got)
	}
	if got := painted(t, "", fourth...).Alphas; got != nil {
		t.Errorf("opaque: %v", got)
	}
}

func TestGLTFGlass(t *testing.T) {
	const glass = `,"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}}`
	for members, want := range map[string]float64{
		`"metallicFactor":0`:                     0.85,
		`"metallicFactor":0.5`:                   0.425,
		``:                                       0,
		`"metallicRoughnessTexture":{"index":0}`: 0.85,
		`"metallicFactor":0,"baseColorFactor":[0,0,0,1]`: 0,
	} {
		if got := painted(t, base(members)+glass).Material.Transmission; math.Abs(float64(got)-want) > 1e-6 {
			t.Errorf("%s lets %v through, want %v", members, got, want)
		}
	}
	mapped := painted(t, base(`"metallicFactor":0`)+strings.Replace(glass, ":1", `:1,"transmissionTexture":{"index":0}`, 1))
	if mapped.Material.TransmissionMap == nil || len(mapped.UVs) != 3 {
		t.Errorf("with a map: %+v", mapped)
	}
}

func TestGLTFGlow(t *testing.T) {
	red := base(`"baseColorFactor":[0.2140,0,0,1]`) + `,"emissiveFactor":[1,1,0.2140],"extensions":`
	for extensions, want := range map[string]mesh.Material{
		`{}`:                         {Color: color.NRGBA{R: 255, G: 255, B: 127, A: 255}, Glow: true},
		`{"KHR_materials_unlit":{}}`: {Color: color.NRGBA{R: 127, A: 255}, Glow: true},
		`{"KHR_materials_emissive_strength":{"emissiveStrength":0.01}}`: {Color: color.NRGBA{R: 127, A: 255}},
		`{"KHR_materials_emissive_strength":{"emissiveStrength":16}}`:   {Color: color.NRGBA{R: 255, G: 255, B: 127, A: 255}, Glow: true},
	} {
		if got := *painted(t, red+extensions).Material; got != want {
			t.Errorf("%s: %+v", extensions, got)
		}
	}
}

func TestGLTFMinFilter(t *testing.T) {
	for _, filter := range []uint16{9728, 9729, 9984, 9985, 9986} {
		part := painted(t, base(`"baseColorTexture":{"index":0}`), `"samplers":[{}]`, fmt.Sprintf(`"samplers":[{"minFilter":%d}]`, filter))
		if got := part.Material.Texture.MinFilter; got != filter {
			t.Errorf("got %d, want %d", got, filter)
		}
	}
}

const objPainted = "mtllib a.mtl\nusemtl a\nvt 0 0\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1/1 2/1 3/1\n"

func TestMTLColors(t *testing.T) {
	for text, want := range map[string]uint8{
		"newmtl a\nKd 0.2140 0 0":                                    55,
		"# Blender 4.2.0 MTL File: 'None'\nnewmtl a\nKd 0.2140 0 0":  127,
		"\ufeff# Blender MTL File\nnewmtl a\nKd 0.8\nmap_Kd oak.png": 255,
	} {
		model, _ := load(t, "a.obj", objPainted, "a.mtl", text, "oak.png", picture(1))
		if got := model.Nodes[0].Parts[0].Material.Color.R; got != want {
			t.Errorf("%q has a red of %d, want %d", text, got, want)
		}
	}
}

func TestMTLMask(t *testing.T) {
	for text, own := range map[string]bool{"map_d -bm 1 mask.png": true, "map_Kd oak.png\nmap_d mask.png": true, "map_Kd oak.png\nmap_d oak.png": false} {
		model, _ := load(t, "a.obj", objPainted, "a.mtl", "newmtl a\n"+text, "oak.png", picture(1), "mask.png", picture(2))
		if m := model.Nodes[0].Parts[0].Material; !m.Translucent || (m.Mask != nil) != own || own && m.Mask.Name != "mask.png" {
			t.Errorf("%q: %+v", text, m)
		}
	}
}

func TestAnMTLWithoutTheMaterialIsAWarning(t *testing.T) {
	for _, text := range []string{"newmtl b\nKd 1 0 0", "# nothing"} {
		if model, _ := load(t, "a.obj", objPainted, "a.mtl", text); len(model.Warnings) != 1 || !strings.Contains(model.Warnings[0], `material "a"`) {
			t.Errorf("%q: %q", text, model.Warnings)
		}
	}
}

func TestNamesThatAreNotUTF8StayAsTheyAre(t *testing.T) {
	model, _ := load(t, "a.obj", strings.Replace(objPainted, "usemtl a", "usemtl ch\xeane", 1), "a.mtl", "newmtl ch\xeane")
	if m := model.Nodes[0].Parts[0].Material; m == nil || m.Name != "ch\xeane" {
		t.Errorf("got %+v", m)
	}
}

func TestOBJTextureCoordinatesThatAreNoNumbers(t *testing.T) {
	for _, word := range []string{"nan", "-nan(ind)", "inf", "-1.#IND00", "1e38"} {
		model, _ := load(t, "a.obj", strings.Replace(objPainted, "vt 0 0", "vt "+word+" 0.25", 1), "a.mtl", "newmtl a")
		if uv := model.Nodes[0].Parts[0].UVs[0]; uv[0] != 0 || uv[1] != 0.75 || len(model.Warnings) != 1 {
			t.Errorf("%s: %v and %q", word, uv, model.Warnings)
		}
	}
}

func TestALoaderListsFilesAndSharesPictures(t *testing.T) {
	fsys := folder("a.obj", objPainted, "A.MTL", "newmtl a\nmap_Kd oak.png\nmap_d empty.png", "textures/oak.png", picture(1), "empty.png", "",
		"b/b.gltf", square(append(textured(), oneBuffer, `{"byteLength":160,"uri":"b.bin"}`)...), "b/b.bin", squareBuffer(), "textures/old oak.png", picture(1))
	var loader meshfile.Loader
	var first []*byte
	for _, want := range [][]string{{"a.obj", "A.MTL", "textures/oak.png", "empty.png"}, {"b/b.gltf", "b/b.bin", "textures/old oak.png"}} {
		model, err := loader.Load(fsys, want[0])
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(model.Files, want) {
			t.Errorf("read %q, want %q", model.Files, want)
		}
		first = append(first, &model.Nodes[0].Parts[0].Material.Texture.Data[0])
	}
	if first[0] != first[1] {
		t.Error("equal pictures are held twice")
	}
}
