package meshfile_test

import (
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"golang.org/x/image/bmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

const objTriangle = "v 0 0 0\nv 1.5 0 0\nv 0 -2 0\nf 1 2 3\n"

func TestOBJAsPeopleSaveIt(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(objTriangle)
		return text
	}
	for name, text := range map[string]string{
		"Windows":          "\ufeff" + strings.ReplaceAll(objTriangle, "\n", "\r\n") + "\x1a",
		"old Mac":          strings.ReplaceAll(objTriangle, "\n", "\r"),
		"UTF-16":           utf16(unicode.LittleEndian, unicode.UseBOM),
		"not UTF-8":        "# caf\xe9\no \x8f\xe9\n" + objTriangle,
		"decimal comma":    strings.ReplaceAll(objTriangle, ".", ","),
		"upper case, tabs": strings.ToUpper(strings.ReplaceAll(objTriangle, " ", " \t")),
		"pasted":           strings.NewReplacer(" ", "\u00a0", "-", "\u2212").Replace(objTriangle),
		"no last line end": strings.TrimSpace(objTriangle),
		"groups, comments": "# from C:\\levels\\\n  v 0 0 0#a\ng\ns 2\no a b\nv +1.5 0 0 1\nv 0 -2e0 0\nl 1 2\nf 1 2 3 # top\n",
		"negative indices": "v 9 9 9\nv 0 0 0\nv 1.5 0 0\nv 0 -2 0\nf -3 -2 -1\nv 9 9 9\n",
		"continued lines":  "v 0 0 0\nv 1.5 \\\r\n0 \\ \n0\nv 0 -2 0\nf 1 2 \\\n3\n",
		"face first":       "f 1 2 3\nv 0 0 0\nv 1.5 0 0\nv 0 -2 0\n",
		"dangling uv, nan": "v 0 0 0\nv 1.5 0 0\nv 0 -2 0\nvn nan nan nan\nf 1/7/1 2//1 3/\n",
	} {
		t.Run(name, func(t *testing.T) {
			model, whole := load(t, "my models é/Tile.OBJ", text)
			expectTriangles(t, whole, triangle{{0, 0, 0}, {1.5, 0, 0}, {0, -2, 0}})
			if len(model.Warnings) > 0 {
				t.Error(model.Warnings)
			}
		})
	}
}

func TestOBJMistakesNameTheirLine(t *testing.T) {
	for ending, want := range map[string]string{
		"f 1 2 9\n":          "a.obj:5: a face uses vertex 9, but the file has only 3",
		"f 0 1 2\n":          "a.obj:5: \"0\" is not a corner",
		"f 1 2 x\n":          "a.obj:5: \"x\" is not a corner",
		"f 1 2 -4\n":         "a.obj:5: a face counts 4 vertices back",
		"f 1 2 4294967297\n": "a.obj:5: a face uses vertex",
		"\r\nf 1 2":          "a.obj:6: a face has 2 corners",
		"v 1 2\n":            "a.obj:5: a vertex has 2 numbers",
		"v 1 nan 3\n":        "a.obj:5: \"nan\" is not a number",
		"v 1,2,3\n":          "with spaces between",
		"v 1,234.5 0 0\n":    "\"1,234.5\" is not a number",
	} {
		refuses(t, want, "a.obj", objTriangle+ending)
	}
	refuses(t, "empty", "a.obj", "v 0 0 0\n")
	refuses(t, "save it as UTF-8", "a.obj", "v\x00 \x000\x00")
}

// polygon writes an outline as one face of a floor, with x, y as x, -z.
func polygon(outline ...mgl64.Vec2) string {
	var text, face strings.Builder
	for i, p := range outline {
		fmt.Fprintln(&text, "v", p[0], 0, -p[1])
		fmt.Fprint(&face, " ", i+1)
	}
	return text.String() + "f" + face.String() + "\n"
}

