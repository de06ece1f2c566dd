package compressed_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/mesh/compressed"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/codec"
	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
)

// Each file in testdata holds the saddle y = xz/10, with a vertex at each whole x
// and z from 0 to 4. Its UV is (x/4, z/4) and its alpha x/5, and a clip of one
// second turns it to the quaternion (0, 0.6, 0, 0.8). gltfpack made the meshopt
// file, and glTF Transform the two Draco ones.
func samples() map[string]string {
	const draco = "KHR_draco_mesh_compression"
	return map[string]string{"edgebreaker": draco, "sequential": draco, "meshopt": "EXT_meshopt_compression"}
}

func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name + ".glb")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func load(data []byte, decoders meshfile.Decoders) (*mesh.Model, error) {
	loader := meshfile.Loader{Decoders: decoders}
	return loader.Load(fstest.MapFS{"a.glb": {Data: data}}, "a.glb")
}

// edited replaces what matches a pattern in a GLB's JSON.
func edited(data []byte, pattern, replacement string) []byte {
	end := 20 + binary.LittleEndian.Uint32(data[12:])
	text := regexp.MustCompile(pattern).ReplaceAll(data[20:end], []byte(replacement))
	file := bytes.Join([][]byte{data[:20], text, data[end:]}, nil)
	binary.LittleEndian.PutUint32(file[8:], uint32(len(file)))
	binary.LittleEndian.PutUint32(file[12:], uint32(len(text)))
	return file
}

func ExampleDecoders() {
	assets := os.DirFS("testdata")

	loader := meshfile.Loader{Decoders: compressed.Decoders()}
	level, err := loader.Load(assets, "meshopt.glb")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(level.Files)
	// Output: [meshopt.glb]
}

func TestTheSaddleComesBack(t *testing.T) {
	for name := range samples() {
		model, err := load(sample(t, name), compressed.Decoders())
		if err != nil {
			t.Fatal(name, err)
		}
		whole, err := model.Mesh()
		if err != nil || len(whole.Vertices) != 25 || len(whole.Triangles) != 32 {
			t.Fatal(name, whole, err)
		}
		part := model.Nodes[len(model.Nodes)-1].Parts[0]
		for i, v := range whole.Vertices {
			x, z := float32(math.Round(v[0])), float32(math.Round(v[2]))
			if (mgl32.Vec3{float32(v[0]) - x, float32(v[1]) - x*z/10, float32(v[2]) - z}).Len() > 0.002 ||
				part.Normals[i].Sub(mgl32.Vec3{-z / 10, 1, -x / 10}.Normalize()).Len() > 0.02 ||
				part.UVs[i].Sub(mgl32.Vec2{x / 4, z / 4}).Len() > 0.002 || mgl32.Abs(part.Alphas[i]-x/5) > 0.005 {
				t.Errorf("%s: %v has the normal %v, UV %v and alpha %v", name, v, part.Normals[i], part.UVs[i], part.Alphas[i])
			}
		}
		for _, c := range whole.Triangles {
			a := whole.Vertices[c[0]]
			if up := whole.Vertices[c[1]].Sub(a).Cross(whole.Vertices[c[2]].Sub(a))[1]; math.Abs(up-1) > 0.01 {
				t.Errorf("%s: triangle %v is not half a cell, facing up", name, c)
			}
		}
		if turn := model.Clips[0].Channels[0].At(1); turn.Sub(mgl32.Vec4{0, 0.6, 0, 0.8}).Len() > 0.002 {
			t.Errorf("%s: the clip ends at %v", name, turn)
		}
	}
}

func TestWithoutDecodersTheErrorNamesThem(t *testing.T) {
	for name, extension := range samples() {
		for _, data := range [][]byte{sample(t, name), edited(sample(t, name), "extensionsRequired", "extras")} {
			_, err := load(data, meshfile.Decoders{})
			if err == nil || !strings.Contains(err.Error(), extension) || !strings.Contains(err.Error(), "plugin/mesh/compressed") {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestFalseClaimsAreRefused(t *testing.T) {
	for _, c := range [][4]string{
		{"meshopt", `"count":25}`, `"count":2000000000}`, "cannot hold"},
		{"meshopt", `"byteStride":\d+,"mode"`, `"byteStride":3,"mode"`, "do not fit mode"},
		{"meshopt", `OCTAHEDRAL`, `QUATERNION`, "do not fit mode"},
		{"edgebreaker", `"count":96`, `"count":9`, "more than the 3 triangles"},
		{"sequential", `"count":96`, `"count":9`, "more than the 3 triangles"},
	} {
		if _, err := load(edited(sample(t, c[0]), c[1], c[2]), compressed.Decoders()); err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("%q: %v", c, err)
		}
	}
}

func TestDracoTakesNoMoreThanItIsAllowed(t *testing.T) {
	draco := codec.Open(codec.Sealed(compressed.Decoders())).Draco
	vast := binary.AppendUvarint([]byte("DRACO\x02\x02\x01\x00\x00\x00\x01"), 4e9) // a triangle on four billion points
	if _, err := draco(vast, 1, 1<<30); !errors.Is(err, files.ErrLimit) {
		t.Errorf("points: %v", err)
	}
	// The saddle's 25 points have 12 numbers each, of four bytes while they are decoded.
	data := sample(t, "sequential")
	data = data[bytes.Index(data, []byte("DRACO")):]
	for bytes, want := range map[int64]error{1199: files.ErrLimit, 1200: nil} {
		if _, err := draco(data, 32, bytes); !errors.Is(err, want) {
			t.Errorf("%d bytes: %v", bytes, err)
		}
	}
}

func TestDamagedDataGivesAModelOrAMessage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name := range samples() {
		sound := sample(t, name)
		start := 28 + int(binary.LittleEndian.Uint32(sound[12:]))
		for range 500 {
			data := bytes.Clone(sound)
			data[start+random.IntN(len(data)-start)] = byte(random.Uint32())
			if _, err := load(data, compressed.Decoders()); err != nil && !strings.HasPrefix(err.Error(), "a.glb: ") {
				t.Fatal(err)
			}
		}
	}
}
