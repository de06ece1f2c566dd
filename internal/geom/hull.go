package geom

import "math"

// Hull is a convex polyhedron.
type Hull struct {
	Vertices []Vec
	// Faces index Vertices, counter-clockwise from outside.
	Faces  [][]int32
	Bounds Box
	// Box, if set, is the same solid as the one piece that has this hull.
	Box   *OrientedBox
	edges []edge
	// There is one of planes for each face. With bevels and the bounds, they
	// are all the planes that can separate the hull from an axis-aligned box.
	planes, bevels []plane
}

type plane struct {
	normal Vec
	offset float64
}

type edge struct{ vertex, left, right int32 }

// NewHull makes a hull of a closed, convex surface. It keeps both slices.
func NewHull(vertices []Vec, faces [][]int32) *Hull {
	h := &Hull{Vertices: vertices, Faces: faces}
	owners := make(map[[2]int32]int32)
	for f, face := range faces {
		var area Vec
		first := vertices[face[0]]
		for i, a := range face {
			b := face[(i+1)%len(face)]
			area = area.Add(vertices[a].Sub(first).Cross(vertices[b].Sub(first)))
			if other, seen := owners[[2]int32{b, a}]; seen {
				h.edges = append(h.edges, edge{a, other, int32(f)})
			}
			owners[[2]int32{a, b}] = int32(f)
		}
		p := plane{area.Unit(), math.Inf(-1)}
		for _, i := range face {
			p.offset = max(p.offset, p.normal.Dot(vertices[i]))
		}
		h.planes = append(h.planes, p)
	}
	h.Bounds = BoxOf(vertices)
	h.Bevel()
	return h
}

// BoxHull returns a box as a hull.
func BoxHull(b Box) *Hull {
	var corners []Vec
	for i := range 8 {
		corners = append(corners, b.Corner(i))
	}
	return NewHull(corners, [][]int32{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}})
}

// CylinderHull returns a prism along Y that stays within about a millimetre
// of the cylinder, up to a radius of 25 m.
func CylinderHull(radius, height float64) *Hull {
	const tolerance = 0.001 // m
	sides := 4 * int32(min(max(math.Ceil(math.Pi*math.Sqrt(radius/(4*tolerance))/4), 4), 64))
	outer := 2 * radius / (1 + math.Cos(math.Pi/float64(sides)))
	vertices := make([]Vec, 2*sides)
	faces := [][]int32{nil, nil}
	for i := range sides {
		sin, cos := math.Sincos((float64(i) + 0.5) * 2 * math.Pi / float64(sides))
		vertices[i], vertices[sides+i] = Vec{outer * cos, -height / 2, outer * sin}, Vec{outer * cos, height / 2, outer * sin}
		next := (i + 1) % sides
		faces[0], faces[1] = append(faces[0], i), append(faces[1], 2*sides-1-i)
		faces = append(faces, []int32{i, sides + i, sides + next, next})
	}
	return NewHull(vertices, faces)
}

// SetTurned makes h the rotated copy of from, but for its bevels. It allocates only the first time.
func (h *Hull) SetTurned(from *Hull, q Quat) {
	x, y, z := q.Rotate(Vec{X: 1}), q.Rotate(Vec{Y: 1}), q.Rotate(Vec{Z: 1})
	if h.planes == nil {
		h.planes = make([]plane, 0, len(from.Faces))
	}
	h.Faces, h.edges, h.Vertices, h.planes = from.Faces, from.edges, h.Vertices[:0], h.planes[:0]
	for _, v := range from.Vertices {
		h.Vertices = append(h.Vertices, x.Scale(v.X).Step(y, v.Y).Step(z, v.Z))
	}
	for _, p := range from.planes {
		h.planes = append(h.planes, plane{x.Scale(p.normal.X).Step(y, p.normal.Y).Step(z, p.normal.Z), p.offset})
	}
	h.Bounds, h.bevels = BoxOf(h.Vertices), h.bevels[:0]
}

// Bevel adds a plane for each edge that is on the hull's outline as seen along an axis. Only the casts and gaps of a box read those.
func (h *Hull) Bevel() {
	const flat = 1e-9
	if h.bevels == nil {
		h.bevels = make([]plane, 0, len(h.edges))
	}
	for _, e := range h.edges {
		left, right := h.planes[e.left].normal, h.planes[e.right].normal
		for axis := range 3 {
			l, r := left.Axis(axis), right.Axis(axis)
			if l > flat && r < -flat || l < -flat && r > flat {
				normal := left.Scale(math.Abs(r)).Step(right, math.Abs(l)).Unit()
				h.bevels = append(h.bevels, plane{normal, normal.Dot(h.Vertices[e.vertex])})
			}
		}
	}
}

func (h *Hull) support(d Vec) Vec {
	best, furthest := 0, math.Inf(-1)
	for i := range h.Vertices {
		if along := h.Vertices[i].Dot(d); along > furthest {
			best, furthest = i, along
		}
	}
	return h.Vertices[best]
}

func (h *Hull) faceToward(d Vec) int {
	best, nearest := 0, math.Inf(-1)
	for i := range h.Faces {
		if along := h.planes[i].normal.Dot(d); along > nearest {
			best, nearest = i, along
		}
	}
	return best
}

// Triangles returns the surface, fanned.
func (h *Hull) Triangles() [][3]uint32 {
	var triangles [][3]uint32
	for _, face := range h.Faces {
		for i := 2; i < len(face); i++ {
			triangles = append(triangles, [3]uint32{uint32(face[0]), uint32(face[i-1]), uint32(face[i])})
		}
	}
	return triangles
}

// Mass is MassOf the hull.
func (h *Hull) Mass() (volume float64, center, inertia Vec) { return MassOf(h.Vertices, h.Triangles()) }

// MassOf returns the volume inside a closed surface, its centre of mass, and
// the moments of inertia of one kilogram about the axes through that centre.
func MassOf(vertices []Vec, triangles [][3]uint32) (volume float64, center, inertia Vec) {
	origin := BoxOf(vertices).Center()
	var squares Vec
	for _, t := range triangles {
		a, b, c := vertices[t[0]].Sub(origin), vertices[t[1]].Sub(origin), vertices[t[2]].Sub(origin)
		part, sum := a.Dot(b.Cross(c))/6, a.Add(b).Add(c)
		volume += part
		center = center.Step(sum, part/4)
		squares = squares.Step(a.Mul(a).Add(b.Mul(b)).Add(c.Mul(c)).Add(sum.Mul(sum)), part/20)
	}
	center = center.Scale(1 / volume)
	squares = squares.Scale(1 / volume).Sub(center.Mul(center))
	return volume, center.Add(origin), Vec{squares.Y + squares.Z, squares.X + squares.Z, squares.X + squares.Y}
}
