package plugin_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func TestACrateTipsOnlyOnceItsCentreIsPastTheEdge(t *testing.T) {
	for _, floor := range []string{"triangles", "tiles"} { // these end at x = 20
		r := newRig(t)
		floors[floor](r)
		safe, doomed := r.crate(19.95, 0.5, -2), r.crate(20.05, 0.5, 2)
		r.run(3)
		r.near("the safe crate on "+floor, safe.Position(), vec(19.95, 0.5, -2), 2e-3)
		if r.asleep(safe); doomed.Position().Y > -2 {
			t.Errorf("on %s the other is still at %v", floor, doomed.Position())
		}
	}
}

func TestSlidingAlongAWallCrossesItsSeams(t *testing.T) {
	for name, half := range map[string]float64{"box": 0.4, "sphere": 0.3, "drum": 0.5, "mesh": 0.5} {
		r := newRig(t)
		grid := r.voxels()
		other := voxel.Voxel{Block: must(grid.Define(voxel.Block{}))}
		for x := -20; x < 20; x++ {
			do(grid.Fill(cell(x, -1, -2), cell(x, -1, 1), []voxel.Voxel{stone, other}[x&1]))
			do(grid.Fill(cell(x, 0, 1), cell(x, 1+x&1, 1), []voxel.Voxel{stone, other}[x&1]))
		}
		p := r.lay(name, -15, 0.3, 1-half, friction(0), moving(3, 0, 0))
		do(p.SetForce(vec(0, 0, 5)))
		r.run(4)
		r.near("a "+name, p.Position(), vec(-3, 0.3, 1-half), 0.01)
	}
}

func TestALowStepStopsASlidingCrate(t *testing.T) {
	onEachFloor(t, "sill", func(r *rig) {
		r.body(plugin.Static, r.at(3, 0, 0), box(2, 0.04, 8))
		p := r.lay("box", 0, 0.3, 0, friction(0), moving(1, 0, 0))
		if r.run(3); p.Position().X > 1.51 {
			r.Errorf("it has crossed a sill of 2 cm, to %v", p.Position())
		}
	})
}

func TestALongPlankBridgesAGapByItsEnds(t *testing.T) {
	for _, shape := range []plugin.Shape{box(10, 0.1, 1), corners(mgl64.Vec3{-5, -0.05, -0.5}, mgl64.Vec3{5, 0.05, 0.5})} {
		r := newRig(t)
		do(r.voxels().Fill(cell(-5, -1, -5), cell(4, -1, 5), voxel.Voxel{}))
		node := r.at(0, 0.3, 0)
		node.SetScaleX(1.02)
		plank := r.dynamic(node, shape)
		r.run(2)
		r.near(fmt.Sprintf("the %T", shape), plank.Position(), vec(0, 0.05, 0), 2e-3)
		r.asleep(plank)
	}
}

func TestABlockBuiltIntoACratePushesItOut(t *testing.T) {
	r := newRig(t)
	grid, p := r.voxels(), r.crate(0.1, 0.5, 0.5)
	r.run(1)
	do(grid.Fill(cell(0, 0, -2), cell(2, 2, 2), stone))
	r.run(2)
	r.near("the crate", p.Position(), vec(-0.5, 0.5, 0.5), 0.02)
	r.asleep(p)
}

func TestPropsActAlikeFarOutAndAtAnyTickRate(t *testing.T) {
	for _, c := range [][2]float64{{1e6, 60}, {0, 20}, {0, 500}} {
		s, x := plugin.DefaultSettings(), c[0]
		s.TickRate = c[1]
		r := rigWith(t, s)
		r.body(plugin.Static, r.at(x, -0.5, 0), box(100, 1, 100))
		low, high := r.crate(x, 1, 0), r.crate(x, 2.5, 0)
		r.run(3)
		for p, height := range map[prop]float64{low: 0.5, high: 1.5} {
			if at, _ := p.State(); math.Abs(at[1]-height) > 2e-3 || math.Hypot(at[0]-x, at[2]) > 0.01 {
				t.Errorf("at %v m and %v ticks a second, a crate rests at %v", x, c[1], at)
			}
			r.asleep(p)
		}
	}
}
