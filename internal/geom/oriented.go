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
		memory := make([]plane, faces+bevels)
		h.planes, h.bevels = memory[:0:faces], memory[faces:]
	}
	o.Center = Vec{}
	h.Faces, h.edges, h.Vertices, h.planes = cube.Faces, cube.edges, o.AppendCorners(h.Vertices[:0]), h.planes[:0]
	for i, axis := range o.Axes {
		h.planes = append(h.planes, plane{axis.Neg(), o.Half.Axis(i)}, plane{axis, o.Half.Axis(i)})
	}
	h.Bounds.Set(Vec{}, o.Extent())
	h.bevels = h.bevels[:0]
	const flat = 1e-9
	for i, e := range o.Axes {
		left, right := o.Axes[(i+1)%3].Abs(), o.Axes[(i+2)%3].Abs()
		extent := right.Scale(o.Half.Axis((i+1)%3)).Step(left, o.Half.Axis((i+2)%3))
		if left.X > flat && right.X > flat {
			h.addBevels(Vec{Y: -e.Z, Z: e.Y}, extent.X)
		}
		if left.Y > flat && right.Y > flat {
			h.addBevels(Vec{X: e.Z, Z: -e.X}, extent.Y)
		}
		if left.Z > flat && right.Z > flat {
			h.addBevels(Vec{X: -e.Y, Y: e.X}, extent.Z)
		}
	}
}

// addBevels adds two opposite planes. The normal may have any length, and the offset is in such lengths.
func (h *Hull) addBevels(normal Vec, offset float64) {
	scale := 1 / normal.Len()
	h.bevels = append(h.bevels, plane{normal.Scale(scale), offset * scale}, plane{normal.Scale(-scale), offset * scale})
}

// isBox reports whether SetBox made the hull.
func (h *Hull) isBox() bool { return &h.Faces[0] == &cube.Faces[0] }

// nearestOnBox is walkNearest for such a hull.
func (p *Piece) nearestOnBox(a, b Vec) (point, apart Vec) {
	sides := p.Hull.planes[:6]
	axes := Basis{sides[1].normal, sides[3].normal, sides[5].normal}
	point, apart = NearestOnBox(Vec{sides[1].offset, sides[3].offset, sides[5].offset}, axes.Local(a.Sub(p.A)), axes.Local(b.Sub(p.A)))
	return axes.Rotate(point).Add(p.A), axes.Rotate(apart)
}

// NearestOnBox returns the point of a box about the origin that is nearest to the segment
// from a to b, and the way from there to the segment, which is zero if they meet.
func NearestOnBox(half, a, b Vec) (point, apart Vec) {
	along := b.Sub(a)
	outside := func(t float64) Vec {
		at := a.Step(along, t)
		return at.Add(at.Sub(half).Abs().Sub(at.Add(half).Abs()).Scale(0.5))
	}
	// The slope of the squared distance rises along the segment, and is straight between the planes of the faces.
	low, high, lowSlope, highSlope := 0.0, 1.0, outside(0).Dot(along), outside(1).Dot(along)
	var t float64
	switch {
	case lowSlope >= 0:
	case highSlope <= 0:
		t = 1
	default:
		for i := range 6 {
			cross := (half.Axis(i/2)*float64(i%2*2-1) - a.Axis(i/2)) / along.Axis(i/2)
			if !(cross > low && cross < high) {
				continue
			}
			if slope := outside(cross).Dot(along); slope < 0 {
				low, lowSlope = cross, slope
			} else {
				high, highSlope = cross, slope
			}
		}
		t = low + (high-low)*lowSlope/(lowSlope-highSlope)
	}
	apart = outside(t)
	return a.Step(along, t).Sub(apart), apart
}

// Depth returns how far a point within the hull is from its surface.
func (h *Hull) Depth(point Vec) float64 {
	depth := math.Inf(1)
	for _, side := range h.planes {
		depth = min(depth, side.offset-side.normal.Dot(point))
	}
	return depth
}
