package meshfile_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"io/fs"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
)

// folder makes a file system of names and contents in turn.
func folder(namesAndData ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(namesAndData); i += 2 {
		fsys[namesAndData[i]] = &fstest.MapFile{Data: []byte(namesAndData[i+1])}
	}
	return fsys
}

// load reads the first of the files.
func load(t testing.TB, files ...string) (*mesh.Model, *mesh.Mesh) {
	t.Helper()
	model, err := meshfile.Load(folder(files...), files[0])
	if err != nil {
		t.Fatal(err)
	}
	whole, err := model.Mesh()
	if err != nil {
		t.Fatal(err)
	}
	return model, whole
}

// refuses checks the message for the first of the files, and that the refusal
// took little memory beyond the file itself.
func refuses(t *testing.T, want string, files ...string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := meshfile.Load(folder(files...), files[0])
	runtime.ReadMemStats(&after)
	if err == nil || !strings.HasPrefix(err.Error(), files[0]+":") || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want the file's name and %q", err, want)
	}
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 8<<20+4*uint64(len(files[1])) {
		t.Errorf("%q took %d bytes", want, taken)
	}
}

type triangle [3]mgl64.Vec3

func corners(m *mesh.Mesh) (all []triangle) {
	for _, t := range m.Triangles {
		all = append(all, triangle{m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]})
	}
	return all
}

// area points along the triangle's normal.
func (t triangle) area() mgl64.Vec3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Mul(0.5) }

func expectTriangles(t *testing.T, m *mesh.Mesh, want ...triangle) {
	t.Helper()
	got := corners(m)
	same := len(got) == len(want)
	for i := 0; same && i < 3*len(want); i++ {
		same = got[i/3][i%3].Sub(want[i/3][i%3]).Len() < 1e-6
	}
	if !same {
		t.Errorf("got %v, want %v", got, want)
	}
}

// picture is a PNG of one pixel whose header claims a size.
func picture(side uint32) string {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		panic(err)
	}
	data := file.Bytes()
	binary.BigEndian.PutUint32(data[16:], side)
	binary.BigEndian.PutUint32(data[20:], side)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return string(data)
}

func TestRefusesWhatIsNoModel(t *testing.T) {
	refuses(t, "export it as .glb, .gltf or .obj", "level.fbx", "x")
	refuses(t, "empty", "level.glb", "")
	refuses(t, "empty", "level.gltf", " \n")
	refuses(t, "git lfs pull", "level.glb", "version https://git-lfs.github.com/spec/v1\n")
	refuses(t, "neither glTF nor GLB", "level.glb", "<html>")
	refuses(t, "not a text file", "level.obj", "\x64\x86\x03\x00\x00\x00")
	if _, err := meshfile.Load(folder(), "a/level.glb"); !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "level.glb: ") {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := meshfile.Load(folder("a.obj/b", "x"), "a.obj"); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("a folder: %v", err)
	}
	if _, err := meshfile.Load(nil, "a.obj"); err == nil {
		t.Error("no file system, and no error")
	}
}

// vast claims that each of its files holds a terabyte.
type vast struct{ fstest.MapFS }

type vastInfo struct{ fs.FileInfo }

func (vastInfo) Size() int64 { return 1 << 40 }

func (v vast) Stat(name string) (fs.FileInfo, error) {
	info, err := v.MapFS.Stat(name)
	return vastInfo{info}, err
}

func TestRefusesAVastFileUnread(t *testing.T) {
	if _, err := meshfile.Load(vast{folder("a.obj", objTriangle)}, "a.obj"); err == nil || !strings.Contains(err.Error(), "limit of 1024 MiB") {
		t.Errorf("got %v", err)
	}
}

// fuzz checks that whatever loads is a valid model, and that every refusal is
// one line that names the file.
func fuzz(t *testing.T, files ...string) {
	model, err := meshfile.Load(folder(files...), files[0])
	if err != nil {
		if !strings.HasPrefix(err.Error(), files[0]+":") || strings.ContainsAny(err.Error(), "\n\r\x1b") {
			t.Fatalf("a poor message: %q", err)
		}
		return
	}
	if whole, err := model.Mesh(); err == nil && len(whole.Triangles) == 0 {
		t.Fatal("an empty mesh")
	}
	for _, clip := range model.Clips {
		for _, channel := range clip.Channels {
			channel.At(clip.Duration / 2)
		}
	}
}
