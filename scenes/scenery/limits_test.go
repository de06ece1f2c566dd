package scenery

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/graphic"

	"github.com/surefoot-go/surefoot/scenes"
)

const corners = "v 0 0 0\nv 1 0 0\nv 0 0 1\nvt 0 0\n"

// vastPicture is a PNG whose header claims 16,384 pixels a side, and whose one pixel is shade.
func vastPicture(t *testing.T, shade uint8) []byte {
	var file bytes.Buffer
	check(t, png.Encode(&file, &image.Gray{Pix: []uint8{shade}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}))
	data := file.Bytes()
	binary.BigEndian.PutUint64(data[16:], 16384<<32|16384)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	padding := append([]byte("paDd"), make([]byte, 40_000)...) // a chunk that makes the size believable
	return slices.Concat(data[:33], binary.BigEndian.AppendUint32(nil, 40_000), binary.BigEndian.AppendUint32(padding, crc32.ChecksumIEEE(padding)), data[33:])
}

func TestWhatIsPastALimitIsRefusedBeforeItIsDrawn(t *testing.T) {
	files := fstest.MapFS{"dense.obj": {Data: []byte(corners + strings.Repeat("f 1 2 3\n", 40_001))}}
	branched, materials := "mtllib many.mtl\n"+corners, ""
	for i := range 500 {
		branched += fmt.Sprintf("usemtl m%d\nf 1 2 3\n", i)
		materials += fmt.Sprintf("newmtl m%d\n", i)
	}
	files["many.mtl"] = &fstest.MapFile{Data: []byte(materials)}
	files["branched.obj"] = &fstest.MapFile{Data: []byte(branched)}
	var different, shared []string
	for i := range 5 {
		files[fmt.Sprint(i, ".png")] = &fstest.MapFile{Data: vastPicture(t, uint8(i))}
		files[fmt.Sprint(i, ".mtl")] = &fstest.MapFile{Data: fmt.Appendf(nil, "newmtl m\nmap_Kd %d.png\n", i)}
		for name, library := range map[string]int{"own": i, "shared": 0} {
			files[fmt.Sprint(name, i, ".obj")] = &fstest.MapFile{Data: fmt.Appendf(nil, "mtllib %d.mtl\nusemtl m\n%sf 1/1 2/1 3/1\n", library, corners)}
		}
		different, shared = append(different, fmt.Sprintf(`{"model": "own%d.obj"}`, i)), append(shared, fmt.Sprintf(`{"model": "shared%d.obj"}`, i))
	}
	for nodes, want := range map[string]string{
		`{"model": "dense.obj", "copies": {"count": [5000, 1, 1]}}`:                                                                 "more triangles than the limit",
		`{"model": "dense.obj", "copies": {"count": [4999, 1, 1]}}`:                                                                 "",
		`{"model": "branched.obj", "copies": {"count": [5000, 1, 1]}}`:                                                              "more nodes and parts than the limit",
		`{"shape": {}, "texture": "conveyor", "surface": {"velocity": [1, 0, 0]}, "copies": {"count": [33000, 1, 1], "turn": 180}}`: "",
		`{"scale": [9, 1, 1], "children": [{"shape": {}, "texture": "brick", "copies": {"count": [34000, 1, 1], "turn": 180}}]}`:    "",
		strings.Join(different, ","): "textures are past the limit",
		strings.Join(shared, ","):    "",
	} {
		files["s.json"] = &fstest.MapFile{Data: []byte(`{"nodes": [` + nodes + `]}`)}
		doc, err := scenes.LoadFS(files, "s.json")
		check(t, err)
		scene, err := doc.Build(scenes.Options{})
		check(t, err)
		if err = Check(scene); want == "" {
			check(t, err)
		} else if _, drawing := New(scene, Options{}); err == nil || fmt.Sprint(drawing) != err.Error() || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "s.json:1:") {
			t.Errorf("%.60s: %v, and %v", nodes, err, drawing)
		}
		scene.Close()
	}
}

func geometriesUnder(node core.INode, found map[any]bool) map[any]bool {
	if drawn, ok := node.(graphic.IGraphic); ok {
		found[drawn.GetGeometry()] = true
	}
	for _, child := range node.Children() {
		geometriesUnder(child, found)
	}
	return found
}

func TestTintsShareTheirModelsGeometry(t *testing.T) {
	v := open(t, fstest.MapFS{
		"a.obj":  {Data: []byte(corners + "f 1 2 3\n")},
		"s.json": {Data: []byte(`{"nodes": [{"name": "all", "children": [{"model": "a.obj", "color": "#f00"}, {"model": "a.obj", "color": "#0f0"}, {"model": "a.obj"}]}]}`)},
	}, "s.json", Options{})
	v.expect("the geometries", float32(len(geometriesUnder(v.scene.Node("all"), map[any]bool{}))), 1, 1)
}

func (v *visit) labelsShown() (count float32) {
	for _, l := range v.scenery.labels.all {
		count += float32(l.material.TextureCount())
	}
	return count
}

func TestAFieldOfLabelsKeepsFewPictures(t *testing.T) {
	v := openText(t, `{"nodes": [{"position": [0, 0, 9], "label": "Sign", "copies": {"count": [500, 1, 1], "step": [0, 0, 0]}}]}`)
	for range 20 {
		v.lookFrom(vec(0, 0, 0))
	}
	v.expect("the pictures", v.labelsShown(), 1, maxLabels)
}

func TestLabelsOverlapNeitherEachOtherNorTheHUD(t *testing.T) {
	// With 90° over 1,000 pixels, they are at (500, 500), (513, 500) and (250, 250).
	v := openText(t, `{"nodes": [{"position": [0, 0, -10], "label": "Near"}, {"position": [0.5, 0, -20], "label": "Far"},
		{"position": [-5, 5, -10], "label": "Corner"}]}`)
	lens := camera.NewPerspective(1, 0.1, 100, 90, camera.Vertical)
	for _, c := range []struct {
		panel image.Rectangle
		want  string
	}{
		{image.Rect(0, 700, 300, 1000), "Near Corner"},
		{image.Rect(0, 0, 260, 260), "Near"},
		{image.Rect(440, 490, 468, 510), "Far Corner"},
	} {
		v.scenery.KeepLabelsClear(lens, image.Pt(1000, 1000), []image.Rectangle{c.panel})
		v.lookFrom(vec(0, 0, 0))
		var shown []string
		for _, l := range v.scenery.labels.all {
			shown = append(shown, l.lines[:l.shown]...)
		}
		if got := strings.Join(shown, " "); got != c.want {
			t.Errorf("with a panel at %v it shows %q, want %q", c.panel, got, c.want)
		}
	}
}

func TestPoolsThatLookAlikeShareAMaterial(t *testing.T) {
	v := openText(t, `{"nodes": [{"shape": {}, "zone": "water", "copies": {"count": [50, 1, 1]}}]}`)
	v.expect("the materials", float32(len(v.scenery.zones.water)), 1, 1)
}
