package main

import (
	"testing"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/controllers"
)

func TestNearMobsComeOverTheHillsAndFarOnesStay(t *testing.T) {
	g := newGame(t.TempDir(), core.NewNode())
	defer func() { check(g.close()) }()
	mobs := g.addMobs()
	g.run(600, controllers.Input{})
	for _, m := range mobs {
		distance := new(m.Feet()).DistanceTo(new(g.hero.Feet()))
		if chases := m.lair.Length() < notices; chases != (distance < 2.5) {
			t.Errorf("the mob from %v is %.1f m away", m.lair, distance)
		}
	}
}
