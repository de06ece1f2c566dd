package meshfile_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// pack writes values one after another, little-endian.
func pack(values ...any) string {
	var data []byte
	for _, value := range values {
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, value); err != nil {
			panic(err)
		}
	}
	return string(data)
}

func glb(json, buffer string) string {
	json += strings.Repeat(" ", -len(json)&3)
	return "glTF" + pack(uint32(2), uint32(28+len(json)+len(buffer)), uint32(len(json))) + "JSON" + json +
		pack(uint32(len(buffer))) + "BIN\x00" + buffer
}

// squareBuffer holds the four corners of a square, each followed by a UV, and
// then the lists that square's accessors name.
func squareBuffer() string {
	return pack(
		[]float32{0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1, 0, 1, 1},
		[]uint8{0, 1, 3, 2},         // 80: indices
		[]float32{5, 6, 7},          // 84: a sparse value, or a translation
		[]float32{0, 2},             // 96: times
		[]float32{0, 0, 0, 4, 0, 0}, // 104: translations
		[]uint8{0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0},        // 128: joints
		[]uint8{255, 0, 0, 0, 0, 255, 0, 0, 51, 204, 0, 0, 0, 0, 0, 0}, // 144: weights
	)
}

// square is a document that shows the first three corners, with pairs of old
// and new text replaced.
func square(edits ...string) string {
	text := `{"asset":{"version":"2.0"},"buffers":[{"byteLength":160}],
"bufferViews":[{"buffer":0,"byteLength":80,"byteStride":20},{"buffer":0,"byteOffset":80,"byteLength":80}],
"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":4},
{"bufferView":0,"byteOffset":12,"componentType":5126,"type":"VEC2","count":4},
{"bufferView":1,"componentType":5121,"type":"SCALAR","count":4},
{"bufferView":1,"byteOffset":16,"componentType":5126,"type":"SCALAR","count":2},
{"bufferView":1,"byteOffset":24,"componentType":5126,"type":"VEC3","count":2},
{"bufferView":1,"byteOffset":48,"componentType":5121,"type":"VEC4","count":4},
{"bufferView":1,"byteOffset":64,"componentType":5121,"normalized":true,"type":"VEC4","count":4}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":4}]}],"nodes":[{"mesh":0}]}`
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(text, edits[i]) {
			panic(edits[i])
		}
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	return text
}

const (
	mode      = `"mode":4`
	oneNode   = `"nodes":[{"mesh":0}]`
	positions = `"type":"VEC3","count":4`
	oneBuffer = `{"byteLength":160}`
)

type shapeCase struct {
	edits []string
	want  []triangle
}

func shapeCases() map[string]shapeCase {
	first := triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	sparse := `,"sparse":{"count":1,"indices":{"bufferView":1,"byteOffset":1,"componentType":5121},"values":{"bufferView":1,"byteOffset":4}}`
	return map[string]shapeCase{
		"interleaved, unindexed":     {nil, []triangle{first}},
		"indexed":                    {[]string{mode, `"indices":2`}, []triangle{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}}},
		"whole numbers with a point": {[]string{mode, `"mode":4.0,"extras":"1.0"`, `"count":4`, `"count":0.4e1`}, []triangle{first}},
		"strip":                      {[]string{mode, `"mode":5`}, []triangle{first, {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}}}},
		"fan":                        {[]string{mode, `"mode":6,"indices":2`}, []triangle{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}, {{0, 0, 0}, {1, 1, 0}, {0, 1, 0}}}},
		"lines are left out":         {[]string{mode, mode + `},{"attributes":{"POSITION":0},"mode":1`}, []triangle{first}},
		"sparse":                     {[]string{positions, positions + sparse}, []triangle{{{0, 0, 0}, {5, 6, 7}, {0, 1, 0}}}},
		"sparse over zeros":          {[]string{positions, positions + sparse, `[{"bufferView":0,`, `[{`}, []triangle{{{0, 0, 0}, {5, 6, 7}, {0, 0, 0}}}},
		"shape key":                  {[]string{mode + `}]`, `"targets":[{"POSITION":0}]}],"weights":[0.5]`}, []triangle{{{0, 0, 0}, {1.5, 0, 0}, {0, 1.5, 0}}}},
		"a node's own weights": {
			[]string{mode + `}]`, `"targets":[{"POSITION":0}]}],"weights":[0.5]`, oneNode, `"nodes":[{"mesh":0,"weights":[1]},{"mesh":0},{"mesh":0,"weights":[0]}]`},
			[]triangle{{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}}, {{0, 0, 0}, {1.5, 0, 0}, {0, 1.5, 0}}, first},
		},
		"a third set of joints": {
			append(skinned(), `"WEIGHTS_0":6`, `"WEIGHTS_0":7,"JOINTS_1":5,"WEIGHTS_1":7,"JOINTS_2":5,"WEIGHTS_2":6`,
				"}],\n\"meshes\"", `},{"componentType":5126,"type":"VEC4","count":4}],"meshes"`),
			[]triangle{{{0, 0, 0}, {1, 0, 10}, {0, 1, 8}}},
		},
		"child before parent": {
			[]string{oneNode, `"nodes":[{"mesh":0,"translation":[1,0,0],"scale":[2,1,1]},{"children":[0],"rotation":[0,0,1,1],"translation":[0,0,9]}]`},
			[]triangle{{{0, 1, 9}, {0, 3, 9}, {-1, 1, 9}}},
		},
		"mirrored instance": {[]string{oneNode, `"nodes":[{"mesh":0},{"mesh":0,"scale":[-1,1,1]}]`}, []triangle{first, {{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}}}},
		"sheared":           {[]string{oneNode, `"nodes":[{"mesh":0,"matrix":[1,0,0,0,3,1,0,0,0,0,1,0,0,0,2,1]}]`}, []triangle{{{0, 0, 2}, {1, 0, 2}, {3, 1, 2}}}},
		"the default scene": {[]string{oneNode, `"scene":1,"scenes":[{"nodes":[0]},{"nodes":[1,1]}],"nodes":[{"mesh":0,"scale":[9,9,9]},{"mesh":0}]`}, []triangle{first}},
		"instancing extension": {
			[]string{oneNode, `"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":4}}}}]`},
			[]triangle{first, {{4, 0, 0}, {5, 0, 0}, {4, 1, 0}}},
		},
		"skinned": {skinned(), []triangle{{{0, 0, 0}, {1, 0, 10}, {0, 1, 8}}}},
	}
}

