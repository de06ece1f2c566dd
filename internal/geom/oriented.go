package geom

import "math"

// Basis is a rotation as the places of the three axes. It turns a vector in half the time of a Quat.
type Basis [3]Vec

// Set makes b the rotation q.
func (b *Basis) Set(q Quat) {
	x, y, z := 2*q.X, 2*q.Y, 2*q.Z
	b[0] = Vec{1 - y*q.Y - z*q.Z, x*q.Y + z*q.W, x*q.Z - y*q.W}
	b[1] = Vec{x*q.Y - z*q.W, 1 - x*q.X - z*q.Z, y*q.Z + x*q.W}
	b[2] = Vec{x*q.Z + y*q.W, y*q.Z - x*q.W, 1 - x*q.X - y*q.Y}
}

// Rotate turns v.
func (b *Basis) Rotate(v Vec) Vec {
	return Vec{b[0].X*v.X + b[1].X*v.Y + b[2].X*v.Z, b[0].Y*v.X + b[1].Y*v.Y + b[2].Y*v.Z, b[0].Z*v.X + b[1].Z*v.Y + b[2].Z*v.Z}
}

// Local turns v back.
func (b *Basis) Local(v Vec) Vec { return Vec{b[0].Dot(v), b[1].Dot(v), b[2].Dot(v)} }

// OrientedBox is a box at any rotation.
type OrientedBox struct {
	Center Vec
	Axes   Basis
	Half   Vec
}

// SetAligned makes o the same as b.
func (o *OrientedBox) SetAligned(b *Box) {
	o.Center, o.Half = b.Min.Add(b.Max).Scale(0.5), b.Max.Sub(b.Min).Scale(0.5)
	o.Axes[0], o.Axes[1], o.Axes[2] = Vec{X: 1}, Vec{Y: 1}, Vec{Z: 1}
}

// Extent returns the half size of the axis-aligned box around o.
func (o *OrientedBox) Extent() Vec {
	return o.Axes[0].Abs().Scale(o.Half.X).Step(o.Axes[1].Abs(), o.Half.Y).Step(o.Axes[2].Abs(), o.Half.Z)
}

// Reach returns how far the box extends along the unit vector d.
func (o *OrientedBox) Reach(d Vec) float64 {
	return o.Center.Dot(d) + o.Axes.Local(d).Abs().Dot(o.Half)
}

// Support returns a corner that lies furthest along d.
func (o *OrientedBox) Support(d Vec) Vec {
	d = o.Axes.Local(d)
	return o.Center.Add(o.Axes.Rotate(Vec{math.Copysign(o.Half.X, d.X), math.Copysign(o.Half.Y, d.Y), math.Copysign(o.Half.Z, d.Z)}))
}

// FaceToward returns the axis of the face that points most nearly along d, and its normal.
func (o *OrientedBox) FaceToward(d Vec) (axis int, normal Vec) {
	d = o.Axes.Local(d)
	axis = longestAxis(d.Abs())
	return axis, o.Axes[axis].Scale(math.Copysign(1, d.Axis(axis)))
}

// AppendFace appends the corners, in order, of the face that points most nearly along d.
func (o *OrientedBox) AppendFace(dst []Vec, d Vec) []Vec {
	axis, normal := o.FaceToward(d)
	i, j := (axis+1)%3, (axis+2)%3
	middle, u, v := o.Center.Step(normal, o.Half.Axis(axis)), o.Axes[i].Scale(o.Half.Axis(i)), o.Axes[j].Scale(o.Half.Axis(j))
	return append(dst, middle.Sub(u).Sub(v), middle.Add(u).Sub(v), middle.Add(u).Add(v), middle.Sub(u).Add(v))
}

// AppendCorners appends the corners, in the order of Box.Corner.
func (o *OrientedBox) AppendCorners(dst []Vec) []Vec {
	x, y, z := o.Axes[0].Scale(o.Half.X), o.Axes[1].Scale(o.Half.Y), o.Axes[2].Scale(o.Half.Z)
	back, front := o.Center.Sub(z), o.Center.Add(z)
	return append(dst, back.Sub(y).Sub(x), back.Sub(y).Add(x), back.Add(y).Sub(x), back.Add(y).Add(x),
		front.Sub(y).Sub(x), front.Sub(y).Add(x), front.Add(y).Sub(x), front.Add(y).Add(x))
}

// cube lends every box its faces and edges.
var cube = BoxHull(Around(Vec{}, Splat(1)))

// SetBox makes h the hull of a box, about its centre. It allocates only the first time.
func (h *Hull) SetBox(o OrientedBox) {
	if h.planes == nil {
		const faces, bevels = 6, 18
		h.planes = make([]plane, 0, faces+bevels)
	}
	o.Center = Vec{}
	h.Faces, h.edges, h.Vertices, h.planes = cube.Faces, cube.edges, o.AppendCorners(h.Vertices[:0]), h.planes[:0]
	for i, axis := range o.Axes {
		h.planes = append(h.planes, plane{axis.Neg(), o.Half.Axis(i)}, plane{axis, o.Half.Axis(i)})
	}
	h.bevel()
}

// Depth returns how far a point within the hull is from its surface.
func (h *Hull) Depth(point Vec) float64 {
	depth := math.Inf(1)
	for _, side := range h.planes[:len(h.Faces)] {
		depth = min(depth, side.offset-side.normal.Dot(point))
	}
	return depth
}
