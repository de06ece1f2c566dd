package plugin_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// yard is a world with some of everything, and play that depends on the tick and the state alone.
type yard struct {
	*rig
	grid    *voxel.Grid
	props   []prop
	steered prop
	seed    uint64
}

func newYard(t testing.TB, seed uint64) *yard {
	y := &yard{rig: newRig(t), seed: seed}
	y.grid = y.voxels()
	for i, name := range []string{"box", "sphere", "capsule", "drum", "roller", "mesh", "box", "box"} {
		y.props = append(y.props, y.lay(name, float64(i%4*2-3), 0.3+float64(i/4), 2))
	}
	door, lift := y.dynamic(y.at(5, 1.1, 0), box(1, 2, 0.1)), y.body(plugin.Kinematic, y.at(-6, 0.2, 0), box(2, 0.2, 2))
	y.join(door, plugin.JointSettings{Type: plugin.Hinge, Pivot: vec(4.5, 0, 0), Axis: vec(0, 1, 0), MinAngle: -90, MaxAngle: 90})
	do(lift.FollowPath(plugin.Path{Points: []math32.Vector3{vec(-6, 0.2, 0), vec(-6, 2, 0)}, Speed: 1, Pause: 0.6}))
	rail := y.body(plugin.Static, under(lift.node, 1, 0.5, 0), box(0.1, 1, 2))
	must(plugin.AttachZone(y.World, under(lift.node, 0, 1, 0), plugin.ZoneSettings{Shape: box(1, 1, 1)}))
	hook := y.body(plugin.Kinematic, y.at(0, 0, 0), box(0.1, 0.1, 0.1))
	y.steered = y.body(plugin.Kinematic, y.at(0, 0.5, 4), box(3, 1, 0.5))
	y.props = slices.Concat(y.props, []prop{door, lift, rail, hook, y.crate(-6, 0.8, 0), y.body(plugin.Static, y.at(0, 0.1, 2), box(3, 0.2, 1))}, y.chain(3, hook.Body))
	return y
}

func (y *yard) play() {
	random := rand.New(rand.NewPCG(y.seed, y.Tick()))
	p, x, z := y.props[random.IntN(len(y.props))], 8*random.Float64()-4, 4*random.Float64()
	if y.Tick()%100 < 50 {
		y.steered.node.SetPositionZ(y.steered.node.Position().Z - 0.02)
	}
	switch action := random.IntN(70); {
	case action < 3:
		do(y.grid.Set(y.grid.CellAt(mgl64.Vec3{x, float64(action - 1), z}), voxel.Voxel{Block: voxel.BlockID(random.IntN(2))}))
	case action == 3:
		y.crate(x, 3, z)
	case action == 4:
		do(y.Blast(vec(x, 0, z), 3, 4))
	case action < 7 && p.InWorld():
		p.node.Parent().GetNode().Remove(p.node)
	case action < 20 && p.node.Parent() == nil:
		p.node.SetPosition(float32(x), 2, float32(z))
		y.scene.Add(p.node)
	case action == 20 && p.Type() == plugin.Dynamic:
		p.node.SetPosition(float32(x), 2, float32(z))
	}
}

// state is the hash, and what it leaves out: the nodes.
func (y *yard) state() string {
	state := fmt.Sprint(y.Tick(), y.Hash(), len(y.scene.Children()))
	for _, p := range y.props {
		if p.InWorld() {
			state += fmt.Sprint(p.Position(), p.node.Position())
		}
	}
	return state
}

func (y *yard) advance() string {
	y.play()
	do(y.Step())
	return y.state()
}

func TestRollbackRepeatsBitForBit(t *testing.T) {
	const ticks, every = 240, 20
	for seed := range uint64(6) {
		plain, y := newYard(t, seed), newYard(t, seed)
		var want []string
		saved := make([]plugin.Snapshot, ticks/every)
		for i := range ticks {
			if want = append(want, plain.advance()); i%every == 0 {
				do(y.Snapshot(&saved[i/every]))
			}
			if y.solidAt(0, 2); y.advance() != want[i] {
				t.Fatalf("seed %d: a snapshot or a query changed tick %d", seed, i)
			}
		}
		for _, i := range []int{3, 3, 9, 0, 11, 5, 1, 7} {
			do(y.Restore(&saved[i]))
			for now := i * every; now < min(i*every+50, ticks); now++ {
				if got := y.advance(); got != want[now] {
					t.Fatalf("seed %d, from tick %d:\n got %s\nwant %s", seed, i*every, got, want[now])
				}
			}
		}
	}
}

