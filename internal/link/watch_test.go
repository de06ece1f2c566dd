package link

import (
	"runtime"
	"testing"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/internal/space"
)

type wall struct {
	core.Node
	Tie
	link Component
}

func addWall(t *testing.T, s *Stage) *wall {
	w, node := new(wall), core.NewNode()
	w.Init(w)
	w.Tie = TieTo(&w.link)
	s.Root.GetNode().Add(node)
	if _, err := w.link.Init(s, w, node); err != nil {
		t.Fatal(err)
	}
	solid := &space.Solid{Shape: &space.Shape{Half: geom.Splat(1)}}
	if err := w.link.Attach(&sim.Collider{Collider: space.Collider{Solid: solid}, Local: new(geom.At(geom.Vec{}))}); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestChurnNeitherWalksTheSceneNorPilesUp(t *testing.T) {
	world, err := sim.NewWorld(geom.Vec{}, 0.1, 1)
	if err != nil {
		t.Fatal(err)
	}
	s := NewStage(world, core.NewNode())
	defer s.Close()
	lasting := addWall(t, s)
	s.Patrol()
	seen := lasting.link.seen
	for i := range 3000 {
		w := addWall(t, s)
		s.Patrol()
		s.Root.GetNode().Remove(w.link.Owner)
		if s.Patrol(); w.link.present() {
			t.Fatal("a removed wall is still in the world")
		}
		if i%100 == 0 {
			runtime.GC()
		}
	}
	if lasting.link.seen != seen || s.absent.Len() > 500 {
		t.Errorf("the wall that stayed was last visited by notice %d, and %d removed ones are remembered", lasting.link.seen, s.absent.Len())
	}
}