// expectCover relies on this: triangles that all face up and add up to the
// outline's area neither overlap nor leave it.
func expectCover(t interface{ Errorf(string, ...any) }, triangles []triangle, count int, area float64) {
	sum := 0.0
	for _, each := range triangles {
		sum += math.Abs(each.area()[1])
		if each.area()[1] < -1e-9 {
			t.Errorf("%v faces down", each)
		}
	}
	if len(triangles) != count || math.Abs(sum-area) > 1e-6 {
		t.Errorf("%d triangles cover %v, want %d and %v", len(triangles), sum, count, area)
	}
}

func TestOBJConcaveFacesFromEveryStart(t *testing.T) {
	for name, c := range map[string]struct {
		outline []mgl64.Vec2
		area    float64
	}{
		"dart":      {[]mgl64.Vec2{{0, 0}, {2, 1}, {4, 0}, {2, 3}}, 4},
		"L":         {[]mgl64.Vec2{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 3},
		"U in line": {[]mgl64.Vec2{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}}, 5},
		"repeats":   {[]mgl64.Vec2{{0, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}}, 3},
		"window":    {[]mgl64.Vec2{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8},
	} {
		for start := range c.outline {
			t.Run(fmt.Sprint(name, start), func(t *testing.T) {
				_, whole := load(t, "a.obj", polygon(append(c.outline[start:len(c.outline):len(c.outline)], c.outline[:start]...)...))
				expectCover(t, corners(whole), len(c.outline)-2, c.area)
			})
		}
	}
}

func TestOBJSkylinesAreCovered(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		heights := rapid.SliceOfN(rapid.IntRange(1, 5), 1, 20).Draw(r, "heights")
		outline, area := []mgl64.Vec2{{0, 0}, {float64(len(heights)), 0}}, 0.0
		for i, height := range heights {
			x, y := float64(len(heights)-i), float64(height)
			outline, area = append(outline, mgl64.Vec2{x, y}, mgl64.Vec2{x - 1, y}), area+y
		}
		_, whole := load(t, "a.obj", polygon(outline...))
		expectCover(r, corners(whole), len(outline)-2, area)
	})
}

func TestOBJStarOfManyCorners(t *testing.T) {
	const count = 5000
	var outline []mgl64.Vec2
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / count)
		outline = append(outline, mgl64.Vec2{cos, sin}.Mul(float64(9+i%2)))
	}
	_, whole := load(t, "a.obj", polygon(outline...))
	expectCover(t, corners(whole), count-2, count*9*10*math.Sin(2*math.Pi/count)/2)
}

const (
	objDressed = "mtllib My Level.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0.25 1\nvn 0 0 2\n" +
		"usemtl red glass\nf 1/1/1 2/1/1 3/1/1\nusemtl wood\nf 1/1 2/1 3/1\nusemtl red glass\nf 1/1/1 3/1/1 4/1/1\n"
	mtlDressed = "newmtl red glass\nKd 1 0,2 0\nd 0.4\nTr 0.9\nnewmtl wood\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp off ..\\Pictures\\old oak.PNG\n"
)

func TestOBJMaterials(t *testing.T) {
	model, _ := load(t, "levels/a.obj", objDressed, "levels/my level.mtl", mtlDressed, "pictures/Old Oak.png", picture(1))
	glass, wood := model.Nodes[0].Parts[0], model.Nodes[0].Parts[1]
	if len(glass.Triangles) != 2 || len(glass.Vertices) != 4 || glass.Material.Color != (color.NRGBA{R: 255, G: 51, A: 102}) {
		t.Errorf("glass: %+v of %+v", glass, glass.Material)
	}
	if glass.UVs[0] != (mgl32.Vec2{0.25, 0}) || glass.Normals[0] != (mgl32.Vec3{0, 0, 1}) || wood.Normals != nil {
		t.Errorf("UVs %v, normals %v and %v", glass.UVs, glass.Normals, wood.Normals)
	}
	if wood.Material.Texture == nil || wood.Material.Color != (color.NRGBA{R: 255, G: 255, B: 255, A: 255}) {
		t.Errorf("wood: %+v, %v", wood.Material, model.Warnings)
	}
}

