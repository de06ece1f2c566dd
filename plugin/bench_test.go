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
