package link

import "slices"

// Hooks is a list of functions that may add or cancel hooks while it runs.
type Hooks[F any] struct{ list []*hook[F] }

type hook[F any] struct {
	run       F
	cancelled bool
}

// Add appends a function, which then runs until cancel is called.
func (h *Hooks[F]) Add(run F) (cancel func()) {
	added := &hook[F]{run: run}
	h.list = append(h.list, added)
	return func() {
		added.cancelled = true
		h.list = slices.DeleteFunc(slices.Clone(h.list), func(other *hook[F]) bool { return other == added })
	}
}

// All yields the functions in the order of adding.
func (h *Hooks[F]) All(yield func(F) bool) {
	for _, each := range h.list {
		if !each.cancelled && !yield(each.run) {
			return
		}
	}
}
