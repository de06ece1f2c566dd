package mesh

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// MaxNodes is the most nodes that a model may have, and the most parts that
// they may show in all.
const MaxNodes = 1_000_000

// maxJoints is the most joints that one part may follow. So many matrices fit,
// beside the lights, in the 4,096 numbers that common graphics cards give a
// vertex shader.
const maxJoints = 224

// Model is a level or a figure: a tree of nodes that show parts, and the clips
// that move them. Nothing in Surefoot changes a Model, so one can serve many
// scenes and goroutines at once.
type Model struct {
	// Nodes lists each parent before its children.
	Nodes []Node
	// Clips are the model's animations.
	Clips []Clip
	// Warnings say what the reader had to leave out, such as a missing texture.
	Warnings []string
	// Files are the paths of all that the reader opened in its file system, the
	// model's own first.
	Files []string
}

// Node is a place in a model's tree.
type Node struct {
	// Name may be empty, and need not be unique.
	Name string
	// Parent indexes the model's nodes; it is -1 at the top of the tree.
	Parent int
	// Position, in metres, is relative to the parent, as are Rotation and Scale.
	Position mgl64.Vec3
	// Rotation is a unit quaternion.
	Rotation mgl64.Quat
	// Scale mirrors the node when an odd number of its parts is negative.
	Scale mgl64.Vec3
	// Matrix, unless nil, replaces Position, Rotation and Scale. It may shear.
	// Clips do not move such a node.
	Matrix *mgl64.Mat4
	// Parts are what the node shows. Instances share the same parts.
	Parts []*Part
	// Skin, unless nil, places those parts that have Joints, in the node's stead.
	Skin *Skin
	// Hidden keeps the node and those under it from being drawn. They still collide.
	Hidden bool
}

// Part is a surface with one material. Each of its lists is either empty or
// has one entry for each vertex.
type Part struct {
	Mesh
	// Normals are unit vectors. Where one is zero or missing, the face is flat.
	Normals []mgl32.Vec3
	// UVs place the texture: (0,0) is its top left corner, (1,1) its bottom right.
	UVs []mgl32.Vec2
	// Colors are sRGB from 0 to 1, and multiply the material's colour.
	Colors []mgl32.Vec3
	// Alphas are from 0 to 1, and multiply the alpha of the material's texture.
	Alphas []float32
	// Joints index the joints of the node's skin.
	Joints [][4]uint16
	// Weights say how far each of a vertex's Joints moves it. They add up to 1.
	Weights [][4]float32
	// Material is nil when the file gives none.
	Material *Material
}

// Skin is a skeleton that bends parts.
type Skin struct {
	// Joints index the model's nodes.
	Joints []int
	// InverseBinds take a vertex into the space of each joint.
	InverseBinds []mgl64.Mat4
}

// ClipNames returns the names of the model's clips, in order.
func (m *Model) ClipNames() []string {
	names := make([]string, len(m.Clips))
	for i, clip := range m.Clips {
		names[i] = clip.Name
	}
	return names
}

// Mesh returns a new mesh of the model as it stands when no clip plays: every
// instance in its place, mirrored ones still counter-clockwise from outside.
// It fails if the model does not pass [Model.Validate], or the result
// [Mesh.Validate].
func (m *Model) Mesh() (*Mesh, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	vertices, triangles, _ := m.count()
	whole := &Mesh{Vertices: make([]mgl64.Vec3, 0, vertices), Triangles: make([][3]uint32, 0, triangles)}
	places := m.places()
	for i, node := range m.Nodes {
		for _, part := range node.Parts {
			whole.appendTriangles(part, places[i].Mat3().Det() < 0)
			if node.Skin != nil && len(part.Joints) > 0 {
				whole.appendSkinned(part, node.Skin, places)
				continue
			}
			for _, v := range part.Vertices {
				whole.Vertices = append(whole.Vertices, transform(&places[i], v))
			}
		}
	}
	if err := whole.Validate(); err != nil {
		return nil, err
	}
	return whole, nil
}

// places returns each node's transform into the model's space.
func (m *Model) places() []mgl64.Mat4 {
	places := make([]mgl64.Mat4, len(m.Nodes))
	for i, node := range m.Nodes {
		if node.Matrix != nil {
			places[i] = *node.Matrix
		} else {
			places[i] = node.Rotation.Mat4().Mul4(mgl64.Scale3D(node.Scale.Elem()))
			places[i].SetCol(3, node.Position.Vec4(1))
		}
		if node.Parent >= 0 {
			places[i] = places[node.Parent].Mul4(places[i])
		}
	}
	return places
}

// appendTriangles adds the triangles of a part whose vertices are added next.
func (m *Mesh) appendTriangles(part *Part, mirrored bool) {
	first := uint32(len(m.Vertices))
	for _, t := range part.Triangles {
		if mirrored {
			t[1], t[2] = t[2], t[1]
		}
		m.Triangles = append(m.Triangles, [3]uint32{first + t[0], first + t[1], first + t[2]})
	}
}

func (m *Mesh) appendSkinned(part *Part, skin *Skin, places []mgl64.Mat4) {
	for i, v := range part.Vertices {
		var sum mgl64.Vec3
		for k, joint := range part.Joints[i] {
			if weight := float64(part.Weights[i][k]); weight != 0 {
				bound := transform(&skin.InverseBinds[joint], v)
				sum = sum.Add(transform(&places[skin.Joints[joint]], bound).Mul(weight))
			}
		}
		m.Vertices = append(m.Vertices, sum)
	}
}

func transform(m *mgl64.Mat4, v mgl64.Vec3) mgl64.Vec3 {
	x, y, z := v[0], v[1], v[2]
	return mgl64.Vec3{
		m[0]*x + m[4]*y + m[8]*z + m[12],
		m[1]*x + m[5]*y + m[9]*z + m[13],
		m[2]*x + m[6]*y + m[10]*z + m[14],
	}
}

// count adds up what the nodes show, instances included. It stops early past
// the limit on parts.
func (m *Model) count() (vertices, triangles, parts int64) {
	for _, node := range m.Nodes {
		if parts += int64(len(node.Parts)); parts > MaxNodes {
			break
		}
		for _, part := range node.Parts {
			if part != nil {
				vertices += int64(len(part.Vertices))
				triangles += int64(len(part.Triangles))
			}
		}
	}
	return vertices, triangles, parts
}

func (m *Model) validateSize() error {
	switch vertices, triangles, parts := m.count(); {
	case len(m.Nodes) > MaxNodes || parts > MaxNodes:
		return fmt.Errorf("the model is past the limit of %d nodes or parts: join some objects", MaxNodes)
	case triangles > MaxTriangles || vertices > 3*MaxTriangles:
		return fmt.Errorf("the model shows %d triangles on %d vertices, past the limit of %d on %d: simplify or split it",
			triangles, vertices, MaxTriangles, 3*MaxTriangles)
	case triangles == 0:
		return errors.New("the model is empty: it needs at least one triangle")
	}
	return nil
}
