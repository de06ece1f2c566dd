package blocks

import "github.com/surefoot-go/surefoot/internal/geom"

// form is how a cell collides.
type form uint8

const (
	cube form = iota
	slab
	slope
	stairs
	custom
	tall // reaches into the cell above
	air
	zone     // not solid, whatever its shape
	passable // likewise, but queries can find it
	formCount
)

// Shape is a block's shape in the unit cell, facing +X. The zero Shape is the cube.
type Shape struct {
	form   form
	custom *Surface
}

// Surface is a list of triangles, counter-clockwise from outside, or of boxes.
type Surface struct {
	Boxes     []geom.Box
	Vertices  []geom.Vec
	Triangles [][3]uint32
}

func Slab() Shape   { return Shape{form: slab} }
func Slope() Shape  { return Shape{form: slope} }
func Stairs() Shape { return Shape{form: stairs} }

// Custom makes a shape of a surface. Its boxes start in the unit cell, and may end in the cell above.
func Custom(surface *Surface) Shape {
	for _, b := range surface.Boxes {
		if b.Max.Y > 1 {
			return Shape{tall, surface}
		}
	}
	return Shape{custom, surface}
}

// Tall reports whether the shape reaches into the cell above.
func (s Shape) Tall() bool { return s.form == tall }

// Parts is a shape as convex pieces.
type Parts struct {
	Boxes     []geom.Box
	Hull      *geom.Hull
	Triangles [][3]geom.Vec
}

// Parts is the one table of block shapes: what is drawn, cast against and
// handed to Bullet all comes from it. size is the cell's, in metres.
func (s Shape) Parts(facing int, size float64) (parts Parts) {
	place := func(x, y, z float64) geom.Vec { return turn(geom.Vec{X: x, Y: y, Z: z}, facing).Scale(size) }
	box := func(a, b geom.Vec) geom.Box { return geom.Box{Min: a.Min(b), Max: a.Max(b)} }
	switch s.form {
	case cube:
		parts.Boxes = []geom.Box{box(place(0, 0, 0), place(1, 1, 1))}
	case slab:
		parts.Boxes = []geom.Box{box(place(0, 0, 0), place(1, 0.5, 1))}
	case stairs:
		parts.Boxes = []geom.Box{box(place(0, 0, 0), place(0.5, 0.5, 1)), box(place(0.5, 0, 0), place(1, 0.5, 1)), box(place(0.5, 0.5, 0), place(1, 1, 1))}
	case slope:
		corners := []geom.Vec{place(0, 0, 0), place(1, 0, 0), place(1, 1, 0), place(0, 0, 1), place(1, 0, 1), place(1, 1, 1)}
		parts.Hull = geom.NewHull(corners, [][]int32{{0, 2, 1}, {3, 4, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {0, 3, 5, 2}})
	case custom, tall:
		for _, b := range s.custom.Boxes {
			parts.Boxes = append(parts.Boxes, box(place(b.Min.X, b.Min.Y, b.Min.Z), place(b.Max.X, b.Max.Y, b.Max.Z)))
		}
		for _, t := range s.custom.Triangles {
			var corners [3]geom.Vec
			for i, index := range t {
				v := s.custom.Vertices[index]
				corners[i] = place(v.X, v.Y, v.Z)
			}
			parts.Triangles = append(parts.Triangles, corners)
		}
	}
	return parts
}

// turn rotates a point of the unit cell so that +X becomes +X, -X, +Z or -Z.
func turn(v geom.Vec, facing int) geom.Vec {
	switch facing {
	case 1:
		return geom.Vec{X: 1 - v.X, Y: v.Y, Z: 1 - v.Z}
	case 2:
		return geom.Vec{X: 1 - v.Z, Y: v.Y, Z: v.X}
	case 3:
		return geom.Vec{X: v.Z, Y: v.Y, Z: 1 - v.X}
	}
	return v
}

// Outside returns the triangles of the parts, less the faces where two boxes meet.
func (p Parts) Outside() [][3]geom.Vec {
	triangles := p.Triangles
	add := func(h *geom.Hull, hidden func(face geom.Box) bool) {
		for _, t := range h.Triangles() {
			corners := [3]geom.Vec{h.Vertices[t[0]], h.Vertices[t[1]], h.Vertices[t[2]]}
			if !hidden(geom.BoxOf(corners[:])) {
				triangles = append(triangles, corners)
			}
		}
	}
	if p.Hull != nil {
		add(p.Hull, func(geom.Box) bool { return false })
	}
	for i, b := range p.Boxes {
		add(geom.BoxHull(b), func(face geom.Box) bool {
			for j := range p.Boxes {
				if j != i && p.Boxes[j].Holds(&face) {
					return true
				}
			}
			return false
		})
	}
	return triangles
}
