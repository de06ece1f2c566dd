package plugin_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

var newFixture = flag.Bool("fixture", false, "write the fixture of the present version, if there is none")

// TestEveryVersionOpens loads testdata/saved-N.bin for each version N. They stand for users' saved games, so none that
// has been released is ever replaced. After raising fields.Version, add the new one: go test ./plugin -run EveryVersion -fixture
func TestEveryVersionOpens(t *testing.T) {
	for version := 1; version <= fields.Version; version++ {
		path := filepath.Join("testdata", fmt.Sprintf("saved-%d.bin", version))
		saved, err := os.ReadFile(path)
		if os.IsNotExist(err) && *newFixture && version == fields.Version {
			l := newLevel(t, false)
			l.play(60)
			saved = l.save()
			err = plugin.WriteSaved(path, saved)
		}
		if err != nil {
			t.Fatal(err)
		}
		t.Run(path, func(t *testing.T) { checkFixture(resumed(t, saved, false, true)) })
		t.Run(path+" without its caches", func(t *testing.T) { checkFixture(resumed(t, withOtherCaches(saved), false, true)) })
	}
}

// withOtherCaches makes a saved game's caches those of an unknown release.
func withOtherCaches(saved []byte) []byte {
	at := len("SFSV") + 1
	for range 2 { // the game's data and the state
		size, length := binary.Uvarint(saved[at:])
		at += length + int(size)
	}
	return sealed(append(slices.Clone(saved[:at]), 0, 3, 'o', 'l', 'd'))
}

// checkFixture checks what the script has led to after one second, and that play goes on from there.
func checkFixture(l *level) {
	near := func(what string, got float32, want, tolerance float32) {
		if math32.Abs(got-want) > tolerance {
			l.Errorf("%s is %v, want %v", what, got, want)
		}
	}
	hero, rider := l.people["hero"], l.people["rider"]
	near("the tick", float32(l.world.Tick()), 60, 0)
	near("the lift's height", l.bodies["lift"].Position().Y, 2.25, 1e-5)
	near("the rider's height", rider.Feet().Y, 2.5, 1e-3)
	near("the rider's jump", float32(rider.Settings().JumpHeight), 2, 0)
	near("the door's place", l.nodes["door"].Position().X, 10+59.0/64, 1e-5)
	near("the shot's speed", l.bodies["_shot"].Velocity().Y, -9.81*40/60, 1e-4)
	near("the hero's input", hero.Input().Move.Z, 0.1, 0)
	if hero.Ground() != controllers.Airborne || rider.GroundNode() != l.nodes["lift"] || l.people["swimmer"].Mode() != controllers.Swimming ||
		rider.Settings().Layer != "crew" || l.bodies["_coin"].InWorld() || l.grid.At(voxel.Cell{X: 7, Z: 7}) != l.stone {
		l.Error("a mode, a ground, a layer, the coin or a block is wrong")
	}
	l.play(180)
	near("the rider's height on the way down", rider.Feet().Y, 2.5, 1e-3)
	near("the lamp's distance from its pivot", new(l.bodies["lamp"].Position()).DistanceTo(&math32.Vector3{X: 8, Y: 5, Z: 9}), 1, 0.02)
	if slices.Contains(l.events, plugin.OnEnter+"swimmer") {
		l.Error("the swimmer enters the pool again")
	}
}
