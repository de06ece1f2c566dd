package mesher

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// A form is a block shape with one facing, sorted by what can hide each part.
type form struct {
	covers    [sideCount]patches
	whole     uint8      // a bit for each side that is filled; drawn as a square
	triangles []triangle // everything else
	ladder    bool       // each cell chooses its triangles: see ladderAt
}

type triangle struct {
	corners [3][3]float32
	normal  [3]float32
	side    int
	toward  int // the side that it looks most nearly at; up, if in doubt
	touches patches
}

func newForm(m *mesh.Mesh) *form {
	f := &form{}
	var covered [sideCount][64]float64
	var all []triangle
	for _, indices := range m.Triangles {
		corners := [3]mgl64.Vec3{m.Vertices[indices[0]], m.Vertices[indices[1]], m.Vertices[indices[2]]}
		normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
		if normal.Len() == 0 {
			continue
		}
		t := triangle{
			corners: [3][3]float32{narrow(corners[0]), narrow(corners[1]), narrow(corners[2])},
			normal:  narrow(normal.Normalize()),
			side:    sideOf(corners, normal),
			toward:  nearestSide(normal),
		}
		if t.side != inside {
			shares := patchShares(corners, t.side)
			t.touches = above(&shares, 1e-9)
			for i, share := range shares {
				covered[t.side][i] += share
			}
		}
		all = append(all, t)
	}
	for side := range sideCount {
		if f.covers[side] = above(&covered[side], 1-1e-6); f.covers[side] == wholeSide {
			f.whole |= 1 << side
		}
	}
	for _, t := range all {
		if t.side == inside || f.whole&(1<<t.side) == 0 {
			f.triangles = append(f.triangles, t)
		}
	}
	return f
}

// ladderMesh is two rails and three rungs against one upright side of the cell.
func ladderMesh(wall int) *mesh.Mesh {
	m := &mesh.Mesh{}
	// Bars are given as across, up, and out from the wall.
	addBar := func(from, to mgl64.Vec3) {
		if wall%2 == 1 {
			from[2], to[2] = 1-to[2], 1-from[2]
		}
		if wall/2 == 0 {
			from[0], from[2], to[0], to[2] = from[2], from[0], to[2], to[0]
		}
		appendBox(m, from, to)
	}
	addBar(mgl64.Vec3{0.12, 0, 0}, mgl64.Vec3{0.22, 1, 0.12})
	addBar(mgl64.Vec3{0.78, 0, 0}, mgl64.Vec3{0.88, 1, 0.12})
	for rung := range 3 {
		y := (float64(rung) + 0.5) / 3
		addBar(mgl64.Vec3{0.22, y - 0.035, 0.04}, mgl64.Vec3{0.78, y + 0.035, 0.1})
	}
	return m
}

func appendBox(m *mesh.Mesh, from, to mgl64.Vec3) {
	ends := [2]mgl64.Vec3{from, to}
	for side := range sideCount {
		axis, u, v := side/2, (side/2+1)%3, (side/2+2)%3
		first := uint32(len(m.Vertices))
		for _, corner := range cornerOrder(side) {
			var p mgl64.Vec3
			p[axis], p[u], p[v] = ends[side%2][axis], ends[corner&1][u], ends[corner>>1][v]
			m.Vertices = append(m.Vertices, p)
		}
		m.Triangles = append(m.Triangles, [3]uint32{first, first + 1, first + 2}, [3]uint32{first, first + 2, first + 3})
	}
}

// cornerOrder lists a side's corners counter-clockwise from outside. Bit 0 of
// a corner is its end on the side's first axis, and bit 1 on the second.
func cornerOrder(side int) [4]int {
	if side%2 == 1 {
		return [4]int{0, 1, 3, 2}
	}
	return [4]int{0, 2, 3, 1}
}

func narrow(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
