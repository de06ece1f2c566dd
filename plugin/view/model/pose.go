package model

import (
	"math"
	"slices"

	"github.com/g3n/engine/core"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// Layer is one clip's share in a pose.
type Layer struct {
	// Clip indexes the model's Clips.
	Clip int
	// Time is in seconds from the clip's start.
	Time float64
	// Loop starts the clip again at its end. Otherwise its last pose holds.
	Loop bool
	// Weight is from 0 to 1.
	Weight float64
	// Over lays the clip over the blend of the other layers, and over earlier
	// layers of its kind. What the clip does not move is left alone.
	Over bool
	// Bone, unless empty, keeps the clip to the first node of that name and
	// those under it.
	Bone string
}

// placement is a node's position, rotation and scale, indexed by mesh.Property.
type placement [3]mgl32.Vec4

// movedNode is one of the model's nodes while clips are blended.
type movedNode struct {
	rest, blend placement
	animated    bool
}

// Pose sets the nodes to a blend of clips; call it each frame to play them.
// What the weights lack of 1 is made up by the model's rest pose, and weights
// that add up to more are scaled down. A layer counts for nothing if its clip
// or bone is unknown, its weight is not above 0, or a number in it is not finite.
func (n *Node) Pose(layers ...Layer) {
	if n.moved == nil {
		n.findMoved()
	}
	total := 0.0
	for _, layer := range layers {
		if n.counts(layer) && !layer.Over {
			total += layer.Weight
		}
	}
	for i := range n.moved {
		n.moved[i].blend = n.moved[i].rest
	}
	for _, layer := range layers {
		if n.counts(layer) && !layer.Over {
			n.addLayer(layer, float32(layer.Weight/max(total, 1)))
		}
	}
	for _, layer := range layers {
		if n.counts(layer) && layer.Over {
			n.addLayer(layer, float32(min(layer.Weight, 1)))
		}
	}
	for i := range n.moved {
		if n.moved[i].animated {
			n.moved[i].blend.applyTo(n.nodes[i])
		}
	}
}

func (n *Node) counts(l Layer) bool {
	return l.Clip >= 0 && l.Clip < len(n.model.Clips) && l.Weight > 0 && math.Abs(l.Time)+l.Weight < math.Inf(1)
}

func (n *Node) findMoved() {
	n.moved = make([]movedNode, len(n.nodes))
	for _, clip := range n.model.Clips {
		for _, channel := range clip.Channels {
			node := n.model.Nodes[channel.Node]
			n.moved[channel.Node] = movedNode{rest: restOf(node), animated: node.Matrix == nil}
		}
	}
}

func (n *Node) addLayer(layer Layer, weight float32) {
	clip := &n.model.Clips[layer.Clip]
	if layer.Loop && clip.Duration > 0 {
		layer.Time -= clip.Duration * math.Floor(layer.Time/clip.Duration)
	}
	limb := n.limb(layer.Bone)
	for i := range clip.Channels {
		channel := &clip.Channels[i]
		if limb != nil && !limb[channel.Node] {
			continue
		}
		node, value := &n.moved[channel.Node], channel.At(layer.Time)
		replaced, blend := node.rest[channel.Property], &node.blend[channel.Property]
		if layer.Over {
			if channel.Property == mesh.Rotation && blend.Len() > 0 {
				*blend = blend.Normalize()
			}
			replaced = *blend
		}
		// A quaternion and its negative are one rotation: take the one nearer the blend so far.
		if channel.Property == mesh.Rotation && value.Dot(*blend) < 0 {
			value = value.Mul(-1)
		}
		*blend = blend.Add(value.Sub(replaced).Mul(weight))
	}
}

// limb returns which nodes are at or under a bone, or nil for the whole model.
func (n *Node) limb(bone string) []bool {
	if bone != "" && n.limbs[bone] == nil {
		within, top := make([]bool, len(n.nodes)), n.boneIndex(bone)
		for i, node := range n.model.Nodes {
			within[i] = i == top || node.Parent >= 0 && within[node.Parent]
		}
		if n.limbs == nil {
			n.limbs = map[string][]bool{}
		}
		n.limbs[bone] = within
	}
	return n.limbs[bone]
}

func (n *Node) boneIndex(name string) int {
	return slices.IndexFunc(n.model.Nodes, func(node mesh.Node) bool { return node.Name == name })
}

func restOf(node mesh.Node) (p placement) {
	for k := range 3 {
		p[mesh.Position][k], p[mesh.Rotation][k], p[mesh.Scale][k] = float32(node.Position[k]), float32(node.Rotation.V[k]), float32(node.Scale[k])
	}
	p[mesh.Rotation][3] = float32(node.Rotation.W)
	return p
}

func (p placement) applyTo(node *core.Node) {
	turn := p[mesh.Rotation].Quat().Normalize()
	node.SetQuaternion(turn.X(), turn.Y(), turn.Z(), turn.W)
	node.SetPosition(p[mesh.Position].Vec3().Elem())
	node.SetScale(p[mesh.Scale].Vec3().Elem())
}
