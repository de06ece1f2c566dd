package sim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot-go/surefoot/internal/fields"
)

// keeper is state from outside the simulation that goes wherever the world's own does.
type keeper struct {
	name string
	list func(*fields.Visitor)
}

// keptState is what a keeper has written.
type keptState struct {
	name string
	data []byte
}

// Keep makes a list of fields part of every snapshot, hash and saved game, until cancel is called.
// It replaces any other of that name. It is read once the members are back, and as zeros if nothing was written.
func (w *World) Keep(name string, list func(*fields.Visitor)) (cancel func()) {
	added := &keeper{name, list}
	w.keepers = append(slices.DeleteFunc(w.keepers, func(k *keeper) bool { return k.name == name }), added)
	slices.SortFunc(w.keepers, func(a, b *keeper) int { return cmp.Compare(a.name, b.name) })
	return func() { w.keepers = slices.DeleteFunc(w.keepers, func(k *keeper) bool { return k == added }) }
}

// saveKept reuses the memory of states.
func (w *World) saveKept(states []keptState) []keptState {
	states = resized(states, len(w.keepers))
	for i, k := range w.keepers {
		v := fields.Writer(states[i].data[:0])
		_ = v.Header() // only reading fails
		k.list(&v)
		states[i] = keptState{k.name, v.Bytes()}
	}
	return states
}

func (w *World) loadKept(states []keptState) error {
	for _, k := range w.keepers {
		v, err := fields.Blank(), error(nil)
		if i := slices.IndexFunc(states, func(s keptState) bool { return s.name == k.name }); i >= 0 {
			v = fields.Reader(states[i].data)
			err = v.Header()
		}
		if err == nil {
			k.list(&v)
			err = v.End()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", k.name, err)
		}
	}
	return nil
}
