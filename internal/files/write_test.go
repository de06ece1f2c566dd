package files

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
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
