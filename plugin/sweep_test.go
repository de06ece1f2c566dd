package plugin_test

import (
	"math"
	"strings"
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

var unturned math32.Quaternion

func turn(x, y, z, angle float64) math32.Quaternion {
	return *new(math32.Quaternion).SetFromAxisAngle(new(vec(x, y, z)), degrees(angle))
}

func (r *rig) sweep(shape plugin.Shape, from math32.Vector3, rotation math32.Quaternion, move math32.Vector3) (plugin.Hit, bool) {
	hit, found, err := r.Sweep(shape, from, rotation, move, plugin.Filter{})
	do(err)
	return hit, found
}

// tilted are shapes, and how far each reaches down when it is turned by 30° about Z.
var tilted = map[string]struct {
	shape plugin.Shape
	reach float64
}{
	"sphere":   {plugin.Sphere{Radius: 0.5}, 0.5},
	"capsule":  {plugin.Capsule{Radius: 0.25, Height: 2.5}, 0.25 + math.Sqrt(3)/2},
	"box":      {box(1, 2, 3), 0.25 + math.Sqrt(3)/2},
	"cylinder": {plugin.Cylinder{Radius: 0.5, Height: 2}, 0.25 + math.Sqrt(3)/2},
	"hull":     {corners(mgl64.Vec3{-2, 0, 0}, mgl64.Vec3{0, 1, 1}), 1},
}

func TestATiltedShapeMeetsEveryFloor(t *testing.T) {
	for name, s := range tilted {
		onEachFloor(t, name, func(r *rig) {
			rotation := turn(0, 0, 1, 30)
			hit, found := r.sweep(s.shape, vec(0.3, 5, 0.2), rotation, vec(0, -9, 0))
			if !found {
				r.Fatal("it went through")
			}
			about(r, "the distance", hit.Distance, 5-s.reach, 0.001)
			about(r, "the point's height", hit.Point.Y, 0, 0.001)
			r.near("the normal", hit.Normal, vec(0, 1, 0), 0.001)
			if hit, found := r.sweep(s.shape, vec(-5, 5-float64(hit.Distance), 0.2), rotation, vec(10, 0, 0.5)); found {
				r.Errorf("sliding along the floor, it met %+v", hit)
			}

			sunk := vec(0.3, s.reach-0.05, 0.2)
			hits := must(r.OverlapShape(nil, s.shape, sunk, rotation, plugin.Filter{}))
			deepest := float32(0)
			for _, hit := range hits {
				deepest = max(deepest, hit.Distance)
			}
			about(r, "the overlap", deepest, 0.05, 0.001)
			if hit, found := r.sweep(s.shape, sunk, rotation, vec(0, -1, 0)); !found || hit.Distance != 0 {
				r.Errorf("going deeper: %v, %+v", found, hit)
			}
			if hit, found := r.sweep(s.shape, sunk, rotation, vec(0, 1, 0)); found {
				r.Errorf("leaving, it met %+v", hit)
			}
			if hits := must(r.OverlapShape(nil, s.shape, vec(0.3, s.reach+0.005, 0.2), rotation, plugin.Filter{})); len(hits) > 0 {
				r.Errorf("above the floor it overlaps %+v", hits)
			}
		})
	}
}

func TestABoxCastFromInsideHitsOnlyGoingDeeper(t *testing.T) {
	onEachFloor(t, "box", func(r *rig) {
		sunk := math32.Box3{Min: vec(0.1, -0.05, 0.1), Max: vec(0.9, 1, 0.9)}
		if hit, found := r.BoxCast(sunk, vec(0, -1, 0), plugin.Filter{}); !found || hit.Distance != 0 || hit.Normal != vec(0, 1, 0) {
			r.Errorf("going deeper: %v, %+v", found, hit)
		}
		if _, found := r.BoxCast(sunk, vec(0, 1, 0), plugin.Filter{}); found {
			r.Error("it cannot leave")
		}
	})
}

func TestATurnedBoxMeetsABall(t *testing.T) {
	r := newRig(t)
	r.body(plugin.Static, r.at(5, 0, 0), plugin.Sphere{Radius: 1})
	var blade plugin.Shape = box(1, 1, 1)
	hit, _ := r.sweep(blade, vec(0, 0, 0), turn(0, 1, 0, 45), vec(9, 0, 0))
	about(t, "the distance", hit.Distance, 4-math.Sqrt(0.5), 1e-4)
	r.near("the point", hit.Point, vec(4, 0, 0), 1e-3)
	if n := testing.AllocsPerRun(10, func() { r.sweep(blade, vec(0, 0, 0), turn(0, 1, 0, 45), vec(9, 0, 0)) }); n > 0 {
		t.Errorf("a sweep allocates %v times", n)
	}
}

func TestABadSweepNamesItsFault(t *testing.T) {
	r, nan := newRig(t), math.NaN()
	for word, try := range map[string]func() (plugin.Hit, bool, error){
		"nil": func() (plugin.Hit, bool, error) {
			return r.Sweep(nil, vec(0, 0, 0), unturned, vec(1, 0, 0), plugin.Filter{})
		},
		"empty": func() (plugin.Hit, bool, error) {
			return r.Sweep(plugin.Empty{}, vec(0, 0, 0), unturned, vec(1, 0, 0), plugin.Filter{})
		},
		"size": func() (plugin.Hit, bool, error) {
			return r.Sweep(box(1, 0, 1), vec(0, 0, 0), unturned, vec(1, 0, 0), plugin.Filter{})
		},
		"move": func() (plugin.Hit, bool, error) {
			return r.Sweep(box(1, 1, 1), vec(0, 0, 0), unturned, vec(nan, 0, 0), plugin.Filter{})
		},
		"rotation": func() (plugin.Hit, bool, error) {
			return r.Sweep(box(1, 1, 1), vec(0, 0, 0), turn(0, 1, 0, nan), vec(1, 0, 0), plugin.Filter{})
		},
	} {
		if _, _, err := try(); err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%s: got %v", word, err)
		}
	}
}

func TestAShapeMeetsAGridThatIsTurned(t *testing.T) {
	r := newRig(t)
	grid := must(voxel.NewGrid(1, mgl64.Vec3{-0.5, -0.5, -0.5}))
	must(grid.Define(voxel.Block{Name: "stone"}))
	do(grid.Set(cell(0, 0, 0), stone))
	node := r.at(5, 0, 0)
	node.SetRotationY(degrees(45))
	must(plugin.MountVoxels(r.World, node, grid))
	hit, _ := r.sweep(box(1, 1, 1), vec(0, 0, 0), turn(1, 0, 0, 30), vec(9, 0, 0))
	if about(t, "the distance", hit.Distance, 4.5-math.Sqrt(0.5), 1e-4); hit.Voxel != stone {
		t.Errorf("it hit %+v", hit)
	}
}
