package geom

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 9))} }

func (d dice) vec(size float64) Vec {
	return Vec{d.Float64()*2 - 1, d.Float64()*2 - 1, d.Float64()*2 - 1}.Scale(size)
}

// corner is often on a coarse grid, where edges and faces line up.
func (d dice) corner() Vec {
	if v := d.vec(1.5); d.IntN(2) == 0 {
		return v
	}
	return Vec{float64(d.IntN(5) - 2), float64(d.IntN(5) - 2), float64(d.IntN(5) - 2)}.Scale(0.5)
}

// piece returns a flat-sided piece and its surface.
func (d dice) piece() (p Piece, surface [][3]Vec) {
	hull, offset := BoxHull(Around(Vec{}, d.vec(1).Abs().Add(Splat(0.05)))), d.vec(0.5)
	switch d.IntN(5) {
	case 0:
		p.Kind, p.Bounds = BoxPiece, hull.Bounds.Moved(offset)
	case 1:
		hull = CylinderHull(0.02, 1)
		fallthrough
	case 2:
		turned := new(Hull)
		turned.SetTurned(hull, Turn(d.vec(3)))
		turned.Bevel()
		hull, p.Kind = turned, HullPiece
		p.SetHull(hull, offset)
	default:
		for p.Kind = TrianglePiece; !HasArea(p.A, p.B, p.C); {
			p.SetTriangle(d.corner(), d.corner(), d.corner())
		}
		return p, [][3]Vec{{p.A, p.B, p.C}}
	}
	for _, t := range hull.Triangles() {
		surface = append(surface, [3]Vec{hull.Vertices[t[0]].Add(offset), hull.Vertices[t[1]].Add(offset), hull.Vertices[t[2]].Add(offset)})
	}
	return p, surface
}

// cuts is the oracle: whether anything is left of a surface once it is clipped to a box.
func cuts(surface [][3]Vec, box Box) bool {
	return slices.ContainsFunc(surface, func(t [3]Vec) bool {
		polygon := t[:]
		for side := range 6 {
			beyond := func(p Vec) float64 {
				if side < 3 {
					return box.Min.Axis(side) - p.Axis(side)
				}
				return p.Axis(side-3) - box.Max.Axis(side-3)
			}
			var kept []Vec
			for i, a := range polygon {
				b := polygon[(i+1)%len(polygon)]
				if beyond(a) <= 0 {
					kept = append(kept, a)
				}
				if beyond(a)*beyond(b) < 0 {
					kept = append(kept, a.Lerp(b, beyond(a)/(beyond(a)-beyond(b))))
				}
			}
			polygon = kept
		}
		return len(polygon) > 0
	})
}

func TestBoxCastsAgreeWithClippingAndWithEachOther(t *testing.T) {
	d, hits, bisected := newDice(1), 0, 0
	for trial := range 6000 {
		var list Pieces
		var surface [][3]Vec
		for range 1 + d.IntN(3) {
			p, s := d.piece()
			list, surface = append(list, p), append(surface, s...)
		}
		half, way := d.vec(0.5).Abs().Add(Splat(0.05)), d.vec(1).Unit()
		axis := d.IntN(6)
		if axis < 5 {
			axis = []int{0, 1, 1, 1, 2}[axis]
			way = AlongAxis(axis, math.Copysign(1, d.Float64()-0.8))
		}
		from, move := d.vec(1).Step(way, -5), way.Scale(3+3*d.Float64())
		hit := list.Cast(Volume{Half: half}, from, move)
		for i := range 41 {
			if at := from.Step(move, hit.T*float64(i)/40); cuts(surface, Around(at, half).Grown(-1.01*Graze)) {
				t.Fatalf("trial %d: it passes through a piece before %v", trial, hit.T)
			}
		}
		if end := from.Step(move, hit.T); hit.Found() {
			if hits++; !cuts(surface, Around(end, half).Grown(1e-6)) || hit.Normal.Dot(move) >= 0 || math.Abs(hit.Normal.Len()-1) > 1e-9 {
				t.Fatalf("trial %d: it stops in the open, or with the normal %v", trial, hit.Normal)
			}
		}
		if axis < 3 {
			var along Hit
			if list.CastAxis(&along, from, half, axis, move.Axis(axis)); math.Abs(along.T-hit.T) > 1e-6 {
				t.Fatalf("trial %d: along an axis it gets %v of the way, in general %v", trial, along.T, hit.T)
			}
		}
		// The bisection cannot tunnel on a move that ends just inside.
		if short := move.Scale(hit.T).Step(way, 0.03); hit.Found() && cuts(surface, Around(from.Add(short), half).Grown(-Graze)) {
			bisected++
			if behind := hit.T*move.Len() - list.Bisect(from, half, short).T*short.Len(); behind < -1e-6 || behind > 0.001 {
				t.Fatalf("trial %d: the bisection stops %v m before the exact cast", trial, behind)
			}
		}
	}
	if hits < 1500 || bisected < 1000 {
		t.Errorf("only %d hits and %d bisections were tried", hits, bisected)
	}
}

