package voxel_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func TestMain(m *testing.M) {
	do(flag.Set("rapid.seed", "1")) // the command line, parsed later, can choose another
	os.Exit(m.Run())
}

// The oracle shares no code with the casts. It knows a world as convex solids,
// written out here by their corners, and a box as clear of one where some axis parts them.
type solid struct {
	corners, axes []mgl64.Vec3
	cell          voxel.Cell
}

// brush is the depth that a cast may graze, in metres, with room for rounding.
const brush = 1e-4 + 1e-8

func newSolid(corners []mgl64.Vec3, c voxel.Cell) solid {
	s := solid{corners, []mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, c}
	add := func(axis mgl64.Vec3) {
		for _, known := range s.axes {
			if known.Cross(axis).Len() < 1e-9 {
				return
			}
		}
		s.axes = append(s.axes, axis.Normalize())
	}
	for i, a := range corners {
		for j, b := range corners[:i] {
			for _, other := range s.axes[:3] {
				add(b.Sub(a).Cross(other))
			}
			for _, c := range corners[:j] {
				add(b.Sub(a).Cross(c.Sub(a)))
			}
		}
	}
	return s
}

// depth is how far a box reaches into the solid: negative if it is clear.
func (s solid) depth(center, half mgl64.Vec3) float64 {
	least := math.Inf(1)
	for _, axis := range s.axes {
		low, high := math.Inf(1), math.Inf(-1)
		for _, corner := range s.corners {
			along := corner.Sub(center).Dot(axis)
			low, high = min(low, along), max(high, along)
		}
		reach := math.Abs(half[0]*axis[0]) + math.Abs(half[1]*axis[1]) + math.Abs(half[2]*axis[2])
		if least = min(least, high+reach, reach-low); least < -0.01 {
			break
		}
	}
	return least
}

type kind struct {
	shape voxel.Shape
	parts [][]mgl64.Vec3
}

func kinds() []kind {
	prism := func(outline ...[2]float64) (corners []mgl64.Vec3) {
		for _, p := range outline {
			corners = append(corners, mgl64.Vec3{p[0], p[1], 0}, mgl64.Vec3{p[0], p[1], 1})
		}
		return corners
	}
	block := func(x, y float64) []mgl64.Vec3 {
		return prism([2]float64{x, 0}, [2]float64{1, 0}, [2]float64{1, y}, [2]float64{x, y})
	}
	sail := []mgl64.Vec3{{0, 0, 0.25}, {1, 0.25, 0}, {0.5, 1, 1}}
	return []kind{
		{voxel.Cube(), [][]mgl64.Vec3{block(0, 1)}},
		{voxel.Slab(), [][]mgl64.Vec3{block(0, 0.5)}},
		{voxel.Stairs(), [][]mgl64.Vec3{block(0, 0.5), block(0.5, 1)}},
		{voxel.Slope(), [][]mgl64.Vec3{prism([2]float64{0, 0}, [2]float64{1, 0}, [2]float64{1, 1})}},
		{must(voxel.Custom(&mesh.Mesh{Vertices: sail, Triangles: [][3]uint32{{0, 1, 2}}})), [][]mgl64.Vec3{sail}},
	}
}

type landscape struct {
	caster voxel.Caster
	solids []solid
}

func newLandscape(r *rand.Rand) *landscape {
	type placed struct {
		shape  voxel.Shape
		facing voxel.Facing
	}
	size, origin := [...]float64{1, 0.5, 0.3}[r.IntN(3)], mgl64.Vec3{1000.1, -7, 3}.Mul(float64(r.IntN(2)))
	cells, all := map[voxel.Cell]placed{}, kinds()
	l := &landscape{caster: voxel.Caster{Size: size, Origin: origin, Solid: func(c voxel.Cell) (voxel.Shape, voxel.Facing, bool) {
		p, ok := cells[c]
		return p.shape, p.facing, ok
	}}}
	for _, c := range cellsIn(cell(-2, -2, -2), cell(1, 1, 1)) {
		if c.Y > -2 && r.IntN(5) > 0 {
			continue
		}
		k, facing := all[r.IntN(len(all))], r.IntN(4)
		cells[c] = placed{k.shape, voxel.Facing(facing)}
		turn, middle := mgl64.Rotate3DY(math.Pi/2*[...]float64{0, 2, -1, 1}[facing]), mgl64.Vec3{0.5, 0.5, 0.5}
		for _, part := range k.parts {
			var corners []mgl64.Vec3
			for _, p := range part {
				corners = append(corners, turn.Mul3x1(p.Sub(middle)).Add(middle).Add(mgl64.Vec3{float64(c.X), float64(c.Y), float64(c.Z)}).Mul(size).Add(origin))
			}
			l.solids = append(l.solids, newSolid(corners, c))
		}
	}
	return l
}

func (l *landscape) depth(center, half mgl64.Vec3) float64 {
	most := math.Inf(-1)
	for _, s := range l.solids {
		most = max(most, s.depth(center, half))
	}
	return most
}

// deepestOn returns the greatest depth in the solid on a whole move: that of the
// box at its start in the solid swept backwards, which is convex too.
func (s solid) deepestOn(center, half, move mgl64.Vec3) float64 {
	swept := solid{axes: append([]mgl64.Vec3{}, s.axes...)}
	edges := append([]mgl64.Vec3{}, s.axes[:3]...)
	for i, a := range s.corners {
		swept.corners = append(swept.corners, a, a.Sub(move))
		for _, b := range s.corners[:i] {
			edges = append(edges, b.Sub(a))
		}
	}
	for _, edge := range edges {
		if axis := edge.Cross(move); axis.Len() > 1e-12 {
			swept.axes = append(swept.axes, axis.Normalize())
		}
	}
	return swept.depth(center, half)
}

