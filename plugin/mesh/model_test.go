package mesh_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

func oneTriangle() *mesh.Model {
	part := &mesh.Part{Mesh: mesh.Mesh{Vertices: []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, Triangles: [][3]uint32{{0, 1, 2}}}}
	return &mesh.Model{Nodes: []mesh.Node{{Parent: -1, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}, Parts: []*mesh.Part{part}}}}
}

func TestModelValidateNamesTheFault(t *testing.T) {
	channel := func(c mesh.Channel) func(*mesh.Model) {
		return func(m *mesh.Model) { m.Clips = []mesh.Clip{{Channels: []mesh.Channel{c}}} }
	}
	for want, spoil := range map[string]func(*mesh.Model){
		"empty":         func(m *mesh.Model) { m.Nodes[0].Parts = nil },
		"earlier node":  func(m *mesh.Model) { m.Nodes[0].Parent = 0 },
		"part is nil":   func(m *mesh.Model) { m.Nodes[0].Parts = append(m.Nodes[0].Parts, nil) },
		"has 2 entries": func(m *mesh.Model) { m.Nodes[0].Parts[0].UVs = make([]mgl32.Vec2, 2) },
		"weights for 0": func(m *mesh.Model) { m.Nodes[0].Parts[0].Joints = make([][4]uint16, 3) },
		"uses node 4": func(m *mesh.Model) {
			m.Nodes[0].Skin = &mesh.Skin{Joints: []int{4}, InverseBinds: make([]mgl64.Mat4, 1)}
		},
		"limit":          func(m *mesh.Model) { m.Nodes[0].Parts = slices.Repeat(m.Nodes[0].Parts, mesh.MaxNodes+1) },
		"moves node 1":   channel(mesh.Channel{Node: 1}),
		"1 values for 1": channel(mesh.Channel{Interpolation: mesh.Cubic, Times: []float32{0}, Values: make([]mgl32.Vec4, 1)}),
	} {
		model := oneTriangle()
		spoil(model)
		if _, err := model.Mesh(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestChannelAt(t *testing.T) {
	times, values := []float32{1, 3}, []mgl32.Vec4{{10}, {20}}
	// x = t³ from t = 1 to 3, with slopes 3t², is exactly a Hermite spline.
	cube := []mgl32.Vec4{{99}, {1}, {3}, {27}, {27}, {99}}
	// 90° about Z, written as its negative: a quarter of the short way is 22.5°.
	turn := []mgl32.Vec4{{0, 0, 0, 1}, {0, 0, -math.Sqrt2 / 2, -math.Sqrt2 / 2}}
	for name, c := range map[string]struct {
		channel mesh.Channel
		at      float64
		want    mgl32.Vec4
	}{
		"before":   {mesh.Channel{Values: values}, 0, mgl32.Vec4{10}},
		"linear":   {mesh.Channel{Values: values}, 1.5, mgl32.Vec4{12.5}},
		"last key": {mesh.Channel{Values: values}, 3, mgl32.Vec4{20}},
		"after":    {mesh.Channel{Values: values}, 9, mgl32.Vec4{20}},
		"step":     {mesh.Channel{Values: values, Interpolation: mesh.Step}, 2.9, mgl32.Vec4{10}},
		"cubic":    {mesh.Channel{Values: cube, Interpolation: mesh.Cubic}, 1.5, mgl32.Vec4{3.375}},
		"rotation": {mesh.Channel{Values: turn, Property: mesh.Rotation}, 1.5, mgl32.Vec4{0, 0, 0.19509, 0.980785}},
	} {
		c.channel.Times = times
		if got := c.channel.At(c.at); got.Sub(c.want).Len() > 1e-5 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAPartFollowsOnlySoManyJoints(t *testing.T) {
	part := &mesh.Part{Mesh: mesh.Mesh{Triangles: [][3]uint32{{0, 1, 2}}}}
	m := &mesh.Model{Nodes: []mesh.Node{{Parent: -1, Parts: []*mesh.Part{part}}}}
	for joint := range uint16(225) {
		if err := m.Validate(); joint == 224 && err != nil {
			t.Fatal(err)
		}
		part.Vertices = append(part.Vertices, mgl64.Vec3{})
		part.Joints, part.Weights = append(part.Joints, [4]uint16{joint, 999}), append(part.Weights, [4]float32{1})
	}
	if err := m.Validate(); err == nil || !strings.Contains(err.Error(), "225 joints, past the limit of 224") {
		t.Errorf("got %v", err)
	}
}
