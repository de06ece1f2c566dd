package plugin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// deck returns 4,096 blocks, 32 m square, with their top at 0.
func deck() *voxel.Grid {
	grid := must(voxel.NewGrid(1, mgl64.Vec3{}))
	must(grid.Define(voxel.Block{Name: "stone"}))
	do(grid.Fill(cell(-16, -4, -16), cell(15, -1, 15), stone))
	return grid
}

func (r *rig) ship(node *core.Node, options ...option) (prop, *voxel.Grid) {
	body := r.body(plugin.Kinematic, node, plugin.Empty{}, options...)
	return body, must(plugin.MountVoxels(r.World, node, deck())).Grid()
}

func (r *rig) ticks(count int) {
	for range count {
		do(r.Step())
	}
}

// The same blocks in a world of their own, unturned, say what each query should find.
func TestQueriesNameTheCellsOfATurnedGrid(t *testing.T) {
	dice, plain, r := rand.New(rand.NewPCG(1, 2)), newRig(t), newRig(t)
	grid := must(voxel.NewGrid(0.5, mgl64.Vec3{1, 0, -2}))
	fence := must(voxel.Boxes(voxel.Box{Min: mgl64.Vec3{0.4, 0, 0}, Max: mgl64.Vec3{0.6, 1.5, 1}}))
	for i, b := range []voxel.Block{{}, {Shape: voxel.Slab()}, {Shape: voxel.Slope()}, {Shape: voxel.Stairs()}, {Collision: &fence}, {Shape: voxel.Cross(), Passable: true}} {
		b.Name = fmt.Sprint(i)
		must(grid.Define(b))
	}
	for range 300 {
		do(grid.Set(cell(dice.IntN(12)-6, 2*dice.IntN(6)-6, dice.IntN(12)-2), voxel.Voxel{Block: voxel.BlockID(1 + dice.IntN(6)), Facing: voxel.Facing(dice.IntN(4))}))
	}
	must(plugin.AttachVoxels(plain.World, plain.at(9, 9, 9), grid.Clone()))
	node := r.at(5, 2, -7)
	node.SetRotation(0.3, 0.7, -1.1)
	must(plugin.MountVoxels(r.World, node, grid))
	point := func(size float64) math32.Vector3 {
		return vec(size*dice.NormFloat64(), size*dice.NormFloat64(), size*dice.NormFloat64())
	}
	ray := func(from, to math32.Vector3) *math32.Ray { return math32.NewRay(&from, to.Sub(&from)) }
	turned := func(p math32.Vector3) math32.Vector3 { return r.drawn(node, float64(p.X), float64(p.Y), float64(p.Z)) }
	hits := 0
	for range 500 {
		from, to, f := point(8), point(1), plugin.Filter{Passable: true}
		want, wanted := plain.Raycast(ray(from, to), 100, f)
		got, found := r.Raycast(ray(turned(from), turned(to)), 100, f)
		if found != wanted || got.Cell != want.Cell || got.Beside != want.Beside || got.Voxel != want.Voxel {
			t.Fatalf("from %v to %v: got %+v, want %+v", from, to, got, want)
		}
		if about(t, "the distance", got.Distance, float64(want.Distance), 1e-3); found && got.Grid == grid {
			hits++
		}
	}
	if hits < 400 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestAQuerySeesABlockBuiltBeyondAShipsBounds(t *testing.T) {
	r := newRig(t)
	node := r.at(100, 0, 0)
	node.SetRotationY(degrees(90))
	_, grid := r.ship(node, moving(6, 0, 0))
	r.ticks(10)
	do(grid.Set(cell(40, 2, 0), stone))
	if hit, _ := r.below(101.5, -40.5, plugin.Filter{}); hit.Cell != cell(40, 2, 0) || hit.Beside != cell(40, 3, 0) || hit.Node != node {
		t.Errorf("the ray found %+v", hit)
	}
	if found := r.Overlap(nil, around(vec(101.5, 3, -40.5), 0.1), plugin.Filter{}); len(found) != 1 || found[0].Cell != cell(40, 2, 0) {
		t.Errorf("the overlap found %+v", found)
	}
	if hit, _ := r.BoxCast(around(vec(110, 2.5, -40.5), 0.25), vec(-20, 0, 0), plugin.Filter{}); hit.Beside != cell(40, 2, 1) {
		t.Errorf("the box found %+v", hit)
	}
	r.scene.Remove(node)
	if r.solidAt(101.5, 0) {
		t.Error("the ship is solid without its node")
	}
	r.scene.Add(node)
	if r.ticks(1); !r.solidAt(101.6, -40.5) {
		t.Error("the ship has not come back with its node")
	}
}

func TestACrateRidesAShipAndFallsThroughAHole(t *testing.T) {
	for _, speed := range []float64{0, 2} {
		r := newRig(t)
		node := r.at(50, 0, 0)
		node.SetRotationY(degrees(30))
		_, grid := r.ship(node, moving(speed, 0, 0))
		crate := r.crate(50, 0.5, 0, moving(speed, 0, 0))
		r.ticks(180)
		about(t, "x", crate.Position().X, 50+3*speed, 0.01)
		about(t, "y", crate.Position().Y, 0.5, 0.005)
		do(grid.Fill(cell(-2, -4, -2), cell(1, -1, 1), voxel.Voxel{}))
		r.ticks(30)
		about(t, "y after half a second", crate.Position().Y, 0.5+float64(plugin.DefaultSettings().Gravity.Y)/8, 0.15)
	}
}

func TestAShipComesBackFromASnapshotAndASavedGame(t *testing.T) {
	build := func() (*rig, *voxel.Grid) {
		r := newRig(t)
		_, grid := r.ship(r.at(0, 0, 0), moving(1, 0, 0), spinning(0, 10, 2))
		r.crate(3, 0.6, 0)
		must(controllers.AttachCapsule(r.World, r.at(-3, 0, 0), controllers.DefaultSettings())).Move(vec(0, 0, 0.2))
		return r, grid
	}
	play := func(r *rig, grid *voxel.Grid) uint64 {
		r.ticks(20)
		do(grid.Fill(cell(2, -1, -2), cell(60, -1, 2), voxel.Voxel{}))
		do(grid.Set(cell(0, 90, 0), stone))
		r.ticks(40)
		return r.Hash()
	}
	r, grid := build()
	do(grid.Set(cell(200, 0, 0), stone))
	r.ticks(30)
	do(grid.Fill(cell(30, 0, 0), cell(200, 0, 0), voxel.Voxel{}))
	var snapshot plugin.Snapshot
	do(r.Snapshot(&snapshot))
	saved, want := must(r.Save(nil, nil)), play(r, grid)
	if do(r.Restore(&snapshot)); play(r, grid) != want {
		t.Error("it plays differently after a restore")
	}
	r, grid = build()
	if must(r.Load(saved)); play(r, grid) != want {
		t.Error("it plays differently after a load")
	}
}

func TestMountingRefusesWhatCannotWork(t *testing.T) {
	r := newRig(t)
	scaled := r.at(0, 0, 0)
	scaled.SetScale(2, 2, 2)
	refused(t, second(plugin.MountVoxels(r.World, scaled, deck())), "scaled")
	refused(t, second(plugin.MountVoxels(r.World, r.crate(0, 0, 0).node, deck())), "dynamic")
	refused(t, second(plugin.MountVoxels(r.World, r.at(0, 0, 0), must(voxel.NewEndlessGrid(1, mgl64.Vec3{})))), "endless")
}

func TestAFilterChoosesBlocksWithinAColumn(t *testing.T) {
	r := newRig(t)
	grid := r.voxels()
	glass := must(grid.Define(voxel.Block{Name: "glass"}))
	rail := must(voxel.Boxes(voxel.Box{Max: mgl64.Vec3{1, 1.5, 1}}))
	fence := must(grid.Define(voxel.Block{Name: "fence", Collision: &rail}))
	do(grid.Fill(cell(0, 0, 0), cell(0, 3, 0), voxel.Voxel{Block: glass}))
	do(grid.Set(cell(0, 2, 0), stone))
	do(grid.Set(cell(2, 0, 0), voxel.Voxel{Block: fence}))
	only := func(name string) plugin.Filter {
		return plugin.Filter{Blocks: func(b voxel.Block) bool { return b.Name == name }}
	}
	for _, c := range []struct {
		name   string
		x, top float64
		y      int
	}{{"glass", 0.5, 4, 3}, {"stone", 0.5, 3, 2}, {"stone", 2.5, 0, -1}, {"fence", 2.5, 1.5, 0}} {
		hit, _ := r.below(c.x, 0.5, only(c.name))
		if about(t, "the top", hit.Point.Y, c.top, 1e-4); hit.Cell.Y != c.y || grid.Block(hit.Voxel.Block).Name != c.name {
			t.Errorf("for %s the ray found %+v", c.name, hit)
		}
	}
	if found := r.Overlap(nil, around(vec(0.5, 1, 0.5), 0.4), only("stone")); len(found) > 0 {
		t.Errorf("within the glass it found %+v", found)
	}
}

func TestUnloadedCellsStopEveryQuery(t *testing.T) {
	for _, attach := range []func(*plugin.World, core.INode, *voxel.Grid) (*plugin.Voxels, error){plugin.AttachVoxels, plugin.MountVoxels} {
		r := newRig(t)
		grid := must(attach(r.World, r.at(0, 0, 0), deck())).Grid()
		do(grid.SetLoaded(cell(-16, 0, 2), cell(15, 40, 40), false))
		f := plugin.Filter{Blocks: func(voxel.Block) bool { return false }}
		hit, _ := r.below(0.5, 30, f)
		about(t, "the ray's end", hit.Point.Y, 41, 1e-4)
		hit, _ = r.BoxCast(around(vec(0, 5, 0), 0.5), vec(0, 0, 9), f)
		about(t, "the box's way", hit.Distance, 1.5, 1e-3)
		if len(r.Overlap(nil, around(vec(0, 5, 9), 0.5), f)) != 1 {
			t.Error("the overlap found nothing")
		}
		settings := controllers.DefaultCameraSettings()
		settings.Pitch, settings.Rise = 0, 0
		camera := must(controllers.AttachCamera(r.World, r.at(0, 0, 0), must(controllers.AttachBox(r.World, r.at(0, 0, 0), controllers.DefaultSettings())), settings))
		r.ticks(60)
		about(t, "the eye's z", camera.Eye().Z, 2-settings.Clearance, 0.01)
	}
}

// BenchmarkShip has a turning deck carry 4 walkers and 4 crates.
func BenchmarkShip(b *testing.B) {
	for _, kind := range []string{"platform", "blocks", "blocks among 1000 grids"} {
		b.Run(kind, func(b *testing.B) {
			r := newRig(b)
			if kind == "platform" {
				r.body(plugin.Kinematic, r.at(0, -2, 0), box(32, 4, 32), spinning(0, 5, 0))
			} else {
				r.ship(r.at(0, 0, 0), spinning(0, 5, 0))
			}
			for i := 0; len(kind) > 10 && i < 1000; i++ {
				must(plugin.MountVoxels(r.World, r.at(float64(100+i%32*50), 0, float64(i/32*50)), deck()))
			}
			var walkers []controllers.Character
			for i := range 4 {
				r.crate(float64(3*i-5), 0.5, 6)
				walkers = append(walkers, must(controllers.AttachCapsule(r.World, r.at(float64(5*i-8), 0, -4), controllers.DefaultSettings())))
			}
			for i := 0; b.Loop(); i++ {
				for _, w := range walkers {
					feet := w.Feet()
					w.Move(*new(vec(math.Sin(float64(i)/10), 0, math.Cos(float64(i)/10))).Sub(feet.MultiplyScalar(max(feet.Length()-10, 0))))
				}
				r.ticks(1)
			}
		})
	}
}

func BenchmarkRayThroughEmptyCells(b *testing.B) {
	r := newRig(b)
	do(r.voxels().Set(cell(999_000, 0, 0), stone))
	for ray := math32.NewRay(new(vec(0, 0.5, 0.5)), new(vec(1, 0, 0))); b.Loop(); {
		if _, found := r.Raycast(ray, 1e6, plugin.Filter{}); !found {
			b.Fatal("it missed")
		}
	}
}

func TestACrateBuriedOnAShipStaysAboard(t *testing.T) {
	r := newRig(t)
	_, grid := r.ship(r.at(0, 0, 0), moving(1, 0, 0))
	item := r.dynamic(r.at(0.5, 0.125, 0.5), box(0.25, 0.25, 0.25), moving(1, 0, 0))
	r.ticks(30)
	do(grid.Fill(cell(-1, 0, -1), cell(1, 1, 1), stone))
	r.ticks(300)
	if at := item.Position(); at.Y < 0.1 || at.Y > 2.2 || math.Abs(float64(at.X)-6) > 3 {
		t.Errorf("it is at %v", at)
	}
}

func TestAShapeIsSweptAgainstAShipFromAnOrigin(t *testing.T) {
	r := newRig(t)
	node := r.at(1e6, 0, 0)
	node.SetRotationY(degrees(90))
	_, grid := r.ship(node)
	do(grid.SetLoaded(cell(5, 0, 0), cell(5, 2, 0), false))
	for z, want := range map[float64]voxel.Cell{-2.5: cell(2, -1, 0), -5.5: cell(5, 2, 0)} {
		hit, _, err := r.Sweep(plugin.Sphere{Radius: 0.25}, vec(0.5, 9, z), math32.Quaternion{}, vec(0, -20, 0), plugin.Filter{Origin: mgl64.Vec3{1e6}})
		if about(t, "the point's y", hit.Point.Y, float64(want.Y+1), 1e-3); err != nil || hit.Cell != want {
			t.Errorf("the sweep found %v (%v), want %v", hit.Cell, err, want)
		}
	}
}
