//go:build !amd64

package geom

func shapeTriangles(pieces []Piece, m *TriMesh, triangles []int32, offset *Vec, region *Box, owner int32) (count int) {
	return shapeTrianglesPlainly(pieces, m, triangles, offset, region, owner)
}