func TestASnapshotKeepsWhatIsPending(t *testing.T) {
	for seed := range uint64(3) {
		y := newYard(t, seed)
		var saved plugin.Snapshot
		for range 200 {
			y.play()
			do(y.Snapshot(&saved))
			y.run(tick)
			want := y.state()
			y.advance()
			do(y.Restore(&saved))
			if y.run(tick); y.state() != want {
				t.Fatalf("seed %d:\n got %s\nwant %s", seed, y.state(), want)
			}
		}
	}
}

func TestRestoreUndoesAGridThatWasReplaced(t *testing.T) {
	r := newRig(t)
	grid := r.voxels()
	var saved plugin.Snapshot
	do(r.Snapshot(&saved))
	grid.CopyFrom(must(voxel.NewGrid(2, mgl64.Vec3{0, 5, 0})))
	do(r.Restore(&saved))
	if hit, ok := r.below(0.5, 0.5, plugin.Filter{}); !ok || hit.Point.Y != 0 || grid.Block(hit.Voxel.Block).Name != "stone" {
		t.Errorf("the ray hit %+v", hit)
	}
}

func TestTheHashTellsStatesApart(t *testing.T) {
	seen := map[uint64]string{}
	for name, change := range map[string]func(*yard){
		"nothing":   func(*yard) {},
		"a tick":    func(y *yard) { y.run(tick) },
		"a nudge":   func(y *yard) { do(y.props[0].ApplyImpulse(vec(1e-9, 0, 0))) },
		"a force":   func(y *yard) { do(y.props[0].SetForce(vec(1e-9, 0, 0))) },
		"a spin":    func(y *yard) { do(y.props[0].SetSpin(vec(1e-9, 0, 0))) },
		"a move":    func(y *yard) { y.props[0].node.SetPositionY(9) },
		"an edit":   func(y *yard) { do(y.grid.Set(cell(30, 30, 30), stone)) },
		"a removal": func(y *yard) { y.scene.Remove(y.props[0].node) },
		"a floor":   func(y *yard) { y.floor() },
	} {
		y := newYard(t, 0)
		if change(y); seen[y.Hash()] != "" {
			t.Errorf("%s hashes as %s does", name, seen[y.Hash()])
		}
		seen[y.Hash()] = name
	}
}

func TestSeparateWorldsRunInParallel(t *testing.T) {
	var states [4]string
	var running sync.WaitGroup
	for i := range states {
		running.Go(func() {
			y := newYard(t, 1)
			for range 200 {
				states[i] = y.advance()
			}
		})
	}
	if running.Wait(); len(slices.Compact(states[:])) != 1 {
		t.Errorf("they end in different states: %q", states)
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	y := newYard(t, 0)
	var saved plugin.Snapshot
	do(y.Snapshot(&saved))
	replay := func() {
		do(y.Restore(&saved))
		for range 100 {
			do(y.Step())
		}
	}
	replay() // so that the uncounted first run has ticks to undo, and its lists grow
	if count := testing.AllocsPerRun(2, replay); count > 0 {
		t.Errorf("%v allocations in 100 ticks", count)
	}
	// A snapshot allocates only for the bodies that have fallen asleep since the last.
	if count := testing.AllocsPerRun(2, func() { do(y.Snapshot(&saved)) }); count > 0 {
		t.Errorf("%v allocations in a snapshot", count)
	}
}

func TestANodeThatWasOutAtASnapshotCanBeAddedAgain(t *testing.T) {
	r := weightless(t)
	group := r.at(0, 0, 0)
	pooled := r.dynamic(under(group, 0, 0, 0), box(1, 1, 1), moving(2, 0, 0))
	r.run(1)
	r.scene.Remove(group)
	var saved plugin.Snapshot
	do(r.Snapshot(&saved))
	for range 3 {
		r.scene.Add(group)
		r.run(1)
		r.near("the body", pooled.Position(), vec(4, 0, 0), 1e-5)
		do(pooled.SetVelocity(vec(0, 9, 0)))
		if do(r.Restore(&saved)); pooled.InWorld() || group.Parent() != nil {
			t.Fatal("the group is still in the scene")
		}
	}
}