func skinned() []string {
	return []string{`"POSITION":0`, `"POSITION":0,"JOINTS_0":5,"WEIGHTS_0":6`, oneNode,
		`"skins":[{"joints":[1,2]}],"nodes":[{"mesh":0,"skin":0,"translation":[7,7,7]},{},{"translation":[0,0,10]}],
"animations":[{"samplers":[{"input":3,"output":4,"interpolation":"STEP"}],"channels":[{"sampler":0,"target":{"node":2,"path":"translation"}}]}]`}
}

func textured() []string {
	return []string{`"POSITION":0`, `"POSITION":0,"TEXCOORD_1":1`, mode, `"material":0`, oneNode, oneNode + `,
"materials":[{"alphaMode":"BLEND","doubleSided":true,"pbrMetallicRoughness":{"baseColorFactor":[1,0.2140,0,0.4],"baseColorTexture":{"index":0,
"extensions":{"KHR_texture_transform":{"texCoord":1,"offset":[0,1],"rotation":1.57079632679,"scale":[0.5,0.5]}}}}}],
"textures":[{"source":0,"sampler":0}],"samplers":[{"magFilter":9728,"wrapT":33071}],"images":[{"uri":"../textures/old%20oak.png"}]`}
}

func TestGLTFShapes(t *testing.T) {
	for name, c := range shapeCases() {
		t.Run(name, func(t *testing.T) {
			_, whole := load(t, "a.GLB", glb(square(c.edits...), squareBuffer()))
			expectTriangles(t, whole, c.want...)
		})
	}
}

func TestGLTFBuffersAnywhere(t *testing.T) {
	encoded := base64.StdEncoding.EncodeToString([]byte(squareBuffer()))
	for _, uri := range []string{
		"data:application/gltf-buffer;base64," + encoded, "data:application/octet-stream;base64," + encoded,
		"my%20data.bin", "./my data.bin", `..\\levels\\My Data.BIN`,
	} {
		text := "\ufeff" + square(oneBuffer, `{"byteLength":160,"uri":"`+uri+`"}`)
		_, whole := load(t, "levels/a.gltf", text, "levels/my data.bin", squareBuffer())
		expectTriangles(t, whole, triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}})
	}
}

func TestGLTFMaterial(t *testing.T) {
	file := glb(square(textured()...), squareBuffer())
	model, _ := load(t, "levels/a.glb", file, "textures/old oak.png", picture(1))
	part := model.Nodes[0].Parts[0]
	if m := part.Material; m.Color != (color.NRGBA{R: 255, G: 127, A: 102}) || !m.DoubleSided || !m.Translucent || m.Cutout {
		t.Errorf("material %+v", m)
	}
	if texture := part.Material.Texture; !texture.Pixelated || texture.WrapU != mesh.Repeat || texture.WrapV != mesh.Clamp {
		t.Errorf("texture %+v", texture)
	}
	// This transform picks the picture's lower left quarter, turned by a right angle.
	for i, want := range []mgl32.Vec2{{0, 1}, {0, 0.5}, {0.5, 1}} {
		if part.UVs[i].Sub(want).Len() > 1e-6 {
			t.Errorf("UV %d is %v, want %v", i, part.UVs[i], want)
		}
	}
	if model, _ = load(t, "a.glb", file); len(model.Warnings) != 1 || !strings.Contains(model.Warnings[0], "oak.png") {
		t.Errorf("without its texture: %q", model.Warnings)
	}
}

