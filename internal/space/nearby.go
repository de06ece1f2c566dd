package space

import (
	"math/bits"
	"unsafe"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/prefetch"
)

// Nearby remembers the fixed colliders and triangles around a character, so that
// most ticks walk no tree. It changes no result: a gather through it lists the
// same pieces in the same order as one without.
type Nearby struct {
	bounds  geom.Coarse
	epoch   uint32
	count   uint8 // of colliders
	crowded bool  // too much is here to remember
	ends    [4]uint8
	// used has a bit for each triangle that the last gather read, all of the collider at usedOf.
	usedOf    uint8
	used      uint32
	colliders [4]*Collider
	// Each collider's triangles end at its entry of ends. It is nil until the character meets a mesh.
	triangles *nearTriangles
}

const mostNearby = 24

type nearTriangles struct {
	footprints
	entries [mostNearby]nearEntry
}

// nearEntry is a triangle's number, which is under 2²⁴, above a byte that says how high it reaches within the bounds.
type nearEntry uint32

func (e nearEntry) triangle() int32 { return int32(e >> 8) }

// level returns a height as a byte, from the bottom of the bounds to their top.
func level(y float64, bounds *geom.Coarse) uint8 {
	low, high := float64(bounds.Low[1]), float64(bounds.High[1])
	return uint8(min(max(int64((y-low)*255/(high-low)), 0), 255))
}

// pick lists those of the chosen triangles that reach up to a level, and returns their bits.
func (t *nearTriangles) pick(ids *[32]int32, chosen uint32, lowest uint8) (picked uint32, count int) {
	for ; chosen != 0; chosen &= chosen - 1 {
		entry := t.entries[bits.TrailingZeros32(chosen)]
		reaches := (uint32(lowest) - uint32(uint8(entry)) - 1) >> 31 // a branch here would be a guess
		ids[count&31] = entry.triangle()
		picked, count = picked|chosen&-chosen*reaches, count+int(reaches)
	}
	return picked, count
}

// Forget drops what it remembers, as after a change of layers.
func (n *Nearby) Forget() { n.bounds = geom.Coarse{} }

// AddNearby is AddFixed by way of a memory.
func (q *Query) AddNearby(n *Nearby, region *geom.Box, layers Layers) {
	if q.space.solids.root == 0 {
		return
	}
	if n.epoch != q.space.epoch || !n.bounds.Holds(region) {
		q.remember(n, region, layers)
	}
	if n.crowded {
		q.AddFixed(region, layers)
		return
	}
	var first uint8
	for i, c := range n.colliders[:n.count] {
		switch {
		case !c.piece.Bounds.Touches(region):
		case c.Shape.Mesh == nil:
			q.addConvex(c)
		case c.Voxels != nil:
			q.addMounted(c, region, false)
		default:
			own := uint32(1)<<(n.ends[i]&31) - uint32(1)<<(first&31)
			var ids [32]int32
			used, count := n.triangles.pick(&ids, n.triangles.meeting(footprintOf(region, &n.bounds))&own, level(region.Min.Y, &n.bounds))
			n.used, n.usedOf = used, uint8(i)
			q.addTriangles(c, ids[:count], region)
		}
		first = n.ends[i]
	}
}

// remember looks around a region: widely in open space, and otherwise mostly the way that the character is going.
func (q *Query) remember(n *Nearby, region *geom.Box, layers Layers) {
	const open, ahead, around = 4, 1.1, 0.15 // m
	wasEmpty := n.count == 0 && !n.crowded
	n.epoch = q.space.epoch
	going := region.Center().Sub(n.bounds.Box().Center())
	if going.Y = 0; !going.Within(open * 2) {
		going = geom.Vec{}
	}
	if wasEmpty && q.fill(n, region.Grown(open), layers) {
		return
	}
	wide := region.Grown(around).Swept(going.Unit().Scale(ahead))
	wide.Min.Y, wide.Max.Y = wide.Min.Y-ahead, wide.Max.Y+ahead
	if n.crowded && !wasEmpty || !q.fill(n, wide, layers) {
		q.fill(n, region.Grown(around), layers)
	}
}

func (q *Query) fill(n *Nearby, bounds geom.Box, layers Layers) bool {
	n.bounds.Set(&bounds)
	bounds, n.count, n.crowded, n.used = n.bounds.Box(), 0, true, 0
	found := q.find(&q.space.solids, &bounds, layers)
	if len(found) > len(n.colliders) {
		return false
	}
	if n.triangles != nil {
		n.triangles.footprints = footprints{}
	}
	used := 0
	for i, c := range found {
		if q.ids = q.ids[:0]; c.Shape.Mesh != nil {
			if q.ids = c.appendTriangles(q.ids, bounds); n.triangles == nil {
				n.triangles = new(nearTriangles)
			}
		}
		if used+len(q.ids) > mostNearby {
			return false
		}
		var p geom.Piece
		for _, id := range q.ids {
			if c.pose.Rot.W == 1 {
				c.Shape.Mesh.Tree.ItemBounds(&p.Bounds, id, c.pose.Pos) // saves reading the vertices
			} else {
				c.triangle(&p, id)
			}
			n.triangles.entries[used] = nearEntry(id)<<8 | nearEntry(level(p.Bounds.Max.Y, &n.bounds))
			n.triangles.put(used, footprintOf(&p.Bounds, &n.bounds))
			used++
		}
		n.colliders[i], n.ends[i] = c, uint8(used)
	}
	n.count, n.crowded = uint8(len(found)), false
	return true
}

// HasTriangles reports whether the last gather read any, so that prefetching has something to load.
func (n *Nearby) HasTriangles() bool { return n.used != 0 }

// PrefetchList starts loading the list of triangles. PrefetchIndices and PrefetchVertices each read what the one before has loaded.
func (n *Nearby) PrefetchList() {
	if n.used != 0 {
		prefetch.Range(n.triangles, unsafe.Sizeof(*n.triangles))
	}
}

// PrefetchIndices starts loading the corners' numbers of the triangles last used. Three cache lines hold most.
func (n *Nearby) PrefetchIndices() {
	if n.used != 0 {
		all, entries := n.colliders[n.usedOf].Shape.Mesh.Triangles, &n.triangles.entries
		first, last := bits.TrailingZeros32(n.used), bits.Len32(n.used)-1
		prefetch.Three(&all[entries[first].triangle()], &all[entries[(first+last)/2].triangle()], &all[entries[last].triangle()])
	}
}

// PrefetchVertices starts loading the corners of the triangles last used.
func (n *Nearby) PrefetchVertices() {
	if n.used == 0 {
		return
	}
	mesh, entries := n.colliders[n.usedOf].Shape.Mesh, &n.triangles.entries
	for used := n.used; used != 0; used &= used - 1 {
		t := &mesh.Triangles[entries[bits.TrailingZeros32(used)].triangle()]
		prefetch.Three(&mesh.Vertices[t[0]].Y, &mesh.Vertices[t[1]].Y, &mesh.Vertices[t[2]].Y)
	}
}
