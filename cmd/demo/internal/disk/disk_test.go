package disk

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/surefoot-go/surefoot/internal/files"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestCreateNeverOverwrites(t *testing.T) {
	stem := filepath.Join(t.TempDir(), "scene")
	for _, text := range []string{"first", "second"} {
		_, err := Create(stem, ".json", []byte(text), Shared)
		must(t, err)
	}
	holds(t, stem+".json", "first")
	holds(t, stem+"-2.json", "second")
}

func TestWatcherReportsEachSaveOnceItIsQuiet(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scene.json")
	must(t, os.WriteFile(path, []byte("a"), 0o644))
	var w Watcher
	w.Watch(path)
	now := time.Now()
	if w.Changed(now) {
		t.Error("reported an untouched file")
	}
	for i, save := range []func() error{
		func() error { return os.WriteFile(path, []byte("bb"), 0o644) },
		func() error { return files.Replace(path, []byte("cc"), nil) },
		func() error { return os.Remove(path) },
		func() error { return os.WriteFile(path, []byte("d"), 0o644) },
	} {
		must(t, save())
		now = now.Add(time.Minute)
		if got := [3]bool{w.Changed(now), w.Changed(now.Add(settle)), w.Changed(now.Add(2 * settle))}; got != [3]bool{1: true} {
			t.Errorf("save %d: reports %v", i, got)
		}
	}
}

func TestCreateAnywhereFallsBackOnTheTemporaryFolder(t *testing.T) {
	spare := t.TempDir()
	t.Setenv("TMPDIR", spare)
	t.Setenv("TMP", spare) // on Windows
	_, err := CreateAnywhere(filepath.Join(spare, "deleted", "scene"), ".json", []byte("work"))
	must(t, err)
	holds(t, filepath.Join(spare, "scene.json"), "work")
}
