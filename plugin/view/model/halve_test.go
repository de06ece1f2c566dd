package model

import (
	"image"
	"slices"
	"testing"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

func TestHalvingAveragesAndKeepsAnOddEdge(t *testing.T) {
	from := image.NewNRGBA(image.Rect(0, 0, 3, 1))
	copy(from.Pix, []uint8{10, 0, 200, 0, 30, 100, 200, 0, 1, 2, 3, 4})
	if got, want := halved(from).Pix, []uint8{20, 50, 200, 0, 1, 2, 3, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestACrowdedLibraryHalvesItsPictures(t *testing.T) {
	source := use{source: &mesh.Texture{Data: encoded(t, image.NewGray(image.Rect(0, 0, 200, 200)))}}
	for budget, want := range map[int64]int{160_000: 200, 159_999: 100} {
		library := Library{MaxPixels: budget}
		if err := library.Reserve(); err != nil {
			t.Fatal(err)
		}
		library.pixels = 200 * 200
		if p, err := library.picture(source); err != nil || p.texture.Width() != want {
			t.Errorf("with a budget of %d it is not %d wide: %v", budget, want, err)
		}
	}
}
