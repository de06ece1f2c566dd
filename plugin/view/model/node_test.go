package model

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view"
)

// arm is a triangle, and a node "hand" at (0, 1, 0) that one clip slides 4 m
// along X in 2 s and another holds turned by 90° about Z.
func arm() *mesh.Model {
	part := &mesh.Part{Mesh: mesh.Mesh{Vertices: []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, Triangles: [][3]uint32{{0, 1, 2}}}}
	one := mgl64.Vec3{1, 1, 1}
	return &mesh.Model{
		Nodes: []mesh.Node{
			{Parent: -1, Rotation: mgl64.QuatIdent(), Scale: one, Parts: []*mesh.Part{part}},
			{Name: "hand", Position: mgl64.Vec3{0, 1, 0}, Rotation: mgl64.QuatIdent(), Scale: one},
		},
		Clips: []mesh.Clip{
			{Duration: 2, Channels: []mesh.Channel{{Node: 1, Times: []float32{0, 2}, Values: []mgl32.Vec4{{0, 1, 0}, {4, 1, 0}}}}},
			{Channels: []mesh.Channel{{Node: 1, Property: mesh.Rotation, Times: []float32{0}, Values: []mgl32.Vec4{{0, 0, -math.Sqrt2 / 2, -math.Sqrt2 / 2}}}}},
		},
	}
}

func mustNew(t *testing.T, source *mesh.Model) *Node {
	t.Helper()
	n, err := New(source)
	if err != nil {
		t.Fatal(err)
	}
	n.UpdateMatrixWorld()
	return n
}

