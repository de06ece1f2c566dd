package main

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/surefoot-go/surefoot/scenes"
)

func TestParallelWorldsEndAsEachWouldAlone(t *testing.T) {
	doc, err := load("")
	if err != nil {
		t.Fatal(err)
	}
	together, err := playAll(doc, 4, 300)
	if err != nil {
		t.Fatal(err)
	}
	hashes, jumps := map[uint64]bool{}, 0
	for seed, got := range together {
		if alone, err := play(doc, uint64(seed), 300); err != nil || alone != got {
			t.Errorf("world %d ends as %+v, but alone as %+v (%v)", seed, got, alone, err)
		}
		hashes[got.hash] = true
		jumps += got.jumps
	}
	if len(hashes) != 4 || jumps == 0 {
		t.Errorf("four bots made %d different worlds, with %d jumps", len(hashes), jumps)
	}
}

func TestASceneWithoutAHeroIsRefused(t *testing.T) {
	doc, err := scenes.LoadFS(fstest.MapFS{"empty.json": {Data: []byte(`{"version": 1}`)}}, "empty.json")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := playAll(doc, 2, 1); err == nil || !strings.Contains(err.Error(), "hero") {
		t.Errorf("the error is %v", err)
	}
}
