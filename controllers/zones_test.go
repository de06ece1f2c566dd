package controllers_test

import (
	"testing"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func TestAThinZoneIsNotMissedAndIsNoStep(t *testing.T) {
	for _, speed := range []float64{30, 400} {
		anyHeading(t, func(r *rig) {
			r.floor()
			wire := r.zone(plugin.Trigger, vec{3, 0.1, -9}, vec{3.01, 0.15, 9})
			r.zone(plugin.Trigger, vec{3, 1.85, -9}, vec{4, 2, 9})
			heard := 0
			wire.Subscribe(plugin.OnEnter, func(string, any) { heard++ })
			r.listen()
			h := r.hero(vec{})
			h.kick(vec{80 * speed, 0, 0})
			r.run(0.2, func() { r.near("height", h.at()[1], 0, 1e-6) })
			r.run(0.1)
			if r.once(plugin.OnEnter).Other != wire.Parent() || r.once(plugin.OnExit).Other != wire.Parent() || heard != 1 {
				r.Errorf("the events name another zone, or the zone heard %d", heard)
			}
		})
	}
}

func TestExitsAZoneThatIsRemovedOrTeleportedOutOf(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		zone := r.zone(plugin.Trigger, vec{-1, 0, -1}, vec{1, 1, 1})
		r.zone(plugin.Trigger, vec{4, 0, -1}, vec{5, 1, 1})
		h := r.hero(vec{})
		r.run(1)
		r.listen()
		r.ok(h.Teleport(v32(vec{9, 0, 0})))
		r.run(1)
		r.once(plugin.OnExit)
		r.ok(h.Teleport(v32(vec{})))
		r.run(1)
		r.once(plugin.OnEnter)
		r.listen()
		r.scene.Remove(zone.Parent())
		r.run(1)
		r.once(plugin.OnExit)
	})
}

func TestClimbsHoldsAndLeavesALadder(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		r.block(vec{2, 0, -9}, vec{60, 6, 9})
		r.zone(plugin.Ladder, vec{1.9, 0, -0.5}, vec{2, 6, 0.5})
		h := r.hero(vec{1.55, 0, 0})
		h.walk(east)
		r.run(0.5, h.staysGrounded)
		h.walk(vec{0, 1, 0})
		r.run(1)
		r.near("climbing speed", h.speed()[1], 3, 1e-3)
		h.walk(vec{})
		r.run(0.5)
		if r.staysStill(1, h, 1e-3); h.Mode() != controllers.Climbing {
			r.Errorf("mode is %v", h.Mode())
		}
		from := h.at()[1]
		h.Jump()
		r.run(1.5)
		r.near("height after a jump", h.at()[1], from+1.2, 0.02)
		h.walk(vec{1, 1, 0})
		r.run(2.5)
		r.near("height at the top", h.at()[1], 6, 1e-3)
	})
}

func TestSwimsInBlocksOfWaterAndGetsOut(t *testing.T) {
	both(t, func(r *rig) {
		_, fill := r.voxels(1)
		fill(stone, 0, [3]int{-9, 0, -9}, [3]int{30, 5, 9})
		fill(pool, 0, [3]int{-4, 0, -4}, [3]int{4, 5, 4})
		r.listen()
		h := r.hero(vec{0, 8, 0})
		r.run(7)
		if r.near("feet afloat", h.at()[1], 6-0.72*1.8, 0.01); h.Mode() != controllers.Swimming || r.once(plugin.OnEnter).Block == voxel.Air {
			r.Errorf("mode is %v, or the event names no block", h.Mode())
		}
		h.walk(vec{0, -1, 0})
		r.run(4)
		r.near("height after a dive", h.at()[1], 0, 1e-6)
		h.walk(vec{0.3, 0, 0})
		r.run(8)
		r.near("feet afloat again", h.at()[1], 6-0.72*1.8, 0.05)
		h.walk(east)
		h.Jump()
		r.run(2)
		r.near("height on the bank", h.at()[1], 6, 1e-6)
		r.once(plugin.OnExit)
	})
}

