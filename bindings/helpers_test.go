package bindings

import (
	"math"
	"testing"
)

var nan, inf = math.NaN(), math.Inf(1)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T) *World {
	w := NewWorld()
	t.Cleanup(w.Close)
	return w
}

func at(x, y, z float64) Pose { return Pose{Vec{x, y, z}, Quat{W: 1}} }

func ball(w *World, mass float64) Body {
	return must(w.NewBody(BodySettings{Shape: must(w.NewShape(ShapeSettings{Type: Sphere, Half: Vec{X: 0.5}})), Mass: mass}))
}

// tuning has a step of a tenth of a second.
var tuning = Tuning{Dt: 0.1, Slop: 1e-4, Recovery: 0.5, PushSpeed: 3, PushIterations: 20}

// floor is a manifold under a ball of radius 0.5.
func floor(point Point) Manifold {
	point.Arm = Vec{Y: -0.5}
	return Manifold{B: -1, Count: 1, Normal: Vec{Y: 1}, Center: point.Arm, Most: inf, Points: [4]Point{point}}
}

// island returns a batch that is all one island.
func island(motions []Motion, manifolds []Manifold, rows ...Row) *Batch {
	return &Batch{motions, manifolds, rows, []Island{{0, int32(len(motions)), int32(len(manifolds)), int32(len(rows)), 100, 1e-6}}}
}

func cube(half float64, center Vec) (points []Vec) {
	for i := range 8 {
		side := func(bit int) float64 { return half * float64(i>>bit&1*2-1) }
		points = append(points, Vec{center.X + side(0), center.Y + side(1), center.Z + side(2)})
	}
	return points
}

// near has a tolerance that the float32 build meets too.
func near(t *testing.T, what string, got, want Vec) {
	t.Helper()
	if !(Vec{got.X - want.X, got.Y - want.Y, got.Z - want.Z}).within(2e-4) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func solve(t *testing.T, w *World, b *Batch) *Batch {
	t.Helper()
	if err := must(w.NewSolver(tuning)).Solve(b); err != nil {
		t.Fatal(err)
	}
	return b
}
