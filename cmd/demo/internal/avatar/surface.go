package avatar

import (
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
)

type vertex struct {
	position, normal mgl32.Vec3
	paint            paint
	influences       [4]influence // the strongest first
}

// surface is the whole figure as one mesh, in no colours yet.
type surface struct {
	vertices []vertex
	indices  []uint32
}

// newSurface makes a vertex of a knot once for each paint around it, so that
// the colours do not run into each other.
func newSurface(level detail) *surface {
	n := model(level)
	normals := n.normals()
	s, known := &surface{}, map[vertex]uint32{}
	for _, f := range n.faces {
		for _, i := range f.knots {
			k := n.knots[i]
			v := vertex{k.position, skyward(normals[i], k.weights[head]), f.paint, k.weights.strongest()}
			if _, ok := known[v]; !ok {
				known[v], s.vertices = uint32(len(s.vertices)), append(s.vertices, v)
			}
			s.indices = append(s.indices, known[v])
		}
	}
	return s
}

// normals weighs the faces at a knot by their angles there, so that it does not
// matter how a quad was split, and by their size, so that a hem does not darken
// the whole sleeve.
func (n *net) normals() []mgl32.Vec3 {
	sums := make([]mgl32.Vec3, len(n.knots))
	for _, f := range n.faces {
		for i, k := range f.knots {
			at := n.knots[k].position
			next, last := n.knots[f.knots[(i+1)%3]].position.Sub(at), n.knots[f.knots[(i+2)%3]].position.Sub(at)
			area := next.Cross(last)
			sums[k] = sums[k].Add(area.Mul(math32.Atan2(area.Len(), next.Dot(last))))
		}
	}
	for i, sum := range sums {
		sums[i] = sum.Normalize()
	}
	return sums
}

// skyward tips a normal up, by a share from 0 to 1. Without it the face is in gloom.
func skyward(normal mgl32.Vec3, share float32) mgl32.Vec3 {
	normal[1] = mix(normal[1], max(normal[1], 0.4*normal[1])+0.2, share)
	return normal.Normalize()
}

// geometry paints the surface in an outfit.
func (s *surface) geometry(colors *outfit) *geometry.Geometry {
	// g3n culls by the box around the vertices, so two that no triangle uses
	// stand for the furthest that any pose reaches.
	reach := []vertex{{position: mgl32.Vec3{-0.9, -0.5, -1.3}}, {position: mgl32.Vec3{0.9, 2.1, 1.2}}}
	numbers := math32.NewArrayF32(0, 17*(len(s.vertices)+len(reach)))
	for _, list := range [][]vertex{s.vertices, reach} {
		for _, v := range list {
			c := colors[v.paint]
			numbers.Append(v.position[:]...)
			numbers.Append(v.normal[:]...)
			numbers.Append(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255)
			for _, in := range v.influences {
				numbers.Append(float32(in.bone))
			}
			for _, in := range v.influences {
				numbers.Append(in.weight)
			}
		}
	}
	g := geometry.NewGeometry()
	g.AddVBO(gls.NewVBO(numbers).AddAttrib(gls.VertexPosition).AddAttrib(gls.VertexNormal).
		AddAttrib(gls.VertexColor).AddAttrib(gls.SkinIndex).AddAttrib(gls.SkinWeight))
	g.SetIndices(s.indices)
	return g
}
