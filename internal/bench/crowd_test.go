package main

import (
	"math"
	"reflect"
	"testing"
)

func TestTerracesFollowTheHills(t *testing.T) {
	const side = 40
	heights := map[[2]int]float64{}
	for _, f := range columns(side, terraceHalves).Fills {
		each := map[string]float64{"stone": 1, "slab": 0.5}[f.Block]
		for z := f.From[2]; z <= f.To[2]; z++ {
			heights[[2]int{f.From[0], z}] += each * float64(f.To[1]-f.From[1]+1)
		}
	}
	if len(heights) != side*side {
		t.Fatalf("%d columns are filled, want %d", len(heights), side*side)
	}
	for cell, height := range heights {
		want := hills(float64(cell[0]), float64(cell[1])) + 1 // columns start at -1
		if (cell[0] == 8 || cell[0] == 24) && (cell[1] == 8 || cell[1] == 24) {
			want += 4
		}
		if math.Abs(height-want) > 0.25 {
			t.Errorf("column %v holds %g m of blocks, want %g ± 0.25", cell, height, want)
		}
	}
}

func TestMeadowCoversItsSquareFacingUp(t *testing.T) {
	mesh := sheet(20, 1, hills).Shape
	for _, triangle := range mesh.Triangles {
		a, b, c := mesh.Vertices[triangle[0]], mesh.Vertices[triangle[1]], mesh.Vertices[triangle[2]]
		if up := (b[2]-a[2])*(c[0]-a[0]) - (b[0]-a[0])*(c[2]-a[2]); up != 1 {
			t.Fatalf("triangle %v covers %g m² seen from above, want 0.5", triangle, up/2)
		}
	}
	if len(mesh.Triangles) != 800 {
		t.Errorf("%d triangles, want 800", len(mesh.Triangles))
	}
}

func TestEveryControllerGetsTheSameCrowd(t *testing.T) {
	box := crowd{terrain: terraces, count: 1000, kind: "box"}
	capsule := crowd{terrain: terraces, count: 1000, kind: "capsule"}
	a, b := box.scene(6, 1), capsule.scene(6, 1)
	if box.side() != 256 || !reflect.DeepEqual(a.Script, b.Script) {
		t.Errorf("the side is %d m, want 256, and the scripts must be equal", box.side())
	}
	places := map[vec]bool{}
	for i, n := range a.Nodes {
		places[n.Position] = true
		if n.Position != b.Nodes[i].Position {
			t.Fatalf("node %d starts at %v as a box and at %v as a capsule", i, n.Position, b.Nodes[i].Position)
		}
	}
	if len(places) != 1004 {
		t.Errorf("%d different places, want 1,000 characters and 4 walls", len(places))
	}
	// Three turns each, and jumps in a fifth of those: 600, with a deviation of 22.
	if jumps := len(a.Script) - 3000; jumps < 520 || jumps > 680 {
		t.Errorf("%d jumps, want about 600", jumps)
	}
	box.idle = true
	if script := box.scene(6, 1).Script; len(script) != 0 {
		t.Errorf("an idle crowd has %d script entries", len(script))
	}
}