func expectMoves(t *testing.T, what string, matrix math32.Matrix4, from, want mgl32.Vec3) {
	t.Helper()
	if got := mgl32.TransformCoordinate(from, mgl32.Mat4(matrix)); !(got.Sub(want).Len() < 1e-5) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestPoseBlends(t *testing.T) {
	const root = math.Sqrt2 / 2
	n := mustNew(t, arm())
	for name, c := range map[string]struct {
		layers []Layer
		finger mgl32.Vec3 // 1 m along the hand's X
	}{
		"rest":                                {nil, mgl32.Vec3{1, 1, 0}},
		"plays":                               {[]Layer{{Time: 0.5, Weight: 1}}, mgl32.Vec3{2, 1, 0}},
		"holds its end":                       {[]Layer{{Time: 2.5, Weight: 1}}, mgl32.Vec3{5, 1, 0}},
		"loops back":                          {[]Layer{{Time: -0.5, Loop: true, Weight: 1}}, mgl32.Vec3{4, 1, 0}},
		"part weight":                         {[]Layer{{Time: 2, Weight: 0.25}}, mgl32.Vec3{2, 1, 0}},
		"two clips":                           {[]Layer{{Time: 2, Weight: 3}, {Clip: 1, Weight: 3}}, mgl32.Vec3{2 + root, 1 + root, 0}},
		"over the rest":                       {[]Layer{{Time: 1, Weight: 0.5, Over: true}, {Time: 2, Weight: 1}}, mgl32.Vec3{4, 1, 0}},
		"over, leaving what it does not move": {[]Layer{{Time: 2, Weight: 1}, {Clip: 1, Weight: 1, Over: true, Bone: "hand"}}, mgl32.Vec3{4, 2, 0}},
		"no such bone":                        {[]Layer{{Time: 2, Weight: 1, Over: true, Bone: "tail"}}, mgl32.Vec3{1, 1, 0}},
		"nonsense":                            {[]Layer{{Clip: 2, Weight: 1}, {Clip: -1, Weight: 1}, {Time: math.NaN(), Weight: 1}, {Weight: math.Inf(1)}}, mgl32.Vec3{1, 1, 0}},
	} {
		n.Pose(c.layers...)
		n.UpdateMatrixWorld()
		expectMoves(t, name, n.FindLoaderID("hand").GetNode().MatrixWorld(), mgl32.Vec3{1, 0, 0}, c.finger)
	}
	if count := testing.AllocsPerRun(5, func() { n.Pose(Layer{Weight: 0.5}, Layer{Clip: 1, Weight: 0.5}) }); count > 0 {
		t.Errorf("a pose allocates %v times", count)
	}
}

func TestKeepsShearAndFindsMirrors(t *testing.T) {
	source := arm()
	source.Nodes[0].Matrix = &mgl64.Mat4{-1, 0, 0, 0, 3, 1, 0, 0, 0, 0, 1, 0, 0, 0, 2, 1}
	n := mustNew(t, source)
	expectMoves(t, "sheared", n.pieces[0].MatrixWorld(), mgl32.Vec3{1, 1, 0}, mgl32.Vec3{2, 1, 2})
	once := n.pieces[0].mirrored()
	n.SetScaleY(-1)
	n.UpdateMatrixWorld()
	if twice := n.pieces[0].mirrored(); !once || twice {
		t.Errorf("mirrored once: %v, twice: %v", once, twice)
	}
}

func TestSkinFollowsOnlyTheJointsItUses(t *testing.T) {
	source := arm()
	part := source.Nodes[0].Parts[0]
	part.Joints, part.Weights = slices.Repeat([][4]uint16{{1}}, 3), slices.Repeat([][4]float32{{1}}, 3)
	source.Nodes[0].Skin = &mesh.Skin{Joints: []int{0, 1}, InverseBinds: []mgl64.Mat4{mgl64.Ident4(), mgl64.Translate3D(0, -1, 0)}}
	n := mustNew(t, source)
	n.SetPosition(50, 0, 0)
	n.Pose(Layer{Clip: 1, Weight: 1})
	n.UpdateMatrixWorld()
	p := n.pieces[0]
	p.updateMatrices()
	if len(p.matrices) != 1 || slices.Max(*p.geometry.VBO(gls.SkinIndex).Buffer()) != 0 {
		t.Fatalf("%d matrices", len(p.matrices))
	}
	expectMoves(t, "a quarter turn about the hand", p.matrices[0], mgl32.Vec3{0, 0, 0}, mgl32.Vec3{1, 1, 0})
}

func TestASkinIsHiddenWithItsNode(t *testing.T) {
	source := arm()
	part := source.Nodes[0].Parts[0]
	part.Joints, part.Weights = make([][4]uint16, 3), slices.Repeat([][4]float32{{1}}, 3)
	source.Nodes[0].Parts, source.Nodes[0].Hidden = nil, true
	source.Nodes[1].Parts, source.Nodes[1].Skin = []*mesh.Part{part}, &mesh.Skin{Joints: []int{0}, InverseBinds: []mgl64.Mat4{mgl64.Ident4()}}
	n := mustNew(t, source)
	hidden := !n.pieces[0].Visible() && !n.nodes[0].Visible()
	if n.nodes[0].SetVisible(true); !hidden || !n.pieces[0].Visible() {
		t.Errorf("hidden at first: %v; visible then: %v", hidden, n.pieces[0].Visible())
	}
}

func TestASocketKeepsItsOwnScaleAndFadesAlong(t *testing.T) {
	n, sword := mustNew(t, arm()), mustNew(t, arm())
	other := n.Instance()
	socket, err := n.Socket("hand")
	if _, missing := n.Socket("tail"); err != nil || missing == nil {
		t.Fatal(err, missing)
	}
	socket.Add(sword)
	n.SetScale(0.02, 0.01, 0.03)
	n.Pose(Layer{Clip: 1, Weight: 1})
	n.UpdateMatrixWorld()
	expectMoves(t, "the sword", sword.MatrixWorld(), mgl32.Vec3{1, 2, 3}, mgl32.Vec3{-2, 1.01, 3})

	n.SetOpacity(0)
	if n.pieces[0].Visible() || sword.pieces[0].Visible() || !other.pieces[0].Visible() {
		t.Error("the figure and its sword should be gone, and the other instance not")
	}
	if n.SetOpacity(1); !sword.pieces[0].Visible() || len(sword.pieces[0].ShaderDefines) > 0 {
		t.Error("the sword is still faded")
	}
}

func TestFacesWithoutNormalsAreFlat(t *testing.T) {
	normals := *mustNew(t, arm()).pieces[0].geometry.VBO(gls.VertexNormal).Buffer()
	if !slices.Equal(normals, []float32{0, 0, 1, 0, 0, 1, 0, 0, 1}) {
		t.Error(normals)
	}
}

// textured gives arm a translucent material whose pixels have these alphas.
func textured(t *testing.T, alphas ...uint8) *mesh.Model {
	pixels := image.NewNRGBA(image.Rect(0, 0, len(alphas), 1))
	for x, alpha := range alphas {
		pixels.SetNRGBA(x, 0, color.NRGBA{R: 200, A: alpha})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		t.Fatal(err)
	}
	source := arm()
	part := source.Nodes[0].Parts[0]
	part.UVs = make([]mgl32.Vec2, 3)
	part.Material = &mesh.Material{Color: color.NRGBA{R: 255, A: 255}, Translucent: true, Texture: &mesh.Texture{Name: "oak.png", Data: file.Bytes()}}
	return source
}

func TestOnlyHazyTexturesAreBlended(t *testing.T) {
	for _, c := range []struct {
		alphas          []uint8
		cutout, blended bool
	}{{[]uint8{255, 255}, false, false}, {[]uint8{255, 0}, true, false}, {[]uint8{255, 80}, false, true}} {
		f := mustNew(t, textured(t, c.alphas...)).pieces[0].finish
		if f.look.Cutout != c.cutout || f.passes[len(f.passes)-1].Transparent() != c.blended || f.look.Image.Width() != 2 {
			t.Errorf("%v: %+v", c.alphas, f.look)
		}
	}
}

func TestADamagedTextureIsNamed(t *testing.T) {
	source := textured(t, 255)
	texture := source.Nodes[0].Parts[0].Material.Texture
	texture.Data = texture.Data[:45]
	if _, err := New(source); err == nil || !strings.Contains(err.Error(), "oak.png") {
		t.Errorf("got %v", err)
	}
}

func TestInstancesShareAndOutliveEachOther(t *testing.T) {
	first := mustNew(t, textured(t, 255))
	second, third := first.Instance(), first.Instance()
	third.SetLook(func(look *view.Look) { look.Glow = true })
	geometry, material := first.pieces[0].geometry, first.pieces[0].finish.passes[0]
	if second.pieces[0].geometry != geometry || second.pieces[0].finish.passes[0] != material || third.pieces[0].finish.passes[0] == material {
		t.Fatal("only the instance with its own look should have its own material")
	}
	first.DisposeChildren(true)
	first.Dispose()
	third.Dispose()
	if len(geometry.VBOs()) == 0 || material.TextureCount() != 1 {
		t.Fatal("freed while an instance is left")
	}
	second.Dispose()
	if len(geometry.VBOs()) != 0 || material.TextureCount() != 0 || len(second.Instance().pieces) != 0 {
		t.Error("not freed with the last instance")
	}
}
