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

// ball makes a dynamic sphere of radius 0.5, whose inertia is a tenth of its mass.
func ball(w *World, mass float64) Body {
	return must(w.NewBody(BodySettings{Shape: must(w.NewShape(ShapeSettings{Type: Sphere, Half: Vec{X: 0.5}})), Mass: mass}))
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

func step(t *testing.T, w *World, dt float64, motions []Motion, contacts []Contact, joints ...Joint) {
	t.Helper()
	if err := w.Step(dt, motions, contacts, joints); err != nil {
		t.Fatal(err)
	}
}
