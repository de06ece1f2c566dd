package sim

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

func TestASetListsWhatWasAddedAndNotRemovedByID(t *testing.T) {
	dice, set := rand.New(rand.NewPCG(7, 8)), bodySet{bit: awake}
	bodies, in := make([]Body, 2000), make([]bool, 2000)
	for i := range bodies {
		bodies[i].ID = uint32(i + 1)
	}
	for round := range 200 {
		for range dice.IntN(1 << dice.IntN(12)) {
			i := dice.IntN(len(bodies))
			if in[i] = dice.IntN(2) == 0; in[i] {
				set.add(&bodies[i])
			} else {
				set.remove(&bodies[i])
			}
		}
		var want []*Body
		for i := range bodies {
			if in[i] {
				want = append(want, &bodies[i])
			}
		}
		if !slices.Equal(set.all(), want) {
			t.Fatalf("round %d: it lists %d bodies, want %d in order", round, len(set.all()), len(want))
		}
		if round%50 == 0 {
			set.empty()
			clear(in)
		}
	}
}

func TestBodiesListAllThatTheyMayTouchWhateverComesAndGoes(t *testing.T) {
	r, dice := newRig(t, 2), rand.New(rand.NewPCG(9, 10))
	spot := func() geom.Vec {
		return geom.Vec{X: 9 * dice.Float64(), Y: 0.5 + 6*dice.Float64(), Z: 9 * dice.Float64()}
	}
	var bodies []*Body
	var saved Snapshot
	for tick := range 240 {
		bodies = append(bodies, r.crate(spot(), 10))
		switch b := bodies[dice.IntN(len(bodies))]; {
		case tick%40 == 0:
			r.Save(&saved)
		case tick%40 == 9:
			if _, _, err := r.Load(&saved); err != nil {
				t.Fatal(err)
			}
		case tick%3 == 0:
			r.Remove(b)
		case b.Present:
			b.Jump(geom.At(spot()))
		}
		if err := cmp.Or(r.Step(), r.pairBodies(false)); err != nil {
			t.Fatal(err)
		}
		for _, a := range bodies {
			for _, b := range bodies {
				_, listed := findID(a.near, b.ID)
				if present := a.Present && b.Present && a != b; present && !listed && a.swept.Touches(&b.swept) || !present && slices.Contains(a.near, named{b.ID, b}) {
					t.Fatalf("tick %d: body %d lists body %d: %v", tick, a.ID, b.ID, listed)
				}
			}
		}
	}
}

func TestBodiesThatWaitForVoxelsListEachOtherOnlyOnceThoseHaveCome(t *testing.T) {
	r, store := newRig(t, 1), blocks.NewStore(1, geom.Vec{})
	mark := func(value uint16) {
		if err := store.Apply(blocks.Edit{From: blocks.Cell{X: -4, Z: -4}, To: blocks.Cell{X: 4, Y: 9, Z: 4}, Set: value}); err != nil {
			t.Fatal(err)
		}
	}
	mark(blocks.Unloaded)
	r.add(&Collider{Collider: space.Collider{Voxels: store}})
	lower, upper := r.crate(geom.Vec{Y: 0.5}, 10), r.crate(geom.Vec{Y: 1.5}, 10)
	if err := r.Step(); err != nil || len(lower.near)+len(upper.near) > 0 {
		t.Fatalf("while they wait they list %v and %v: %v", lower.near, upper.near, err)
	}
	mark(0)
	for range 60 {
		if err := r.Step(); err != nil {
			t.Fatal(err)
		}
	}
	if height := upper.Pose.Pos.Y; math.Abs(height-1.5) > 2*slop || upper.waiting {
		t.Errorf("the upper crate is at %v m, want 1.5", height)
	}
}
