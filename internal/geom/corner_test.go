package geom

import (
	"math"
	"testing"
)

func TestABoxDropsOnItsCornerWhereASweepEnds(t *testing.T) {
	d, sure := newDice(31), 0
	for trial := range 4000 {
		slope, rough := d.vec(0.8), d.Float64()*d.Float64()/2
		var grid [4][4]Vec
		for i := range 16 {
			x, z := float64(i/4)-1.5, float64(i%4)-1.5
			grid[i/4][i%4] = Vec{x, slope.X*x + slope.Z*z, z}.Add(d.vec(rough))
		}
		var list Pieces
		for i := range 9 {
			x, z := i/3, i%3
			list.Add(TrianglePiece, 0, 0).SetTriangle(grid[x][z], grid[x+1][z], grid[x][z+1])
			list.Add(TrianglePiece, 0, 0).SetTriangle(grid[x+1][z], grid[x][z+1], grid[x+1][z+1])
		}
		center, half := d.vec(0.5).Add(Vec{Y: 4}), d.vec(0.5).Abs().Add(Splat(0.05))
		var got Hit
		if !list.DropCorner(&got, center, half, Vec{-slope.X, 1, -slope.Z}.Step(d.vec(1), 0.2), 8) {
			continue
		}
		sure++
		const brushed = 4 * Graze // a sweep passes an edge by Graze, and no slope here rises by over 3.5
		if want := list.Cast(Volume{Half: half}, center, Vec{Y: -8}); 8*math.Abs(got.T-want.T) > brushed || !got.Normal.Sub(list[got.Piece].FaceNormal(UnitY())).Within(1e-9) {
			t.Fatalf("trial %d: it drops to %+v, and a sweep to %+v", trial, got, want)
		}
	}
	if sure < 1000 {
		t.Errorf("it was sure in only %d trials", sure)
	}
}
