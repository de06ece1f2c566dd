package model

import (
	"strconv"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"
)

// piece draws one part at one node.
type piece struct {
	graphic.Mesh
	surface
	owner    int // the model's node that shows it
	disposed bool
	opacity  float32
	fade     gls.Uniform

	bones    []bone
	matrices []math32.Matrix4 // one for each bone
	uniform  gls.Uniform
	skinned  *core.Node // for a skin, the node that shows it
}

type bone struct {
	node        *core.Node
	inverseBind math32.Matrix4
}

func (n *Node) addPiece(owner int, drawn surface) {
	p := &piece{surface: drawn, owner: owner, opacity: 1}
	drawn.geometry.Incref()
	p.Mesh.Init(drawn.geometry, nil)
	p.wear(drawn.finish)
	p.fade.Init("Opacity")
	n.pieces = append(n.pieces, p)
	if len(drawn.joints) == 0 {
		n.nodes[owner].Add(p)
		return
	}
	skin := n.model.Nodes[owner].Skin
	for _, joint := range drawn.joints {
		p.bones = append(p.bones, bone{n.nodes[skin.Joints[joint]], narrow(skin.InverseBinds[joint])})
	}
	p.matrices, p.skinned = make([]math32.Matrix4, len(p.bones)), n.nodes[owner]
	p.uniform.Init("mBones")
	p.ShaderDefines.Set("BONE_INFLUENCERS", "4")
	p.ShaderDefines.Set("TOTAL_BONES", strconv.Itoa(len(p.bones)))
	p.SetCullable(false) // a clip can take it anywhere
	n.Add(p)             // only the joints place a skin
}

func (p *piece) setFinish(f *finish) {
	old := p.finish
	p.ClearMaterials()
	p.wear(f)
	old.release()
}

func (p *piece) wear(f *finish) {
	p.finish = f
	for _, pass := range f.passes {
		pass.Incref()
		p.Graphic.AddMaterial(p, pass, 0, 0)
	}
}

func (p *piece) setOpacity(opacity float32) {
	if p.opacity = opacity; opacity < 1 {
		p.ShaderDefines.Set("FADE", "1")
	} else {
		p.ShaderDefines.Unset("FADE")
	}
}

// Visible also hides a skin, which does not hang on its node, along with that node.
func (p *piece) Visible() bool {
	if p.skinned != nil {
		for node := p.skinned.GetINode(); node != nil; node = node.Parent() {
			if !node.Visible() {
				return false
			}
		}
	}
	return p.Mesh.Visible() && !(p.opacity <= 0)
}

// RenderSetup is called by g3n's renderer before each draw, after the material's.
func (p *piece) RenderSetup(gs *gls.GLS, info *core.RenderInfo) {
	p.Mesh.RenderSetup(gs, info)
	if p.mirrored() {
		gs.FrontFace(gls.CW)
	}
	if p.opacity < 1 {
		gs.Uniform1f(p.fade.Location(gs), p.opacity)
	}
	if len(p.bones) > 0 {
		p.updateMatrices()
		gs.UniformMatrix4fv(p.uniform.Location(gs), int32(len(p.matrices)), false, &p.matrices[0][0])
	}
}

// mirrored is asked each frame, since a clip or any node above may mirror it.
func (p *piece) mirrored() bool {
	world := p.MatrixWorld()
	if p.skinned != nil {
		world = p.skinned.MatrixWorld()
	}
	return world.Determinant() < 0
}

// updateMatrices works out how each bone moves a vertex within the piece's space.
func (p *piece) updateMatrices() {
	var toLocal math32.Matrix4
	if toLocal.GetInverse(new(p.MatrixWorld())) != nil {
		return // scaled to nothing
	}
	for i := range p.bones {
		world := p.bones[i].node.MatrixWorld()
		p.matrices[i].MultiplyMatrices(&toLocal, &world).Multiply(&p.bones[i].inverseBind)
	}
}

// Dispose may be reached both by g3n's DisposeChildren and by [Node.Dispose].
func (p *piece) Dispose() {
	if !p.disposed {
		p.disposed = true
		p.SetVisible(false)
		p.Mesh.Dispose()
	}
}
