package files

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestReplace(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "a.json"), filepath.Join(dir, "link.json")
	if err := errors.Join(os.WriteFile(path, []byte("theirs"), 0o640), os.Symlink(path, link)); err != nil {
		t.Fatal(err)
	}
	holds := func(want string) {
		t.Helper()
		text, _ := os.ReadFile(path)
		info, _ := os.Stat(path)
		if entries, _ := os.ReadDir(dir); string(text) != want || info.Mode().Perm() != 0o640 || len(entries) != 2 {
			t.Errorf("the file holds %q with mode %v, beside %v", text, info.Mode(), entries)
		}
	}
	if err := Replace(link, []byte("ours"), []byte("old")); !errors.Is(err, ErrEditedOutside) {
		t.Errorf("an outside edit gives %v", err)
	}
	holds("theirs")
	if err := Replace(link, []byte("ours"), []byte("theirs")); err != nil {
		t.Error(err)
	}
	holds("ours")
}

func TestReplaceClearsStaleDraftsAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	const stale, fresh = ".scene-00000000000000ab.tmp", ".scene-00000000000000cd.tmp"
	names := []string{stale, fresh, ".scene-ab.tmp", stale + ".bak", "notes.tmp"}
	for _, name := range names {
		err := os.WriteFile(name, nil, 0o600)
		if name != fresh {
			err = errors.Join(err, os.Chtimes(name, time.Time{}, time.Now().Add(-time.Hour)))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := Replace("a.json", []byte("{}"), nil); err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		if _, err := os.Stat(name); (err != nil) != (name == stale) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
