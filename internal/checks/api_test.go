package checks

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite api/v1.txt from the exported names")

const listingPath = root + "/api/v1.txt"

func TestPublicAPI(t *testing.T) {
	api := readAPI(t, root)
	for _, name := range api.uncommented {
		t.Errorf("%s has no doc comment", name)
	}
	for _, name := range api.internal {
		t.Errorf("%s is an internal package, so users cannot name the type of it that is exported", name)
	}
	if *update {
		writeListing(t, listingPath, api.lines)
	}
	listed := readListing(t, listingPath)
	if len(listed) == 0 {
		t.Fatal("api/v1.txt is missing or empty: restore it, or make it with `make api`")
	}
	for _, line := range without(listed, api.lines) {
		t.Errorf("removed or changed, which may break users' programs; restore it, or accept that with `make api`: %s", line)
	}
	for _, line := range without(api.lines, listed) {
		t.Errorf("not in api/v1.txt; unexport it, or promise to keep it with `make api`: %s", line)
	}
}

// readListing returns the sorted lines of a listing, and none if there is no file.
func readListing(t *testing.T, path string) []string {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return slices.Sorted(strings.FieldsFuncSeq(readText(t, path), func(r rune) bool { return r == '\n' }))
}

// writeListing replaces a listing in one step.
func writeListing(t *testing.T, path string, lines []string) {
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = os.WriteFile(path+".draft", []byte(strings.Join(lines, "\n")+"\n"), 0o644)
	}
	if err == nil {
		err = os.Rename(path+".draft", path)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func without(lines, sorted []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(sorted, line)
		return found
	})
}

func TestListingIsRewritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "api", "v1.txt")
	writeListing(t, path, []string{"kept", "removed"})
	now := []string{"added", "kept"}
	expectLines(t, without(readListing(t, path), now), "removed")
	writeListing(t, path, now)
	expectLines(t, readListing(t, path), "added", "kept")
}

func TestListingOfASample(t *testing.T) {
	// The sample gets its go.mod here: with one in the tree, Go refuses an archive of it as a module zip.
	sample := t.TempDir()
	if err := os.CopyFS(sample, os.DirFS("testdata/sample")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(sample, "go.mod"), []byte("module sample\n\ngo 1.26.0\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	api := readAPI(t, sample)
	expectLines(t, api.lines, readListing(t, "testdata/sample/listing.txt")...)
	expectLines(t, api.uncommented, "bare: Bare", "bare: the package", "shop: Cart.Owner", "shop: Cart.Weigh", "shop: Open", "shop: Price.Cents")
}
