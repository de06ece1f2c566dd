package geom

import (
	"slices"
	"testing"
)

func TestMovedTrianglesAreTheSameWithAndWithoutAssembly(t *testing.T) {
	d := newDice(21)
	var vertices []Vec
	var triangles [][3]uint32
	for i := range uint32(200) {
		vertices, triangles = append(vertices, d.corner(), d.corner(), d.corner()), append(triangles, [3]uint32{3 * i, 3*i + 1, 3*i + 2})
	}
	mesh := NewTriMesh(vertices, triangles)
	for trial := range 300 {
		offset, region := d.corner(), Around(d.corner(), d.corner().Abs())
		var ids []int32
		var want Pieces
		for range d.IntN(30) {
			ids = append(ids, d.Int32N(int32(len(mesh.Triangles))))
			a, b, c := mesh.Corners(ids[len(ids)-1])
			a, b, c = a.Add(offset), b.Add(offset), c.Add(offset)
			if bounds := BoxOf([]Vec{a, b, c}); bounds.Touches(&region) {
				want = append(want, Piece{Bounds: bounds, Kind: TrianglePiece, Owner: 7, A: a, B: b, C: c})
			}
		}
		stale := slices.Repeat(Pieces{{Kind: HullPiece, Skip: true, Cell: 9}}, 31)
		got, plain := slices.Clone(stale)[:1], stale
		mesh.AppendMoved(&got, ids, &offset, &region, 7)
		plain = plain[:shapeTrianglesPlainly(plain, mesh, ids, &offset, &region, 7)]
		if !slices.Equal(got[1:], want) || !slices.Equal(plain, want) || !got[0].Skip {
			t.Fatalf("trial %d: it lists %v, and plainly %v; want %v", trial, got, plain, want)
		}
	}
}
