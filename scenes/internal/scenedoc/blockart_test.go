package scenedoc

import (
	"slices"
	"testing"
)

func TestImagesAreAmongTheFilesThatWereRead(t *testing.T) {
	got := mustParse(t, string(fixture(t, "art.json"))).Files()
	if want := []string{"bark.png", "fern.png", "rings.png"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
