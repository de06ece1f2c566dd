package model

import (
	"slices"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// newGeometry also returns, for a skinned part, the skin's joints that it uses.
func newGeometry(part *mesh.Part, textured, skinned bool) (*geometry.Geometry, []uint16) {
	sources, normals, indices := shade(part)
	g := geometry.NewGeometry()
	add := func(kind gls.AttribType, width int, appendVertex func(dst []float32, vertex uint32) []float32) {
		numbers := make([]float32, 0, width*len(sources))
		for _, vertex := range sources {
			numbers = appendVertex(numbers, vertex)
		}
		vbo := gls.NewVBO(numbers).AddAttrib(kind)
		vbo.AttribAt(0).NumElements = int32(width)
		g.AddVBO(vbo)
	}
	add(gls.VertexPosition, 3, func(dst []float32, i uint32) []float32 {
		return append(dst, float32(part.Vertices[i][0]), float32(part.Vertices[i][1]), float32(part.Vertices[i][2]))
	})
	g.AddVBO(gls.NewVBO(normals).AddAttrib(gls.VertexNormal))
	g.SetIndices(indices)
	if textured {
		add(gls.VertexTexcoord, 2, func(dst []float32, i uint32) []float32 { return append(dst, part.UVs[i][:]...) })
	}
	if len(part.Alphas) > 0 {
		add(gls.VertexColor, 4, func(dst []float32, i uint32) []float32 {
			if len(part.Colors) == 0 {
				return append(dst, 1, 1, 1, part.Alphas[i])
			}
			return append(append(dst, part.Colors[i][:]...), part.Alphas[i])
		})
	} else if len(part.Colors) > 0 {
		add(gls.VertexColor, 3, func(dst []float32, i uint32) []float32 { return append(dst, part.Colors[i][:]...) })
	}
	if !skinned {
		return g, nil
	}
	joints, numbers := usedJoints(part)
	add(gls.SkinWeight, 4, func(dst []float32, i uint32) []float32 { return append(dst, part.Weights[i][:]...) })
	add(gls.SkinIndex, 4, func(dst []float32, i uint32) []float32 {
		j := part.Joints[i]
		return append(dst, numbers[j[0]], numbers[j[1]], numbers[j[2]], numbers[j[3]])
	})
	return g, joints
}

// shade returns the vertices to draw: which of the part's each one is, its
// normal, and the triangles' indices. A flat face needs vertices of its own.
func shade(part *mesh.Part) (sources []uint32, normals math32.ArrayF32, indices math32.ArrayU32) {
	indices = make([]uint32, 0, 3*len(part.Triangles))
	if len(part.Normals) > 0 && !slices.Contains(part.Normals, mgl32.Vec3{}) {
		sources, normals = make([]uint32, len(part.Normals)), make([]float32, 0, 3*len(part.Normals))
		for i, normal := range part.Normals {
			sources[i], normals = uint32(i), append(normals, normal[:]...)
		}
		for _, t := range part.Triangles {
			indices = append(indices, t[:]...)
		}
		return sources, normals, indices
	}
	sources, normals = make([]uint32, 0, cap(indices)), make([]float32, 0, 3*cap(indices))
	for _, t := range part.Triangles {
		flat := faceNormal(part, t)
		for _, vertex := range t {
			normal := flat
			if len(part.Normals) > 0 && part.Normals[vertex] != (mgl32.Vec3{}) {
				normal = part.Normals[vertex]
			}
			indices, sources, normals = append(indices, uint32(len(sources))), append(sources, vertex), append(normals, normal[:]...)
		}
	}
	return sources, normals, indices
}

func faceNormal(part *mesh.Part, t [3]uint32) mgl32.Vec3 {
	a := part.Vertices[t[0]]
	normal := part.Vertices[t[1]].Sub(a).Cross(part.Vertices[t[2]].Sub(a))
	if normal.Len() == 0 {
		return mgl32.Vec3{0, 1, 0}
	}
	normal = normal.Normalize()
	return mgl32.Vec3{float32(normal[0]), float32(normal[1]), float32(normal[2])}
}

// usedJoints numbers the joints that a part follows, so that a glove on a large
// skeleton needs few matrices.
func usedJoints(part *mesh.Part) (joints []uint16, numbers map[uint16]float32) {
	numbers = map[uint16]float32{}
	for i, four := range part.Joints {
		for k, joint := range four {
			if _, known := numbers[joint]; !known && part.Weights[i][k] != 0 {
				numbers[joint], joints = float32(len(joints)), append(joints, joint)
			}
		}
	}
	return joints, numbers
}
