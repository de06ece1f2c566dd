package plugin_test

import (
	"math"
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/light"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

type outing struct {
	*rig
	hero controllers.Character
	eye  *core.Node
	lift prop
}

// newOuting has a walker set out from x = z = far, with a camera behind it.
func newOuting(t testing.TB, far int) outing {
	r, x := newRig(t), float64(far)
	grid := must(voxel.NewGrid(1, mgl64.Vec3{}))
	must(grid.Define(voxel.Block{Name: "stone"}))
	do(grid.Fill(cell(far-40, -1, far-40), cell(far+40, -1, far+40), stone))
	must(plugin.AttachVoxels(r.World, r.at(0, 0, 0), grid))
	group := r.at(0, 0, 0)
	o := outing{rig: r, eye: core.NewNode(), hero: must(controllers.AttachCapsule(r.World, under(group, x, 0, x), controllers.DefaultSettings()))}
	o.lift = r.body(plugin.Kinematic, under(group, x-20, 5, x), box(1, 1, 1))
	r.crate(x-10, 0.5, x)
	settings := controllers.DefaultCameraSettings()
	settings.Yaw, settings.Pitch = 37, -41
	must(controllers.AttachCamera(r.World, o.eye, o.hero, settings))
	o.hero.Move(vec(0.61, 0, 0.37))
	return o
}

func (o outing) frame() {
	feet, _ := o.hero.State()
	do(o.Recenter(feet))
	do(o.Update(7 * time.Millisecond))
}

func (o outing) inWorld(node core.INode, far float64) mgl64.Vec3 {
	p := node.Position()
	return o.Origin().Sub(mgl64.Vec3{far, 0, far}).Add(mgl64.Vec3{float64(p.X), float64(p.Y), float64(p.Z)})
}

func TestTheViewAndPicksAt1000KmAreThoseAtTheOrigin(t *testing.T) {
	const far = 1_000_000
	home, away := newOuting(t, 0), newOuting(t, far)
	pick := func(o outing, i int) plugin.Hit {
		ray := math32.NewRay(new(o.eye.Position()), new(vec(math.Sin(float64(i)), -1, math.Cos(float64(i)))))
		hit, _ := o.Raycast(ray, 20, plugin.Filter{Skip: o.hero, Origin: o.Origin()})
		return hit
	}
	var worst float64
	for i := range 1000 {
		home.frame()
		away.frame()
		worst = max(worst, home.inWorld(home.eye, 0).Sub(away.inWorld(away.eye, far)).Len(), home.inWorld(home.hero.Parent(), 0).Sub(away.inWorld(away.hero.Parent(), far)).Len())
		if want, got := pick(home, i), pick(away, i); want.Grid != nil && got.Cell != cell(want.Cell.X+far, -1, want.Cell.Z+far) {
			t.Errorf("frame %d picks %v, and at the origin %v", i, got.Cell, want.Cell)
		}
	}
	t.Logf("the camera and the character are off by at most %.3f mm", 1000*worst)
	if about(t, "the error of the nodes", worst, 0, 1e-4); home.Origin() != (mgl64.Vec3{}) {
		t.Errorf("near the origin it has moved to %v", home.Origin())
	}
}

func TestMovingTheOriginChangesNothingInTheWorld(t *testing.T) {
	still, moved := newOuting(t, 0), newOuting(t, 0)
	sun, decor := light.NewDirectional(math32.NewColor("white"), 1), moved.at(0.3, 0, 0)
	sun.SetPosition(1, 2, 3)
	moved.scene.Add(sun)
	var snapshot plugin.Snapshot
	var saved []byte
	for i, x := range []float64{5000, -1e6, 3e4, 0} {
		do(moved.Recenter(mgl64.Vec3{x, 0, x}))
		if i == 1 {
			do(moved.Snapshot(&snapshot))
			saved = must(moved.Save(nil, nil))
		}
		still.ticks(40)
		if moved.ticks(40); moved.Hash() != still.Hash() {
			t.Fatalf("the worlds differ with the origin at %v", moved.Origin())
		}
	}
	if decor.Position() != vec(0.3, 0, 0) || sun.Position() != vec(1, 2, 3) || moved.lift.node.Position() != vec(-20, 5, 0) {
		t.Errorf("the nodes have come back to %v, %v and %v", decor.Position(), sun.Position(), moved.lift.node.Position())
	}
	do(moved.Restore(&snapshot))
	loaded := newOuting(t, 0)
	must(loaded.Load(saved))
	for how, o := range map[string]outing{"restore": moved, "load": loaded} {
		if o.ticks(120); o.Hash() != still.Hash() {
			t.Errorf("the worlds differ after a %s", how)
		}
	}
	refused(t, moved.Recenter(mgl64.Vec3{math.NaN()}), "recenter")
}

func BenchmarkRecenter(b *testing.B) {
	o := newOuting(b, 0)
	for i := range 1000 {
		o.crate(float64(i%32*2), 0.5, float64(i/32*2))
	}
	for i := 0; b.Loop(); i++ {
		do(o.Recenter(mgl64.Vec3{float64(i % 2 * 2048)}))
	}
}
