package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestABoxHullActsAsTheTurnedHull(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	vec := func(size float64) Vec {
		return Vec{random.Float64(), random.Float64(), random.Float64()}.Sub(Splat(0.5)).Scale(size)
	}
	for i := range 2000 {
		box, turn := OrientedBox{Half: vec(2).Abs().Add(Splat(0.1))}, Turn(vec(9))
		if i%2 == 0 {
			turn = Turn(Vec{Y: random.Float64()})
		}
		box.Axes.Set(turn)
		var direct, general Piece
		var a, b Hull
		a.SetBox(box)
		b.SetTurned(BoxHull(Around(Vec{}, box.Half)), turn)
		b.Bevel()
		direct.Kind, general.Kind = HullPiece, HullPiece
		direct.SetHull(&a, Vec{X: 0.3})
		general.SetHull(&b, Vec{X: 0.3})

		from, to, volume := vec(6), vec(6), Volume{Half: vec(1).Abs()}
		if i%3 == 0 {
			to.X, to.Z = from.X, from.Z
		}
		gap, _ := volume.Gap(&direct, from)
		wantGap, _ := volume.Gap(&general, from)
		point, apart := direct.nearestOnBox(from, to)
		_, want := general.walkNearest(from, to)
		if !a.isBox() || b.isBox() || math.Abs(gap-wantGap) > 1e-9 || !apart.Sub(want).Within(1e-5) || a.Depth(point.Sub(direct.A)) < -1e-9 {
			t.Fatalf("case %d: the gap is %v, want %v; the segment is %v away, want %v", i, gap, wantGap, apart, want)
		}
	}
}
