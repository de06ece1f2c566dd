package scenedoc

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Turn returns the rotation by degrees about X, then Y, then Z.
func Turn(degrees Vec) mgl64.Quat {
	if degrees == (Vec{}) {
		return mgl64.QuatIdent()
	}
	about := func(axis int) mgl64.Quat {
		var direction Vec
		direction[axis] = 1
		return mgl64.QuatRotate(mgl64.DegToRad(degrees[axis]), direction)
	}
	return about(2).Mul(about(1)).Mul(about(0))
}

// Transform returns the matrix from the node's frame to its parent's.
func (n *Node) Transform() mgl64.Mat4 {
	return mgl64.Translate3D(n.Position.Elem()).Mul4(Turn(n.Rotation).Mat4()).Mul4(mgl64.Scale3D(n.Scale.Elem()))
}

// Summary counts what a scene holds at its start.
type Summary struct {
	Nodes      int   `json:"nodes"`
	Characters int   `json:"characters"`
	Bodies     int   `json:"bodies"` // static ones included
	Zones      int   `json:"zones"`
	Voxels     int64 `json:"voxels"`    // filled cells
	Triangles  int   `json:"triangles"` // of mesh shapes
	// Bounds are the corners of the box around all shapes and voxels, or nil.
	Bounds *[2]Vec `json:"bounds"`
}

// Summary counts what the scene holds at its start.
func (d *Document) Summary() Summary {
	grid := d.assets.grid
	s := Summary{Voxels: grid.Count()}
	if from, to, ok := grid.Bounds(); ok {
		to.X, to.Y, to.Z = to.X+1, to.Y+1, to.Z+1
		s.include(grid.Corner(from))
		s.include(grid.Corner(to))
	}
	s.addNodes(d, d.Nodes, mgl64.Ident4(), false)
	return s
}

// Solid reports whether the node's shape is a body. On a character, or under
// one, a shape with no "body" is only drawn.
func (n *Node) Solid(worn bool) bool {
	return n.Shape != nil && n.Zone == nil && (n.Body != nil || !worn)
}

func (s *Summary) addNodes(d *Document, nodes []Node, parent mgl64.Mat4, worn bool) {
	for i := range nodes {
		n := &nodes[i]
		world, worn := parent.Mul4(n.Transform()), worn || n.Controller != nil
		s.Nodes++
		switch {
		case n.Controller != nil:
			s.Characters++
		case n.Zone != nil:
			s.Zones++
		case n.Solid(worn):
			s.Bodies++
		}
		if n.Shape != nil {
			s.addShape(d, n.Shape, world)
		}
		if grid := d.assets.nodeGrids[n]; grid != nil {
			s.Voxels += grid.Count()
			from, to, ok := grid.Bounds()
			ends := [2]Vec{grid.Corner(from), grid.Corner(to).Add(Vec{1, 1, 1}.Mul(grid.Size()))}
			for i := 0; ok && i < 8; i++ {
				s.include(mgl64.TransformCoordinate(Vec{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}, world))
			}
		}
		s.addNodes(d, n.Children, world, worn)
	}
}

func (s *Summary) addShape(d *Document, shape *Shape, world mgl64.Mat4) {
	place := func(v Vec) Vec { return world.Mul4x1(v.Vec4(1)).Vec3() }
	switch m := d.Mesh(shape); shape.Type {
	case "hull":
		for _, v := range m.Vertices {
			s.include(place(v))
		}
	case "mesh":
		s.Triangles += len(m.Triangles)
		for _, t := range m.Triangles {
			for _, index := range t {
				s.include(place(m.Vertices[index]))
			}
		}
	default:
		var half Vec
		for axis := range 3 {
			half[axis] = shape.reach(world.Row(axis).Vec3())
		}
		s.include(place(Vec{}).Sub(half))
		s.include(place(Vec{}).Add(half))
	}
}

// reach returns the largest dot product of a point of a box or a round shape with direction.
func (s *Shape) reach(direction Vec) float64 {
	x, y, z := math.Abs(direction[0]), math.Abs(direction[1]), math.Abs(direction[2])
	switch s.Type {
	case "sphere":
		return s.Radius * direction.Len()
	case "capsule":
		return s.Radius*direction.Len() + (s.Height/2-s.Radius)*y
	case "cylinder":
		return s.Radius*math.Sqrt(x*x+z*z) + s.Height/2*y
	}
	return s.Size.Dot(Vec{x, y, z}) / 2
}

func (s *Summary) include(point Vec) {
	if s.Bounds == nil {
		s.Bounds = &[2]Vec{point, point}
	}
	for axis, x := range point {
		s.Bounds[0][axis], s.Bounds[1][axis] = min(s.Bounds[0][axis], x), max(s.Bounds[1][axis], x)
	}
}