func (l *landscape) cast(how voxel.Cast, center, half, move mgl64.Vec3) voxel.Stop {
	l.caster.Cast = how
	return must(l.caster.BoxCast(center.Sub(half), center.Add(half), move))
}

// randomVec is often on a lattice or along an axis, where faces are flush.
func randomVec(r *rand.Rand, reach float64) (v mgl64.Vec3) {
	for i := range v {
		v[i] = reach * [...]float64{0, float64(r.IntN(9)-4) / 4, 2*r.Float64() - 1, 2*r.Float64() - 1}[r.IntN(4)]
	}
	return v
}

// walk casts boxes from where the last cast left them, so most start in touch with something.
func walk(check func(l *landscape, center, half, move mgl64.Vec3, stop voxel.Stop)) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 60 {
		l := newLandscape(r)
		size := l.caster.Size
		for range 16 {
			center, half := l.caster.Origin.Add(randomVec(r, 2*size)), randomVec(r, 0.2*size).Add(mgl64.Vec3{0.25, 0.5, 0.25}.Mul(size))
			if l.depth(center, half) > 1e-9 {
				continue
			}
			for range 12 {
				move := randomVec(r, [...]float64{0.01, 0.5, 1, 4}[r.IntN(4)]*size)
				stop := l.cast(voxel.Exact, center, half, move)
				check(l, center, half, move, stop)
				center = center.Add(stop.Moved)
			}
		}
	}
}

func TestTheExactCastAgreesWithTheOracle(t *testing.T) {
	hits := 0
	walk(func(l *landscape, center, half, move mgl64.Vec3, stop voxel.Stop) {
		touches, end := !stop.Hit, center.Add(stop.Moved)
		for _, s := range l.solids {
			if depth := s.deepestOn(center, half, stop.Moved); depth > brush {
				t.Fatalf("the box %v ± %v, moved %v of %v, goes %g m into cell %v", center, half, stop.Moved, move, depth, s.cell)
			}
			touches = touches || s.cell == stop.Cell && s.depth(end, half) > -brush && s.deepestOn(center, half, move) > 0
		}
		if !touches || !stop.Hit && stop.Moved != move || stop.Hit && (math.Abs(stop.Normal.Len()-1) > 1e-9 || stop.Normal.Dot(move) >= 0) {
			t.Fatalf("the box %v ± %v, on the move %v, stops for no reason: %+v", center, half, move, stop)
		}
		if stop.Hit {
			hits++
		}
	})
	if hits < 500 {
		t.Errorf("only %d casts hit anything", hits)
	}
}

func TestTheBisectionAgreesWhereItDoesNotTunnel(t *testing.T) {
	compared := 0
	walk(func(l *landscape, center, half, move mgl64.Vec3, exact voxel.Stop) {
		halved := l.cast(voxel.Bisect, center, half, move)
		if depth := l.depth(center.Add(halved.Moved), half); depth > brush {
			t.Fatalf("the box %v ± %v, on the move %v, ends %g m inside", center, half, move, depth)
		}
		// Depth in a convex solid is concave along a line, so if the one that is hit still holds the end, nothing between is free.
		for _, s := range l.solids {
			if exact.Hit && s.cell == exact.Cell && s.depth(center.Add(exact.Moved), half) > -1e-9 && s.depth(center.Add(move), half) > brush {
				compared++
				if apart := halved.Moved.Sub(exact.Moved).Len(); apart > 1e-3 {
					t.Fatalf("the box %v ± %v, on the move %v: exact %+v, bisected %+v", center, half, move, exact, halved)
				}
			}
		}
	})
	if compared < 300 {
		t.Errorf("only %d casts were compared", compared)
	}
}

func wallAt(x int) *voxel.Caster {
	return &voxel.Caster{Size: 1, Solid: func(c voxel.Cell) (voxel.Shape, voxel.Facing, bool) { return voxel.Cube(), 0, c.X == x }}
}

func TestOnlyTheBisectionTunnels(t *testing.T) {
	const far = 29_000_000 // beyond any grid
	c, low, high, move := wallAt(far+10), mgl64.Vec3{far, 0.25, 0.25}, mgl64.Vec3{far + 1, 0.75, 0.75}, mgl64.Vec3{100, 0, 0}
	if stop := must(c.BoxCast(low, high, move)); math.Abs(stop.Moved[0]-9) > brush || stop.Cell != cell(far+10, 0, 0) || stop.Normal != (mgl64.Vec3{-1, 0, 0}) {
		t.Errorf("exact: %+v", stop)
	}
	if count := testing.AllocsPerRun(5, func() { must(c.BoxCast(low, high, move)) }); count > 0 {
		t.Errorf("%v allocations", count)
	}
	if c.Cast = voxel.Bisect; must(c.BoxCast(low, high, move)).Hit {
		t.Error("the bisection saw a wall that the end of the move is clear of")
	}
}

func TestBadCastsAreRefused(t *testing.T) {
	zero, one := mgl64.Vec3{}, mgl64.Vec3{1, 1, 1}
	unknown, sizeless := wallAt(0), wallAt(0)
	unknown.Cast, sizeless.Size = voxel.Bisect+1, 0
	for word, err := range map[string]error{
		"Solid":   second(new(voxel.Caster).BoxCast(zero, one, one)),
		"size":    second(sizeless.BoxCast(zero, one, one)),
		"Exact":   second(unknown.BoxCast(zero, one, one)),
		"empty":   second(wallAt(0).BoxCast(one, zero, one)),
		"numbers": second(wallAt(0).BoxCast(zero, one, mgl64.Vec3{math.NaN()})),
		"limit":   second(wallAt(0).BoxCast(zero, one.Mul(1000), one)),
	} {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got %v, want an error about %q", err, word)
		}
	}
}
