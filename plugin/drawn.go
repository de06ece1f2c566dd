package plugin

import (
	"errors"
	"fmt"
	"maps"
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
	d, err := drawingOf(node)
	if err != nil {
		return Mesh{}, err
	}
	return Mesh{d.mesh}, nil
}

// drawing is what a node and its children draw, and which of them drew what. It never changes once it is baked.
type drawing struct {
	mesh *mesh.Mesh
	// spans are the triangles of each node below the first, with those of its children.
	spans   map[*core.Node][2]int
	without []bool // for each triangle; nil until one is left out
	stretch link.Affine
	convex  bool
}

func drawingOf(node core.INode) (*drawing, error) {
	d := &drawing{mesh: &mesh.Mesh{}, spans: map[*core.Node][2]int{}}
	if err := d.append(node, link.Identity()); err != nil {
		return nil, err
	}
	if len(d.mesh.Triangles) == 0 {
		return nil, errors.New("it draws no triangles: add a mesh to it, or give a Shape")
	}
	return d, nil
}

func (d *drawing) hasChildren() bool { return len(d.spans) > 0 }

// exclude takes a node's triangles out of a static body's shape, before the world is next used.
func (b *Body) exclude(node *core.Node) {
	if _, drawn := b.collider().Shape.Source.(*drawing).spans[node]; !drawn {
		return
	}
	if b.excluded == nil {
		b.excluded = map[*core.Node]bool{}
		b.link.Stage.Defer(b.rebake)
	}
	b.excluded[node] = true
}

// rebake makes a new collider, since a snapshot may hold the old one. With nothing left to be solid, the body is disposed of.
func (b *Body) rebake() {
	collider, excluded := b.collider().Copy(), b.excluded
	d := *collider.Shape.Source.(*drawing)
	b.excluded, d.spans, d.without = nil, maps.Clone(d.spans), append(slices.Clone(d.without), make([]bool, len(d.mesh.Triangles)-len(d.without))...)
	for node := range excluded {
		for i := d.spans[node][0]; i < d.spans[node][1]; i++ {
			d.without[i] = true
		}
		delete(d.spans, node)
	}
	rest := &mesh.Mesh{Vertices: d.mesh.Vertices}
	for i, t := range d.mesh.Triangles {
		if !d.without[i] {
			rest.Triangles = append(rest.Triangles, t)
		}
	}
	shape, err := bakeMesh(b.link.Stage.Sim.Space, Mesh{rest}, d.stretch, d.convex)
	if err == nil {
		shape.Source, collider.Shape = &d, shape
		err = b.link.Replace(collider)
	}
	if err != nil {
		b.Dispose()
	}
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

func (d *drawing) append(node core.INode, at link.Affine) error {
	switch drawn := node.GetINode().(type) {
	case *graphic.Lines, *graphic.LineStrip, *graphic.Points, *graphic.Sprite, *graphic.Skybox:
	case graphic.IGraphic:
		if link.IsNil(drawn.IGeometry()) {
			break
		}
		if err := appendGeometry(d.mesh, drawn.GetGeometry(), at); err != nil {
			return fmt.Errorf("%s: %w", link.Describe(node), err)
		}
	}
	for _, child := range node.Children() {
		if slices.ContainsFunc(child.Children(), isComponent) {
			continue
		}
		first := len(d.mesh.Triangles)
		if err := d.append(child, at.Child(child.GetNode())); err != nil {
			return err
		}
		if end := len(d.mesh.Triangles); end > first {
			d.spans[child.GetNode()] = [2]int{first, end}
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
