package avatar

import (
	"strconv"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
)

// figure draws the mesh in a pose. Its bones are not g3n nodes, and are solved
// only when it is drawn: those out of sight in a crowd cost next to nothing.
type figure struct {
	graphic.Mesh
	shown   shownGeometry
	motion  motion
	ground  ground
	bones   bones
	uniform gls.Uniform
}

// shownGeometry lets a figure change its level of detail. The wardrobe owns
// the geometry.
type shownGeometry struct{ *geometry.Geometry }

func (*shownGeometry) Dispose() {}

// init takes self, the node that embeds the figure.
func (f *figure) init(self graphic.IGraphic, first *geometry.Geometry, cloth material.IMaterial) {
	f.shown.Geometry = first
	f.Mesh.Init(&f.shown, cloth)
	f.SetIGraphic(self)
	f.uniform.Init("mBones")
	f.ShaderDefines.Set("BONE_INFLUENCERS", "4")
	f.ShaderDefines.Set("TOTAL_BONES", strconv.Itoa(boneCount))
}

func (f *figure) solve() {
	p := f.motion.pose()
	p.standOn(f.ground, f.motion.planted())
	f.bones.solve(&p)
}

// RenderSetup is called by g3n's renderer before each draw.
func (f *figure) RenderSetup(gs *gls.GLS, info *core.RenderInfo) {
	f.Mesh.RenderSetup(gs, info)
	f.solve()
	gs.UniformMatrix4fv(f.uniform.Location(gs), boneCount, false, &f.bones[0][0])
}
