package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
)

func TestNoOutputReplacesAFileThatWasRead(t *testing.T) {
	t.Chdir(t.TempDir())
	var picture bytes.Buffer
	err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1)))
	inputs := map[string]string{
		"s.json": `{"nodes": [{"model": "a.obj"}, {"model": "b.gltf"}]}`,
		"a.obj":  "mtllib A.MTL\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 0 1\nvt 0 0\nf 1/1 2/1 3/1\nusemtl n\nf 1/1 3/1 2/1\n",
		"a.mtl":  "newmtl m\nmap_Kd a.png\nnewmtl n\nmap_Kd cut.png\n",
		"a.png":  picture.String(), "cut.png": "\x89PNG",
		"b.gltf": `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
			"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
			"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "b.bin", "byteLength": 36}]}`,
		"b.bin": strings.Repeat("\x00\x00\x80\x3f"+strings.Repeat("\x00", 12), 3)[:36],
	}
	for name, text := range inputs {
		err = errors.Join(err, os.WriteFile(name, []byte(text), 0o666), os.Symlink(name, "soft-"+name), os.Link(name, "hard-"+name))
	}
	if err = errors.Join(err, os.Symlink(".", "here")); err != nil {
		t.Fatal(err)
	}
	for name, text := range inputs {
		for _, command := range []string{"shot s.json -o", "run s.json --trace", "bench s.json --cpuprofile"} {
			for _, prefix := range []string{"", "here/./", "soft-", "hard-"} {
				_, log := demo(t, exitRefused, fmt.Sprintf("%s %s%s --seconds 0.1", command, prefix, name))
				if now, _ := os.ReadFile(name); string(now) != text || !strings.Contains(log, "the scene is read from this file") {
					t.Fatalf("%s %s%s: it says %q", command, prefix, name, log)
				}
			}
		}
	}
	for range 2 { // an old output is no input
		demo(t, exitDone, "run s.json --seconds 0.1 --trace t.jsonl")
	}
}