func TestWaitsForVoxelsThatAreNotLoaded(t *testing.T) {
	both(t, func(r *rig) {
		grid, fill := r.voxels(1)
		from, to := [3]int{5, -50, -9}, [3]int{40, 50, 9}
		fill(air, 0, from, to)
		r.ok(grid.SetLoaded(cell(from), cell(to), false))
		outside, inside := r.hero(vec{}), r.hero(vec{20, 2, 3})
		outside.walk(east)
		r.run(3)
		r.near("x at the border", outside.at()[0], 4.7, 1e-3)
		if r.near("height inside", inside.at()[1], 2, 0); inside.Mode() != controllers.Waiting {
			r.Errorf("mode is %v", inside.Mode())
		}
		fill(stone, 0, [3]int{5, -1, -9}, [3]int{40, -1, 9})
		r.ok(grid.SetLoaded(cell(from), cell(to), true))
		r.run(1)
		r.within("x once loaded", outside.at()[0], 9, 10)
		r.near("height once loaded", inside.at()[1], 0, 1e-6)
	})
}

func TestPassesThroughIgnoredLayers(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{2, 0, -9}, vec{3, 3, 9}, func(s *plugin.BodySettings) { s.Ignores = []string{"ghost"} })
		r.hero(vec{6, 0, 0}, func(s *settings) { s.Layer = "crowd" })
		h := r.hero(vec{})
		h.walk(east)
		r.run(1)
		r.near("x at the wall", h.at()[0], 1.7, 1e-3)
		s := h.Settings()
		s.Layer, s.Ignores = "ghost", []string{"crowd"}
		r.ok(h.SetSettings(s))
		r.run(2)
		r.within("x as a ghost", h.at()[0], 11, 12)
	})
}

func TestAHitIsReportedOncePerContact(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		wall := r.block(vec{6, 0, -9}, vec{7, 3, 9})
		r.listen()
		h := r.hero(vec{})
		h.walk(east)
		r.run(3)
		e := r.once(plugin.OnHit)
		if e.Node != h.Parent() || e.Other != wall.Parent() || e.Normal != (math32.Vector3{X: -1}) {
			r.Errorf("the event is %+v", e)
		}
		r.near("x of the point", float64(e.Point.X), 6, 1e-3)
		r.near("speed", e.Speed, 5, 0.01)
		pressed := h.WallNormal()
		h.walk(west)
		if r.run(0.1); pressed != e.Normal || h.WallNormal() != (math32.Vector3{}) {
			r.Errorf("the wall's normal is %v, and %v after leaving it", pressed, h.WallNormal())
		}
	})
}

func TestAHandlerMayRemoveTheCharacter(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		h := r.hero(vec{0, 1, 0})
		var next hero
		h.Parent().Subscribe(plugin.OnLand, func(string, any) {
			r.scene.Remove(h.Parent())
			next = r.hero(vec{0, 3, 0})
		})
		r.run(2)
		if h.InWorld() || h.Teleport(v32(vec{})) == nil {
			r.Error("it is still in the world")
		}
		r.near("its successor's height", next.at()[1], 0, 1e-6)
	})
}

func TestHangsAtTheTopOfALadder(t *testing.T) {
	anyHeading(t, func(r *rig) {
		r.floor()
		r.zone(plugin.Ladder, vec{-0.5, 0, -0.5}, vec{0.5, 3, 0.5})
		h := r.hero(vec{})
		h.walk(vec{0, 1, 0})
		r.run(2)
		r.staysStill(1, h, 1e-6)
		r.within("height", h.at()[1], 2.65, 3)
	})
}

func TestClimbsToTheVeryTopOfALadder(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(vec{0.5, 0, -2}, vec{19, 3, 2})
		r.zone(plugin.Ladder, vec{0.2, 0, -0.5}, vec{0.5, 2.9, 0.5})
		h := r.hero(vec{})
		h.walk(vec{0, 1, 0})
		r.run(2)
		r.near("height at the top", h.at()[1], 2.9, 0.02)
		h.walk(east)
		r.run(1)
		r.near("height on the ledge", h.at()[1], 3, 1e-3)
	})
}
