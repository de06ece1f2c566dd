package space

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// tree is a bounding volume hierarchy that is edited in place. Its form depends
// on its past, so whoever lists its colliders sorts them.
type tree struct {
	nodes     []node // 0 stands for none
	colliders []*Collider
	// roots are those of the tiers. A floor among crates would draw them all into its branch, so each size keeps to its own.
	roots  [tiers]int32
	leaves int
	edits  uint64 // rises with each change of the leaves
	free   int32  // starts a list that runs through parent
}

type node struct {
	box      geom.Coarse
	children [2]int32 // zero in a leaf
	parent   int32
	height   int32
}

// mostLean is by how many levels two siblings may differ. Less would force poor
// pairings; no bound would let colliders in one spot make a list of the tree.
const mostLean = 4

const tiers = 4

// tierOf goes by the longest side: up to 8 m, and then eight times as long for each.
func tierOf(box *geom.Coarse) (tier int) {
	longest := max(box.High[0]-box.Low[0], box.High[1]-box.Low[1], box.High[2]-box.Low[2])
	for most := float32(8); longest > most && tier < tiers-1; most *= 8 {
		tier++
	}
	return tier
}

func (t *tree) allocate() int32 {
	if i := t.free; i != 0 {
		t.free, t.nodes[i] = t.nodes[i].parent, node{}
		return i
	}
	if len(t.nodes) == 0 {
		t.nodes, t.colliders = make([]node, 1), make([]*Collider, 1)
	}
	if size := len(t.nodes); size == cap(t.nodes) { // append's small steps would leave four times the tree as garbage
		t.nodes, t.colliders = slices.Grow(t.nodes, size), slices.Grow(t.colliders, size)
	}
	t.nodes, t.colliders = append(t.nodes, node{}), append(t.colliders, nil)
	return int32(len(t.nodes) - 1)
}

func (t *tree) release(i int32) { t.nodes[i].parent, t.colliders[i], t.free = t.free, nil, i }

// insert adds a leaf beside the node where it adds least area, and returns it.
func (t *tree) insert(c *Collider, box *geom.Coarse) (leaf int32) {
	t.edits, t.leaves, leaf = t.edits+1, t.leaves+1, t.allocate()
	root := &t.roots[tierOf(box)]
	t.colliders[leaf] = c
	if t.nodes[leaf].box = *box; *root == 0 {
		*root = leaf
		return leaf
	}
	sibling, fork := t.siblingFor(*root, box), t.allocate()
	t.replace(sibling, fork)
	t.nodes[fork].children = [2]int32{sibling, leaf}
	t.nodes[sibling].parent, t.nodes[leaf].parent = fork, fork
	t.repair(fork)
	return leaf
}

func (t *tree) siblingFor(root int32, box *geom.Coarse) int32 {
	for at := root; ; {
		n := &t.nodes[at]
		if n.height == 0 {
			return at
		}
		best, least := at, area(&n.box, &n.box) // what a fork here adds beyond what going down must
		for i, child := range n.children {
			c := &t.nodes[child]
			cost := area(&c.box, box)
			if c.height > 0 {
				cost += area(box, box) - area(&c.box, &c.box)
			}
			if cost < least || i == 0 && n.height > mostLean {
				best, least = child, cost
			}
		}
		if best == at {
			return at
		}
		at = best
	}
}

func (t *tree) remove(leaf int32) {
	t.edits, t.leaves = t.edits+1, t.leaves-1
	fork := t.nodes[leaf].parent
	if t.release(leaf); fork == 0 {
		t.roots[slices.Index(t.roots[:], leaf)] = 0
		return
	}
	sibling := t.nodes[fork].children[0] ^ t.nodes[fork].children[1] ^ leaf
	t.replace(fork, sibling)
	t.release(fork)
	t.repair(t.nodes[sibling].parent)
}

// replace hangs a node where another hung.
func (t *tree) replace(old, by int32) {
	parent := t.nodes[old].parent
	switch t.nodes[by].parent = parent; {
	case parent == 0:
		t.roots[slices.Index(t.roots[:], old)] = by
	case t.nodes[parent].children[0] == old:
		t.nodes[parent].children[0] = by
	default:
		t.nodes[parent].children[1] = by
	}
}

