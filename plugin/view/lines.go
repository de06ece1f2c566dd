package view

import (
	"image/color"
	"math"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
)

// Lines is a node that draws unlit line segments in its own space. They stay
// until Clear, and redrawing them each frame allocates nothing.
type Lines struct {
	graphic.Graphic
	buffer   *gls.VBO
	material *material.Material
	mvp      gls.Uniform
}

// NewLines makes an empty set of lines, which nearer things hide.
func NewLines() *Lines {
	l := &Lines{material: material.NewMaterial()}
	l.buffer = gls.NewVBO(nil).AddAttrib(gls.VertexPosition).AddCustomAttrib("LineColor", 4)
	l.buffer.SetUsage(gls.DYNAMIC_DRAW)
	shape := geometry.NewGeometry()
	shape.AddVBO(l.buffer)

	l.material.SetShader(linesProgram)
	l.material.SetUseLights(material.UseLightNone)
	l.material.SetTransparent(true)
	l.material.SetDepthMask(false)

	l.Graphic.Init(l, shape, gls.LINES)
	l.AddMaterial(l, l.material, 0, 0)
	l.mvp.Init("MVP")
	l.SetCullable(false)
	l.SetRenderable(false)
	l.SetRenderOrder(100) // after water and labels
	return l
}

// SetOnTop chooses whether the lines show through everything else.
func (l *Lines) SetOnTop(onTop bool) { l.material.SetDepthTest(!onTop) }

// Clear removes all the lines.
func (l *Lines) Clear() {
	l.buffer.SetBuffer((*l.buffer.Buffer())[:0])
	l.SetRenderable(false)
}

// Segment adds a line from a to b.
func (l *Lines) Segment(a, b math32.Vector3, c color.NRGBA) {
	u := unitColor(c)
	l.buffer.SetBuffer(append(*l.buffer.Buffer(),
		a.X, a.Y, a.Z, u.X, u.Y, u.Z, u.W,
		b.X, b.Y, b.Z, u.X, u.Y, u.Z, u.W))
	l.SetRenderable(true)
}

// Box adds the twelve edges of a box.
func (l *Lines) Box(box math32.Box3, c color.NRGBA) {
	ends := [2]math32.Vector3{box.Min, box.Max}
	corner := func(i int) math32.Vector3 {
		return math32.Vector3{X: ends[i&1].X, Y: ends[i>>1&1].Y, Z: ends[i>>2].Z}
	}
	for i := range 8 {
		for axis := 1; axis < 8; axis <<= 1 {
			if i&axis == 0 {
				l.Segment(corner(i), corner(i|axis), c)
			}
		}
	}
}

// Capsule adds the outline of all points within radius of the segment from a
// to b. With a equal to b it is a sphere.
func (l *Lines) Capsule(a, b math32.Vector3, radius float32, c color.NRGBA) {
	axis := b
	if axis.Sub(&a).Length() < 1e-6 {
		axis = math32.Vector3{Y: 1}
	}
	axis.Normalize()
	u := math32.Vector3{X: 1}
	if math32.Abs(axis.X) > 0.9 {
		u = math32.Vector3{Z: 1}
	}
	v := *u.Cross(&axis).Normalize()
	v.Cross(&axis)
	u.MultiplyScalar(radius)
	v.MultiplyScalar(radius)
	axis.MultiplyScalar(radius)

	for range 4 {
		l.quarterCircle(a, u, v, c)
		l.quarterCircle(b, u, v, c)
		l.quarterCircle(a, u, along(math32.Vector3{}, axis, -1), c)
		l.quarterCircle(b, u, axis, c)
		l.Segment(along(a, u, 1), along(b, u, 1), c)
		u, v = v, along(math32.Vector3{}, u, -1)
	}
}

// quarterCircle adds the arc from center+from to center+to.
func (l *Lines) quarterCircle(center, from, to math32.Vector3, c color.NRGBA) {
	const pieces = 6
	last := along(center, from, 1)
	for i := 1; i <= pieces; i++ {
		sin, cos := math.Sincos(math.Pi / 2 * float64(i) / pieces)
		next := along(along(center, from, float32(cos)), to, float32(sin))
		l.Segment(last, next, c)
		last = next
	}
}

// RenderSetup is called by g3n's renderer before each draw.
func (l *Lines) RenderSetup(gs *gls.GLS, _ *core.RenderInfo) {
	gs.UniformMatrix4fv(l.mvp.Location(gs), 1, false, &l.ModelViewProjectionMatrix()[0])
}

func along(start, direction math32.Vector3, times float32) math32.Vector3 {
	return *start.Add(direction.MultiplyScalar(times))
}
