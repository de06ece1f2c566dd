package plugin_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func around(center math32.Vector3, half float32) math32.Box3 {
	return math32.Box3{Min: *center.Clone().SubScalar(half), Max: *center.Clone().AddScalar(half)}
}

func (r *rig) ray(from, toward math32.Vector3) (plugin.Hit, bool) {
	return r.Raycast(math32.NewRay(&from, &toward), math32.Infinity, plugin.Filter{})
}

func TestRaysAndBoxesMeetEveryShape(t *testing.T) {
	roof := plugin.Hull{Vertices: []mgl64.Vec3{{0, 1, -1}, {0, 1, 1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, -1}, {-1, 0, 1}}}
	up, slant := vec(0, 1, 0), vec(math.Sqrt2/2, math.Sqrt2/2, 0)
	for name, c := range map[string]struct {
		shape  plugin.Shape
		height float64 // at x = 0.6
		normal math32.Vector3
	}{
		"box": {box(2, 3, 2), 1.5, up}, "cylinder": {plugin.Cylinder{Radius: 1, Height: 2}, 1, up},
		"sphere": {plugin.Sphere{Radius: 1}, 0.8, vec(0.6, 0.8, 0)}, "capsule": {plugin.Capsule{Radius: 1, Height: 4}, 1.8, vec(0.6, 0.8, 0)},
		"hull": {roof, 0.4, slant}, "mesh": {plugin.Mesh{Mesh: must(roof.Mesh())}, 0.4, slant},
	} {
		for _, kind := range []plugin.BodyType{plugin.Static, plugin.Kinematic, plugin.Dynamic} {
			r := newRig(t)
			p := r.body(kind, r.at(100, 2, 0), c.shape)
			byRay, _ := r.below(100.6, 0, plugin.Filter{})
			byBox, _ := r.BoxCast(around(vec(100.85, 50.25, 0), 0.25), vec(0, -100, 0), plugin.Filter{})
			for how, hit := range map[string]plugin.Hit{" by ray": byRay, " by box": byBox} {
				if hit.Node != core.INode(p.node) || hit.Voxel.Block != voxel.Air {
					t.Fatalf("%s%s: %+v", name, how, hit)
				}
				r.near(name+how+": the point", hit.Point, vec(100.6, 2+c.height, 0), 0.26)
				about(t, name+how+": its height", hit.Point.Y, 2+c.height, 0.02)
				r.near(name+how+": the normal", hit.Normal, c.normal, 1e-3)
				about(t, name+how+": the distance", hit.Distance, 48-c.height, 1e-3)
			}
			if _, hit := r.ray(vec(100, 2.2, 0), up); hit != (name == "mesh" && kind != plugin.Dynamic) {
				t.Errorf("a ray from inside a %s hits: %v", name, hit)
			}
		}
	}
}

func TestRaysNameTheirCells(t *testing.T) {
	r := newRig(t)
	grid := r.voxels()
	slope := voxel.Voxel{Block: must(grid.Define(voxel.Block{Shape: voxel.Slope()})), Facing: voxel.MinusZ}
	do(grid.Set(cell(5, 0, 5), slope))
	do(grid.Fill(cell(-3, 0, 0), cell(-3, 70, 0), stone))
	do(grid.Set(cell(200000, 200000, 0), stone))
	for _, c := range []struct {
		from, toward, point, normal math32.Vector3
		cell                        voxel.Cell
	}{
		{vec(0.5, 9, -0.5), vec(0, -3, 0), vec(0.5, 0, -0.5), vec(0, 1, 0), cell(0, -1, -1)},
		{vec(0.5, -9, 0.5), vec(0, 1, 0), vec(0.5, -1, 0.5), vec(0, -1, 0), cell(0, -1, 0)},
		{vec(5.5, 9, 5.25), vec(0, -1, 0), vec(5.5, 0.75, 5.25), vec(0, math.Sqrt2/2, math.Sqrt2/2), cell(5, 0, 5)},
		{vec(0, 30.5, 0.5), vec(-1, 1, 0), vec(-2, 32.5, 0.5), vec(1, 0, 0), cell(-3, 32, 0)},
		{vec(0, 0.5, 0.5), vec(1, 1, 0), vec(200000, 200000.5, 0.5), vec(-1, 0, 0), cell(200000, 200000, 0)},
	} {
		hit, _ := r.ray(c.from, c.toward)
		r.near("the point", hit.Point, c.point, 1e-4)
		if r.near("the normal", hit.Normal, c.normal, 1e-4); hit.Cell != c.cell || hit.Voxel != grid.At(c.cell) {
			t.Errorf("it hit %v in %v, want cell %v", hit.Voxel, hit.Cell, c.cell)
		}
	}
	do(grid.Set(cell(0, -1, 0), voxel.Voxel{}))
	if r.solidAt(0.5, 0.5) {
		t.Error("a ray hits a block that has just been dug")
	}
	if hit, ok := r.BoxCast(around(vec(-20, 0.5, -9), 0.5), vec(40, 0, 3), plugin.Filter{}); ok {
		t.Errorf("a box slid over the floor catches on %+v", hit)
	}
}

