package space

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

func crate(key int, pose geom.Pose) *Collider {
	c := &Collider{Key: uint32(key), Solid: &Solid{Shape: &Shape{Half: geom.Splat(0.5)}}}
	c.Place(pose)
	return c
}

func all(*Collider) bool { return true }

func TestAnEditedTreeFindsWhatAScanDoes(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 1)), New()
	point := func() geom.Vec {
		return geom.Vec{X: 30 * random.Float64(), Y: 3 * random.Float64(), Z: 30 * random.Float64()}
	}
	var present []*Collider
	var stroller, giant Lookout
	q := s.Query()
	for key := range 3000 {
		c := crate(key, geom.Pose{Pos: point(), Rot: geom.Turn(point())})
		s.Add(c, true)
		present = append(present, c)
		if i := random.IntN(len(present)); key%3 == 0 {
			s.Remove(present[i])
			present = slices.Delete(present, i, i+1)
		} else {
			present[i].Place(geom.At(point()))
			present[i].Sweep(geom.Vec{X: 1}, 0.02, 1)
			s.Renew(present[i], geom.Vec{X: 1})
		}
		check := func(l *Lookout, region geom.Box) {
			if want := slices.DeleteFunc(slices.Clone(present), func(c *Collider) bool { return !c.Swept().Touches(&region) }); !slices.Equal(q.MovingNear(l, &region, Layers{}), want) {
				t.Fatalf("after %d edits it does not find the %d in %v", key, len(want), region)
			}
		}
		check(nil, geom.Around(point(), geom.Splat(2)))
		check(&stroller, geom.Around(geom.Vec{X: float64(key) / 100, Y: 1, Z: 15}, geom.Splat(2)))
		check(&giant, geom.Around(geom.Vec{X: -10, Z: 10}, geom.Splat(20)))
	}
}

func TestATreeStaysShallow(t *testing.T) {
	for name, step := range map[string]float64{"in one spot": 0, "in a row": 2} {
		s := New()
		for key := range 1 << 13 {
			s.Add(crate(key, geom.At(geom.Vec{X: step * float64(key)})), false)
		}
		if height := s.solids.nodes[s.solids.roots[0]].height; height > 3*13 {
			t.Errorf("%s, 2¹³ colliders make %d levels", name, height)
		}
	}
}

func TestManyGoroutinesCastAtATurnedBox(t *testing.T) {
	s := New()
	s.Add(crate(1, geom.Pose{Rot: geom.Turn(geom.Vec{Z: 0.6435011087932844})}), true) // its cosine is 0.8
	var running sync.WaitGroup
	for range 4 {
		running.Go(func() {
			q, f, from, move := s.Query(), Filter{Sees: all}, geom.Vec{Y: 1}, geom.Vec{Y: -1}
			q.GatherAlong(from, geom.Vec{}, move, &f)
			if found := q.Cast(geom.Volume{}, from, move, &f); !found.Point.Sub(geom.Vec{Y: 0.5 / 0.8}).Within(1e-9) {
				t.Errorf("the ray ends at %v", found.Point)
			}
		})
	}
	running.Wait()
}

func TestARayStridesAcrossEmptyRegions(t *testing.T) {
	store := blocks.NewStore(1, geom.Vec{})
	for _, x := range []int{0, 1 << 20} {
		if err := store.Apply(blocks.Edit{From: blocks.Cell{X: x}, To: blocks.Cell{X: x}, Set: blocks.Unloaded}); err != nil {
			t.Fatal(err)
		}
	}
	visits, last := 0, geom.Box{}
	store.Cross(geom.Vec{X: 2, Y: 0.5, Z: 0.5}, geom.Vec{}, geom.Vec{X: 1 << 21}, func(region geom.Box) float64 {
		visits, last = visits+1, region
		return 1
	})
	if visits > 500 || last.Max.X < 1<<20+1 {
		t.Errorf("it makes %d visits, the last to %v", visits, last)
	}
}

// visits counts the nodes whose boxes a walk tests.
func (t *tree) visits(at int32, region *geom.Coarse) int {
	if at == 0 {
		return 0
	}
	if n := &t.nodes[at]; n.box.Touches(region) {
		return 1 + t.visits(n.children[0], region) + t.visits(n.children[1], region)
	}
	return 1
}

func TestAFloorAndItsWallsDoNotSpoilTheTreeOfTheProps(t *testing.T) {
	const side, levels = 256, 14
	random, s := rand.New(rand.NewPCG(2, 2)), New()
	for key, room := range []geom.Box{
		{Max: geom.Vec{X: side, Y: 0.1, Z: side}}, {Max: geom.Vec{X: side, Y: 30, Z: 1}}, {Max: geom.Vec{X: 1, Y: 30, Z: side}},
		{Min: geom.Vec{Z: side - 1}, Max: geom.Vec{X: side, Y: 30, Z: side}}, {Min: geom.Vec{X: side - 1}, Max: geom.Vec{X: side, Y: 30, Z: side}},
	} {
		c := crate(key, geom.At(room.Center()))
		c.Shape.Half = room.Half()
		c.Place(geom.At(room.Center()))
		s.Add(c, false)
	}
	point := func() geom.Vec { return geom.Vec{X: side * random.Float64(), Z: side * random.Float64()} }
	for key := range 1 << levels {
		s.Add(crate(5+key, geom.At(point())), false)
	}
	visits := 0
	for range 100 {
		var region geom.Coarse
		region.Set(new(geom.Around(point(), geom.Splat(0.5))))
		for _, root := range s.solids.roots {
			visits += s.solids.visits(root, &region)
		}
	}
	if perfect := 2 * levels; visits > 100*3*perfect { // both children on each level
		t.Errorf("a walk tests %d nodes, where a perfect tree needs %d", visits/100, perfect)
	}
}
