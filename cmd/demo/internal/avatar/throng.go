package avatar

import (
	"slices"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
)

// throng draws all the far avatars at once, skinned on the processor. A draw
// call of its own would cost each of them more than its triangles do.
type throng struct {
	graphic.Mesh
	surface  *surface
	members  []*Avatar // far or not
	buffer   *gls.VBO
	vertices math32.ArrayF32 // position, normal and colour of each
	indices  math32.ArrayU32 // for as many figures as have ever been drawn
}

// throngGeometry is rebuilt just before it is drawn, when the nodes' matrices are fresh.
type throngGeometry struct {
	*geometry.Geometry
	throng *throng
}

func (g throngGeometry) RenderSetup(gs *gls.GLS) {
	g.throng.gather(mgl32.Mat4(*g.throng.ModelViewProjectionMatrix()))
	g.Geometry.RenderSetup(gs)
}

func newThrong(s *surface, cloth material.IMaterial) *throng {
	t := &throng{surface: s, buffer: gls.NewVBO(nil).AddAttrib(gls.VertexPosition).AddAttrib(gls.VertexNormal).AddAttrib(gls.VertexColor)}
	t.buffer.SetUsage(gls.DYNAMIC_DRAW)
	g := geometry.NewGeometry()
	g.AddVBO(t.buffer)
	t.Mesh.Init(throngGeometry{g, t}, cloth)
	t.SetCullable(false)
	return t
}

// join adds an avatar, and puts the throng at the top of its scene.
func (t *throng) join(a *Avatar) {
	t.members = append(t.members, a)
	if t.Parent() == nil {
		var root core.INode = a
		for root.Parent() != nil {
			root = root.Parent()
		}
		root.GetNode().Add(t)
	}
}

// gather fills the geometry with the far members that a projection of the
// throng's space shows.
func (t *throng) gather(projection mgl32.Mat4) {
	t.members = slices.DeleteFunc(t.members, func(a *Avatar) bool { return a.character == nil })
	toLocal := mgl32.Mat4(t.MatrixWorld()).Inv()
	frustum := math32.NewFrustumFromMatrix((*math32.Matrix4)(&projection))
	t.vertices = t.vertices[:0]
	figures := 0
	for _, a := range t.members {
		if a.Renderable() || !t.shows(a) {
			continue
		}
		place := toLocal.Mul4(mgl32.Mat4(a.MatrixWorld()))
		middle := math32.Vector3{Y: figureHeight / 2}
		reach := 1.4 * max(place.Col(0).Len(), place.Col(1).Len())
		if frustum.IntersectsSphere(math32.NewSphere(middle.ApplyMatrix4((*math32.Matrix4)(&place)), reach)) {
			t.appendFigure(a, &place)
			figures++
		}
	}
	each := len(t.surface.indices)
	for known := len(t.indices) / each; known < figures; known++ {
		for _, index := range t.surface.indices {
			t.indices = append(t.indices, index+uint32(known*len(t.surface.vertices)))
		}
	}
	t.buffer.SetBuffer(t.vertices)
	t.GetGeometry().SetIndices(t.indices[:figures*each])
}

// shows reports whether an avatar is in the throng's scene, and not hidden.
func (t *throng) shows(node core.INode) bool {
	for ; node != nil && node.Visible(); node = node.Parent() {
		if node.GetNode() == t.Parent().GetNode() {
			return true
		}
	}
	return false
}

// appendFigure moves each vertex by its strongest bone alone: from afar, that is enough.
func (t *throng) appendFigure(a *Avatar, place *mgl32.Mat4) {
	a.solve()
	var placed [boneCount]math32.Matrix4
	for i := range placed {
		placed[i].MultiplyMatrices((*math32.Matrix4)(place), (*math32.Matrix4)(&a.bones[i]))
	}
	for i := range t.surface.vertices {
		v := &t.surface.vertices[i]
		m, c := &placed[v.influences[0].bone], a.costume.outfit[v.paint]
		x, y, z := v.position.Elem()
		nx, ny, nz := v.normal.Elem()
		t.vertices = append(t.vertices,
			m[0]*x+m[4]*y+m[8]*z+m[12], m[1]*x+m[5]*y+m[9]*z+m[13], m[2]*x+m[6]*y+m[10]*z+m[14],
			m[0]*nx+m[4]*ny+m[8]*nz, m[1]*nx+m[5]*ny+m[9]*nz, m[2]*nx+m[6]*ny+m[10]*nz,
			float32(c.R)/255, float32(c.G)/255, float32(c.B)/255)
	}
}

// Dispose takes the throng out of its scene. It can be called again.
func (t *throng) Dispose() {
	if parent := t.Parent(); parent != nil {
		parent.GetNode().Remove(t)
	}
	if t.surface != nil {
		t.surface, t.members = nil, nil
		t.Mesh.Dispose()
	}
}
