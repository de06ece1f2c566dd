package main

import (
	"testing"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers/netplay/memlink"
)

func TestOnePlayerPushesTheCrateAndTheOtherSeesIt(t *testing.T) {
	var network memlink.Network
	poor := memlink.Conditions{Delay: 3, Loss: 0.05}
	games := []game{newGame(), newGame(), newGame()}
	run := func(ticks int) {
		for range ticks {
			for _, g := range games {
				check(g.world.Step())
			}
			network.Tick()
		}
	}
	for _, g := range games {
		defer g.world.Close()
	}
	games[0].serve(&network)
	pusher := games[1].join(network.Dial(poor))
	run(60)
	pusher.Character().Move(math32.Vector3{Z: -1})
	run(90)
	pusher.Character().Move(math32.Vector3{})
	watcher := games[2].join(network.Dial(poor))
	run(240)
	truth, seen := games[0].scene.ChildAt(1).Position(), games[2].scene.ChildAt(1).Position()
	if truth.Z > -6 || truth.DistanceTo(&seen) > 0.005 {
		t.Errorf("the crate is at %v, and is seen at %v", truth, seen)
	}
	pusher.Close()
	if run(30); !watcher.In() || len(games[2].scene.Children()) != 4 {
		t.Errorf("the watcher has %d nodes, want the level's three and its own: %v", len(games[2].scene.Children()), watcher.Err())
	}
}
