package idmap

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCopiesAgreeWithPlainMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var m Map[int]
	want := map[uint32]int{}
	var copies []Map[int]
	var wanted []map[uint32]int
	for i := range 3000 {
		id, value := random.Uint32N(100)<<random.IntN(1+i/120), random.IntN(3)
		m.Set(id, value)
		if want[id] = value; value == 0 {
			delete(want, id)
		}
		if i%100 == 0 {
			copies, wanted = append(copies, m.Share()), append(wanted, maps.Clone(want))
		}
	}
	for i, c := range copies {
		first := random.Uint32N(300)
		var ids []uint32
		for id, value := range c.From(first) {
			if ids = append(ids, id); value != wanted[i][id] || c.Get(id) != value {
				t.Fatalf("copy %d has %d at %d, want %d", i, value, id, wanted[i][id])
			}
		}
		all := slices.Sorted(maps.Keys(wanted[i]))
		if c.Len() != len(all) || !slices.Equal(ids, slices.DeleteFunc(all, func(id uint32) bool { return id < first })) {
			t.Fatalf("copy %d lists %v from %d", i, ids, first)
		}
		patched := maps.Clone(wanted[i])
		Compare(c, m, func(id uint32, then, now int) {
			if patched[id] = now; now == 0 {
				delete(patched, id)
			}
			if then == now || then != wanted[i][id] {
				t.Errorf("copy %d differs at %d by %d and %d", i, id, then, now)
			}
		})
		if !maps.Equal(patched, want) {
			t.Fatalf("the differences do not take copy %d to the last", i)
		}
	}
}