// distanceTo is the oracle: a ternary search on each triangle and on the segment, as distance is convex in all three.
func distanceTo(surface [][3]Vec, a, b Vec) float64 {
	least := func(f func(float64) float64) float64 {
		low, high := 0.0, 1.0
		for range 24 {
			if third := (high - low) * 0.45; f(low+third) < f(high-third) {
				high -= third
			} else {
				low += third
			}
		}
		return f(low)
	}
	best := math.Inf(1)
	for _, t := range surface {
		best = min(best, least(func(u float64) float64 {
			return least(func(v float64) float64 {
				p := t[0].Lerp(t[1].Lerp(t[2], v), u)
				return p.Sub(a.Lerp(b, clamp01(p.Sub(a).Dot(b.Sub(a))/b.Sub(a).Len2()))).Len()
			})
		}))
	}
	return best
}

func TestCapsuleStopsAtItsRadiusFromAPiece(t *testing.T) {
	d, hits := newDice(2), 0
	for trial := range 500 {
		p, surface := d.piece()
		v, way := Volume{Half: d.vec(0.6), Radius: 0.05 + d.Float64()/2}, d.vec(1).Unit()
		if trial%2 == 0 {
			v.Half = Vec{Y: 0.4}
		}
		from, move := d.vec(0.7).Step(way, -5), way.Scale(8)
		if gap, _ := v.Gap(&p, from); math.Abs(gap+v.Radius-distanceTo(surface, from.Sub(v.Half), from.Add(v.Half))) > 1e-4 {
			t.Fatalf("trial %d: the gap is wrong at %v", trial, gap)
		}
		share, _, hit := v.Sweep(&p, from, move, 1)
		if !hit {
			share = 5.0 / 8 // where it is about nearest
		}
		at := from.Step(move, share)
		gap := distanceTo(surface, at.Sub(v.Half), at.Add(v.Half)) - v.Radius
		if gap < -2*Graze || hit && gap > 2*Graze {
			t.Fatalf("trial %d: hit %v, with a gap of %v m", trial, hit, gap)
		}
		hits += int(bit(hit))
	}
	if hits < 200 {
		t.Errorf("only %d hits were tried", hits)
	}
}

func TestRaysStopWhereATinyBoxDoes(t *testing.T) {
	d := newDice(3)
	for trial := range 3000 {
		p, surface := d.piece()
		way := d.vec(1).Unit()
		if trial%4 == 0 {
			way = Vec{Y: -1}
		}
		from, move := d.vec(0.7).Step(way, -5), way.Scale(8)
		share, normal, hit := p.Ray(from, move, 1)
		_, _, boxHit := sweepBox(&p, from, Splat(Graze), move, 1)
		if hit && (!cuts(surface, Around(from.Step(move, share), Splat(1e-7))) || !p.IsFace(normal) || normal.Dot(move) >= 0) || boxHit && !hit {
			t.Fatalf("trial %d: hit %v at %v with normal %v", trial, hit, share, normal)
		}
	}
}

func TestRoundPiecesAreMetOnTheirSurface(t *testing.T) {
	ball := Piece{Kind: RoundPiece}
	ball.SetRound(Vec{}, Vec{}, 5)
	// The ray and the box's edge pass at a height of 3, where the ball is 4 wide.
	share, normal, _ := ball.Ray(Vec{X: -10, Y: 3}, Vec{X: 10}, 1)
	boxShare, _, _ := Volume{Half: Splat(1)}.Sweep(&ball, Vec{X: -11, Y: 4}, Vec{X: 10}, 1)
	if math.Abs(share-0.6) > 1e-7 || math.Abs(boxShare-0.6) > 1e-5 || normal.Sub(Vec{-0.8, 0.6, 0}).Len() > 1e-6 {
		t.Errorf("the ray gets %v of the way, to the normal %v, and the box %v", share, normal, boxShare)
	}
}