func TestFilters(t *testing.T) {
	r := newRig(t)
	grid := r.voxels()
	do(grid.Set(cell(0, 0, 0), voxel.Voxel{Block: must(grid.Define(voxel.Block{Zone: voxel.Water}))}))
	glass := r.body(plugin.Static, r.at(0, 2, 0), box(4, 2, 4), func(s *plugin.BodySettings) { s.Layer = "glass" })
	crate := r.crate(0.5, 5.5, 0.5)
	must(plugin.AttachZone(r.World, r.at(0, 8, 0), plugin.ZoneSettings{Shape: box(4, 2, 4), Layer: "fog"}))
	for i, c := range []struct {
		filter   plugin.Filter
		height   float64
		overlaps int
	}{
		{plugin.Filter{}, 6, 3},
		{plugin.Filter{Zones: true, Ignores: []string{"unheard of"}}, 9, 4},
		{plugin.Filter{Skip: crate.node}, 3, 2},
		{plugin.Filter{Skip: crate.Body, Ignores: []string{"glass"}}, 0, 1},
		{plugin.Filter{Skip: crate.Body, Ignores: []string{"glass", "fog"}, Zones: true}, 1, 1},
		{plugin.Filter{Ignores: []string{"default"}}, 3, 1},
	} {
		hit, _ := r.below(0.5, 0.5, c.filter)
		if found := r.Overlap(nil, around(vec(0, 0, 0), 20), c.filter); math.Abs(float64(hit.Point.Y)-c.height) > 1e-5 || len(found) != c.overlaps {
			t.Errorf("case %d: a hit at %v and %d overlaps", i, hit.Point, len(found))
		}
	}
	found := r.Overlap(nil, around(vec(2.25, 2, 0), 0.5), plugin.Filter{})
	if len(found) != 1 || found[0].Node != core.INode(glass.node) || found[0].Distance != 0.25 || found[0].Normal != vec(1, 0, 0) {
		t.Errorf("the overlap is %+v", found)
	}
	if found := r.Overlap(nil, around(vec(2.5, 2, 0), 0.5), plugin.Filter{}); found != nil {
		t.Errorf("a box that only touches overlaps %+v", found)
	}
}

func TestBadQueriesFindNothing(t *testing.T) {
	r, none := newRig(t), plugin.Filter{}
	r.floor()
	nan, above, down := vec(math.NaN(), 0, 0), vec(0, 2, 0), vec(0, -9, 0)
	hits := func(_ plugin.Hit, ok bool) bool { return ok }
	for i, hit := range []bool{
		hits(r.Raycast(nil, 9, none)), hits(r.ray(nan, down)), hits(r.ray(above, nan)), hits(r.ray(above, vec(0, 0, 0))),
		hits(r.Raycast(math32.NewRay(&above, &down), 1.9, none)), hits(r.Raycast(math32.NewRay(&above, &down), math32.NaN(), none)),
		hits(r.BoxCast(around(above, -1), down, none)), hits(r.BoxCast(around(nan, 1), down, none)), hits(r.BoxCast(around(above, 1), nan, none)),
		r.Overlap(nil, around(nan, 1), none) != nil, r.Overlap(nil, around(above, math32.Infinity), none) != nil,
	} {
		if hit {
			t.Errorf("query %d found something", i)
		}
	}
}

func TestAVastQueryNeedsLittleMemory(t *testing.T) {
	r := newRig(t)
	grid := r.voxels()
	do(grid.Fill(cell(-200, -1, -200), cell(199, -1, 199), stone))
	do(grid.Set(cell(170, 0, -123), stone))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	hit, _ := r.BoxCast(around(vec(0, 1010, 0), 1000), vec(0, -20, 0), plugin.Filter{})
	found := r.Overlap(nil, around(vec(0, 999.5, 0), 1000), plugin.Filter{})
	runtime.ReadMemStats(&after)
	if hit.Distance != 9 || len(found) != 1 || found[0].Distance != 1.5 || found[0].Cell.X != 170 {
		t.Errorf("the cast hit %+v, and the overlap is %+v", hit, found)
	}
	about(t, "the megabytes allocated", float64(after.TotalAlloc-before.TotalAlloc)/1e6, 0, 2)
}

func TestQueriesDoNotAllocate(t *testing.T) {
	r := newRig(t)
	r.voxels()
	r.body(plugin.Static, r.at(0, 1, 0), sheet())
	filter := plugin.Filter{Skip: r.crate(0, 2, 0).node, Ignores: []string{"glass"}, Zones: true}
	ray, probe := math32.NewRay(new(vec(0, 9, 0)), new(vec(0.1, -1, 0))), around(vec(0, 0.5, 0), 1)
	var found []plugin.Hit
	if count := testing.AllocsPerRun(10, func() {
		r.Raycast(ray, 100, filter)
		r.BoxCast(probe, vec(9, -1, 0), filter)
		found = r.Overlap(found[:0], probe, filter)
	}); count > 0 || len(found) != 2 {
		t.Errorf("%v allocations for %d overlaps", count, len(found))
	}
}
