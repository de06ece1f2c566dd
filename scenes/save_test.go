package scenes_test

import (
	"errors"
	"os"
	"runtime"
	"testing"

	"github.com/surefoot-go/surefoot/scenes"
)

const (
	triangle = "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n"
	modelled = `{"nodes": [{"model": "a.obj"}]}`
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func write(name, text string) error { return os.WriteFile(name, []byte(text), 0o666) }

// link makes a symbolic link, unless the system cannot: Windows asks for a privilege, and Wine only pretends.
func link(t *testing.T, target, name string) bool {
	t.Helper()
	err := os.Symlink(target, name)
	if _, missing := os.Lstat(name); missing != nil && runtime.GOOS == "windows" {
		return false
	}
	must(t, err)
	return true
}

func TestSaveOverwritesNoOneElsesWork(t *testing.T) {
	for name, load := range map[string]func() (*scenes.Document, error){
		"Load":   func() (*scenes.Document, error) { return scenes.Load("s.json") },
		"LoadFS": func() (*scenes.Document, error) { return scenes.LoadFS(os.DirFS("."), "s.json") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			must(t, write("s.json", modelled), write("a.obj", triangle), write("copy.json", "old"))
			paths := []string{"s.json", "copy.json"}
			if link(t, "s.json", "link.json") {
				paths = append(paths, "link.json")
			}
			doc, err := load()
			must(t, err, doc.Save("copy.json"), doc.Save("copy.json"))
			must(t, write("s.json", "theirs"), write("copy.json", "theirs"))
			for _, path := range paths {
				err := doc.Save(path)
				if text, _ := os.ReadFile(path); !errors.Is(err, scenes.ErrEditedOutside) || string(text) != "theirs" {
					t.Errorf("%s holds %q after %v", path, text, err)
				}
			}
			err = doc.Save("a.obj")
			if text, _ := os.ReadFile("a.obj"); err == nil || string(text) != triangle {
				t.Errorf("the model holds %q after %v", text, err)
			}
			must(t, os.Remove("s.json"), doc.Save("s.json"), doc.Save("s.json"))
		})
	}
}
