package plugin_test

import (
	"fmt"
	"testing"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

// busyWorld has props in stacks of two, kept awake by a slight force, on 1024×256×1024 blocks.
func busyWorld(b *testing.B, props, characters int) *rig {
	r := newRig(b)
	do(r.voxels().Fill(cell(-512, -256, -512), cell(511, -1, 511), stone))
	for i := range props {
		name := [...]string{"box", "box", "drum", "sphere", "mesh", "capsule"}[i%6]
		do(r.lay(name, float64(i/2%25*3), 0.3+0.6*float64(i%2), float64(i/50*3)).SetForce(vec(0, -1e-3, 0)))
	}
	for i := range characters {
		if node := r.at(float64(2*i), 0, -5); i%2 == 0 {
			must(controllers.AttachBox(r.World, node, controllers.DefaultSettings())).Move(vec(0, 0, -1))
		} else {
			must(controllers.AttachCapsule(r.World, node, controllers.DefaultSettings())).Move(vec(0, 0, -1))
		}
	}
	r.run(1)
	b.ReportAllocs()
	return r
}

func BenchmarkSnapshot(b *testing.B) {
	r := busyWorld(b, 100, 16)
	var saved plugin.Snapshot
	for b.Loop() {
		do(r.Snapshot(&saved))
	}
}

func BenchmarkRestore(b *testing.B) {
	r := busyWorld(b, 100, 16)
	var saved [2]plugin.Snapshot
	do(r.Snapshot(&saved[0]))
	r.run(0.1)
	do(r.Snapshot(&saved[1]))
	for i := 0; b.Loop(); i++ {
		do(r.Restore(&saved[i%2]))
	}
}

func BenchmarkTickOfAwakeProps(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r := busyWorld(b, count, 0)
			for b.Loop() {
				do(r.Step())
			}
		})
	}
}

// BenchmarkIdleKinematic shows what it costs to watch the nodes of 1,000 doors that nothing moves.
func BenchmarkIdleKinematic(b *testing.B) {
	r := newRig(b)
	for i := range 1000 {
		r.body(plugin.Kinematic, r.at(float64(i%32*3), 1, float64(i/32*3)), box(1, 2, 0.1))
	}
	r.run(1)
	for b.Loop() {
		do(r.Step())
	}
}

// BenchmarkAmongSleepers shows whether a cost follows what is awake: it should be alike for both sizes.
func BenchmarkAmongSleepers(b *testing.B) {
	for _, count := range []int{3000, 30000} {
		r := newRig(b)
		r.floor()
		for i := range count {
			r.dynamic(r.at(float64(i%180)-90, 0.25, float64(i/180)-90), box(0.5, 0.5, 0.5))
		}
		r.run(1)
		spawns := r.at(0, 0, 0) // g3n's own Remove searches a node's siblings
		var saved plugin.Snapshot
		do(r.Snapshot(&saved))
		for _, c := range []struct {
			name string
			work func()
		}{
			{"tick", func() { do(r.Step()) }},
			{"ray", func() { r.solidAt(0, -80) }},
			{"snapshot", func() { do(r.Snapshot(&saved)) }},
			{"restore", func() { do(r.Restore(&saved)) }},
			{"add, tick and remove", func() {
				p := r.dynamic(under(spawns, 0, 5, 0), box(1, 1, 1))
				do(r.Step())
				spawns.Remove(p.node)
			}},
		} {
			b.Run(fmt.Sprint(c.name, " among ", count), func(b *testing.B) {
				for b.Loop() {
					c.work()
				}
			})
		}
	}
}
