package plugin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// MeshOf copies the triangles that a node and its children draw, hidden ones
// too, in the node's own frame. It leaves out lines, points and sprites, and
// any child that has a component of its own. It fails if there are none.
func MeshOf(node core.INode) (Mesh, error) {
	if link.IsNil(node) {
		return Mesh{}, errors.New("the node is nil")
	}
	m := &mesh.Mesh{}
	if err := appendDrawn(m, node, link.Identity()); err != nil {
		return Mesh{}, err
	}
	if len(m.Triangles) == 0 {
		return Mesh{}, errors.New("it draws no triangles: add a mesh to it, or give a Shape")
	}
	return Mesh{m}, nil
}

// MeshOfGeometry copies the triangles of a g3n geometry, whether it is indexed or interleaved or not.
func MeshOfGeometry(g geometry.IGeometry) (Mesh, error) {
	if link.IsNil(g) {
		return Mesh{}, errors.New("the geometry is nil")
	}
	m := &mesh.Mesh{}
	if err := appendGeometry(m, g.GetGeometry(), link.Identity()); err != nil {
		return Mesh{}, err
	}
	return Mesh{m}, m.Validate()
}

func appendDrawn(m *mesh.Mesh, node core.INode, at link.Affine) error {
	switch drawn := node.GetINode().(type) {
	case *graphic.Lines, *graphic.LineStrip, *graphic.Points, *graphic.Sprite, *graphic.Skybox:
	case graphic.IGraphic:
		if link.IsNil(drawn.IGeometry()) {
			break
		}
		if err := appendGeometry(m, drawn.GetGeometry(), at); err != nil {
			return fmt.Errorf("%s: %w", link.Describe(node), err)
		}
	}
	for _, child := range node.Children() {
		if slices.ContainsFunc(child.Children(), isComponent) {
			continue
		}
		if err := appendDrawn(m, child, at.Child(child.GetNode())); err != nil {
			return err
		}
	}
	return nil
}

func isComponent(node core.INode) bool {
	t, ok := node.(link.Tied)
	return ok && !link.ComponentOf(t).Stage.Closed
}

// appendGeometry reads the buffer itself: g3n's ReadFaces is wrong for indexed, interleaved ones.
func appendGeometry(m *mesh.Mesh, g *geometry.Geometry, at link.Affine) error {
	vbo := g.VBO(gls.VertexPosition)
	if vbo == nil {
		return nil
	}
	const floatSize = 4
	buffer, first := *vbo.Buffer(), len(m.Vertices)
	stride := max(vbo.StrideSize()/floatSize, 1)
	for i := int(vbo.Attrib(gls.VertexPosition).ByteOffset / floatSize); i+3 <= len(buffer); i += stride {
		m.Vertices = append(m.Vertices, at.Point(geom.Widen(math32.Vector3{X: buffer[i], Y: buffer[i+1], Z: buffer[i+2]})).Array())
	}
	count, indices := len(m.Vertices)-first, g.Indices()
	corners := count
	if g.Indexed() {
		corners = len(indices)
	}
	if len(m.Triangles)+corners/3 > mesh.MaxTriangles {
		return fmt.Errorf("it draws more than the limit of %d triangles", mesh.MaxTriangles)
	}
	for i := 0; i+3 <= corners; i += 3 {
		t := [3]uint32{uint32(i), uint32(i + 1), uint32(i + 2)}
		if g.Indexed() {
			t = [3]uint32(indices[i : i+3])
		}
		if last := max(t[0], t[1], t[2]); int64(last) >= int64(count) {
			return fmt.Errorf("its geometry uses vertex %d, but has only %d", last, count)
		}
		if at.Volume() < 0 {
			t[1], t[2] = t[2], t[1]
		}
		m.Triangles = append(m.Triangles, [3]uint32{t[0] + uint32(first), t[1] + uint32(first), t[2] + uint32(first)})
	}
	return nil
}
