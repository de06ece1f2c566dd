package contact

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

func boxAt(half geom.Vec, pose geom.Pose) *space.Collider {
	c := &space.Collider{Solid: &space.Solid{Shape: &space.Shape{Half: half}}}
	c.Place(pose)
	return c
}

func manifoldsOf(own, other *space.Collider, approach Approach) []Manifold {
	var f Finder
	q := space.New().Query()
	q.Add(other, new(own.Bounds().Swept(approach.Stride).Grown(approach.Margin)))
	f.Begin(approach, false)
	f.Collide(Part{Collider: own}, &q)
	return f.AppendManifolds(nil, own.Placement().Pos, &geom.Basis{{X: 1}, {Y: 1}, {Z: 1}})
}

// sheet is 4 m square, of triangles with sides of 2.5 cm.
func sheet(height func(x float64) float64) *space.Collider {
	const side = 161
	var vertices []geom.Vec
	var triangles [][3]uint32
	for i := range uint32(side * side) {
		x := float64(i/side)/40 - 2
		if vertices = append(vertices, geom.Vec{X: x, Y: height(x), Z: float64(i%side)/40 - 2}); i >= side && i%side > 0 {
			triangles = append(triangles, [3]uint32{i, i - 1, i - side}, [3]uint32{i - 1, i - side - 1, i - side})
		}
	}
	c := &space.Collider{Solid: &space.Solid{Shape: &space.Shape{Mesh: geom.NewTriMesh(vertices, triangles)}}}
	c.Place(geom.At(geom.Vec{}))
	return c
}

func TestACrateOnThousandsOfTrianglesStandsOnItsCorners(t *testing.T) {
	crate := boxAt(geom.Splat(0.5), geom.At(geom.Vec{X: 0.013, Y: 0.5}))
	found := manifoldsOf(crate, sheet(func(float64) float64 { return 0 }), Approach{Stride: geom.Vec{X: 0.1}, Margin: 0.02})
	if len(found) != 1 || found[0].Count != 4 || found[0].Normal != geom.UnitY() {
		t.Fatalf("the manifolds are %+v", found)
	}
	for _, p := range found[0].Points {
		if !p.Arm.Abs().Sub(geom.Splat(0.5)).Within(1e-9) || math.Abs(p.Gap) > 1e-9 {
			t.Errorf("%+v is no corner", p)
		}
	}
}

func TestTheFootOfARampIsNoWall(t *testing.T) {
	crate := boxAt(geom.Splat(0.5), geom.At(geom.Vec{X: -0.55, Y: 0.5}))
	found := manifoldsOf(crate, sheet(func(x float64) float64 { return max(0.75*x, 0) }), Approach{Stride: geom.Vec{X: 0.1}, Margin: 0.02})
	if len(found) != 2 || found[0].Normal != geom.UnitY() || !found[1].Normal.Sub(geom.Vec{X: -0.6, Y: 0.8}).Within(1e-9) {
		t.Fatalf("the manifolds are %+v", found)
	}
	if gap := found[1].Points[0].Gap; gap < 0.05*0.6-1e-9 || gap > 0.1*0.6 { // it is reached within the stride
		t.Errorf("the gap to the ramp is %v", gap)
	}
}

func TestTheDepthOfTwoBoxesIsTheLeastInAnyDirection(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	vec := func() geom.Vec { return geom.Vec{X: random.Float64(), Y: random.Float64(), Z: random.Float64()} }
	directions := space.SpherePoints(500)
	for range 300 {
		a := boxAt(vec().Add(geom.Splat(0.2)), geom.Pose{Pos: vec(), Rot: geom.Turn(vec().Scale(6))})
		b := boxAt(vec().Add(geom.Splat(0.2)), geom.Pose{Rot: geom.Turn(vec().Scale(6))})
		gapAlong := func(d geom.Vec) float64 { return -a.Frame().Reach(d.Neg()) - b.Frame().Reach(d) }
		var s separation
		s.boxBox(a.Frame(), b.Frame(), &Approach{Margin: 9})
		if math.Abs(gapAlong(s.normal)-s.gap) > 1e-9 {
			t.Fatalf("the gap along %v is %v, not %v", s.normal, gapAlong(s.normal), s.gap)
		}
		for _, d := range directions {
			if s.gap < 0 && gapAlong(d) > s.gap+edgeBias {
				t.Fatalf("the gap is %v, but %v along %v", s.gap, gapAlong(d), d)
			}
		}
	}
}

func TestImpulsesPassToTheNearestPoints(t *testing.T) {
	old := []Manifold{{Normal: geom.UnitY(), Twist: 7, Count: 2, Points: [4]Point{{Arm: geom.Vec{X: 1}, Impulse: 2}, {Arm: geom.Vec{X: -1}, Impulse: 3}}}}
	fresh := []Manifold{{Normal: geom.Vec{X: 1}, Count: 1}, {Normal: geom.UnitY(), Count: 2, Points: [4]Point{{}, {Arm: geom.Vec{X: 1.05}}}}}
	Inherit(fresh, old, 0.1)
	if got := [...]float64{fresh[0].Twist, fresh[1].Twist, fresh[1].Points[0].Impulse, fresh[1].Points[1].Impulse}; got != [...]float64{0, 7, 0, 2} {
		t.Errorf("the impulses are %v", got)
	}
}
