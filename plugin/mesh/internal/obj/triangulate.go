package obj

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"
)

var errIntricate = errors.New("this face is past the limit of how intricate faces may be: export with triangulated faces")

// point is a corner of a face, in the face's plane.
type point struct {
	x, y       float64
	prev, next int // its neighbours among the corners that are left
	clipped    bool
}

// clipper cuts faces into triangles by clipping ears.
type clipper struct {
	points []point
	dents  []int // the corners that are not convex, by x: only they can lie in an ear
	steps  int64 // how many more tests the whole file may take
}

// newClipper allows work in step with the file's size, with room for a few
// outlines of many thousand corners.
func newClipper(corners int) *clipper {
	return &clipper{steps: 200_000_000 + 100*int64(corners)}
}

// appendTriangles adds len(outline)-2 triangles that cover the face and wind as
// it does. The indices name the outline's corners.
func (c *clipper) appendTriangles(dst [][3]uint32, outline []mgl64.Vec3, indices []uint32) ([][3]uint32, error) {
	if len(outline) == 3 {
		return append(dst, [3]uint32(indices)), nil
	}
	c.flatten(outline)
	at, misses := 1, 0
	for left := len(outline); left > 2; {
		if c.steps < 0 {
			return nil, errIntricate
		}
		p := &c.points[at]
		// An outline that crosses itself may have no ear: then any corner will do.
		if len(c.dents) > 0 && left > 3 && misses < left && !c.isEar(at) {
			at, misses = p.next, misses+1
			continue
		}
		dst = append(dst, [3]uint32{indices[p.prev], indices[at], indices[p.next]})
		p.clipped, c.points[p.prev].next, c.points[p.next].prev = true, p.next, p.prev
		at, misses, left = p.next, 0, left-1
		if len(c.dents) > 0 {
			at = c.points[at].next // skipping one avoids fans of long slivers
		}
	}
	return dst, nil
}

// flatten lays the outline in the plane that it faces most, counter-clockwise.
func (c *clipper) flatten(outline []mgl64.Vec3) {
	var normal mgl64.Vec3
	for i := 2; i < len(outline); i++ {
		normal = normal.Add(outline[i-1].Sub(outline[0]).Cross(outline[i].Sub(outline[0])))
	}
	axis := 0
	for i := range normal {
		if math.Abs(normal[i]) > math.Abs(normal[axis]) {
			axis = i
		}
	}
	u, v := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		u, v = v, u
	}
	c.points, c.dents = c.points[:0], c.dents[:0]
	for i, p := range outline {
		c.points = append(c.points, point{x: p[u], y: p[v], prev: i - 1, next: i + 1})
	}
	c.points[0].prev, c.points[len(outline)-1].next = len(outline)-1, 0
	for i := range c.points {
		if p := &c.points[i]; turn(&c.points[p.prev], p, &c.points[p.next]) <= 0 {
			c.dents = append(c.dents, i)
		}
	}
	slices.SortFunc(c.dents, func(a, b int) int { return cmp.Compare(c.points[a].x, c.points[b].x) })
}

// isEar reports whether a corner can be cut off without cutting the outline.
func (c *clipper) isEar(at int) bool {
	c.steps -= 4
	tip := &c.points[at]
	a, b := &c.points[tip.prev], &c.points[tip.next]
	if area := turn(a, tip, b); area <= 0 {
		// A repeated corner or a spike covers nothing, so it can always go.
		return area == 0 && (tip.x-a.x)*(b.x-tip.x)+(tip.y-a.y)*(b.y-tip.y) <= 0
	}
	low, high := min(a.x, tip.x, b.x), max(a.x, tip.x, b.x)
	first := sort.Search(len(c.dents), func(i int) bool { return c.points[c.dents[i]].x >= low })
	for _, dent := range c.dents[first:] {
		c.steps--
		p := &c.points[dent]
		if p.x > high {
			break
		}
		// The slit that leads to a hole passes the same places twice.
		if p.clipped || same(p, a) || same(p, tip) || same(p, b) {
			continue
		}
		if turn(a, tip, p) >= 0 && turn(tip, b, p) >= 0 && turn(b, a, p) >= 0 {
			return false
		}
	}
	return true
}

// turn is twice the triangle's area, positive when it is counter-clockwise.
func turn(a, b, c *point) float64 {
	return float64((b.x-a.x)*(c.y-a.y)) - float64((b.y-a.y)*(c.x-a.x))
}

func same(a, b *point) bool { return a.x == b.x && a.y == b.y }
