package geom

import (
	"unsafe"

	"github.com/surefoot-go/surefoot/internal/prefetch"
)

// Tree is a bounding volume hierarchy over numbered boxes. Its nodes lie in
// the order of a depth-first walk, so a query needs no stack, and any two
// queries list the items that they share in the same order.
type Tree struct {
	nodes []treeNode
	items []treeItem
}

type treeItem struct {
	keyBox
	id int32
}

type treeNode struct {
	keyBox
	next  int32 // the node after this one's subtree
	first int32 // its first item
}

const leafSize = 4

// Build makes the tree over the boxes numbered 0 to count-1, reusing its memory.
func (t *Tree) Build(count int, boxOf func(int) Box) {
	if cap(t.items) < count {
		t.items, t.nodes = make([]treeItem, count), make([]treeNode, 0, min(2*count, count*3/4+1024))
	}
	t.nodes, t.items = t.nodes[:0], t.items[:count]
	for i := range t.items {
		t.items[i].set(new(boxOf(i)))
		t.items[i].id = int32(i)
	}
	if count > 0 {
		t.split(0, count, 0)
		t.fit()
	}
}

// Refit gives the items new boxes and keeps the tree's shape.
func (t *Tree) Refit(boxOf func(int) Box) {
	for i := range t.items {
		t.items[i].set(new(boxOf(int(t.items[i].id))))
	}
	t.fit()
}

func (t *Tree) split(first, end, depth int) {
	const deepest = 64 // past this, halve by count: a lopsided tree would take quadratic time
	node := len(t.nodes)
	t.nodes = append(t.nodes, treeNode{first: int32(first)})
	if end-first > leafSize {
		middle := first
		if depth < deepest {
			middle += partition(t.items[first:end])
		}
		if middle == first || middle == end {
			middle = (first + end) / 2
		}
		t.split(first, middle, depth+1)
		t.split(middle, end, depth+1)
	}
	t.nodes[node].next = int32(len(t.nodes))
}

// partition puts the items on the low side of their longest axis first, and counts them.
func partition(items []treeItem) int {
	spread := NoBox()
	for i := range items {
		k := &items[i].keyBox
		twice := Vec{k.low(0) + k.high(0), k.low(1) + k.high(1), k.low(2) + k.high(2)}
		spread.Min, spread.Max = spread.Min.Min(twice), spread.Max.Max(twice)
	}
	axis := longestAxis(spread.Half())
	middle, low := spread.Center().Axis(axis), 0
	for i := range items {
		if items[i].low(axis)+items[i].high(axis) < middle {
			items[i], items[low] = items[low], items[i]
			low++
		}
	}
	return low
}

func (t *Tree) fit() {
	for i := len(t.nodes) - 1; i >= 0; i-- {
		node := &t.nodes[i]
		if leaf := t.leaf(i); leaf != nil {
			node.keyBox = leaf[0].keyBox
			for j := range leaf {
				node.include(&leaf[j].keyBox)
			}
			continue
		}
		node.keyBox = t.nodes[i+1].keyBox
		node.include(&t.nodes[t.nodes[i+1].next].keyBox)
	}
}

// leaf returns the items of node i, or nil if it has children.
func (t *Tree) leaf(i int) []treeItem {
	switch node := &t.nodes[i]; {
	case int(node.next) != i+1:
		return nil
	case i+1 == len(t.nodes):
		return t.items[node.first:]
	default:
		return t.items[node.first:t.nodes[i+1].first]
	}
}

// ItemBounds sets b to the box, moved by offset, of the item at a place in the tree's order.
func (t *Tree) ItemBounds(b *Box, place int32, offset Vec) {
	k := &t.items[place]
	b.Min, b.Max = Vec{k.low(0), k.low(1), k.low(2)}.Add(offset), Vec{k.high(0), k.high(1), k.high(2)}.Add(offset)
}

// AppendIn appends the items whose boxes may touch a region.
func (t *Tree) AppendIn(dst []int32, region Box) []int32 {
	query, nodes := queryOf(&region), t.nodes
	for i, loaded := 0, 0; i < len(nodes); {
		node := &nodes[i]
		if !query.touches(&node.keyBox) {
			i = int(node.next)
			continue
		}
		// The twigs of a large tree are seldom in the cache, so load each at one go.
		if size := uintptr(int(node.next) - i); size <= 16 && i >= loaded && len(nodes) > 4096 {
			prefetch.Range(node, size*unsafe.Sizeof(*node))
			prefetch.Range(&t.items[node.first], size*3/2*unsafe.Sizeof(treeItem{}))
			loaded = int(node.next)
		}
		leaf := t.leaf(i)
		for j := range leaf {
			if query.touches(&leaf[j].keyBox) {
				dst = append(dst, leaf[j].id)
			}
		}
		i++
	}
	return dst
}

// AppendAlong appends the items whose boxes a moving box may touch.
func (t *Tree) AppendAlong(dst []int32, center, half, move Vec) []int32 {
	meets := func(k *keyBox) bool {
		grown := Box{Vec{k.low(0), k.low(1), k.low(2)}.Sub(half), Vec{k.high(0), k.high(1), k.high(2)}.Add(half)}
		enter, exit := grown.Span(center, move)
		return enter <= exit
	}
	for i := 0; i < len(t.nodes); {
		if !meets(&t.nodes[i].keyBox) {
			i = int(t.nodes[i].next)
			continue
		}
		leaf := t.leaf(i)
		for j := range leaf {
			if meets(&leaf[j].keyBox) {
				dst = append(dst, leaf[j].id)
			}
		}
		i++
	}
	return dst
}
