package scenes_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/scenes"
)

// loadUpload reads a stranger's scene. No path or link in it leads out of folder.
func loadUpload(folder, name string) (*scenes.Document, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return scenes.LoadFS(root.FS(), name)
}

// A server opens a scene that it does not trust through an os.Root.
func ExampleLoadFS_confined() {
	doc, err := loadUpload("testdata/format1", "plain.json")
	if err != nil {
		log.Fatal(err)
	}
	scene, err := doc.Build(scenes.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer scene.Close()
	fmt.Println(scene.Character("hero") != nil)
	// Output: true
}

func TestAnUploadReadsNothingOutsideItsFolder(t *testing.T) {
	outside := t.TempDir()
	t.Chdir(outside)
	must(t, write("secret.obj", triangle), write("secret.json", "{}"), write("secret.mtl", "newmtl m\nKd 1 0 0\n"), os.Mkdir("upload", 0o777))
	must(t, write("upload/own.obj", triangle))
	outer, inner := []string{"../secret.obj", `..\secret.obj`, filepath.Join(outside, "secret.obj")}, "own.obj"
	if link(t, "../secret.obj", "upload/link.obj") {
		must(t, os.Symlink("..", "upload/up"), os.Symlink("../secret.json", "upload/link.json"),
			os.Symlink("../secret.mtl", "upload/link.mtl"), os.Symlink("own.obj", "upload/inside.obj"))
		outer, inner = append(outer, "link.obj", "LINK.obj", "up/secret.obj"), "inside.obj"
	}
	load := func(model string) (*scenes.Document, error) {
		must(t, write("upload/s.json", fmt.Sprintf(`{"nodes": [{"model": %q}]}`, model)))
		return loadUpload("upload", "s.json")
	}
	for _, model := range outer {
		if _, err := load(model); err == nil {
			t.Errorf("%s is read", model)
		}
		if _, err := scenes.Load("upload/s.json"); err != nil {
			t.Errorf("%s does not lead to the file: %v", model, err)
		}
	}
	for _, library := range []string{"../secret.mtl", "link.mtl", "up/secret.mtl"} {
		must(t, write("upload/painted.obj", "mtllib "+library+"\nusemtl m\n"+triangle))
		if doc, err := load("painted.obj"); err == nil && !strings.Contains(fmt.Sprint(doc.Warnings()), "without the materials") {
			t.Errorf("%s is read", library)
		}
	}
	if _, err := loadUpload("upload", "link.json"); err == nil {
		t.Error("a scene that is a link is read")
	}
	_, err := load(inner)
	must(t, err)
}
