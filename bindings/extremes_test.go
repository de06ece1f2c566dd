package bindings

import (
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
	if length := math.Sqrt(v.dot(v)); length > 1e-100 {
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

func (r extremes) stir(t *testing.T, w *World, bodies []Body, joints []Joint) {
	var motions []Motion
	var contacts []Contact
	for _, b := range bodies {
		motions = append(motions, Motion{b, r.pose(), r.vec(furthest), r.vec(furthest), r.vec(hardest), r.vec(hardest), r.IntN(2) == 0})
	}
	for range r.IntN(12) {
		a := r.Int32N(2)
		contacts = append(contacts, Contact{a, [...]int32{-1, 1 - a, 2}[r.IntN(3)], r.vec(furthest), r.direction(), r.vec(furthest),
			r.number(furthest), math.Abs(r.number(furthest)), math.Abs(r.number(1)), math.Abs(r.number(hardest))})
	}
	step(t, w, r.size(1e-6, 10), motions, contacts, joints...)
}

func TestExtremeInputNeitherCrashesNorPoisons(t *testing.T) {
	r := extremes{rand.New(rand.NewPCG(1, 2))}
	w := open(t)
	for range 2000 {
		shape := must(w.NewShape(r.shape()))
		bodies := []Body{
			must(w.NewBody(BodySettings{Shape: shape, Mass: r.size(lightest, heaviest)})),
			must(w.NewBody(BodySettings{BodyType(r.IntN(2)), shape, r.size(lightest, heaviest), Vec{r.size(1e-17, 1e24), r.size(1e-17, 1e24), 1}})),
			must(w.NewBody(BodySettings{Type: Kinematic})),
		}
		joint := must(w.NewJoint(JointSettings{bodies[0], [...]Body{{}, bodies[1], bodies[2]}[r.IntN(3)], r.pose(), r.pose(), r.IntN(2) == 0, -r.Float64(), r.Float64()}))
		for range 3 {
			r.stir(t, w, bodies, []Joint{joint, joint}[:r.IntN(3)])
			points := r.points(furthest)
			if err := w.Closest([]Pair{{Shape: shape, Pose: r.pose(), Count: 1 + r.Int32N(4), Radius: math.Abs(r.number(largest))}}, points); err != nil {
				t.Fatal(err)
			}
		}
		motions := []Motion{{Body: ball(w, 1), Pose: at(0, 0.5, 0), Impulse: Vec{1, -1, 0}}}
		step(t, w, 0.01, motions, []Contact{{B: -1, Normal: Vec{Y: 1}}})
		if near(t, "a bystander's velocity", motions[0].Velocity, Vec{X: 1}); t.Failed() {
			return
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
