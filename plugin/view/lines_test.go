package view

import (
	"image/color"
	"testing"

	"github.com/g3n/engine/math32"
)

func pointsOf(l *Lines) (points []math32.Vector3) {
	l.GetGeometry().ReadVertices(func(p math32.Vector3) bool {
		points = append(points, p)
		return false
	})
	return points
}

func TestBoxIsItsTwelveEdges(t *testing.T) {
	l := NewLines()
	l.Box(math32.Box3{Max: math32.Vector3{X: 1, Y: 2, Z: 4}}, color.NRGBA{A: 255})
	points, length := pointsOf(l), float32(0)
	for i := 0; i < len(points); i += 2 {
		length += points[i].DistanceTo(&points[i+1])
	}
	if len(points) != 24 || length != 4*(1+2+4) {
		t.Errorf("%d lines are %g m long in all", len(points)/2, length)
	}
}

func TestCapsuleOutlineLiesOnTheCapsule(t *testing.T) {
	for _, length := range []float32{0, 2} {
		l := NewLines()
		l.Capsule(math32.Vector3{}, math32.Vector3{X: length}, 0.5, color.NRGBA{A: 255})
		low, high := float32(0), float32(0)
		for _, p := range pointsOf(l) {
			low, high = min(low, p.X), max(high, p.X)
			if d := p.DistanceTo(&math32.Vector3{X: math32.Clamp(p.X, 0, length)}); math32.Abs(d-0.5) > 1e-5 {
				t.Fatalf("%v is %g m from the axis", p, d)
			}
		}
		if math32.Abs(high-low-length-1) > 1e-5 {
			t.Errorf("the outline spans %g to %g", low, high)
		}
	}
}

func TestRedrawingLinesAllocatesNothing(t *testing.T) {
	l := NewLines()
	allocations := testing.AllocsPerRun(5, func() {
		l.Clear()
		l.Capsule(math32.Vector3{}, math32.Vector3{Y: 1}, 0.5, color.NRGBA{A: 255})
	})
	if l.Clear(); allocations != 0 || l.Renderable() || len(pointsOf(l)) != 0 {
		t.Errorf("%g allocations, and %d points after Clear", allocations, len(pointsOf(l)))
	}
}
