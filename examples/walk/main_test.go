package main

import (
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

func TestWalkingAheadCrossesThePyramidAndEndsAtTheWall(t *testing.T) {
	level, player := newLevel(), core.NewNode()
	world := must(plugin.NewWorld(core.NewNode().Add(level).Add(player), plugin.DefaultSettings()))
	defer world.Close()
	must(plugin.AttachStatic(world, level))
	hero := must(controllers.AttachCapsule(world, player, controllers.DefaultSettings()))

	hero.Move(math32.Vector3{Z: -1})
	var highest float32
	for range 360 {
		check(world.Step())
		highest = max(highest, hero.Feet().Y)
	}
	// Six steps of 0.3 m; the wall's face is 19.5 m out, and the capsule's radius 0.3 m.
	if feet := hero.Feet(); math32.Abs(highest-1.8) > 0.01 || feet.DistanceTo(&math32.Vector3{Z: -19.2}) > 0.03 {
		t.Errorf("rose to %v and ended at %v", highest, feet)
	}
}
