package sim

import (
	"math/bits"
	"unsafe"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/prefetch"
)

// nearby remembers the fixed colliders and triangles around an actor, so that
// most ticks walk no tree. It changes no result: a gather through it lists the
// same pieces in the same order as one without.
type nearby struct {
	bounds  geom.Coarse
	epoch   uint32
	count   uint8 // of colliders
	crowded bool  // too much is here to remember
	ends    [4]uint8
	// used has a bit for each triangle that the last gather read, all of the collider at usedOf.
	usedOf    uint8
	used      uint32
	colliders [4]*Collider
	// Each collider's triangles end at its entry of ends. It is nil until the actor meets a mesh.
	triangles *nearTriangles
}

const mostNearby = 24

type nearTriangles struct {
	footprints
	ids [mostNearby]int32
}

// pick lists the triangles whose bits are set.
func (t *nearTriangles) pick(ids *[mostNearby]int32, chosen uint32) []int32 {
	count := 0
	for ; chosen != 0; chosen &= chosen - 1 {
		ids[count] = t.ids[bits.TrailingZeros32(chosen)]
		count++
	}
	return ids[:count]
}

func (s *Scratch) addNearby(n *nearby, region *geom.Box, layers Layers) {
	solids := &s.World.solids
	if n.epoch != solids.epoch || !n.bounds.Holds(region) {
		s.remember(n, region, layers)
	}
	if n.crowded {
		s.addFound(s.findFixed(solids, region, layers), region, false)
		return
	}
	var first uint8
	for i, c := range n.colliders[:n.count] {
		switch {
		case !c.piece.Bounds.Touches(region):
		case c.Shape.Mesh == nil:
			s.addConvex(c)
		default:
			own := uint32(1)<<(n.ends[i]&31) - uint32(1)<<(first&31)
			n.used, n.usedOf = n.triangles.meeting(footprintOf(region, &n.bounds))&own, uint8(i)
			var ids [mostNearby]int32
			s.addTriangles(c, n.triangles.pick(&ids, n.used), region)
		}
		first = n.ends[i]
	}
}

// remember looks around a region: widely in open space, and otherwise mostly the way that the actor is going.
func (s *Scratch) remember(n *nearby, region *geom.Box, layers Layers) {
	const open, ahead, around = 4, 1.1, 0.15 // m
	wasEmpty := n.count == 0 && !n.crowded
	n.epoch = s.World.solids.epoch
	going := region.Center().Sub(n.bounds.Box().Center())
	if going.Y = 0; !going.Within(open * 2) {
		going = geom.Vec{}
	}
	if wasEmpty && s.fill(n, region.Grown(open), layers) {
		return
	}
	wide := region.Grown(around).Swept(going.Unit().Scale(ahead))
	wide.Min.Y, wide.Max.Y = wide.Min.Y-ahead, wide.Max.Y+ahead
	if n.crowded && !wasEmpty || !s.fill(n, wide, layers) {
		s.fill(n, region.Grown(around), layers)
	}
}

func (s *Scratch) fill(n *nearby, bounds geom.Box, layers Layers) bool {
	n.bounds.Set(&bounds)
	bounds, n.count, n.crowded, n.used = n.bounds.Box(), 0, true, 0
	found := s.findFixed(&s.World.solids, &bounds, layers)
	if len(found) > len(n.colliders) {
		return false
	}
	if n.triangles != nil {
		n.triangles.footprints = footprints{}
	}
	used := 0
	for i, c := range found {
		if s.ids = s.ids[:0]; c.Shape.Mesh != nil {
			if s.ids = c.appendTriangles(s.ids, bounds); n.triangles == nil {
				n.triangles = new(nearTriangles)
			}
		}
		if used+len(s.ids) > mostNearby {
			return false
		}
		var p geom.Piece
		for _, id := range s.ids {
			if c.pose.Rot.W == 1 {
				c.Shape.Mesh.Tree.ItemBounds(&p.Bounds, id, c.pose.Pos) // saves reading the vertices
			} else {
				c.triangle(&p, id)
			}
			n.triangles.ids[used] = id
			n.triangles.put(used, footprintOf(&p.Bounds, &n.bounds))
			used++
		}
		n.colliders[i], n.ends[i] = c, uint8(used)
	}
	n.count, n.crowded = uint8(len(found)), false
	return true
}

func (n *nearby) prefetchList() {
	if n.used != 0 {
		prefetch.Range(n.triangles, unsafe.Sizeof(*n.triangles))
	}
}

// prefetchTriangles starts loading the indices of the triangles last used or, once those are there, their vertices.
func (n *nearby) prefetchTriangles(vertices bool) {
	if n.used == 0 {
		return
	}
	var addresses [3 * 12]unsafe.Pointer
	mesh, count := n.colliders[n.usedOf].Shape.Mesh, 0
	for used := n.used; used != 0 && count < len(addresses); used &= used - 1 {
		t := &mesh.Triangles[n.triangles.ids[bits.TrailingZeros32(used)]]
		if !vertices {
			addresses[count], count = unsafe.Pointer(t), count+1
			continue
		}
		for _, corner := range t {
			addresses[count], count = unsafe.Pointer(&mesh.Vertices[corner].Y), count+1
		}
	}
	prefetch.Each(addresses[:count])
}
