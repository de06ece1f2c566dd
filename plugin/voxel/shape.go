package voxel

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// Shape is the part of its cell that a block fills. The zero
// Shape is the cube, and shapes can be compared.
type Shape struct{ shape blocks.Shape }

// Cube fills the cell.
func Cube() Shape { return Shape{} }

// Slab fills the lower half.
func Slab() Shape { return Shape{blocks.Slab()} }

// Slope is a 45° wedge.
func Slope() Shape { return Shape{blocks.Slope()} }

// Stairs are two steps of half a cell each.
func Stairs() Shape { return Shape{blocks.Stairs()} }

// Cross is two upright squares that cross from corner to corner, for a plant.
// Each call makes a shape that equals no other.
func Cross() Shape {
	return Shape{blocks.Custom(&blocks.Surface{
		Vertices: []geom.Vec{
			{}, {X: 1, Z: 1}, {X: 1, Y: 1, Z: 1}, {Y: 1},
			{Z: 1}, {X: 1}, {X: 1, Y: 1}, {Y: 1, Z: 1},
		},
		Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}, {0, 2, 1}, {0, 3, 2}, {4, 5, 6}, {4, 6, 7}, {4, 6, 5}, {4, 7, 6}},
	})}
}

// Box is a part of a cell, which spans from 0 to 1 along each axis.
type Box struct {
	// Min and Max are its low and its high corner.
	Min, Max mgl64.Vec3
}

// Boxes makes a shape of 1 to 64 boxes in the unit cell that faces [PlusX]. For
// a block's Collision, a box that starts in the cell may rise to a height of 2.
func Boxes(boxes ...Box) (Shape, error) {
	const maxBoxes = 64
	if len(boxes) == 0 || len(boxes) > maxBoxes {
		return Shape{}, fmt.Errorf("the shape has %d boxes: it needs from 1 to %d", len(boxes), maxBoxes)
	}
	surface := &blocks.Surface{}
	for i, b := range boxes {
		for axis, most := range [3]float64{1, 2, 1} {
			if low, high := b.Min[axis], b.Max[axis]; !(0 <= low && low < 1 && low < high && high <= most) {
				return Shape{}, fmt.Errorf("box %d is %v: Min must be below Max, and both from 0 to 1, but for a top of up to 2", i, b)
			}
		}
		surface.Boxes = append(surface.Boxes, geom.Box{Min: geom.FromArray(b.Min), Max: geom.FromArray(b.Max)})
	}
	return Shape{blocks.Custom(surface)}, nil
}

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
