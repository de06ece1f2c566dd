package animate

import (
	"fmt"
	"slices"

	"github.com/g3n/engine/core"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view/model"
)

// wholeBody stands for the parent of a model's top nodes.
const wholeBody = -1

// findBone returns wholeBody for an empty name.
func findBone(source *mesh.Model, name string) (int, error) {
	if name == "" {
		return wholeBody, nil
	}
	if index := slices.IndexFunc(source.Nodes, func(node mesh.Node) bool { return node.Name == name }); index >= 0 {
		return index, nil
	}
	return wholeBody, fmt.Errorf("the model has no bone %q", name)
}

// carries reports whether a node is the bone or lies under it.
func carries(source *mesh.Model, bone, node int) bool {
	for node > bone { // parents come first
		node = source.Nodes[node].Parent
	}
	return node == bone
}

// spine is the bone that keeps the upper body facing ahead while the legs turn.
type spine struct {
	index int
	node  *core.Node // nil for none
	rest  mgl64.Quat
}

func newSpine(worn *model.Node, name string) spine {
	source := worn.Model()
	index, _ := findBone(source, name)
	if name == "" {
		index = guessSpine(source)
	}
	if index == wholeBody || source.Nodes[index].Matrix != nil {
		return spine{index: wholeBody}
	}
	return spine{index, worn.FindLoaderID(source.Nodes[index].Name).GetNode(), source.Nodes[index].Rotation}
}

// guessSpine returns the first bone with a spine's name that carries no leg, in
// a figure that has legs and arms. A quadruped cannot twist so.
func guessSpine(source *mesh.Model) int {
	carriesLeg, carriesArm := make([]bool, len(source.Nodes)), make([]bool, len(source.Nodes))
	found, legs := wholeBody, false
	for i, node := range slices.Backward(source.Nodes) {
		name := words(node.Name)
		carriesLeg[i] = carriesLeg[i] || mentions(name, "leg", "thigh", "upleg") >= 0
		carriesArm[i] = carriesArm[i] || mentions(name, "arm", "upperarm", "hand") >= 0
		if carriesArm[i] && !carriesLeg[i] && mentions(name, "spine", "torso", "abdomen", "chest") >= 0 {
			found = i
		}
		if legs = legs || carriesLeg[i]; node.Parent >= 0 {
			carriesLeg[node.Parent] = carriesLeg[node.Parent] || carriesLeg[i]
			carriesArm[node.Parent] = carriesArm[node.Parent] || carriesArm[i]
		}
	}
	if !legs {
		return wholeBody
	}
	return found
}

// reset takes the last turn back, since a pose sets only the bones that clips move.
func (s spine) reset() {
	if s.node != nil {
		setRotation(s.node, s.rest)
	}
}

// turn turns the posed spine about the vertical of the worn node's parent.
func (s spine) turn(radians float64, worn *core.Node) {
	if radians == 0 {
		return
	}
	above := mgl64.QuatIdent()
	for node := s.node; node != worn && node.Parent() != nil; {
		node = node.Parent().GetNode()
		above = rotationOf(node).Mul(above)
	}
	up := above.Inverse().Rotate(mgl64.Vec3{0, 1, 0})
	setRotation(s.node, mgl64.QuatRotate(radians, up).Mul(rotationOf(s.node)))
}

func rotationOf(node *core.Node) mgl64.Quat {
	q := node.Quaternion()
	return mgl64.Quat{W: float64(q.W), V: widen(mgl32.Vec3{q.X, q.Y, q.Z})}
}

func setRotation(node *core.Node, q mgl64.Quat) {
	node.SetQuaternion(float32(q.X()), float32(q.Y()), float32(q.Z()), float32(q.W))
}
