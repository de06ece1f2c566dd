package voxel

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// Shape is the part of its cell that a block fills. It collides as it is
// drawn. The zero Shape is the cube, and shapes can be compared.
type Shape struct{ shape blocks.Shape }

// Cube fills the cell.
func Cube() Shape { return Shape{} }

// Slab fills the lower half.
func Slab() Shape { return Shape{blocks.Slab()} }

// Slope is a 45° wedge.
func Slope() Shape { return Shape{blocks.Slope()} }

// Stairs are two steps of half a cell each.
func Stairs() Shape { return Shape{blocks.Stairs()} }

// Custom copies a mesh of at most 1,024 triangles that lies in the unit cell,
// from 0 to 1 along each axis, and faces [PlusX].
func Custom(m *mesh.Mesh) (Shape, error) {
	const maxTriangles = 1024
	if err := m.Validate(); err != nil {
		return Shape{}, err
	}
	if len(m.Triangles) > maxTriangles {
		return Shape{}, fmt.Errorf("the block has %d triangles, past the limit of %d", len(m.Triangles), maxTriangles)
	}
	surface := &blocks.Surface{}
	for i, v := range m.Vertices {
		if min(v[0], v[1], v[2]) < -1e-6 || max(v[0], v[1], v[2]) > 1+1e-6 {
			return Shape{}, fmt.Errorf("vertex %d is %v: a block must lie within the unit cell, from 0 to 1", i, v)
		}
		surface.Vertices = append(surface.Vertices, geom.FromArray(v))
	}
	for _, t := range m.Triangles {
		if geom.HasArea(surface.Vertices[t[0]], surface.Vertices[t[1]], surface.Vertices[t[2]]) {
			surface.Triangles = append(surface.Triangles, t)
		}
	}
	if len(surface.Triangles) == 0 {
		return Shape{}, fmt.Errorf("none of the block's %d triangles has an area", len(m.Triangles))
	}
	return Shape{blocks.Custom(surface)}, nil
}

// Mesh returns a new copy of the shape's surface in the unit cell.
func (s Shape) Mesh(facing Facing) *mesh.Mesh {
	m := &mesh.Mesh{}
	for _, t := range s.shape.Parts(int(facing), 1).Outside() {
		first := uint32(len(m.Vertices))
		m.Vertices = append(m.Vertices, mgl64.Vec3(t[0].Array()), mgl64.Vec3(t[1].Array()), mgl64.Vec3(t[2].Array()))
		m.Triangles = append(m.Triangles, [3]uint32{first, first + 1, first + 2})
	}
	return m
}
