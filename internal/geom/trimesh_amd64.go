package geom

//go:noescape
func shapeTriangles(pieces []Piece, m *TriMesh, triangles []int32, offset *Vec, region *Box, owner int32) (count int)
