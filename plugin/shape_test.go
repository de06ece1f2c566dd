package plugin_test

import (
	"math"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/experimental/collision/shape"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
)

func TestShapesMeasureThemselves(t *testing.T) {
	const pi = math.Pi
	wedge := plugin.Hull{Vertices: []mgl64.Vec3{{}, {3, 0, 0}, {0, 3, 0}, {0, 0, 2}, {3, 0, 2}, {0, 3, 2}}}
	type measures struct {
		area, volume     float64
		top, moments     math32.Vector3 // the moments are of 12 kg
		product, reachXY float64        // the tensor's XY element, and the reach along (0.6, 0.8, 0)
	}
	ofWedge := measures{21 + 6*math.Sqrt2, 9, vec(3, 3, 2), vec(10, 10, 12), 3, 2.4}
	for name, c := range map[string]struct {
		shape shape.IShape
		measures
	}{
		"box":      {box(1, 2, 3), measures{22, 6, vec(0.5, 1, 1.5), vec(13, 10, 5), 0, 1.1}},
		"sphere":   {plugin.Sphere{Radius: 2}, measures{16 * pi, 32 * pi / 3, vec(2, 2, 2), vec(19.2, 19.2, 19.2), 0, 2}},
		"cylinder": {plugin.Cylinder{Radius: 1, Height: 4}, measures{10 * pi, 4 * pi, vec(1, 2, 1), vec(19, 6, 19), 0, 2.2}},
		"capsule":  {plugin.Capsule{Radius: 1, Height: 4}, measures{8 * pi, 10 * pi / 3, vec(1, 2, 1), vec(14.52, 5.52, 14.52), 0, 1.8}},
		"hull":     {wedge, ofWedge},
		"mesh":     {plugin.Mesh{Mesh: must(wedge.Mesh())}, ofWedge},
	} {
		t.Run(name, func(t *testing.T) {
			r, tensor := rig{TB: t}, c.shape.RotationalInertia(12)
			about(t, "the area", c.shape.Area(), c.area, 1e-4)
			about(t, "the volume", c.shape.Volume(), c.volume, 1e-4)
			r.near("the box's top", c.shape.BoundingBox().Max, c.top, 1e-5)
			r.near("the moments", math32.Vector3{X: tensor[0], Y: tensor[4], Z: tensor[8]}, c.moments, 1e-4)
			about(t, "the product", tensor[1], c.product, 1e-4)
			_, reach := c.shape.ProjectOntoAxis(new(vec(0.6, 0.8, 0)))
			about(t, "the reach", reach, c.reachXY, 1e-5)
			if ball := c.shape.BoundingSphere(); ball.Center.Dot(new(vec(0.6, 0.8, 0)))+ball.Radius < reach-1e-5 {
				t.Errorf("it sticks out of %v", ball)
			}
		})
	}
}

func TestTheShapesOfG3N(t *testing.T) {
	r := newRig(t)
	ground := r.at(0, 1, 0)
	ground.SetRotationX(degrees(-90))
	r.body(plugin.Static, ground, shape.NewPlane())
	var props []prop
	for i, s := range []plugin.Shape{shape.NewSphere(0.4), shape.NewConvexHull(geometry.NewCube(0.8)), geometry.NewCube(0.8), &plugin.Sphere{Radius: 0.4}} {
		props = append(props, r.dynamic(r.at(float64(3*i), 2, 0), s))
	}
	r.run(2)
	for i, p := range props {
		r.near("a body on the plane", p.Position(), vec(float64(3*i), 1.4, 0), 5e-3)
		r.asleep(p)
	}
}

// triangle returns a geometry whose positions follow normals in one buffer.
func triangle(indices ...uint32) *geometry.Geometry {
	g := geometry.NewGeometry()
	g.AddVBO(gls.NewVBO(math32.ArrayF32{9, 9, 9, 0, 0, 0, 9, 9, 9, 1, 0, 0, 9, 9, 9, 0, 2, 0}).AddAttrib(gls.VertexNormal).AddAttrib(gls.VertexPosition))
	g.SetIndices(indices)
	return g
}

func cornersOf(m plugin.Mesh, i int) (corners [3]mgl64.Vec3) {
	for j, index := range m.Mesh.Triangles[i] {
		corners[j] = m.Mesh.Vertices[index]
	}
	return corners
}

func TestMeshOfGeometry(t *testing.T) {
	if got := cornersOf(must(plugin.MeshOfGeometry(triangle())), 0); got != [3]mgl64.Vec3{{}, {1, 0, 0}, {0, 2, 0}} {
		t.Errorf("unindexed: %v", got)
	}
	if got := cornersOf(must(plugin.MeshOfGeometry(triangle(2, 0, 1))), 0); got != [3]mgl64.Vec3{{0, 2, 0}, {}, {1, 0, 0}} {
		t.Errorf("indexed: %v", got)
	}
	refused(t, second(plugin.MeshOfGeometry(triangle(0, 1, 3))), "vertex 3")
	refused(t, second(plugin.MeshOfGeometry(geometry.NewGeometry())), "empty")
	refused(t, second(plugin.MeshOfGeometry(nil)), "nil")
	refused(t, second(plugin.MeshOf(nil)), "nil")
}

func TestMeshOfASubtree(t *testing.T) {
	r := newRig(t)
	level := r.at(100, 0, 0)
	mirror, wall, door := under(level, 0, 5, 0), graphic.NewMesh(triangle(), nil), graphic.NewMesh(triangle(), nil)
	mirror.SetScale(-2, 1, 1)
	wall.SetPositionX(1)
	mirror.Add(wall)
	level.Add(door).Add(graphic.NewLines(triangle(), nil))
	must(plugin.AttachZone(r.World, door, plugin.ZoneSettings{})) // flat, and with a component of its own
	m := must(plugin.MeshOf(level))
	if got := cornersOf(m, 0); len(m.Mesh.Triangles) != 1 || got != [3]mgl64.Vec3{{-2, 5, 0}, {-2, 7, 0}, {-4, 5, 0}} {
		t.Errorf("%d triangles, the first %v", len(m.Mesh.Triangles), got)
	}
	must(plugin.AttachStatic(r.World, level))
	if hit, _ := r.ray(vec(97.5, 5.5, 3), vec(0, 0, -1)); hit.Node != core.INode(level) || hit.Distance != 3 {
		t.Errorf("the ray hit %+v", hit)
	}
}

func TestAHullOfManyPointsKeepsItsSize(t *testing.T) {
	r := newRig(t)
	r.floor()
	node := graphic.NewMesh(geometry.NewSphere(1, 64, 64), nil)
	node.SetPositionY(2)
	r.scene.Add(node)
	rock := must(plugin.AttachBody(r.World, node, plugin.DefaultBodySettings(plugin.Dynamic)))
	r.run(2)
	about(t, "the height", rock.Position().Y, 1, 0.02)
}