func TestGLTFClip(t *testing.T) {
	model, _ := load(t, "a.glb", glb(square(skinned()...), squareBuffer()))
	clip := model.Clips[0]
	if c := clip.Channels[0]; !slices.Equal(model.ClipNames(), []string{"clip0"}) || clip.Duration != 2 || c.Node != 2 || c.At(1.9)[0] != 0 || c.At(2)[0] != 4 {
		t.Errorf("got %+v", clip)
	}
}

func TestGLTFPartsKeepOnlyTheirOwnVertices(t *testing.T) {
	model, _ := load(t, "a.glb", glb(square(mode, `"indices":2`), squareBuffer()))
	if count := len(model.Nodes[0].Parts[0].Vertices); count != 3 {
		t.Errorf("%d vertices for one triangle", count)
	}
}

func TestGLTFRefusals(t *testing.T) {
	var chain strings.Builder
	for i := range 1001 {
		fmt.Fprintf(&chain, `{"children":[%d]},`, i+1)
	}
	for want, edits := range map[string][]string{
		"KHR_draco_mesh_compression":       {oneNode, oneNode + `,"extensionsRequired":["KHR_materials_unlit","KHR_draco_mesh_compression"]`},
		"plugin/mesh/compressed":           {`[{"bufferView":0,`, `[{`, mode, `"extensions":{"KHR_draco_mesh_compression":{}}`},
		"EXT_meshopt_compression: load it": {oneNode, oneNode + `,"extensionsRequired":["EXT_meshopt_compression"]`},
		`glTF "3.0"`:                       {`"2.0"`, `"3.0"`},
		"as in glTF 1.0":                   {oneNode, `"nodes":{}`},
		"line 10 of its JSON":              {oneNode, `"nodes":[}`},
		"node 1 is inside itself":          {oneNode, `"nodes":[{"mesh":0},{"children":[2]},{"children":[1]}]`},
		"node 0 is a child twice":          {oneNode, `"nodes":[{"mesh":0},{"children":[0,0]}]`},
		"limit of 1000 deep":               {oneNode, `"nodes":[` + chain.String() + `{"mesh":0}]`},
		"limit of 1000000 entries":         {oneNode, `"nodes":[` + strings.Repeat("{},", mesh.MaxNodes) + `{"mesh":0}]`},
		"shows 9000000 triangles":          {positions, `"type":"VEC3","count":27000`, oneNode, `"nodes":[` + strings.Repeat(`{"mesh":0},`, 999) + `{"mesh":0}]`},
		"claims 21000000 entries, mor":     {positions, `"type":"VEC3","count":21000000`},
		"with no data, past the limit":     {positions, `"type":"VEC3","count":21000000`, `[{"bufferView":0,`, `[{`},
		"160 of its 4000000000 bytes":      {oneBuffer, `{"byteLength":4000000000}`},
		"view 0 reaches past":              {`"byteLength":80`, `"byteOffset":9223372036854775807,"byteLength":80`},
		"uses vertex 3 of 3":               {positions, `"type":"VEC3","count":3`, mode, `"indices":2`},
		"2 numbers in each entry":          {`"POSITION":0`, `"POSITION":1`},
		"2 of the 4 entries":               {`"POSITION":0`, `"POSITION":0,"NORMAL":4`},
		"mesh 1 is used but not there":     {oneNode, `"nodes":[{"mesh":1}]`},
		"node 1 is null":                   {oneNode, `"nodes":[{"mesh":0},null]`},
		`"gone.bin": file does not`:        {oneBuffer, `{"byteLength":160,"uri":"gone.bin"}`},
		"follows joint 1":                  append(skinned(), `[1,2]`, `[1]`),
		"empty":                            {mode, `"mode":0`},
	} {
		refuses(t, want, "a.glb", glb(square(edits...), squareBuffer()))
	}
}

func TestGLBCutAnywhereIsRefused(t *testing.T) {
	file := glb(square(), squareBuffer())
	for length := 4; length < len(file); length += 37 {
		refuses(t, "cut off", "a.glb", file[:length])
	}
	refuses(t, "cut off", "a.gltf", square()[:200])
	refuses(t, "a chunk claims", "a.glb", file[:12]+pack(uint32(1<<32-1))+file[16:])
}

func FuzzGLTF(f *testing.F) {
	for _, c := range shapeCases() {
		f.Add(square(c.edits...), squareBuffer())
	}
	f.Add(square(textured()...), squareBuffer())
	f.Add(glb(square(), squareBuffer()), "")
	dot := picture(1)
	f.Fuzz(func(t *testing.T, json, buffer string) {
		if buffer != "" {
			json = glb(json, buffer)
		}
		fuzz(t, "a.glb", json, "old oak.png", dot)
	})
}

func TestGLTFHiddenNodesStillCollide(t *testing.T) {
	model, whole := load(t, "a.glb", glb(square(oneNode,
		`"extensionsRequired":["KHR_node_visibility"],"nodes":[{"mesh":0,"extensions":{"KHR_node_visibility":{"visible":false}}},{"extensions":{"KHR_node_visibility":{}}}]`), squareBuffer()))
	if !model.Nodes[0].Hidden || model.Nodes[1].Hidden || len(whole.Triangles) != 1 {
		t.Errorf("got %+v", model.Nodes)
	}
}
