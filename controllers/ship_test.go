package controllers_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// ship returns a deck with its top at 0, and a way to build on it.
func (r *rig) ship(turn mgl64.Quat, velocity vec, spin float64) (*plugin.Body, func(b voxel.Block, from, to [3]int)) {
	body := r.body(plugin.Kinematic, plugin.Empty{}, vec{}, turn, func(s *plugin.BodySettings) { s.Velocity, s.Spin = v32(velocity), v32(vec{0, spin, 0}) })
	grid := must(plugin.MountVoxels(r.world, body.Parent(), must(voxel.NewGrid(1, mgl64.Vec3{})))).Grid()
	build := func(b voxel.Block, from, to [3]int) {
		id, known := grid.Lookup(b.Name)
		if !known {
			id = must(grid.Define(b))
		}
		r.ok(grid.Fill(cell(from), cell(to), voxel.Voxel{Block: id}))
	}
	// Two kinds of plank leave every seam in place.
	for i := range 900 {
		at := [3]int{i%30 - 15, -1, i/30 - 15}
		build(voxel.Block{Name: []string{"oak", "pine"}[(i+i/30)%2]}, at, at)
	}
	return body, build
}

func TestNoSeamOfAShipsDeckOrWallCatches(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		for _, angles := range [][2]float64{{0, 0}, {1, 0}, {30, 0}, {45, 0}, {90, 0}, {200, 0}, {30, 8}} {
			for _, velocity := range []vec{{}, {2, 0, 1}} {
				var gone [2]float64
				for i := range gone { // along one box, and along blocks
					r := newRig(t, kind)
					turn := mgl64.QuatRotate(mgl64.DegToRad(angles[0]), vec{0, 1, 0}).Mul(mgl64.QuatRotate(mgl64.DegToRad(angles[1]), vec{1, 0, 0}))
					if i == 0 {
						sail := func(s *plugin.BodySettings) { s.Velocity = v32(velocity) }
						r.body(plugin.Kinematic, plugin.Box{Size: vec{30, 1, 30}}, turn.Rotate(vec{0, -0.5, 0}), turn, sail)
						r.body(plugin.Kinematic, plugin.Box{Size: vec{30, 3, 1}}, turn.Rotate(vec{0, 1.5, 1.5}), turn, sail)
					} else {
						_, build := r.ship(turn, velocity, 0)
						for x := -15; x < 15; x++ {
							build(voxel.Block{Name: []string{"oak", "pine"}[x&1]}, [3]int{x, 0, 1}, [3]int{x, 2, 1})
						}
					}
					h := r.hero(turn.Rotate(vec{-10, 0.1, 0}))
					r.run(0.5)
					h.walk(turn.Rotate(vec{0.8, 0, 0.6}))
					r.run(3, h.staysGrounded)
					gone[i] = turn.Inverse().Rotate(h.at().Sub(velocity.Mul(3.5)))[0] + 10
				}
				if gone[0] < 8 || math.Abs(gone[1]-gone[0]) > 0.02 {
					t.Errorf("turned by %v at %v: it went %.3f m along blocks, and %.3f along a box", angles, velocity, gone[1], gone[0])
				}
			}
		}
	})
}

func TestClimbsTheLadderOfAShipUnderWay(t *testing.T) {
	bothTypes(t, func(t *testing.T, kind string) {
		r := newRig(t, kind)
		body, build := r.ship(mgl64.QuatIdent(), vec{3, 0, 2}, 10)
		h := r.hero(vec{0.5, 0, 0.5})
		r.run(0.5)
		build(voxel.Block{Name: "oak"}, [3]int{3, 0, -3}, [3]int{14, 3, 3})
		build(voxel.Block{Name: "ladder", Zone: voxel.Ladder}, [3]int{2, 0, 0}, [3]int{2, 3, 0})
		ticks := 30
		turn := func() mgl64.Quat { return mgl64.QuatRotate(mgl64.DegToRad(float64(ticks)/6), vec{0, 1, 0}) }
		r.run(4, func() {
			ticks++
			h.walk(turn().Rotate(vec{0.7, 0.7, 0}))
		})
		aboard := turn().Inverse().Rotate(h.at().Sub(r.at(body)))
		r.near("the height", aboard[1], 4, 0.005)
		r.near("the drift to the side", aboard[2], 0.5, 0.3)
	})
}
