package geom

import "slices"

// TriMesh is a triangle mesh with a tree over it. It never changes.
type TriMesh struct {
	Vertices  []Vec
	Triangles [][3]uint32
	Bounds    Box
	Tree      Tree
}

// HasArea reports whether a triangle is wide enough to have a normal.
func HasArea(a, b, c Vec) bool {
	u, v := b.Sub(a), c.Sub(a)
	squared := u.Cross(v).Len2()
	return squared > 1e-22 && squared > 1e-18*u.Len2()*v.Len2()
}

// NewTriMesh copies the triangles that have an area.
func NewTriMesh(vertices []Vec, triangles [][3]uint32) *TriMesh {
	m := &TriMesh{Vertices: vertices, Triangles: make([][3]uint32, 0, len(triangles)), Bounds: NoBox()}
	for _, t := range triangles {
		if HasArea(vertices[t[0]], vertices[t[1]], vertices[t[2]]) {
			m.Triangles = append(m.Triangles, t)
		}
	}
	m.Tree.Build(len(m.Triangles), func(i int) Box {
		var p Piece
		p.SetTriangle(m.Corners(int32(i)))
		m.Bounds = m.Bounds.Union(p.Bounds)
		return p.Bounds
	})
	m.arrange()
	return m
}

// arrange numbers triangles and vertices in the tree's order, so that neighbours share cache lines.
func (m *TriMesh) arrange() {
	triangles, vertices := make([][3]uint32, len(m.Triangles)), make([]Vec, 0, min(len(m.Vertices), 3*len(m.Triangles)))
	numbers := make([]uint32, len(m.Vertices)) // each plus one
	for i := range m.Tree.items {
		item := &m.Tree.items[i]
		for corner, old := range m.Triangles[item.id] {
			if numbers[old] == 0 {
				vertices = append(vertices, m.Vertices[old])
				numbers[old] = uint32(len(vertices))
			}
			triangles[i][corner] = numbers[old] - 1
		}
		item.id = int32(i)
	}
	m.Triangles, m.Vertices = triangles, vertices
}

// Corners returns a triangle's corners.
func (m *TriMesh) Corners(triangle int32) (a, b, c Vec) {
	t := &m.Triangles[triangle]
	return m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
}

// AppendMoved appends those of some triangles, moved by offset, whose bounds touch a region.
func (m *TriMesh) AppendMoved(list *Pieces, triangles []int32, offset *Vec, region *Box, owner int32) {
	count := len(*list)
	pieces := slices.Grow(*list, len(triangles))[:count+len(triangles)]
	for _, id := range triangles {
		_ = m.Triangles[id] // the assembly checks no index
	}
	*list = pieces[:count+shapeTriangles(pieces[count:], m, triangles, offset, region, owner)]
}

// shapeTrianglesPlainly fills pieces with the triangles that touch a region, and counts them. It
// gives the same numbers as the assembly for amd64.
func shapeTrianglesPlainly(pieces []Piece, m *TriMesh, triangles []int32, offset *Vec, region *Box, owner int32) (count int) {
	for _, id := range triangles {
		p := &pieces[count]
		p.Kind, p.Skip, p.Cell, p.Owner = TrianglePiece, false, 0, owner
		a, b, c := m.Corners(id)
		p.SetTriangle(a.Add(*offset), b.Add(*offset), c.Add(*offset))
		count += p.Bounds.Meets(region)
	}
	return count
}