// repair rotates and refits a node and its ancestors, as far up as anything changes.
func (t *tree) repair(at int32) {
	for ; at != 0; at = t.nodes[at].parent {
		n := &t.nodes[at]
		box, height := n.box, n.height
		t.rotate(at)
		if t.fit(at); n.height == height && n.box == box {
			return
		}
	}
}

func (t *tree) fit(at int32) {
	n := &t.nodes[at]
	a, b := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
	for axis := range 3 {
		n.box.Low[axis], n.box.High[axis] = min(a.box.Low[axis], b.box.Low[axis]), max(a.box.High[axis], b.box.High[axis])
	}
	n.height = 1 + max(a.height, b.height)
}

// rotate swaps a child with one of its nephews, if the node leans too far or that saves area.
func (t *tree) rotate(at int32) {
	var uncle, nephew int32
	var saving float32
	for side, child := range t.nodes[at].children {
		other := t.nodes[at].children[1-side]
		c, o := &t.nodes[child], &t.nodes[other]
		if o.height == 0 {
			continue
		}
		for i, up := range o.children {
			u, stays := &t.nodes[up], &t.nodes[o.children[1-i]]
			if o.height-c.height > mostLean && u.height >= stays.height {
				t.swap(child, up)
				return
			}
			saved := area(&o.box, &o.box) - area(&c.box, &stays.box)
			if saved > saving && max(c.height, stays.height)+1-u.height <= mostLean && max(c.height-stays.height, stays.height-c.height) <= mostLean {
				uncle, nephew, saving = child, up, saved
			}
		}
	}
	if uncle != 0 {
		t.swap(uncle, nephew)
	}
}

func (t *tree) swap(uncle, nephew int32) {
	lower := &t.nodes[t.nodes[nephew].parent]
	fork, side := t.nodes[nephew].parent, 0
	if lower.children[1] == nephew {
		side = 1
	}
	t.replace(uncle, nephew)
	lower.children[side], t.nodes[uncle].parent = uncle, fork
	t.fit(fork)
}

// area returns half the surface of the box around two.
func area(a, b *geom.Coarse) float32 {
	x := max(a.High[0], b.High[0]) - min(a.Low[0], b.Low[0])
	y := max(a.High[1], b.High[1]) - min(a.Low[1], b.Low[1])
	z := max(a.High[2], b.High[2]) - min(a.Low[2], b.Low[2])
	return x*y + y*z + z*x
}

// appendIn appends the colliders whose leaves touch a region.
func (t *tree) appendIn(dst []*Collider, region *geom.Coarse) []*Collider {
	nodes, low, high := t.nodes, region.Low, region.High
	stack := append(make([]int32, 0, 32), t.roots[:]...)
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for at != 0 {
			// One branch on all six signs is guessed wrong less often than six are.
			n := &nodes[at]
			if int32(signOf(high[0]-n.box.Low[0])|signOf(high[1]-n.box.Low[1])|signOf(high[2]-n.box.Low[2])|
				signOf(n.box.High[0]-low[0])|signOf(n.box.High[1]-low[1])|signOf(n.box.High[2]-low[2])) < 0 {
				break
			}
			if n.height == 0 {
				dst = append(dst, t.colliders[at])
				break
			}
			stack, at = append(stack, n.children[1]), n.children[0]
		}
	}
	return dst
}

// signOf returns a word whose top bit is set for a negative number.
func signOf(x float32) uint32 { return math.Float32bits(x) }

// appendAlong appends the colliders under a node whose leaves a moving box may touch.
func (t *tree) appendAlong(dst []*Collider, at int32, center, half, move geom.Vec) []*Collider {
	if at == 0 {
		return dst
	}
	n := &t.nodes[at]
	box := n.box.Box()
	if enter, exit := (geom.Box{Min: box.Min.Sub(half), Max: box.Max.Add(half)}).Span(center, move); enter > exit {
		return dst
	}
	if n.height == 0 {
		return append(dst, t.colliders[at])
	}
	return t.appendAlong(t.appendAlong(dst, n.children[0], center, half, move), n.children[1], center, half, move)
}
