package view

import (
	"math"
	"testing"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

func TestShapesHaveTheirVolumeAndOutwardNormals(t *testing.T) {
	corners := []mgl64.Vec3{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {0, 0, 4}}
	for _, c := range []struct {
		shape  plugin.Shape
		volume float64
		size   math32.Vector3
	}{
		{plugin.Box{Size: mgl64.Vec3{1, 2, 3}}, 6, math32.Vector3{X: 1, Y: 2, Z: 3}},
		{plugin.Sphere{Radius: 2}, 4.0 / 3 * math.Pi * 8, math32.Vector3{X: 4, Y: 4, Z: 4}},
		{plugin.Capsule{Radius: 0.5, Height: 3}, math.Pi*0.25*2 + 4.0/3*math.Pi*0.125, math32.Vector3{X: 1, Y: 3, Z: 1}},
		{plugin.Cylinder{Radius: 1, Height: 3}, 3 * math.Pi, math32.Vector3{X: 2, Y: 3, Z: 2}},
		{plugin.Hull{Vertices: append(corners, mgl64.Vec3{0.1, 0.1, 0.1})}, 4, math32.Vector3{X: 2, Y: 3, Z: 4}},
		{plugin.Mesh{Mesh: &mesh.Mesh{Vertices: corners, Triangles: [][3]uint32{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}}}, 4, math32.Vector3{X: 2, Y: 3, Z: 4}},
	} {
		g, err := ShapeGeometry(c.shape)
		check(t, err)
		if volume := float64(g.Volume()); volume > c.volume*1.0001 || volume < c.volume*0.97 {
			t.Errorf("%T encloses %g m³, want %g", c.shape, volume, c.volume)
		}
		box := g.BoundingBox()
		if size := box.Max.Sub(&box.Min); size.DistanceTo(&c.size) > 1e-5 {
			t.Errorf("%T measures %v, want %v", c.shape, *size, c.size)
		}
		if agreement := worstNormal(g); !(agreement > 0.95) {
			t.Errorf("%T has a normal whose cosine to its face's is %g", c.shape, agreement)
		}
	}
}

func worstNormal(g *geometry.Geometry) float32 {
	worst, index := float32(1), 0
	g.ReadFaces(func(a, b, c math32.Vector3) bool {
		face := b.Sub(&a).Cross(c.Sub(&a)).Normalize()
		for range 3 {
			var normal math32.Vector3
			g.VBO(gls.VertexNormal).Buffer().GetVector3(3*int(g.Indices()[index]), &normal)
			worst = min(worst, normal.Dot(face))
			index++
		}
		return false
	})
	return worst
}

func TestBadShapesAreRefused(t *testing.T) {
	for _, shape := range []plugin.Shape{
		nil, plugin.Box{}, plugin.Sphere{Radius: math.NaN()}, plugin.Capsule{Radius: 1, Height: math.Inf(1)},
		plugin.Cylinder{Radius: -1, Height: 1}, plugin.Hull{}, plugin.Mesh{},
	} {
		if _, err := ShapeGeometry(shape); err == nil {
			t.Errorf("%#v was drawn", shape)
		}
	}
}

func TestBrokenTrianglesAreLeftOut(t *testing.T) {
	g := meshGeometry(&mesh.Mesh{
		Vertices:  []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
		Triangles: [][3]uint32{{0, 1, 2}, {0, 1, 1}, {0, 1, 3}},
	})
	if len(g.Indices()) != 3 || g.Area() != 0.5 {
		t.Errorf("%d indices cover %g m², want one triangle of 0.5", len(g.Indices()), g.Area())
	}
}
