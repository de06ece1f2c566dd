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
	triangles *[mostNearby]nearTriangle
}

const mostNearby = 22

type nearTriangle struct {
	id     int32
	extent footprint
}

// footprint is a box's X and Z within nearby's bounds: a byte each for the low
// sides and for the high ones counted backwards, from 0 to 127.
type footprint uint32

func (n *nearby) footprintOf(b *geom.Box) footprint {
	lowX, lowZ, highX, highZ := float64(n.bounds.Low[0]), float64(n.bounds.Low[2]), float64(n.bounds.High[0]), float64(n.bounds.High[2])
	perX, perZ := 127/(highX-lowX), 127/(highZ-lowZ)
	part := func(x float64) footprint { return footprint(min(max(int64(x), 0), 127)) }
	return part((b.Min.X-lowX)*perX) | part((b.Min.Z-lowZ)*perZ)<<8 | part((highX-b.Max.X)*perX)<<16 | part((highZ-b.Max.Z)*perZ)<<24
}

// meets returns 1 if two footprints may overlap, else 0. They do if, on each
// side, what one leaves free and what the other does fit in the whole.
func (f footprint) meets(other footprint) int {
	const overflow = 0x80808080
	if (f+(other>>16|other<<16))&overflow == 0 {
		return 1
	}
	return 0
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
			var ids [mostNearby + 1]int32
			wanted, count, used := n.footprintOf(region), 0, uint32(0)
			for j, t := range n.triangles[first:n.ends[i]] {
				meets := t.extent.meets(wanted)
				ids[count], count, used = t.id, count+meets, used|uint32(meets)<<(j&31)
			}
			n.used, n.usedOf = used<<first, uint8(i)
			s.addTriangles(c, ids[:count], region)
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
	used := 0
	for i, c := range found {
		if s.ids = s.ids[:0]; c.Shape.Mesh != nil {
			if s.ids = c.appendTriangles(s.ids, bounds); n.triangles == nil {
				n.triangles = new([mostNearby]nearTriangle)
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
			n.triangles[used].id, n.triangles[used].extent = id, n.footprintOf(&p.Bounds)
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
		t := &mesh.Triangles[n.triangles[bits.TrailingZeros32(used)].id]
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
