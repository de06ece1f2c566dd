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
	within  uint8 // a bit for each of them that touches the bounds
	starts  [5]uint8
	// last points into the mesh that the last gather read: at its first and last triangle, and at corners of those.
	last      [5]*byte
	colliders [4]*Collider
	// Each collider's triangles begin at its entry of starts. It is nil until the character meets a mesh.
	triangles *nearTriangles
	// listed is where colliders has all that there are. Triangles are many, and so remembered for less.
	listed geom.Coarse
}

const mostNearby = 24

type nearTriangles struct {
	footprints
	ids [mostNearby]int32
}

// Forget drops what it remembers, as after a change of layers.
func (n *Nearby) Forget() { n.bounds, n.listed = geom.Coarse{}, geom.Coarse{} }

// AddNearby is AddFixed by way of a memory.
func (q *Query) AddNearby(n *Nearby, region *geom.Box, layers Layers) {
	if q.space.solids.leaves == 0 {
		return
	}
	if n.epoch != q.space.epoch || !n.bounds.Holds(region) {
		q.remember(n, region, layers)
	}
	if n.crowded {
		q.AddFixed(region, layers)
		return
	}
	for within := n.within; within != 0; within &= within - 1 {
		i := bits.TrailingZeros8(within) & 3
		c := n.colliders[i]
		switch {
		case !c.piece.Bounds.Touches(region):
		case c.Shape.Mesh == nil:
			q.addConvex(c)
		case c.Voxels != nil:
			q.addMounted(c, region, false)
		default:
			own := uint32(1)<<(n.starts[i+1]&31) - uint32(1)<<(n.starts[i]&31)
			ids, all := q.ids[:0], &n.triangles.ids
			for used := n.triangles.meeting(region) & own; used != 0; used &= used - 1 {
				ids = append(ids, all[bits.TrailingZeros32(used)])
			}
			if q.ids = ids; len(ids) > 0 {
				q.addTriangles(c, ids, region)
				n.noteLast(c.Shape.Mesh, ids)
			}
		}
	}
}

// remember looks around a region: widely in open space, and otherwise mostly the way that the character is going.
func (q *Query) remember(n *Nearby, region *geom.Box, layers Layers) {
	const open, ahead, around, tight = 4, 0.9, 0.3, 0.15 // m
	wasEmpty := n.within == 0 && !n.crowded
	if n.epoch != q.space.epoch {
		n.epoch, n.listed = q.space.epoch, geom.Coarse{}
	}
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
		q.fill(n, region.Grown(tight), layers)
	}
}

func (q *Query) fill(n *Nearby, bounds geom.Box, layers Layers) bool {
	n.bounds.Set(&bounds)
	clear(n.last[:]) // or it would keep a removed mesh in memory
	if bounds, n.crowded = n.bounds.Box(), true; !n.listed.Holds(&bounds) && !q.list(n, &bounds, layers) {
		return false
	}
	used := 0
	n.within = 0
	for i, c := range n.colliders[:n.count] {
		if n.starts[i+1] = uint8(used); !c.piece.Bounds.Touches(&bounds) {
			continue
		}
		n.within |= 1 << i
		if q.ids = q.ids[:0]; c.Shape.Mesh != nil {
			if q.ids = c.appendTriangles(q.ids, bounds); n.triangles == nil {
				n.triangles = new(nearTriangles)
			}
			if used == 0 {
				n.triangles.reset(&bounds)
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
			n.triangles.ids[used] = id
			n.triangles.put(used, &p.Bounds)
			used++
		}
		n.starts[i+1] = uint8(used)
	}
	n.crowded = false
	return true
}

// list finds the colliders within some bounds, and where they have been few, well beyond.
func (q *Query) list(n *Nearby, bounds *geom.Box, layers Layers) (fit bool) {
	const beyond = 3 // m
	wide := bounds.Grown(beyond)
	within := func(region *geom.Box) bool {
		n.listed.Set(region)
		found := q.find(&q.space.solids, new(n.listed.Box()), layers)
		n.count = uint8(copy(n.colliders[:], found))
		return len(found) <= len(n.colliders)
	}
	if n.triangles != nil && n.count <= 2 && within(&wide) || within(bounds) {
		return true
	}
	n.listed = geom.Coarse{}
	return false
}

func (n *Nearby) noteLast(mesh *geom.TriMesh, ids []int32) {
	first, last, at := &mesh.Triangles[ids[0]], &mesh.Triangles[ids[len(ids)-1]], mesh.Vertices
	n.last[0], n.last[1] = prefetch.At(first), prefetch.At(last)
	n.last[2], n.last[3], n.last[4] = prefetch.At(&at[first[0]].Y), prefetch.At(&at[first[2]].Y), prefetch.At(&at[last[1]].Y)
}

// Prefetch starts loading most of what the last gather read of a mesh.
func (n *Nearby) Prefetch() {
	if n.triangles != nil {
		prefetch.Range(n.triangles, unsafe.Sizeof(*n.triangles))
		prefetch.Each(n.last[:], 0, 1)
	}
}
