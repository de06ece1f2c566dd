package model

import (
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view"
)

// Node is a drawn model, with a g3n node under it for each node of the model.
// Its own transform is the caller's; those of nodes that a clip moves are
// set by [Node.Pose].
type Node struct {
	core.Node
	model  *mesh.Model
	nodes  []*core.Node // as the model's
	pieces []*piece
	moved  []movedNode
	limbs  map[string][]bool // by a bone's name, which nodes are at or under it
}

// New makes the nodes that draw a model, which must not change afterwards. It
// needs no window. It fails if the model is not valid, or its textures are
// damaged or too large. Models that share textures are made by a [Library].
func New(source *mesh.Model) (*Node, error) {
	var own Library
	defer own.Dispose()
	return own.New(source)
}

// New is as the function [New], with the library's textures.
func (l *Library) New(source *mesh.Model) (*Node, error) {
	if err := source.Validate(); err != nil {
		return nil, err
	}
	if err := l.Reserve(source); err != nil {
		return nil, err
	}
	n := newTree(source)
	shared := newWorkshop(l)
	defer shared.release()
	for i, node := range source.Nodes {
		for _, part := range node.Parts {
			drawn, err := shared.surface(part, node.Skin != nil)
			if err != nil {
				n.Dispose()
				return nil, err
			}
			n.addPiece(i, drawn)
		}
	}
	return n, nil
}

func newTree(source *mesh.Model) *Node {
	n := &Node{model: source, nodes: make([]*core.Node, len(source.Nodes))}
	n.Init(n)
	for i, from := range source.Nodes {
		node := core.NewNode()
		node.SetName(from.Name)
		node.SetLoaderID(from.Name)
		if from.Hidden {
			node.SetVisible(false)
		}
		if from.Matrix != nil {
			node.SetMatrix(new(narrow(*from.Matrix)))
			node.Rotation() // else g3n rebuilds the matrix from its parts, and loses any shear
		} else {
			restOf(from).applyTo(node)
		}
		if n.nodes[i] = node; from.Parent < 0 {
			n.Add(node)
		} else {
			n.nodes[from.Parent].Add(node)
		}
	}
	return n
}

// Model returns what the node was made from.
func (n *Node) Model() *mesh.Model { return n.model }

// Instance returns another node of the same model, unposed and with no parent.
// It shares geometry and materials with n, and either may be disposed first.
// An instance of a disposed node draws nothing.
func (n *Node) Instance() *Node {
	other := newTree(n.model)
	for _, p := range n.pieces {
		if !p.disposed {
			other.addPiece(p.owner, p.surface)
		}
	}
	return other
}

// SetLook lets edit change each of the node's materials, to tint them for
// one. Later instances take the new look; earlier ones keep theirs.
func (n *Node) SetLook(edit func(*view.Look)) {
	replacements := map[*finish]*finish{}
	for _, p := range n.pieces {
		if p.disposed {
			continue
		}
		if replacements[p.finish] == nil {
			look := p.finish.look
			edit(&look)
			replacements[p.finish] = newFinish(look)
		}
		p.setFinish(replacements[p.finish])
	}
	for _, f := range replacements {
		f.release() // the pieces hold their own references
	}
}

// SetOpacity fades this instance, and the models that hang on it, from 1 (whole)
// to 0 (gone). It leaves out a fine pattern of pixels, so a figure shows none
// of its insides. It is cheap enough for each frame.
func (n *Node) SetOpacity(opacity float64) { fade(n, float32(opacity)) }

func fade(node core.INode, opacity float32) {
	if p, ok := node.(*piece); ok {
		p.setOpacity(opacity)
	}
	for _, child := range node.Children() {
		fade(child, opacity)
	}
}

// Dispose frees the geometry and textures that no instance still uses. It can
// be called again.
func (n *Node) Dispose() {
	for _, p := range n.pieces {
		p.Dispose()
	}
}

func narrow(m mgl64.Mat4) (narrowed math32.Matrix4) {
	for i, x := range m {
		narrowed[i] = float32(x)
	}
	return narrowed
}
