package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A hull against a box must give what the box's own exact tests give, with the two roles changed.
func TestAHullMeetsABoxAsTheBoxMeetsIt(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	within := func(size float64) Vec {
		return Vec{r.Float64() - 0.5, r.Float64() - 0.5, r.Float64() - 0.5}.Scale(size)
	}
	overlaps, hits := 0, 0
	for i := range 4000 {
		source := BoxHull(Around(Vec{}, within(2).Abs().Add(Splat(0.01))))
		if i%4 == 0 {
			source = CylinderHull(0.1+r.Float64(), 0.1+r.Float64())
		}
		hull, turn := new(Hull), within(6)
		if i%3 == 0 {
			turn.X, turn.Z = 0, 0 // parallel faces make flat simplices
		}
		hull.SetTurned(source, Turn(turn))
		hull.Bevel()
		form := Piece{Kind: HullPiece}
		form.SetHull(hull, within(4))
		box := Volume{Half: within(2).Abs().Add(Splat(0.01))}
		other := Piece{Bounds: Around(Vec{}, box.Half)}

		want, _ := box.Gap(&form, Vec{})
		if got, _ := form.GapTo(&other, Vec{}); want < 0 && math.Abs(got-want) > 1e-6 || got < want-1e-6 {
			t.Fatalf("case %d: the gap is %v, want %v", i, got, want)
		}
		if want < 0.01 {
			overlaps++
			continue
		}
		move := within(3).Step(form.A, -2)
		wantT, _, wantHit := box.Sweep(&form, Vec{}, move.Neg(), 1)
		gotT, normal, hit := form.SweepTo(&other, Vec{}, move, 1)
		if hit != wantHit || hit && math.Abs((gotT-wantT)*move.Dot(normal)) > 2*Graze {
			t.Fatalf("case %d: hit %v at %v, want %v at %v", i, hit, gotT, wantHit, wantT)
		}
		if hit {
			hits++
			point := form.PointOn(&other, move.Scale(gotT), normal).Step(move, -gotT)
			if distance, _, _ := form.Nearest(point, point); math.Abs(distance) > 10*Graze {
				t.Fatalf("case %d: the point is %v m from the hull", i, distance)
			}
		}
	}
	if overlaps < 200 || hits < 200 {
		t.Errorf("only %d overlaps and %d hits were tried", overlaps, hits)
	}
}
