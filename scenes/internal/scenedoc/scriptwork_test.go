package scenedoc

import (
	"fmt"
	"strings"
	"testing"
)

func TestAScriptCannotMultiplyTheScene(t *testing.T) {
	const slab = `"fill": {"block": "air", "from": [0, 0, 0], "to": [2047, 0, 2047]}` // 16,384 chunks
	for _, c := range []struct {
		entry string // # is its number
		most  int
		want  string
	}{
		{`"at": #, "snapshot": "s#"`, 25, "26 snapshots of 40000 characters and moving bodies are past the limit"},
		{`"at": 0, "snapshot": "s"`, 100, "this tick's snapshots, restores and blasts"},
		{`"at": 0, "blast": {"center": [0, 0, 0]}`, 100, "this tick's snapshots, restores and blasts"},
		{`"at": #, "snapshot": "s#", ` + slab, 9, "more copies of filled chunks than the limit"},
		{`"at": #, "snapshot": "s", ` + slab, 300, ""},
	} {
		for count, want := range map[int]string{c.most: "", c.most + 1: c.want} {
			var script string
			for i := range count {
				script += "{" + strings.ReplaceAll(c.entry, "#", fmt.Sprint(i)) + "},"
			}
			_, err := parse(`{"nodes": [{"shape": {}, "body": {"type": "dynamic"}, "copies": {"count": [200, 1, 200]}}], "script": [` + script + `]}`)
			if (err != nil) != (want != "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n")) {
				t.Errorf("%d of %s: %v", count, c.entry, err)
			}
		}
	}
}

func TestCopiesOfAHullCountEach(t *testing.T) {
	for copies, refused := range map[int]bool{5000: false, 5001: true} {
		_, err := parse(fmt.Sprintf(`{"nodes": [{"shape": {"type": "hull", "vertices": [%s]}, "copies": {"count": [%d, 1, 1]}}]}`, strings.Repeat("[0, 0, 0],", 1000), copies))
		if refused != strings.Contains(fmt.Sprint(err), "hulls, counted for each use") {
			t.Errorf("%d copies: %v", copies, err)
		}
	}
}