func TestOBJFindsARenamedMaterialFile(t *testing.T) {
	model, _ := load(t, "a.obj", objDressed, "a.mtl", "newmtl red glass\nKd 0.2\nnewmtl wood\nmap_Kd C:\\Users\\me\\oak.png", "Textures/oak.png", picture(1))
	if parts := model.Nodes[0].Parts; parts[0].Material.Color.B != 51 || parts[1].Material.Texture == nil {
		t.Error(model.Warnings)
	}
}

func TestOBJLoadsWithoutItsOtherFiles(t *testing.T) {
	for want, others := range map[string][]string{
		`materials of "My Level.mtl"`: nil,
		"old oak.PNG":                 {"a.mtl", mtlDressed},
		"not a PNG":                   {"a.mtl", mtlDressed, "old oak.png", "GIF"},
		"cannot hold 16000":           {"a.mtl", mtlDressed, "old oak.png", picture(16000)},
		`material "wood"`:             {"a.mtl", "newmtl red glass"},
		`material "red glass"`:        {"a.mtl", "newmtl wood"},
		"save it as UTF-8":            {"a.mtl", "n\x00e\x00w\x00"},
		"so save a.mtl as UTF-8":      {"a.mtl", "newmtl red glass\nnewmtl wood\nmap_Kd ch\xeane.png", "chêne.png", picture(1)},
		"a.mtl:2 is skipped":          {"a.mtl", "newmtl red glass\nKd red\nnewmtl wood"},
	} {
		model, whole := load(t, append([]string{"a.obj", objDressed}, others...)...)
		if len(whole.Triangles) != 3 || len(model.Warnings) != 1 || !strings.Contains(model.Warnings[0], want) {
			t.Errorf("%d triangles and %q, want 3 and %q", len(whole.Triangles), model.Warnings, want)
		}
	}
	refuses(t, "limit of 16384", "a.obj", objDressed, "a.mtl", mtlDressed, "old oak.png", picture(100_000))
}

func TestOBJVertexColors(t *testing.T) {
	model, _ := load(t, "a.obj", "v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0\nf 1 2 3\n")
	if got := fmt.Sprint(model.Nodes[0].Parts[0].Colors); got != "[[1 1 1] [1 0.5 0] [1 1 1]]" {
		t.Error(got)
	}
}

func FuzzOBJ(f *testing.F) {
	f.Add(objTriangle, "")
	f.Add(objDressed, mtlDressed)
	f.Add(polygon([]mgl64.Vec2{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}...)+"f -1 -2 \\\n-3/1/1", "")
	dot := picture(1)
	f.Fuzz(func(t *testing.T, obj, mtl string) { fuzz(t, "a.obj", obj, "a.mtl", mtl, "old oak.png", dot) })
}

func TestOBJPastTheTriangleLimitIsRefusedBeforeItIsBuilt(t *testing.T) {
	tenTriangles := "f" + strings.Repeat(" 1 2 3", 4) + " \r\n"
	// After the first triangle, on line 4, the last of these makes one too many.
	want := fmt.Sprintf("a.obj:%d: past the limit of 8000000 triangles", 4+mesh.MaxTriangles/10)
	refuses(t, want, "a.obj", objTriangle+strings.Repeat(tenTriangles, mesh.MaxTriangles/10))
}

func TestACutOffTextureIsLeftOutWithAWarning(t *testing.T) {
	pixels := image.NewGray(image.Rect(0, 0, 32, 32))
	for i := range pixels.Pix {
		pixels.Pix[i] = byte(i * i / 7)
	}
	for format, encode := range map[string]func(io.Writer, image.Image) error{
		"PNG": png.Encode, "BMP": bmp.Encode,
		"JPEG": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) },
	} {
		var file strings.Builder
		if err := encode(&file, pixels); err != nil {
			t.Fatal(err)
		}
		for size := 1; size <= file.Len(); size++ {
			model, _ := load(t, "a.obj", objDressed, "a.mtl", mtlDressed, "old oak.png", file.String()[:size])
			warned := strings.Contains(strings.Join(model.Warnings, ""), "drawn without texture")
			if warned != (size < file.Len()) {
				t.Fatalf("%d of the %d bytes of a %s: the warnings are %q", size, file.Len(), format, model.Warnings)
			}
		}
	}
}
