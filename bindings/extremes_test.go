package bindings

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
)

// extremes makes valid input at the ends of its ranges, with many ties.
type extremes struct{ *rand.Rand }

func (r extremes) size(low, high float64) float64 {
	between := low * math.Pow(high/low, r.Float64())
	return [...]float64{low, high, 1, min(between, high), min(between, high)}[r.IntN(5)]
}

func (r extremes) number(limit float64) float64 {
	return float64(r.IntN(3)-1) * [...]float64{r.size(1e-9, limit), r.size(1e-300, limit), 1, r.Float64()}[r.IntN(4)]
}

func (r extremes) vec(limit float64) Vec {
	return Vec{r.number(limit), r.number(limit), r.number(limit)}
}

func (r extremes) points(limit float64) []Vec {
	points, scale, offset := make([]Vec, 4+r.IntN(12)), r.vec(limit/2), r.vec(limit/2)
	for i := range points {
		p := r.vec(1)
		points[i] = Vec{offset.X + p.X*scale.X, offset.Y + p.Y*scale.Y, offset.Z + p.Z*scale.Z}
		if scale.X > 1 {
			points[i] = r.vec(limit)
		}
	}
	return points
}

func (r extremes) direction() Vec {
	v := r.vec(1)
	if length := math.Sqrt(v.squared()); length > 1e-100 {
		return Vec{v.X / length, v.Y / length, v.Z / length}
	}
	return Vec{Y: 1}
}

func (r extremes) pose() Pose {
	axis := r.direction()
	sin, cos := math.Sincos(r.number(1) * math.Pi / 2)
	return Pose{r.vec(furthest), Quat{axis.X * sin, axis.Y * sin, axis.Z * sin, cos}}
}

func (r extremes) shape() ShapeSettings {
	a, b := r.size(smallest, largest), r.size(smallest, largest)
	return ShapeSettings{ShapeType(r.IntN(5)), Vec{min(a, b), max(a, b), r.size(smallest, largest)}, r.points(largest)}
}

func (r extremes) batch(w *World) *Batch {
	motions, manifolds, rows := make([]Motion, 4), make([]Manifold, 5), make([]Row, 5)
	for i := range motions {
		motions[i] = Motion{Mass: r.size(lightest, heaviest), Velocity: r.vec(1e9), Spin: r.vec(1e9), Impulse: r.vec(1e16)}
		motions[i].InverseInertia.Diagonal = Vec{r.size(1e-9, 1e16), r.size(1e-9, 1e16), r.size(1e-9, 1e16)}
	}
	motions[0].Body = ball(w, r.size(lightest, heaviest))
	for i := range manifolds {
		a := r.Int32N(4)
		manifolds[i] = Manifold{A: a, B: r.Int32N(a+1) - 1, Count: 1 + r.Int32N(4), Normal: r.direction(), Offset: r.vec(1e9), Friction: r.size(1e-9, 1e9), Most: inf}
		for j := range manifolds[i].Points {
			manifolds[i].Points[j] = Point{r.vec(1e9), r.number(1e9), r.number(1e9), r.number(1e16)}
		}
		rows[i] = Row{A: a, B: r.Int32N(a+1) - 1, Linear: r.vec(1), AngularA: r.vec(1e9), Speed: r.number(1e9), Low: -inf, High: inf}
	}
	return island(motions, manifolds, rows...)
}

func TestExtremeInputNeitherCrashesNorPoisons(t *testing.T) {
	r, w := extremes{rand.New(rand.NewPCG(1, 2))}, open(t)
	solver := must(w.NewSolver(tuning))
	for range 500 {
		if err := errors.Join(solver.Solve(r.batch(w)), closest(w, must(w.NewShape(r.shape())), r.pose(), r.points(furthest)...)); err != nil {
			t.Fatal(err)
		}
		plain := island([]Motion{{Mass: 1, Velocity: Vec{1, -1, 0}}}, []Manifold{floor(Point{})})
		if err := solver.Solve(plain); err != nil || plain.Motions[0].Velocity != (Vec{X: 1}) {
			t.Fatalf("the next step gives %v, %v", plain.Motions[0].Velocity, err)
		}
	}
}

func TestConvexHullOfExtremePoints(t *testing.T) {
	r, found := extremes{rand.New(rand.NewPCG(3, 4))}, 0
	for range 20000 {
		points := r.points(furthest)
		faces, _ := ConvexHull(points)
		found += min(len(faces), 1)
		for _, face := range faces {
			for _, i := range face {
				if i < 0 || int(i) >= len(points) || len(face) < 3 {
					t.Fatalf("the hull of %v has the face %v", points, face)
				}
			}
		}
	}
	if found < 1000 {
		t.Errorf("only %d sets had a hull", found)
	}
}
