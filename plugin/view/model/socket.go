package model

import (
	"fmt"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
)

// Socket adds a node under the first bone of that name, and returns it. It
// follows the bone's place and rotation but none of the scales above it, so a
// sword of 1 m that is added to it is 1 m long on any figure. The socket's own
// transform is not the caller's: move and turn the sword. [Node.Dispose] leaves
// the sword alone.
func (n *Node) Socket(bone string) (*core.Node, error) {
	index := n.boneIndex(bone)
	if index < 0 {
		return nil, fmt.Errorf("the model has no bone %q", bone)
	}
	s := &socket{}
	s.Init(s)
	n.nodes[index].Add(s)
	return &s.Node, nil
}

type socket struct{ core.Node }

// UpdateMatrixWorld undoes the scale and shear of the parent's matrix, which g3n
// has just worked out.
func (s *socket) UpdateMatrixWorld() {
	if s.Parent() != nil {
		bone := mgl32.Mat4(s.Parent().GetNode().MatrixWorld()).Mat3()
		if size := bone.Col(1).Len(); size > 0 && bone.Det() != 0 {
			y := bone.Col(1).Mul(1 / size) // exporters lay a bone along Y
			x := y.Cross(bone.Col(2)).Normalize()
			undo := bone.Mul(1 / size).Inv().Mul3(mgl32.Mat3FromCols(x, y, x.Cross(y))).Mul(1 / size)
			s.SetMatrix(new(math32.Matrix4(undo.Mat4())))
			s.Rotation() // else g3n rebuilds the matrix from its parts
		}
	}
	s.Node.UpdateMatrixWorld()
}
