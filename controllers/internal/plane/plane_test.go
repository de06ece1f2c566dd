package plane

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/surefoot-go/surefoot/internal/geom"
)

func TestWallsCreasesAndCorners(t *testing.T) {
	east, up, south := geom.Vec{X: 1}, geom.Vec{Y: 1}, geom.Vec{Z: 1}
	sin, cos := math.Sincos(0.1)
	for name, c := range map[string]struct {
		planes       []Plane
		wanted, want geom.Vec
	}{
		"free":                     {[]Plane{{east, -2}}, geom.Vec{X: -1, Z: 3}, geom.Vec{X: -1, Z: 3}},
		"a wall with a gap":        {[]Plane{{east, -0.5}}, geom.Vec{X: -1, Z: 3}, geom.Vec{X: -0.5, Z: 3}},
		"a crease":                 {[]Plane{{east, 0}, {up, 0}}, geom.Vec{X: -1, Y: -2, Z: 3}, geom.Vec{Z: 3}},
		"a corner":                 {[]Plane{{east, 0}, {up, 1}, {south, 0}}, geom.Splat(-5), geom.Vec{Y: 1}},
		"a closing wedge":          {[]Plane{{east, 0}, {geom.Vec{X: -cos, Z: sin}, 1}}, geom.Vec{}, geom.Vec{Z: 1 / sin}},
		"a vice: the first wins":   {[]Plane{{east, 0}, {east.Neg(), 1}, {up, 2}}, geom.Vec{X: -3}, geom.Vec{Y: 2}},
		"one that no longer binds": {[]Plane{{geom.Vec{X: 0.6, Y: 0.8}, 1}, {up, 5}}, geom.Vec{}, geom.Vec{Y: 5}},
	} {
		if got := Nearest(c.wanted, c.planes); got.Sub(c.want).Len() > 1e-12 {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

// Dykstra's projections converge on the same point, slowly and by another way.
func TestNearestAgreesWithAlternatingProjections(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	anywhere := func() geom.Vec {
		return geom.Vec{X: dice.NormFloat64(), Y: dice.NormFloat64(), Z: dice.NormFloat64()}
	}
	for range 300 {
		allowed, wanted := anywhere(), anywhere().Scale(3)
		planes := make([]Plane, 1+dice.IntN(8))
		for i := range planes {
			normal := anywhere().Unit()
			planes[i] = Plane{normal, normal.Dot(allowed) - dice.Float64()}
		}
		want, pushes := wanted, make([]float64, len(planes))
		for range 5000 {
			for i, p := range planes {
				push := max(p.Least-p.Normal.Dot(want), -pushes[i])
				want, pushes[i] = want.Step(p.Normal, push), pushes[i]+push
			}
		}
		if got := Nearest(wanted, planes); got.Sub(want).Len() > 1e-6 {
			t.Fatalf("%v within %v: %v, want %v", wanted, planes, got, want)
		}
	}
}
