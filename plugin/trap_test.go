package plugin_test

import (
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func TestACopiedSnapshotRestoresRightOrNotAtAll(t *testing.T) {
	r := newRig(t)
	r.crate(0, 0, 0)
	var original plugin.Snapshot
	do(r.Snapshot(&original))
	kept, refilled, want := original, original, r.Hash()
	r.run(1)
	do(r.Snapshot(&refilled))
	if do(r.Restore(&kept)); r.Hash() != want {
		t.Error("the copy restores another state")
	}
	do(r.Snapshot(&original))
	refused(t, r.Restore(&kept), "copy")
	if do(r.Restore(&refilled)); r.Tick() != 60 {
		t.Errorf("the copy that was filled anew restores tick %d", r.Tick())
	}
}

func TestAStaticSceneLeavesOutWhatGetsABody(t *testing.T) {
	for _, sceneFirst := range []bool{true, false} {
		r := newRig(t)
		draw := func(y float32, g *geometry.Geometry) *graphic.Mesh {
			drawn := graphic.NewMesh(g, nil)
			drawn.SetPositionY(y)
			return drawn
		}
		r.scene.Add(draw(-0.5, geometry.NewBox(9, 1, 9)))
		player := r.at(0, 3, 0).Add(draw(0, geometry.NewCube(1)))
		var before plugin.Snapshot
		if sceneFirst {
			must(plugin.AttachStatic(r.World, r.scene))
			do(r.Snapshot(&before))
		}
		p := r.dynamic(player, plugin.Sphere{Radius: 0.25})
		if !sceneFirst {
			must(plugin.AttachStatic(r.World, r.scene))
		}
		r.run(2)
		r.near("the player", p.Position(), vec(0, 0.25, 0), 1e-3)
		if sceneFirst {
			do(r.Restore(&before))
			hit, _ := r.below(0, 0, plugin.Filter{})
			about(t, "the top of what is drawn, after a restore", hit.Point.Y, 3.5, 1e-6)
		}
	}
}

func TestAGridIsInOneWorldAtATime(t *testing.T) {
	first, other := newRig(t), newRig(t)
	grid := first.voxels()
	refused(t, second(plugin.AttachVoxels(other.World, other.scene, grid)), "another world")
	must(plugin.AttachVoxels(other.World, other.scene, grid.Clone()))
	first.Close()
	must(plugin.AttachVoxels(other.World, other.scene, grid))
}

func TestTurningADynamicNodeDoesNotStopIt(t *testing.T) {
	r := weightless(t)
	p := r.crate(0, 0, 0, moving(3, 0, 0))
	for i := range 60 {
		p.node.SetRotationY(degrees(float64(i) + 31))
		r.run(tick)
	}
	r.near("a corner", r.drawn(p.node, 0.5, 0, 0), vec(3, 0, -0.5), 1e-4)
}

func TestANilWorldDoesNotPanic(t *testing.T) {
	var w *plugin.World
	w.OnTick(func(float64) {})()
	w.AfterTick(func() {})()
	if w.Tick() != 0 || w.Hash() != 0 || w.Settings() != (plugin.Settings{}) || len(w.Overlap(nil, math32.Box3{}, plugin.Filter{})) > 0 {
		t.Error("it has a state")
	}
	refused(t, w.Step(), "no world")
}

func TestASleeperStaysWhenItsParentMoves(t *testing.T) {
	r := newRig(t)
	r.floor()
	group := r.at(0, 0, 0)
	p := r.dynamic(under(group, 0, 0.5, 0), box(1, 1, 1))
	r.run(1)
	group.SetPositionX(5)
	r.run(tick)
	r.near("the node", r.drawn(p.node, 0, 0, 0), vec(0, 0.5, 0), 1e-3)
}

func TestAMovedSleeperIsNoticedInItsTurn(t *testing.T) {
	r := weightless(t)
	var last prop
	for i := range 1000 {
		last = r.crate(float64(2*i), 0, 0)
	}
	r.run(1)
	last.node.SetPosition(0, 9, 0)
	r.run(2 * tick)
	r.near("the body", last.Position(), vec(0, 9, 0), 0)
}

func TestARestoreUndoesAMoveThatWasNotYetNoticed(t *testing.T) {
	r := weightless(t)
	var crates []prop
	for i := range 2000 {
		crates = append(crates, r.crate(float64(2*i), 0, 0))
	}
	r.run(1)
	var saved plugin.Snapshot
	do(r.Snapshot(&saved))
	for i := 0; i < len(crates); i += 400 {
		crates[i].node.SetPosition(0, float32(9+i), 0)
	}
	do(r.Restore(&saved))
	r.run(5 * tick)
	for i := 0; i < len(crates); i += 400 {
		r.near("the body", crates[i].Position(), vec(float64(2*i), 0, 0), 0)
		r.near("its node", crates[i].node.Position(), vec(float64(2*i), 0, 0), 0)
	}
}

func TestSleepersUnderAMovingGroupAreDrawnOnceOnThreads(t *testing.T) {
	s := plugin.DefaultSettings()
	s.Threads, s.Gravity = 2, vec(0, 0, 0)
	r := rigWith(t, s)
	group := r.at(0, 0, 0)
	var last prop
	for i := range 2101 { // enough to prefetch, and odd so that a pair would lie across two threads
		last = r.dynamic(under(group, float64(i%60*2), 0, float64(i/60*2)), box(1, 1, 1))
	}
	for i := range 41 {
		group.SetPositionY(float32(i))
		do(r.Step())
	}
	r.near("the last node", last.node.Position(), vec(0, -40, 70), 0)
}

func TestRemovedSleepersAreFreed(t *testing.T) {
	r := weightless(t)
	var nodes []weak.Pointer[core.Node]
	func() {
		group := r.at(0, 0, 0)
		for i := range 1000 {
			nodes = append(nodes, weak.Make(r.dynamic(under(group, float64(2*i), 0, 0), box(1, 1, 1)).node))
		}
		r.run(1)
		for _, node := range slices.Clone(group.Children()) {
			group.Remove(node)
		}
	}()
	r.run(1)
	runtime.GC()
	if alive := slices.DeleteFunc(nodes, func(n weak.Pointer[core.Node]) bool { return n.Value() == nil }); len(alive) > 10 {
		t.Errorf("%d of 1,000 nodes are still alive", len(alive))
	}
	runtime.KeepAlive(r)
}

func TestAWorldPastALimitIsRefusedAndStaysUsable(t *testing.T) {
	for name, overload := range map[string]func(*rig, *core.Node){
		"one spot": func(r *rig, group *core.Node) {
			for range 600 {
				r.dynamic(under(group, 0, 50, 0), box(1, 1, 1))
			}
		},
		"voxels": func(r *rig, group *core.Node) {
			grid := must(voxel.NewGrid(0.1, mgl64.Vec3{}))
			must(grid.Define(voxel.Block{}))
			do(grid.Fill(cell(-300, -1, -300), cell(300, -1, 300), stone))
			must(plugin.AttachVoxels(r.World, r.scene, grid))
			r.dynamic(under(group, 0, 0.5, 0), box(60, 1, 60))
		},
	} {
		r := newRig(t)
		group, p := r.at(0, 0, 0), r.crate(0, 100, 0)
		overload(r, group)
		err := r.Step()
		refused(t, err, "limit")
		refused(t, err, name)
		r.scene.Remove(group)
		r.run(1)
		about(t, "the speed of a crate after a second", p.Velocity().Y, -gravity, 1e-4)
	}
}

func TestPlantsAreHitOnlyOnRequest(t *testing.T) {
	r := newRig(t)
	grid := r.voxels()
	do(grid.Set(cell(0, 0, 0), voxel.Voxel{Block: must(grid.Define(voxel.Block{Passable: true}))}))
	for passable, want := range map[bool]voxel.Cell{false: cell(0, -1, 0), true: cell(0, 0, 0)} {
		if hit, _ := r.below(0.5, 0.5, plugin.Filter{Passable: passable}); hit.Cell != want {
			t.Errorf("the ray hits %v, want %v", hit.Cell, want)
		}
	}
}