func TestTreeFindsWhatASearchOfAllDoes(t *testing.T) {
	d := newDice(4)
	for _, count := range []int{0, 1, 5, 700} {
		boxes := make([]Box, count)
		for i := range boxes {
			boxes[i] = Around(d.corner().Scale(20), d.vec(2).Abs())
		}
		var tree Tree
		tree.Build(count, func(i int) Box { return boxes[i].Moved(Splat(3)) })
		tree.Refit(func(i int) Box { return boxes[i] })
		for range 50 {
			center, half, move := d.vec(30), d.vec(6).Abs(), d.vec(20)
			region := Around(center, half)
			var in, along []int32
			for i, b := range boxes {
				if b.Touches(&region) {
					in = append(in, int32(i))
				}
				if enter, exit := (Box{b.Min.Sub(half), b.Max.Add(half)}).Span(center, move); enter <= exit {
					along = append(along, int32(i))
				}
			}
			if !slices.Equal(slices.Sorted(slices.Values(tree.AppendIn(nil, region))), in) ||
				!slices.Equal(slices.Sorted(slices.Values(tree.AppendAlong(nil, center, half, move))), along) {
				t.Fatalf("%d boxes: the tree differs around %v", count, region)
			}
		}
	}
}

func TestMassOfABox(t *testing.T) {
	volume, center, inertia := BoxHull(Box{Vec{1, 1, 1}, Vec{2, 3, 4}}).Mass()
	if math.Abs(volume-6) > 1e-12 || center.Sub(Vec{1.5, 2, 2.5}).Len() > 1e-12 || inertia.Sub(Vec{13, 10, 5}.Scale(1.0/12)).Len() > 1e-12 {
		t.Errorf("volume %v, centre %v, inertia %v", volume, center, inertia)
	}
}

func TestWidenKeepsTypedDecimals(t *testing.T) {
	for _, typed := range []float64{0, 0.3, -9.81, 7990.25, 0.000123} {
		if got := WidenFloat(float32(typed)); got != typed {
			t.Errorf("%v becomes %v", typed, got)
		}
	}
}

func BenchmarkBoxCastOnTriangles(b *testing.B) {
	var list Pieces
	for i := range 4 {
		x, z := float64(i%2), float64(i/2)
		list.Add(TrianglePiece, 0, 0).SetTriangle(Vec{x, x / 4, z}, Vec{x, x / 4, z + 1}, Vec{x + 1, (x + 1) / 4, z})
		list.Add(TrianglePiece, 0, 0).SetTriangle(Vec{x + 1, (x + 1) / 4, z + 1}, Vec{x, x / 4, z + 1}, Vec{x + 1, (x + 1) / 4, z})
	}
	center, half := Vec{0.9, 1.7, 1.1}, Vec{0.3, 0.9, 0.3}
	b.Run("exact", func(b *testing.B) {
		for hit := NoHit(); b.Loop(); {
			list.CastAxis(&hit, center, half, 1, -0.8)
		}
	})
	b.Run("bisect", func(b *testing.B) {
		for b.Loop() {
			list.Bisect(center, half, Vec{Y: -0.8})
		}
	})
}

func TestUprightCapsulesMeetWhereTheirCirclesDo(t *testing.T) {
	var pillar Piece
	pillar.Kind = RoundPiece
	pillar.SetRound(Vec{X: 4, Y: -2}, Vec{X: 4, Y: 2}, 0.3)
	capsule := Volume{Half: Vec{Y: 0.5}, Radius: 0.2}
	for _, c := range []struct {
		from, move Vec
		t          float64
		normal     Vec // zero for a miss
	}{
		{Vec{Z: 0.3}, Vec{X: 4, Y: 1}, 0.9, Vec{X: -0.8, Z: 0.6}}, // a 3-4-5 triangle
		{Vec{Z: 0.3}, Vec{X: 3.5}, 0, Vec{}},
		{Vec{Z: 0.51}, Vec{X: 8}, 0, Vec{}},
		{Vec{X: 3.6}, Vec{X: 1}, 0, Vec{X: -1}}, // it overlaps, and goes deeper
		{Vec{X: 3.6}, Vec{X: -1}, 0, Vec{}},
		{Vec{X: 3.5}, Vec{Z: 1}, 0, Vec{}},
		{Vec{Y: 2.8}, Vec{X: 4}, 0.9, Vec{X: -0.8, Y: 0.6}}, // their round ends
	} {
		if share, normal, hit := capsule.Sweep(&pillar, c.from, c.move, 1); hit == c.normal.IsZero() || math.Abs(share-c.t) > 1e-6 || !normal.Sub(c.normal).Within(1e-6) {
			t.Errorf("from %v by %v it meets %v at %v, want %v at %v", c.from, c.move, normal, share, c.normal, c.t)
		}
	}
}
