package space

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Tensor is the inertia of 1 kg about its centre of mass, in m², row by row.
type Tensor [3]geom.Vec

// Diagonal returns the tensor of a shape whose principal axes are X, Y and Z.
func Diagonal(moments geom.Vec) Tensor {
	return Tensor{{X: moments.X}, {Y: moments.Y}, {Z: moments.Z}}
}

// TensorOf returns the volume and the tensor of a closed surface. The tensor is zero if the volume is.
func TensorOf(vertices []geom.Vec, triangles [][3]uint32) (volume float64, tensor Tensor) {
	volume, center, moments := geom.MassOf(vertices, triangles)
	if volume == 0 {
		return 0, Tensor{}
	}
	var products geom.Vec // -yz, -zx and -xy
	for _, t := range triangles {
		a, b, c := vertices[t[0]].Sub(center), vertices[t[1]].Sub(center), vertices[t[2]].Sub(center)
		share := a.Dot(b.Cross(c)) / 6 / volume
		for _, p := range [...]geom.Vec{a, b, c, a.Add(b).Add(c)} {
			products = products.Step(geom.Vec{X: p.Y * p.Z, Y: p.Z * p.X, Z: p.X * p.Y}, -share/20)
		}
	}
	return math.Abs(volume), Tensor{
		{X: moments.X, Y: products.Z, Z: products.Y},
		{X: products.Z, Y: moments.Y, Z: products.X},
		{X: products.Y, Y: products.X, Z: moments.Z},
	}
}

// between returns the tensor's element for two axes of a turned frame.
func (t *Tensor) between(frame geom.Quat, i, j int) float64 {
	u, v := frame.Rotate(geom.AlongAxis(i, 1)), frame.Rotate(geom.AlongAxis(j, 1))
	return u.Dot(geom.Vec{X: t[0].Dot(v), Y: t[1].Dot(v), Z: t[2].Dot(v)})
}

// principal returns the frame in which the tensor is diagonal, by Jacobi's
// rotations, and that diagonal.
func (t Tensor) principal() (frame geom.Quat, moments geom.Vec) {
	const rotations = 24
	frame = geom.NoTurn()
	for n := range rotations {
		i, j, about := n%3, (n+1)%3, (n+2)%3
		first, second, product := t.between(frame, i, i), t.between(frame, j, j), t.between(frame, i, j)
		if math.Abs(product) > 1e-9*(first+second) {
			angle := math.Atan(2*product/(first-second)) / 2
			frame = frame.Mul(geom.Turn(geom.AlongAxis(about, angle))).Unit()
		}
	}
	return frame, geom.Vec{X: t.between(frame, 0, 0), Y: t.between(frame, 1, 1), Z: t.between(frame, 2, 2)}
}

// CapsuleMoments returns the inertia of a capsule of 1 kg along Y, whose height is from tip to tip.
func CapsuleMoments(radius, height float64) geom.Vec {
	r, h := radius, height-2*radius
	middle := h / (h + 4*r/3) // the cylinder's share of the mass
	across := middle*(r*r/4+h*h/12) + (1-middle)*(0.4*r*r+h*h/4+3*h*r/8)
	return geom.Vec{X: across, Y: middle*r*r/2 + (1-middle)*0.4*r*r, Z: across}
}

// Inertia returns the principal axes of 1 kg of a convex shape, and the moments about them.
func (s *Shape) Inertia() (axes geom.Quat, moments geom.Vec) {
	switch q := s.Half.Mul(s.Half); s.Type {
	case bindings.Box:
		moments = geom.Vec{X: q.Y + q.Z, Y: q.X + q.Z, Z: q.X + q.Y}.Scale(1.0 / 3)
	case bindings.Sphere:
		moments = geom.Splat(0.4 * q.X)
	case bindings.Cylinder:
		moments = geom.Vec{X: q.X/4 + q.Y/3, Y: q.X / 2, Z: q.X/4 + q.Y/3}
	case bindings.Capsule:
		moments = CapsuleMoments(s.Half.X, 2*s.Half.Y)
	default:
		_, tensor := TensorOf(s.Hull.Vertices, s.Hull.Triangles())
		return tensor.principal()
	}
	return geom.NoTurn(), moments
}
