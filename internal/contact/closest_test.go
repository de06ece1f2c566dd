package contact

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

func solidAt(kind bindings.ShapeType, half geom.Vec, pose geom.Pose) *space.Collider {
	c := &space.Collider{Solid: &space.Solid{Shape: &space.Shape{Type: kind, Half: half}}}
	switch kind {
	case bindings.Cylinder:
		c.Shape.Hull = geom.CylinderHull(half.X, 2*half.Y)
	case bindings.Hull:
		c.Shape.Hull = geom.BoxHull(geom.Around(geom.Vec{}, half))
	}
	c.Place(pose)
	return c
}

// separationOf returns that of two shapes, and whether they are within a margin.
func separationOf(t *testing.T, own, other *space.Collider, margin float64) (s separation, near bool) {
	f := Finder{Native: bindings.NewWorld()}
	defer f.Native.Close()
	native, err := f.Native.NewShape(own.Shape.Native(geom.Vec{}))
	if err != nil {
		t.Fatal(err)
	}
	q := space.New().Query()
	q.Add(other, other.Bounds())
	f.Begin(Approach{Margin: margin}, false)
	f.Collide(Part{Collider: own, Native: native}, &q)
	if len(f.leaders) == 0 {
		return s, false
	}
	return f.leaders[0].separation, true
}

// Each pair is set so that a known gap lies along Y, and is then turned as a whole.
func TestCylindersAndHullsHaveTheGapsThatTheyAreSetAt(t *testing.T) {
	dice := rand.New(rand.NewPCG(5, 6))
	drum, lying := geom.Vec{X: 0.3, Y: 0.5, Z: 0.3}, geom.Turn(geom.Vec{Z: math.Pi / 2})
	across, onRim := geom.Turn(geom.Vec{X: math.Pi / 2}), geom.Turn(geom.Vec{Z: math.Atan2(3, 4)}) // its sine is 0.6
	type solid struct {
		kind   bindings.ShapeType
		half   geom.Vec
		turn   geom.Quat
		height float64 // from its centre to its top or bottom
	}
	slab, log := solid{bindings.Box, geom.Vec{X: 2, Y: 0.2, Z: 2}, geom.NoTurn(), 0.2}, solid{bindings.Cylinder, drum, lying, 0.3}
	for name, pair := range map[string][2]solid{
		"a drum on a slab":          {{bindings.Cylinder, drum, geom.NoTurn(), 0.5}, slab},
		"a log on a slab":           {log, slab},
		"a drum's rim on a slab":    {{bindings.Cylinder, drum, onRim, 0.5*0.8 + 0.3*0.6}, slab},
		"a hull's edge on a slab":   {{bindings.Hull, drum, onRim, 0.5*0.8 + 0.3*0.6}, slab},
		"a slab on a log":           {slab, log},
		"a log across a log":        {{bindings.Cylinder, drum, across, 0.3}, log},
		"a ball on a log":           {{bindings.Sphere, geom.Splat(0.2), geom.NoTurn(), 0.2}, log},
		"a capsule across a log":    {{bindings.Capsule, drum, across, 0.3}, log},
		"a log across a box's edge": {{bindings.Cylinder, drum, lying, 0.3}, {bindings.Box, geom.Splat(0.5), geom.Turn(geom.Vec{Z: math.Pi / 4}), math.Sqrt2 / 2}},
	} {
		for range 20 {
			whole := geom.Pose{Pos: geom.Splat(50 * dice.Float64()), Rot: geom.Turn(geom.Vec{X: dice.Float64(), Y: dice.Float64(), Z: dice.Float64()}.Scale(6))}
			for _, gap := range []float64{-0.04, -0.002, 0, 0.015, 0.025, 0.3} {
				own := solidAt(pair[0].kind, pair[0].half, whole.Mul(geom.Pose{Pos: geom.Vec{Y: pair[0].height + pair[1].height + gap}, Rot: pair[0].turn}))
				s, near := separationOf(t, own, solidAt(pair[1].kind, pair[1].half, whole.Mul(geom.Pose{Rot: pair[1].turn})), 0.02)
				within, cos := flush/4, 0.9999
				if gap < -skin { // Bullet sees a prism, and its answer is good to a few degrees
					within, cos = 0.01, 0.99
				}
				if near != (gap < 0.02) || near && (math.Abs(s.gap-gap) > within || s.normal.Dot(whole.Rot.Rotate(geom.UnitY())) < cos) {
					t.Fatalf("%s, %v m apart: near is %v, with a gap of %v along %v", name, gap, near, s.gap, whole.Rot.Inverse().Rotate(s.normal))
				}
			}
		}
	}
}

func TestABallInsideADrumLeavesByTheNearerFace(t *testing.T) {
	drum := solidAt(bindings.Cylinder, geom.Splat(1), geom.At(geom.Vec{}))
	for at, way := range map[geom.Vec]geom.Vec{{X: 0.2, Y: -0.9}: {Y: -1}, {Y: 0.2, Z: 0.9}: {Z: 1}} {
		if s, _ := separationOf(t, solidAt(bindings.Sphere, geom.Splat(0.2), geom.At(at)), drum, 0.02); math.Abs(s.gap+0.3) > 1e-9 || !s.normal.Sub(way).Within(1e-9) {
			t.Errorf("from %v the gap is %v along %v, want -0.3 along %v", at, s.gap, s.normal, way)
		}
	}
}

func TestARodInALogLeavesAcrossIt(t *testing.T) {
	log := solidAt(bindings.Cylinder, geom.Vec{X: 0.3, Y: 2, Z: 0.3}, geom.Pose{Rot: geom.Turn(geom.Vec{X: math.Pi / 2})})
	rod := solidAt(bindings.Capsule, geom.Vec{X: 0.02, Y: 1.5, Z: 0.02}, geom.Pose{Pos: geom.Vec{X: 1, Y: 0.295}, Rot: geom.Turn(geom.Vec{Z: math.Pi / 2})})
	if s, _ := separationOf(t, rod, log, 0.02); math.Abs(s.gap+0.025) > 1e-9 || !s.normal.Sub(geom.UnitY()).Within(1e-9) {
		t.Errorf("the gap is %v along %v, want -0.025 along +Y", s.gap, s.normal)
	}
}
