package main

import (
	"errors"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// run holds an input for some ticks, and presses jump again and again if it is held.
func (g *game) run(ticks int, in controllers.Input) {
	for i := range ticks {
		g.hero.SetInput(controllers.Input{Move: in.Move, Jump: in.Jump && i%30 != 0})
		check(errors.Join(g.streamer.Wait(), g.world.Step()))
	}
}

func TestWhatIsDugAndBuiltIsThereAfterARestart(t *testing.T) {
	folder := t.TempDir()
	g := newGame(folder, core.NewNode())
	g.camera.Look(0, -89)
	g.run(10, controllers.Input{})
	if _, err := g.build(); !errors.Is(err, errNoTarget) {
		t.Errorf("building where the player stands gives %v", err)
	}
	pit := voxel.Cell{Y: groundAt(0, 0)}
	if dug := must(g.dig()); dug != pit {
		t.Fatalf("dug %v, want %v", dug, pit)
	}
	g.run(60, controllers.Input{})
	must(g.dig())
	g.run(60, controllers.Input{})
	g.camera.Look(0, 0)
	g.run(1, controllers.Input{})
	niche := must(g.dig())
	g.held = lamp
	if built := must(g.build()); built != niche || niche != (voxel.Cell{Y: pit.Y, Z: -1}) {
		t.Errorf("dug at %v and built at %v", niche, built)
	}
	check(g.close())

	g = newGame(folder, core.NewNode())
	defer func() { check(g.close()) }()
	g.run(10, controllers.Input{})
	if feet := g.hero.Feet(); g.grid.At(niche).Block != lamp || math32.Abs(feet.Y-float32(pit.Y-1)) > 0.02 {
		t.Errorf("the niche holds %v, and the player is at %v", g.grid.At(niche), feet)
	}
}

func TestAFenceIsTooHighToJumpAndAFlowerIsWalkedThrough(t *testing.T) {
	g := newGame(t.TempDir(), core.NewNode())
	defer func() { check(g.close()) }()
	const floor = 30
	check(g.grid.Fill(voxel.Cell{Y: floor}, voxel.Cell{X: 20, Y: floor}, voxel.Voxel{Block: boards}))
	for x, block := range map[int]voxel.BlockID{2: flower, 5: boards, 14: fence} {
		check(g.grid.Set(voxel.Cell{X: x, Y: floor + 1}, voxel.Voxel{Block: block}))
	}
	check(g.hero.Teleport(math32.Vector3{X: 0.5, Y: floor + 1, Z: 0.5}))
	// Each stop is half the player's width of 0.6 m short of the obstacle.
	for _, leg := range []struct {
		jump bool
		end  float32
	}{{false, 5 - 0.3}, {true, 14.375 - 0.3}} {
		if g.run(300, controllers.Input{Move: math32.Vector3{X: 1}, Jump: leg.jump}); math32.Abs(g.hero.Feet().X-leg.end) > 0.03 {
			t.Errorf("stopped at %v, want x = %v", g.hero.Feet(), leg.end)
		}
	}
}

func TestTheHillsGoOn(t *testing.T) {
	g := newGame(t.TempDir(), core.NewNode())
	defer func() { check(g.close()) }()
	check(g.hero.Teleport(math32.Vector3{X: 50_000.5, Y: 30, Z: 0.5}))
	g.run(240, controllers.Input{})
	ground := float32(max(groundAt(50_000, 0), seaLevel-2) + 1)
	if feet := g.hero.Feet(); math32.Abs(feet.Y-ground) > 1 || g.grid.Loaded(voxel.Cell{}) {
		t.Errorf("the player is at %v, over ground at %v, or the start is still loaded", feet, ground)
	}
}

func TestARestoreUndoesAStoredEditAndKeepsNewChunks(t *testing.T) {
	folder, pit, far := t.TempDir(), voxel.Cell{X: 3, Y: groundAt(3, 0)}, voxel.Cell{X: 1000}
	g := newGame(folder, core.NewNode())
	var before plugin.Snapshot
	check(errors.Join(g.world.Snapshot(&before), g.grid.Set(pit, voxel.Voxel{}), g.hero.Teleport(math32.Vector3{X: 1000, Y: 30})))
	if g.run(1, controllers.Input{}); g.grid.Loaded(pit) {
		t.Fatal("the pit has not left for the folder")
	}
	if check(g.world.Restore(&before)); g.grid.At(pit).Block != turf || !g.grid.Loaded(far) {
		t.Errorf("the pit holds %v, and the far chunk's Loaded is %v", g.grid.At(pit), g.grid.Loaded(far))
	}
	check(g.close())
	g = newGame(folder, core.NewNode())
	if check(g.close()); g.grid.At(pit).Block != turf {
		t.Errorf("after a restart the pit holds %v", g.grid.At(pit))
	}
}

func TestAFlowerIsPickedAt1000Km(t *testing.T) {
	g := newGame(t.TempDir(), core.NewNode())
	defer func() { check(g.close()) }()
	const far, floor = 1_000_000, 30
	check(errors.Join(g.hero.Teleport(math32.Vector3{X: far + 0.5, Y: floor + 1, Z: 0.5}), g.streamer.Wait(), g.update(0)))
	bloom := voxel.Cell{X: far, Y: floor + 1, Z: -1}
	check(g.grid.Fill(voxel.Cell{X: far, Y: floor, Z: -1}, voxel.Cell{X: far, Y: floor}, voxel.Voxel{Block: boards}))
	check(g.grid.Set(bloom, voxel.Voxel{Block: flower}))
	g.camera.Look(5, -50)
	g.run(5, controllers.Input{})
	if dug := must(g.dig()); dug != bloom || g.world.Origin()[0] < far-1024 {
		t.Errorf("dug %v, with the origin at %v", dug, g.world.Origin())
	}
}
