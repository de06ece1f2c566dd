package avatar

import (
	"math"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
)

type vertex struct {
	position, normal mgl32.Vec3
	paint            paint
	bones            [2]int
	share            float32 // the second bone's
}

// surface is the whole figure as one mesh, in no colours yet.
type surface struct {
	vertices []vertex
	indices  []uint32
}

func newSurface(level detail) *surface {
	s := &surface{}
	for _, t := range body() {
		if t.neededFrom > level {
			continue
		}
		var rings []ring
		for _, r := range t.rings {
			if r.neededFrom <= level {
				rings = append(rings, r)
			}
		}
		t.rings = rings
		sides := [detailCount]int{far: 5, middle: 8, near: 16}[level]
		if t.thin {
			sides = [detailCount]int{far: 3, middle: 6, near: 10}[level]
		}
		t.fatten(sides)
		vertices, indices := len(s.vertices), len(s.indices)
		s.addTube(&t, sides, level > far)
		if t.paired {
			s.mirror(vertices, indices)
		}
	}
	return s
}

// fatten makes up for what a polygon lacks of its circle, so that the figure
// does not slim as its level of detail drops.
func (t *tube) fatten(sides int) {
	factor := 1 / math32.Sqrt(math32.Cos(math.Pi/float32(sides)))
	for i := range t.rings {
		t.rings[i].wide *= factor
		t.rings[i].deep *= factor
	}
}

// addTube joins each ring to the one below. If crisp, a ring at which the paint
// changes is made twice, so that the colours do not run into each other.
func (s *surface) addTube(t *tube, sides int, crisp bool) {
	below := s.addRing(t, 0, sides, t.rings[0].paint)
	for i := 1; i < len(t.rings); i++ {
		before, after := t.rings[i-1].paint, t.rings[i].paint
		if !crisp {
			before = after
		}
		above := s.addRing(t, i, sides, before)
		for k := range sides {
			a, b := below[k%len(below)], below[(k+1)%len(below)]
			c, d := above[k%len(above)], above[(k+1)%len(above)]
			if a != b {
				s.indices = append(s.indices, a, b, d)
			}
			if c != d {
				s.indices = append(s.indices, a, d, c)
			}
		}
		if below = above; before != after {
			below = s.addRing(t, i, sides, after)
		}
	}
}

// addRing returns the indices of a ring's vertices: only one if it closes the tube.
func (s *surface) addRing(t *tube, index, sides int, p paint) (indices []uint32) {
	r := t.rings[index]
	first := int(r.share)
	v := vertex{bones: [2]int{t.bones[first], t.bones[min(first+1, len(t.bones)-1)]}, share: fraction(r.share)}
	if r.wide == 0 {
		sides = 1
	}
	for k := range sides {
		angle := fullTurn * float32(k) / float32(sides)
		v.position, v.normal = t.point(index, angle), t.normal(index, angle)
		if v.paint = p; p == skin && v.bones[0] == head && v.position[2] < -0.1 && r.y > 1.4 {
			v.paint = hair // all the hair that a far figure has
		}
		indices, s.vertices = append(indices, uint32(len(s.vertices))), append(s.vertices, v)
	}
	return indices
}

// point is on a ring, at an angle from ahead toward the left.
func (t *tube) point(index int, angle float32) mgl32.Vec3 {
	r := t.rings[index]
	sin, cos := math.Sincos(float64(angle))
	out := 1 + 0.28*t.boxy*float32(4*sin*sin*cos*cos) // furthest at the corners
	aside := r.wide * out * float32(sin)
	return mgl32.Vec3{r.x + aside, r.y + t.curl*aside*aside, r.z + r.deep*out*float32(cos)}
}

// normal weighs the bands below and above by their lengths, so that a hem
// does not darken the whole sleeve.
func (t *tube) normal(index int, angle float32) mgl32.Vec3 {
	if t.rings[index].wide == 0 {
		return mgl32.Vec3{0, float32(2*min(index, 1) - 1), 0}
	}
	around := t.point(index, angle+0.1).Sub(t.point(index, angle-0.1))
	up := t.point(min(index+1, len(t.rings)-1), angle).Sub(t.point(max(index-1, 0), angle))
	normal := around.Cross(up).Normalize()
	if t.bones[0] == head {
		normal[1] = max(normal[1], 0.3*normal[1]) + 0.2 // toward the sky, or the face is in gloom
	}
	return normal.Normalize()
}

// mirror adds the right twin of what was added since those counts.
func (s *surface) mirror(vertices, indices int) {
	shift := uint32(len(s.vertices) - vertices)
	for _, v := range s.vertices[vertices:] {
		v.position[0], v.normal[0] = -v.position[0], -v.normal[0]
		for k, bone := range v.bones {
			if bone >= upperArm {
				v.bones[k] += limbBones
			}
		}
		s.vertices = append(s.vertices, v)
	}
	for left := s.indices[indices:]; len(left) > 0; left = left[3:] {
		s.indices = append(s.indices, left[0]+shift, left[2]+shift, left[1]+shift)
	}
}

// geometry paints the surface in an outfit.
func (s *surface) geometry(colors *outfit) *geometry.Geometry {
	// g3n culls by the box around the vertices, so two that no triangle uses
	// stand for the furthest that any pose reaches.
	reach := []vertex{{position: mgl32.Vec3{-0.9, -0.5, -1.2}}, {position: mgl32.Vec3{0.9, 2.1, 1.2}}}
	numbers := math32.NewArrayF32(0, 17*(len(s.vertices)+len(reach)))
	for _, list := range [][]vertex{s.vertices, reach} {
		for _, v := range list {
			c := colors[v.paint]
			numbers.Append(v.position[:]...)
			numbers.Append(v.normal[:]...)
			numbers.Append(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255)
			numbers.Append(float32(v.bones[0]), float32(v.bones[1]), 0, 0, 1-v.share, v.share, 0, 0)
		}
	}
	g := geometry.NewGeometry()
	g.AddVBO(gls.NewVBO(numbers).AddAttrib(gls.VertexPosition).AddAttrib(gls.VertexNormal).
		AddAttrib(gls.VertexColor).AddAttrib(gls.SkinIndex).AddAttrib(gls.SkinWeight))
	g.SetIndices(s.indices)
	return g
}
