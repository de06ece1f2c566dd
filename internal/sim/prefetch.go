package sim

import (
	"unsafe"

	"github.com/surefoot-go/surefoot/internal/prefetch"
)

// bodiesInCache is about the most awake bodies for which prefetching costs more than it saves.
const bodiesInCache = 2000

// prefetchBodies starts loading the bodies that come after one in a list. The second stage reads what the first has loaded.
func (w *World) prefetchBodies(list []*Body, i int) {
	if i+6 >= len(list) || len(w.awake.bodies) <= bodiesInCache {
		return
	}
	prefetch.Range(list[i+6], unsafe.Sizeof(Body{}))
	b := list[i+3]
	prefetch.Range(b.Collider.Solid, unsafe.Sizeof(*b.Collider.Solid))
	if manifolds := b.contacts.manifolds; len(manifolds) > 0 {
		prefetch.Range(&manifolds[0], unsafe.Sizeof(manifolds[0]))
		prefetch.Range(&b.contacts.pairs[0], unsafe.Sizeof(pair{}))
	}
}
